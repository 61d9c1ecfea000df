//! A text with its dialect. This is the only place that tells the dialects apart.

use serde::{Deserialize, Serialize};

use super::limits::check_length;
use super::tabletop::{Platform, Reference};
use super::{Diagnostic, Program, Span, Token, anydice, avrae, dicewright, foundry, roll20};

/// References after this many get no field.
const MOST_FIELDS: usize = 100;

/// A language that rolls can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Dicewright's own notation.
    Dicewright,
    /// The programs of AnyDice.
    AnyDice,
    /// The formulas of the Roll20 virtual tabletop.
    Roll20,
    /// The formulas of Foundry Virtual Tabletop.
    Foundry,
    /// The formulas of the Avrae bot for Discord.
    Avrae,
}

impl Dialect {
    /// Every dialect, with our own first.
    pub const ALL: [Self; 5] = [Self::Dicewright, Self::AnyDice, Self::Roll20, Self::Foundry, Self::Avrae];

    /// The name that it goes by, in links and on the command line too.
    pub fn name(self) -> &'static str {
        match self.front_end() {
            FrontEnd::Own => "Dicewright",
            FrontEnd::AnyDice => "AnyDice",
            FrontEnd::Tabletop(platform) => platform.name,
        }
    }

    /// The dialect of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name))
    }

    fn platform(self) -> Option<&'static Platform> {
        if let FrontEnd::Tabletop(platform) = self.front_end() { Some(platform) } else { None }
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    pub text: String,
    /// Without one, an AnyDice program is recognised, and anything else is Dicewright's own.
    pub chosen: Option<Dialect>,
    /// Character references as they are written, each with the text that takes its place, and perhaps [`Self::EXACT`].
    pub values: Vec<(String, String)>,
}

/// A text that has been read. Nothing in it has been worked out.
pub(crate) enum Syntax {
    Lines(Program),
    /// The instructions of an AnyDice program, whose results are not known until it has been run.
    Code(anydice::code::Code),
}

impl<T: AsRef<str> + ?Sized> From<&T> for Source {
    fn from(text: &T) -> Self {
        Self { text: text.as_ref().to_owned(), ..Self::default() }
    }
}

impl Source {
    /// The name among the values that forbids rounding. No reference can be spelt so.
    pub const EXACT: &str = "exact";

    pub fn wants_exact(&self) -> bool {
        self.values.iter().any(|(name, _)| name == Self::EXACT)
    }

    /// Whether two sources differ in no more than whether they may be rounded.
    pub(crate) fn says_the_same(&self, other: &Self) -> bool {
        self.clone().allowing_rounding() == other.clone().allowing_rounding()
    }

    pub(crate) fn allowing_rounding(mut self) -> Self {
        self.values.retain(|(name, _)| name != Self::EXACT);
        self
    }

    pub fn dialect(&self) -> Dialect {
        self.chosen.unwrap_or_else(|| {
            let is_anydice = check_length(&self.text).is_ok() && anydice::recognises(&self.text);
            if is_anydice { Dialect::AnyDice } else { Dialect::Dicewright }
        })
    }

    /// A mistake in one line stays with that line, except in an AnyDice program, which fails as a whole.
    pub(crate) fn parse(&self) -> Result<Syntax, Diagnostic> {
        check_length(&self.text)?;
        Ok(match self.dialect().front_end() {
            FrontEnd::Own => Syntax::Lines(dicewright::parse(&self.text)),
            FrontEnd::AnyDice => Syntax::Code(anydice::compile(&self.text)?),
            FrontEnd::Tabletop(platform) => Syntax::Lines(platform.read(&self.text, &self.values).program()),
        })
    }

    /// The stretches to colour. A later one goes over an earlier one.
    pub fn tokens(&self) -> Vec<(Span, Token)> {
        match self.dialect().front_end() {
            FrontEnd::Own => dicewright::assist::tokens(&self.text),
            FrontEnd::AnyDice => anydice::tokens(&self.text),
            FrontEnd::Tabletop(platform) => platform.read(&self.text, &self.values).tokens,
        }
    }

    /// Its headings and controls, which only our own notation has.
    pub fn outline(&self) -> dicewright::Outline {
        let is_own = self.dialect() == Dialect::Dicewright && check_length(&self.text).is_ok();
        if is_own && self.text.contains(['#', '＃']) {
            dicewright::Outline::of(&self.text)
        } else {
            Default::default()
        }
    }

    /// The references and queries that can be given a value, in order. They include those in the values of others.
    pub fn fields(&self) -> Vec<Reference> {
        let platform = self.dialect().platform().filter(|_| check_length(&self.text).is_ok());
        let mut references =
            platform.map_or(Vec::new(), |platform| platform.read(&self.text, &self.values).references);
        references.truncate(MOST_FIELDS);
        references
    }

    /// Another platform that the text was plainly written for, and the mark that shows it.
    pub fn plainly_written_for(&self) -> Option<(Dialect, &'static str)> {
        let own = self.dialect().platform().map_or(&[][..], |platform| platform.marks);
        // `1@{2, 3}` is AnyDice too.
        let others = Dialect::ALL.into_iter().filter(|_| !anydice::recognises(&self.text));
        others
            .filter_map(|dialect| {
                Some((dialect, dialect.platform()?.marks_in(&self.text).find(|mark| !own.contains(mark))?))
            })
            .next()
    }
}
