//! A script fitted to its die, and the choice of method for counting it.

use super::hands::Lister;
use super::plain;
use crate::prob::pool::step::Piece;
use crate::prob::pool::{
    By, Depth, Die, Explosion, Fault, Recipe, Rolling, Rules, Step, Strictness, Verb, ask, piles, total,
};
use crate::prob::{Distribution, Meter, Odds, Probe, Refusal};

/// The platforms stop at about this many dice anyway, so a higher cap is none.
const LEAST_IDLE_CAP: u64 = 1000;

/// Steps that are fitted to a die.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) steps: Vec<Step>,
    /// The faces that are left once those to avoid are gone.
    pub(super) rolled: Distribution,
}

impl Script {
    pub fn new(mut steps: Vec<Step>, die: Distribution) -> Result<Self, Refusal> {
        let ((bottom, top), mut rolled) = (die.extremes().unzip(), die);
        for step in &mut steps {
            *step = step.with_end_faces(bottom, top).ok_or(Refusal::Endless)?;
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
        if let Some(plainer) = self.with_sure_drops(dice) {
            return plainer.total(dice, bits, meter);
        }
        if let Some(rules) = self.as_rules(meter)? {
            return rules.total(&self.rolled.clone().into(), dice, Depth::Unlimited { bits }, meter);
        }
        if let [earlier @ .., last @ Step { verb: Verb::Sets(least), .. }] = &self.steps[..] {
            let pool = Self { steps: earlier.to_vec(), rolled: self.rolled.clone() };
            let counts = |face| last.picks.is_empty() || last.picks_face(face);
            let sets = |bits| ask::sets(pool.recipe(dice, bits, meter)?, *least, counts, meter);
            return Probe::run(bits, sets).map(Odds::from);
        }
        if let Some(total) = self.with_last_dice_replaced(dice, bits, meter)? {
            return Ok(total.into());
        }
        Probe::run(bits, |bits| self.total_in_any_order(dice, bits, meter)).map(Odds::from)
    }

    pub(in crate::prob::pool) fn rounded_total(
        &self,
        dice: u64,
        bits: u32,
        meter: &Meter,
    ) -> Result<Option<Odds>, Refusal> {
        if let Some(plainer) = self.with_sure_drops(dice) {
            return plainer.rounded_total(dice, bits, meter);
        }
        self.as_rules(meter)?.map_or(Ok(None), |rules| rules.rounded_total(&self.rolled, dice, bits, meter))
    }

    /// A drop that spares a pool of too few dice is a plain one or none, wherever the size of the pool decides that. `None`
    /// if the script has no such drop.
    fn with_sure_drops(&self, dice: u64) -> Option<Self> {
        let (mut steps, dice) = (Vec::new(), i64::try_from(dice).ok()?);
        let (mut fewest, mut most) = (dice, dice);
        for mut step in self.steps.iter().cloned() {
            (fewest, most) = match (step.verb, &mut step.picks[..]) {
                (Verb::Drop, [(by, count)]) if by.among(most, *count).is_none() => continue,
                (Verb::Drop, [(by, count @ 0..)]) if by.is_rank() && fewest > *count => {
                    *by = by.among(fewest, *count)?;
                    (fewest - *count, most - *count)
                }
                (Verb::Keep, [(By::Highest | By::Lowest, count @ 0..)]) => {
                    (fewest.min(*count), most.min(*count))
                }
                (Verb::Keep | Verb::Drop, _) => (0, most),
                (Verb::Explode(..), _) => (fewest, i64::MAX),
                _ => (fewest, most),
            };
            steps.push(step);
        }
        (steps != self.steps).then(|| Self { steps, rolled: self.rolled.clone() })
    }

    /// A last reroll of the highest or lowest few is a drop, and some more dice that depend on nothing.
    fn with_last_dice_replaced(
        &self,
        dice: u64,
        bits: u32,
        meter: &Meter,
    ) -> Result<Option<Distribution>, Refusal> {
        let [earlier @ .., Step { verb: Verb::Reroll(Rolling::ONCE), picks }] = &self.steps[..] else {
            return Ok(None);
        };
        let [(By::Highest | By::Lowest, count @ 0..)] = picks[..] else { return Ok(None) };
        if !earlier.iter().all(|step| {
            matches!(step.verb, Verb::Avoid | Verb::Reroll(_) | Verb::RaiseTo(_) | Verb::LowerTo(_))
        }) {
            return Ok(None);
        }
        let steps = [earlier, &[Step { verb: Verb::Drop, picks: picks.clone() }]].concat();
        let kept = Self { steps, rolled: self.rolled.clone() }.total(dice, bits, meter)?.distribution;
        kept.plus(&self.rolled.sum_of(dice.min(count as u64), meter)?, meter).map(Some)
    }

    /// The pool by way of piles, unless the script needs each hand.
    fn piled(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Option<Recipe>, Refusal> {
        let last = self.steps.iter().rposition(|step| step.rolling().is_some() || step.verb == Verb::Avoid);
        let (steps, later) = self.steps.split_at(last.map_or(0, |last| last + 1));
        // A recipe would list its hands to drop dice by their faces.
        let is_change =
            |step: &&Step| !step.has_rank() && !step.is_score() && !matches!(step.verb, Verb::Sets(_));
        let (steps, later) = self.steps.split_at(steps.len() + later.iter().take_while(is_change).count());
        if plain::modifiers(later).is_none() && later.iter().all(Step::is_per_die) {
            return Ok(None);
        }
        piles::scripted(&self.rolled, dice, (steps, later), bits, meter)?
            .map(|pool| pool.scripted(later, meter))
            .transpose()
    }

    fn total_in_any_order(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Distribution, Refusal> {
        let lister = Lister::new(self, dice, bits, meter);
        match self.piled(dice, bits, meter)? {
            Some(pool) => pool.total(meter),
            None if self.steps.iter().all(Step::is_per_die) => {
                lister.each_die()?.try_map(sum)?.sum_of(dice, meter)
            }
            None => lister.all_dice(true)?.try_map(sum),
        }
    }

    /// The dice themselves, for a group to pick among.
    pub fn recipe(&self, dice: u64, bits: u32, meter: &Meter) -> Result<Recipe, Refusal> {
        if let Some(plainer) = self.with_sure_drops(dice) {
            return plainer.recipe(dice, bits, meter);
        }
        // The ordinary modifier makes one die of a penetrating chain.
        let penetrates =
            self.steps.iter().any(|step| matches!(step.verb, Verb::Explode(_, Explosion::Penetrate)));
        match self.as_rules(meter)?.filter(|_| !penetrates) {
            Some(rules) => rules.recipe(&self.rolled, dice, Depth::Unlimited { bits }, meter),
            None => {
                let listed = || {
                    Ok(Recipe::of_hands(&Lister::new(self, dice, bits, meter).all_dice(false)?.map(dice_of)))
                };
                self.piled(dice, bits, meter)?.map_or_else(listed, Ok)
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
        let Some(modifiers) = plain::modifiers(&steps) else { return Ok(None) };
        let reach = Odds::from(self.rolled.clone()).reach;
        match Rules::fit(
            &self.rolled,
            reach,
            &modifiers,
            Strictness::Lenient,
            Depth::Unlimited { bits: 0 },
            meter,
        ) {
            Err((_, Fault::Refused(refusal))) => Err(refusal),
            rules => Ok(rules.ok()),
        }
    }
}

impl Recipe {
    /// The pool after steps that roll nothing.
    pub fn scripted(self, steps: &[Step], meter: &Meter) -> Result<Self, Refusal> {
        match plain::modifiers(steps) {
            Some(modifiers) => modifiers.iter().try_fold(self, |pool, steps| pool.modified(steps, meter)),
            None => self.modified(steps, meter),
        }
    }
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
