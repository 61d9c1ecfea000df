//! What a roll can give, and where each such outcome stands in a table or on a chart.

use std::fmt;
use std::sync::Arc;

use super::Evaluated;
use super::faults::at;
use crate::notation::{Diagnostic, Span};
use crate::prob::{Fraction, Refusal, Unit};

/// One thing that a roll can give.
///
/// Outcomes are ordered so that they can be keys: by their variant first, and then by their value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// A whole number, as `2d6` gives.
    Whole(i64),
    /// An exact fraction, as `1d6/2` can give in Roll20.
    Fraction(Fraction),
    /// The answer to a question, as `d20 >= 11` gives.
    YesNo(bool),
    /// A named outcome, as `if d20 >= 11 then "hit" else "miss"` gives.
    Name(Arc<str>),
}

impl Outcome {
    /// Its value in arithmetic, where a yes is 1 and a no is 0.
    pub(super) fn number(&self) -> Fraction {
        match self {
            Self::Whole(number) => (*number).into(),
            Self::Fraction(fraction) => fraction.clone(),
            Self::YesNo(is_yes) => u8::from(*is_yes).into(),
            Self::Name(name) => unreachable!("the checker let the name {name:?} be used as a number"),
        }
    }

    /// Its value in arithmetic, if a 64-bit integer holds that.
    pub(super) fn whole(&self) -> Result<i64, Refusal> {
        match self {
            Self::Whole(number) => Ok(*number),
            Self::YesNo(is_yes) => Ok((*is_yes).into()),
            _ => Unit::Whole.outcome(&self.number()).ok_or(Refusal::Overflow),
        }
    }
}

/// Writes `7`, `7/2`, `yes` or the name.
impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(formatter),
            Self::Fraction(fraction) => fraction.fmt(formatter),
            Self::YesNo(is_yes) => formatter.pad(if *is_yes { "yes" } else { "no" }),
            Self::Name(name) => formatter.pad(name),
        }
    }
}

impl From<i64> for Outcome {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<bool> for Outcome {
    fn from(is_yes: bool) -> Self {
        Self::YesNo(is_yes)
    }
}

impl From<&str> for Outcome {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// A fraction that is a whole number becomes [`Outcome::Whole`].
impl From<Fraction> for Outcome {
    fn from(fraction: Fraction) -> Self {
        Unit::Whole.outcome(&fraction).map_or(Self::Fraction(fraction), Self::Whole)
    }
}

/// The axis of a finished result. It gives each outcome a whole number, its *place*, so that one summary, one table
/// and one chart serve results of every type.
#[derive(Clone, Debug)]
pub(crate) enum OutcomeScale {
    Numbers(Unit),
    /// A no is at 0, and a yes at 1.
    YesNo,
    /// Each name is at its position in the list.
    Names(Vec<String>),
}

impl OutcomeScale {
    /// `None` for an outcome that is not on this scale.
    pub fn place(&self, outcome: &Outcome) -> Option<i64> {
        match (self, outcome) {
            (Self::Numbers(Unit::Whole), Outcome::Whole(number)) => Some(*number),
            (Self::Numbers(unit), Outcome::Whole(_) | Outcome::Fraction(_)) => {
                unit.outcome(&outcome.number())
            }
            (Self::YesNo, Outcome::YesNo(is_yes)) => Some((*is_yes).into()),
            (Self::Names(names), Outcome::Name(name)) => {
                Some(names.iter().position(|own| **own == **name)? as i64)
            }
            _ => None,
        }
    }

    /// The outcome at a place that [`Self::place`] gave.
    pub fn outcome(&self, place: i64) -> Outcome {
        match self {
            Self::Numbers(Unit::Whole) => Outcome::Whole(place),
            Self::Numbers(unit) => unit.value(place).into(),
            Self::YesNo => Outcome::YesNo(place != 0),
            Self::Names(names) => names[place as usize].as_str().into(),
        }
    }

    /// The place of an outcome of the roll at `span`. Only a number can lack one, by being too large or too fine.
    pub(super) fn place_result(&self, outcome: &Outcome, span: Span) -> Evaluated<i64> {
        self.place(outcome).ok_or_else(|| match self {
            Self::Numbers(Unit::Fine) => Diagnostic::new(
                span,
                "A result with fractions is limited to 1,000,000,000, and its denominators to 50,000.",
            )
            .hint("Round it, for example with `floor(…)`."),
            _ => at(span)(Refusal::Overflow),
        })
    }
}
