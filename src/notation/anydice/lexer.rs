//! AnyDice's tokens. A change of letter case ends one, so `NdSIDES` is three.

use crate::notation::Span;
use crate::notation::characters::untypeset;

pub(in crate::notation) const KEYWORDS: [&str; 10] =
    ["output", "named", "set", "to", "function", "result", "loop", "over", "if", "else"];

const SYMBOLS: [&str; 26] = [
    "..", "!=", "<=", ">=", "+", "-", "*", "/", "^", "@", "#", "!", "&", "|", "=", "<", ">", "(", ")", "[",
    "]", "{", "}", ",", ":", "?",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Number,
    Variable,
    Word,
    /// With its quotation marks.
    Text,
    Symbol(&'static str),
    Comment,
    /// A comment or a text that runs to the end.
    Unclosed,
    /// Any other character.
    Other,
    End,
}

pub(super) fn lexemes(text: &str) -> Vec<(Span, Lexeme)> {
    let (mut lexemes, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run =
            |lexeme, is_part: fn(char) -> bool| (rest.find(|c| !is_part(c)).unwrap_or(rest.len()), lexeme);
        let (length, lexeme) = match untypeset(first) {
            ' ' | '\n' => {
                at += first.len_utf8();
                continue;
            }
            _ if first.is_ascii_digit() => run(Lexeme::Number, |c| c.is_ascii_digit()),
            _ if first.is_ascii_lowercase() => run(Lexeme::Word, |c| c.is_ascii_lowercase()),
            _ if first.is_ascii_uppercase() || first == '_' => {
                run(Lexeme::Variable, |c| c.is_ascii_uppercase() || c == '_')
            }
            quote @ ('\\' | '"') => match rest
                .char_indices()
                .skip(1)
                .find(|(_, c)| *c == quote || (first != quote && untypeset(*c) == quote))
            {
                Some((end, c)) => {
                    (end + c.len_utf8(), if quote == '"' { Lexeme::Text } else { Lexeme::Comment })
                }
                None => (rest.len(), Lexeme::Unclosed),
            },
            _ => {
                let starts =
                    |symbol: &&str| rest.chars().map(untypeset).take(symbol.len()).eq(symbol.chars());
                let symbol = SYMBOLS.into_iter().find(starts);
                let length = rest.chars().take(symbol.map_or(1, str::len)).map(char::len_utf8).sum();
                (length, symbol.map_or(Lexeme::Other, Lexeme::Symbol))
            }
        };
        lexemes.push((Span::new(at, at + length), lexeme));
        at += length;
    }
    lexemes
}
