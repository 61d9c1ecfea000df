//! The wish for a mean, a spread or a range.

use super::catalogue::{self, Candidate};
use super::{Find, Search};
use crate::chart::odds::{OddsChart, Series};
use crate::link::Param;
use crate::link::params::find::{HIGHEST, LOWEST, MEAN, SPREAD};
use crate::prob::format::{self, listed};
use crate::prob::normal::Normal;
use crate::prob::{Chance, Curve, Fraction, Summary, Tail, parse};
use crate::report::rolls::MOST_POINTS;
use crate::report::{Block, Control, Form, Heading, Keys, Reported};

const LARGEST: i64 = 1_000_000;

/// How much a miss of 1 counts for in the mean and at an end of the range, where in the spread it counts for 1.
const WEIGHT_OF_MEAN: f64 = 3.0;
const WEIGHT_OF_AN_END: f64 = 0.25;

pub(super) struct Wish {
    mean: Option<Fraction>,
    spread: Option<Fraction>,
    lowest: Option<i64>,
    highest: Option<i64>,
}

pub(super) fn fields() -> Vec<Block> {
    vec![
        Block::Controls(vec![
            Control::line(MEAN, "Mean").or_else("any"),
            Control::number(SPREAD, "Spread", Keys::Decimal).or_else("any"),
            Control::number(LOWEST, "Lowest", Keys::Signed).or_else("any"),
            Control::number(HIGHEST, "Highest", Keys::Signed).or_else("any"),
        ]),
        Block::Note(
            "The spread is the standard deviation. About two rolls in three fall within that of the mean."
                .to_owned(),
        ),
    ]
}

fn float(number: &Fraction) -> f64 {
    number.to_f64().value()
}

impl Wish {
    pub fn read(form: &Form) -> Self {
        let number = |param: Param, least: f64, message: &str| {
            let read = |text: &str| {
                parse::fraction(text)
                    .filter(|number| (least..=LARGEST as f64).contains(&float(number)))
                    .ok_or(message.to_owned())
            };
            (!form.is_empty(param)).then(|| form.read(param, read).ok()).flatten()
        };
        let wish = Self {
            mean: number(MEAN, -LARGEST as f64, "Enter a number within 1,000,000 of 0, like 27 or 10.5."),
            spread: number(SPREAD, 0.1, "Enter a number from 0.1 to 1,000,000, like 3 or 2.5."),
            lowest: form.optional_whole(LOWEST, -LARGEST..=LARGEST),
            highest: form.optional_whole(HIGHEST, -LARGEST..=LARGEST),
        };
        let (lowest, highest) = (wish.lowest.unwrap_or(-LARGEST - 1), wish.highest.unwrap_or(LARGEST + 1));
        if lowest >= highest {
            form.reject(HIGHEST, "The highest must be more than the lowest.");
        } else if wish
            .mean
            .as_ref()
            .is_some_and(|mean| float(mean) <= lowest as f64 || float(mean) >= highest as f64)
        {
            form.reject(
                MEAN,
                "The mean must lie between the lowest and the highest. Change it, or leave it empty.",
            );
        } else if [MEAN, SPREAD, LOWEST, HIGHEST].iter().all(|param| form.is_empty(*param)) {
            form.reject(MEAN, "Give a mean, a spread or a range.");
        }
        wish
    }

