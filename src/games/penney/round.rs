//! One round, which its seed decides from start to end.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Coin, Pattern};
use crate::prob::random::{Generator, Randomness};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Round {
    pub player: Pattern,
    pub computer: Pattern,
    pub coin: Coin,
    pub seed: u64,
}

impl Round {
    /// Every flip up to the one that ends the round. The picks decide only where the flips stop.
    pub fn flips(self) -> Vec<bool> {
        let mut flips = Vec::new();
        self.play(&mut Generator::new(self.seed), |heads| flips.push(heads));
        flips
    }

    pub fn player_wins(self) -> bool {
        self.play(&mut Generator::new(self.seed), |_| {})
    }

    /// Plays these picks with flips from any source, and says whether the player won.
    pub fn play(self, source: &mut impl Randomness, mut on_flip: impl FnMut(bool)) -> bool {
        let mut latest = Pattern::default();
        while latest != self.player && latest != self.computer {
            let heads = self.coin.flip(source);
            on_flip(heads);
            latest = latest.then(heads).last(self.player.len());
        }
        latest == self.player
    }
}

/// A round is written like `HHT-THH-50-12345`: the player's pick, the computer's, the percentage of heads and the
/// seed.
impl fmt::Display for Round {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}-{}-{}-{}", self.player, self.computer, self.coin.percent_heads(), self.seed)
    }
}

impl From<Round> for String {
    fn from(round: Round) -> Self {
        round.to_string()
    }
}

impl TryFrom<String> for Round {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let [player, computer, heads, seed] = text.split('-').collect::<Vec<_>>()[..] else {
            return Err("a part of it is missing");
        };
        let (player, computer) =
            (Pattern::try_from(player.to_owned())?, Pattern::try_from(computer.to_owned())?);
        if player == computer || player.len() != computer.len() {
            return Err("the patterns must differ, and be of one length");
        }
        let coin =
            heads.parse().ok().and_then(Coin::new).ok_or("the coin is not one that can be played with")?;
        Ok(Self { player, computer, coin, seed: seed.parse().map_err(|_| "the seed is not a number")? })
    }
}
