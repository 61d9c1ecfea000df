//! A pool before it is rolled: which dice it can be made of, and which of them it keeps.

use std::ops::Range;

use super::ask::hands;
use super::die::{Die, Keep};
use super::effect::{DieChange, Effect};
use super::family::Hand;
use super::piles::Piles;
use super::script::applied;
use super::step::Step;
use crate::prob::power::raise;
use crate::prob::{Distribution, Meter, Refusal, Tally, Tallying, Weight, binomial, limit};

/// Dice that all have the same faces, or one deck.
#[derive(Clone, Debug)]
pub(super) struct DieKind {
    /// For a deck, the weights are the copies of each card.
    pub faces: Tally<Die>,
    pub is_deck: bool,
}

/// One way for a pool to be made up: so many dice of each kind.
#[derive(Clone, Debug)]
pub(super) struct Makeup {
    pub dice: Vec<u64>,
    pub ways: Weight,
}

impl Makeup {
    /// The places, from the highest die, that some keeps leave.
    pub fn window(&self, keeps: &[Keep]) -> Range<u64> {
        Keep::window(keeps, self.dice.iter().sum())
    }
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub(super) kinds: Vec<DieKind>,
    pub(super) makeups: Vec<Makeup>,
    /// The ways in all, once faces are counted too.
    pub(super) denominator: Weight,
    pub(super) keeps: Vec<Keep>,
    /// What is done to the dice that are kept.
    pub(super) changes: Vec<DieChange>,
}

impl Recipe {
    pub(super) fn of_kinds(
        kinds: impl IntoIterator<Item = Tally<Die>>,
        makeups: Vec<Makeup>,
        denominator: Weight,
    ) -> Self {
        let kinds = kinds.into_iter().map(|faces| DieKind { faces, is_deck: false }).collect();
        Self { kinds, makeups, denominator, keeps: Vec::new(), changes: Vec::new() }
    }

    pub fn of_dice(die: &Distribution<Die>, count: u64) -> Result<Self, Refusal> {
        Ok(Self::of_kinds(
            [die.tally().clone()],
            vec![Makeup { dice: vec![count], ways: Weight::ONE }],
            raise(die.denominator(), count)?,
        ))
    }

    /// `None` if the deck has too few cards.
    pub fn of_deck(cards: &Distribution, count: u64) -> Result<Option<Self>, Refusal> {
        Self::drawn_from(cards.tally().clone().map(Die::showing), count)
    }

    /// So many of some cards, of which there are so many copies each.
    pub(crate) fn drawn_from(cards: Tally<Die>, count: u64) -> Result<Option<Self>, Refusal> {
        let size = limit::as_index(cards.total().try_into().unwrap_or(u64::MAX))?;
        if count > size as u64 {
            return Ok(None);
        }
        limit::reserve(count as f64, size as f64)?;
        let kinds = vec![DieKind { faces: cards, is_deck: true }];
        Ok(Some(Self {
            kinds,
            ..Self::of_kinds(
                [],
                vec![Makeup { dice: vec![count], ways: Weight::ONE }],
                binomial(size, count as usize),
            )
        }))
    }

    /// Dice that have been rolled already.
    pub fn of_hand(hand: &[Die]) -> Self {
        Self::of_hands(&Distribution::certain(hand.to_vec()))
    }

    /// Each different die is a kind with one face.
    pub fn of_hands(hands: &Distribution<Hand>) -> Self {
        let dice: Tally<Die> = hands.tally().outcomes().flatten().map(|die| (*die, Weight::ONE)).collect();
        let makeup = |(hand, ways): &(Hand, Weight)| Makeup {
            dice: dice
                .outcomes()
                .map(|die| hand.iter().filter(|other| *other == die).count() as u64)
                .collect(),
            ways: ways.clone(),
        };
        Self::of_kinds(
            dice.outcomes().map(|die| Tally::single(*die, Weight::ONE)),
            hands.tally().iter().map(makeup).collect(),
            hands.denominator().clone(),
        )
    }

    /// The dice of both pools together.
    pub fn with(self, other: &Self, meter: &Meter) -> Result<Self, Refusal> {
        self.settled(meter)?.beside(&other.clone().settled(meter)?)
    }

