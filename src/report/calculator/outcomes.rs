//! The table of every outcome of one result.

use serde::{Deserialize, Serialize};

use super::summary::LONGEST_FRACTION;
use super::{Figures, MOST_NAMES, Subject};
use crate::prob::format::counted;
use crate::report::{Heading, Sheet};

const COLUMNS: [&str; 6] = ["Chance", "Ways", "At least", "At most", "One in", "Weighted value"];

/// Named outcomes and a yes or no have no order and no mean, so they have only a chance and ways.
const COLUMNS_OF_NAMES: usize = 2;

/// One outcome, with its figures ready to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub outcome: i64,
    pub ways: String,
    pub exactly: String,
    pub at_least: String,
    pub at_most: String,
    pub one_in: String,
    /// The outcome times its chance. These add up to the mean.
    pub weighted: String,
}

/// The rows of a result's table that are near those in view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutcomeTable {
    pub subject: Subject,
    pub figures: Figures,
    /// The number of ways in all, ready to print. It is empty if the result is rounded.
    pub ways: String,
    /// The position of the first of `rows` in the whole table.
    pub start: usize,
    pub rows: Vec<Row>,
    /// Whether chances are written as fractions, not percentages.
    pub fractions: bool,
}

impl OutcomeTable {
    /// The rows under their headings, with the row of the typed target marked.
    pub fn sheet(&self, target: &str) -> Sheet {
        let is_named = !self.figures.names.is_empty() || self.figures.yes.is_some();
        let columns = if is_named { COLUMNS_OF_NAMES } else { COLUMNS.len() };
        let cells = |row: &Row| {
            let cells = [&row.exactly, &row.ways, &row.at_least, &row.at_most, &row.one_in, &row.weighted];
            (self.figures.name(row.outcome).into(), cells.into_iter().take(columns).cloned().collect())
        };
        let head = ["Outcome"].into_iter().chain(COLUMNS.into_iter().take(columns));
        let target = self.figures.unit.read(target).filter(|_| self.figures.rows <= MOST_NAMES || !is_named);
        Sheet {
            foot: (!is_named).then(|| self.foot()),
            marked: self.rows.iter().position(|row| Some(row.outcome) == target),
            window: Some((self.start, self.figures.rows)),
            ..Sheet::new(head, self.rows.iter().map(cells))
        }
    }

    /// The weighted values, in the last column, add up to the mean.
    fn foot(&self) -> (Heading, Vec<String>) {
        let mean = &self.figures.mean;
        let mean = mean
            .fraction
            .clone()
            .filter(|fraction| self.fractions && fraction.len() <= LONGEST_FRACTION)
            .unwrap_or_else(|| mean.short());
        let mut cells = vec![String::new(); COLUMNS.len() - 1];
        cells.push(format!("mean {mean}"));
        ("Sum".into(), cells)
    }

    /// The target to type for one of the rows, which is given by its position in `rows`.
    pub fn target_at(&self, row: usize) -> Option<String> {
        Some(self.figures.unit.typed(self.rows.get(row)?.outcome))
    }

    /// Counts the outcomes and the ways, and says what was cut off.
    pub fn total(&self) -> String {
        let outcomes = counted(self.figures.rows as u64, "outcome", "outcomes");
        if let (true, Some(lost)) = (self.ways.is_empty(), &self.figures.unresolved) {
            return format!("{outcomes}. The result is rounded, so a chance may be too low by up to {lost}.");
        }
        let total = format!("{outcomes} from {} ways in all.", self.ways);
        match &self.figures.unresolved {
            Some(cut) => format!("{total} A chance of {cut} is cut off and belongs to no row."),
            None => total,
        }
    }
}
