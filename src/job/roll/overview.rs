//! Every line of a source: how it was read, and its summary or its error.

use serde::{Deserialize, Serialize};

use crate::eval::Roll;
use crate::job::{Engine, Job, Priority, Served};
use crate::notation::{self, Diagnostic, Source};
use crate::prob::format::{self, listed};
use crate::prob::{Chance, Fraction, Magnitude, Meter, Summary, Tail, Unit};

pub const PERCENTILES: [u64; 6] = [5, 10, 25, 75, 90, 95];

const MOST_MODES_LISTED: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineReport {
    pub label: String,
    /// Its position among the results, for a [`LineRef`](crate::job::LineRef).
    pub output: usize,
    /// Whether it is one step of a sweep, of which only the first has a reading.
    pub is_swept: bool,
    /// The line in words, if it could be parsed.
    pub reading: Option<String>,
    pub advice: Vec<Diagnostic>,
    /// `None` for a line that is a setting or a definition.
    pub figures: Result<Option<Figures>, Diagnostic>,
}

/// A result's summary, ready to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The chance of a yes, if the line asks a question.
    pub yes: Option<Chance>,
    /// Each named outcome with its chance, if the line has them. The other figures then mean nothing.
    pub names: Vec<(String, Chance)>,
    pub mean: Figure,
    pub variance: Figure,
    pub standard_deviation: String,
    pub median: String,
    pub mode: String,
    pub range: String,
    /// One for each of [`PERCENTILES`].
    pub percentiles: Vec<i64>,
    /// From the 10th percentile to the 90th.
    pub usual: Band,
    /// Within 1, 2 and 3 standard deviations of the mean.
    pub bands: Vec<Band>,
    /// Of the percentiles and the bands.
    pub unit: Unit,
    pub rows: usize,
    pub median_row: usize,
    pub denominator: String,
    /// The chance of everything that was cut off, if anything was.
    pub unresolved: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub decimal: String,
    /// The exact value, if it is known and short enough to read.
    pub fraction: Option<String>,
    pub is_exact: bool,
    /// Whether the decimal is only near the fraction.
    pub is_rounded: bool,
}

/// A range of outcomes and its chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub low: i64,
    pub high: i64,
    pub share: Chance,
}

impl Job for Overview {
    type Reply = Vec<LineReport>;

    fn priority(&self) -> Priority {
        Priority::Picture
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let planned = match engine.solver.plan(&self.source, meter) {
            Ok(planned) => planned,
            Err(error) => {
                return Ok(vec![LineReport {
                    label: String::new(),
                    output: 0,
                    is_swept: false,
                    reading: None,
                    advice: Vec::new(),
                    figures: Err(error),
                }]);
            }
        };
        let (mut reports, mut outputs) = (Vec::new(), planned.outputs.iter().enumerate().peekable());
        for (number, line) in planned.program.lines.iter().enumerate() {
            let first = reports.len();
            let report = |label: &str, output, is_swept, figures| LineReport {
                label: notation::excerpt(label, 80),
                output,
                is_swept,
                reading: None,
                advice: Vec::new(),
                figures,
            };
            while let Some((position, output)) = outputs.next_if(|(_, output)| output.line == number) {
                let figures = output.roll.as_ref().map_err(Clone::clone).and_then(|roll| {
                    let summary = meter
                        .task(position, planned.outputs.len(), |meter| engine.solver.solve(roll, meter))?;
                    Ok(Some(Figures::new(&summary, roll)))
                });
                // A mistake in a sweep is told once, not at every step.
                if figures.is_ok()
                    || reports[first..].iter().all(|report: &LineReport| report.figures.is_ok())
                {
                    reports.push(report(&output.label, position, !output.sweep.is_empty(), figures));
                }
            }
            if reports.len() == first {
                reports.push(report(&line.label, 0, false, Ok(None)));
            }
            (reports[first].reading, reports[first].advice) = (line.reading.clone(), line.advice.clone());
        }
        Ok(reports)
    }
}

