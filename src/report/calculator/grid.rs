//! The grid of a roll of exactly two dice.

use serde::{Deserialize, Serialize};

use super::Subject;
use crate::chart::{Picture, odds};
use crate::eval::Grid;
use crate::prob::Tail;
use crate::prob::format::grouped;

/// The result of every combination of two dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combinations {
    pub subject: Subject,
    pub grid: Grid,
    /// Whether the line is a question, so that 0 and 1 stand for no and yes.
    pub is_yes_no: bool,
}

impl Combinations {
    /// The grid, with the cells that meet the typed target picked out.
    pub fn picture(&self, ask: Tail, target: &str) -> Picture {
        let target = self.grid.unit.read(target);
        let is_met = |result| target.is_some_and(|target| ask.holds(result, target));
        Picture::Heat(odds::combinations(&self.grid, self.is_yes_no, is_met))
    }

    /// Says what the picture shows, and why if it is not of the `chosen` line. This is plain text.
    pub fn caption(&self, chosen: Option<&Subject>, ask: Tail, target: &str) -> String {
        let results = || self.grid.results.iter().flatten();
        let cells = grouped(results().count());
        let mut caption =
            format!("{}: {cells} equally likely combinations, shaded by result", self.subject.label);
        if let Some(target) = self.grid.unit.read(target) {
            let lit = grouped(results().filter(|result| ask.holds(**result, target)).count());
            caption += &format!("; the {lit} in orange give {}", self.grid.unit.phrase(ask, target));
        }
        match chosen.filter(|chosen| chosen.series != self.subject.series) {
            Some(chosen) => {
                format!("{caption}. The chosen line, {}, is not a roll of exactly two dice.", chosen.label)
            }
            None => caption + ".",
        }
    }

    /// The height that the picture needs, in CSS pixels.
    pub fn height(&self) -> usize {
        (40 + 44 * self.grid.first.len()).min(440)
    }
}
