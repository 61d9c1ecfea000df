//! Reads a user's log, in pieces, into swings or the faces of a die. `docs/logs.md` gives the formats.

mod chat;
mod columns;
mod daoc;
pub(crate) mod encoding;
mod faces;
mod fields;
mod game;
mod grid;
mod guidance;
mod headings;
mod layout;
mod lines;
mod list;
mod reshape;
mod roster;
mod swings;
mod symbols;
mod table;
mod wow;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;

pub use encoding::decode;
pub(crate) use faces::{is_made, usual_sides};
pub use guidance::{Guidance, Preview, Reading, Role};
pub use roster::PlayerRolls;
pub(crate) use roster::{EVERYONE_ELSE, pooled};
use serde::{Deserialize, Serialize};

use crate::games::audit::Swings;
use crate::notation::excerpt;
use crate::prob::Meter;
use crate::prob::format::grouped;

/// A log of more than 1 GB is refused.
pub const MAX_LOG_BYTES: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Daoc,
    Wow,
    Sequence,
    Csv,
    Foundry,
    Roll20,
    Avrae,
}

/// The user's answers to what a log leaves open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// In a game log, count only the swings at this target.
    pub target: Option<String>,
    /// The column of a table to read, as its heading, its number from 1, or a name from [`Account::columns`].
    pub column: Option<String>,
    /// What symbols mean, whatever their letter case. The empty symbol is an empty cell.
    pub meanings: Vec<(String, Meaning)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    Hit,
    Miss,
    Skip,
}

/// Why a log was not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Snag {
    Unreadable(String),
    /// Several columns could be meant. Each is given as its choice and its description.
    WhichColumn(Vec<(String, String)>),
    WhichMeaning {
        symbol: String,
        line: u64,
    },
    /// The numbers look like totals. They are only tested, as a die of so many sides, if [`Guidance::sides`] says so.
    WhetherFaces {
        sides: usize,
    },
    /// So many rows at the end, from this line on, may never have been filled in. See [`Guidance::counts_last_rows`].
    WhetherUsed {
        rows: u64,
        line: u64,
    },
}

#[derive(Debug)]
pub struct Log {
    pub record: Record,
    pub account: Account,
}

#[derive(Debug)]
pub enum Record {
    /// `printed` has each chance that the log itself gave, in hundredths of a percent, with its swings.
    Swings { swings: Swings, printed: Vec<(u16, u64)> },
    /// How often each face came up, from the lowest.
    Faces(Vec<u64>),
}

/// What was made of a log, for its owner to check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    pub format: Format,
    pub counted: Vec<(String, u64)>,
    pub skipped: Vec<(String, u64)>,
    /// Who was swung at, and how often.
    pub targets: Vec<(String, u64)>,
    /// The columns that could have been read, as in [`Snag::WhichColumn`], and the one that was.
    pub columns: Vec<(String, String)>,
    pub column: Option<String>,
    /// Symbols such as 1 and 0 that could as well mean the opposite, with what they were taken for.
    pub assumed: Vec<(String, Meaning)>,
}

impl Choices {
    /// Adds meanings to these choices, which override any earlier ones.
    pub fn meaning(mut self, meanings: impl IntoIterator<Item = (String, Meaning)>) -> Self {
        self.meanings.extend(meanings);
        self
    }

    /// Gives the latest meaning that was chosen for a symbol, which must be in lower case.
    fn meaning_of(&self, symbol: &str) -> Option<Meaning> {
        self.meanings
            .iter()
            .rfind(|(known, _)| known.trim().to_lowercase() == symbol)
            .map(|(_, meaning)| *meaning)
    }
}

impl Meaning {
    pub fn opposite(self) -> Self {
        match self {
            Self::Hit => Self::Miss,
            Self::Miss => Self::Hit,
            Self::Skip => Self::Skip,
        }
    }
}

