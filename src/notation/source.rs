//! A text with its dialect, and the front end that each dialect has.

use serde::{Deserialize, Serialize};

use super::tabletop::Platform;
use super::{
    Diagnostic, MAX_CHARACTERS, MAX_NESTING, MAX_RESULTS, Program, Span, anydice, avrae, dicewright, foundry,
    roll20,
};
use crate::prob::Meter;
use crate::prob::format::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    Dicewright,
    AnyDice,
    Roll20,
    Foundry,
    Avrae,
}

impl Dialect {
    pub const ALL: [Self; 5] = [Self::Dicewright, Self::AnyDice, Self::Roll20, Self::Foundry, Self::Avrae];

    /// In links and on the command line, letter case is free.
    pub fn name(self) -> &'static str {
        match self.front_end() {
            FrontEnd::Own => "Dicewright",
            FrontEnd::AnyDice => "AnyDice",
            FrontEnd::Tabletop(platform) => platform.name,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    fn front_end(self) -> FrontEnd {
        match self {
            Self::Dicewright => FrontEnd::Own,
            Self::AnyDice => FrontEnd::AnyDice,
            Self::Roll20 => FrontEnd::Tabletop(&roll20::PLATFORM),
            Self::Foundry => FrontEnd::Tabletop(&foundry::PLATFORM),
            Self::Avrae => FrontEnd::Tabletop(&avrae::PLATFORM),
        }
    }
}

enum FrontEnd {
    Own,
    AnyDice,
    Tabletop(&'static Platform),
}

/// What a stretch of text is coloured as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Dice,
    Number,
    Keyword,
    Function,
    /// A named outcome, a label or a character reference.
    Text,
    /// A comment or a remark.
    Comment,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub text: String,
    /// Without one, an AnyDice program is recognised, and anything else is Dicewright's own.
    pub chosen: Option<Dialect>,
    /// Character references as they are written, each with the text that takes its place.
    pub values: Vec<(String, String)>,
}

impl<T: AsRef<str> + ?Sized> From<&T> for Source {
    fn from(text: &T) -> Self {
        Self { text: text.as_ref().to_owned(), ..Self::default() }
    }
}

impl Source {
    pub fn dialect(&self) -> Dialect {
        self.chosen.unwrap_or_else(|| {
            let is_anydice = check_length(&self.text).is_ok() && anydice::recognises(&self.text);
            if is_anydice { Dialect::AnyDice } else { Dialect::Dicewright }
        })
    }

    /// A mistake in one line stays with that line, except in an AnyDice program, which is run here and fails as a whole.
    pub fn read(&self, meter: &Meter) -> Result<Program, Diagnostic> {
        check_length(&self.text)?;
        match self.dialect().front_end() {
            FrontEnd::Own => Ok(dicewright::parse(&self.text)),
            FrontEnd::AnyDice => anydice::run(&self.text, meter),
            FrontEnd::Tabletop(platform) => Ok(platform.read(self).0),
        }
    }

    /// The stretches to colour. A later one goes over an earlier one.
    pub fn tokens(&self) -> Vec<(Span, Token)> {
        match self.dialect().front_end() {
            FrontEnd::Own => dicewright::assist::tokens(&self.text),
            FrontEnd::AnyDice => anydice::tokens(&self.text),
            FrontEnd::Tabletop(platform) => platform.read(self).1,
        }
    }

    /// The different character references in the text, in order.
    pub fn references(&self) -> Vec<&str> {
        match self.dialect().front_end() {
            FrontEnd::Tabletop(platform) => platform.references(&self.text),
            _ => Vec::new(),
        }
    }
}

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
