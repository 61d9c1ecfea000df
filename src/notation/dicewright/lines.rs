//! Splits the source into statements and finds their labels, before any of them is parsed, so that
//! a mistake in one cannot spill into the next.

use super::scanner::{Scanner, is_space, is_word_part, plain};
use crate::notation::Span;

/// Words after which a line cannot end.
const OPEN_WORDS: [&str; 8] = ["and", "or", "not", "if", "then", "else", "in", "given"];

pub(super) struct RawLine {
    pub label: Option<Span>,
    pub body: Span,
}

impl RawLine {
    /// The first row of its body, and the rest as a line of its own if the first ends in a `+`.
    pub fn first_row(&self, source: &str) -> (Span, Option<Self>) {
        let text = self.body.text(source);
        let row = without_comment(text.split(|c| plain(c) == '\n').next().unwrap_or_default())
            .trim_end_matches(is_space);
        let rest = marks(&text[row.len()..])
            .into_iter()
            .find(|mark| !"#\n".contains(mark.symbol))
            .filter(|_| row.ends_with('+'));
        let end = self.body.start + row.len();
        (
            Span::new(self.body.start, end),
            rest.map(|mark| Self { label: None, body: Span::new(end + mark.span.start, self.body.end) }),
        )
    }

    pub fn label(&self, source: &str) -> String {
        match self.label {
            Some(label) => label.text(source).to_owned(),
            None => {
                let rows = self.body.text(source).split(|c| plain(c) == '\n');
                let rows =
                    rows.map(|row| without_comment(row).trim_matches(is_space)).filter(|row| !row.is_empty());
                rows.collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn without_comment(row: &str) -> &str {
    marks(row).into_iter().find(|mark| mark.symbol == '#').map_or(row, |mark| &row[..mark.span.start])
}

/// A character that is not a space, or a whole comment, remark or quotation.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub symbol: char,
    pub span: Span,
}

pub(super) fn marks(source: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut at = 0;
    // Closing symbols that the rest of this row is known to lack, so that no row is searched twice.
    let mut lacking = Vec::new();
    while let Some(c) = source[at..].chars().next() {
        let (symbol, start) = (plain(c), at);
        at += c.len_utf8();
        let closer = match symbol {
            '#' => Some('\n'),
            '[' => Some(']'),
            '"' => Some('"'),
            _ => None,
        };
        if let Some(closer) = closer.filter(|closer| !lacking.contains(closer)) {
            let stop = source[at..].char_indices().find(|(_, c)| plain(*c) == closer || plain(*c) == '\n');
            match stop {
                _ if symbol == '#' => at = stop.map_or(source.len(), |(offset, _)| at + offset),
                Some((offset, c)) if plain(c) == closer => at += offset + c.len_utf8(),
                _ => lacking.push(closer),
            }
        }
        if symbol == '\n' {
            lacking.clear();
        }
        if symbol != ' ' {
            marks.push(Mark { symbol, span: Span::new(start, at) });
        }
    }
    marks
}

/// The marks with each closed pair of brackets merged into one. A bracket that is never closed
/// holds nothing, so the lines after it stay their own.
fn outside_brackets(marks: Vec<Mark>) -> Vec<Mark> {
    let mut outside: Vec<Mark> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for mark in marks.into_iter().filter(|mark| mark.symbol != '#') {
        match (mark.symbol, open.last().map(|index| outside[*index].symbol)) {
            (')', Some('(')) | ('}', Some('{')) => {
                let index = open.pop().unwrap_or_default();
                outside[index] = Mark { span: outside[index].span.to(mark.span), ..mark };
                outside.truncate(index + 1);
                continue;
            }
            ('(' | '{', _) => open.push(outside.len()),
            _ => {}
        }
        outside.push(mark);
    }
    outside
}

pub(super) fn split(source: &str) -> Vec<RawLine> {
    let marks = outside_brackets(marks(source));
    let mut parts: Vec<RawLine> = Vec::new();
    let mut may_continue = false;
    for row in marks.split_inclusive(|mark| matches!(mark.symbol, '\n' | ';')) {
        let (row, ending) = match row.split_last() {
            Some((last, row)) if matches!(last.symbol, '\n' | ';') => (row, last.symbol),
            _ => (row, '\n'),
        };
        if let Some(part) = part(source, row) {
            match parts.last_mut() {
                Some(above) if may_continue && continues(source, above.body, &part) => {
                    above.body.end = part.body.end
                }
                _ => parts.push(part),
            }
            may_continue = true;
        }
        may_continue &= ending == '\n';
    }
    parts
}

fn part(source: &str, row: &[Mark]) -> Option<RawLine> {
    let whole = after_command(source, row.first()?.span.to(row.last()?.span));
    // Inside a bracket that is still being typed, a colon is a count of faces.
    let colons = row.iter().take_while(|mark| mark.symbol != '{').filter(|mark| mark.symbol == ':');
    let mut colon: Option<&Mark> = None;
    for next in colons {
        if is_sweep(source, Span::new(colon.map_or(whole.start, |colon| colon.span.end), whole.end)) {
            break;
        }
        colon = Some(next);
    }
    let Some(colon) = colon else { return Some(RawLine { label: None, body: whole }) };
    let label = trimmed(source, Span::new(whole.start, colon.span.start));
    let body = after_command(source, trimmed(source, Span::new(colon.span.end, whole.end)));
    Some(RawLine { label: (label.start < label.end).then_some(label), body })
}

/// Whether the text starts `for name in`, so that its colons are not a label's.
fn is_sweep(source: &str, span: Span) -> bool {
    let mut scanner = Scanner::new(source, span);
    scanner.eat_keyword("for")
        && scanner.attempt(|next| Some(next.word())).is_some()
        && scanner.eat_keyword("in")
}

/// The span without a leading `/r` or `/roll`.
fn after_command(source: &str, span: Span) -> Span {
    let mut scanner = Scanner::new(source, span);
    let is_command = scanner.eat("/") && (scanner.eat_keyword("roll") || scanner.eat_keyword("r"));
    if is_command { trimmed(source, Span::new(scanner.position(), span.end)) } else { span }
}

fn trimmed(source: &str, span: Span) -> Span {
    let text = span.text(source).trim_start_matches(is_space);
    let start = span.end - text.len();
    Span::new(start, start + text.trim_end_matches(is_space).len())
}

fn continues(source: &str, above: Span, next: &RawLine) -> bool {
    let starts_with = |keyword| Scanner::new(source, next.body).eat_keyword(keyword);
    let text = above.text(source);
    let last_word = &text[text.trim_end_matches(is_word_part).len()..];
    let wants_body =
        text.ends_with(['=', ':']) || OPEN_WORDS.iter().any(|word| word.eq_ignore_ascii_case(last_word));
    let wants_operand = text.ends_with(|c| "+-*/^<>≥≤≠".contains(plain(c))) && !starts_with("let");
    let carries_on = ["else", "then", "given", "in"].into_iter().any(starts_with);
    next.label.is_none()
        && !starts_with("set")
        && !starts_with("def")
        && (wants_body || wants_operand || carries_on)
}
