//! Plain words: a small fixed grammar that turns a phrase into notation. `docs/words.md` is its manual.
//!
//! ```text
//! phrase  = roll (("vs" | "or") roll)*
//! roll    = (opening | clause)* term (clause | operator term)*
//! opening = "half" | NUMBER? END NUMBER? "of" | ("count" | target) faces "in" | target "on"
//! clause  = ("keep" | "drop")? NUMBER? END NUMBER? | "reroll" faces ("until" …)? | ("exploding" | "penetrating") faces?
//!         | "count" faces | "advantage" | "disadvantage" | "halved" | "round" ("up" | "down") | target faces?
//! target  = ("vs" | "dc" | "ac" | "at least" | "at most" | …) NUMBER | NUMBER ("or more" | "or less" | "+")
//! ```
//!
//! Filler can stand between any of these. Every other word must be accounted for, or there is no translation.

mod clauses;
mod lexer;
mod reader;
mod roll;
mod vocabulary;

use self::lexer::Lexeme;
use self::reader::Reader;
use super::{Diagnostic, Span};

/// A longer line is not tried.
const MOST_BYTES: usize = 400;

/// One roll of a phrase.
pub(super) struct Translation {
    /// The words that say it.
    pub span: Span,
    pub notation: String,
}

/// Translates a stretch of the source. `is_name` knows the names that have been defined above it. The error is `None` if
/// the text does not look like a phrase, and so is better explained as notation.
pub(super) fn translate(
    source: &str,
    span: Span,
    is_name: &dyn Fn(&str) -> bool,
) -> Result<Vec<Translation>, Option<Diagnostic>> {
    if span.end - span.start > MOST_BYTES {
        return Err(None);
    }
    let lexemes = lexer::lexemes(source, span);
    let is_telling = |(_, lexeme): &(Span, Lexeme)| matches!(lexeme, Lexeme::Word(word) if vocabulary::is_telling(word) && !is_name(word));
    let is_notation = |(_, lexeme): &(Span, Lexeme)| match lexeme {
        Lexeme::Word(word) => ["if", "let", "for", "given"].contains(&word.as_str()),
        Lexeme::Other => true,
        _ => false,
    };
    let is_call = |pair: &[(Span, Lexeme)]| matches!(pair, [(name, Lexeme::Word(_)), (open, Lexeme::Symbol("("))] if name.end == open.start);
    let is_phrase = lexemes.iter().any(is_telling)
        && !lexemes.iter().any(is_notation)
        && !lexemes.windows(2).any(is_call);
    Reader::new(source, span, &lexemes, is_name).phrase().map_err(|error| is_phrase.then_some(error))
}
