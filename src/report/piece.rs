//! What dice, coins and cards are drawn as.

use serde::{Deserialize, Serialize};

use crate::link::params::{advantage, exploding};
use crate::link::{PageLink, Route, Settings};
use crate::prob::parse;

/// The shape of something that is thrown or drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Piece {
    D4,
    /// It also stands for any die that has no shape of its own.
    #[default]
    D6,
    D8,
    D10,
    D12,
    D20,
    Coin,
    Card,
}

impl Piece {
    pub fn with_sides(sides: i64) -> Self {
        match sides {
            2 => Self::Coin,
            4 => Self::D4,
            8 => Self::D8,
            10 | 100 => Self::D10,
            12 => Self::D12,
            20 => Self::D20,
            _ => Self::D6,
        }
    }

    /// Reads `d20`, `coin` or `card`, and gives what is written on it too.
    pub(super) fn named(name: &str) -> Option<(Self, String)> {
        let sides = name.strip_prefix('d');
        Some(match name {
            "coin" => (Self::Coin, "H".to_owned()),
            "card" => (Self::Card, "A".to_owned()),
            "dF" => (Self::D6, "+".to_owned()),
            "d100" => (Self::D10, "00".to_owned()),
            _ => (Self::with_sides(sides?.parse().ok()?), sides?.to_owned()),
        })
    }

    /// What a page throws in its [`Sequence`](super::Sequence)s, if it is one piece at a time.
    pub fn of_page(settings: &Settings) -> Option<Self> {
        let die = |param| parse::whole(settings.get(param)).map(Self::with_sides);
        match settings.route() {
            Route::Advantage => die(advantage::SIDES),
            Route::Exploding => die(exploding::SIDES),
            Route::Penney => Some(Self::Coin),
            _ => None,
        }
    }
}
