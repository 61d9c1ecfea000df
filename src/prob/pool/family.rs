//! The general case: a die and all the dice that it brings into the pool, listed hand by hand.
//!
//! This serves any order of modifiers, at a cost that grows quickly, so it is the last resort.

use std::ops::Range;

use super::depth::Allowance;
use super::die::{Die, Explosion};
use super::effect::Effect;
use super::single::Single;
use crate::prob::{Distribution, Meter, Refusal, Weight};

/// Dice from the highest to the lowest.
pub(super) type Hand = Vec<Die>;

pub(super) fn joined(a: &[Die], b: &[Die]) -> Hand {
    let mut hand = [a, b].concat();
    hand.sort_by(|a, b| b.cmp(a));
    hand
}

/// The dice that one die has become so far.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Members {
    hand: Hand,
    /// The extra rolls that the family may still make.
    spare: usize,
}

pub(super) struct Family<'a> {
    single: Single,
    /// The effects from the first that adds dice.
    effects: &'a [Effect],
    /// `fresh[level][spare]`: a new die under the first `level` of those effects.
    fresh: Vec<Vec<Distribution<Members>>>,
    spare: usize,
    cuts: bool,
    meter: &'a Meter<'a>,
}

impl<'a> Family<'a> {
    pub fn new(
        base: &Distribution,
        per_die: &'a [Effect],
        allowance: Allowance,
        meter: &'a Meter,
    ) -> Result<Self, Refusal> {
        let single = Single::new(base, per_die, allowance, meter)?;
        let effects = &per_die[single.len()..];
        let spare = match effects.first() {
            Some(Effect::Explode { test, .. }) => {
                let exploding = single.die.tally().iter().filter(|(die, _)| test.passes(*die));
                allowance
                    .for_one_die(&exploding.map(|(_, ways)| ways).sum::<Weight>(), single.die.denominator())?
            }
            _ => 0,
        };
        let unmodified =
            (0..=spare).map(|spare| single.die.clone().map(|die| Members { hand: vec![die], spare }));
        let mut family =
            Self { fresh: vec![unmodified.collect()], single, effects, spare, cuts: allowance.cuts(), meter };

        // An effect refers back to its own level only with fewer spare rolls, so those come first.
        for (level, effect) in effects.iter().enumerate() {
            family.fresh.push(Vec::new());
            for spare in 0..=spare {
                let mut before = family.fresh[level][spare].clone();
                if let Effect::Reroll { test, once: false } = effect {
                    // A lone die that is rerolled starts the same throw over, as if it had never been.
                    before =
                        before.without(|members| members.spare == spare && test.passes(members.hand[0]))?;
                }
                let after = before.then(|members| family.apply_effect(level, members))?;
                family.fresh[level + 1].push(after);
            }
        }
        Ok(family)
    }

    /// A new die under the first `per_die` effects.
    pub fn roll(&self, base: &Distribution, per_die: usize) -> Result<Distribution<Hand>, Refusal> {
        match per_die.checked_sub(self.single.len()) {
            Some(level) => Ok(self.fresh[level][self.spare].clone().map(|members| members.hand)),
            None => base.then(|face| self.apply(0..per_die, Die::showing(*face))),
        }
    }

    /// What a die on the table becomes under some of the effects.
    pub fn apply(&self, per_die: Range<usize>, die: Die) -> Result<Distribution<Hand>, Refusal> {
        let split = self.single.len();
        let die = self.single.apply(per_die.start.min(split)..per_die.end.min(split), die, self.meter)?;
        let mut members = die.map(|die| Members { hand: vec![die], spare: self.spare });
        for level in per_die.start.saturating_sub(split)..per_die.end.saturating_sub(split) {
            members = members.then(|members| self.apply_effect(level, members))?;
        }
        Ok(members.map(|members| members.hand))
    }

    fn apply_effect(&self, level: usize, members: &Members) -> Result<Distribution<Members>, Refusal> {
        let effect = &self.effects[level];
        let (met, unmet): (Hand, Hand) = match effect {
            Effect::Reroll { test, .. } | Effect::Explode { test, .. } => {
                members.hand.iter().partition(|die| test.passes(**die))
            }
            Effect::Change(change) => {
                (Vec::new(), members.hand.iter().map(|die| change.apply(*die)).collect())
            }
            Effect::Keep(_) => (Vec::new(), members.hand.clone()),
        };
        let mut result = Distribution::certain(Members { hand: joined(&unmet, &[]), spare: members.spare });
        for (done, die) in met.iter().enumerate() {
            result = result.then(|so_far| {
                let new = self.react(level, *die, so_far.spare)?;
                self.meter.tick(64 * new.tally().len(), done, met.len());
                self.meter.afford_so_far(self.meter.work() as f64)?;
                Ok::<_, Refusal>(
                    new.map(|new| Members { hand: joined(&so_far.hand, &new.hand), spare: new.spare }),
                )
            })?;
        }
        Ok(result)
    }

    /// What takes the place of a die that met the test of an effect.
    fn react(&self, level: usize, die: Die, spare: usize) -> Result<Distribution<Members>, Refusal> {
        let explosion = match &self.effects[level] {
            Effect::Explode { explosion, .. } => *explosion,
            Effect::Reroll { once: false, .. } => return Ok(self.fresh[level + 1][spare].clone()),
            _ => return Ok(self.fresh[level][spare].clone()),
        };
        if spare == 0 {
            return Ok(if self.cuts {
                Distribution::cut_off()
            } else {
                Distribution::certain(Members { hand: vec![die], spare })
            });
        }
        self.fresh[level + 1][spare - 1].clone().try_map(|Members { hand, spare }| {
            if explosion == Explosion::Separate {
                return Ok(Members { hand: joined(&hand, &[die]), spare });
            }
            let extra = hand.into_iter().try_fold(Die::showing(0), |sum, die| sum.absorb(die, 0))?;
            Ok(Members { hand: vec![die.absorb(extra, explosion.penalty())?], spare })
        })
    }
}
