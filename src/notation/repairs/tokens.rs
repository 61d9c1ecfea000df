//! The tokens of a text in any dialect, as far as a repair needs them. Comments are left out.

use std::ops::Range;

use crate::notation::Span;

/// The words that start a statement in AnyDice's language, or end an expression there.
const BOUNDARIES: [&str; 8] = ["output", "named", "function", "loop", "result", "set", "if", "else"];

/// Each is a run of letters, a run of digits, a quotation, or one other character.
pub(super) struct Tokens<'a> {
    text: &'a str,
    spans: Vec<Span>,
    /// The first token of each row that has any.
    rows: Vec<usize>,
    is_anydice: bool,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str, is_anydice: bool) -> Self {
        let (mut spans, mut at) = (Vec::new(), 0);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
            let row = rest.find('\n').unwrap_or(rest.len());
            let (length, is_token) = match first {
                '\\' if is_anydice => rest[1..].find('\\').map_or((1, true), |end| (end + 2, false)),
                '#' if !is_anydice => (row, false),
                '"' => (rest[1..row].find('"').map_or(1, |end| end + 2), true),
                _ if first.is_ascii_digit() => (run(|c| c.is_ascii_digit()), true),
                _ if first.is_alphabetic() => (run(|c| c.is_alphabetic() || c == '_'), true),
                _ => (first.len_utf8(), !first.is_whitespace() && first != '\u{feff}'),
            };
            spans.extend(is_token.then_some(Span::new(at, at + length)));
            at += length;
        }
        let mut tokens = Self { text, spans, rows: Vec::new(), is_anydice };
        tokens.rows = (0..tokens.len()).filter(|token| tokens.starts_row(*token)).collect();
        tokens
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// The first token that ends after a place in the text, or else the last.
    pub fn at(&self, place: usize) -> Option<usize> {
        Some(self.spans.partition_point(|span| span.end <= place).min(self.len().checked_sub(1)?))
    }

    pub fn span(&self, token: usize) -> Span {
        self.spans.get(token).copied().unwrap_or(Span::new(self.text.len(), self.text.len()))
    }

    /// The empty stretches just before a token and just after it.
    pub fn before(&self, token: usize) -> Span {
        Span::new(self.span(token).start, self.span(token).start)
    }

    pub fn after(&self, token: usize) -> Span {
        Span::new(self.span(token).end, self.span(token).end)
    }

    /// The stretch of some tokens, of which there is at least one.
    pub fn over(&self, tokens: Range<usize>) -> Span {
        self.span(tokens.start).to(self.span(tokens.end - 1))
    }

    /// Its text, which is empty past the end.
    pub fn get(&self, token: usize) -> &'a str {
        self.span(token).text(self.text)
    }

    /// The text of the token before, which is empty at the start.
    pub fn previous(&self, token: usize) -> &'a str {
        token.checked_sub(1).map_or("", |before| self.get(before))
    }

    pub fn is_number(&self, token: usize) -> bool {
        self.get(token).starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_word(&self, token: usize) -> bool {
        self.get(token).starts_with(char::is_alphabetic)
    }

    pub fn is_variable(&self, token: usize) -> bool {
        self.is_word(token) && !self.get(token).contains(char::is_lowercase)
    }

    /// Whether a term can end with it.
    pub fn ends_term(&self, token: usize) -> bool {
        self.is_number(token)
            || self.is_variable(token)
            || [")", "]", "}", "%", "!"].contains(&self.get(token))
    }

    pub fn starts_term(&self, token: usize) -> bool {
        self.is_number(token) || self.is_variable(token) || ["(", "[", "{", "d"].contains(&self.get(token))
    }

    /// Whether there is no space between it and the token before.
    pub fn touches(&self, token: usize) -> bool {
        token > 0 && self.span(token - 1).end == self.span(token).start
    }

    pub fn starts_row(&self, token: usize) -> bool {
        token == 0
            || token >= self.len()
            || self.text[self.span(token - 1).end..self.span(token).start].contains('\n')
    }

    /// The tokens in the same row of the text.
    pub fn row(&self, token: usize) -> Range<usize> {
        if token >= self.len() {
            return token..token + 1;
        }
        let next = self.rows.partition_point(|first| *first <= token);
        self.rows[next - 1]..self.rows.get(next).copied().unwrap_or(self.len())
    }

    pub fn has_dice(&self, mut stretch: Range<usize>) -> bool {
        stretch.any(|token| self.get(token).eq_ignore_ascii_case("d"))
    }

    /// Whether no expression goes on from the token before into this one.
    pub fn is_boundary(&self, token: usize) -> bool {
        self.starts_row(token)
            || self.get(token) == ";"
            || (self.is_anydice && BOUNDARIES.contains(&self.get(token)))
    }

    /// The first token after this one that no expression goes on into.
    pub fn next_boundary(&self, token: usize) -> usize {
        (token + 1..).find(|own| self.is_boundary(*own)).unwrap_or(token + 1)
    }

    /// The bracket of any kind that closes this one, within its expression.
    pub fn partner(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.next_boundary(open)).find(|token| {
            depth += i32::from(is_opening(self.get(*token))) - i32::from(is_closing(self.get(*token)));
            depth == 0
        })
    }

    /// The tokens of a stretch that are outside any brackets within it, and the outermost of those brackets.
    pub fn outermost(&self, stretch: Range<usize>) -> Vec<usize> {
        let mut depth = 0;
        let is_outermost = |token: &usize| {
            depth -= i32::from(is_closing(self.get(*token)));
            let is_outside = depth <= 0;
            depth += i32::from(is_opening(self.get(*token)));
            is_outside
        };
        stretch.filter(is_outermost).collect()
    }
}

pub(super) fn is_opening(token: &str) -> bool {
    ["(", "[", "{"].contains(&token)
}

pub(super) fn is_closing(token: &str) -> bool {
    [")", "]", "}"].contains(&token)
}
