//! Outcomes with weights and no denominator. Over integers this is a polynomial: `w·x^outcome`.

use dashu_base::Gcd;

use super::{Refusal, Weight, limit};

/// Distinct outcomes in ascending order, each with a weight above zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally<T = i64>(Vec<(T, Weight)>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Tally<T> {
    type Target = [(T, Weight)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> IntoIterator for Tally<T> {
    type Item = (T, Weight);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// Sorts the outcomes, adds up the weights of equal ones and leaves out zeros.
impl<T: Ord> FromIterator<(T, Weight)> for Tally<T> {
    fn from_iter<I: IntoIterator<Item = (T, Weight)>>(entries: I) -> Self {
        let entries = entries.into_iter().filter(|(_, weight)| !weight.is_zero());
        Self::of_entries(entries.collect())
    }
}

impl<T: Ord> Tally<T> {
    fn of_entries(mut entries: Vec<(T, Weight)>) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += &later.1;
            }
            same
        });
        Self(entries)
    }

    /// For entries that are known to be distinct, ascending and above zero.
    pub(super) fn of_sorted(entries: Vec<(T, Weight)>) -> Self {
        Self(entries)
    }

    pub fn single(outcome: T, weight: Weight) -> Self {
        Self(if weight.is_zero() { Vec::new() } else { vec![(outcome, weight)] })
    }

    pub fn total(&self) -> Weight {
        let mut total = Weight::ZERO;
        self.iter().for_each(|(_, weight)| total += weight);
        total
    }

    pub fn weight_of(&self, outcome: &T) -> &Weight {
        static ZERO: Weight = Weight::ZERO;
        self.binary_search_by(|(other, _)| other.cmp(outcome)).map_or(&ZERO, |index| &self[index].1)
    }

    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.iter().map(|(outcome, _)| outcome)
    }

    pub fn map<U: Ord>(self, mut change: impl FnMut(T) -> U) -> Tally<U> {
        self.into_iter().map(|(outcome, weight)| (change(outcome), weight)).collect()
    }

    pub fn try_map<U: Ord, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Tally<U>, E> {
        self.into_iter().map(|(outcome, weight)| Ok((change(outcome)?, weight))).collect()
    }

    /// The outcomes that pass the test, then those that do not.
    pub fn partition(self, mut test: impl FnMut(&T) -> bool) -> (Self, Self) {
        let (passed, failed) = self.into_iter().partition(|(outcome, _)| test(outcome));
        (Self(passed), Self(failed))
    }

    /// Every weight multiplied by `factor`.
    pub fn scaled(mut self, factor: &Weight) -> Self {
        if factor.is_zero() {
            self.0.clear();
        } else if !factor.is_one() {
            self.0.iter_mut().for_each(|(_, weight)| *weight *= factor);
        }
        self
    }

    /// The ways of either tally.
    pub fn merged(self, other: Self) -> Self {
        if self.is_empty() { other } else { self.into_iter().chain(other).collect() }
    }

    /// Every outcome of this tally joined with every outcome of the other.
    pub(super) fn pairs<U, V: Ord, E>(
        &self,
        other: &Tally<U>,
        meter: &super::Meter,
        mut join: impl FnMut(&T, &U) -> Result<V, E>,
    ) -> Result<Tally<V>, E> {
        let mut joined = Tallying::default();
        for (row, (a, weight_a)) in self.iter().enumerate() {
            for (b, weight_b) in other.iter() {
                joined.add(join(a, b)?, weight_a * weight_b);
            }
            meter.tick(other.len() * (8 + limit::words(weight_a)), row, self.len());
        }
        Ok(joined.finish())
    }
}

/// A tally that is built up from outcomes in any order. Equal ones are merged whenever it has doubled.
pub struct Tallying<T = i64> {
    entries: Vec<(T, Weight)>,
    /// How many entries there were after the last merge.
    distinct: usize,
}

impl<T> Default for Tallying<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), distinct: 0 }
    }
}

impl<T: Ord> Tallying<T> {
    pub fn add(&mut self, outcome: T, weight: Weight) {
        match self.entries[..self.distinct].binary_search_by(|(known, _)| known.cmp(&outcome)) {
            Ok(index) => self.entries[index].1 += weight,
            Err(_) if weight.is_zero() => {}
            // Outcomes that come in order need no merging.
            Err(index) if index == self.entries.len() => {
                self.entries.push((outcome, weight));
                self.distinct += 1;
            }
            Err(_) => self.entries.push((outcome, weight)),
        }
        if self.entries.len() > 2 * self.distinct + 16 {
            self.entries = std::mem::take(self).finish().0;
            self.distinct = self.entries.len();
        }
    }

    /// The fewest outcomes that it can turn out to have.
    pub fn distinct(&self) -> usize {
        self.distinct
    }

    /// How many entries it holds.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn scale(&mut self, factor: &Weight) {
        self.entries.iter_mut().for_each(|(_, weight)| *weight *= factor);
    }

    pub fn finish(self) -> Tally<T> {
        Tally::of_entries(self.entries)
    }
}

/// Evenly spaced integers that include every outcome of a tally.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub first: i64,
    pub last: i64,
    /// 0 when there is one outcome.
    pub stride: u64,
}

impl Lattice {
    /// The number of steps from the first point to the last.
    pub fn steps(self) -> u64 {
        self.step_of(self.last)
    }

    pub fn step_of(self, outcome: i64) -> u64 {
        outcome.abs_diff(self.first) / self.stride.max(1)
    }

    /// The tally with one weight for each point, from the first.
    pub fn fill(self, weights: impl IntoIterator<Item = Weight>) -> Tally {
        let outcome = |step: u64| self.first.wrapping_add_unsigned(step.wrapping_mul(self.stride));
        Tally((0..).map(outcome).zip(weights).filter(|(_, weight)| !weight.is_zero()).collect())
    }
}

/// The greatest common divisor, with `gcd(0, 0) = 0`.
pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 || b == 0 { a | b } else { a.gcd(b) }
}

impl Tally {
    /// Every outcome moved by `offset`.
    pub fn shifted(mut self, offset: i64) -> Result<Self, Refusal> {
        for (outcome, _) in &mut self.0 {
            *outcome = outcome.checked_add(offset).ok_or(Refusal::Overflow)?;
        }
        Ok(self)
    }

    /// The coarsest lattice that holds the outcomes, unless there are none.
    pub(super) fn lattice(&self) -> Option<Lattice> {
        let (first, last) = (self.first()?.0, self.last()?.0);
        let mut stride = 0;
        for outcome in self.outcomes() {
            stride = gcd(stride, outcome.abs_diff(first));
            if stride == 1 {
                break;
            }
        }
        Some(Lattice { first, last, stride })
    }

    /// One weight for each point of the lattice, zeros included.
    pub(super) fn spread(&self, lattice: Lattice) -> Vec<Weight> {
        let mut weights = vec![Weight::ZERO; lattice.steps() as usize + 1];
        for (outcome, weight) in self.iter() {
            weights[lattice.step_of(*outcome) as usize] = weight.clone();
        }
        weights
    }

    /// Whether every point of the lattice has the same weight.
    pub(super) fn is_uniform_on(&self, lattice: Lattice) -> bool {
        lattice.steps() == self.len() as u64 - 1 && self.iter().all(|(_, weight)| *weight == self[0].1)
    }
}
