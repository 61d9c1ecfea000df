//! The general case: a die and all the dice that it brings into the pool, listed hand by hand.
//!
//! This serves any order of modifiers, at a cost that grows quickly, so it is the last resort.

use std::ops::Range;

use super::depth::Allowance;
use super::rule::{Die, Explosion, Rule};
use super::single::Single;
use crate::prob::{Distribution, Meter, Refusal, Weight};

/// Dice from the highest to the lowest.
pub(super) type Hand = Vec<Die>;

pub(super) fn joined(a: &[Die], b: &[Die]) -> Hand {
    let mut hand = [a, b].concat();
    hand.sort_by(|a, b| b.cmp(a));
    hand
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Throw {
    hand: Hand,
    /// The extra rolls that the family may still make.
    spare: usize,
}

pub(super) struct Family<'a> {
    single: Single,
    /// The rules from the first that adds dice.
    rules: &'a [Rule],
    /// `fresh[level][spare]`: a new die under the first `level` of those rules.
    fresh: Vec<Vec<Distribution<Throw>>>,
    spare: usize,
    cuts: bool,
    meter: &'a Meter<'a>,
}

impl<'a> Family<'a> {
    pub fn new(
        base: &Distribution,
        steps: &'a [Rule],
        allowance: Allowance,
        meter: &'a Meter,
    ) -> Result<Self, Refusal> {
        let single = Single::new(base, steps, allowance, meter)?;
        let rules = &steps[single.len()..];
        let spare = match rules.first() {
            Some(Rule::Explode { test, .. }) => {
                let exploding = single.die.tally().iter().filter(|(die, _)| test.passes(*die));
                allowance
                    .for_one_die(&exploding.map(|(_, ways)| ways).sum::<Weight>(), single.die.denominator())?
            }
            _ => 0,
        };
        let unmodified =
            (0..=spare).map(|spare| single.die.clone().map(|die| Throw { hand: vec![die], spare }));
        let mut family =
            Self { fresh: vec![unmodified.collect()], single, rules, spare, cuts: allowance.cuts(), meter };

        // A rule refers back to its own level only with fewer spare rolls, so those come first.
        for (level, rule) in rules.iter().enumerate() {
            family.fresh.push(Vec::new());
            for spare in 0..=spare {
                let mut before = family.fresh[level][spare].clone();
                if let Rule::Reroll { test, once: false } = rule {
                    // A lone die that is rerolled starts the same throw over, as if it had never been.
                    before = before.without(|throw| throw.spare == spare && test.passes(throw.hand[0]))?;
                }
                let after = before.then(|throw| family.apply_rule(level, throw))?;
                family.fresh[level + 1].push(after);
            }
        }
        Ok(family)
    }

    /// A new die under the first `steps` steps.
    pub fn roll(&self, base: &Distribution, steps: usize) -> Result<Distribution<Hand>, Refusal> {
        match steps.checked_sub(self.single.len()) {
            Some(level) => Ok(self.fresh[level][self.spare].clone().map(|throw| throw.hand)),
            None => base.then(|face| self.apply(0..steps, Die::showing(*face))),
        }
    }

    /// What a die on the table becomes under some of the steps.
    pub fn apply(&self, steps: Range<usize>, die: Die) -> Result<Distribution<Hand>, Refusal> {
        let split = self.single.len();
        let die = self.single.apply(steps.start.min(split)..steps.end.min(split), die, self.meter)?;
        let mut throw = die.map(|die| Throw { hand: vec![die], spare: self.spare });
        for level in steps.start.saturating_sub(split)..steps.end.saturating_sub(split) {
            throw = throw.then(|throw| self.apply_rule(level, throw))?;
        }
        Ok(throw.map(|throw| throw.hand))
    }

    fn apply_rule(&self, level: usize, throw: &Throw) -> Result<Distribution<Throw>, Refusal> {
        let rule = &self.rules[level];
        let (met, unmet): (Hand, Hand) = match rule {
            Rule::Reroll { test, .. } | Rule::Explode { test, .. } => {
                throw.hand.iter().partition(|die| test.passes(**die))
            }
            Rule::Change(change) => (Vec::new(), throw.hand.iter().map(|die| change.apply(*die)).collect()),
            Rule::Keep(_) => (Vec::new(), throw.hand.clone()),
        };
        let mut result = Distribution::certain(Throw { hand: joined(&unmet, &[]), spare: throw.spare });
        for (done, die) in met.iter().enumerate() {
            result = result.then(|so_far| {
                let new = self.react(level, *die, so_far.spare)?;
                self.meter.tick(64 * new.tally().len(), done, met.len());
                Ok::<_, Refusal>(
                    new.map(|new| Throw { hand: joined(&so_far.hand, &new.hand), spare: new.spare }),
                )
            })?;
        }
        Ok(result)
    }

    /// What takes the place of a die that met the test of a rule.
    fn react(&self, level: usize, die: Die, spare: usize) -> Result<Distribution<Throw>, Refusal> {
        let explosion = match &self.rules[level] {
            Rule::Explode { explosion, .. } => *explosion,
            Rule::Reroll { once: false, .. } => return Ok(self.fresh[level + 1][spare].clone()),
            _ => return Ok(self.fresh[level][spare].clone()),
        };
        if spare == 0 {
            return Ok(if self.cuts {
                Distribution::cut_off()
            } else {
                Distribution::certain(Throw { hand: vec![die], spare })
            });
        }
        self.fresh[level + 1][spare - 1].clone().try_map(|Throw { hand, spare }| {
            if explosion == Explosion::Separate {
                return Ok(Throw { hand: joined(&hand, &[die]), spare });
            }
            let extra = hand.into_iter().try_fold(Die::showing(0), |sum, die| sum.absorb(die, 0))?;
            Ok(Throw { hand: vec![die.absorb(extra, explosion.penalty())?], spare })
        })
    }
}
