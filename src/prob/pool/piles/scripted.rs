//! The script of a tabletop on piles. A new die is a plain one.

use super::rolling::{Bringing, Horizon};
use super::{Pile, Piles, count_of, size};
use crate::prob::pool::depth::{Allowance, Depth};
use crate::prob::pool::effect::Effect;
use crate::prob::pool::single::Single;
use crate::prob::pool::{
    By, Die, Explosion, MOST_ROLLS_TO_A_THRESHOLD, Recipe, Rolling, Score, Step, Test, Verb,
};
use crate::prob::{Distribution, Meter, Refusal, Tally};

/// The pool after the steps of a script up to the last that rolls. `None` if the order in which dice were rolled, or
/// their scores so far, can matter. `later` are the steps after those.
pub(in crate::prob::pool) fn scripted(
    die: &Distribution,
    dice: u64,
    (steps, later): (&[Step], &[Step]),
    bits: u32,
    meter: &Meter,
) -> Result<Option<Recipe>, Refusal> {
    let kept = steps.iter().chain(later).flat_map(|step| &step.picks).filter(|(by, _)| by.is_rank());
    let kept: u64 = kept.map(|(_, count)| count.unsigned_abs().min(MOST_ROLLS_TO_A_THRESHOLD)).sum();
    // A deeper count must go further than a shallow one, however unlikely an explosion is.
    let horizon = Horizon { bits, dice, floor: kept + u64::from(bits / 11) };
    let plain = die.clone().map(Die::showing);
    let mut runner = Runner { die, new: Piles::of_dice(&plain, 1, meter)?, horizon, is_shuffled: true };
    let mut piles = Piles::of_dice(&plain, dice, meter)?;
    for (position, step) in steps.iter().enumerate() {
        let after = || steps[position + 1..].iter().chain(later);
        let furthest = after().flat_map(Step::thresholds).map(i64::unsigned_abs).max();
        // A score makes dice with one face differ, and which of those is kept depends on their order.
        let is_plain_score = matches!(step.verb, Verb::Score(Score::AtLeast(_) | Score::AtMost(_)))
            && !after().any(Step::has_rank);
        if (step.is_score() && !is_plain_score) || !runner.run(step, &mut piles, furthest.unwrap_or(0))? {
            return Ok(None);
        }
    }
    if later.iter().any(Step::has_rank) {
        piles.separate()?;
    }
    piles.into_recipe().map(Some)
}

struct Runner<'a> {
    die: &'a Distribution,
    new: Piles<'a>,
    horizon: Horizon,
    /// Whether the place of a die among those of its kind says nothing about its face.
    is_shuffled: bool,
}

impl<'a> Runner<'a> {
    /// Says whether the step could be run. `furthest` is the furthest face that a later step names.
    fn run(&mut self, step: &Step, piles: &mut Piles<'a>, furthest: u64) -> Result<bool, Refusal> {
        let picks = |die: Die| step.picks_face(die.face);
        match (step.verb, Effect::of(std::slice::from_ref(step))) {
            (Verb::Avoid, _) => {}
            (Verb::Sets(_), _) => return Ok(false),
            (_, Some(Effect::Change(change))) => {
                piles.each_die(|die| Ok(die.map(|die| change.apply(die))))?
            }
            (_, Some(Effect::Keep(keep))) => piles.keeps.push(keep),
            _ if step.has_rank() => return self.by_place(step, piles),
            (Verb::Reroll(Rolling { again, cap: None }), _) => {
                let new = self.die.clone().map(Die::showing).without(|die| again && picks(*die))?;
                let are_plain = piles.kinds == self.new.kinds && piles.keeps.is_empty();
                piles.each_die(|die| Ok(die.replaced(|die| picks(*die), &new)))?;
                // Plain dice that are rerolled until they are not picked are then just like those that never were.
                self.is_shuffled &= again && are_plain;
                return Ok(true);
            }
            (Verb::Explode(_, Explosion::Compound), Some(Effect::Explode { test, .. })) => {
                self.compound(test, piles, furthest)?
            }
            (Verb::Explode(_, Explosion::Compound), _) => return Ok(false),
            (Verb::Explode(rolling, explosion), _) => {
                let bringing =
                    Bringing { picks: &picks, rolling, replaces: false, penalty: explosion.penalty() };
                piles.bring(&bringing, &self.new, self.horizon)?;
            }
            (Verb::Reroll(rolling), _) => {
                let reaches_all =
                    !rolling.again && piles.piles.keys().all(|pile| Some(size(pile)) <= rolling.cap);
                if !reaches_all && !self.are_alike(piles, &picks)? {
                    return Ok(false);
                }
                piles.bring(
                    &Bringing { picks: &picks, rolling, replaces: true, penalty: 0 },
                    &self.new,
                    self.horizon,
                )?;
            }
            (verb, _) => piles.discard(&|die| picks(die) == (verb == Verb::Drop))?,
        }
        let adds_plain_dice = matches!(step.verb, Verb::Explode(_, Explosion::Separate));
        self.is_shuffled &= adds_plain_dice || (step.rolling().is_none() && !step.has_rank());
        Ok(true)
    }

