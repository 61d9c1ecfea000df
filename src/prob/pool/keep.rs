//! The best `k` of `n` equal dice.
//!
//! Suppose the `k`-th best die shows `t`, and `j` dice are better. Then the kept sum is `(k−j)·t`
//! plus `j` dice from the faces better than `t`. The methods differ in how they come by those sums.

use std::ops::Range;

use crate::prob::counters::Counters;
use crate::prob::tally::{Lattice, Tallying};
use crate::prob::{Meter, Refusal, Tally, Weight, limit};

pub(super) struct Best<'a> {
    /// Worths with their weights, from the face kept first to the face kept last.
    pub faces: &'a [(i64, Weight)],
    pub n: usize,
    /// From 1 to `n − 1`.
    pub k: usize,
    /// If this is given, the ways of the dropped dice are rounded down to a share of `2^scale`.
    pub scale: Option<usize>,
    pub meter: &'a Meter<'a>,
}

/// The worths as steps on their lattice, which is dense enough to give every sum a row.
struct Dense {
    steps: Vec<usize>,
    /// The step of the greatest worth.
    top: usize,
    sums: Lattice,
    /// The size of the denominator.
    bits: usize,
    bits_of_a_die: f64,
}

type Method<'a> = fn(&Best<'a>, &Dense) -> Result<Counters, Refusal>;

impl<'a> Best<'a> {
    /// The places of a window among so many dice, whose faces go from the lowest up. `None` unless it leaves out some dice
    /// at just one end.
    pub fn of(
        faces: &'a mut [(i64, Weight)],
        dice: u64,
        window: Range<u64>,
        meter: &'a Meter<'a>,
    ) -> Result<Option<Self>, Refusal> {
        if window.is_empty() || (window.start == 0) == (window.end == dice) {
            return Ok(None);
        }
        if window.start == 0 {
            faces.reverse();
        }
        Ok(Some(Self {
            faces,
            n: limit::as_index(dice)?,
            k: (window.end - window.start) as usize,
            scale: None,
            meter,
        }))
    }

    pub fn total(&self) -> Result<Tally, Refusal> {
        let Some(dense) = self.dense() else { return self.by_horner() };
        let (work, method) = self.cheapest(&dense);
        self.meter.afford(work)?;
        match method {
            Some(method) => Ok(dense.sums.fill(method(self, &dense)?.weights())),
            None => self.by_horner(),
        }
    }

    /// Roughly the work that [`Self::total`] takes, unless the worths are sparse.
    pub fn work(&self) -> Option<f64> {
        self.dense().map(|dense| self.cheapest(&dense).0)
    }

    /// The work of the cheapest method, which is [`Self::by_horner`] if none is given.
    fn cheapest(&self, dense: &Dense) -> (f64, Option<Method<'a>>) {
        let [faces, top, n, k] = [self.faces.len(), dense.top + 1, self.n, self.k].map(|count| count as f64);
        // Roughly the operations on a row that each method takes.
        let costs: [(f64, Option<Method>); 4] = [
            (
                if self.is_even(dense) { faces * top * k * k / 4.0 } else { f64::INFINITY },
                Some(Self::by_windows),
            ),
            (faces * top * k * k * (k / 12.0 + 1.0), Some(Self::by_growing_powers)),
            (
                match self.scale {
                    None => faces * top * n * (n - k) * if self.is_even(dense) { 8.0 } else { 4.0 * top },
                    Some(_) => f64::INFINITY,
                },
                Some(Self::by_dropping),
            ),
            (faces * top * k * k * faces.min(top), None),
        ];
        let (cost, method) =
            costs.into_iter().fold((f64::INFINITY, None), |a, b| if b.0 < a.0 { b } else { a });
        (cost * (dense.bits / 64 + 1) as f64, method)
    }

    fn dense(&self) -> Option<Dense> {
        let worths: Tally = self.faces.iter().cloned().collect();
        let lattice = worths.lattice().filter(|lattice| lattice.steps() <= 4 * worths.len() as u64)?;
        let times = |worth: i64| worth.checked_mul(self.k as i64);
        let bits_of_a_die = limit::bits(&worths.total());
        let bits = |dice: usize| (dice as f64 * bits_of_a_die) as usize + 1;
        Some(Dense {
            steps: self.faces.iter().map(|(worth, _)| lattice.step_of(*worth) as usize).collect(),
            top: lattice.steps() as usize,
            sums: Lattice { first: times(lattice.first)?, last: times(lattice.last)?, ..lattice },
            bits: self.scale.map_or(bits(self.n), |scale| scale + bits(self.k)) + 1,
            bits_of_a_die,
        })
    }

