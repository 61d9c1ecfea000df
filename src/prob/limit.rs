//! What the engine refuses to do, and how it reports on long work.

use std::cell::Cell;

use dashu_base::BitTest;

use super::{Magnitude, Weight};

/// The largest result the engine will try to hold: 1 GiB.
pub const MAX_BYTES: f64 = (1u64 << 30) as f64;

/// An outcome and the header of its weight.
const BYTES_PER_OUTCOME: f64 = 32.0;

/// Word operations between two progress reports: a few milliseconds.
const WORK_PER_REPORT: u64 = 1 << 20;

/// Why a calculation was not carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The estimated size of the result passes [`MAX_BYTES`].
    TooLarge { bytes: f64 },
    /// An outcome does not fit in 64 bits.
    Overflow,
    /// Rerolls or explosions would go on for ever.
    Endless,
}

/// The memory taken by so many outcomes with weights of so many bits.
pub(super) fn bytes(outcomes: f64, bits: f64) -> f64 {
    outcomes * (BYTES_PER_OUTCOME + bits / 8.0)
}

/// Refuses a step before it is taken if its result would be too large.
pub fn reserve(outcomes: f64, bits: f64) -> Result<(), Refusal> {
    let bytes = bytes(outcomes, bits);
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Refusal::TooLarge { bytes }) }
}

/// A count of dice as an index. Only a count whose weights would be too large anyway fails.
pub(super) fn as_index(count: u64) -> Result<usize, Refusal> {
    u32::try_from(count).map(|count| count as usize).map_err(|_| Refusal::TooLarge { bytes: count as f64 })
}

/// The bits that a weight adds to a product: its logarithm, which is 0 for a weight of 1.
pub(super) fn bits(weight: &Weight) -> f64 {
    Magnitude::ratio(weight, &Weight::ONE).map_or(0.0, |size| size.log10() * std::f64::consts::LOG2_10)
}

/// The machine words in a weight, as a measure of the work done on it.
pub(super) fn words(weight: &Weight) -> usize {
    weight.bit_len() / 64 + 1
}

/// Counts the work done, and now and then tells a listener how far the present step has got.
pub struct Meter<'a> {
    work: Cell<u64>,
    listener: &'a dyn Fn(f32),
}

impl<'a> Meter<'a> {
    /// The listener is given the finished share of the present step, from 0 to 1.
    pub fn new(listener: &'a dyn Fn(f32)) -> Self {
        Self { work: Cell::new(0), listener }
    }

    pub fn silent() -> Meter<'static> {
        Meter::new(&|_| {})
    }

    /// Roughly the word operations carried out so far. Unlike time, it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Records `work` for part number `done` of a step with `parts` parts.
    pub fn tick(&self, work: usize, done: usize, parts: usize) {
        let before = self.work.get();
        let after = before.saturating_add(work as u64);
        self.work.set(after);
        if before / WORK_PER_REPORT != after / WORK_PER_REPORT {
            (self.listener)(done as f32 / parts.max(1) as f32);
        }
    }
}