    /// No find goes outside the range.
    fn fit(&self, candidate: &Candidate) -> Option<(f64, i64)> {
        let (mean, (low, high)) = (self.mean.as_ref().map(float), candidate.extremes());
        let (least, most) =
            (self.lowest.map(|lowest| lowest - low), self.highest.map(|highest| highest - high));
        let usual =
            least.zip(most).map(|(least, most)| i64::midpoint(least, most)).or(least).or(most).unwrap_or(0);
        let ideal = mean.map_or(usual, |mean| (mean - candidate.mean()).round() as i64);
        let room = least.unwrap_or(i64::MIN)..=most.unwrap_or(i64::MAX);
        let offset = (!room.is_empty()).then(|| ideal.clamp(*room.start(), *room.end()))?;
        let ends = [least, most].into_iter().flatten().map(|end| end.abs_diff(offset) as f64).sum::<f64>();
        let miss = WEIGHT_OF_MEAN * mean.map_or(0.0, |mean| (candidate.mean() + offset as f64 - mean).abs())
            + self.spread.as_ref().map_or(0.0, |spread| (candidate.sigma() - float(spread)).abs())
            + WEIGHT_OF_AN_END * ends;
        Some((miss, offset))
    }

    pub fn finds(&self, search: &mut Search) -> Reported<Vec<Find>> {
        let tolerable = WEIGHT_OF_MEAN / 2.0 + self.spread.as_ref().map_or(0.0, float) / 4.0 + 1.0;
        let rolls = catalogue::search(search, tolerable, |candidate| self.fit(candidate))?;
        let find = |roll: String| {
            let (program, odds) = search.count(&roll)?;
            let (low, high) = odds.rows.extremes().unwrap_or_default();
            let (mean, sigma) = (&odds.moments.mean, odds.moments.standard_deviation());
            let figure = |name: &str, own: String, wanted: Option<String>| {
                (
                    format!(
                        "{name} of {own}{}",
                        wanted.as_ref().map(|wanted| format!(" (not {wanted})")).unwrap_or_default()
                    ),
                    wanted.is_none(),
                )
            };
            let missed_spread = self.spread.as_ref().filter(|spread| spread.sqr() != odds.moments.variance());
            let missed_ends = self.lowest.is_some_and(|lowest| lowest != low)
                || self.highest.is_some_and(|highest| highest != high);
            let ends = |low: i64, high: i64| format!("{} to {}", format::outcome(low), format::outcome(high));
            let figures = [
                figure(
                    "a mean",
                    format::decimal(mean),
                    self.mean.as_ref().filter(|own| *own != mean).map(format::plain),
                ),
                figure("a standard deviation", format::float(sigma, 4), missed_spread.map(format::plain)),
                figure(
                    "a range",
                    ends(low, high),
                    missed_ends.then(|| ends(self.lowest.unwrap_or(low), self.highest.unwrap_or(high))),
                ),
            ];
            Ok(Find {
                is_exact: figures.iter().all(|(_, is_met)| *is_met),
                miss: format!("It has {}.", listed(&figures.map(|(text, _)| text), "and")),
                chart: self.chart(&roll, &odds),
                name: roll,
                program,
            })
        };
        rolls.into_iter().map(find).collect()
    }

    /// The wish is drawn as the bell curve that has its mean and its spread, or else as a line at its mean.
    fn chart(&self, roll: &str, odds: &Summary) -> Block {
        let own = odds.curve(Tail::Exactly, false, MOST_POINTS);
        let mean = float(self.mean.as_ref().unwrap_or(&odds.moments.mean));
        let first = own.points[0].0;
        let bell = self.spread.as_ref().map(|spread| Curve {
            normal: Normal { mean: mean - first as f64, sigma: float(spread) },
            points: vec![(first, Chance::Never)],
            ..own.clone()
        });
        let mut plot = OddsChart {
            series: vec![Series { label: roll, curve: &own, index: 0 }],
            bell: bell.as_ref().map(|curve| Series { label: "The wish", curve, index: 1 }),
            ..OddsChart::default()
        }
        .plot();
        if let (Some(wanted), None) = (&self.mean, &bell) {
            plot = plot.ruled(mean, format!("wished mean {}", format::plain(wanted)));
        }
        let legend = [Heading::of_series(roll, 0)]
            .into_iter()
            .chain(bell.map(|_| "The line is the wish, as a bell curve.".into()));
        Block::chart(format!("The find over the wish: {roll}"), plot, legend.collect(), None)
    }
}
