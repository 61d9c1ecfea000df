//! Dice in a pool, tests on their faces, and the places in a sorted pool that a keep leaves.

use std::ops::{Range, RangeInclusive};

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
