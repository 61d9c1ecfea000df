//! Reading the AnyDice language. A program is compiled to a list of instructions, which `eval` runs.

pub mod code;
mod compiler;
mod lexer;

pub(super) use compiler::compile;
pub(super) use lexer::KEYWORDS;
use lexer::Lexeme;

use super::{Span, Token};

/// The built-in functions, with `_` for each argument. `eval` gives them their meanings.
pub(crate) const BUILT_IN_PATTERNS: [&str; 16] = [
    "absolute _",
    "_ contains _",
    "count _ in _",
    "explode _",
    "highest _ of _",
    "lowest _ of _",
    "middle _ of _",
    "highest of _ and _",
    "lowest of _ and _",
    "highest _ of _ and _",
    "lowest _ of _ and _",
    "highest _ of _ and _ and _",
    "lowest _ of _ and _ and _",
    "maximum of _",
    "reverse _",
    "sort _",
];

/// A program that compiles and has an output is not valid in Dicewright's own notation. One with a mistake is known by
/// a line that only AnyDice would start that way.
pub(super) fn recognises(text: &str) -> bool {
    let rows =
        || text.lines().map(|row| row.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
    if text.contains("output") && compile(text).is_ok_and(|code| code.has_output()) {
        return true;
    }
    let is_telling = |row: &str| match row.split_once([' ', '\t', ':', '[', '{']) {
        Some(("output", _)) => !row.contains(':') || row.contains(" named \""),
        Some(("function", _)) => text.contains("result:"),
        Some(("set", rest)) => rest.starts_with('"') && rest.contains("\" to"),
        _ => false,
    };
    rows().any(is_telling) && !rows().any(|row| row.starts_with("let ") || row.starts_with("def "))
}

pub(super) fn tokens(text: &str) -> Vec<(Span, Token)> {
    let mut tokens: Vec<(Span, Token)> = Vec::new();
    for (span, lexeme) in lexer::lexemes(text) {
        let token = match lexeme {
            Lexeme::Comment | Lexeme::Unclosed => Token::Comment,
            Lexeme::Number => Token::Number,
            Lexeme::Text => Token::Text,
            Lexeme::Word if span.text(text) == "d" => Token::Dice,
            Lexeme::Word if lexer::KEYWORDS.contains(&span.text(text)) => Token::Keyword,
            Lexeme::Word => Token::Function,
            _ => continue,
        };
        // The numbers of `3d6` are coloured with its `d`.
        match (tokens.last_mut(), token) {
            (Some((before, kind @ Token::Number)), Token::Dice)
            | (Some((before, kind @ Token::Dice)), Token::Number)
                if before.end == span.start =>
            {
                (*before, *kind) = (before.to(span), Token::Dice)
            }
            _ => tokens.push((span, token)),
        }
    }
    tokens
}
