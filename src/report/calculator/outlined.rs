//! What the headings and the controls of a program add to its results.

use super::{Results, Solved};
use crate::notation::dicewright::{Outline, Section};
use crate::notation::{Dialect, Source, excerpt};

/// One entry in the list of answers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry<'a> {
    Heading(&'a Section),
    Answer(&'a Solved),
}

impl Results {
    /// The [listed](Self::listed) results among the headings of their text. The program's head is left out, and so is a heading
    /// that has controls, since it is shown with those.
    pub fn entries<'a>(&'a self, outline: &'a Outline) -> Vec<Entry<'a>> {
        let mut headings = outline
            .sections
            .iter()
            .filter(|section| section.controls.is_empty() && Some(*section) != outline.head())
            .peekable();
        let mut entries = Vec::new();
        for solved in self.listed() {
            let place = self.reports.iter().position(|(series, _)| *series == Some(solved.subject.series));
            let start = place.and_then(|place| self.spans.get(place)).map_or(0, |span| span.start);
            entries.extend(
                std::iter::from_fn(|| headings.next_if(|section| section.start < start)).map(Entry::Heading),
            );
            entries.push(Entry::Answer(solved));
        }
        entries.extend(headings.map(Entry::Heading));
        entries
    }
}

/// What a chart's credit says was rolled: the settings of a calculator, or else its text.
pub fn credit(source: &Source, outline: &Outline) -> String {
    let mut parts: Vec<_> =
        outline.controls().map(|control| format!("{} {}", control.label, control.shown())).collect();
    if parts.is_empty() {
        let rows = source
            .text
            .lines()
            .map(str::trim)
            .filter(|row| !row.is_empty() && !row.starts_with("# ") && !row.starts_with("##"));
        parts = rows.take(20).map(|row| excerpt(row, 200)).collect();
    }
    // An AnyDice statement can run over several rows.
    parts.join(if source.dialect() == Dialect::AnyDice { " " } else { "; " })
}
