//! Modifiers under which one die stays one die: all but keeps and explosions into the pool.

use super::depth::Allowance;
use super::rule::{Change, Die, Explosion, Rule, Test};
use crate::prob::{Distribution, Meter, Refusal, Tally, limit};

/// What one rule does to a die that is already on the table.
enum Step {
    Change(Change),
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

/// A die as modified so far, and the steps that led to it.
pub(super) struct Single {
    pub die: Distribution<Die>,
    steps: Vec<Step>,
}

impl Single {
    /// Applies the rules up to the first that adds dice; [`Self::len`] says how many that was.
    pub fn new(
        base: &Distribution,
        rules: &[Rule],
        allowance: Allowance,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let mut single = Self { die: base.clone().map(Die::showing), steps: Vec::new() };
        for rule in rules.iter().take_while(|rule| !rule.adds_dice()) {
            single.push(rule, allowance, meter)?;
        }
        Ok(single)
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Applies one more rule. Keeps and explosions into the pool leave the faces of the die as they are.
    pub fn push(&mut self, rule: &Rule, allowance: Allowance, meter: &Meter) -> Result<(), Refusal> {
        let step = match rule {
            Rule::Keep(_) | Rule::Explode { explosion: Explosion::Separate, .. } => return Ok(()),
            Rule::Change(change) => Step::Change(change.clone()),
            Rule::Reroll { test, once: true } => Step::Replace { test: test.clone(), with: self.die.clone() },
            Rule::Reroll { test, once: false } => {
                self.die = self.die.clone().without(|die| test.passes(*die))?;
                self.steps.push(Step::Replace { test: test.clone(), with: self.die.clone() });
                return Ok(());
            }
            Rule::Explode { test, explosion } => {
                let penalty = explosion.penalty();
                Step::Absorb {
                    test: test.clone(),
                    extra: self.extra_rolls(test, penalty, allowance, meter)?,
                    penalty,
                }
            }
        };
        self.die = step.apply(self.die.clone(), meter)?;
        self.steps.push(step);
        Ok(())
    }

    /// What a die on the table becomes under some of the steps.
    pub fn apply(
        &self,
        steps: std::ops::Range<usize>,
        die: Die,
        meter: &Meter,
    ) -> Result<Distribution<Die>, Refusal> {
        self.steps[steps].iter().try_fold(Distribution::certain(die), |die, step| step.apply(die, meter))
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
            extra = Some(Step::Absorb { test: test.clone(), extra, penalty }.apply(self.die.clone(), meter)?);
        }
        Ok(extra)
    }
}

impl Step {
    fn apply(&self, die: Distribution<Die>, meter: &Meter) -> Result<Distribution<Die>, Refusal> {
        let (test, next) = match self {
            Self::Change(change) => return Ok(die.map(|die| change.apply(die))),
            Self::Absorb { extra: None, .. } => return Ok(die),
            Self::Replace { test, with: next } | Self::Absorb { test, extra: Some(next), .. } => (test, next),
        };
        let (met, unmet) = die.tally().clone().partition(|die| test.passes(*die));
        if met.is_empty() {
            return Ok(die);
        }
        let bits = limit::bits(die.denominator()) + limit::bits(next.denominator());
        limit::reserve((unmet.len() + next.tally().len()) as f64, bits)?;
        let met: Tally<Die> = match self {
            Self::Absorb { penalty, .. } => {
                met.pairs(next.tally(), meter, |die, extra| die.absorb(*extra, *penalty))?
            }
            _ => next.tally().clone().scaled(&met.total()),
        };
        Ok(Distribution::new(
            met.merged(unmet.scaled(next.denominator())),
            die.denominator() * next.denominator(),
        ))
    }
}
