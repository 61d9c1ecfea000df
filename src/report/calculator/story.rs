//! One throw or one whole game, told step by step.

use serde::{Deserialize, Serialize};

use super::ShownToss;
use crate::report::Piece;

/// What one line came to, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Story {
    /// The result as the line shows it.
    pub result: String,
    pub beats: Vec<Beat>,
    /// What the dice of each [`Beat::Toss`] look like, in order.
    pub pieces: Vec<Piece>,
    /// Says what there was no room for, if anything.
    pub omission: Option<String>,
}

/// One step of a story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Beat {
    Toss(ShownToss),
    /// A term as it was typed, and its faces, which are not numbers.
    Faces(String, Vec<String>),
    /// The game has reached a state, which is written as a call.
    State(String),
    /// A sentence on what best play chose.
    Choice(String),
}
