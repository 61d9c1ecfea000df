//! What the reader shows of a table, and what its owner can tell the reader about it.

use serde::{Deserialize, Serialize};

use super::{Choices, Log, PlayerRolls, Snag};

/// What a column of a table is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    Unused,
    /// Hits and misses, or the faces of a die.
    Results,
    /// How often the result in the same row came up.
    Counts,
    /// Which die the row is about.
    Die,
    /// The number of hits.
    Hits,
    /// The number of misses.
    Misses,
    /// The number of hits and misses together.
    Swings,
    /// Who rolled.
    Player,
}

/// All that the owner of a log has said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Guidance {
    pub choices: Choices,
    /// The role of each column. While this is empty, the reader works them out.
    pub roles: Vec<Role>,
    /// The die to count the rolls of.
    pub sides: Option<usize>,
    /// Whether to take the hits and misses of a table that has rolls of a die too. Otherwise that is asked.
    pub prefers_swings: bool,
    /// Whether a long run of unmarked rows at the end of a table is swings. Until this is said, it is asked.
    pub counts_last_rows: Option<bool>,
}

/// The first rows of a list or a table, as they were read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preview {
    /// There is one heading for each column. It is empty where the table has none.
    pub headings: Vec<String>,
    pub roles: Vec<Role>,
    pub rows: Vec<Vec<String>>,
}

/// What came of reading a log.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// A game's log has none.
    pub preview: Option<Preview>,
    pub log: Result<Log, Snag>,
    /// The dice that the log has rolls of, as their sides and their rolls. The first is the one that was counted.
    pub dice: Vec<(usize, u64)>,
    /// The rolls of each player with each of those dice, if the log says who rolled.
    pub players: Vec<PlayerRolls>,
}

impl Preview {
    pub(super) const ROWS: usize = 5;
}

impl From<Choices> for Guidance {
    fn from(choices: Choices) -> Self {
        Self { choices, ..Self::default() }
    }
}

impl From<Result<Log, Snag>> for Reading {
    fn from(log: Result<Log, Snag>) -> Self {
        Self { preview: None, log, dice: Vec::new(), players: Vec::new() }
    }
}
