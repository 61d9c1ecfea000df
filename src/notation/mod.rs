//! Text to one syntax tree, and the tree back to words. Reading computes nothing.
//!
//! Each dialect has a folder, and only `source` tells them apart.

pub(crate) mod anydice;
mod avrae;
mod characters;
mod diagnostic;
pub mod dicewright;
mod foundry;
mod limits;
mod refusal;
pub(crate) mod repairs;
mod roll20;
mod source;
mod tabletop;
mod token;
mod tree;
mod wording;
mod words;

pub use diagnostic::{Details, Diagnostic, Span, excerpt, nearest};
pub(crate) use limits::too_many_results;
pub use limits::{MAX_CHARACTERS, MAX_NESTING, MAX_RESULTS};
pub(crate) use source::Syntax;
pub use source::{Dialect, Source};
pub use tabletop::{Query, Reference};
pub use token::Token;
pub use tree::*;
pub use wording::read_as;

pub use crate::compat::notation::*;

/// Reads a text in Dicewright's own notation. A [`Source`] can be in any dialect.
pub fn parse(text: &str) -> Result<Program, Diagnostic> {
    limits::check_length(text).map(|()| dicewright::parse(text))
}
