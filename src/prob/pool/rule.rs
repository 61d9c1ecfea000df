//! The vocabulary of a pool: dice, tests on their faces, and what modifiers do to them.

use std::ops::{Range, RangeInclusive};

use super::script::{self, Step};
use crate::prob::{Comparison, Refusal};

/// Tests and sorting read a die's face; the total adds its worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die {
    pub face: i64,
    pub worth: i64,
}

impl Die {
    pub fn showing(face: i64) -> Self {
        Self { face, worth: face }
    }

    /// This die with an extra roll added to it, less the penalty for penetrating.
    pub fn absorb(self, extra: Self, penalty: i64) -> Result<Self, Refusal> {
        let add = |a: i64, b: i64| {
            a.checked_add(b).and_then(|sum| sum.checked_sub(penalty)).ok_or(Refusal::Overflow)
        };
        Ok(Self { face: add(self.face, extra.face)?, worth: add(self.worth, extra.worth)? })
    }
}

/// The sum of the dice's worths.
pub fn total(dice: impl IntoIterator<Item = Die>) -> Result<i64, Refusal> {
    dice.into_iter().map(|die| i128::from(die.worth)).sum::<i128>().try_into().map_err(|_| Refusal::Overflow)
}

/// A condition on a face.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Compare(Comparison, i64),
    Among(Vec<RangeInclusive<i64>>),
}

impl Test {
    pub fn face(face: i64) -> Self {
        Self::Compare(Comparison::Equal, face)
    }

    pub fn passes(&self, die: Die) -> bool {
        match self {
            Self::Compare(comparison, target) => comparison.holds(die.face, *target),
            Self::Among(ranges) => ranges.iter().any(|range| range.contains(&die.face)),
        }
    }

    /// The numbers at which the answer changes.
    pub(super) fn thresholds(&self) -> Vec<i64> {
        match self {
            Self::Compare(_, target) => vec![*target],
            Self::Among(ranges) => ranges.iter().flat_map(|range| [*range.start(), *range.end()]).collect(),
        }
    }
}

/// Where the extra roll of an explosion goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Explosion {
    /// Into the pool, as a die of its own.
    Separate,
    /// Onto the die that caused it.
    Compound,
    /// Onto the die that caused it, less 1.
    Penetrate,
}

impl Explosion {
    pub fn penalty(self) -> i64 {
        i64::from(self == Self::Penetrate)
    }
}

/// Which dice a keep or drop picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    KeepHighest,
    KeepLowest,
    KeepMiddle,
    DropHighest,
    DropLowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    pub selection: Selection,
    pub count: u64,
}

impl Keep {
    /// The places, counted from the highest die, that survive a run of keeps and drops on `size` dice.
    pub fn window(keeps: &[Self], size: u64) -> Range<u64> {
        keeps.iter().fold(0..size, |Range { start, end }, keep| {
            let picked = keep.count.min(end - start);
            match keep.selection {
                Selection::KeepHighest => start..start + picked,
                Selection::KeepLowest => end - picked..end,
                Selection::DropHighest => start + picked..end,
                Selection::DropLowest => start..end - picked,
                Selection::KeepMiddle => {
                    let start = start + (end - start - picked) / 2;
                    start..start + picked
                }
            }
        })
    }
}

/// A change to a die that takes no further roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    RaiseTo(i64),
    LowerTo(i64),
    /// Worth 1 for a success, less 1 for a failure.
    Count {
        success: Test,
        failure: Option<Test>,
    },
    /// The steps of a script that change only what a die is worth.
    Score(Vec<Step>),
}

impl Change {
    pub fn apply(&self, die: Die) -> Die {
        match self {
            Self::RaiseTo(least) => Die::showing(die.face.max(*least)),
            Self::LowerTo(most) => Die::showing(die.face.min(*most)),
            Self::Count { success, failure } => {
                let failed = failure.as_ref().is_some_and(|failure| failure.passes(die));
                Die { worth: i64::from(success.passes(die)) - i64::from(failed), ..die }
            }
            Self::Score(steps) => script::scored(steps, die),
        }
    }
}

/// One modifier. Until it is checked against the die, its test is an `Option`: `None` asks for the
/// lowest face in a reroll and the highest in an explosion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule<T = Test> {
    Reroll { test: T, once: bool },
    Explode { test: T, explosion: Explosion },
    Change(Change),
    Keep(Keep),
}

impl<T> Rule<T> {
    /// Whether the rule can turn one die into several.
    pub fn adds_dice(&self) -> bool {
        matches!(self, Self::Explode { explosion: Explosion::Separate, .. })
    }

    pub fn as_keep(&self) -> Option<Keep> {
        if let Self::Keep(keep) = self { Some(*keep) } else { None }
    }

    pub fn as_change(&self) -> Option<&Change> {
        if let Self::Change(change) = self { Some(change) } else { None }
    }
}

/// A run of keeps, and the rules that follow it up to the next keep. The first stage has no keeps.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub keeps: Vec<Keep>,
    /// Positions among the rules that are not keeps.
    pub steps: Range<usize>,
}

/// The rules that act on single dice, and the stages in which they alternate with keeps.
pub(super) fn stages(rules: &[Rule]) -> (Vec<Rule>, Vec<Stage>) {
    let mut steps = Vec::new();
    let mut stages = vec![Stage { keeps: Vec::new(), steps: 0..0 }];
    for rule in rules {
        let last = stages.len() - 1;
        match rule.as_keep() {
            Some(keep) if last > 0 && stages[last].steps.is_empty() => stages[last].keeps.push(keep),
            Some(keep) => stages.push(Stage { keeps: vec![keep], steps: steps.len()..steps.len() }),
            None => {
                steps.push(rule.clone());
                stages[last].steps.end += 1;
            }
        }
    }
    (steps, stages)
}
