//! The modifiers of one term, and the one way in which they are applied.
//!
//! The dialects agree on what each step does to the dice on the table. They differ in the new dice that a reroll or an
//! explosion brings, and in the order in which dice are thrown, which a seed depends on. That difference ends here.

use super::check::{Fault, Rules, Strictness, furthest};
use super::effect::Effect;
use super::script::Script;
use super::{Depth, Keep, Recipe, Selection, Step, Thrower, Thrown, drop_all_but};
use crate::prob::{Distribution, Meter, Odds, Refusal};

pub(crate) enum Modifiers {
    /// Each modifier makes a new kind of die, so new dice are modified by all that came before. This is how
    /// Dicewright's own notation works. A modifier is one step or a few.
    Layered(Vec<Vec<Step>>, Strictness),
    /// Each step acts on the dice on the table, and new dice are plain. This is how the virtual tabletops work.
    Script(Vec<Step>),
}

impl Modifiers {
    /// Makes the modifiers ready for a die. `limit` is the house rule on extra rolls, which scripts do not have. An
    /// error comes with the position of the modifier at fault.
    pub fn fit(self, die: &Odds, limit: Option<u32>, meter: &Meter) -> Result<Fitted, (usize, Fault)> {
        match self {
            Self::Layered(modifiers, strictness) => {
                let rules = Rules::fit(
                    &die.distribution,
                    die.reach,
                    &modifiers,
                    strictness,
                    Depth::of(limit, 0),
                    meter,
                )?;
                Ok(Fitted::Layered { thrower: Thrower::new(&rules, limit), rules, limit })
            }
            Self::Script(steps) => Script::new(steps, die.distribution.clone())
                .map(Fitted::Script)
                .map_err(|refusal| (0, Fault::Refused(refusal))),
        }
    }

    /// How far from zero the furthest face is that they name.
    pub fn furthest(&self) -> u64 {
        match self {
            Self::Layered(modifiers, _) => furthest(modifiers),
            Self::Script(steps) => furthest(std::slice::from_ref(steps)),
        }
    }

    /// A member of a mixed pool, without any dice that these modifiers are sure to drop from it.
    pub fn thinned(&self, member: Recipe) -> Result<Recipe, Refusal> {
        let first = match self {
            Self::Layered(modifiers, _) => modifiers.first().map(Vec::as_slice),
            Self::Script(steps) => steps.get(..1),
        };
        match first.and_then(Effect::of) {
            Some(Effect::Keep(Keep {
                selection: end @ (Selection::KeepHighest | Selection::KeepLowest),
                count,
            })) => member.for_a_keep(count, end == Selection::KeepHighest),
            _ => Ok(member),
        }
    }

    /// Applies modifiers that roll nothing to a pool of any dice or cards.
    pub fn on_pool(&self, pool: Recipe, meter: &Meter) -> Result<Recipe, Refusal> {
        match self {
            Self::Layered(modifiers, _) => {
                modifiers.iter().try_fold(pool, |pool, steps| pool.modified(steps, meter))
            }
            Self::Script(steps) => pool.scripted(steps, meter),
        }
    }

    /// Applies modifiers that roll nothing to dice that have been thrown.
    pub fn on_thrown(&self, dice: Vec<Thrown>) -> Vec<Thrown> {
        let modified = |mut dice: Vec<Thrown>, steps: &Vec<Step>| {
            match Effect::of(steps) {
                Some(Effect::Keep(keep)) => drop_all_but(&[keep], &mut dice),
                Some(Effect::Change(change)) => {
                    dice.iter_mut().for_each(|thrown| thrown.die = change.apply(thrown.die))
                }
                _ => return Script::pick_among(steps, dice),
            }
            dice
        };
        match self {
            Self::Layered(modifiers, _) => modifiers.iter().fold(dice, modified),
            Self::Script(steps) => Script::pick_among(steps, dice),
        }
    }
}

/// Modifiers that are ready for one die.
pub(crate) enum Fitted {
    Layered { rules: Rules, thrower: Thrower, limit: Option<u32> },
    Script(Script),
}

impl Fitted {
    /// No modifiers at all, which fit any die.
    pub fn none() -> Self {
        Self::Layered { rules: Rules::default(), thrower: Thrower::new(&Rules::default(), None), limit: None }
    }

    /// The total of so many rolls of the die that the modifiers were fitted to. About `2^-bits` may be cut off.
    pub fn total(&self, die: &Odds, dice: u64, bits: u32, meter: &Meter) -> Result<Odds, Refusal> {
        match self {
            Self::Layered { rules, limit, .. } => rules.total(die, dice, Depth::of(*limit, bits), meter),
            Self::Script(script) => script.total(dice, bits, meter),
        }
    }

    /// The total in rounded weights, if these modifiers have a method for that and the exact one would be long.
    pub fn rounded_total(
        &self,
        die: &Odds,
        dice: u64,
        bits: u32,
        meter: &Meter,
    ) -> Result<Option<Odds>, Refusal> {
        match self {
            Self::Layered { rules, limit: None, .. } => {
                rules.rounded_total(&die.distribution, dice, bits, meter)
            }
            Self::Layered { .. } => Ok(None),
            Self::Script(script) => script.rounded_total(dice, bits, meter),
        }
    }

    /// The dice themselves, for questions other than their total.
    pub fn recipe(&self, die: &Distribution, dice: u64, bits: u32, meter: &Meter) -> Result<Recipe, Refusal> {
        match self {
            Self::Layered { rules, limit, .. } => rules.recipe(die, dice, Depth::of(*limit, bits), meter),
            Self::Script(script) => script.recipe(dice, bits, meter),
        }
    }

    /// Throws so many dice, whose faces come from `face`. Each may have its story, and must if `tell` is set.
    pub fn throw<E: From<Refusal>>(
        &self,
        dice: u64,
        tell: bool,
        face: &mut dyn FnMut() -> Result<i64, E>,
    ) -> Result<Vec<Thrown>, E> {
        match self {
            Self::Layered { thrower, .. } => thrower.throw(dice, tell, face),
            Self::Script(script) => script.throw(dice, face),
        }
    }
}