    /// Whether the worths go up or down one step at a time, with equal weights but for the worst.
    fn is_even(&self, dense: &Dense) -> bool {
        let last = self.faces.len() - 1;
        dense.top == last
            && dense.steps.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
            && self.faces[..last].iter().all(|(_, weight)| *weight == self.faces[0].1)
    }

    /// Calls `visit` with each face's position and its [`placings`].
    fn each_face(
        &self,
        visit: &mut dyn FnMut(usize, Vec<Weight>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let sides: Weight = self.faces.iter().map(|(_, weight)| weight).sum();
        let (mut worse, dropped) = (sides.clone(), self.n - self.k);
        for (position, (_, weight)) in self.faces.iter().enumerate() {
            worse -= weight;
            let powers = match self.scale {
                None => [(weight + &worse).pow(dropped), worse.pow(dropped)],
                Some(scale) => [(weight + &worse, false), (worse.clone(), true)]
                    .map(|(ways, rounds_up)| scaled_power(&ways, &sides, dropped, scale, rounds_up)),
            };
            let ways = placings(self.n, self.k, weight, &worse, powers);
            self.meter.part(position, self.faces.len(), || visit(position, ways))?;
        }
        Ok(())
    }

    /// For any faces: one Horner pass over `j` for each `t`.
    fn by_horner(&self) -> Result<Tally, Refusal> {
        let (mut better, mut totals) = (Tally::default(), Tallying::default());
        self.each_face(&mut |position, placings| {
            let (worth, weight) = &self.faces[position];
            let mut sums = Tally::default();
            for (j, ways) in placings.into_iter().enumerate().rev() {
                let level = worth.checked_mul((self.k - j) as i64).ok_or(Refusal::Overflow)?;
                self.meter.tick((sums.len() + 1).saturating_mul(limit::words(&ways)), self.k - j, self.k);
                sums = sums.convolve(&better, &Meter::silent())?.merged(Tally::single(level, ways));
            }
            sums.into_iter().for_each(|(sum, ways)| totals.add(sum, ways));
            if self.k > 1 {
                better = std::mem::take(&mut better).merged(Tally::single(*worth, weight.clone()));
            }
            Ok(())
        })?;
        Ok(totals.finish())
    }

    /// For even faces, where the better ones are a uniform die and each Horner step is a sliding window.
    fn by_windows(&self, dense: &Dense) -> Result<Counters, Refusal> {
        let mut totals = Counters::new(self.k * dense.top + 1, dense.bits);
        self.each_face(&mut |better, mut ways| {
            ways.truncate(if better == 0 { 1 } else { self.k });
            let mut each = Weight::ONE;
            for ways in &mut ways[1..] {
                each *= &self.faces[0].1;
                *ways *= &each;
            }
            let (level, gains) = (
                self.k * dense.steps[better],
                Counters::of_uniform_sums(&ways, 1, better, dense.bits, self.meter),
            );
            for gain in 0..gains.len() {
                totals.add_product(
                    if dense.steps[0] == 0 { level - gain } else { level + gain },
                    gains.row(gain),
                    &[1],
                );
            }
            Ok(())
        })?;
        Ok(totals)
    }

    /// For many faces and few kept: the powers of the better faces are carried from one `t` to the next.
    /// Each `(B + w)ʲ` follows from the powers of `B` as Pascal's triangle does.
    fn by_growing_powers(&self, dense: &Dense) -> Result<Counters, Refusal> {
        let mut totals = Counters::new(self.k * dense.top + 1, dense.bits);
        let bits = |j: usize| (dense.bits_of_a_die * j as f64) as usize + 2;
        let mut powers: Vec<_> = (0..self.k).map(|j| Counters::new(j * dense.top + 1, bits(j))).collect();
        powers[0].add_product(0, &[1], &[1]);
        self.each_face(&mut |position, placings| {
            let (step, weight) = (dense.steps[position], self.faces[position].1.as_words());
            for (j, ways) in placings.iter().enumerate() {
                totals.add_scaled((self.k - j) * step, &powers[j], ways.as_words());
            }
            for round in 1..self.k {
                for j in (round..self.k).rev() {
                    let (lower, higher) = powers.split_at_mut(j);
                    higher[0].add_scaled(step, &lower[j - 1], weight);
                    self.meter.tick(higher[0].len() * higher[0].width(), round, self.k);
                }
            }
            Ok(())
        })?;
        Ok(totals)
    }

    /// For few dice dropped, `d = n − k`. With `A` the faces from `t` up, `W` the weight of the worse ones and
    /// `s` the next worse face, the total is `Σₜ Σᵣ C(n, r)·Wʳ·Aⁿ⁻ʳ·(x^−(d−r)t − x^−(d−r)s)` over `r < d`.
    fn by_dropping(&self, dense: &Dense) -> Result<Counters, Refusal> {
        let (d, rows) = (self.n - self.k, self.k * dense.top + 1);
        let mut sides = [(); 2].map(|()| Counters::new(rows, dense.bits));
        let (mut upper, mut worse) =
            (Tally::default(), self.faces.iter().map(|(_, weight)| weight).sum::<Weight>());
        for (position, (_, weight)) in self.faces.iter().enumerate() {
            upper = upper.merged(Tally::single(dense.steps[position] as i64, weight.clone()));
            worse -= weight;
            let mut ways = Weight::ONE;
            for r in 0..if worse.is_zero() { 1 } else { d } {
                let sums = self.meter.part(position * d + r, self.faces.len() * d, || {
                    upper.power((self.n - r) as u64, self.meter)
                })?;
                for (side, step) in sides.iter_mut().zip(&dense.steps[position..]) {
                    // Terms that fall outside the rows cancel each other.
                    for (sum, weight) in sums.iter() {
                        if let Some(row) =
                            (*sum as usize).checked_sub((d - r) * step).filter(|row| *row < rows)
                        {
                            side.add_product(row, weight.as_words(), ways.as_words());
                        }
                    }
                }
                ways = ways * &worse * (self.n - r) / (r + 1);
            }
        }
        let [mut gained, lost] = sides;
        gained.subtract(&lost);
        Ok(gained)
    }
}

/// For each `j < k`: the ways to choose `j` better dice while the others are level or worse, with no
/// more than `d = n − k` worse. That is `C(n, j)·F(n − j)`, where `F(d) = (level + worse)ᵈ` and
/// `F(m+1) = (level + worse)·F(m) − C(m, d)·worseᵈ⁺¹·levelᵐ⁻ᵈ`.
///
/// `powers` are `(level + worse)ᵈ` and `worseᵈ`. If the first is too low and the second too high, no result is too high.
pub(super) fn placings(
    n: usize,
    k: usize,
    level: &Weight,
    worse: &Weight,
    powers: [Weight; 2],
) -> Vec<Weight> {
    let d = n - k;
    let either = level + worse;
    let [mut allowed, mut one_too_many] = powers;
    one_too_many *= worse;
    let mut ways = Vec::with_capacity(k);
    for m in d..n {
        allowed *= &either;
        allowed = if allowed > one_too_many { allowed - &one_too_many } else { Weight::ZERO };
        one_too_many = one_too_many * level * (m + 1) / (m + 1 - d);
        ways.push(allowed.clone());
    }
    ways.reverse();
    let mut choices = Weight::ONE;
    for (j, ways) in ways.iter_mut().enumerate() {
        *ways *= &choices;
        choices = choices * (n - j) / (j + 1);
    }
    ways
}

/// `(ways / sides)^exponent` as a share of `2^scale`, rounded one way at every step.
fn scaled_power(ways: &Weight, sides: &Weight, exponent: usize, scale: usize, rounds_up: bool) -> Weight {
    let rounded = |low: Weight| if rounds_up && !ways.is_zero() { low + 1u8 } else { low };
    (0..=exponent.ilog2()).rev().fold(Weight::ONE << scale, |half, bit| {
        let square = rounded(half.sqr() >> scale);
        if exponent >> bit & 1 == 1 { rounded(square * ways / sides) } else { square }
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Even faces in either direction, and uneven ones in any order, with weights that span words.
    fn faces() -> impl Strategy<Value = Vec<(i64, u64)>> {
        let weight = || prop_oneof![1..4u64, 1..u64::MAX];
        let even = (-5..5i64, prop_oneof![-3..0i64, 1..4i64], 1..9i64, weight(), weight()).prop_map(
            |(first, step, len, each, worst)| {
                (0..len).map(|i| (first + i * step, if i + 1 == len { worst } else { each })).collect()
            },
        );
        prop_oneof![even, vec((-3..6i64, weight()), 1..8)]
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

        #[test]
        fn every_fast_method_agrees_with_the_plain_one(faces in faces(), k in 1..9usize, dropped in 1..9usize) {
            let faces: Vec<_> = faces.into_iter().map(|(worth, weight)| (worth, Weight::from(weight))).collect();
            let best = Best { faces: &faces, n: k + dropped, k, scale: None, meter: &Meter::silent() };
            let (Some(dense), plain) = (best.dense(), best.by_horner().unwrap()) else { return Ok(()) };
            let windows = best.is_even(&dense).then_some(Best::by_windows as Method);
            for method in [Best::by_growing_powers, Best::by_dropping].into_iter().chain(windows) {
                prop_assert_eq!(&dense.sums.fill(method(&best, &dense).unwrap().weights()), &plain);
            }
        }
    }
}
