//! What the editor says about the lines of a text: their mistakes, the advice on them, and how they were read.

use super::{LineReport, Results};
use crate::notation::{Diagnostic, Source, Span};

/// Of a program with more lines than this, only the one at the caret is read back.
const MOST_READINGS: usize = 8;

/// A program with more rows than this is past being built from buttons.
const MOST_ROWS_WITH_KEYS: usize = 6;

/// A mistake or a piece of advice, at its row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// From 0.
    pub row: usize,
    pub is_error: bool,
    pub diagnostic: Diagnostic,
}

impl Results {
    /// Every mistake, and then all the advice. A mistake that stops several lines is told once.
    pub fn notes(&self) -> Vec<Note> {
        let text = self.source().map_or(&[][..], |source| source.text.as_bytes());
        let reports = || self.reports.iter().map(|(_, report)| report);
        let errors = reports().filter_map(LineReport::error).map(|error| (true, error));
        let mut notes = Vec::<Note>::new();
        for (is_error, diagnostic) in
            errors.chain(reports().flat_map(|report| &report.advice).map(|advice| (false, advice)))
        {
            if notes.iter().all(|note| note.diagnostic != *diagnostic) {
                let row = text.iter().take(diagnostic.span.start).filter(|byte| **byte == b'\n').count();
                notes.push(Note { row, is_error, diagnostic: diagnostic.clone() });
            }
        }
        notes
    }

    /// The message of the first mistake within some stretch of a text, if that is the text that was answered.
    pub fn mistake_at(&self, source: &Source, span: Span) -> Option<String> {
        let mut errors = self.reports.iter().filter_map(|(_, report)| report.error());
        let error = errors.find(|error| error.span.start <= span.end && error.span.end >= span.start)?;
        self.source()?.says_the_same(source).then(|| error.clone().into())
    }

    /// Whether there are too many lines to read them all back.
    pub fn is_long(&self) -> bool {
        self.reports.iter().filter(|(_, report)| report.reading.is_some()).nth(MOST_READINGS).is_some()
    }

    /// The lines in words, each with the series whose mark it bears. Of a long program, that is the line at the caret.
    pub fn readings_near(&self, caret: Option<usize>) -> Vec<(Option<usize>, String)> {
        let (text, is_long) = (self.source().map_or("", |source| &source.text), self.is_long());
        let row = caret.and_then(|caret| {
            let (before, after) = text.split_at_checked(caret)?;
            Some((
                before.rfind('\n').map_or(0, |end| end + 1),
                caret + after.find('\n').unwrap_or(after.len()),
            ))
        });
        let is_at_caret = |place: usize| {
            self.spans
                .get(place)
                .zip(row)
                .is_some_and(|(span, (start, end))| span.start <= end && span.end > start)
        };
        let reports = self.reports.iter().enumerate().filter(|(place, _)| !is_long || is_at_caret(*place));
        let reading = |(_, (series, report)): (usize, &(Option<usize>, LineReport))| {
            Some((series.filter(|_| !report.is_swept), report.reading.clone()?))
        };
        reports.filter_map(reading).take(MOST_READINGS).collect()
    }
}

/// Whether the buttons that build a roll are still of use.
pub fn wants_keys(text: &str) -> bool {
    text.lines().nth(MOST_ROWS_WITH_KEYS).is_none()
}
