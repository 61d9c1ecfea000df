//! Every line of a source: how it was read, and its summary or its error.

use serde::{Deserialize, Serialize};

use crate::eval;
use crate::job::{Engine, Job, Served};
use crate::notation::{self, Diagnostic, Span};
use crate::prob::format::{self, listed, outcome};
use crate::prob::{Chance, Fraction, Magnitude, Meter, Summary, Tail};

pub const PERCENTILES: [u64; 6] = [5, 10, 25, 75, 90, 95];

const MOST_MODES_LISTED: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineReport {
    pub label: String,
    pub span: Span,
    /// The line in words, if it could be parsed.
    pub reading: Option<String>,
    pub advice: Vec<Diagnostic>,
    /// `None` for a line that is a setting.
    pub figures: Result<Option<Figures>, Diagnostic>,
}

/// A result's summary, ready to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The chance of a yes, if the line asks a question.
    pub yes: Option<Chance>,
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

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let program = match engine.parse(&self.source) {
            Ok(program) => program,
            Err(error) => {
                return Ok(vec![LineReport {
                    label: String::new(),
                    span: error.span,
                    reading: None,
                    advice: Vec::new(),
                    figures: Err(error),
                }]);
            }
        };
        let reports = program.lines.iter().zip(eval::rolls(&program)).map(|(line, roll)| {
            let figures = roll.map(|roll| {
                Ok(Figures::new(&*engine.solve(roll, &self.source, meter)?, roll.expr.is_yes_no()))
            });
            LineReport {
                label: notation::excerpt(&line.label, 80),
                span: line.span,
                reading: line.statement.as_ref().ok().map(notation::read_as),
                advice: roll.map_or_else(Vec::new, |roll| notation::advise(roll.expr, &self.source)),
                figures: line.statement.as_ref().map_err(Clone::clone).and_then(|_| figures.transpose()),
            }
        });
        Ok(reports.collect())
    }
}

impl Figures {
    pub fn new(summary: &Summary, is_yes_no: bool) -> Self {
        let (rows, moments, is_exact) = (&summary.rows, &summary.moments, summary.has_exact_moments);
        let band = |low, high| Band { low, high, share: summary.chance_within(low, high) };
        let sigma_band = |sigmas| {
            let inside = rows.rows_in_band(moments, sigmas);
            band(summary.outcome(inside.start.min(rows.rows() - 1)), summary.outcome(inside.end.max(1) - 1))
        };
        let end = |end: Option<i64>| end.map_or("no limit".to_owned(), outcome);
        let (low, high) = (summary.reach.low(), summary.reach.high());
        Self {
            yes: is_yes_no.then(|| summary.chance(Tail::AtLeast, 1)),
            mean: Figure::new(&moments.mean, is_exact),
            variance: Figure::new(&moments.variance(), is_exact),
            standard_deviation: format!(
                "{}{}",
                if is_exact { "" } else { "≈ " },
                format::float(moments.standard_deviation(), 4)
            ),
            median: all_of(&rows.median()),
            mode: match rows.modes() {
                modes if modes.len() == rows.rows() && modes.len() > 2 => "all equal".to_owned(),
                modes => all_of(&modes),
            },
            range: match (low, high) {
                (None, None) => "no limit either way".to_owned(),
                _ if low == high => end(low),
                _ => format!("{} to {}", end(low), end(high)),
            },
            percentiles: PERCENTILES.map(|percent| summary.percentile(percent)).to_vec(),
            usual: band(summary.percentile(10), summary.percentile(90)),
            bands: (1..=3).map(sigma_band).collect(),
            rows: rows.rows(),
            median_row: rows.row_reaching(1, 2),
            denominator: format::ways(rows.denominator(), false),
            unresolved: Magnitude::ratio(rows.unresolved(), rows.denominator())
                .map(|cut| format::scientific(cut, 2)),
        }
    }

    /// An outcome as this result shows it.
    pub fn name(&self, value: i64) -> String {
        format::outcome_or_verdict(value, self.yes.is_some())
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

fn all_of(outcomes: &[i64]) -> String {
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
