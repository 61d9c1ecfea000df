//! Running totals over a distribution: tails, percentiles and the share inside a band.

use std::ops::Range;

use dashu_base::BitTest;

use super::random::Randomness;
use super::{Distribution, Fraction, Moments, Weight};

/// Keeping every running total would double the memory of a result, so only one in this many is kept.
const SPACING: usize = 32;

/// A distribution that can say quickly how many ways lie in any range of its rows.
#[derive(Debug, PartialEq)]
pub struct Cumulative {
    distribution: Distribution,
    /// The ways before row `SPACING · index`.
    marks: Vec<Weight>,
}

impl From<Distribution> for Cumulative {
    fn from(distribution: Distribution) -> Self {
        let mut marks = vec![Weight::ZERO];
        for chunk in distribution.tally().chunks_exact(SPACING) {
            marks.push(chunk.iter().fold(marks[marks.len() - 1].clone(), |sum, (_, weight)| sum + weight));
        }
        Self { distribution, marks }
    }
}

impl std::ops::Deref for Cumulative {
    type Target = Distribution;

    fn deref(&self) -> &Distribution {
        &self.distribution
    }
}

impl Cumulative {
    /// The number of outcomes, each of which is a row.
    pub fn rows(&self) -> usize {
        self.tally().len()
    }

    /// The rows whose outcomes are from `low` to `high`.
    pub fn rows_within(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.tally().partition_point(|(outcome, _)| *outcome < low);
        start..self.tally().partition_point(|(outcome, _)| *outcome <= high).max(start)
    }

    pub fn ways_in(&self, rows: Range<usize>) -> Weight {
        self.ways_before(rows.end) - self.ways_before(rows.start)
    }

    /// The first row at which the running total reaches the share `part / whole`.
    pub fn row_reaching(&self, part: u64, whole: u64) -> usize {
        let goal = self.denominator() * part;
        self.first_row(|ways| ways * whole >= goal)
    }

    /// One outcome, or two where the running total is exactly one half between them.
    pub fn median(&self) -> Vec<i64> {
        let rows = [self.row_reaching(1, 2), self.first_row(|ways| ways * 2u8 > *self.denominator())];
        let mut median = rows.map(|row| self.tally()[row].0).to_vec();
        median.dedup();
        median
    }

    /// Every outcome that is as likely as any.
    pub fn modes(&self) -> Vec<i64> {
        let most = self.tally().iter().map(|(_, weight)| weight).max();
        self.tally().iter().filter(|(_, weight)| Some(weight) == most).map(|(outcome, _)| *outcome).collect()
    }

    /// The rows within `sigmas` standard deviations of the mean. Squares are compared, so that an
    /// outcome on the very edge is judged exactly.
    pub fn rows_in_band(&self, moments: &Moments, sigmas: u32) -> Range<usize> {
        let reach = moments.variance() * Fraction::from(sigmas * sigmas);
        let offset = |outcome: i64| Fraction::from(outcome) - &moments.mean;
        let is_outside = |offset: &Fraction| offset.sqr() > reach;
        let is_below = |offset: Fraction| offset < Fraction::ZERO && is_outside(&offset);
        let is_above = |offset: Fraction| offset > Fraction::ZERO && is_outside(&offset);
        let start = self.tally().partition_point(|(outcome, _)| is_below(offset(*outcome)));
        start..self.tally().partition_point(|(outcome, _)| !is_above(offset(*outcome)))
    }

    /// One roll. The little that rounding may have lost goes to the last outcome.
    pub fn draw(&self, source: &mut dyn Randomness) -> i64 {
        let way = match u64::try_from(self.denominator()) {
            Ok(ways) => source.below(ways).into(),
            Err(_) => loop {
                let bits = self.denominator().bit_len();
                let draws = (0..bits).step_by(32).map(|done| (bits - done).min(32));
                let way = draws.fold(Weight::ZERO, |way, bits| way << bits | source.below(1 << bits));
                if way < *self.denominator() {
                    break way;
                }
            },
        };
        self.tally()[self.first_row(|ways| *ways > way)].0
    }

    /// The first row whose running total, itself included, passes the test; the last if none does.
    pub fn first_row(&self, is_enough: impl Fn(&Weight) -> bool) -> usize {
        let mark = self.marks.partition_point(|ways| !is_enough(ways)).saturating_sub(1);
        let mut ways = self.marks[mark].clone();
        let found = (mark * SPACING..self.rows()).find(|row| {
            ways += &self.tally()[*row].1;
            is_enough(&ways)
        });
        found.unwrap_or(self.rows().saturating_sub(1))
    }

    fn ways_before(&self, row: usize) -> Weight {
        let mark = row / SPACING;
        self.tally()[mark * SPACING..row]
            .iter()
            .fold(self.marks[mark].clone(), |sum, (_, weight)| sum + weight)
    }
}
