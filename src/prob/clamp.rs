//! Sums of many dice of which only the lowest few outcomes, or the highest few, are told apart.

use dashu_base::BitTest;

use super::power::raise;
use super::rounding::bits_for_each;
use super::{Distribution, Interval, Meter, Odds, Refusal, Tally, Weight, limit};

/// The shortcut is only taken if the outcomes that matter are no more than this share of them all.
const MOST_SHARE: i64 = 4;

/// Multiplying long weights is slow for their size, so rounding saves time from this many bytes of them on.
const BYTES_WORTH_ROUNDING: f64 = 8e3;

/// A chance that is this many bits above the smallest that a rounded weight can hold is still known to many figures.
const BITS_OF_A_CLEAR_CHANCE: usize = 60;

impl Distribution {
    /// The sum of `count` rolls, with every outcome past an end of `window` put on that end. `None` if that would save
    /// little. Given a length in bits, it rounds a long count to weights of about that length.
    pub(crate) fn clamped_sum_of(
        &self,
        count: u64,
        window: Interval,
        rounding: Option<usize>,
        meter: &Meter,
    ) -> Result<Option<Odds>, Refusal> {
        let ends = self.extremes().filter(|_| !self.is_cut()).zip(i64::try_from(count).ok());
        let sums = ends.and_then(|((low, high), count)| {
            Some((low, high, low.checked_mul(count)?, high.checked_mul(count)?))
        });
        let Some((low, high, least, most)) = sums else { return Ok(None) };
        let is_few = |steps: &i64| (1..most.saturating_sub(least) / MOST_SHARE).contains(steps);
        let from_below = window
            .high()
            .and_then(|end| end.checked_sub(least))
            .filter(is_few)
            .map(|steps| (steps, low, least, 1));
        let from_above = window
            .low()
            .and_then(|end| most.checked_sub(end))
            .filter(is_few)
            .map(|steps| (steps, high, most, -1));
        let Some((steps, face, start, direction)) = from_below.or(from_above) else { return Ok(None) };

        let one = self.clone().map(|own| own.abs_diff(face).min(steps as u64) as i64);
        let exact_bytes = limit::bytes(steps as f64, count as f64 * limit::bits(self.denominator()));
        let is_worth_rounding = |_: &usize| exact_bytes > BYTES_WORTH_ROUNDING;
        let rounded = rounding
            .filter(is_worth_rounding)
            .map(|bits| one.rounded_sum_up_to(steps, count, bits, meter))
            .transpose()?;
        // Rounding would lose an answer that is very rare, which is worth some time to keep.
        let is_clear = |sums: &Self| {
            let far = sums.tally().weight_of(&steps);
            [far, &(sums.resolved() - far)].iter().all(|ways| ways.bit_len() > BITS_OF_A_CLEAR_CHANCE)
        };
        let sums = match rounded
            .filter(|sums| is_clear(sums) || exact_bytes > limit::BYTES_OF_PRODUCTS_WORTH_ROUNDING)
        {
            Some(sums) => sums,
            None => one.exact_sum_up_to(steps, count, meter)?,
        };
        let end = start + direction * steps;
        Ok(Some(Odds::within(
            sums.map(|sum| start + direction * sum),
            Interval::closed(start.min(end), start.max(end)),
        )))
    }

    /// The sum of rolls that are never negative, with every outcome from `top` on put at `top`.
    fn exact_sum_up_to(&self, top: i64, count: u64, meter: &Meter) -> Result<Self, Refusal> {
        let near = |sums: Tally| sums.partition(|sum| *sum < top).0;
        let one = near(self.tally().clone());
        let mut sums = Tally::single(0, Weight::ONE);
        for bit in (0..=count.ilog2()).rev() {
            sums = near(sums.convolve(&sums, meter)?);
            if count >> bit & 1 == 1 {
                sums = near(sums.convolve(&one, meter)?);
            }
        }
        let further = Tally::single(top, raise(self.denominator(), count)? - sums.total());
        Ok(sums.merged(further).into())
    }

    /// The same, rounded after each step.
    fn rounded_sum_up_to(&self, top: i64, count: u64, bits: usize, meter: &Meter) -> Result<Self, Refusal> {
        let bits = bits_for_each(count, bits);
        self.squared_up(count, meter, |sums| sums.map(|sum| sum.min(top)).rounded(bits))
    }
}
