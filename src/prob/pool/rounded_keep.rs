//! The best `k` of `n` equal dice, in weights that are rounded down.
//!
//! As in [`super::keep`], the `k`-th best die shows `t`, and `j` dice are better. Among many dice only a few pairs of those
//! are at all likely, and the sums of each have far tails that round to nothing.

use super::keep::{Best, placings};
use crate::prob::limit::bits;
use crate::prob::{Distribution, Magnitude, Refusal, Tally, Tallying, Weight};

/// A pair of `t` and `j` is left out if its chance is this many bits below what may be cut off in all.
const BITS_OF_A_TRICKLE: f64 = 12.0;

/// A sum is this many standard deviations wide before its tails round to nothing, and each of its outcomes takes about so much
/// work.
const WIDTH_IN_SIGMAS: f64 = 22.0;
const WORK_PER_OUTCOME: f64 = 5000.0;

impl Best<'_> {
    /// Roughly the work that [`Self::rounded`] takes.
    pub fn work_if_rounded(&self, sides: &Weight, cut_bits: u32) -> f64 {
        let spread = |position: usize| self.faces[position].0.abs_diff(self.faces[0].0) as f64 / 12f64.sqrt();
        let outcomes = |position| WIDTH_IN_SIGMAS * spread(position) * (self.k as f64).sqrt();
        self.likely_faces(sides, cut_bits).map(|(position, ..)| WORK_PER_OUTCOME * outcomes(position)).sum()
    }

    /// Each face that the last die kept is at all likely to show, by its position, with the ways of those better and worse.
    fn likely_faces(&self, sides: &Weight, cut_bits: u32) -> impl Iterator<Item = (usize, Weight, Weight)> {
        let (n, k, trickle) = (self.n, self.k, f64::from(cut_bits) + BITS_OF_A_TRICKLE);
        let (all, mut passed): (Weight, _) =
            (self.faces.iter().map(|(_, weight)| weight).sum(), Weight::ZERO);
        self.faces.iter().enumerate().filter_map(move |(position, (_, weight))| {
            let better = passed.clone();
            passed += weight;
            let is_likely = bits_against(n, k, &passed, sides) < trickle
                && bits_against(n, n - k + 1, &(&all - &better), sides) < trickle;
            is_likely.then(|| (position, better, &all - &passed))
        })
    }

    /// The weights have `scale` bits, and about `2^-cut_bits` is left out. `sides` are the ways of one die, of which any that
    /// its faces leave are cut off.
    pub fn rounded(&self, sides: &Weight, cut_bits: u32, scale: usize) -> Result<Distribution, Refusal> {
        let (faces, n, k, meter) = (self.faces, self.n, self.k, self.meter);
        let (all, trickle) = (sides.pow(n), f64::from(cut_bits) + BITS_OF_A_TRICKLE);
        meter.afford(self.work_if_rounded(sides, cut_bits))?;
        let (likely, mut totals): (Vec<_>, _) =
            (self.likely_faces(sides, cut_bits).collect(), Tallying::default());
        for (done, (position, better, worse)) in likely.iter().enumerate() {
            let (worth, weight) = &faces[*position];
            let mut ways = placings(n, k, weight, worse, [(weight + worse).pow(n - k), worse.pow(n - k)]);
            let mut power = Weight::ONE;
            for ways in &mut ways {
                *ways *= &power;
                power *= better;
            }
            meter.tick(k.saturating_mul((all.as_words().len() + 8).pow(2)), done, likely.len());
            let counts = Distribution::new((0..).zip(ways).collect(), all.clone()).rounded_to(scale);
            let counts = counts.tally().iter().filter(|(_, ways)| bits(ways) + trickle > scale as f64);
            let gain = |(face, weight): &(i64, Weight)| Some((face.checked_sub(*worth)?, weight.clone()));
            let gains =
                faces[..*position].iter().map(gain).collect::<Option<Tally>>().ok_or(Refusal::Overflow)?;
            let sums = meter.part(done, likely.len(), || self.sums_of(gains, counts.collect(), scale))?;
            let level = worth.checked_mul(k as i64).ok_or(Refusal::Overflow)?;
            sums.shifted(level)?.into_iter().for_each(|(sum, ways)| totals.add(sum, ways));
        }
        Ok(Distribution::new(totals.finish(), Weight::ONE << scale))
    }

    /// The sum of as many dice as `counts` gives, by Horner's rule from the largest count down to the least.
    fn sums_of(&self, die: Tally, counts: Vec<&(i64, Weight)>, scale: usize) -> Result<Tally, Refusal> {
        let (Some((least, _)), Some((most, _))) = (counts.first(), counts.last()) else {
            return Ok(Tally::default());
        };
        if die.is_empty() {
            return Ok(Tally::single(0, counts[0].1.clone()));
        }
        let (die, one) = (Distribution::from(die).rounded(scale), Weight::ONE << scale);
        let plus = |sums: Tally, other: &Distribution| {
            Ok::<_, Refusal>(
                Distribution::new(sums, one.clone())
                    .plus(other, self.meter)?
                    .rounded_to(scale)
                    .tally()
                    .clone(),
            )
        };
        let (mut sums, mut counts) = (Tally::default(), counts.iter().rev().peekable());
        for count in (*least..=*most).rev() {
            let ways =
                counts.next_if(|(own, _)| *own == count).map_or(Weight::ZERO, |(_, ways)| ways.clone());
            sums = plus(sums, &die)?.merged(Tally::single(0, ways));
        }
        plus(sums, &die.rounded_sum_of(*least as u64, scale, self.meter)?)
    }
}

/// By Chernoff's bound, the chance that at least `k` of `n` dice do what each does in so many ways is at most 2 to the minus
/// this.
fn bits_against(n: usize, k: usize, ways: &Weight, sides: &Weight) -> f64 {
    let chance = Magnitude::ratio(ways, sides).map_or(0.0, Magnitude::value);
    let part = |dice: usize, chance: f64| {
        if dice == 0 { 0.0 } else { dice as f64 * (dice as f64 / n as f64 / chance).log2() }
    };
    if k as f64 <= n as f64 * chance { 0.0 } else { part(k, chance) + part(n - k, 1.0 - chance) }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::prob::Meter;

    proptest! {
        #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_is_just_below_the_exact_keep(faces in vec((-3..9i64, 1..50u32), 1..8), k in 1..40usize, dropped in 1..60usize) {
            let faces: Vec<_> = faces.into_iter().map(|(worth, weight)| (worth, Weight::from(weight))).collect();
            let sides: Weight = faces.iter().map(|(_, weight)| weight).sum();
            let best = Best { faces: &faces, n: k + dropped, k, scale: None, meter: &Meter::silent() };
            let (exact, rounded) = (best.total().unwrap(), best.rounded(&sides, 44, 80).unwrap());
            prop_assert!(rounded.unresolved() << 40 < *rounded.denominator());
            for (sum, ways) in rounded.tally().iter() {
                prop_assert!(ways * sides.pow(best.n) <= exact.weight_of(sum) * rounded.denominator());
            }
        }
    }
}
