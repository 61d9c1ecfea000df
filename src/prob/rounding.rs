//! Rounding a distribution, for when its exact weights would be too long.
//!
//! Every weight is rounded down, and all that is lost joins the unresolved weight. So each true chance lies between the
//! one that is given and that plus the unresolved chance.

use dashu_base::BitTest;

use super::{Distribution, Meter, Moments, Refusal, Weight, limit};

/// When a result may be rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// Never: a result that is too costly to count exactly is an error.
    Exact,
    /// A game is rounded once it is no longer cheap, and anything else only if it would be refused.
    #[default]
    Usual,
    /// Wherever that saves real time.
    Rounded,
}

/// The length of a rounded weight, where `2^-bits` may be cut off. It has bits to spare, since every outcome loses a
/// little.
pub(crate) fn rounding_bits(bits: u32) -> usize {
    bits as usize + 36
}

/// The weights of a sum of many dice reach this many standard deviations to either side before they round to nothing.
const WIDTH_IN_SIGMAS: f64 = 13.0;

/// A rounded sum of more outcomes than this takes too long to be worth having.
pub(super) const MOST_OUTCOMES: f64 = 4e6;

impl<T: Ord + Clone> Distribution<T> {
    /// The distribution over a denominator of `2^bits`, unless its own is no longer than that.
    pub(crate) fn rounded(self, bits: usize) -> Self {
        if self.denominator().bit_len() < bits + 2 { self } else { self.rounded_to(bits) }
    }

    /// The distribution over a denominator of `2^bits`.
    pub(crate) fn rounded_to(self, bits: usize) -> Self {
        // Leading bits decide the quotient. The divisor's are rounded up, so that the quotient is not.
        let ignored = self.denominator().bit_len().saturating_sub(bits + 66);
        let divisor = ((self.denominator() - 1u8) >> ignored) + 1u8;
        let weights = self
            .tally()
            .iter()
            .map(|(outcome, ways)| (outcome.clone(), ((ways >> ignored) << bits) / &divisor));
        Self::new(weights.collect(), Weight::ONE << bits)
    }
}

impl Distribution {
    /// The sum of `count` independent rolls, by squaring, and rounded after each step. Its far tails round to nothing,
    /// so that it grows only with the square root of the count.
    pub(crate) fn rounded_sum_of(&self, count: u64, bits: usize, meter: &Meter) -> Result<Self, Refusal> {
        let stride = self.tally().lattice().map_or(1, |lattice| lattice.stride.max(1));
        let width = 2.0 * WIDTH_IN_SIGMAS * Moments::of(self).standard_deviation() * (count as f64).sqrt()
            / stride as f64;
        let outcomes = width.min(self.tally().sums_at_most(count));
        if outcomes > MOST_OUTCOMES {
            return Err(Refusal::TooLarge {
                bytes: limit::bytes(outcomes, count as f64 * limit::bits(self.denominator())),
            });
        }
        let bits = bits_for_each(count, bits);
        self.clone().rounded(bits).squared_up(count, meter, |sum| sum.rounded(bits))
    }

    /// The sum of `count` rolls, by squaring. `shorten` acts on the result of every addition.
    pub(super) fn squared_up(
        &self,
        count: u64,
        meter: &Meter,
        shorten: impl Fn(Self) -> Self,
    ) -> Result<Self, Refusal> {
        let steps = (u64::BITS - count.leading_zeros()) as usize;
        (0..steps).try_fold(Self::certain(0), |half, done| {
            meter.part(done, steps, || {
                let square = shorten(half.plus(&half, meter)?);
                let is_odd = count >> (steps - 1 - done) & 1 == 1;
                Ok(if is_odd { shorten(square.plus(self, meter)?) } else { square })
            })
        })
    }
}

/// The length of the weights in a sum of `count` rolls. What one roll loses is lost by each of them, so they are longer by that.
pub(super) fn bits_for_each(count: u64, bits: usize) -> usize {
    bits + count.max(1).ilog2() as usize
}
