//! The one vocabulary of modifiers. Every modifier of every dialect is a [`Step`] or a few: a verb, and the dice that it
//! picks. What the verbs that roll nothing do to a die is written here, and nowhere else.

use super::die::{Die, Explosion, Selection, Test};
use crate::prob::{Comparison, Interval};

/// One thing that is done to a pool. `N` is the type of its numbers, which in a syntax tree are yet to be worked out.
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
    /// The highest face of the die, whatever the number is.
    TopFace,
    /// So many of the highest dice.
    Highest,
    /// So many of the lowest dice.
    Lowest,
    /// The lowest face of the die, whatever the number is.
    BottomFace,
    /// So many dice from the middle, with any odd one out left below them.
    Middle,
    /// The faces from the number up to this one.
    Through(i64),
    /// So many of the highest dice if there are more than that, and otherwise none.
    HighestOfMore,
    /// So many of the lowest dice if there are more than that, and otherwise none.
    LowestOfMore,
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
    /// Picked dice are worth 1 and the others 0. The picked dice have failed.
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

impl Step {
    /// A step about the dice whose faces pass a test.
    pub(crate) fn on_faces(verb: Verb, test: &Test) -> Self {
        match test {
            Test::Compare(comparison, target) => Self::new(verb, [(By::Face(*comparison), *target)]),
            Test::Among(runs) => {
                Self::new(verb, runs.iter().map(|run| (By::Through(*run.end()), *run.start())))
            }
        }
    }

    /// A keep or a drop of so many dice.
    pub(crate) fn on_places(selection: Selection, count: u64) -> Self {
        let (verb, by) = match selection {
            Selection::KeepHighest => (Verb::Keep, By::Highest),
            Selection::KeepLowest => (Verb::Keep, By::Lowest),
            Selection::KeepMiddle => (Verb::Keep, By::Middle),
            Selection::DropHighest => (Verb::Drop, By::Highest),
            Selection::DropLowest => (Verb::Drop, By::Lowest),
        };
        Self::new(verb, [(by, count.try_into().unwrap_or(i64::MAX))])
    }

    /// Makes plain drops, which have fast methods, of those that are sure to find more dice than they drop.
    /// It knows the keeps and drops of one pick each, which are all that stand beside them.
    pub(crate) fn settle(steps: &mut [Self], dice: u64) {
        let mut fewest = i64::try_from(dice).unwrap_or(i64::MAX);
        for step in steps {
            match (step.verb, &mut step.picks[..]) {
                (Verb::Keep, [(_, count)]) => fewest = fewest.min(*count),
                (Verb::Drop, [(by, count)]) => {
                    *by = by.among(fewest, *count).unwrap_or(*by);
                    fewest = if fewest > *count { fewest.saturating_sub(*count) } else { fewest.min(1) };
                }
                _ => {}
            }
        }
    }

    /// Whether a face is picked, whatever the other dice show.
    pub(super) fn picks_face(&self, face: i64) -> bool {
        self.picks.iter().any(|(by, number)| match by {
            By::Face(comparison) => comparison.holds(face, *number),
            By::Parity => face.rem_euclid(2) == *number,
            By::Through(last) => (*number..=*last).contains(&face),
            By::TopFace | By::BottomFace | By::Highest | By::Lowest | By::Middle => false,
            By::HighestOfMore | By::LowestOfMore => false,
        })
    }

    /// Writes in the faces that [`By::BottomFace`] and [`By::TopFace`] stand for. `None` if such a face is wanted, and
    /// the die has no limit at that end.
    pub(super) fn with_end_faces(&self, bottom: Option<i64>, top: Option<i64>) -> Option<Self> {
        let pick = |&(by, number): &(By, i64)| match by {
            By::BottomFace => Some((By::Face(Comparison::Equal), bottom?)),
            By::TopFace => Some((By::Face(Comparison::Equal), top?)),
            _ => Some((by, number)),
        };
        Some(Self { verb: self.verb, picks: self.picks.iter().map(pick).collect::<Option<_>>()? })
    }

    /// The faces that it names. A die with no limit must be followed past them all.
    pub(super) fn thresholds(&self) -> Vec<i64> {
        let mut faces = match self.verb {
            Verb::RaiseTo(face) | Verb::LowerTo(face) => vec![face],
            Verb::Score(Score::AtLeast(face) | Score::AtMost(face)) => vec![face],
            Verb::Score(Score::Successes | Score::Failures | Score::TakeOne | Score::Penalise { .. }) => {
                Vec::new()
            }
            Verb::Avoid | Verb::Reroll(_) | Verb::Explode(..) | Verb::Keep | Verb::Drop | Verb::Sets(_) => {
                Vec::new()
            }
        };
        for &(by, number) in &self.picks {
            match by {
                By::Face(_) | By::Parity => faces.push(number),
                By::Through(last) => faces.extend([number, last]),
                By::TopFace | By::BottomFace | By::Highest | By::Lowest | By::Middle => {}
                By::HighestOfMore | By::LowestOfMore => {}
            }
        }
        faces
    }

