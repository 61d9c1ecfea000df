//! One actual throw of a pool, with the story of each die.

use serde::{Deserialize, Serialize};

use super::check::Rules;
use super::die::{Die, Explosion, Keep, Test};
use super::effect::{self, DieChange, Effect, Stage};
use crate::prob::Refusal;

/// Something that happened to a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// It took the place of a die that showed this face.
    Replaced(i64),
    /// It showed this face before it was raised or lowered.
    Adjusted(i64),
    /// It was the extra roll of an explosion.
    Extra,
    /// It brought another die into the pool.
    Exploded,
    /// One roll of a compounded chain showed this face.
    Link(i64),
    /// Its chain lost this much by penetrating.
    Penalty(i64),
    /// It is worth this much, and not its face: as a count, so many successes.
    Counted(i64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thrown {
    pub die: Die,
    pub dropped: bool,
    /// Empty unless the story was asked for.
    pub events: Vec<Event>,
}

/// Rules made ready for throwing many times.
pub struct Thrower {
    per_die: Vec<Effect>,
    stages: Vec<Stage>,
    /// The position in `per_die` from which a die and its extra dice share their allowance of extra rolls.
    shared_from: usize,
    limit: u64,
}

/// A throw under way.
struct Throwing<'a, E> {
    thrower: &'a Thrower,
    face: &'a mut dyn FnMut() -> Result<i64, E>,
    tell: bool,
    spare: u64,
}

impl Thrower {
    /// `limit` is the house rule on extra rolls, if there is one.
    pub fn new(rules: &Rules, limit: Option<u32>) -> Self {
        let (per_die, stages) = effect::stages(&rules.effects);
        let shared_from = per_die.iter().position(Effect::adds_dice).unwrap_or(per_die.len());
        Self { per_die, stages, shared_from, limit: limit.map_or(u64::MAX, u64::from) }
    }

    /// Throws `count` dice, whose faces come from `face`. They are listed in the order thrown.
    pub fn throw<E: From<Refusal>>(
        &self,
        count: u64,
        tell: bool,
        face: &mut dyn FnMut() -> Result<i64, E>,
    ) -> Result<Vec<Thrown>, E> {
        let mut throwing = Throwing { thrower: self, face, tell, spare: 0 };
        let mut pool = Vec::new();
        for _ in 0..count {
            throwing.spare = self.limit;
            throwing.fresh(self.stages[0].per_die.end, &mut pool)?;
        }
        for stage in &self.stages[1..] {
            drop_all_but(&stage.keeps, &mut pool);
            if stage.per_die.is_empty() {
                continue;
            }
            for thrown in std::mem::take(&mut pool) {
                let (start, dropped) = (pool.len(), thrown.dropped);
                pool.push(thrown);
                throwing.spare = self.limit;
                for position in stage.per_die.clone().filter(|_| !dropped) {
                    throwing.apply(position, &mut pool, start)?;
                }
            }
        }
        Ok(pool)
    }
}

fn highest_first<'a>(dice: impl Iterator<Item = &'a mut Thrown>) -> Vec<&'a mut Thrown> {
    let mut dice: Vec<_> = dice.collect();
    dice.sort_by_key(|thrown| std::cmp::Reverse(thrown.die));
    dice
}

pub fn drop_all_but(keeps: &[Keep], pool: &mut [Thrown]) {
    let kept = highest_first(pool.iter_mut().filter(|thrown| !thrown.dropped));
    let window = Keep::window(keeps, kept.len() as u64);
    for (place, thrown) in (0..).zip(kept) {
        thrown.dropped = !window.contains(&place);
    }
}

