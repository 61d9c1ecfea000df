//! The limits on a text, which hold in every dialect, and what is said when one is passed.

use super::{Diagnostic, Span};
use crate::prob::format::grouped;

pub const MAX_CHARACTERS: usize = 100_000;
pub const MAX_NESTING: usize = 200;
pub const MAX_RESULTS: usize = 1000;

pub(super) fn check_length(text: &str) -> Result<(), Diagnostic> {
    let Some((start, _)) = text.char_indices().nth(MAX_CHARACTERS) else { return Ok(()) };
    let message = format!("The text is longer than the limit of {} characters.", grouped(MAX_CHARACTERS));
    Err(Diagnostic::new(Span::new(start, text.len()), message))
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("This is nested deeper than the limit of {MAX_NESTING} levels."))
}

pub(crate) fn too_many_results(span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("There are more than the limit of {} results.", grouped(MAX_RESULTS)))
}

pub(super) fn too_many_digits(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This number is beyond the limit of 64-bit integers.")
}
