//! Pools of equal dice under modifiers: rerolls, explosions, keeps and counts, applied left to right.
//!
//! [`Rules::check`] fits the modifiers to a die. [`Rules::total`] then gives the exact distribution of
//! the total, and a [`Thrower`] one actual throw.

mod ask;
mod chain;
mod check;
mod closed_form;
mod depth;
mod family;
mod fold;
mod keep;
mod payoff;
mod recipe;
mod rule;
pub mod script;
mod single;
mod throw;
mod total;

pub use ask::{Question, answers};
pub use check::{Fault, MOST_ROLLS_TO_A_THRESHOLD, Request, Rules};
pub use depth::Depth;
pub use recipe::Recipe;
pub use rule::{Change, Die, Explosion, Keep, Rule, Selection, Test, total};
pub use throw::{Event, Thrower, Thrown, drop_all_but};

use self::depth::Allowance;
use self::single::Single;
use self::total::Totalling;
use super::{Distribution, Interval, Meter, Moments, Odds, Refusal};

impl Distribution {
    /// The sum of those of `dice` rolls that survive the keeps.
    pub fn kept(&self, dice: u64, keeps: &[Keep], meter: &Meter) -> Result<Self, Refusal> {
        let rules: Vec<_> = keeps.iter().copied().map(Rule::Keep).collect();
        Totalling::new(self, &rules, Allowance { depth: Depth::Limited(0), dice, floor: 0 }, meter).total()
    }

    /// One roll that is rolled again and added to on its greatest outcome, at most `extra` times.
    pub fn compounded(&self, extra: u32, meter: &Meter) -> Result<Self, Refusal> {
        let Some((_, greatest)) = self.extremes() else { return Ok(self.clone()) };
        let rules = [Rule::Explode { test: Test::face(greatest), explosion: Explosion::Compound }];
        let allowance = Allowance { depth: Depth::Limited(extra), dice: 1, floor: 0 };
        Ok(Single::new(self, &rules, allowance, meter)?.die.map(|die| die.worth))
    }
}

impl Rules {
    /// The total of `dice` rolls of `base` under these rules.
    pub fn total(&self, base: &Odds, dice: u64, depth: Depth, meter: &Meter) -> Result<Odds, Refusal> {
        if self.rules.is_empty() {
            let count = i64::try_from(dice).map_err(|_| Refusal::Overflow)?;
            let times = |count| base.reach.times(Interval::closed(count, count));
            return Ok(Odds {
                cut: base.cut.filter(|_| dice > 0).map(|cut| cut.plus(times(count - 1))),
                closed_form: base.closed_form.as_ref().map(|one| one.sum_of(dice)),
                ..Odds::within(base.distribution.sum_of(dice, meter)?, times(count))
            });
        }
        let allowance = Allowance { depth, dice, floor: self.floor + 2 };
        let closed_form = self.closed_form(&base.distribution, allowance, meter)?;
        let totalling = Totalling::new(&base.distribution, &self.rules, allowance, meter).for_total();
        let distribution = totalling.total()?;
        if !distribution.is_cut() {
            return Ok(distribution.into());
        }

        // An end has no limit if it lies further out than when explosions are followed less far.
        let (inner, _) = base.distribution.tally().clone().partition(|face| !base.is_at_open_end(*face));
        let inner = Distribution::new(inner, base.distribution.denominator().clone());
        let depth = if allowance.cuts() { Depth::Unlimited { bits: 0 } } else { depth };
        let shallow =
            Totalling::new(&inner, &self.rules, Allowance { depth, dice, floor: self.floor }, meter)
                .for_total()
                .total()?;
        let reach = Interval::grown(distribution.extremes(), shallow.extremes());
        Ok(Odds { cut: totalling.beyond().or(Some(reach)), closed_form, ..Odds::within(distribution, reach) })
    }

    /// The dice themselves, for questions other than their total.
    pub fn recipe(
        &self,
        base: &Distribution,
        dice: u64,
        depth: Depth,
        meter: &Meter,
    ) -> Result<Recipe, Refusal> {
        Totalling::new(base, &self.rules, Allowance { depth, dice, floor: self.floor }, meter).recipe()
    }

    fn closed_form(
        &self,
        base: &Distribution,
        allowance: Allowance,
        meter: &Meter,
    ) -> Result<Option<Moments>, Refusal> {
        let (steps, stages) = rule::stages(&self.rules);
        let first_explosion = steps.iter().position(|rule| matches!(rule, Rule::Explode { .. }));
        let Some(first) = first_explosion.filter(|_| allowance.cuts()) else { return Ok(None) };
        // Solved even under a keep, where it is not the answer, since it finds rolls that never end.
        let one = closed_form::moments(
            &Single::new(base, &steps[..first], allowance, meter)?.die,
            &steps[first..],
        )?;
        Ok(one.filter(|_| stages.len() == 1).map(|one| one.sum_of(allowance.dice)))
    }
}