    /// Bounds on the faces after [`Self::change`], given those before it.
    pub(super) fn changed_faces(&self, before: Interval) -> Interval {
        match self.verb {
            Verb::RaiseTo(least) => before.highest_with(Interval::closed(least, least)),
            Verb::LowerTo(most) => before.lowest_with(Interval::closed(most, most)),
            Verb::Score(_) => before,
            Verb::Avoid | Verb::Reroll(_) | Verb::Explode(..) | Verb::Keep | Verb::Drop | Verb::Sets(_) => {
                before
            }
        }
    }

    /// Whether each die is picked. Ties go to the earliest rolled, so a keep holds on to the latest.
    pub(super) fn picked(&self, hand: &[Piece]) -> Vec<bool> {
        let mut picked: Vec<_> = hand.iter().map(|piece| self.picks_face(piece.die.face)).collect();
        for (by, count) in self.picks.iter().filter(|(by, _)| by.is_rank()) {
            let Some(by) = &by.among(hand.len() as i64, *count) else { continue };
            let better = |a: &usize, b: &usize| {
                let (first, second) = if *by == By::Lowest { (a, b) } else { (b, a) };
                let tie = if self.verb == Verb::Keep { b.cmp(a) } else { a.cmp(b) };
                hand[*first].die.face.cmp(&hand[*second].die.face).then(tie)
            };
            let count = usize::try_from(*count.max(&0)).unwrap_or(usize::MAX);
            let mut best_first: Vec<_> = (0..hand.len()).collect();
            best_first.sort_by(better);
            let passed_over = if *by == By::Middle { hand.len().saturating_sub(count) / 2 } else { 0 };
            for index in best_first.into_iter().skip(passed_over).take(count) {
                picked[index] = true;
            }
        }
        picked
    }

    /// Carries out a step that rolls nothing.
    pub(super) fn apply(&self, hand: &mut Vec<Piece>) {
        let mut picked = self.picked(hand).into_iter();
        match self.verb {
            Verb::Keep | Verb::Drop => hand.retain(|_| picked.next() == Some(self.verb == Verb::Keep)),
            Verb::Sets(least) => {
                for index in 0..hand.len() {
                    let face = hand[index].die.face;
                    let earlier = hand[..index].iter().filter(|piece| piece.die.face == face).count() as u64;
                    let counts = earlier + 1 == least && (self.picks.is_empty() || self.picks_face(face));
                    hand[index].die.worth = counts.into();
                }
            }
            _ => hand.iter_mut().zip(picked).for_each(|(piece, is_picked)| self.change(piece, is_picked)),
        }
    }

    /// Carries out a step that changes each die on its own.
    pub(super) fn change(&self, piece: &mut Piece, is_picked: bool) {
        match self.verb {
            Verb::RaiseTo(least) => piece.die = Die::showing(piece.die.face.max(least)),
            Verb::LowerTo(most) => piece.die = Die::showing(piece.die.face.min(most)),
            Verb::Score(score) => self.score(score, piece, is_picked),
            Verb::Avoid | Verb::Reroll(_) | Verb::Explode(..) | Verb::Keep | Verb::Drop | Verb::Sets(_) => {}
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
    /// Whether it picks dice by their place in the sorted pool, and not by their faces alone.
    pub fn is_rank(self) -> bool {
        matches!(self, Self::Highest | Self::Lowest | Self::Middle | Self::HighestOfMore | Self::LowestOfMore)
    }

    /// What it comes to among so many dice, if it picks any.
    pub(super) fn among(self, dice: i64, count: i64) -> Option<Self> {
        match self {
            Self::HighestOfMore => (dice > count).then_some(Self::Highest),
            Self::LowestOfMore => (dice > count).then_some(Self::Lowest),
            _ => Some(self),
        }
    }
}

impl<N> Step<N> {
    pub fn new(verb: Verb, picks: impl IntoIterator<Item = (By, N)>) -> Self {
        Self { verb, picks: picks.into_iter().collect() }
    }

    /// Changes every number of the picks.
    pub(crate) fn map<M>(&self, change: impl Fn(&N) -> M) -> Step<M> {
        Step::new(self.verb, self.picks.iter().map(|(by, number)| (*by, change(number))))
    }

    /// How it rolls new dice, if it rerolls or explodes.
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
        let looks_at_others = match self.verb {
            Verb::Sets(_) => true,
            Verb::Reroll(rolling) | Verb::Explode(rolling, _) => rolling.cap.is_some(),
            Verb::Avoid | Verb::Keep | Verb::Drop | Verb::RaiseTo(_) | Verb::LowerTo(_) | Verb::Score(_) => {
                false
            }
        };
        !looks_at_others && !self.has_rank()
    }
}
