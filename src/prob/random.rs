//! The one source of randomness. A seed in a link must replay for ever, so neither the generator
//! nor the way its output is turned into rolls may change.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub use crate::compat::random::*;

/// Where rolls come from. Tests and the grid of two dice supply scripted ones.
pub trait Randomness {
    /// One of `0..bound`, each equally likely. The bound is at least 1.
    fn below(&mut self, bound: u64) -> u64;
}

/// PCG32 (XSH RR 64/32) on the default stream of its reference implementation.
#[derive(Clone, Debug)]
pub struct Generator(Pcg32);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0x0a02_bdbf_7bb3_c0a7))
    }

    /// True with a chance that is only known as a float.
    pub fn chance(&mut self, chance: f64) -> bool {
        const STEPS: u64 = 1 << 53;
        (self.below(STEPS) as f64) < chance * STEPS as f64
    }

    /// Fisher–Yates.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

impl Randomness for Generator {
    /// Draws just enough bits and tries again if they pass the bound, so there is no modulo bias.
    fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX.checked_shr((bound - 1).leading_zeros()).unwrap_or(0);
        loop {
            let bits = if mask > u32::MAX.into() { self.0.next_u64() } else { self.0.next_u32().into() };
            if bits & mask < bound {
                return bits & mask;
            }
        }
    }
}
