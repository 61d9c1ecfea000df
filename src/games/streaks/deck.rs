//! Decks of a hundred cards, 0 to 99, in which the low cards miss.
//!
//! For a fractional chance a uniform fraction is added to the card, so one card misses only sometimes.
//! A *bucketed* deck is ten buckets, each with one card from every decile.

use super::Rate;
use crate::prob::{Distribution, Meter, Mixture, Refusal, Weight, binomial};

const CARDS: usize = 100;
const BUCKET: usize = 10;

#[derive(Clone, Copy, Debug)]
pub struct Deck {
    /// The number of cards that always miss.
    sure: usize,
    /// The card just above those is borderline. This is its chance of missing, as ways out of a total.
    borderline: (u32, u32),
    is_bucketed: bool,
}

impl Deck {
    pub fn new(miss: Rate, is_bucketed: bool) -> Self {
        let (sure, rest) = (miss.ways * CARDS as u32 / miss.out_of, miss.ways * CARDS as u32 % miss.out_of);
        Self {
            sure: sure as usize,
            borderline: if rest == 0 { (0, 1) } else { (rest, miss.out_of) },
            is_bucketed,
        }
    }

    pub fn is_fractional(self) -> bool {
        self.borderline.0 > 0
    }

    /// The misses in `swings` swings from a random point.
    pub fn window(self, swings: u64, meter: &Meter) -> Result<Distribution, Refusal> {
        // Wherever it starts, a long window holds this many whole decks.
        let whole_decks = (swings / CARDS as u64).saturating_sub(1);
        let rest = (swings - whole_decks * CARDS as u64) as usize;
        let mut mixture = Mixture::default();
        for start in 0..CARDS {
            let (mut misses, mut at) = (Distribution::certain(0), start);
            while at < start + rest {
                let length = (CARDS - at % CARDS).min(start + rest - at);
                misses = misses.plus(&self.stretch(at % CARDS, length, meter)?, meter)?;
                at += length;
            }
            mixture.add(&Weight::ONE, &misses)?;
        }
        let whole = Rate::coin(self.borderline.0, self.borderline.1).map(|extra| extra + self.sure as i64);
        mixture.out_of(&CARDS.into()).plus(&whole.sum_of(whole_decks, meter)?, meter)
    }

    /// The misses among `length` cards of one deck, from position `start`.
    pub fn stretch(self, start: usize, length: usize, meter: &Meter) -> Result<Distribution, Refusal> {
        if !self.is_bucketed {
            return self.draw(CARDS, self.sure, length);
        }
        // In each bucket the cards of the low deciles miss, and the card of the split decile may.
        let (mut seen, mut at) = (Distribution::certain((0, 0)), start);
        while at < start + length {
            let cards = (BUCKET - at % BUCKET).min(start + length - at);
            let part = hand(BUCKET, self.sure / BUCKET, cards);
            seen = seen.combine(&part, f64::INFINITY, meter, |a, b| Ok((a.0 + b.0, a.1 + b.1)))?;
            at += cards;
        }
        seen.then(|&(low, split)| {
            Ok(self.draw(BUCKET, self.sure % BUCKET, split)?.map(|misses| misses + low as i64))
        })
    }

    /// The misses in a draw from `cards` cards, of which `sure` miss and one more is the borderline card.
    fn draw(self, cards: usize, sure: usize, drawn: usize) -> Result<Distribution, Refusal> {
        hand(cards, sure, drawn).then(|&(misses, borderline)| {
            let extra = if borderline == 1 {
                Rate::coin(self.borderline.0, self.borderline.1)
            } else {
                Distribution::certain(0)
            };
            Ok(extra.map(|extra| extra + misses as i64))
        })
    }

    /// Gives the most misses that can come in a row, if there is a limit. A run can end one deck and go on into the
    /// next.
    pub fn longest_run(self) -> Option<usize> {
        let most = self.sure + usize::from(self.is_fractional());
        let in_one_deck = match most.checked_sub(CARDS - BUCKET) {
            _ if !self.is_bucketed => most,
            // Some buckets are nothing but misses.
            Some(full @ 1..) => full * BUCKET + BUCKET - 1,
            _ => most.div_ceil(BUCKET),
        };
        (most < CARDS).then_some(2 * in_one_deck)
    }

    /// The number of the first swing, from 1, that a bucketed deck could not have dealt, if the first
    /// swing was at position `start` of a deck.
    pub fn first_break(self, start: usize, swings: impl Iterator<Item = bool>) -> Option<u64> {
        let (low, richer) = (self.sure / BUCKET, self.sure % BUCKET);
        // These count the hits and misses in this bucket, and the buckets of this deck that are known to have the
        // extra miss or to lack it.
        let (mut hits, mut misses, mut rich, mut poor) = (0, 0, 0, 0);
        for (swing, is_miss) in swings.enumerate() {
            let position = (start + swing) % CARDS;
            if position.is_multiple_of(BUCKET) {
                (hits, misses) = (0, 0);
            }
            if position == 0 {
                (rich, poor) = (0, 0);
            }
            *if is_miss { &mut misses } else { &mut hits } += 1;
            rich += usize::from(is_miss && misses == low + 1);
            poor += usize::from(!is_miss && hits == BUCKET - low);
            if misses > low + 1
                || hits > BUCKET - low
                || rich > richer + usize::from(self.is_fractional())
                || poor > BUCKET - richer
            {
                return Some(swing as u64 + 1);
            }
        }
        None
    }
}

/// Draws `drawn` of `cards` cards. An outcome is how many of the `low` lowest the hand holds, and whether it holds
/// the next one up.
fn hand(cards: usize, low: usize, drawn: usize) -> Distribution<(usize, usize)> {
    let hands = (0..=low.min(drawn))
        .flat_map(|held| [(held, 0), (held, 1)])
        .filter(|(held, next)| held + next <= drawn);
    let ways =
        |(held, next)| ((held, next), binomial(low, held) * binomial(cards - low - 1, drawn - held - next));
    hands.map(ways).collect::<crate::prob::Tally<_>>().into()
}
