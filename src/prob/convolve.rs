//! The sum of two independent rolls, which is the product of their polynomials.

use dashu_base::BitTest;

use super::counters::Counters;
use super::tally::{Lattice, gcd};
use super::{Meter, Refusal, Tally, Tallying, Weight, limit};

/// From this many outcomes on each side, one packed product beats a product for every pair.
const PACK_FROM: usize = 24;

/// A word of a packed product takes about as long as this many operations.
const WORK_PER_PACKED_WORD: f64 = 200.0;

impl Tally {
    /// The ways to each sum of an outcome of this tally and one of the other.
    pub fn convolve(&self, other: &Self, meter: &Meter) -> Result<Self, Refusal> {
        let (short, long) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        let (Some(a), Some(b)) = (short.lattice(), long.lattice()) else {
            return Ok(Self::default());
        };
        let stride = gcd(a.stride, b.stride);
        let (a, b) = (Lattice { stride, ..a }, Lattice { stride, ..b });
        let add = |x: i64, y: i64| x.checked_add(y).ok_or(Refusal::Overflow);
        let sums = Lattice { first: add(a.first, b.first)?, last: add(a.last, b.last)?, stride };

        let points = sums.steps() as f64 + 1.0;
        let pairs = short.len() as f64 * long.len() as f64;
        // No weight of the result is more than all of one side times the largest of the other.
        let bits =
            short.total().bit_len() + long.iter().map(|(_, weight)| weight.bit_len()).max().unwrap_or(0);
        limit::reserve(points.min(pairs), bits as f64)?;

        if let [(offset, factor)] = &short[..] {
            return long.clone().scaled(factor).shifted(*offset);
        }
        let words = bits as f64 / 64.0 + 1.0;
        meter.afford(if points > pairs { pairs * (16.0 + words) } else { points * words })?;
        if points > pairs {
            return short.pairs(long, meter, |x, y| add(*x, *y));
        }
        let weights = if short.is_uniform_on(a) {
            sliding_window(&long.spread(b), short.len(), &short[0].1)
        } else if long.is_uniform_on(b) {
            sliding_window(&short.spread(a), long.len(), &long[0].1)
        } else if short.len() >= PACK_FROM && points * PACK_FROM as f64 <= 2.0 * pairs {
            let work = points * words * WORK_PER_PACKED_WORD;
            meter.afford(work)?;
            meter.tick(work as usize, 0, 1);
            packed_product(&short.spread(a), &long.spread(b), bits)
        } else {
            pairwise((short, a), (long, b), bits, meter)
        };
        meter.tick(weights.len().saturating_mul(bits / 64 + 1), 0, 1);
        Ok(sums.fill(weights))
    }
}

impl Tallying {
    /// Adds the ways to each sum of an outcome of one tally and one of another.
    pub(crate) fn add_sums(&mut self, a: &Tally, b: &Tally, meter: &Meter) -> Result<(), Refusal> {
        if let ([(only, ways)], other) | (other, [(only, ways)]) = (&a[..], &b[..]) {
            for (outcome, own_ways) in other {
                self.add(only.checked_add(*outcome).ok_or(Refusal::Overflow)?, ways * own_ways);
            }
        } else {
            a.convolve(b, meter)?.into_iter().for_each(|(sum, ways)| self.add(sum, ways));
        }
        Ok(())
    }
}

/// Adding a uniform die of `faces` faces: each new weight is the sum of a window of the old ones.
fn sliding_window(weights: &[Weight], faces: usize, each: &Weight) -> Vec<Weight> {
    let mut window = Weight::ZERO;
    (0..weights.len() + faces - 1)
        .map(|index| {
            if let Some(entering) = weights.get(index) {
                window += entering;
            }
            if index >= faces {
                window -= &weights[index - faces];
            }
            &window * each
        })
        .collect()
}

/// Kronecker substitution: at `x = 2^bits` each polynomial is one integer, and no coefficient of
/// the product is large enough to carry into the next.
fn packed_product(a: &[Weight], b: &[Weight], bits: usize) -> Vec<Weight> {
    let pack = |weights: &[Weight]| Weight::from_chunks(weights.iter(), bits);
    (pack(a) * pack(b)).to_chunks(bits).into_vec()
}

fn pairwise(
    (short, a): (&Tally, Lattice),
    (long, b): (&Tally, Lattice),
    bits: usize,
    meter: &Meter,
) -> Vec<Weight> {
    let mut sums = Counters::new((a.steps() + b.steps()) as usize + 1, bits);
    let columns: Vec<_> =
        long.iter().map(|(y, weight)| (b.step_of(*y) as usize, weight.as_words())).collect();
    for (row, (x, weight)) in short.iter().enumerate() {
        let offset = a.step_of(*x) as usize;
        for (step, words) in &columns {
            sums.add_product(offset + step, weight.as_words(), words);
        }
        meter.tick(long.len().saturating_mul(sums.width()), row, short.len());
    }
    sums.weights().collect()
}
