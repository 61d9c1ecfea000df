//! Many rolls of a result that is too costly to count, made a batch at a time.

use super::{Evaluated, Roll, Roller};
use crate::prob::random::Generator;
use crate::prob::{Meter, Tally, Weight};

/// The estimate ends at either of these.
const MOST_ROLLS: u64 = 100_000;
const MOST_DICE: u64 = 1_000_000_000;

/// Each batch adds half as many rolls as there are, so that the estimate visibly sharpens, but stops
/// at this many dice, so that it takes only some tens of milliseconds.
const DICE_IN_A_BATCH: u64 = 3_000_000;
const FIRST_ROLLS: u64 = 200;

pub struct Sample {
    key: String,
    seed: u64,
    generator: Generator,
    dice: u64,
    pub rolls: u64,
    /// How often each result was rolled.
    pub results: Tally,
}

impl Sample {
    pub fn new(roll: &Roll, seed: u64) -> Self {
        Self {
            key: roll.key.clone(),
            seed,
            generator: Generator::new(seed),
            dice: 0,
            rolls: 0,
            results: Tally::default(),
        }
    }

    pub fn is_of(&self, roll: &Roll, seed: u64) -> bool {
        (&self.key, self.seed) == (&roll.key, seed)
    }

    pub fn is_complete(&self) -> bool {
        self.rolls >= MOST_ROLLS || self.dice >= MOST_DICE
    }

    /// Rolls one more batch.
    pub fn grow(&mut self, roll: &Roll, meter: &Meter) -> Evaluated<()> {
        let (mut roller, mut batch) = (Roller::new(roll), Vec::new());
        let (rolls, dice) = (self.rolls + (self.rolls / 2).max(FIRST_ROLLS), self.dice + DICE_IN_A_BATCH);
        while self.rolls < rolls && self.dice < dice && !self.is_complete() {
            batch.push((roller.roll(&mut self.generator)?, Weight::ONE));
            self.rolls += 1;
            self.dice += roller.faces().len() as u64;
            meter.tick(roller.faces().len(), self.rolls as usize, MOST_ROLLS as usize);
        }
        self.results = std::mem::take(&mut self.results).merged(batch.into_iter().collect());
        Ok(())
    }
}
