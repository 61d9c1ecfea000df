//! Rolling in place of counting.

use serde::{Deserialize, Serialize};

use crate::eval::Sample;
use crate::job::{Engine, Job, LineRef, Priority, Served};
use crate::prob::{Meter, Tail};
use crate::report::Block;
use crate::report::estimate::Estimate;

/// Asks for one more batch of rolls of a line that is too costly to count. A new worker starts over, and makes
/// the same rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimating {
    pub line: LineRef,
    pub label: String,
    pub seed: u64,
    /// Until there are more rolls than this, a batch is added.
    pub rolls_seen: u64,
    pub view: Tail,
    pub target: Option<(Tail, i64)>,
}

/// The estimate so far. Its blocks name the line, and say that they are an estimate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimated {
    pub rolls: u64,
    pub is_complete: bool,
    pub blocks: Vec<Block>,
}

impl Job for Estimating {
    type Reply = Estimated;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        engine.with_roll(&self.line, meter, |engine, roll| {
            let earlier = engine.sample.take().filter(|sample| sample.is_of(roll, self.seed));
            let mut sample = earlier.unwrap_or_else(|| Sample::new(roll, self.seed));
            if sample.rolls <= self.rolls_seen {
                sample.grow(roll, meter)?;
            }
            let estimate =
                Estimate { label: &self.label, roll, sample: &sample, view: self.view, target: self.target };
            let reply = Estimated {
                rolls: sample.rolls,
                is_complete: sample.is_complete(),
                blocks: estimate.blocks(),
            };
            engine.sample = Some(sample);
            Ok(reply)
        })
    }
}
