//! The total of a pool, by the cheapest method that the order of its modifiers allows.

use std::collections::HashMap;

use dashu_base::BitTest;

use super::chain::Chain;
use super::depth::Allowance;
use super::die::{self, Die, Explosion, Keep, Selection};
use super::effect::{self, DieChange, Effect, Stage};
use super::family::{Family, Hand, joined};
use super::keep::Best;
use super::payoff::PayoffFold;
use super::piles;
use super::recipe::{DieKind, Makeup, Recipe};
use super::single::Single;
use crate::prob::power::raise;
use crate::prob::{Distribution, Interval, Meter, Refusal, Tally, Weight, lcm, limit};

pub(super) struct Totalling<'a> {
    base: &'a Distribution,
    effects: &'a [Effect],
    per_die: Vec<Effect>,
    stages: Vec<Stage>,
    allowance: Allowance,
    meter: &'a Meter<'a>,
}

/// What one die has grown into when it meets the first keep.
enum Grown {
    Single(Distribution<Die>),
    Chain(Chain),
    Other,
}

impl<'a> Totalling<'a> {
    pub fn new(
        base: &'a Distribution,
        effects: &'a [Effect],
        allowance: Allowance,
        meter: &'a Meter,
    ) -> Self {
        let (per_die, stages) = effect::stages(effects);
        Self { base, effects, per_die, stages, allowance, meter }
    }

    /// When nothing looks at the extra dice of the only explosion, they may as well be compounded.
    pub fn for_total(mut self) -> Self {
        if let [earlier @ .., Effect::Explode { explosion: last @ Explosion::Separate, .. }] =
            &mut self.per_die[..]
            && self.stages.last().is_some_and(|stage| !stage.per_die.is_empty())
            && !earlier.iter().any(Effect::adds_dice)
        {
            *last = Explosion::Compound;
        }
        self
    }

    pub fn recipe(&self) -> Result<Recipe, Refusal> {
        let (first, last) = (&self.stages[0], self.stages.get(1));
        let after = last
            .map_or(Some(Vec::new()), |last| changes(&self.per_die[last.per_die.clone()]))
            .filter(|_| self.stages.len() <= 2);
        let (mut recipe, after) = match (self.grown(&self.per_die[first.per_die.clone()])?, after) {
            _ if self.allowance.dice == 0 => return Ok(Recipe::of_hand(&[])),
            (Grown::Single(die), Some(after)) => (Recipe::of_dice(&die, self.allowance.dice)?, after),
            (Grown::Chain(chain), Some(after)) => {
                let (makeups, denominator) = chain.makeups(self.allowance, self.meter)?;
                (Recipe::of_kinds([chain.going, chain.stopping], makeups, denominator), after)
            }
            _ => return self.piled()?.map_or_else(|| Ok(Recipe::of_hands(&self.hands()?)), Ok),
        };
        recipe.keeps = last.map_or(Vec::new(), |last| last.keeps.clone());
        after.into_iter().for_each(|change| recipe.alter(change));
        Ok(recipe)
    }

    pub fn total(&self) -> Result<Distribution, Refusal> {
        match &self.stages[..] {
            _ if self.allowance.dice == 0 => Ok(Distribution::certain(0)),
            [_] => self.sum(),
            [first, last] => match self.grown(&self.per_die[first.per_die.clone()])? {
                Grown::Single(_) if self.per_die.iter().any(Effect::adds_dice) && self.allowance.cuts() => {
                    self.in_any_order()
                }
                Grown::Single(die) => self.keep_singles(&die, last),
                Grown::Chain(_) if changes(&self.per_die[last.per_die.clone()]).is_some() => self.by_fold(),
                Grown::Chain(chain) => match self.piled()? {
                    Some(recipe) => recipe.total(self.meter),
                    None => {
                        let (makeups, denominator) = chain.makeups(self.allowance, self.meter)?;
                        let payoffs =
                            self.payoffs(chain.going.outcomes().chain(chain.stopping.outcomes()), last)?;
                        self.fold(
                            &[&chain.going, &chain.stopping],
                            makeups,
                            denominator,
                            payoffs,
                            &last.keeps,
                        )
                    }
                },
                Grown::Other => self.in_any_order(),
            },
            _ => self.in_any_order(),
        }
    }

