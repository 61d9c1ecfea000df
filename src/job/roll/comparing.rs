//! Several results in one table, outcome by outcome.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::AboutLines;
use super::questions::is_yes_no;
use crate::job::{Engine, Job, LineRef, Served};
use crate::prob::{Chance, Meter, Tail};
use crate::report::Sheet;
use crate::report::calculator::comparison::corner;
use crate::report::calculator::{Comparison, Labelled};

/// A file with more figures than this is more than a spreadsheet can open with ease.
const MOST_CELLS_EXPORTED: usize = 1_000_000;

/// Asks for some rows of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Compare {
    lines: Vec<LineRef>,
    tail: Tail,
    places: Option<usize>,
    /// If there are fewer outcomes than these rows reach, the last so many are given.
    rows: Range<usize>,
}

impl Compare {
    pub fn new(lines: Vec<LineRef>, tail: Tail, places: Option<usize>, rows: Range<usize>) -> Self {
        Self { lines, tail, places, rows }
    }
}

impl AboutLines<Compare> {
    fn table(
        self,
        write: &dyn Fn(Chance) -> String,
        engine: &mut Engine,
        meter: &Meter,
    ) -> Served<Comparison> {
        let Compare { lines, tail, rows, .. } = self.job;
        let summaries = engine.summaries(&lines, meter)?;
        let is_yes_no = lines.iter().all(|line| is_yes_no(line, engine, meter));
        let mut outcomes: Vec<_> =
            summaries.iter().flat_map(|summary| summary.rows.tally().outcomes()).copied().collect();
        outcomes.sort_unstable();
        outcomes.dedup();
        let end = rows.end.min(outcomes.len());
        let start = end.saturating_sub(rows.len());
        if (end - start) * summaries.len() > MOST_CELLS_EXPORTED {
            return Err("The file would pass the limit of 1,000,000 figures. Hide some results, or save each on its own.".to_owned());
        }
        let row = |(done, outcome): (usize, &i64)| {
            meter.tick(1000 * summaries.len(), done, end - start);
            let unit = summaries[0].unit;
            let title = if is_yes_no { unit.text_or_verdict(*outcome, true) } else { unit.typed(*outcome) };
            (title, summaries.iter().map(|summary| write(summary.chance(tail, *outcome))).collect())
        };
        let rows = outcomes[start..end].iter().enumerate().map(row).collect();
        Ok(Comparison { subjects: self.subjects, tail, rows, start, outcomes: outcomes.len() })
    }
}

impl Job for AboutLines<Compare> {
    type Reply = Comparison;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Comparison> {
        let places = self.job.places;
        self.table(
            &|chance| if chance == Chance::Never { "–".to_owned() } else { chance.in_column(places) },
            engine,
            meter,
        )
    }
}

/// Asks for the whole table as CSV. Its chances go from 0 to 1, unless decimal places have been chosen for percentages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ComparisonFile {
    table: AboutLines<Compare>,
    is_across: bool,
}

impl ComparisonFile {
    pub fn new(mut table: AboutLines<Compare>, is_across: bool) -> Self {
        table.job.rows = 0..u32::MAX as usize;
        Self { table, is_across }
    }
}

impl Job for ComparisonFile {
    /// The file comes with the subject of its first result.
    type Reply = Labelled<String>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let places = self.table.job.places;
        let write = |chance: Chance| if places.is_some() { chance.in_column(places) } else { chance.plain() };
        let Comparison { subjects, tail, rows, .. } = self.table.table(&write, engine, meter)?;
        let head = [corner(tail, self.is_across)]
            .into_iter()
            .chain(subjects.iter().map(|subject| subject.label.as_str()));
        let sheet = Sheet::new(head, rows.into_iter().map(|(outcome, cells)| (outcome.into(), cells)));
        let value = if self.is_across { sheet.transposed() } else { sheet }.csv();
        Ok(Labelled { subject: subjects.into_iter().next().ok_or("There are no results.")?, value })
    }
}
