//! Modifiers sorted by how they act, which is all that the fast methods need to know of them.
//!
//! Every verb that changes single dice is one effect here, so a new one needs nothing from those methods.

use std::borrow::Borrow;
use std::ops::Range;

use super::die::{Die, Explosion, Keep, Selection, Test};
use super::step::{By, Piece, Rolling, Step, Verb};
use crate::prob::{Comparison, Interval};

#[derive(Clone, Debug)]
pub(super) enum Effect {
    Reroll { test: Test, once: bool },
    Explode { test: Test, explosion: Explosion },
    Change(DieChange),
    Keep(Keep),
}

impl Effect {
    /// The effect of the steps of one modifier. `None` if no fast method covers them.
    pub fn of(steps: &[Step]) -> Option<Self> {
        let is_change = |step: &Step| {
            step.is_per_die()
                && step.rolling().is_none()
                && !matches!(step.verb, Verb::Avoid | Verb::Keep | Verb::Drop)
        };
        if steps.iter().all(is_change) {
            return Some(Self::Change(DieChange(steps.to_vec())));
        }
        let [step] = steps else { return None };
        match step.verb {
            Verb::Reroll(Rolling { again, cap: None }) => {
                Some(Self::Reroll { test: test(step)?, once: !again })
            }
            Verb::Explode(Rolling::AGAIN, explosion) => Some(Self::Explode { test: test(step)?, explosion }),
            Verb::Keep | Verb::Drop => keep(step).map(Self::Keep),
            _ => None,
        }
    }

    /// Whether it can turn one die into several.
    pub fn adds_dice(&self) -> bool {
        matches!(self, Self::Explode { explosion: Explosion::Separate, .. })
    }

    pub fn as_change(&self) -> Option<&DieChange> {
        if let Self::Change(change) = self { Some(change) } else { None }
    }
}

/// The faces that a step picks, if they are one comparison or a list.
fn test(step: &Step) -> Option<Test> {
    if let [(By::Face(comparison), number)] = step.picks[..] {
        return Some(Test::Compare(comparison, number));
    }
    let faces = |&(by, number): &(By, i64)| match by {
        By::Face(Comparison::Equal) => Some(number..=number),
        By::Through(last) => Some(number..=last),
        _ => None,
    };
    step.picks.iter().map(faces).collect::<Option<_>>().map(Test::Among)
}

/// The dice that a keep or a drop leaves, if they are neighbours in the sorted pool.
fn keep(step: &Step) -> Option<Keep> {
    let [(by, count)] = step.picks[..] else { return None };
    let selection = match (step.verb, by) {
        (Verb::Keep, By::Highest) => Selection::KeepHighest,
        (Verb::Keep, By::Lowest) => Selection::KeepLowest,
        (Verb::Keep, By::Middle) => Selection::KeepMiddle,
        (Verb::Drop, By::Highest) => Selection::DropHighest,
        (Verb::Drop, By::Lowest) => Selection::DropLowest,
        _ => return None,
    };
    Some(Keep { selection, count: count.max(0) as u64 })
}

/// Steps that change each die on its own, and roll nothing. They stay together, since a score can depend on the last.
#[derive(Clone, Debug)]
pub(super) struct DieChange(Vec<Step>);

impl DieChange {
    pub fn apply(&self, die: Die) -> Die {
        let mut piece = Piece::from(die);
        for step in &self.0 {
            let is_picked = step.picks_face(piece.die.face);
            step.change(&mut piece, is_picked);
        }
        piece.die
    }

    /// Whether it changes only what dice are worth, as a count of successes does.
    pub fn is_score(&self) -> bool {
        self.0.iter().all(Step::is_score)
    }

    /// Bounds on the faces after the change, given those before it.
    pub fn faces(&self, before: Interval) -> Interval {
        self.0.iter().fold(before, |faces, step| step.changed_faces(faces))
    }

    /// Whether it surely leaves alone every die that shows this face or a higher one.
    pub fn spares_from(&self, face: i64) -> bool {
        self.0.iter().all(|step| matches!(step.verb, Verb::RaiseTo(least) if least <= face))
    }
}

/// A die after some changes, one after another.
pub(super) fn changed(changes: &[impl Borrow<DieChange>], die: Die) -> Die {
    changes.iter().fold(die, |die, change| change.borrow().apply(die))
}

/// A run of keeps, and the effects that follow it up to the next keep. The first stage has no keeps.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub keeps: Vec<Keep>,
    /// Positions among the effects that act on single dice.
    pub per_die: Range<usize>,
}

/// The effects that act on single dice, and the stages in which they alternate with keeps.
pub(super) fn stages(effects: &[Effect]) -> (Vec<Effect>, Vec<Stage>) {
    let mut per_die = Vec::new();
    let mut stages = vec![Stage { keeps: Vec::new(), per_die: 0..0 }];
    for effect in effects {
        let last = stages.len() - 1;
        match effect {
            Effect::Keep(keep) if last > 0 && stages[last].per_die.is_empty() => {
                stages[last].keeps.push(*keep)
            }
            Effect::Keep(keep) => {
                stages.push(Stage { keeps: vec![*keep], per_die: per_die.len()..per_die.len() })
            }
            _ => {
                per_die.push(effect.clone());
                stages[last].per_die.end += 1;
            }
        }
    }
    (per_die, stages)
}
