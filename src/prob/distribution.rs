//! The one type that every result has, and the arithmetic that works for any kind of outcome.

use dashu_base::{BitTest, Gcd};

use super::counters::Counters;
use super::power::raise;
use super::tally::Lattice;
use super::{Fraction, Magnitude, Meter, Refusal, Tally, Tallying, Weight, limit};

/// Outcomes with whole-number weights over one denominator.
///
/// Whatever part of the denominator the weights leave is *unresolved*: the ways in which an
/// explosion went on past the point where it was cut off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution<T = i64> {
    tally: Tally<T>,
    denominator: Weight,
    unresolved: Weight,
}

/// A distribution in which nothing is unresolved.
impl<T: Ord> From<Tally<T>> for Distribution<T> {
    fn from(tally: Tally<T>) -> Self {
        Self { denominator: tally.total(), unresolved: Weight::ZERO, tally }
    }
}

impl<T: Ord> Distribution<T> {
    /// # Panics
    /// If the weights add up to more than the denominator.
    pub fn new(tally: Tally<T>, denominator: Weight) -> Self {
        Self { unresolved: &denominator - tally.total(), tally, denominator }
    }

    pub fn certain(outcome: T) -> Self {
        Tally::single(outcome, Weight::ONE).into()
    }

    /// A roll of which nothing is known, since all of it is cut off.
    pub fn cut_off() -> Self {
        Self::new(Tally::default(), Weight::ONE)
    }

    pub fn tally(&self) -> &Tally<T> {
        &self.tally
    }

    pub fn denominator(&self) -> &Weight {
        &self.denominator
    }

    pub fn unresolved(&self) -> &Weight {
        &self.unresolved
    }

    /// The chance of all that is unresolved, if anything is.
    pub(crate) fn cut_chance(&self) -> Option<Magnitude> {
        Magnitude::ratio(&self.unresolved, &self.denominator)
    }

    pub fn is_cut(&self) -> bool {
        !self.unresolved.is_zero()
    }

    /// The weight of all the outcomes.
    pub fn resolved(&self) -> Weight {
        &self.denominator - &self.unresolved
    }

    /// So many of the ways, as a fraction of them all.
    pub fn share(&self, ways: &Weight) -> Fraction {
        Fraction::from_parts(ways.clone().into(), self.denominator.clone())
    }

    /// An estimate of the memory that the weights take.
    pub fn bytes(&self) -> f64 {
        limit::bytes(self.tally.len() as f64, self.denominator.bit_len() as f64)
    }

    pub fn map<U: Ord>(self, change: impl FnMut(T) -> U) -> Distribution<U> {
        let Self { tally, denominator, unresolved } = self;
        Distribution { tally: tally.map(change), denominator, unresolved }
    }

    pub fn try_map<U: Ord, E>(self, change: impl FnMut(T) -> Result<U, E>) -> Result<Distribution<U>, E> {
        let Self { tally, denominator, unresolved } = self;
        Ok(Distribution { tally: tally.try_map(change)?, denominator, unresolved })
    }

    /// Divides the weights and the denominator by all that they have in common, which changes no chance.
    pub fn reduced(self) -> Self {
        let mut shared = self.denominator.clone();
        for (_, weight) in self.tally.iter() {
            shared = shared.gcd(weight);
            if shared.is_one() {
                return self;
            }
        }
        let entries = self.tally.into_iter().map(|(outcome, weight)| (outcome, weight / &shared));
        Self::new(Tally::of_sorted(entries.collect()), self.denominator / &shared)
    }

    /// What is left when some outcomes are rolled again until they do not come up.
    pub fn without(self, unwanted: impl FnMut(&T) -> bool) -> Result<Self, Refusal> {
        let (removed, tally) = self.tally.partition(unwanted);
        let denominator = self.denominator - removed.total();
        if denominator.is_zero() {
            return Err(Refusal::Endless);
        }
        Ok(Self { tally, denominator, unresolved: self.unresolved })
    }

    /// What becomes of a roll if some outcomes are rolled again, once, with another die.
    pub(crate) fn replaced(self, is_replaced: impl FnMut(&T) -> bool, with: &Self) -> Self
    where
        T: Clone,
    {
        let (met, unmet) = self.tally.partition(is_replaced);
        if met.is_empty() {
            return Self { tally: unmet, ..self };
        }
        let new = with.tally.clone().scaled(&met.total());
        Self::new(new.merged(unmet.scaled(&with.denominator)), self.denominator * &with.denominator)
    }

    /// The outcomes that pass a test. The others become unresolved.
    pub(crate) fn only(self, test: impl FnMut(&T) -> bool) -> Self {
        Self::new(self.tally.partition(test).0, self.denominator)
    }

