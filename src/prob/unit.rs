//! How fractions become outcomes, so that one chart and one table serve them and whole numbers alike.

use serde::{Deserialize, Serialize};

use super::{Fraction, Tail, format, parse};

/// A multiple of 10,000 and of every number up to 16, so that the usual fractions fall on a step.
const FINE_STEPS: u64 = 720_720 * 10_000;

/// What an outcome of 1 stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Unit {
    #[default]
    Whole,
    /// A tiny step. An outcome stands for the simplest fraction that is nearer to it than to any other, which
    /// holds exactly every fraction of up to 1,000,000,000 with a denominator of up to 50,000.
    Fine,
}

impl Unit {
    /// The outcomes from one whole number to the next.
    pub fn steps(self) -> u64 {
        if self == Self::Whole { 1 } else { FINE_STEPS }
    }

    /// The outcome that stands for exactly this value, if there is one.
    pub fn outcome(self, value: &Fraction) -> Option<i64> {
        let outcome = (value * Fraction::from(self.steps())).round().try_into().ok()?;
        (self.value(outcome) == *value).then_some(outcome)
    }

    pub fn value(self, outcome: i64) -> Fraction {
        let edge = |side: i128| {
            Fraction::from_parts((2 * i128::from(outcome) + side).into(), (2 * self.steps()).into())
        };
        if self == Self::Whole { outcome.into() } else { Fraction::simplest_in(edge(-1), edge(1)) }
    }

    /// `12`, `3.5` or `7/3`.
    pub fn text(self, outcome: i64) -> String {
        match self {
            Self::Whole => format::outcome(outcome),
            Self::Fine => format::plain(&self.value(outcome)),
        }
    }

    /// An outcome as [`Self::text`] writes it, or "yes" or "no" if it answers a question.
    pub fn text_or_verdict(self, outcome: i64, is_yes_no: bool) -> String {
        match (is_yes_no, outcome) {
            (true, 0) => "no".to_owned(),
            (true, _) => "yes".to_owned(),
            _ => self.text(outcome),
        }
    }

    /// "3.5 or more".
    pub fn phrase(self, tail: Tail, target: i64) -> String {
        tail.around(&self.text(target))
    }

    /// As it would be typed: without separators.
    pub fn typed(self, outcome: i64) -> String {
        self.text(outcome).replace(',', "")
    }

    /// A typed outcome.
    pub fn read(self, text: &str) -> Option<i64> {
        match self {
            Self::Whole => parse::whole(text),
            Self::Fine => self.outcome(&parse::fraction(text)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_within_the_limits_survive_exactly() {
        for denominator in (1..=50_000u32).step_by(97).chain([49_999, 50_000]) {
            for numerator in [1, -7, 12_345, 999_999_937 * i64::from(denominator) + 1] {
                let value = Fraction::from_parts(numerator.into(), denominator.into());
                let outcome = Unit::Fine.outcome(&value).unwrap();
                assert_eq!(Unit::Fine.read(&Unit::Fine.text(outcome)), Some(outcome), "{value}");
            }
        }
        assert_eq!(Unit::Fine.outcome(&"1/1000000007".parse().unwrap()), None);
        assert_eq!(Unit::Whole.outcome(&"1/2".parse().unwrap()), None);
    }
}
