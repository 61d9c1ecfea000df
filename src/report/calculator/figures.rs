//! The figures of one result, and the sentence that sums them up.

use serde::{Deserialize, Serialize};

use crate::eval::Roll;
use crate::prob::format::{self, listed};
use crate::prob::normal::Normal;
use crate::prob::{Chance, Fraction, Infinite, Summary, Tail, Unit};
use crate::report::Sheet;
use crate::report::prose::literal;

/// The percentiles that the summary lists.
pub const PERCENTILES: [u64; 6] = [5, 10, 25, 75, 90, 95];

const MOST_MODES_LISTED: usize = 4;

/// Of more named outcomes or tuples than this, the figures hold only the likeliest.
pub(crate) const MOST_NAMES: usize = 250;

/// Of more than this, the sentence names only the likeliest three.
const MOST_NAMES_IN_A_SENTENCE: usize = 10;

const INFINITE: &str = "infinite";

/// A result's summary, ready to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The chance of a yes, if the line asks a question.
    pub yes: Option<Chance>,
    /// Each named outcome or tuple with its chance, if the line has them. The other figures then mean nothing.
    pub names: Vec<(String, Chance)>,
    pub mean: Statistic,
    pub variance: Statistic,
    pub standard_deviation: String,
    pub median: String,
    pub mode: String,
    pub range: String,
    /// The outcome at each of [`PERCENTILES`].
    pub percentiles: Vec<i64>,
    /// The outcomes from the 10th percentile to the 90th.
    pub usual: Band,
    /// The outcomes within 1, 2 and 3 standard deviations of the mean.
    pub bands: Vec<Band>,
    /// The unit that the percentiles and the bands are counted in.
    pub unit: Unit,
    /// The number of different outcomes.
    pub rows: usize,
    /// The position of the median among the outcomes.
    pub median_row: usize,
    pub denominator: String,
    /// The chance of everything that was cut off, if anything was.
    pub unresolved: Option<String>,
}

/// A mean or a variance, ready to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statistic {
    pub decimal: String,
    /// The exact value, if it is known and short enough to read.
    pub fraction: Option<String>,
    /// False if the value leaves out rolls that were cut off.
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
        let statistic = |value: &Fraction, is_infinite: bool| match is_infinite {
            true => {
                Statistic { decimal: INFINITE.to_owned(), fraction: None, is_exact: true, is_rounded: false }
            }
            false => Statistic::new(value, is_exact),
        };
        Self {
            names: names(summary, roll),
            yes: roll.is_yes_no.then(|| summary.chance(Tail::AtLeast, 1)),
            mean: statistic(&moments.mean, summary.infinite == Infinite::Mean),
            variance: statistic(&moments.variance(), summary.infinite != Infinite::Nothing),
            standard_deviation: match (summary.infinite, format::float(moments.standard_deviation(), 4)) {
                (Infinite::Nothing, deviation) if is_exact => deviation,
                (Infinite::Nothing, deviation) => format!("≈ {deviation}"),
                _ => INFINITE.to_owned(),
            },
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
            unresolved: rows.cut_chance().map(|cut| format::scientific(cut, 2)),
        }
    }

    /// An outcome as this result shows it.
    pub fn name(&self, value: i64) -> String {
        let named = usize::try_from(value).ok().and_then(|index| self.names.get(index));
        named.map_or_else(|| self.unit.text_or_verdict(value, self.yes.is_some()), |(name, _)| name.clone())
    }

    /// The words that follow the result's label in its sentence, such as " averages **7**; …".
    pub fn predicate(&self) -> String {
        if let Some(chance) = self.yes {
            return format!(" has a chance of **{}**.", chance.in_words());
        }
        if !self.names.is_empty() {
            let named =
                |(name, chance): &(String, Chance)| format!("{} **{}**", literal(name), chance.percent());
            let mut names: Vec<_> = self.names.iter().collect();
            if names.len() <= MOST_NAMES_IN_A_SENTENCE {
                return format!(": {}.", names.into_iter().map(named).collect::<Vec<_>>().join(", "));
            }
            names.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
            let likeliest = listed(&names.into_iter().take(3).map(named).collect::<Vec<_>>(), "and");
            return format!(" has {} outcomes. The likeliest are {likeliest}.", format::grouped(self.rows));
        }
        if self.rows == 1 && self.unresolved.is_none() {
            return format!(" is always **{}**.", self.range);
        }
        let qualifier = match self.mean.is_exact {
            true if self.unresolved.is_some() && !self.mean.is_rounded => "exactly ",
            true => "",
            false => "about ",
        };
        let average = match self.mean.decimal.as_str() {
            INFINITE => " has an **infinite** mean".to_owned(),
            mean => format!(" averages **{qualifier}{mean}**"),
        };
        let Band { low, high, share } = self.usual;
        if share == Chance::Always {
            format!("{average}, and runs from {}.", self.range)
        } else if low == high {
            format!("{average}; {} of rolls are {}.", share.percent(), self.unit.text(low))
        } else {
            format!("{average}; {} of rolls fall from {}.", share.percent(), self.extent(self.usual))
        }
    }

    /// The same in fewer words, for a long list.
    pub fn brief_predicate(&self) -> String {
        match self.yes {
            Some(chance) => format!(" has a chance of **{}**.", chance.percent()),
            None if self.names.is_empty() && self.rows > 1 && !self.mean.is_infinite() => {
                format!(" averages **{}**.", self.mean.short())
            }
            None => self.predicate(),
        }
    }

    /// The exact share of the rolls in each band of the bell curve, beside the share that the curve gives it.
    pub fn band_sheet(&self) -> Sheet {
        let row = |(sigmas, band): (u8, &Band)| {
            let normal = Chance::from_float(Normal::within(sigmas.into()));
            (
                format!("{sigmas}σ").into(),
                vec![self.extent(*band), band.share.percent_to(4), normal.percent_to(4)],
            )
        };
        Sheet::new(["Within", "Outcomes", "Exact", "Bell curve"], (1..).zip(&self.bands).map(row))
    }

    fn extent(&self, band: Band) -> String {
        format!("{} to {}", self.unit.text(band.low), self.unit.text(band.high))
    }
}

impl Statistic {
    pub fn new(value: &Fraction, is_exact: bool) -> Self {
        let fraction = format::fraction(value, false).filter(|_| is_exact && !value.is_int());
        Self {
            decimal: format::decimal(value),
            fraction,
            is_exact,
            is_rounded: !format::is_short_decimal(value),
        }
    }

    pub fn is_infinite(&self) -> bool {
        self.decimal == INFINITE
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

pub(super) fn names(summary: &Summary, roll: &Roll) -> Vec<(String, Chance)> {
    let labels = if summary.labels.is_empty() { &roll.names } else { &summary.labels };
    let mut places: Vec<_> = (0..labels.len() as i64).collect();
    if places.len() > MOST_NAMES {
        places.sort_by_key(|place| std::cmp::Reverse(summary.rows.tally().weight_of(place)));
        places.truncate(MOST_NAMES);
    }
    let named = |place: i64| (labels[place as usize].clone(), summary.chance(Tail::Exactly, place));
    places.into_iter().map(named).collect()
}

/// Lists the outcomes that tie for the median or the mode, in short if there are many.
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