    /// Rolls this, then whatever `next` gives for the outcome.
    pub fn then<U: Ord + Clone, E: From<Refusal>>(
        &self,
        mut next: impl FnMut(&T) -> Result<Distribution<U>, E>,
    ) -> Result<Distribution<U>, E> {
        let mut mixture = Mixture::default();
        for (outcome, weight) in self.tally.iter() {
            mixture.add(weight, &next(outcome)?)?;
        }
        Ok(mixture.out_of(&self.denominator))
    }

    /// Rolls this and the other independently and joins the outcomes, in at most `at_most` ways.
    /// It visits every pair, so sums and comparisons have methods of their own.
    pub fn combine<U: Ord, V: Ord>(
        &self,
        other: &Distribution<U>,
        at_most: f64,
        meter: &Meter,
        join: impl FnMut(&T, &U) -> Result<V, Refusal>,
    ) -> Result<Distribution<V>, Refusal> {
        self.try_combine(other, at_most, meter, join)?
    }

    /// [`Self::combine`] for a join that has errors of its own, which are the inner ones.
    pub(crate) fn try_combine<U: Ord, V: Ord, E>(
        &self,
        other: &Distribution<U>,
        at_most: f64,
        meter: &Meter,
        join: impl FnMut(&T, &U) -> Result<V, E>,
    ) -> Result<Result<Distribution<V>, E>, Refusal> {
        self.afford_pairs(other, at_most, meter)?;
        let tally = self.tally.pairs(&other.tally, meter, join);
        Ok(tally.map(|tally| Distribution::new(tally, &self.denominator * &other.denominator)))
    }

    fn afford_pairs<U>(&self, other: &Distribution<U>, at_most: f64, meter: &Meter) -> Result<(), Refusal> {
        let pairs = self.tally.len() as f64 * other.tally.len() as f64;
        let bits = self.denominator.bit_len() + other.denominator.bit_len();
        limit::reserve(pairs.min(at_most), bits as f64)?;
        meter.afford(
            pairs * (8.0 + limit::words(&self.denominator) as f64 * limit::words(&other.denominator) as f64),
        )
    }
}

impl Distribution {
    /// A die with a face for every number of each range, as many times over as its count says.
    pub fn of_faces(ranges: &[(std::ops::RangeInclusive<i64>, u64)]) -> Result<Self, Refusal> {
        let ranges = ranges.iter().filter(|(range, count)| *count > 0 && !range.is_empty());
        let faces = ranges.clone().map(|(range, _)| range.end().abs_diff(*range.start()) as f64 + 1.0);
        limit::reserve(faces.sum(), 0.0)?;
        let faces = ranges.flat_map(|(range, count)| range.clone().map(|face| (face, Weight::from(*count))));
        Ok(faces.collect::<Tally>().into())
    }

    /// The lowest and highest outcomes that have a weight.
    pub fn extremes(&self) -> Option<(i64, i64)> {
        Some((self.tally.first()?.0, self.tally.last()?.0))
    }

    /// The sum of this roll and an independent one.
    pub fn plus(&self, other: &Self, meter: &Meter) -> Result<Self, Refusal> {
        Ok(Self::new(self.tally.convolve(&other.tally, meter)?, &self.denominator * &other.denominator))
    }

    /// [`Self::combine`] for numbers whose results all lie within `bounds`. Where those are dense, each
    /// result has a place in an array.
    pub fn combine_within(
        &self,
        other: &Self,
        (low, high): (i64, i64),
        meter: &Meter,
        join: impl Fn(i64, i64) -> Result<i64, Refusal>,
    ) -> Result<Self, Refusal> {
        let points = high.abs_diff(low) as f64 + 1.0;
        if points > (4.0 * self.tally.len() as f64 * other.tally.len() as f64).min(limit::most_bytes() / 16.0)
        {
            return self.combine(other, points, meter, |a, b| join(*a, *b));
        }
        self.afford_pairs(other, points, meter)?;
        let denominator = &self.denominator * &other.denominator;
        // For each result, one more than its row.
        let (mut rows, mut ways) = (vec![0u32; points as usize], Counters::new(0, denominator.bit_len()));
        let columns: Vec<_> = other.tally.iter().map(|(b, weight)| (*b, weight.as_words())).collect();
        let mut used = 0;
        for (done, (a, weight)) in self.tally.iter().enumerate() {
            let words = weight.as_words();
            for (b, other_words) in &columns {
                let row = &mut rows[join(*a, *b)?.abs_diff(low) as usize];
                if *row == 0 {
                    ways.push_zero();
                    used += 1;
                    *row = used;
                }
                ways.add_product(*row as usize - 1, words, other_words);
            }
            meter.tick(columns.len() * (4 + ways.width()), done, self.tally.len());
        }
        let mut entries = Vec::with_capacity(used as usize);
        for (offset, row) in rows.into_iter().enumerate().filter(|(_, row)| *row > 0) {
            entries.push((low + offset as i64, ways.weight(row as usize - 1)));
        }
        Ok(Self::new(Tally::of_sorted(entries), denominator))
    }

