//! A table that gives a roll's chances exactly from other dice, by throwing again on the readings that are left over.

use crate::prob::Distribution;

const MOST_DICE: usize = 4;
const MOST_ROWS: usize = 100;

/// The dice are read in order, as the digits of one number from 1. That number is a *reading*.
pub(crate) struct Lookup {
    /// The sides of each die.
    pub dice: Vec<i64>,
    /// Each outcome, with the last reading that gives it. Any higher than the last of these is thrown again.
    pub rows: Vec<(i64, i64)>,
}

impl Lookup {
    /// The table with the fewest dice, and then the fewest throws. `owned` has the sides of each kind and how many there
    /// are of it. `None` if the roll is cut, or the table would be too large.
    pub fn of(wish: &Distribution, owned: &[(i64, i64)]) -> Option<Self> {
        let wish =
            Some(wish).filter(|wish| !wish.is_cut() && wish.tally().len() <= MOST_ROWS)?.clone().reduced();
        let ways = i64::try_from(wish.denominator()).ok()?;
        let readings = |dice: &Vec<i64>| dice.iter().product::<i64>();
        let throws = |dice: &Vec<i64>| readings(dice) as f64 / (readings(dice) / ways * ways) as f64;
        let dice = (1..=MOST_DICE).find_map(|count| {
            let enough = handfuls(owned, count).into_iter().filter(|dice| readings(dice) >= ways);
            enough.min_by(|a, b| throws(a).total_cmp(&throws(b)).then(readings(a).cmp(&readings(b))))
        })?;
        let (each, mut last) = (readings(&dice) / ways, 0);
        let mut rows = Vec::new();
        for (outcome, ways) in wish.tally().iter() {
            last += each * i64::try_from(ways).ok()?;
            rows.push((*outcome, last));
        }
        Some(Self { dice, rows })
    }

    pub fn readings(&self) -> i64 {
        self.dice.iter().product()
    }

    /// The last reading that is not thrown again.
    pub fn last_used(&self) -> i64 {
        self.rows.last().map_or(0, |(_, last)| *last)
    }

    /// What each die shows in a reading.
    pub fn faces(&self, reading: i64) -> Vec<i64> {
        let mut place = self.readings();
        let face = |sides: &i64| {
            place /= sides;
            (reading - 1) / place % sides + 1
        };
        self.dice.iter().map(face).collect()
    }
}

/// Every way to take so many dice from those that are owned, as the sides of each die.
pub(crate) fn handfuls(owned: &[(i64, i64)], count: usize) -> Vec<Vec<i64>> {
    let Some((&(sides, most), others)) = owned.split_first() else {
        return if count == 0 { vec![Vec::new()] } else { Vec::new() };
    };
    let with = |taken: usize| {
        handfuls(others, count - taken).into_iter().map(move |rest| [vec![sides; taken], rest].concat())
    };
    (0..=count.min(most as usize)).rev().flat_map(with).collect()
}