    /// The kinds of both, with every pairing of their makeups.
    pub(super) fn beside(mut self, other: &Self) -> Result<Self, Refusal> {
        limit::reserve(
            self.makeups.len() as f64 * other.makeups.len() as f64,
            64.0 * (self.kinds.len() + other.kinds.len()) as f64,
        )?;
        let pair = |a: &Makeup, b: &Makeup| Makeup {
            dice: [&a.dice[..], &b.dice].concat(),
            ways: &a.ways * &b.ways,
        };
        self.makeups =
            self.makeups.iter().flat_map(|a| other.makeups.iter().map(move |b| pair(a, b))).collect();
        self.kinds.extend(other.kinds.iter().cloned());
        self.denominator *= &other.denominator;
        Ok(self)
    }

    pub fn keep(self, keep: Keep, meter: &Meter) -> Result<Self, Refusal> {
        let mut recipe = if self.changes.is_empty() { self } else { self.settled(meter)? };
        recipe.keeps.push(keep);
        Ok(recipe)
    }

    /// The pool after one modifier that rolls nothing. Its hands are listed only if there is no faster way.
    pub(super) fn modified(mut self, steps: &[Step], meter: &Meter) -> Result<Self, Refusal> {
        match Effect::of(steps) {
            Some(Effect::Keep(keep)) => self.keep(keep, meter),
            Some(Effect::Change(change)) => {
                self.alter(&change);
                Ok(self)
            }
            _ => Ok(Self::of_hands(&self.hands(meter)?.map(|dice| applied(steps, dice)))),
        }
    }

    /// Whether every die is worth its face.
    pub(crate) fn is_plain(&self) -> bool {
        self.changes.is_empty()
            && self.kinds.iter().flat_map(|kind| kind.faces.outcomes()).all(|die| die.face == die.worth)
    }

    /// Whether more dice are dropped above the kept ones than below them.
    pub(super) fn keeps_low_end(&self) -> bool {
        let size = self.makeups.last().map_or(0, |makeup| makeup.dice.iter().sum());
        let window = Keep::window(&self.keeps, size);
        window.start > size - window.end
    }

    pub(super) fn alter(&mut self, change: &DieChange) {
        if self.keeps.is_empty() {
            self.kinds
                .iter_mut()
                .for_each(|kind| kind.faces = std::mem::take(&mut kind.faces).map(|die| change.apply(die)));
        } else {
            self.changes.push(change.clone());
        }
    }

    /// Carries out the keeps and the changes after them. For cards, that means listing every hand.
    pub(super) fn settled(self, meter: &Meter) -> Result<Self, Refusal> {
        if self.keeps.is_empty() {
            return Ok(self);
        }
        if self.kinds.iter().any(|kind| kind.is_deck) {
            return Ok(Self::of_hands(&hands(&self, meter)?));
        }
        let mut piles = Piles::of_recipe(&self, meter)?;
        piles.settle()?;
        let mut kept = piles.into_recipe()?;
        self.changes.iter().for_each(|change| kept.alter(change));
        Ok(kept)
    }

    /// The same pool as far as its highest or lowest `count` dice go, without any more of one face than could be among
    /// those. That makes a few makeups of the endless ones of an explosion.
    pub(super) fn for_a_keep(mut self, count: u64, is_highest: bool) -> Result<Self, Refusal> {
        let mut merged = Tallying::default();
        if self.makeups.len() < 2 || !self.keeps.is_empty() || self.kinds.iter().any(|kind| kind.is_deck) {
            return Ok(self);
        }
        for Makeup { mut dice, mut ways } in self.makeups {
            for (kind, DieKind { faces, .. }) in self.kinds.iter().enumerate() {
                let [(face, weight)] = &faces[..] else { continue };
                let is_better = |other: &DieKind| {
                    other.faces.outcomes().all(|die| if is_highest { die > face } else { die < face })
                };
                let better: u64 = self
                    .kinds
                    .iter()
                    .zip(&dice)
                    .filter(|(other, _)| is_better(other))
                    .map(|(_, dice)| dice)
                    .sum();
                let spare = dice[kind].saturating_sub(count.saturating_sub(better));
                dice[kind] -= spare;
                ways *= raise(weight, spare)?;
            }
            merged.add(dice, ways);
        }
        self.makeups = merged.finish().into_iter().map(|(dice, ways)| Makeup { dice, ways }).collect();
        Ok(self)
    }

    /// Every sorted hand.
    pub fn hands(&self, meter: &Meter) -> Result<Distribution<Hand>, Refusal> {
        hands(self, meter)
    }
}