    /// A reroll with a cap takes the earliest dice. Says whether those are like any others that it picks.
    fn are_alike(&self, piles: &mut Piles, picks: &dyn Fn(Die) -> bool) -> Result<bool, Refusal> {
        piles.settle()?;
        piles.split(picks)?;
        let picked = piles.picked(picks);
        let mut kinds = piles.piles.keys().flatten().map(|(kind, _)| *kind).filter(|kind| picked[*kind]);
        let Some(first) = kinds.next() else { return Ok(true) };
        Ok(kinds.all(|kind| kind == first) && (self.is_shuffled || piles.kinds[first].len() == 1))
    }

    fn compound(&self, test: Test, piles: &mut Piles, furthest: u64) -> Result<(), Refusal> {
        let Horizon { bits, dice, .. } = self.horizon;
        let top =
            self.die.extremes().map_or(1, |(low, high)| low.unsigned_abs().max(high.unsigned_abs()).max(1));
        let floor = u64::from(bits / 11) + (furthest / top).min(MOST_ROLLS_TO_A_THRESHOLD);
        let allowance = Allowance { depth: Depth::Unlimited { bits }, dice, floor: floor as usize };
        piles.settle()?;
        piles.split(&|die| test.passes(die))?;
        let (effects, meter) = ([Effect::Explode { test, explosion: Explosion::Compound }], piles.meter);
        let single = Single::new(self.die, &effects, allowance, meter)?;
        piles.each_die(|die| single.react(0, die, meter))
    }

    /// A reroll or an explosion, once, of so many of the highest or lowest dice, and perhaps of any more that have the
    /// highest or lowest faces.
    fn by_place(&mut self, step: &Step, piles: &mut Piles<'a>) -> Result<bool, Refusal> {
        let (cap, replaces) = match step.verb {
            Verb::Reroll(Rolling::ONCE) => (u64::MAX, true),
            Verb::Explode(Rolling { again: false, cap }, Explosion::Separate) => {
                (cap.unwrap_or(u64::MAX), false)
            }
            _ => return Ok(false),
        };
        let ranks: Vec<_> = step.picks.iter().filter(|(by, _)| by.is_rank()).collect();
        let [&(by @ (By::Highest | By::Lowest), count @ 0..)] = ranks[..] else { return Ok(false) };
        let (picks, is_lowest) = (|die: Die| step.picks_face(die.face), by == By::Lowest);
        let faces: Tally<Die> = piles.kinds.iter().flat_map(|faces| faces.iter().cloned()).collect();
        if !faces.outcomes().map(|die| picks(*die) != is_lowest).is_sorted() {
            return Ok(false);
        }
        piles.settle()?;
        piles.split(&picks)?;
        let picked = piles.picked(&picks);
        let due = |pile: &Pile| count_of(pile, &picked).max(count as u64).min(size(pile)).min(cap);
        self.is_shuffled = false;
        piles.bring_by_place(&due, replaces.then_some(is_lowest), &self.new).map(|()| true)
    }
}
