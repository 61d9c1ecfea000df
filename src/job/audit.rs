//! Reading a log, which comes beside the request because it may be a gigabyte.

use serde::{Deserialize, Serialize};

use super::{Engine, Job, Priority, Served};
use crate::games::streaks::Rate;
use crate::link::params::audit::CHANCE;
use crate::logs::{self, Account, Choices, Guidance, Preview, Snag};
use crate::prob::Meter;
use crate::report::{Evidence, table_of};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExamineLog {
    /// Tells one log from the next.
    pub id: u32,
    pub guidance: Guidance,
    /// The miss chance of a deck, as typed, if the log is too long for the page to test its order itself.
    pub chance: Option<String>,
}

/// A [`logs::Reading`], with what the page needs of the log in place of the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Examined {
    pub preview: Option<Preview>,
    pub log: Result<(Account, Evidence), Snag>,
    pub dice: Vec<(usize, u64)>,
    /// The names of the players whose counts are in the evidence, which has none.
    pub names: Vec<String>,
}

impl Job for ExamineLog {
    type Reply = Examined;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Examined> {
        let (mut input, size) = engine.attachment.take().ok_or("No log came with the request.")?;
        let claimed = Rate::parse(self.chance.as_deref().unwrap_or_default())
            .or_else(|_| Rate::parse(CHANCE.default))?;
        let reading = logs::examine(&mut input, Some(size), &self.guidance, meter);
        let (players, names) =
            table_of(&reading.players, reading.dice.first().map_or(0, |(sides, _)| *sides));
        let log = reading
            .log
            .map(|log| (log.account, Evidence::of(&log.record, claimed, meter).with_players(players)));
        Ok(Examined { preview: reading.preview, log, dice: reading.dice, names })
    }
}

/// [`ExamineLog`] for a caller that wants only the log, and hits and misses before rolls of a die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadLog {
    pub id: u32,
    pub choices: Choices,
    pub chance: Option<String>,
}

impl Job for ReadLog {
    type Reply = Result<(Account, Evidence), Snag>;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let guidance = Guidance { prefers_swings: true, ..self.choices.into() };
        Ok(ExamineLog { id: self.id, guidance, chance: self.chance }.run(engine, meter)?.log)
    }
}
