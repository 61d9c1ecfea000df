//! One table of several results, outcome by outcome.

use serde::{Deserialize, Serialize};

use super::{Results, Subject};
use crate::prob::Tail;
use crate::prob::format::grouped;
use crate::report::Sheet;

/// The table has at most this many results.
pub const MOST_COMPARED: usize = 120;

/// With the outcomes across the top, it has room for this many.
pub const MOST_OUTCOMES_ACROSS: usize = 100;

/// The rows of that table that are near those in view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    pub subjects: Vec<Subject>,
    pub tail: Tail,
    /// Each outcome, with the chance that each result gives it.
    pub rows: Vec<(String, Vec<String>)>,
    /// The position of the first of `rows`, and the number of outcomes in all.
    pub start: usize,
    pub outcomes: usize,
}

impl Comparison {
    /// The table with a row for each outcome, or if `is_across`, for each result.
    pub fn sheet(&self, results: &Results, is_across: bool) -> Sheet {
        let head = [corner(self.tail, is_across).into()]
            .into_iter()
            .chain(self.subjects.iter().map(|subject| results.heading(subject)));
        let rows = self.rows.iter().map(|(outcome, cells)| (outcome.into(), cells.clone()));
        if is_across {
            Sheet::new(head, rows.take(MOST_OUTCOMES_ACROSS)).transposed()
        } else {
            Sheet { window: Some((self.start, self.outcomes)), ..Sheet::new(head, rows) }
        }
    }

    /// Says so if some outcomes do not fit across the top.
    pub fn overflow_note(&self) -> Option<String> {
        (self.outcomes > MOST_OUTCOMES_ACROSS)
            .then(|| format!("Only {MOST_OUTCOMES_ACROSS} of the {} outcomes fit across the page. The CSV file has them all.", grouped(self.outcomes)))
    }
}

/// The heading of the first column.
pub(crate) fn corner(tail: Tail, is_across: bool) -> &'static str {
    match (tail, is_across) {
        (Tail::Exactly, false) => "Outcome",
        (Tail::AtLeast, false) => "At least",
        (Tail::AtMost, false) => "At most",
        (Tail::Exactly, true) => "Result",
        (Tail::AtLeast, true) => "Result, at least",
        (Tail::AtMost, true) => "Result, at most",
    }
}
