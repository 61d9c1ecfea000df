//! A position in one row of chat, and the numbers, labels and comments that every platform reads alike.

use super::{Platform, Term};
use crate::notation::limits::too_many_digits;
use crate::notation::{Diagnostic, Span, Token, excerpt};
use crate::prob::parse;

pub type Read<T> = Result<T, Diagnostic>;

/// Stands for a character reference that has no value.
pub(super) const UNKNOWN: &str = "\u{fffc}";

/// What [`Reader::peek`] gives at the end.
const END: char = '\n';

pub struct Reader<'a> {
    pub(super) platform: &'static Platform,
    pub(super) text: &'a str,
    /// Each with the text that it came from. There is at least one.
    pub(super) characters: Vec<(char, Span)>,
    pub at: usize,
    pub(super) depth: usize,
    pub(super) has_command: bool,
    pub advice: Vec<Diagnostic>,
    pub ignores_text: bool,
    /// Plain words after the formula.
    pub comment: Option<String>,
    pub tokens: Vec<(Span, Token)>,
    /// The modifier that the first term is to get if it is `1d20`, and the word that asks for it.
    pub advantage: Option<(bool, Span)>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(platform: &'static Platform, text: &'a str, characters: Vec<(char, Span)>) -> Self {
        let (advice, tokens) = (Vec::new(), Vec::new());
        Self {
            platform,
            text,
            characters,
            at: 0,
            depth: 0,
            has_command: false,
            advice,
            ignores_text: false,
            comment: None,
            tokens,
            advantage: None,
        }
    }

    pub(super) fn filled_in(&self) -> String {
        self.between(0, self.characters.len())
    }

    pub fn between(&self, start: usize, end: usize) -> String {
        self.characters[start..end].iter().map(|(c, _)| c).collect()
    }

    /// The character so far ahead, in lower case if case is free.
    pub fn ahead(&self, distance: usize) -> char {
        let c = self.characters.get(self.at + distance).map_or(END, |(c, _)| *c);
        if self.platform.ignores_case { c.to_ascii_lowercase() } else { c }
    }

    pub fn peek(&self) -> char {
        self.ahead(0)
    }

    pub fn is_at_end(&self) -> bool {
        self.at >= self.characters.len()
    }

    pub fn sees(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(distance, c)| self.ahead(distance) == c)
    }

    /// Whether a reference without a value comes next.
    pub fn is_at_reference(&self) -> bool {
        self.sees(UNKNOWN)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    /// The meaning of the first of these texts that comes next.
    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(text, _)| self.eat(text)).map(|(_, meaning)| *meaning)
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> String {
        let start = self.at;
        while !self.is_at_end() && test(self.peek()) {
            self.at += 1;
        }
        self.between(start, self.at)
    }

    pub fn spaces(&mut self) {
        self.take_while(|c| c == ' ');
    }

    /// Blanks out the characters since `start`, which have been dealt with.
    pub fn blank_since(&mut self, start: usize) {
        self.colour(start, Token::Keyword);
        self.characters[start..self.at].iter_mut().for_each(|(c, _)| *c = ' ');
    }

    /// From `start` to the position, or the character there if that is nothing.
    pub fn since(&self, start: usize) -> Span {
        let span = |index: usize| self.characters[index.min(self.characters.len() - 1)].1;
        span(start).to(span(self.at.max(start + 1) - 1))
    }

    pub fn colour(&mut self, start: usize, token: Token) {
        self.tokens.push((self.since(start), token));
    }

    pub fn error(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.since(start), message)
    }

    /// The text since `start`, short enough for a message.
    pub fn quote(&self, start: usize) -> String {
        excerpt(self.between(start, self.at).trim(), 40)
    }

    /// For text whose meaning on the platform is not known for sure.
    pub fn unconfirmed(&self, start: usize, what: &str, hint: &str) -> Diagnostic {
        self.error(
            start,
            format!("What {} does with {what} is unconfirmed, so it is not guessed.", self.platform.name),
        )
        .hint(hint)
    }

    /// Warns that the text since `start` does nothing.
    pub fn ignored(&mut self, start: usize, why: &str) {
        if self.advice.len() < 3 {
            let note = self
                .error(start, format!("{} silently ignores `{}`.", self.platform.name, self.quote(start)));
            self.advice.push(if why.is_empty() { note } else { note.hint(why) });
        }
        self.ignores_text = true;
        self.colour(start, Token::Comment);
    }

    /// Names the first reference without a value since `start`, if there is one.
    pub fn check_references(&self, start: usize) -> Read<()> {
        let is_unknown =
            |(c, span): &&(char, Span)| UNKNOWN.starts_with(*c) && span.text(self.text) != UNKNOWN;
        let Some((_, span)) = self.characters[start..self.at].iter().find(is_unknown) else { return Ok(()) };
        Err(Diagnostic::new(
            *span,
            format!("`{}` is character data, which has no value here.", excerpt(span.text(self.text), 60)),
        )
        .hint("Give it a value, or write a number in its place."))
    }

    #[inline(never)]
    pub fn unexpected(&mut self, wanted: &str) -> Diagnostic {
        let start = self.at;
        if self.is_at_end() {
            return self.error(start, format!("Expected {wanted} after this."));
        }
        if self.take_while(char::is_alphanumeric).is_empty() {
            self.at += 1;
        }
        let found = if self.quote(start).is_empty() {
            "a space".to_owned()
        } else {
            format!("`{}`", self.quote(start))
        };
        let error = self.error(start, format!("{} expects {wanted} here, not {found}.", self.platform.name));
        self.check_references(start).err().unwrap_or(error)
    }

    pub fn close(&mut self, bracket: &str) -> Read<()> {
        self.spaces();
        if self.eat(bracket) { Ok(()) } else { Err(self.unexpected(&format!("`{bracket}`"))) }
    }

    pub fn integer(&mut self) -> Read<Option<i64>> {
        let (start, digits) = (self.at, self.take_while(|c| c.is_ascii_digit()));
        let too_large = |_| too_many_digits(self.since(start));
        if digits.is_empty() { Ok(None) } else { digits.parse().map(Some).map_err(too_large) }
    }

    /// A number, which may have decimals.
    pub fn number(&mut self) -> Read<Term> {
        let (start, whole) = (self.at, self.integer()?);
        let has_decimals = self.ahead(1).is_ascii_digit() && self.eat(".");
        self.take_while(|c| has_decimals && c.is_ascii_digit());
        if whole.is_none() && !has_decimals {
            return Err(self.unexpected("a number or dice"));
        }
        self.colour(start, Token::Number);
        let value = parse::decimal(&format!("0{}", self.between(start, self.at)));
        Ok(Term::constant(
            value.ok_or_else(|| self.error(start, "This number has too many digits."))?,
            self.since(start),
        ))
    }

    /// Passes over one `[label]`, if there is one.
    pub fn label(&mut self) -> bool {
        let start = self.at;
        if self.sees("[[") || !self.eat("[") {
            return false;
        }
        self.take_while(|c| c != ']');
        if self.eat("]") {
            self.colour(start, Token::Comment);
        } else {
            self.at = start;
        }
        self.at > start
    }

    /// Passes over any labels, but not over spaces that lead to none.
    pub fn labels(&mut self) {
        loop {
            let end = self.at;
            self.spaces();
            if !self.label() {
                return self.at = end;
            }
        }
    }

    pub fn sees_after_spaces(&self, wanted: char) -> bool {
        (0..).map(|distance| self.ahead(distance)).find(|c| *c != ' ') == Some(wanted)
    }

    /// Takes the text up to `end` as a comment, with a warning if it looks like part of the formula.
    pub fn comment_up_to(&mut self, end: &str) {
        let is_attached = self.at > 0 && self.characters[self.at - 1].0 != ' ' && self.peek() != ' ';
        self.spaces();
        let start = self.at;
        while !self.is_at_end() && !self.sees(end) {
            self.at += 1;
        }
        let text = self.between(start, self.at);
        let first_word = text.split(' ').next().unwrap_or_default();
        if text.is_empty() {
            return;
        }
        if is_attached || first_word.contains(|c: char| c.is_ascii_digit() || "!<>=+*/".contains(c)) {
            self.ignored(start, "It takes whatever follows a complete formula as a comment.");
        } else {
            self.comment = Some(self.since(start).text(self.text).to_owned());
            self.colour(start, Token::Comment);
        }
    }
}
