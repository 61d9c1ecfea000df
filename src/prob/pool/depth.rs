//! How far explosions are followed.

use crate::prob::{Magnitude, Refusal, Weight, limit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The house rule: at most so many extra rolls for a die, the last counting as rolled.
    Limited(u32),
    /// Far enough that the chance cut off from one pool is about `2^-bits`.
    Unlimited { bits: u32 },
}

impl Depth {
    /// The house rule if there is one, and otherwise so many bits.
    pub(super) fn of(limit: Option<u32>, bits: u32) -> Self {
        limit.map_or(Self::Unlimited { bits }, Self::Limited)
    }
}

/// A depth, applied to one pool.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub depth: Depth,
    /// The dice that share the chance of being cut off.
    pub dice: u64,
    /// The fewest extra rolls to follow, however unlikely they are.
    pub floor: usize,
}

impl Allowance {
    /// Whether a die that would explode past the allowance is unresolved, rather than left as rolled.
    pub fn cuts(self) -> bool {
        matches!(self.depth, Depth::Unlimited { .. })
    }

    /// The extra rolls to follow for one die that explodes in `ways` out of `total`.
    pub fn for_one_die(self, ways: &Weight, total: &Weight) -> Result<usize, Refusal> {
        let rolls = match self.depth {
            Depth::Limited(rolls) => f64::from(rolls),
            Depth::Unlimited { bits: 0 } => self.floor as f64,
            Depth::Unlimited { bits } => {
                let bits = f64::from(bits) + (self.dice as f64).log2();
                (bits / -chance(ways, total).log2()).abs().floor().max(self.floor as f64)
            }
        };
        limit::reserve(rolls, rolls * limit::bits(total))?;
        Ok(rolls as usize)
    }

    /// The extra rolls to follow in the whole pool, so that more have a chance under `2^-bits`.
    /// Their number is negative binomial: `P(k) = C(n+k−1, k)·pᵏ·(1−p)ⁿ`.
    pub fn for_all_dice(self, bits: u32, ways: &Weight, total: &Weight) -> Result<usize, Refusal> {
        let (n, p) = (self.dice as f64, chance(ways, total));
        let q = chance(&(total - ways), total);
        let expected = n * p / q;
        limit::reserve(expected, (n + expected) * limit::bits(total))?;
        if bits == 0 {
            return Ok(self.floor);
        }
        let mut log_term = n * q.log2();
        let mut rolls = 0;
        loop {
            let k = rolls as f64;
            let ratio = p * (n + k) / (k + 1.0);
            // The ratios only fall, so the rest is under a geometric series.
            if ratio < 1.0 && log_term + (ratio / (1.0 - ratio)).log2() < -f64::from(bits) {
                break;
            }
            log_term += ratio.log2();
            rolls += 1;
        }
        Ok(rolls.max(self.floor))
    }
}

fn chance(ways: &Weight, total: &Weight) -> f64 {
    Magnitude::ratio(ways, total).map_or(0.0, Magnitude::value)
}
