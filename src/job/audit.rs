//! Reading a log, which comes beside the request because it may be a gigabyte.

use serde::{Deserialize, Serialize};

use super::{Engine, Job, Priority, Served};
use crate::games::streaks::Rate;
use crate::link::params::audit::CHANCE;
use crate::logs::{self, Account, Choices, Snag};
use crate::prob::Meter;
use crate::report::Evidence;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadLog {
    /// Tells one log from the next.
    pub id: u32,
    pub choices: Choices,
    /// The claimed miss chance, as typed, if the log is too long for the page to test its order itself.
    pub chance: Option<String>,
}

impl Job for ReadLog {
    type Reply = Result<(Account, Evidence), Snag>;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let (mut input, size) = engine.attachment.take().ok_or("No log came with the request.")?;
        let claimed = Rate::parse(self.chance.as_deref().unwrap_or_default())
            .or_else(|_| Rate::parse(CHANCE.default))?;
        let log = logs::read(&mut input, Some(size), &self.choices, meter);
        Ok(log.map(|log| (log.account, Evidence::of(&log.record, claimed, meter))))
    }
}
