//! Text to one syntax tree, and the tree back to words. Each dialect has a folder, and only `source` tells them apart.

mod anydice;
mod avrae;
mod characters;
mod diagnostic;
pub mod dicewright;
mod foundry;
mod refusal;
mod roll20;
mod source;
mod tabletop;
mod tree;
mod wording;

pub use diagnostic::{Diagnostic, Span, excerpt, nearest};
pub(crate) use source::too_many_results;
pub use source::{Dialect, Source, Token};
pub use tree::*;
pub use wording::read_as;

pub const MAX_CHARACTERS: usize = 100_000;
pub const MAX_NESTING: usize = 200;
pub const MAX_RESULTS: usize = 1000;

/// Reads a text in Dicewright's own notation. [`Source::read`] reads any dialect.
pub fn parse(text: &str) -> Result<Program, Diagnostic> {
    source::check_length(text).map(|()| dicewright::parse(text))
}
