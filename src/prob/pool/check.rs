//! Checks each layered modifier against the faces of the die as modified so far, and fills in its default.

use super::depth::{Allowance, Depth};
use super::die::{Die, Explosion};
use super::effect::Effect;
use super::single::Single;
use super::step::{Step, Verb};
use crate::prob::{Distribution, Interval, Meter, Refusal};

/// The most extra rolls that are followed only to get past a number that a later modifier names.
pub const MOST_ROLLS_TO_A_THRESHOLD: u64 = 1000;

/// What to make of a count of successes that every face meets, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// It is an error, since such a count is most likely a slip.
    Strict,
    /// It is allowed, since it will happen at the ends of a range of targets.
    Lenient,
}

/// Why a modifier makes no sense for its die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    EveryFaceMeets,
    /// No face meets the condition, and these are the bounds of the faces.
    NoFaceMeets(Interval),
    /// The default is the highest or lowest face, and there is none.
    NoExtremeFace,
    /// The modifier changes what a die is worth, and the dice are already being counted.
    AfterCount,
    /// It names a number that a compounding die needs too many extra rolls to reach.
    TooFar,
    Refused(Refusal),
    /// Its steps have a meaning only in a script.
    NeedsScript,
}

/// Layered modifiers that make sense for their die.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(super) effects: Vec<Effect>,
    /// With this many extra rolls for each die, an end of the total that has a limit has reached it.
    pub(super) floor: usize,
}

impl Rules {
    /// `reach` bounds the faces of `base`, those that were cut off included. An error comes with the
    /// position of the modifier at fault.
    pub(crate) fn fit(
        base: &Distribution,
        mut reach: Interval,
        modifiers: &[Vec<Step>],
        strictness: Strictness,
        depth: Depth,
        meter: &Meter,
    ) -> Result<Self, (usize, Fault)> {
        // Two extra rolls show a first explosion, and that it can happen again.
        let mut checked = Self { effects: Vec::new(), floor: 2 };
        if modifiers.is_empty() {
            return Ok(checked);
        }
        let depth = if let Depth::Unlimited { .. } = depth { Depth::Unlimited { bits: 0 } } else { depth };
        let unmodified = Single::new(base, &[], Allowance { depth, dice: 1, floor: 0 }, meter);
        let mut single = unmodified.map_err(|refusal| (0, Fault::Refused(refusal)))?;
        for (position, steps) in modifiers.iter().enumerate() {
            let later = &modifiers[position + 1..];
            let mut check = || {
                let effect = checked.admit(steps, strictness, &single.die, reach)?;
                if depth == (Depth::Unlimited { bits: 0 }) {
                    reach = checked.follow(&effect, &single.die, reach, later)?;
                }
                let before = single.die.clone();
                if later.iter().flatten().any(|step| !matches!(step.verb, Verb::Keep | Verb::Drop)) {
                    single
                        .push(&effect, Allowance { depth, dice: 1, floor: checked.floor }, meter)
                        .map_err(Fault::Refused)?;
                }
                checked.push(effect, &before);
                Ok(())
            };
            check().map_err(|fault| (position, fault))?;
        }
        Ok(checked)
    }

    /// The effect of a modifier on a die, if it makes sense there.
    fn admit(
        &self,
        steps: &[Step],
        strictness: Strictness,
        die: &Distribution<Die>,
        reach: Interval,
    ) -> Result<Effect, Fault> {
        let faces = || die.tally().outcomes().map(|die| die.face);
        let (Some(lowest), Some(highest)) = (faces().next(), faces().next_back()) else {
            return Err(Fault::Refused(Refusal::Endless));
        };
        let (bottom, top) = (reach.low().and(Some(lowest)), reach.high().and(Some(highest)));
        let steps: Option<Vec<_>> = steps.iter().map(|step| step.with_end_faces(bottom, top)).collect();
        let steps = steps.ok_or(Fault::NoExtremeFace)?;
        let effect = Effect::of(&steps).ok_or(Fault::NeedsScript)?;

        let is_counted = self.effects.iter().filter_map(Effect::as_change).any(|change| change.is_score());
        if is_counted
            && matches!(effect, Effect::Change(_) | Effect::Explode { explosion: Explosion::Penetrate, .. })
        {
            return Err(Fault::AfterCount);
        }
        let must_tell_apart =
            |step: &&Step| step.rolling().is_some() || (step.is_score() && strictness == Strictness::Strict);
        for step in steps.iter().filter(must_tell_apart) {
            match faces().filter(|face| step.picks_face(*face)).count() {
                0 => return Err(Fault::NoFaceMeets(Interval::new(bottom, top))),
                met if met == die.tally().len() => return Err(Fault::EveryFaceMeets),
                _ => {}
            }
        }
        Ok(effect)
    }

    /// Makes sure that explosions will be followed far enough to pass every face that a later modifier names, and to fill
    /// every keep. Gives the bounds on the faces after the effect.
    fn follow(
        &mut self,
        effect: &Effect,
        die: &Distribution<Die>,
        reach: Interval,
        later: &[Vec<Step>],
    ) -> Result<Interval, Fault> {
        match effect {
            Effect::Explode { test, explosion } if !effect.adds_dice() => {
                let going = die.tally().outcomes().filter(|die| test.passes(**die));
                let gains = going.map(|die| die.face.saturating_sub(explosion.penalty()));
                let (down, up) = gains.fold((0, 0), |(down, up), gain| (gain.min(down), gain.max(up)));
                let rolls =
                    furthest(later).checked_div(down.unsigned_abs().max(up.unsigned_abs())).unwrap_or(0);
                if rolls > MOST_ROLLS_TO_A_THRESHOLD {
                    return Err(Fault::TooFar);
                }
                self.floor = self.floor.max(rolls as usize + 2);
                Ok(reach.opened(down < 0, up > 0))
            }
            Effect::Keep(keep) if self.effects.iter().any(Effect::adds_dice) => {
                // Enough extra dice to fill a keep, or to outnumber a drop.
                self.floor += keep.count.min(MOST_ROLLS_TO_A_THRESHOLD) as usize;
                Ok(reach)
            }
            Effect::Change(change) => Ok(change.faces(reach)),
            _ => Ok(reach),
        }
    }

    /// Adds an effect. A reroll of faces that do not explode gives the same dice if it goes before the
    /// explosion, where far cheaper methods apply.
    fn push(&mut self, effect: Effect, die: &Distribution<Die>) {
        let commutes = match (self.effects.last(), &effect) {
            (
                Some(Effect::Explode { test: going, explosion: Explosion::Separate }),
                Effect::Reroll { test, once: false },
            ) => !die.tally().outcomes().any(|die| going.passes(*die) && test.passes(*die)),
            _ => false,
        };
        self.effects.insert(self.effects.len() - usize::from(commutes), effect);
    }
}

/// How far from zero the furthest face is that any of the modifiers names.
pub(super) fn furthest(modifiers: &[Vec<Step>]) -> u64 {
    modifiers.iter().flatten().flat_map(Step::thresholds).map(i64::unsigned_abs).max().unwrap_or(0)
}
