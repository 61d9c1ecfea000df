//! Sums of many dice of which only the lowest few outcomes, or the highest few, are told apart.

use super::power::raise;
use super::{Distribution, Interval, Meter, Refusal, Tally, Weight};

/// The shortcut is only taken if the outcomes that matter are no more than this share of them all.
const MOST_SHARE: i64 = 4;

impl Distribution {
    /// The sum of `count` rolls, with every outcome past an end of `window` put on that end. `None` if that would save
    /// little.
    pub(crate) fn clamped_sum_of(
        &self,
        count: u64,
        window: Interval,
        meter: &Meter,
    ) -> Result<Option<Self>, Refusal> {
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

        let near = |sums: Tally| sums.partition(|sum| *sum < steps).0;
        let one = near(self.tally().clone().map(|own| own.abs_diff(face).min(steps as u64) as i64));
        let mut sums = Tally::single(0, Weight::ONE);
        for bit in (0..=count.ilog2()).rev() {
            sums = near(sums.convolve(&sums, meter)?);
            if count >> bit & 1 == 1 {
                sums = near(sums.convolve(&one, meter)?);
            }
        }
        let further = Tally::single(steps, raise(self.denominator(), count)? - sums.total());
        Ok(Some(sums.merged(further).map(|sum| start + direction * sum).into()))
    }
}
