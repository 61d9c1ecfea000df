//! How often each line beats each other.

use serde::{Deserialize, Serialize};

use super::{Labelled, Results};
use crate::prob::Chance;
use crate::report::Sheet;

/// The table grows with the square of the number of lines, so it has at most this many.
pub const MOST_CONTESTANTS: usize = 12;

/// How one line fares against another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub wins: Chance,
    pub ties: Chance,
}

/// Every line against every other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadToHead {
    /// Each row has a verdict against the line of every row in turn, and none against its own.
    pub rows: Vec<Labelled<Vec<Option<Verdict>>>>,
}

impl HeadToHead {
    pub fn sheet(&self, results: &Results) -> Sheet {
        self.sheet_to_places(results, None)
    }

    /// The same with so many decimal places in every chance, if the visitor has chosen a number.
    pub fn sheet_to_places(&self, results: &Results, places: Option<usize>) -> Sheet {
        let write =
            |chance: &Chance| if places.is_some() { chance.in_column(places) } else { chance.percent() };
        let cell = |verdict: &Option<Verdict>| match verdict {
            Some(Verdict { wins, ties }) => format!("wins {}\nties {}", write(wins), write(ties)),
            None => "–".to_owned(),
        };
        let labels = self.rows.iter().map(|row| results.heading(&row.subject));
        let rows =
            self.rows.iter().map(|row| (results.heading(&row.subject), row.value.iter().map(cell).collect()));
        Sheet::new(["Against".into()].into_iter().chain(labels), rows)
    }
}
