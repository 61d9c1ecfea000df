//! Which of two independent rolls is higher: one merge over running totals, never every pair.

use dashu_base::BitTest;
use serde::{Deserialize, Serialize};

use super::{Distribution, Fraction, Meter, Refusal, Tally, Weight, limit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
}

impl Comparison {
    pub fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

/// The ways in which one roll is above, equal to and below another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    pub wins: Weight,
    pub ties: Weight,
    pub losses: Weight,
    pub denominator: Weight,
}

impl Contest {
    /// The ways in which either roll was cut off.
    pub fn unresolved(&self) -> Weight {
        &self.denominator - &self.wins - &self.ties - &self.losses
    }

    /// So many of the ways, as a fraction of them all.
    pub fn share(&self, ways: &Weight) -> Fraction {
        Fraction::from_parts(ways.clone().into(), self.denominator.clone())
    }

    /// 1 where the comparison holds and 0 where it does not.
    pub fn decide(self, comparison: Comparison) -> Distribution {
        self.verdicts(comparison).map(i64::from)
    }

    /// Whether the comparison holds.
    pub(crate) fn verdicts(self, comparison: Comparison) -> Distribution<bool> {
        let verdicts = [(1, self.wins), (0, self.ties), (-1, self.losses)];
        let tally = verdicts.into_iter().map(|(sign, ways)| (comparison.holds(sign, 0), ways));
        Distribution::new(tally.collect(), self.denominator)
    }
}

impl<T: Ord + Clone> Distribution<T> {
    pub fn against(&self, other: &Self, meter: &Meter) -> Contest {
        let (mut wins, mut ties) = (Weight::ZERO, Weight::ZERO);
        for (row, (outcome, ways, lower)) in
            with_lower(self.tally().iter(), other.tally().iter(), T::lt).enumerate()
        {
            wins += ways * &lower;
            ties += ways * other.tally().weight_of(outcome);
            meter.tick(limit::words(ways).saturating_mul(limit::words(&lower)), row, self.tally().len());
        }
        let losses = self.resolved() * other.resolved() - &wins - &ties;
        Contest { wins, ties, losses, denominator: self.denominator() * other.denominator() }
    }

    /// The higher of this roll and an independent one.
    pub fn highest_with(&self, other: &Self, meter: &Meter) -> Result<Self, Refusal> {
        self.best_with(other, meter, |tally| Box::new(tally.iter()), T::lt)
    }

    /// The lower of this roll and an independent one.
    pub fn lowest_with(&self, other: &Self, meter: &Meter) -> Result<Self, Refusal> {
        self.best_with(other, meter, |tally| Box::new(tally.iter().rev()), T::gt)
    }

    /// An outcome is the best if this roll gives it and the other is no better, or if the other
    /// gives it and this one is worse.
    fn best_with(
        &self,
        other: &Self,
        meter: &Meter,
        worst_first: impl Fn(&Tally<T>) -> Entries<'_, T>,
        is_worse: impl Fn(&T, &T) -> bool,
    ) -> Result<Self, Refusal> {
        meter.check_deadline()?;
        let (a, b) = (self.tally(), other.tally());
        let denominator = self.denominator() * other.denominator();
        limit::reserve(a.len().max(b.len()) as f64, denominator.bit_len() as f64)?;
        let ours = with_lower(worst_first(a), worst_first(b), |theirs, ours| !is_worse(ours, theirs));
        let theirs = with_lower(worst_first(b), worst_first(a), &is_worse);
        let tally = ours.chain(theirs).enumerate().map(|(row, (outcome, ways, beaten))| {
            meter.tick(limit::words(ways).saturating_mul(limit::words(&beaten)), row, a.len() + b.len());
            (outcome.clone(), ways * beaten)
        });
        Ok(Self::new(tally.collect(), denominator))
    }
}

type Entries<'a, T> = Box<dyn Iterator<Item = &'a (T, Weight)> + 'a>;

/// Each of `entries` with the total weight of the `others` that are behind it.
fn with_lower<'a, T: 'a>(
    entries: impl Iterator<Item = &'a (T, Weight)>,
    others: impl Iterator<Item = &'a (T, Weight)>,
    is_behind: impl Fn(&T, &T) -> bool,
) -> impl Iterator<Item = (&'a T, &'a Weight, Weight)> {
    let mut others = others.peekable();
    let mut behind = Weight::ZERO;
    entries.map(move |(outcome, ways)| {
        while let Some((_, weight)) = others.next_if(|(other, _)| is_behind(other, outcome)) {
            behind += weight;
        }
        (outcome, ways, behind.clone())
    })
}
