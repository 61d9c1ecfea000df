//! Each model, actually played.

use super::{Model, Ramp, Rate, Rules};
use crate::prob::random::{Generator, Randomness};

pub struct Dealer {
    model: Model,
    miss: Rate,
    ramp: Ramp,
    generator: Generator,
    /// What is left of the deck. Cards are dealt from the end.
    cards: Vec<u8>,
    /// The number of tries since the ramp's event last happened.
    since: usize,
}

/// Shuffles the cards 0 to 99, and gives them in the order in which they are dealt.
pub fn shuffled(is_bucketed: bool, generator: &mut Generator) -> Vec<u8> {
    let mut cards: Vec<u8> = (0..100).collect();
    if !is_bucketed {
        generator.shuffle(&mut cards);
        return cards;
    }
    for decile in cards.chunks_mut(10) {
        generator.shuffle(decile);
    }
    let mut buckets: Vec<_> = (0..100).map(|place| cards[place % 10 * 10 + place / 10]).collect();
    for bucket in buckets.chunks_mut(10) {
        generator.shuffle(bucket);
    }
    buckets
}

impl Rate {
    /// Whether a card misses, once a uniform fraction is added to it.
    pub fn card_misses(self, card: u8, generator: &mut Generator) -> bool {
        let room = u64::from(self.ways * 100).saturating_sub(u64::from(card) * u64::from(self.out_of));
        room >= self.out_of.into() || (room > 0 && generator.below(self.out_of.into()) < room)
    }
}

impl Dealer {
    pub fn new(rules: Rules, model: Model, seed: u64) -> Self {
        // Each model gets its own rolls, so that their luck is not shared.
        let generator = Generator::new(seed.wrapping_mul(4).wrapping_add(model as u64));
        Self { model, miss: rules.miss, ramp: rules.ramp(), generator, cards: Vec::new(), since: 0 }
    }

    /// Starts again from a new deck, or from the foot of the ramp.
    pub fn restart(&mut self) {
        self.cards.clear();
        self.since = 0;
    }

    /// Moves on to a random position in the deck.
    pub fn wander(&mut self) {
        for _ in 0..self.generator.below(100) {
            self.misses();
        }
    }

    /// Takes one swing.
    pub fn misses(&mut self) -> bool {
        match self.model {
            Model::Plain => self.generator.below(self.miss.out_of.into()) < self.miss.ways.into(),
            Model::Ramp => {
                let is_event = self.generator.chance(self.ramp.hazard(self.since));
                self.since = if is_event { 0 } else { self.since + 1 };
                is_event == self.ramp.of_misses
            }
            Model::Deck | Model::Bucketed => {
                if self.cards.is_empty() {
                    self.cards = shuffled(self.model == Model::Bucketed, &mut self.generator);
                }
                self.cards.pop().is_some_and(|card| self.miss.card_misses(card, &mut self.generator))
            }
        }
    }
}
