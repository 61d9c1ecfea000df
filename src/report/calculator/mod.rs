//! What the calculator says: its sentences, tables and charts, as plain data.
//!
//! [`Results`] holds what is known of every line of the text. Each other panel draws a reply of its own, and every
//! such reply carries the [`Subject`] of each result that it speaks of. Sentences are in the markup of
//! [`prose`](super::prose).

pub(crate) mod comparison;
mod figures;
mod graph;
mod grid;
mod hiding;
pub mod margin;
mod mending;
pub(crate) mod method;
pub(super) mod names;
mod outcomes;
mod outlined;
mod readings;
mod results;
pub mod saved;
mod story;
pub(crate) mod strategy;
mod subject;
mod summary;
pub(super) mod sweeps;
pub(crate) mod targets;
mod throws;
mod trials;
pub(super) mod tuples;
mod versus;

pub use comparison::{Comparison, MOST_COMPARED, MOST_OUTCOMES_ACROSS};
pub(crate) use figures::MOST_NAMES;
pub use figures::{Band, Figures, PERCENTILES, Statistic};
pub use graph::{Graph, VIEWS};
pub use grid::Combinations;
pub use mending::Mending;
pub use method::Method;
pub use outcomes::{OutcomeTable, Row};
pub use outlined::{Entry, credit};
pub use readings::{LineReport, OtherReading};
pub use results::{MOST_LINES, Results, Solved};
pub use story::{Beat, Story};
pub use strategy::{Plan, Ranking};
pub use subject::{Labelled, Subject};
pub use sweeps::Charted;
pub use throws::{Rolled, ShownDie, ShownToss, ThrownLine, seed_note};
pub use trials::{TrialRun, TrialsReport};
pub use versus::{HeadToHead, MOST_CONTESTANTS, Verdict};
