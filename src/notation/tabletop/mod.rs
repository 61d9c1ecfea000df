//! What the front ends of the virtual tabletops share: rows of chat, character references, and arithmetic.

mod arithmetic;
mod chat;
mod reader;
mod term;

pub(super) use arithmetic::Operators;
pub(super) use reader::{Read, Reader};
pub(super) use term::{Sort, Term};

use self::reader::UNKNOWN;
use super::characters::untypeset;
use super::{Diagnostic, Line, MAX_CHARACTERS, MAX_RESULTS, Program, Span, Statement, Token, excerpt};

pub(super) struct Platform {
    pub name: &'static str,
    /// What may come before a formula in chat.
    pub commands: &'static [&'static str],
    pub ignores_case: bool,
    /// Whether `[[rolls]]` in ordinary chat are rolled.
    pub has_inline_rolls: bool,
    /// The length of the character reference that starts a text, if one does.
    pub reference: fn(&str) -> Option<usize>,
    /// Reads all that is left.
    pub formula: fn(&mut Reader) -> Read<Term>,
}

impl Platform {
    /// Each row is a formula, or chat with formulas in it.
    /// `values` has the text that takes the place of each character reference.
    pub fn read(&'static self, text: &str, values: &[(String, String)]) -> (Program, Vec<(Span, Token)>) {
        let (mut lines, mut tokens, mut room) = (Vec::new(), Vec::new(), 2 * MAX_CHARACTERS);
        for row in rows(text).take(MAX_RESULTS + 1) {
            let Some(characters) = self.characters(text, values, row, &mut room, &mut tokens) else {
                let error = Diagnostic::new(row, "With its references filled in, the text is too long.");
                lines.push(Line::new(row, String::new(), Err(error)));
                break;
            };
            let mut whole = Reader::new(self, text, characters);
            whole.command();
            let mut parts = if self.has_inline_rolls { whole.inline_rolls_in_chat() } else { Vec::new() };
            tokens.append(&mut whole.tokens);
            if parts.is_empty() {
                parts.push((row, whole));
            }
            for (span, mut reader) in parts.into_iter().take(MAX_RESULTS + 1) {
                let context = format!("{} {}", self.name, reader.filled_in());
                let statement = (self.formula)(&mut reader).map(|term| Statement::Roll(term.expr));
                let field = template_field(&text[row.start..span.start]);
                let mut line = Line::new(span, field.unwrap_or(span.text(text)).to_owned(), statement);
                if let (Some(reading), Some(comment)) = (&mut line.reading, &reader.comment) {
                    *reading += &format!("; “{}” is a comment", excerpt(comment, 60));
                }
                tokens.append(&mut reader.tokens);
                lines.push(Line {
                    context,
                    advice: reader.advice,
                    ignores_text: reader.ignores_text,
                    ..line
                });
            }
        }
        (Program { lines }, tokens)
    }

    pub fn references<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let mut references = Vec::new();
        for (span, _) in
            rows(text).flat_map(|row| self.pieces(text, row)).filter(|(_, is_reference)| *is_reference)
        {
            if references.len() < MOST_REFERENCES && !references.contains(&span.text(text)) {
                references.push(span.text(text));
            }
        }
        references
    }

    /// The characters of a row, with each reference as one piece.
    fn pieces<'a>(&'a self, text: &'a str, row: Span) -> impl Iterator<Item = (Span, bool)> + 'a {
        let mut at = row.start;
        std::iter::from_fn(move || {
            let (start, first) = (at, text[at..row.end].chars().next()?);
            let near =
                (start..=row.end.min(start + LONGEST_REFERENCE)).rfind(|end| text.is_char_boundary(*end))?;
            let reference = (self.reference)(&text[start..near]);
            at += reference.unwrap_or(first.len_utf8());
            Some((Span::new(start, at), reference.is_some()))
        })
    }

    /// As on the platform, a reference's value takes its place before anything is read. `None` if there is no more room.
    fn characters(
        &self,
        text: &str,
        values: &[(String, String)],
        row: Span,
        room: &mut usize,
        tokens: &mut Vec<(Span, Token)>,
    ) -> Option<Vec<(char, Span)>> {
        let mut characters = Vec::new();
        for (span, is_reference) in self.pieces(text, row) {
            let written = span.text(text);
            let value = || values.iter().find(|(name, _)| name == written).map(|(_, value)| value.trim());
            let filled_in = if is_reference {
                value().filter(|value| !value.is_empty()).unwrap_or(UNKNOWN)
            } else {
                written
            };
            *room = room.checked_sub(filled_in.chars().count())?;
            characters.extend(filled_in.chars().map(|c| (untypeset(c), span)));
            tokens.extend(is_reference.then_some((span, Token::Text)));
        }
        Some(characters)
    }
}

/// More than this get no field.
const MOST_REFERENCES: usize = 40;
const LONGEST_REFERENCE: usize = 1000;

/// The name in the `{{name=` of a Roll20 template, if a text ends inside one.
fn template_field(before: &str) -> Option<&str> {
    let (name, _) = before.rsplit_once("{{").filter(|(_, field)| !field.contains("}}"))?.1.split_once('=')?;
    Some(name.trim()).filter(|name| !name.is_empty())
}

/// The rows that are not blank, without the spaces around them.
fn rows(text: &str) -> impl Iterator<Item = Span> {
    let rows = text.split(|c| untypeset(c) == '\n').map(|row| row.trim_matches(|c| untypeset(c) == ' '));
    rows.filter(|row| !row.is_empty()).map(|row| {
        let start = row.as_ptr().addr() - text.as_ptr().addr();
        Span::new(start, start + row.len())
    })
}

/// The length of `@name`, where the name may hold the `extra` characters too.
pub(super) fn at_name(text: &str, extra: &[char]) -> Option<usize> {
    let name = text.strip_prefix('@')?;
    let end =
        name.find(|c: char| !c.is_alphanumeric() && c != '_' && !extra.contains(&c)).unwrap_or(name.len());
    Some(name[..end].trim_end_matches(extra).len()).filter(|length| *length > 0).map(|length| length + 1)
}
