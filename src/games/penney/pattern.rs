//! Runs of flips, and the coin that makes them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::prob::Fraction;
use crate::prob::random::Randomness;

/// A coin, by how many times in a hundred it shows heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coin(u8);

impl Coin {
    pub const FAIR: Self = Self(50);

    /// With a coin more biased than this, waiting for a pattern of six can take billions of flips.
    pub const PERCENTS: RangeInclusive<i64> = 10..=90;

    pub fn new(percent_heads: i64) -> Option<Self> {
        Self::PERCENTS.contains(&percent_heads).then_some(Self(percent_heads as u8))
    }

    pub fn percent_heads(self) -> u8 {
        self.0
    }

    /// Flips the coin, and gives true for heads.
    pub fn flip(self, source: &mut impl Randomness) -> bool {
        source.below(100) < self.0.into()
    }

    pub fn chance(self, heads: bool) -> Fraction {
        Fraction::from(if heads { self.0 } else { 100 - self.0 }) / Fraction::from(100)
    }
}

/// A run of up to six flips, written like `HHT`. True is heads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Pattern {
    /// The last flip is the lowest bit, and tails is 1, so that counting up is alphabetical.
    tails: u8,
    len: u8,
}

impl Pattern {
    /// The lengths that can be played.
    pub const LENGTHS: RangeInclusive<usize> = 3..=6;

    /// Every pattern of a length, from all heads to all tails.
    pub fn all(len: usize) -> impl Iterator<Item = Self> + Clone {
        (0..1u8 << len).map(move |tails| Self { tails, len: len as u8 })
    }

    pub fn random(len: usize, source: &mut impl Randomness) -> Self {
        Self { tails: source.below(1 << len) as u8, len: len as u8 }
    }

    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Gives the pattern's place in [`Self::all`].
    pub fn index(self) -> usize {
        self.tails.into()
    }

    pub fn flips(self) -> impl DoubleEndedIterator<Item = bool> + Clone {
        (0..self.len).rev().map(move |bit| self.tails >> bit & 1 == 0)
    }

    /// Adds a flip at the end. The first is lost if there are then more than six.
    pub fn then(self, heads: bool) -> Self {
        Self { tails: self.tails << 1 | u8::from(!heads), len: self.len + 1 }.last(*Self::LENGTHS.end())
    }

    pub fn first(self, count: usize) -> Self {
        let len = self.len().min(count) as u8;
        Self { tails: self.tails >> (self.len - len), len }
    }

    pub fn last(self, count: usize) -> Self {
        let len = self.len().min(count) as u8;
        Self { tails: self.tails & ((1 << len) - 1), len }
    }

    /// How many of this pattern's first flips the latest flips have just made.
    pub fn progress(self, latest: Self) -> usize {
        (0..=self.len()).rfind(|count| latest.last(*count) == self.first(*count)).unwrap_or(0)
    }

    /// Gives the best reply to three flips of a fair coin. The reply to `abc` is `(not b)ab`.
    pub fn usual_reply(self) -> Self {
        let second = self.flips().nth(1).unwrap_or(false);
        self.first(self.len().saturating_sub(1)).flips().fold(Self::default().then(!second), Self::then)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.flips().try_for_each(|heads| formatter.write_str(if heads { "H" } else { "T" }))
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.to_string()
    }
}

impl TryFrom<String> for Pattern {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_valid = Self::LENGTHS.contains(&text.len())
            && text.chars().all(|flip| "HT".contains(flip.to_ascii_uppercase()));
        let pattern =
            text.chars().fold(Self::default(), |pattern, flip| pattern.then(flip.eq_ignore_ascii_case(&'H')));
        if is_valid { Ok(pattern) } else { Err("a pattern is three to six letters, each H or T") }
    }
}
