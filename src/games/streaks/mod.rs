//! Four ways for a game to miss a given share of the time.

mod dealer;
mod deck;
mod ramp;
mod runs;

pub use dealer::{Dealer, shuffled};
pub use deck::Deck;
pub use ramp::Ramp;
pub use runs::run_somewhere;
use serde::{Deserialize, Serialize};

use crate::prob::{Chance, Distribution, Fraction, Meter, Moments, Refusal, Tally, Weight, format, parse};

/// A chance strictly between 0 and 1, as a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    ways: u32,
    out_of: u32,
}

impl Rate {
    /// Reads a chance from 0.01% to 99.99%, with a denominator of at most a million.
    pub fn parse(text: &str) -> Result<Self, String> {
        let chance = &parse::chance(text)?;
        let margin = Fraction::ONE / Fraction::from(10_000);
        if *chance < margin || *chance > Fraction::ONE - margin {
            return Err("Enter a chance from 0.01% to 99.99%.".to_owned());
        }
        let out_of = u32::try_from(chance.denominator()).ok().filter(|out_of| *out_of <= 1_000_000);
        let rate =
            u32::try_from(chance.numerator()).ok().zip(out_of).map(|(ways, out_of)| Self { ways, out_of });
        rate.ok_or_else(|| "Give the chance to at most four decimal places.".to_owned())
    }

    pub fn value(self) -> f64 {
        f64::from(self.ways) / f64::from(self.out_of)
    }

    pub fn complement(self) -> Self {
        Self { ways: self.out_of - self.ways, ..self }
    }

    /// Writes the rate like `18%`, with every digit that was typed.
    pub fn percent(self) -> String {
        format!("{}%", format::float(100.0 * self.value(), 6))
    }

    /// One swing as a die in the notation, on which 1 is a miss.
    pub fn notation(self) -> String {
        format!("d{{0:{}, 1:{}}}", self.out_of - self.ways, self.ways)
    }

    /// Makes a roll that is 1 with this chance, and otherwise 0.
    fn coin(ways: u32, out_of: u32) -> Distribution {
        [(0, Weight::from(out_of - ways)), (1, Weight::from(ways))].into_iter().collect::<Tally>().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// Independent rolls.
    Plain,
    Deck,
    Bucketed,
    Ramp,
}

impl Model {
    pub const ALL: [Self; 4] = [Self::Plain, Self::Deck, Self::Bucketed, Self::Ramp];
}

/// What a game promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub miss: Rate,
    /// Whether it is the chance of a miss that ramps, or that of a hit.
    pub ramps_misses: bool,
}

/// The misses in a window of swings.
pub struct Window {
    /// The chances of no miss, of one miss and so on, up to the length of the window.
    pub chances: Vec<Chance>,
    pub variance: f64,
    /// The exact odds, which every model has but the ramp, whose constant is irrational.
    pub exact: Option<Distribution>,
}

impl Rules {
    /// Swaps hits and misses, so that every question about misses serves for hits too.
    pub fn mirrored(self) -> Self {
        Self { miss: self.miss.complement(), ramps_misses: !self.ramps_misses }
    }

    pub fn deck(self, model: Model) -> Option<Deck> {
        matches!(model, Model::Deck | Model::Bucketed).then(|| Deck::new(self.miss, model == Model::Bucketed))
    }

    pub fn ramp(self) -> Ramp {
        Ramp::new(self.miss.value(), self.ramps_misses)
    }

    /// Counts the misses in a window that starts at a random point of a long fight.
    pub fn window(self, model: Model, swings: usize, meter: &Meter) -> Result<Window, Refusal> {
        let exact = match self.deck(model) {
            Some(deck) => deck.window(swings as u64, meter)?,
            None if model == Model::Plain => {
                Rate::coin(self.miss.ways, self.miss.out_of).sum_of(swings as u64, meter)?
            }
            None => {
                let chances = self.ramp().window(swings, false);
                let mean = swings as f64 * self.miss.value();
                let variance = chances
                    .iter()
                    .enumerate()
                    .map(|(misses, chance)| chance * (misses as f64 - mean).powi(2))
                    .sum();
                return Ok(Window {
                    chances: chances.into_iter().map(Chance::from_float).collect(),
                    variance,
                    exact: None,
                });
            }
        };
        let chances = (0..=swings as i64)
            .map(|misses| Chance::of(exact.tally().weight_of(&misses), exact.denominator()))
            .collect();
        Ok(Window { chances, variance: Moments::of(&exact).variance().to_f64().value(), exact: Some(exact) })
    }

    /// The chance of a miss on each of the first swings from a fresh start.
    pub fn by_position(self, model: Model, swings: usize, meter: &Meter) -> Result<Vec<Chance>, Refusal> {
        let Some(deck) = self.deck(model) else {
            let chances = if model == Model::Ramp {
                self.ramp().by_position(swings)
            } else {
                vec![self.miss.value(); swings]
            };
            return Ok(chances.into_iter().map(Chance::from_float).collect());
        };
        let at = |position| {
            deck.stretch(position % 100, 1, meter)
                .map(|one| Chance::of(one.tally().weight_of(&1), one.denominator()))
        };
        (0..swings).map(at).collect()
    }

    /// The chance that the first `run` swings, at most 100, all miss.
    pub fn opening_run(self, model: Model, run: usize, meter: &Meter) -> Result<Chance, Refusal> {
        let Some(deck) = self.deck(model) else {
            return Ok(self.run_within(model, run, run).unwrap_or(Chance::Never));
        };
        let opening = deck.stretch(0, run, meter)?;
        Ok(Chance::of(opening.tally().weight_of(&(run as i64)), opening.denominator()))
    }

    /// Gives the chance of `run` misses in a row somewhere in the first `swings`, or `None` if it has to be
    /// simulated.
    pub fn run_within(self, model: Model, run: usize, swings: usize) -> Option<Chance> {
        match model {
            _ if run > swings || self.longest_run(model).is_some_and(|longest| run > longest) => {
                Some(Chance::Never)
            }
            Model::Plain => Some(run_somewhere(self.miss.value(), run as u64, swings as u64)),
            Model::Ramp => Some(self.ramp().run_within(run, swings)),
            Model::Deck | Model::Bucketed => None,
        }
    }

    /// The most misses that can come in a row, if there is a limit.
    pub fn longest_run(self, model: Model) -> Option<usize> {
        if model == Model::Ramp { self.ramp().longest_run() } else { self.deck(model)?.longest_run() }
    }
}
