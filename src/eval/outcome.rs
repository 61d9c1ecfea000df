//! What a roll can give, and where each such outcome stands in a table or on a chart.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

use super::Evaluated;
use super::faults::at;
use crate::notation::{Diagnostic, Span};
use crate::prob::pool::{self, Die};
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
    /// Several results of one throw, as `(d6, d8 > 4)` gives.
    Tuple(Arc<[Outcome]>),
    /// The dice of a pool, from the highest down. It is a value within a game, and never a result.
    #[doc(hidden)]
    Pool(Arc<[Die]>),
}

impl Outcome {
    /// Its value in arithmetic, where a yes is 1 and a no is 0.
    pub(super) fn number(&self) -> Fraction {
        match self {
            Self::Whole(number) => (*number).into(),
            Self::Fraction(fraction) => fraction.clone(),
            Self::YesNo(is_yes) => u8::from(*is_yes).into(),
            Self::Pool(dice) => dice.iter().map(|die| i128::from(die.worth)).sum::<i128>().into(),
            Self::Name(_) | Self::Tuple(_) => unreachable!("the checker let {self} be used as a number"),
        }
    }

    /// What a choice judges it by: its value, or that of its first part.
    pub(super) fn score(&self) -> Fraction {
        self.part(0).number()
    }

    /// The parts of a tuple. Anything else is its own only part.
    pub(super) fn parts(&self) -> &[Self] {
        if let Self::Tuple(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// A part of a tuple. The 0 that a sum of no tuples gives stands for each of its parts.
    pub(super) fn part(&self, place: usize) -> &Self {
        self.parts().get(place).unwrap_or(self)
    }

    pub(super) fn pool(mut dice: Vec<Die>) -> Self {
        dice.sort_unstable_by(|a, b| b.cmp(a));
        Self::Pool(dice.into())
    }

    /// The dice of a pool. A whole number is one die.
    pub(super) fn dice(&self) -> Result<Arc<[Die]>, Refusal> {
        if let Self::Pool(dice) = self { Ok(dice.clone()) } else { Ok([Die::showing(self.whole()?)].into()) }
    }

    /// A pool as its dice if those are wanted, and otherwise as its total.
    pub(super) fn with_dice(self, are_wanted: bool) -> Result<Self, Refusal> {
        match self {
            Self::Pool(_) if !are_wanted => self.whole().map(Self::Whole),
            Self::Whole(_) if are_wanted => self.dice().map(Self::Pool),
            other => Ok(other),
        }
    }

    /// Its value in arithmetic, if a 64-bit integer holds that.
    pub(super) fn whole(&self) -> Result<i64, Refusal> {
        match self {
            Self::Whole(number) => Ok(*number),
            Self::YesNo(is_yes) => Ok((*is_yes).into()),
            Self::Pool(dice) => pool::total(dice.iter().copied()),
            _ => Unit::Whole.outcome(&self.number()).ok_or(Refusal::Overflow),
        }
    }
}

/// Writes `7`, `7/2`, `yes`, the name, or `(7, yes)`.
impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(formatter),
            Self::Fraction(fraction) => fraction.fmt(formatter),
            Self::YesNo(is_yes) => formatter.pad(if *is_yes { "yes" } else { "no" }),
            Self::Name(name) => formatter.pad(name),
            Self::Tuple(parts) => formatter
                .pad(&format!("({})", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))),
            Self::Pool(dice) => {
                let faces: Vec<_> = dice.iter().map(|die| die.face.to_string()).collect();
                formatter.pad(&format!("{{{}}}", faces.join(", ")))
            }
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
        let whole = i64::try_from(fraction.numerator()).ok().filter(|_| fraction.is_int());
        whole.map_or(Self::Fraction(fraction), Self::Whole)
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
    /// Each outcome is at its position in the list. Tuples are placed so, and fractions that are too fine for a unit.
    Listed(Arc<IndexSet<Outcome>>),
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
            (Self::Listed(outcomes), _) => Some(outcomes.get_index_of(outcome)? as i64),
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
            Self::Listed(outcomes) => outcomes[place as usize].clone(),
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