    /// The sum of `count` independent rolls.
    pub fn sum_of(&self, count: u64, meter: &Meter) -> Result<Self, Refusal> {
        Ok(Self::new(self.tally.power(count, meter)?, raise(&self.denominator, count)?))
    }

    /// The sum of as many independent rolls as `counts` gives, which is never negative.
    pub fn sum_of_rolled(&self, counts: &Self, meter: &Meter) -> Result<Self, Refusal> {
        let most = counts.extremes().map_or(0, |(_, most)| most.unsigned_abs());
        let bits = most as f64 * limit::bits(&self.denominator) + limit::bits(&counts.denominator);
        let is_run = |faces: &Lattice| {
            faces.stride == 1
                && (0..=self.tally.len() as i64).contains(&faces.first)
                && self.tally.is_uniform_on(*faces)
        };
        match self.tally.lattice().filter(is_run) {
            Some(faces) if 16 * counts.tally.len() as u64 >= most => {
                let rows = most as f64 * faces.last as f64 + 1.0;
                limit::reserve(rows, bits)?;
                meter.afford(rows * most as f64 * bits / 128.0)?;
                // The dice that are not rolled may show anything.
                let ways = |count: usize| {
                    counts.tally.weight_of(&(count as i64))
                        * self.tally[0].1.pow(count)
                        * self.denominator.pow(most as usize - count)
                };
                let ways: Vec<_> = (0..=most as usize).map(ways).collect();
                let sums = Counters::of_uniform_sums(
                    &ways,
                    faces.first as usize,
                    self.tally.len(),
                    bits as usize + 2,
                    meter,
                );
                let tally = Lattice { first: 0, ..faces }.fill(sums.weights());
                Ok(Self::new(tally, raise(&self.denominator, most)? * &counts.denominator))
            }
            _ => {
                meter.afford(counts.tally.len() as f64 * self.tally.sums_at_most(most) * bits / 16.0)?;
                // The largest count comes first, so that one that is too large is refused at once.
                let mut mixture = Mixture::default();
                for (done, (count, ways)) in counts.tally.iter().rev().enumerate() {
                    mixture.add(
                        ways,
                        &meter.part(done, counts.tally.len(), || self.sum_of(count.unsigned_abs(), meter))?,
                    )?;
                }
                Ok(mixture.out_of(&counts.denominator))
            }
        }
    }
}

/// A weighted choice between distributions, built up one at a time so that they need not all be held.
pub struct Mixture<T = i64> {
    weights: Tallying<T>,
    /// The least common multiple of the denominators so far.
    common: Weight,
}

impl<T> Default for Mixture<T> {
    fn default() -> Self {
        Self { weights: Tallying::default(), common: Weight::ONE }
    }
}

impl<T: Ord + Clone> Mixture<T> {
    /// Adds a choice that is taken in `ways` ways.
    pub fn add(&mut self, ways: &Weight, choice: &Distribution<T>) -> Result<(), Refusal> {
        self.add_over(ways, choice, &choice.denominator)
    }

    /// The same, for a choice whose denominator may have those ways as a factor already. They are not counted twice.
    pub(crate) fn add_part(&mut self, ways: &Weight, choice: &Distribution<T>) -> Result<(), Refusal> {
        let shared = ways.gcd(&choice.denominator);
        self.add_over(&(ways / &shared), choice, &(&choice.denominator / shared))
    }

    fn add_over(
        &mut self,
        ways: &Weight,
        choice: &Distribution<T>,
        denominator: &Weight,
    ) -> Result<(), Refusal> {
        let shared = (&self.common).gcd(denominator);
        let widening = denominator / &shared;
        let factor = &self.common / &shared * ways;
        let bits = factor.bit_len() + choice.denominator.bit_len();
        limit::reserve(self.weights.distinct().max(choice.tally.len()) as f64, bits as f64)?;
        if !widening.is_one() {
            self.weights.scale(&widening);
            self.common *= widening;
        }
        for (outcome, weight) in choice.tally.iter() {
            self.weights.add(outcome.clone(), weight * &factor);
        }
        Ok(())
    }

    /// The mixture, where there were `ways` ways to choose in all. Ways not added are unresolved.
    pub fn out_of(self, ways: &Weight) -> Distribution<T> {
        Distribution::new(self.weights.finish(), self.common * ways)
    }
}
