//! Layered modifiers on piles. A new die is whatever one die becomes under the modifiers before, keeps aside.

use super::Piles;
use super::rolling::{Bringing, Horizon};
use crate::prob::pool::depth::{Allowance, Depth};
use crate::prob::pool::effect::Effect;
use crate::prob::pool::single::{Reaction, Single};
use crate::prob::pool::{Recipe, Rolling};
use crate::prob::{Distribution, Meter, Refusal};

/// What is cut off from a new die is cut off again for each that is brought.
const BITS_FOR_NEW_DICE: u32 = 5;

/// The pool after some effects. `None` if that needs each die's own story: a house rule on its extra dice, or a compounding
/// explosion of those that may add nothing.
pub(in crate::prob::pool) fn layered(
    base: &Distribution,
    effects: &[Effect],
    allowance: Allowance,
    meter: &Meter,
) -> Result<Option<Recipe>, Refusal> {
    let per_die: Vec<_> =
        effects.iter().filter(|effect| !matches!(effect, Effect::Keep(_))).cloned().collect();
    let single = Single::new(base, &per_die, allowance, meter)?;
    let bits = match allowance.depth {
        Depth::Unlimited { bits } => bits,
        Depth::Limited(_) if single.len() == per_die.len() => 0,
        Depth::Limited(_) => return Ok(None),
    };
    let horizon = Horizon { bits, dice: allowance.dice, floor: allowance.floor as u64 };
    let first = effects
        .iter()
        .position(|effect| matches!(effect, Effect::Keep(_)))
        .unwrap_or(usize::MAX)
        .min(single.len());
    let mut piles =
        Piles::of_dice(&Single::new(base, &effects[..first], allowance, meter)?.die, allowance.dice, meter)?;
    let (mut new, mut level) = (Piles::of_dice(&single.die, 1, meter)?, first);
    // Changes at the end wait in the recipe, where they need no keep to be carried out.
    let last =
        effects.iter().rposition(|effect| effect.as_change().is_none()).map_or(0, |last| last + 1).max(first);
    for (position, effect) in effects.iter().enumerate().take(last).skip(first) {
        let is_rolled_again = effects[position + 1..]
            .iter()
            .any(|later| matches!(later, Effect::Reroll { .. } | Effect::Explode { .. }));
        match effect {
            Effect::Keep(keep) => {
                piles.keeps.push(*keep);
                continue;
            }
            _ if level < single.len() => {
                if let Effect::Explode { test, .. } = effect {
                    piles.settle()?;
                    piles.split(&|die| test.passes(die))?;
                }
                piles.each_die(|die| single.react(level, die, meter))?;
            }
            Effect::Explode { test, explosion } if !effect.adds_dice() => {
                let (picks, penalty) = (|die| test.passes(die), explosion.penalty());
                let Some(extra) = new.clone().compounded(&picks, penalty, horizon)? else { return Ok(None) };
                let reaction = Reaction::Absorb { test: test.clone(), extra: Some(extra), penalty };
                for piles in [&mut piles].into_iter().chain(is_rolled_again.then_some(&mut new)) {
                    piles.settle()?;
                    piles.split(&picks)?;
                    piles.each_die(|die| reaction.apply(die, meter))?;
                }
            }
            _ => {
                piles.apply(effect, &new, horizon)?;
                if is_rolled_again {
                    new.apply(
                        effect,
                        &new.clone(),
                        Horizon { bits: bits + BITS_FOR_NEW_DICE, dice: 1, ..horizon },
                    )?;
                }
            }
        }
        level += 1;
    }
    if !piles.keeps.is_empty() {
        piles.separate()?;
    }
    let mut recipe = piles.into_recipe()?;
    effects[last..].iter().filter_map(Effect::as_change).for_each(|change| recipe.alter(change));
    Ok(Some(recipe))
}

impl Piles<'_> {
    fn apply(&mut self, effect: &Effect, new: &Self, horizon: Horizon) -> Result<(), Refusal> {
        let (test, rolling, replaces) = match effect {
            Effect::Reroll { test, once } => (test, if *once { Rolling::ONCE } else { Rolling::AGAIN }, true),
            Effect::Explode { test, .. } => (test, Rolling::AGAIN, false),
            Effect::Change(change) => return self.each_die(|die| Ok(die.map(|die| change.apply(die)))),
            Effect::Keep(_) => return Ok(()),
        };
        self.bring(&Bringing { picks: &|die| test.passes(die), rolling, replaces, penalty: 0 }, new, horizon)
    }
}
