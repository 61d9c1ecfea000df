//! Modifiers as the virtual tabletops apply them: each in turn to the dice on the table, with new dice that are plain.
//!
//! Most scripts say the same as some [`Rules`], and take their fast methods. The rest are run on every hand.

mod hands;
mod plain;
mod step;
mod throw;

pub(super) use step::scored;
pub use step::{By, Rolling, Score, Step, Verb};

use self::hands::Machine;
use self::step::Piece;
use super::{Depth, Die, Explosion, Fault, Recipe, Rule, Rules, total};
use crate::prob::{Comparison, Distribution, Interval, Meter, Odds, Refusal};

/// The platforms stop at about this many dice anyway, so a higher cap is none.
const LEAST_IDLE_CAP: u64 = 1000;

/// Steps that are fitted to a die.
#[derive(Clone, Debug)]
pub struct Script {
    steps: Vec<Step>,
    /// The faces that are left once those to avoid are gone.
    rolled: Distribution,
}

impl Script {
    pub fn new(mut steps: Vec<Step>, die: Distribution) -> Result<Self, Refusal> {
        let (top, mut rolled) = (die.extremes().map_or(0, |(_, top)| top), die);
        for step in &mut steps {
            for pick in step.picks.iter_mut().filter(|(by, _)| *by == By::TopFace) {
                *pick = (By::Face(Comparison::Equal), top);
            }
            if let Verb::Reroll(rolling) | Verb::Explode(rolling, _) = &mut step.verb {
                rolling.cap = rolling.cap.filter(|cap| *cap < LEAST_IDLE_CAP);
            }
            if step.verb == Verb::Avoid {
                rolled = rolled.without(|face| step.picks_face(*face))?;
            }
            let always_picks = rolled.tally().outcomes().all(|face| step.picks_face(*face))
                || (matches!(step.verb, Verb::Reroll(_))
                    && step.picks.iter().any(|(by, count)| by.is_rank() && *count > 0));
            if always_picks && step.rolling() == Some(Rolling::AGAIN) {
                return Err(Refusal::Endless);
            }
        }
        Ok(Self { steps, rolled })
    }

    /// The total of `dice` dice, of which about `2^-bits` may be cut off.
    pub fn total(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Odds, Refusal> {
        if let Some(rules) = self.as_rules(meter)? {
            return rules.total(&self.rolled.clone().into(), dice, Depth::Unlimited { bits }, meter);
        }
        if let [earlier @ .., last @ Step { verb: Verb::Sets(least), .. }] = &self.steps[..] {
            let pool = Self { steps: earlier.to_vec(), rolled: self.rolled.clone() };
            let counts = |face| last.picks.is_empty() || last.picks_face(face);
            return with_reach(bits, &|bits| {
                super::ask::sets(pool.recipe(dice, bits, meter)?, *least, &counts, meter)
            });
        }
        self.total_by_hands(dice, bits, meter)
    }

    fn total_by_hands(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Odds, Refusal> {
        let to_depth = |bits| match Machine::new(self, dice, bits, meter) {
            machine if self.steps.iter().all(Step::is_per_die) => {
                machine.each_die()?.try_map(sum)?.sum_of(dice, meter)
            }
            machine => match machine.as_recipe()? {
                Some(recipe) => recipe.total(meter),
                None => machine.all_dice(true)?.try_map(sum),
            },
        };
        with_reach(bits, &to_depth)
    }

    /// The dice themselves, for a group to pick among.
    pub fn recipe(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Recipe, Refusal> {
        // The ordinary modifier makes one die of a penetrating chain.
        let penetrates =
            self.steps.iter().any(|step| matches!(step.verb, Verb::Explode(_, Explosion::Penetrate)));
        match self.as_rules(meter)?.filter(|_| !penetrates) {
            Some(rules) => rules.recipe(&self.rolled, dice, Depth::Unlimited { bits }, meter),
            None => {
                Ok(Recipe::of_hands(&Machine::new(self, dice, bits, meter).all_dice(false)?.map(dice_of)))
            }
        }
    }

    fn as_rules(&self, meter: &Meter) -> Result<Option<Rules>, Refusal> {
        let is_idle = |step: &&Step| {
            step.rolling().is_some()
                && !step.has_rank()
                && !self.rolled.tally().outcomes().any(|face| step.picks_face(*face))
        };
        // Until a step has changed a face, one that picks no face of the die does nothing.
        let steps: Vec<_> =
            self.steps.iter().skip_while(|step| step.verb == Verb::Avoid || is_idle(step)).cloned().collect();
        let Some(requests) = plain::requests(&steps) else { return Ok(None) };
        let reach = Odds::from(self.rolled.clone()).reach;
        match Rules::check(&self.rolled, reach, &requests, Depth::Unlimited { bits: 0 }, meter) {
            Err((_, Fault::Refused(refusal))) => Err(refusal),
            rules => Ok(rules.ok()),
        }
    }
}

impl Recipe {
    /// The pool after steps that roll nothing.
    pub fn scripted(mut self, steps: &[Step], meter: &Meter) -> Result<Self, Refusal> {
        let Some(requests) = plain::requests(steps) else {
            return Ok(Self::of_hands(&self.hands(meter)?.map(|dice| applied(steps, dice))));
        };
        for request in requests {
            match request.rule {
                Rule::Keep(keep) => self = self.keep(keep, meter)?,
                rule => rule.as_change().into_iter().for_each(|change| self.change(change)),
            }
        }
        Ok(self)
    }
}

/// An end has no limit if it lies further out than when explosions are followed less far.
fn with_reach(bits: u32, to_depth: &dyn Fn(u32) -> Result<Distribution, Refusal>) -> Result<Odds, Refusal> {
    let distribution = to_depth(bits)?;
    if !distribution.is_cut() {
        return Ok(distribution.into());
    }
    let reach = Interval::grown(distribution.extremes(), to_depth(bits / 2)?.extremes());
    Ok(Odds::within(distribution, reach))
}

/// The dice that are left after steps that roll nothing.
pub fn applied(steps: &[Step], dice: Vec<Die>) -> Vec<Die> {
    let mut hand = dice.into_iter().map(Piece::from).collect();
    steps.iter().for_each(|step| step.apply(&mut hand));
    dice_of(hand)
}

fn dice_of(hand: Vec<Piece>) -> Vec<Die> {
    let mut dice: Vec<_> = hand.into_iter().map(|piece| piece.die).collect();
    dice.sort_by(|a, b| b.cmp(a));
    dice
}

fn sum(hand: Vec<Piece>) -> Result<i64, Refusal> {
    total(hand.into_iter().map(|piece| piece.die))
}
