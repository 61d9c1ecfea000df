//! Exploding dice as chains: some rolls that explode, then one that does not.
//!
//! How many rolls explode is independent of their faces, so a pool of chains is a choice between
//! plain pools of two kinds of die.

use super::depth::{Allowance, Depth};
use super::die::{Die, Test};
use super::effect::{DieChange, changed};
use super::recipe::Makeup;
use crate::prob::power::raise;
use crate::prob::{Distribution, Interval, Meter, Refusal, Tally, Weight, limit};

pub(super) struct Chain {
    /// The faces that explode.
    pub going: Tally<Die>,
    /// The faces that end the chain.
    pub stopping: Tally<Die>,
    /// The denominator of one roll.
    sides: Weight,
}

impl Chain {
    /// The die explodes on `test`, and then every roll undergoes the `changes`.
    pub fn new(die: &Distribution<Die>, test: &Test, changes: &[&DieChange]) -> Self {
        let (going, stopping) = die.tally().clone().partition(|die| test.passes(*die));
        let change = |die| changed(changes, die);
        Self { going: going.map(change), stopping: stopping.map(change), sides: die.denominator().clone() }
    }

    /// The total of a pool of chains, in which each extra roll is worth `penalty` less.
    pub fn total(&self, penalty: i64, allowance: Allowance, meter: &Meter) -> Result<Distribution, Refusal> {
        let last = self.going.clone().map(|die| die.worth);
        let going = last.clone().shifted(-penalty)?;
        let stopping = self.stopping.clone().map(|die| die.worth);
        let Depth::Unlimited { bits } = allowance.depth else {
            let rolls = allowance.for_one_die(&going.total(), &self.sides)?;
            self.reserve_series(&going, rolls)?;
            let mut one = Distribution::new(last.merged(stopping.clone()), self.sides.clone());
            for _ in 0..rolls {
                let tally =
                    going.convolve(one.tally(), meter)?.merged(stopping.clone().scaled(one.denominator()));
                one = Distribution::new(tally, one.denominator() * &self.sides);
            }
            return one.sum_of(allowance.dice, meter);
        };

        // Sⁿ · Σ C(n+k−1, k)·Gᵏ, by Horner's rule in G.
        let rolls = allowance.for_all_dice(bits, &going.total(), &self.sides)?;
        self.reserve_series(&going, rolls)?;
        let outcomes = stopping.sums_at_most(allowance.dice) + rolls as f64;
        limit::reserve(outcomes, (allowance.dice as f64 + rolls as f64) * limit::bits(&self.sides))?;
        let mut extras = Tally::default();
        for (done, ways) in self.orders(allowance.dice, rolls).into_iter().rev().enumerate() {
            extras = extras.convolve(&going, meter)?.merged(Tally::single(0, ways));
            meter.tick(extras.len(), done, rolls);
        }
        let tally = stopping.power(allowance.dice, meter)?.convolve(&extras, meter)?;
        Ok(Distribution::new(tally, raise(&self.sides, allowance.dice + rolls as u64)?))
    }

    /// Bounds on the totals that [`Self::total`] cuts off, which all have more extra rolls than it follows.
    pub fn beyond(&self, penalty: i64, allowance: Allowance) -> Option<Interval> {
        let Depth::Unlimited { bits } = allowance.depth else { return None };
        let worths = |dice: &Tally<Die>| {
            dice.outcomes().map(|die| Interval::closed(die.worth, die.worth)).reduce(Interval::hull)
        };
        let (dice, rolls) = (
            allowance.dice.try_into().ok()?,
            allowance.for_all_dice(bits, &self.going.total(), &self.sides).ok()?,
        );
        let extra = worths(&self.going)?
            .plus(Interval::closed(-penalty, -penalty))
            .times(Interval::new(Some(rolls as i64 + 1), None));
        let is_whole = self.going.total() + self.stopping.total() == self.sides;
        is_whole.then_some(worths(&self.stopping)?.times(Interval::closed(dice, dice)).plus(extra))
    }

    /// The ways in which the pool comes to hold so many going and so many stopping dice, and the
    /// denominator that they have once the faces of those dice are counted too.
    pub fn makeups(&self, allowance: Allowance, meter: &Meter) -> Result<(Vec<Makeup>, Weight), Refusal> {
        let dice = allowance.dice;
        let makeup = |going: u64, stopping: u64, ways| Makeup { dice: vec![going, stopping], ways };
        let Depth::Unlimited { bits } = allowance.depth else {
            // A chain that reaches the limit has no stopping die. One integer carries both counts.
            let most = allowance.for_one_die(&self.going.total(), &self.sides)? as u64 + 1;
            let unit =
                i64::try_from(u128::from(most) * u128::from(dice) + 1).map_err(|_| Refusal::Overflow)?;
            let stopped = (0..most).map(|going| (going as i64, self.sides.pow((most - 1 - going) as usize)));
            let one: Tally = stopped.chain([(unit + most as i64, Weight::ONE)]).collect();
            let all = one.power(dice, meter)?.into_iter();
            let all = all.map(|(key, ways)| makeup((key % unit) as u64, dice - (key / unit) as u64, ways));
            return Ok((all.collect(), raise(&self.sides, most * dice)?));
        };
        // With as many extra dice again as there are stopping ones, a keep can be filled from either kind.
        let allowance =
            Allowance { floor: allowance.floor.saturating_add(limit::as_index(dice)?), ..allowance };
        let rolls = allowance.for_all_dice(bits, &self.going.total(), &self.sides)?;
        limit::reserve(rolls as f64, (dice as f64 + rolls as f64) * limit::bits(&self.sides))?;
        let all = (0..).zip(self.orders(dice, rolls)).map(|(going, ways)| makeup(going, dice, ways));
        Ok((all.collect(), raise(&self.sides, dice + rolls as u64)?))
    }

    /// For each `k` up to `rolls`: the `C(n+k−1, k)` ways to share `k` explosions among `n` dice,
    /// times the faces of the `rolls − k` rolls that are not made.
    fn orders(&self, dice: u64, rolls: usize) -> Vec<Weight> {
        let mut orders = vec![self.sides.pow(rolls)];
        for k in 1..=rolls {
            orders.push(&orders[k - 1] * (dice + k as u64 - 1) / k / &self.sides);
        }
        orders
    }

    /// Checks the size of a sum of up to `rolls` going dice.
    fn reserve_series(&self, going: &Tally, rolls: usize) -> Result<(), Refusal> {
        let or_nothing = going.clone().merged(Tally::single(0, Weight::ONE));
        limit::reserve(or_nothing.sums_at_most(rolls as u64), rolls as f64 * limit::bits(&self.sides))
    }
}