impl Figures {
    pub fn new(summary: &Summary, roll: &Roll) -> Self {
        let (rows, moments, is_exact) = (&summary.rows, &summary.moments, summary.has_exact_moments);
        let band = |low, high| Band { low, high, share: summary.chance_within(low, high) };
        let sigma_band = |sigmas| {
            let inside = summary.rows_in_band(sigmas);
            band(summary.outcome(inside.start.min(rows.rows() - 1)), summary.outcome(inside.end.max(1) - 1))
        };
        let end = |end: Option<i64>| end.map_or("no limit".to_owned(), |end| summary.unit.text(end));
        let (low, high) = (summary.reach.low(), summary.reach.high());
        Self {
            names: (0..)
                .zip(&roll.names)
                .map(|(outcome, name)| (name.clone(), summary.chance(Tail::Exactly, outcome)))
                .collect(),
            yes: roll.is_yes_no.then(|| summary.chance(Tail::AtLeast, 1)),
            mean: Figure::new(&moments.mean, is_exact),
            variance: Figure::new(&moments.variance(), is_exact),
            standard_deviation: format!(
                "{}{}",
                if is_exact { "" } else { "≈ " },
                format::float(moments.standard_deviation(), 4)
            ),
            median: all_of(&rows.median(), summary.unit),
            mode: match rows.modes() {
                modes if modes.len() == rows.rows() && modes.len() > 2 => "all equal".to_owned(),
                modes => all_of(&modes, summary.unit),
            },
            range: match (low, high) {
                (None, None) => "no limit either way".to_owned(),
                _ if low == high => end(low),
                _ => format!("{} to {}", end(low), end(high)),
            },
            percentiles: PERCENTILES.map(|percent| summary.percentile(percent)).to_vec(),
            usual: band(summary.percentile(10), summary.percentile(90)),
            bands: (1..=3).map(sigma_band).collect(),
            unit: summary.unit,
            rows: rows.rows(),
            median_row: rows.row_reaching(1, 2),
            denominator: format::ways(rows.denominator(), false),
            unresolved: Magnitude::ratio(rows.unresolved(), rows.denominator())
                .map(|cut| format::scientific(cut, 2)),
        }
    }

    /// An outcome as this result shows it.
    pub fn name(&self, value: i64) -> String {
        let named = usize::try_from(value).ok().and_then(|index| self.names.get(index));
        named.map_or_else(|| self.unit.text_or_verdict(value, self.yes.is_some()), |(name, _)| name.clone())
    }
}

impl Figure {
    pub fn new(value: &Fraction, is_exact: bool) -> Self {
        let fraction = format::fraction(value, false).filter(|_| is_exact && !value.is_int());
        Self {
            decimal: format::decimal(value),
            fraction,
            is_exact,
            is_rounded: !format::is_short_decimal(value),
        }
    }

    /// `12.2446`, or `≈ 5.8` if it comes from a result that was cut off.
    pub fn short(&self) -> String {
        format!("{}{}", if self.is_exact { "" } else { "≈ " }, self.decimal)
    }

    /// `21/5 = 4.2`, where there is a fraction to give.
    pub fn long(&self) -> String {
        let sign = if self.is_rounded { '≈' } else { '=' };
        match &self.fraction {
            Some(fraction) => format!("{fraction} {sign}\u{a0}{}", self.decimal),
            None if self.is_rounded => format!("≈ {}", self.decimal),
            None => self.short(),
        }
    }
}

fn all_of(outcomes: &[i64], unit: Unit) -> String {
    let outcome = |value| unit.text(value);
    let mut listing: Vec<_> = outcomes.iter().take(MOST_MODES_LISTED).map(|value| outcome(*value)).collect();
    match outcomes {
        _ if outcomes.len() <= MOST_MODES_LISTED => {}
        [first, .., last] if last.abs_diff(*first) == outcomes.len() as u64 - 1 => {
            return format!("{} to {}", outcome(*first), outcome(*last));
        }
        _ => listing.push(format!("{} more", format::grouped(outcomes.len() - MOST_MODES_LISTED))),
    }
    listed(&listing, "and")
}