    fn grown(&self, per_die: &[Effect]) -> Result<Grown, Refusal> {
        let single = Single::new(self.base, per_die, self.allowance, self.meter)?;
        Ok(match &per_die[single.len()..] {
            [] => Grown::Single(single.die),
            [Effect::Explode { test, .. }, rest @ ..] => changes(rest)
                .map_or(Grown::Other, |changes| Grown::Chain(Chain::new(&single.die, test, &changes))),
            _ => Grown::Other,
        })
    }

    /// The pool as chains, with their penalty, if it is nothing more.
    fn chain(&self) -> Result<Option<(Chain, i64)>, Refusal> {
        if self.stages.len() > 1
            || !self.per_die.iter().any(|effect| matches!(effect, Effect::Explode { .. }))
        {
            return Ok(None);
        }
        if let [earlier @ .., Effect::Explode { test, explosion }] = &self.per_die[..]
            && let Grown::Single(die) = self.grown(earlier)?
        {
            return Ok(Some((Chain::new(&die, test, &[]), explosion.penalty())));
        }
        let grown = if self.per_die.iter().any(Effect::adds_dice) {
            self.grown(&self.per_die)?
        } else {
            Grown::Other
        };
        Ok(if let Grown::Chain(chain) = grown { Some((chain, 0)) } else { None })
    }

    /// Bounds on the totals that are cut off, where they are known.
    pub fn beyond(&self) -> Option<Interval> {
        let (chain, penalty) = self.chain().ok()??;
        chain.beyond(penalty, self.allowance)
    }

    /// A pool with no keep.
    fn sum(&self) -> Result<Distribution, Refusal> {
        if let Some((chain, penalty)) = self.chain()? {
            return chain.total(penalty, self.allowance, self.meter);
        }
        let one = match self.grown(&self.per_die)? {
            Grown::Single(die) => die.map(|die| die.worth),
            _ => match self.piled()? {
                Some(recipe) => return recipe.total(self.meter),
                None => self.family()?.roll(self.base, self.per_die.len())?.try_map(die::total)?,
            },
        };
        one.sum_of(self.allowance.dice, self.meter)
    }

    fn keep_singles(&self, die: &Distribution<Die>, stage: &Stage) -> Result<Distribution, Refusal> {
        let dice = self.allowance.dice;
        let window = Keep::window(&stage.keeps, dice);
        let kept = window.end - window.start;
        let payoffs = self.payoffs(die.tally().outcomes(), stage)?;
        if kept == dice || kept == 0 || die.denominator().is_one() {
            let one = die.then(|die| Ok::<_, Refusal>(payoffs[die].clone()))?;
            let dropped = die.clone().map(|_| 0).sum_of(dice - kept, self.meter)?;
            return one.sum_of(kept, self.meter)?.plus(&dropped, self.meter);
        }

        let worths: Tally = payoffs.values().flat_map(|payoff| payoff.tally().iter().cloned()).collect();
        limit::reserve(worths.sums_at_most(kept), dice as f64 * limit::bits(die.denominator()))?;
        let denominator = raise(die.denominator(), dice)?;
        let is_fixed = payoffs.values().all(|payoff| payoff.denominator().is_one() && !payoff.is_cut());
        let worth = |(die, ways): &(Die, Weight)| (payoffs[die].tally()[0].0, ways.clone());
        let mut faces: Vec<_> = die.tally().iter().filter(|_| is_fixed).map(worth).collect();
        match Best::of(&mut faces, dice, window, self.meter)?.filter(|_| is_fixed) {
            Some(best) => Ok(Distribution::new(best.total()?, denominator)),
            None if changes(&self.per_die[stage.per_die.clone()]).is_some() => self.by_fold(),
            None => {
                let makeups = vec![Makeup { dice: vec![dice], ways: Weight::ONE }];
                self.fold(&[die.tally()], makeups, denominator, payoffs, &stage.keeps)
            }
        }
    }

