//! Text to one syntax tree, and the tree back to words.

mod advice;
mod diagnostic;
pub mod dicewright;
mod tree;
mod wording;

pub use advice::advise;
pub use diagnostic::{Diagnostic, Span, excerpt, nearest};
pub use tree::*;
pub use wording::read_as;

use crate::prob::format::grouped;

pub const MAX_CHARACTERS: usize = 100_000;
pub const MAX_NESTING: usize = 200;
pub const MAX_RESULTS: usize = 1000;

/// A notation that a source can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Dicewright,
}

/// Reads a whole text. A mistake in one line stays with that line; only a text past the limits fails.
pub fn parse(source: &str) -> Result<Program, Diagnostic> {
    if let Some((start, _)) = source.char_indices().nth(MAX_CHARACTERS) {
        let message = format!("The text is longer than the limit of {} characters.", grouped(MAX_CHARACTERS));
        return Err(Diagnostic::new(Span::new(start, source.len()), message));
    }
    Ok(dicewright::parse(source))
}
