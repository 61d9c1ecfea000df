//! One throw of the dice, with the story of every die.

use serde::{Deserialize, Serialize};

use super::Figures;
use crate::prob::format::{grouped, outcome};
use crate::prob::pool::Event;

/// What one line rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    /// There is no result if the throw does not meet the line's `given`.
    pub result: Option<i64>,
    pub tosses: Vec<ShownToss>,
    /// The number of dice that there was no room for.
    pub hidden: usize,
}

/// The dice of one term, such as `4d6kh3`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownToss {
    /// The term as it was typed.
    pub text: String,
    pub dice: Vec<ShownDie>,
    pub total: i64,
    /// Whether the line rolled these dice and then made no use of them.
    pub discarded: bool,
}

/// One die, with everything that happened to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownDie {
    pub face: i64,
    pub dropped: bool,
    pub events: Vec<Event>,
}

/// What one line rolled, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ThrownLine {
    /// The result as the line shows it: a number, a name, or a yes or no.
    pub result: String,
    pub tosses: Vec<ShownToss>,
    /// Counts the dice that there was no room for, if there are any.
    pub omission: Option<String>,
}

impl ThrownLine {
    pub(crate) fn new(Rolled { result, tosses, hidden }: Rolled, figures: &Figures) -> Self {
        let result = match result {
            Some(result) => figures.name(result),
            None => "nothing: this throw fails its condition".to_owned(),
        };
        Self {
            result,
            tosses,
            omission: (hidden > 0).then(|| format!("and {} more, not shown", grouped(hidden))),
        }
    }
}

impl ShownToss {
    /// The words that follow the dice, such as "= 12".
    pub fn conclusion(&self) -> String {
        format!("= {}{}", outcome(self.total), if self.discarded { ", not used" } else { "" })
    }
}

impl ShownDie {
    /// The faces that it showed before it was rerolled or adjusted, in order.
    pub fn replaced_faces(&self) -> impl Iterator<Item = i64> {
        self.events.iter().filter_map(|event| match event {
            Event::Replaced(face) | Event::Adjusted(face) => Some(*face),
            _ => None,
        })
    }

    /// Whether another die brought it into the pool.
    pub fn is_extra(&self) -> bool {
        self.events.contains(&Event::Extra)
    }

    /// The links of its chain and what it counted as, such as "6+6+2−2" or " ✓". A plain die has no story.
    pub fn story(&self) -> Option<String> {
        let (mut story, mut joint) = (String::new(), "");
        for event in &self.events {
            match event {
                Event::Link(face) => {
                    story += &format!("{joint}{}", outcome(*face));
                    joint = "+";
                }
                Event::Penalty(penalty) => story += &format!("−{penalty}"),
                Event::Exploded => story += "!",
                Event::Counted(1) => story += " ✓",
                Event::Counted(-1) => story += " ✗",
                Event::Counted(0) | Event::Extra | Event::Replaced(_) | Event::Adjusted(_) => {}
                Event::Counted(worth) => story += &format!(" as {worth}"),
            }
        }
        (!story.is_empty()).then_some(story)
    }
}

/// Tells the visitor that the rolls can be had again.
pub fn seed_note(seed: u64) -> String {
    format!("Seed {seed}: the link replays these very rolls.")
}