    /// What each die adds to the total if it is kept, once the rest of the effects have acted on it.
    fn payoffs<'d>(
        &self,
        dice: impl Iterator<Item = &'d Die>,
        stage: &Stage,
    ) -> Result<HashMap<Die, Distribution>, Refusal> {
        if let Some(changes) = changes(&self.per_die[stage.per_die.clone()]) {
            let worth = |die: Die| effect::changed(&changes, die).worth;
            return Ok(dice.map(|die| (*die, Distribution::certain(worth(*die)))).collect());
        }
        let family = self.family()?;
        dice.map(|die| Ok((*die, family.apply(stage.per_die.clone(), *die)?.try_map(die::total)?))).collect()
    }

    fn fold(
        &self,
        kinds: &[&Tally<Die>],
        mut makeups: Vec<Makeup>,
        denominator: Weight,
        payoffs: HashMap<Die, Distribution>,
        keeps: &[Keep],
    ) -> Result<Distribution, Refusal> {
        let kept = |makeup: &Makeup| makeup.window(keeps).end - makeup.window(keeps).start;
        let most_kept = makeups.iter().map(kept).max().unwrap_or(0);

        // Each kept die multiplies the ways by its payoff's denominator, so those must all be the same.
        let common = payoffs.values().fold(Weight::ONE, |common, payoff| lcm(&common, payoff.denominator()));
        let widen = |payoff: Distribution| payoff.tally().clone().scaled(&(&common / payoff.denominator()));
        let payoffs: HashMap<_, _> = payoffs.into_iter().map(|(die, payoff)| (die, widen(payoff))).collect();
        let denominator = denominator * raise(&common, most_kept)?;
        for makeup in &mut makeups {
            let unkept = most_kept - kept(makeup);
            makeup.ways *= common.pow(unkept as usize);
        }
        let kinds: Vec<_> =
            kinds.iter().map(|faces| DieKind { faces: (*faces).clone(), is_deck: false }).collect();
        let fold = PayoffFold {
            kinds: &kinds,
            payoff: &|die| payoffs[&die].clone(),
            from_lowest: keeps[0].selection == Selection::KeepLowest,
            bits: denominator.bit_len(),
            meter: self.meter,
        };
        Ok(Distribution::new(
            fold.total(makeups.iter().map(|makeup| (makeup, makeup.window(keeps))))?,
            denominator,
        ))
    }

    fn by_fold(&self) -> Result<Distribution, Refusal> {
        self.recipe()?.total(self.meter)
    }

    fn in_any_order(&self) -> Result<Distribution, Refusal> {
        self.piled()?.map_or_else(|| self.hands()?.try_map(die::total), |recipe| recipe.total(self.meter))
    }

    fn piled(&self) -> Result<Option<Recipe>, Refusal> {
        piles::layered(self.base, self.effects, self.allowance, self.meter)
    }

    /// Lists every sorted hand.
    fn hands(&self) -> Result<Distribution<Hand>, Refusal> {
        let family = self.family()?;
        let join = |a: &Distribution<Hand>, b: &Distribution<Hand>, room: usize| {
            let longest =
                |hands: &Distribution<Hand>| hands.tally().outcomes().map(Vec::len).max().unwrap_or(0);
            let pairs = a.tally().len() as f64 * b.tally().len() as f64;
            limit::reserve(pairs, (8 * size_of::<Die>() * (longest(a) + longest(b)).min(room)) as f64)?;
            a.combine(b, pairs, self.meter, |a, b| Ok(joined(a, b).into_iter().take(room).collect()))
        };
        let nothing = Distribution::certain(Hand::new());

        // Dice that a first "keep highest" will drop need not be told apart.
        let room = match self.stages.get(1).map(|stage| stage.keeps[0]) {
            Some(Keep { selection: Selection::KeepHighest, count }) => {
                usize::try_from(count).unwrap_or(usize::MAX)
            }
            _ => usize::MAX,
        };
        let one = family.roll(self.base, self.stages[0].per_die.end)?;
        limit::reserve(
            self.allowance.dice as f64,
            self.allowance.dice as f64 * limit::bits(one.denominator()),
        )?;
        let mut hands =
            (0..self.allowance.dice).try_fold(nothing.clone(), |hands, _| join(&hands, &one, room))?;
        for stage in &self.stages[1..] {
            let kept = hands.map(|hand| {
                let window = Keep::window(&stage.keeps, hand.len() as u64);
                hand[window.start as usize..window.end as usize].to_vec()
            });
            hands = kept.then(|hand| {
                let mut after = hand.iter().map(|die| family.apply(stage.per_die.clone(), *die));
                after.try_fold(nothing.clone(), |hands, one| join(&hands, &one?, usize::MAX))
            })?;
        }
        Ok(hands)
    }

    fn family(&self) -> Result<Family<'_>, Refusal> {
        Family::new(self.base, &self.per_die, self.allowance, self.meter)
    }
}

/// The effects, if none of them rolls a die.
fn changes(effects: &[Effect]) -> Option<Vec<&DieChange>> {
    effects.iter().map(Effect::as_change).collect()
}
