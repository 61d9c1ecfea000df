//! How the results were worked out, where that is worth saying: the size of a game, and any rounding.

use serde::{Deserialize, Serialize};

use crate::eval::Particulars;
use crate::prob::format::{self, counted};
use crate::prob::{Magnitude, Summary};

/// What is said of all the results together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Method {
    /// The states of the largest game, or 0 if there is no game.
    pub states: usize,
    pub games: usize,
    /// The most by which a chance may be too low, if any result is rounded.
    pub rounding: Option<Magnitude>,
    /// The positions of the outputs that have a strategy.
    pub with_strategy: Vec<usize>,
}

impl Method {
    pub(crate) fn add(&mut self, output: usize, summary: &Summary, particulars: &Particulars) {
        self.states = self.states.max(particulars.states);
        self.games += usize::from(particulars.states > 0);
        self.with_strategy.extend(particulars.strategy.is_some().then_some(output));
        let lost = summary.rows.cut_chance();
        let all = self.rounding.into_iter().chain(lost.filter(|_| summary.is_rounded));
        self.rounding = all.max_by(|a, b| a.log10().total_cmp(&b.log10()));
    }

    /// It is empty for ordinary rolls.
    pub fn sentence(&self) -> String {
        let states = counted(self.states as u64, "state", "states");
        let size = (self.games > 0)
            .then(|| format!("The {} has {states}.", if self.games > 1 { "largest game" } else { "game" }));
        // The bound is raised a little, so that it still holds when it is printed to two digits.
        let bound = self.rounding.map(|lost| format::scientific(lost.times(1.06), 2));
        let rounding = bound.map(|bound| {
            format!("Rounded to save time: no chance is too low by more than {bound}, and none is too high.")
        });
        size.into_iter().chain(rounding).collect::<Vec<_>>().join(" ")
    }
}

pub(super) const ROUNDED: &str = " (rounded)";

/// A result's label as every view and export shows it.
pub(crate) fn marked(label: &str, is_rounded: bool) -> String {
    format!("{label}{}", if is_rounded { ROUNDED } else { "" })
}