impl Account {
    fn new(format: Format, counted: Counts, skipped: Counts) -> Self {
        Self {
            format,
            counted: counted.list(),
            skipped: skipped.list(),
            targets: Vec::new(),
            columns: Vec::new(),
            column: None,
            assumed: Vec::new(),
        }
    }
}

/// How often each kind of thing was seen.
#[derive(Default)]
struct Counts(BTreeMap<String, u64>);

impl Counts {
    fn add(&mut self, kind: &str, count: u64) {
        match self.0.get_mut(kind) {
            Some(seen) => *seen += count,
            None if count == 0 => {}
            None => _ = self.0.insert(kind.to_owned(), count),
        }
    }

    /// Lists the kinds with the commonest first, and equals in the order of the alphabet.
    fn list(self) -> Vec<(String, u64)> {
        let mut list: Vec<_> = self.0.into_iter().collect();
        list.sort_by_key(|(_, count)| Reverse(*count));
        list
    }
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Daoc => "a Dark Age of Camelot log",
            Self::Wow => "a World of Warcraft log",
            Self::Sequence => "a sequence",
            Self::Csv => "a table",
            Self::Foundry => "a Foundry chat log",
            Self::Roll20 => "a Roll20 chat archive",
            Self::Avrae => "a Discord chat with Avrae",
        }
    }
}

impl Snag {
    pub fn message(&self) -> String {
        match self {
            Self::Unreadable(cause) => cause.clone(),
            Self::WhichColumn(columns) if columns.len() == 1 => {
                "No column plainly holds the results. Is this how to read the table?".to_owned()
            }
            Self::WhichColumn(_) => "More than one column could hold the results. Which is it?".to_owned(),
            Self::WhichMeaning { symbol, line } if symbol.is_empty() => {
                format!("Line {line} has no mark. Is that a hit, a miss, or neither?")
            }
            Self::WhichMeaning { symbol, line } => {
                format!("Line {line} has “{}”. Is that a hit, a miss, or neither?", excerpt(symbol, 30))
            }
            Self::WhetherFaces { .. } => "These look like totals of several dice, or rolls with a modifier, which are \
                uneven even if the dice are fair. Only the faces of one die can be tested. Is that what they are?"
                .to_owned(),
            Self::WhetherUsed { rows, line } => format!(
                "The last {} rows, from line {line} on, are all unmarked. Are they swings, or rows not yet used?",
                grouped(rows)
            ),
        }
    }
}

/// Reads a log to its end. `size` is its length in bytes, where that is known beforehand.
pub fn examine(input: &mut dyn Read, size: Option<u64>, guidance: &Guidance, meter: &Meter) -> Reading {
    let mut rest = match lines::open(input, size, meter) {
        Ok(lines) => lines,
        Err(snag) => return Err(snag).into(),
    };
    let mut sample = rest.take_sample();
    if sample.iter().all(|line| line.trim().is_empty()) {
        return Err(Snag::Unreadable("The log is empty.".to_owned())).into();
    }
    if let Some(format) = chat::recognise(&sample) {
        return chat::read(format, sample.into_iter().map(Ok).chain(rest), guidance.sides);
    }
    if let Some(table) = rest.is_spent().then(|| reshape::upright(&sample)).flatten() {
        sample = table;
    }
    let lines = sample.iter().cloned().map(Ok).chain(rest);
    if sample.iter().any(|line| wow::recognises(line)) {
        game::read(lines, wow::Wow::default(), &guidance.choices).into()
    } else if daoc::recognises(&sample) {
        game::read(lines, daoc::Daoc::default(), &guidance.choices).into()
    } else {
        table::read(lines, &sample, guidance)
    }
}

/// Does what [`examine`] does, for a caller that wants only the log. Hits and misses come before rolls of a die.
pub fn read(input: &mut dyn Read, size: Option<u64>, choices: &Choices, meter: &Meter) -> Result<Log, Snag> {
    examine(input, size, &Guidance { prefers_swings: true, ..choices.clone().into() }, meter).log
}
