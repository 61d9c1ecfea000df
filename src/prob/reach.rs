//! How many rolls it takes for a running total to reach a target.

use dashu_base::BitTest;

use super::{Distribution, Interval, Meter, Moments, Odds, Refusal, Tally, Weight, limit};

impl Distribution {
    /// If a roll can add nothing, the count has no limit and is followed until about `2^-bits` is left.
    pub fn rolls_to_reach(&self, target: i64, bits: u32, meter: &Meter) -> Result<Odds, Refusal> {
        let (Some((least, most)), true) = (self.extremes(), target > 0) else {
            return Ok(if target > 0 { Distribution::cut_off() } else { Distribution::certain(0) }.into());
        };
        let mean = Moments::of(self).mean.to_f64().value();
        if most <= 0 || mean <= 0.0 {
            return Err(Refusal::Endless);
        }
        let usual_rolls = target as f64 / mean;
        let idle_rolls = if least > 0 { 0.0 } else { f64::from(bits) * most.min(target) as f64 / mean };
        limit::reserve(
            usual_rolls + idle_rolls + (target as f64).min(self.tally().sums_at_most(usual_rolls as u64)),
            (usual_rolls + idle_rolls) * limit::bits(self.denominator()),
        )?;

        let (mut short, mut denominator, mut finishes) =
            (Tally::single(0, Weight::ONE), Weight::ONE, Vec::new());
        while !short.is_empty()
            && (least > 0 || short.total().bit_len() + bits as usize >= denominator.bit_len())
        {
            let reached;
            (reached, short) = short.convolve(self.tally(), meter)?.partition(|total| *total >= target);
            denominator *= self.denominator();
            finishes.push(reached.total());
            meter.tick(
                short.len().saturating_mul(limit::words(&denominator)),
                finishes.len(),
                (usual_rolls + idle_rolls) as usize,
            );
            limit::reserve(finishes.len() as f64, denominator.bit_len() as f64)?;
        }

        // An early finish leaves the later rolls free.
        let (rolls, mut unrolled) = (finishes.len() as i64, Weight::ONE);
        let scale = |(count, ways): (usize, Weight)| {
            let scaled = ways * &unrolled;
            unrolled *= self.denominator();
            (count as i64 + 1, scaled)
        };
        let mut odds = Odds::from(Distribution::new(
            finishes.into_iter().enumerate().rev().map(scale).collect(),
            denominator,
        ));
        if odds.distribution.is_cut() {
            let cut =
                Interval::new(Some(if self.is_cut() { 1 } else { rolls + 1 }), (least > 0).then_some(rolls));
            (odds.reach, odds.cut) =
                (odds.distribution.extremes().map_or(cut, |_| odds.reach.hull(cut)), Some(cut));
        }
        Ok(odds)
    }
}