impl<E: From<Refusal>> Throwing<'_, E> {
    /// Adds a new die, as modified by the first `per_die` effects, to the pool.
    fn fresh(&mut self, per_die: usize, pool: &mut Vec<Thrown>) -> Result<(), E> {
        let start = pool.len();
        pool.push(Thrown { die: Die::showing((self.face)()?), dropped: false, events: Vec::new() });
        (0..per_die).try_for_each(|position| self.apply(position, pool, start))
    }

    /// Applies the effect at a position to one family: the dice of the pool from `start` on.
    fn apply(&mut self, position: usize, pool: &mut Vec<Thrown>, start: usize) -> Result<(), E> {
        match &self.thrower.per_die[position] {
            Effect::Keep(_) => Ok(()),
            Effect::Change(change) => {
                pool[start..].iter_mut().for_each(|thrown| self.change(change, thrown));
                Ok(())
            }
            Effect::Reroll { test, once } => self.reroll(position, test, *once, pool, start),
            Effect::Explode { test, explosion: Explosion::Separate } => {
                self.explode(position, test, pool, start).map(|_| ())
            }
            Effect::Explode { test, explosion } => {
                let met = highest_first(pool[start..].iter_mut().filter(|thrown| test.passes(thrown.die)));
                met.into_iter()
                    .try_for_each(|thrown| self.compound(position, test, explosion.penalty(), thrown))
            }
        }
    }

    fn change(&self, change: &DieChange, thrown: &mut Thrown) {
        let before = thrown.die;
        thrown.die = change.apply(before);
        if change.is_score() {
            self.note(thrown, Event::Counted(thrown.die.worth));
        } else if before != thrown.die {
            self.note(thrown, Event::Adjusted(before.face));
        }
    }

    fn reroll(
        &mut self,
        position: usize,
        test: &Test,
        once: bool,
        pool: &mut Vec<Thrown>,
        start: usize,
    ) -> Result<(), E> {
        let (mut index, mut unseen) = (start, pool.len() - start);
        while index < pool.len() && (unseen > 0 || !once) {
            unseen = unseen.saturating_sub(1);
            if !test.passes(pool[index].die) {
                index += 1;
                continue;
            }
            let mut old = pool.remove(index);
            let new = pool.len();
            self.fresh(position, pool)?;
            old.events.retain(|event| matches!(event, Event::Replaced(_) | Event::Extra));
            let face = old.die.face;
            self.note(&mut old, Event::Replaced(face));
            pool[new].events.splice(0..0, old.events);
        }
        Ok(())
    }

    /// Gives every die from `start` on that meets the test an extra roll, and says how many there were.
    fn explode(
        &mut self,
        position: usize,
        test: &Test,
        pool: &mut Vec<Thrown>,
        start: usize,
    ) -> Result<i64, E> {
        let mut own = self.thrower.limit;
        let (mut index, mut rolls) = (start, 0);
        while index < pool.len() {
            let spare = if position < self.thrower.shared_from { &mut own } else { &mut self.spare };
            if test.passes(pool[index].die) && *spare > 0 {
                *spare -= 1;
                rolls += 1;
                let new = pool.len();
                self.fresh(position, pool)?;
                self.note(&mut pool[index], Event::Exploded);
                self.note(&mut pool[new], Event::Extra);
            }
            index += 1;
        }
        Ok(rolls)
    }

    fn compound(&mut self, position: usize, test: &Test, penalty: i64, thrown: &mut Thrown) -> Result<(), E> {
        let mut chain = vec![Thrown { events: Vec::new(), ..*thrown }];
        let rolls = self.explode(position, test, &mut chain, 0)?;
        if rolls > 0 {
            chain.iter().for_each(|link| self.note(thrown, Event::Link(link.die.face)));
            let sum = chain[1..].iter().try_fold(thrown.die, |sum, link| sum.absorb(link.die, 0))?;
            thrown.die = sum.absorb(Die::showing(0), rolls * penalty)?;
            if penalty > 0 {
                self.note(thrown, Event::Penalty(rolls * penalty));
            }
        }
        Ok(())
    }

    fn note(&self, thrown: &mut Thrown, event: Event) {
        if self.tell {
            thrown.events.push(event);
        }
    }
}
