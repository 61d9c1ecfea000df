//! Small edits that might mend a mistake. Whether one does is for the caller to find out, by running the text.
//!
//! An edit changes how something is spelt, never what it says: none adds, drops or changes a die, and none guesses a
//! number. Where two readings are as likely, both are offered at the same cost, so that the caller can see the doubt.

mod anydice;
mod brackets;
mod calls;
mod common;
mod tokens;
mod translation;

use self::tokens::Tokens;
use super::{Diagnostic, Dialect, Span};

/// Finding edits takes time with the square of a row's length, so a row of more tokens than this gets none.
const LONGEST_ROW: usize = 300;

/// A mistake with more edits than this is no plain slip, and gets none.
const MOST_CANDIDATES: usize = 100;

/// A text after one edit.
pub(crate) struct Candidate {
    pub text: String,
    /// How far it is from what was typed. A single plain slip costs 2.
    pub cost: u32,
    /// Whether it has been turned from AnyDice's language into our own.
    pub is_translated: bool,
}

/// A text with a mistake, and the edits that have been found for it so far.
struct Patient<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    error: &'a Diagnostic,
    /// The position of the first token that ends after the start of the error, or else of the last.
    at: usize,
    candidates: Vec<Candidate>,
}

impl Patient<'_> {
    fn has_too_many(&self) -> bool {
        self.candidates.len() > MOST_CANDIDATES
    }

    /// Offers the text with some stretches replaced. They must not overlap.
    fn offer<T: AsRef<str>>(&mut self, cost: u32, changes: impl IntoIterator<Item = (Span, T)>) {
        let mut changes: Vec<_> = changes.into_iter().collect();
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(*span));
        if self.has_too_many() || changes.windows(2).any(|pair| pair[1].0.end > pair[0].0.start) {
            return;
        }
        let mut text = self.text.to_owned();
        changes.iter().for_each(|(span, new)| text.replace_range(span.start..span.end, new.as_ref()));
        if text != self.text {
            self.candidates.push(Candidate { text, cost, is_translated: false });
        }
    }

    fn replace(&mut self, cost: u32, token: usize, new: &str) {
        self.offer(cost, [(self.tokens.span(token), new)]);
    }

    /// Takes out a token with the spaces before it, unless that would join its neighbours.
    fn delete(&mut self, cost: u32, token: usize) {
        let span = self.tokens.span(token);
        let is_last = self.text[span.end..].chars().next().is_none_or(char::is_whitespace);
        let start = if is_last { self.text[..span.start].trim_end_matches(' ').len() } else { span.start };
        let is_between_words = !is_last
            && self.text[..start].ends_with(char::is_alphanumeric)
            && self.text[span.end..].starts_with(char::is_alphanumeric);
        self.offer(cost, [(Span::new(start, span.end), if is_between_words { " " } else { "" })]);
    }
}

/// The edits to try for a mistake. `may_translate` allows an AnyDice program to be put into our own notation.
pub(crate) fn candidates(
    text: &str,
    error: &Diagnostic,
    dialect: Dialect,
    may_translate: bool,
) -> Vec<Candidate> {
    let tokens = Tokens::of(text, dialect == Dialect::AnyDice);
    let is_short =
        |at: &usize| [*at, at.saturating_sub(1)].iter().all(|token| tokens.row(*token).len() <= LONGEST_ROW);
    let Some(at) = tokens.at(error.span.start).filter(is_short) else { return Vec::new() };
    let patient = &mut Patient { text, tokens, error, at, candidates: Vec::new() };
    common::offer(patient, dialect);
    brackets::offer(patient, dialect == Dialect::AnyDice);
    if dialect == Dialect::AnyDice {
        anydice::offer(patient);
        calls::offer(patient);
        translation::offer(patient, may_translate);
    }
    if patient.has_too_many() { Vec::new() } else { std::mem::take(&mut patient.candidates) }
}

/// Whether a text that was not recognised as an AnyDice program has a line that starts as one would.
pub(crate) fn looks_like_anydice(text: &str) -> bool {
    let first_word = |row: &str| {
        row.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase()
    };
    let is_telling = |row: &str| {
        let word = first_word(row);
        row.trim_start().starts_with('[')
            || ["loop", "function"].contains(&word.as_str())
            || word.starts_with("output")
            || strsim::osa_distance(&word, "output") <= 1
    };
    text.lines().any(is_telling)
}
