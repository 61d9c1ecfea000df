//! Pools of dice under modifiers: rerolls, explosions, keeps and counts, applied from left to right.
//!
//! Every modifier is written in [`Step`]s. `Modifiers::fit` fits those of one term to its die, and the result gives
//! the exact distribution of the total, a [`Recipe`] for other questions, or one actual throw.

mod ask;
mod blocks;
mod chain;
mod check;
mod closed_form;
mod depth;
mod die;
mod effect;
mod family;
mod fold;
mod joint;
mod keep;
mod modifiers;
mod payoff;
mod piles;
mod recipe;
mod rounded;
mod rounded_keep;
pub mod script;
mod single;
mod step;
mod throw;
mod total;

pub(crate) use ask::symbols_on;
pub use ask::{Question, answers};
pub(crate) use check::Strictness;
pub use check::{Fault, MOST_ROLLS_TO_A_THRESHOLD, Rules};
pub use depth::Depth;
pub use die::{Die, Explosion, Keep, Selection, Test, total};
pub(crate) use joint::{Against, Seen, View, fold_together};
pub(crate) use modifiers::{Fitted, Modifiers};
pub use recipe::Recipe;
pub use step::{By, Rolling, Score, Step, Verb};
pub use throw::{Event, Thrower, Thrown, drop_all_but};

use self::depth::Allowance;
use self::effect::Effect;
use self::single::Single;
use self::total::Totalling;
use super::{Distribution, Interval, Meter, Moments, Odds, Probe, Refusal};
pub use crate::compat::pool::*;

impl Distribution {
    /// The sum of those of `dice` rolls that survive the keeps.
    pub fn kept(&self, dice: u64, keeps: &[Keep], meter: &Meter) -> Result<Self, Refusal> {
        let effects: Vec<_> = keeps.iter().copied().map(Effect::Keep).collect();
        Totalling::new(self, &effects, Allowance { depth: Depth::Limited(0), dice, floor: 0 }, meter).total()
    }

    /// One roll that is rolled again and added to on its greatest outcome, at most `extra` times.
    pub fn compounded(&self, extra: u32, meter: &Meter) -> Result<Self, Refusal> {
        let Some((_, greatest)) = self.extremes() else { return Ok(self.clone()) };
        let effects = [Effect::Explode { test: Test::face(greatest), explosion: Explosion::Compound }];
        let allowance = Allowance { depth: Depth::Limited(extra), dice: 1, floor: 0 };
        Ok(Single::new(self, &effects, allowance, meter)?.die.map(|die| die.worth))
    }
}

impl Rules {
    /// The total of `dice` rolls of `base` under these rules.
    pub fn total(&self, base: &Odds, dice: u64, depth: Depth, meter: &Meter) -> Result<Odds, Refusal> {
        if self.effects.is_empty() {
            let count = i64::try_from(dice).map_err(|_| Refusal::Overflow)?;
            let times = |count| base.reach.times(Interval::closed(count, count));
            return Ok(Odds {
                cut: base.cut.filter(|_| dice > 0).map(|cut| cut.plus(times(count - 1))),
                closed_form: base.closed_form.as_ref().map(|one| one.sum_of(dice)),
                ..Odds::within(base.distribution.sum_of(dice, meter)?, times(count))
            });
        }
        // This goes further than the shallow count below, however unlikely an explosion is.
        let allowance = Allowance { depth, dice, floor: self.floor + 2 };
        let closed_form = self.closed_form(&base.distribution, allowance, meter)?;
        let totalling = Totalling::new(&base.distribution, &self.effects, allowance, meter).for_total();
        let shallow = || {
            // The shallow count follows only the fewest rolls that reach every limit, of a die without its open ends.
            let (inner, _) = base.distribution.tally().clone().partition(|face| !base.is_at_open_end(*face));
            let inner = Distribution::new(inner, base.distribution.denominator().clone());
            let depth = if allowance.cuts() { Depth::Unlimited { bits: 0 } } else { depth };
            let allowance = Allowance { depth, dice, floor: self.floor };
            Totalling::new(&inner, &self.effects, allowance, meter).for_total().total()
        };
        let odds = Odds::from(Probe::new(totalling.total()?, shallow));
        if !odds.distribution.is_cut() {
            return Ok(odds);
        }
        Ok(Odds { cut: totalling.beyond().or(odds.cut), closed_form, ..odds })
    }

    /// The dice themselves, for questions other than their total.
    pub fn recipe(
        &self,
        base: &Distribution,
        dice: u64,
        depth: Depth,
        meter: &Meter,
    ) -> Result<Recipe, Refusal> {
        Totalling::new(base, &self.effects, Allowance { depth, dice, floor: self.floor }, meter).recipe()
    }

    fn closed_form(
        &self,
        base: &Distribution,
        allowance: Allowance,
        meter: &Meter,
    ) -> Result<Option<Moments>, Refusal> {
        let (per_die, stages) = effect::stages(&self.effects);
        let first_explosion = per_die.iter().position(|effect| matches!(effect, Effect::Explode { .. }));
        let Some(first) = first_explosion.filter(|_| allowance.cuts()) else { return Ok(None) };
        // Solved even under a keep, where it is not the answer, since it finds rolls that never end.
        let one = closed_form::moments(
            &Single::new(base, &per_die[..first], allowance, meter)?.die,
            &per_die[first..],
        )?;
        Ok(one.filter(|_| stages.len() == 1).map(|one| one.sum_of(allowance.dice)))
    }
}
