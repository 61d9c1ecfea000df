//! Modifiers under which one die stays one die: all but keeps and explosions into the pool.

use super::depth::Allowance;
use super::die::{Die, Explosion, Test};
use super::effect::{DieChange, Effect};
use crate::prob::{Distribution, Meter, Refusal, Tally, limit};

/// What one effect does to a die that is already on the table.
pub(super) enum Reaction {
    Change(DieChange),
    Replace {
        test: Test,
        with: Distribution<Die>,
    },
    /// `extra` is `None` when the house rule allows no extra roll.
    Absorb {
        test: Test,
        extra: Option<Distribution<Die>>,
        penalty: i64,
    },
}

/// A die as modified so far, and the reactions that led to it.
pub(super) struct Single {
    pub die: Distribution<Die>,
    reactions: Vec<Reaction>,
}

impl Single {
    /// Applies the effects up to the first that adds dice; [`Self::len`] says how many that was.
    pub fn new(
        base: &Distribution,
        effects: &[Effect],
        allowance: Allowance,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let mut single = Self { die: base.clone().map(Die::showing), reactions: Vec::new() };
        for effect in effects.iter().take_while(|effect| !effect.adds_dice()) {
            single.push(effect, allowance, meter)?;
        }
        Ok(single)
    }

    pub fn len(&self) -> usize {
        self.reactions.len()
    }

    /// Applies one more effect. Keeps and explosions into the pool leave the faces of the die as they are.
    pub fn push(&mut self, effect: &Effect, allowance: Allowance, meter: &Meter) -> Result<(), Refusal> {
        let reaction = match effect {
            Effect::Keep(_) | Effect::Explode { explosion: Explosion::Separate, .. } => return Ok(()),
            Effect::Change(change) => Reaction::Change(change.clone()),
            Effect::Reroll { test, once: true } => {
                Reaction::Replace { test: test.clone(), with: self.die.clone() }
            }
            Effect::Reroll { test, once: false } => {
                self.die = self.die.clone().without(|die| test.passes(*die))?;
                self.reactions.push(Reaction::Replace { test: test.clone(), with: self.die.clone() });
                return Ok(());
            }
            Effect::Explode { test, explosion } => {
                let penalty = explosion.penalty();
                Reaction::Absorb {
                    test: test.clone(),
                    extra: self.extra_rolls(test, penalty, allowance, meter)?,
                    penalty,
                }
            }
        };
        self.die = reaction.apply(self.die.clone(), meter)?;
        self.reactions.push(reaction);
        Ok(())
    }

    /// What a die on the table becomes under some of the reactions.
    pub fn apply(
        &self,
        reactions: std::ops::Range<usize>,
        die: Die,
        meter: &Meter,
    ) -> Result<Distribution<Die>, Refusal> {
        self.reactions[reactions]
            .iter()
            .try_fold(Distribution::certain(die), |die, reaction| reaction.apply(die, meter))
    }

    /// What dice on the table become under one of the reactions.
    pub fn react(
        &self,
        reaction: usize,
        die: Distribution<Die>,
        meter: &Meter,
    ) -> Result<Distribution<Die>, Refusal> {
        self.reactions[reaction].apply(die, meter)
    }

    /// The sum of all the extra rolls that follow a first one, built from the deepest outward.
    fn extra_rolls(
        &self,
        test: &Test,
        penalty: i64,
        allowance: Allowance,
        meter: &Meter,
    ) -> Result<Option<Distribution<Die>>, Refusal> {
        let exploding = self.die.tally().clone().partition(|die| test.passes(*die)).0;
        let rolls = allowance.for_one_die(&exploding.total(), self.die.denominator())?;
        let faces = self.die.tally().clone().map(|die| die.face);
        let totals =
            exploding.map(|die| die.face).sums_at_most(rolls as u64) * rolls as f64 * faces.len() as f64;
        limit::reserve(
            totals.min(faces.sums_at_most(rolls as u64)),
            rolls as f64 * limit::bits(self.die.denominator()),
        )?;

        let mut extra = allowance.cuts().then(Distribution::cut_off);
        for _ in 0..rolls {
            extra =
                Some(Reaction::Absorb { test: test.clone(), extra, penalty }.apply(self.die.clone(), meter)?);
        }
        Ok(extra)
    }
}

impl Reaction {
    pub fn apply(&self, die: Distribution<Die>, meter: &Meter) -> Result<Distribution<Die>, Refusal> {
        let (test, next, penalty) = match self {
            Self::Change(change) => return Ok(die.map(|die| change.apply(die))),
            Self::Replace { test, with } => {
                let bits = limit::bits(die.denominator()) + limit::bits(with.denominator());
                limit::reserve((die.tally().len() + with.tally().len()) as f64, bits)?;
                return Ok(die.replaced(|die| test.passes(*die), with));
            }
            Self::Absorb { extra: None, .. } => return Ok(die),
            Self::Absorb { test, extra: Some(next), penalty } => (test, next, *penalty),
        };
        let (met, unmet) = die.tally().clone().partition(|die| test.passes(*die));
        if met.is_empty() {
            return Ok(die);
        }
        let bits = limit::bits(die.denominator()) + limit::bits(next.denominator());
        limit::reserve((unmet.len() + next.tally().len()) as f64, bits)?;
        let met: Tally<Die> = met.pairs(next.tally(), meter, |die, extra| die.absorb(*extra, penalty))?;
        Ok(Distribution::new(
            met.merged(unmet.scaled(next.denominator())),
            die.denominator() * next.denominator(),
        ))
    }
}
