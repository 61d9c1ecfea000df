//! The vocabulary of a script, and what its steps that roll nothing do to a hand.

use crate::prob::Comparison;
use crate::prob::pool::{Die, Explosion};

/// In the syntax tree its numbers are still to be worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<N = i64> {
    pub verb: Verb,
    /// The step is about every die that any of these picks.
    pub picks: Vec<(By, N)>,
}

/// How dice are picked, given a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Face(Comparison),
    /// Faces that leave the number as their remainder when halved.
    Parity,
    /// The number is not used.
    TopFace,
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Every die that is ever rolled is rerolled until it shows another face. It can only come first.
    Avoid,
    Reroll(Rolling),
    Explode(Rolling, Explosion),
    Keep,
    Drop,
    /// Changes the face, and so what later steps see.
    RaiseTo(i64),
    LowerTo(i64),
    Score(Score),
    /// The result is the number of picked faces that at least so many dice show.
    Sets(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rolling {
    /// Whether the new dice can be picked in their turn.
    pub again: bool,
    /// The most new dice in all. They go to the earliest picks.
    pub cap: Option<u64>,
}

impl Rolling {
    pub const ONCE: Self = Self { again: false, cap: None };
    pub const AGAIN: Self = Self { again: true, cap: None };
}

/// A change to what dice are worth, which leaves their faces alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Picked dice are worth 1 and the others 0. The others have missed.
    Successes,
    /// The same, but the picked dice have failed.
    Failures,
    /// Picked dice are worth 1 less.
    TakeOne,
    /// Picked dice fail or, with no picks, those that missed. Every failure is then worth −1, or minus its face.
    Penalise {
        by_face: bool,
    },
    AtLeast(i64),
    AtMost(i64),
}

/// A die in a hand. Pieces sort roughly in the order that they were rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    /// The step and the round that it was rolled in, if that can matter. The dice of one batch are interchangeable.
    pub batch: (u16, u16),
    /// Whether the present step has yet to explode it.
    pub is_fresh: bool,
    pub die: Die,
    pub has_missed: bool,
    pub has_failed: bool,
}

impl From<Die> for Piece {
    fn from(die: Die) -> Self {
        Self { batch: (0, 0), is_fresh: true, die, has_missed: false, has_failed: false }
    }
}

/// A die that has not been scored yet, under steps that only score.
pub fn scored(steps: &[Step], die: Die) -> Die {
    let mut hand = vec![Piece::from(die)];
    steps.iter().for_each(|step| step.apply(&mut hand));
    hand[0].die
}

impl Step {
    /// Whether a face is picked, whatever the other dice show.
    pub(super) fn picks_face(&self, face: i64) -> bool {
        self.picks.iter().any(|(by, number)| match by {
            By::Face(comparison) => comparison.holds(face, *number),
            By::Parity => face.rem_euclid(2) == *number,
            _ => false,
        })
    }

    pub(in crate::prob) fn thresholds(&self) -> Vec<i64> {
        let limit = match self.verb {
            Verb::Score(Score::AtLeast(number) | Score::AtMost(number)) => Some(number),
            _ => None,
        };
        self.picks.iter().map(|(_, number)| *number).chain(limit).collect()
    }

    /// Whether each die is picked. Ties go to the earliest rolled, so a keep holds on to the latest.
    pub(super) fn picked(&self, hand: &[Piece]) -> Vec<bool> {
        let mut picked: Vec<_> = hand.iter().map(|piece| self.picks_face(piece.die.face)).collect();
        for (by, count) in self.picks.iter().filter(|(by, _)| by.is_rank()) {
            let better = |a: &usize, b: &usize| {
                let (first, second) = if *by == By::Lowest { (a, b) } else { (b, a) };
                let tie = if self.verb == Verb::Keep { b.cmp(a) } else { a.cmp(b) };
                hand[*first].die.face.cmp(&hand[*second].die.face).then(tie)
            };
            let count = usize::try_from(*count.max(&0)).unwrap_or(usize::MAX);
            let mut best_first: Vec<_> = (0..hand.len()).collect();
            best_first.sort_by(better);
            best_first.into_iter().take(count).for_each(|index| picked[index] = true);
        }
        picked
    }

    /// Carries out a step that rolls nothing.
    pub(super) fn apply(&self, hand: &mut Vec<Piece>) {
        let mut picked = self.picked(hand).into_iter();
        match self.verb {
            Verb::Keep | Verb::Drop => hand.retain(|_| picked.next() == Some(self.verb == Verb::Keep)),
            Verb::RaiseTo(least) => {
                hand.iter_mut().for_each(|piece| piece.die = Die::showing(piece.die.face.max(least)))
            }
            Verb::LowerTo(most) => {
                hand.iter_mut().for_each(|piece| piece.die = Die::showing(piece.die.face.min(most)))
            }
            Verb::Score(score) => {
                hand.iter_mut().zip(picked).for_each(|(piece, is_picked)| self.score(score, piece, is_picked))
            }
            Verb::Sets(least) => {
                for index in 0..hand.len() {
                    let face = hand[index].die.face;
                    let earlier = hand[..index].iter().filter(|piece| piece.die.face == face).count() as u64;
                    let counts = earlier + 1 == least && (self.picks.is_empty() || self.picks_face(face));
                    hand[index].die.worth = counts.into();
                }
            }
            Verb::Avoid | Verb::Reroll(_) | Verb::Explode(..) => {}
        }
    }

    fn score(&self, score: Score, piece: &mut Piece, is_picked: bool) {
        let Piece { die: Die { face, worth }, has_missed, has_failed, .. } = piece;
        match score {
            Score::Successes => {
                (*worth, *has_missed, *has_failed) = (is_picked.into(), !is_picked, *has_failed && !is_picked)
            }
            Score::Failures => {
                (*worth, *has_missed, *has_failed) = (is_picked.into(), *has_missed && !is_picked, is_picked)
            }
            Score::TakeOne => *worth = worth.saturating_sub(is_picked.into()),
            Score::Penalise { by_face } => {
                *has_failed |= if self.picks.is_empty() { *has_missed } else { is_picked };
                if *has_failed {
                    *worth = if by_face { face.saturating_neg() } else { -1 };
                }
            }
            Score::AtLeast(least) if *face < least => *worth = least,
            Score::AtMost(most) if *face > most => *worth = most,
            Score::AtLeast(_) | Score::AtMost(_) => {}
        }
    }
}

impl By {
    pub fn is_rank(self) -> bool {
        matches!(self, Self::Highest | Self::Lowest)
    }
}

impl<N> Step<N> {
    pub fn new(verb: Verb, picks: impl IntoIterator<Item = (By, N)>) -> Self {
        Self { verb, picks: picks.into_iter().collect() }
    }

    pub fn rolling(&self) -> Option<Rolling> {
        if let Verb::Reroll(rolling) | Verb::Explode(rolling, _) = self.verb { Some(rolling) } else { None }
    }

    pub fn is_score(&self) -> bool {
        matches!(self.verb, Verb::Score(_))
    }

    pub(super) fn has_rank(&self) -> bool {
        self.picks.iter().any(|(by, _)| by.is_rank())
    }

    /// Whether what happens to one die does not depend on the others.
    pub fn is_per_die(&self) -> bool {
        !self.has_rank()
            && !matches!(self.verb, Verb::Sets(_))
            && self.rolling().is_none_or(|rolling| rolling.cap.is_none())
    }
}
