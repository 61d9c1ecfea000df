//! Stats that grow by a roll at each level.

use crate::prob::Chance;

/// These are the classes of Realm of the Mad God as of early 2014. A row has the class, the stat, its start, its
/// least and greatest gain, and its cap.
const CLASSES: &str = include_str!("classes.csv");

pub const TOP_LEVEL: i64 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stat {
    pub name: String,
    pub start: i64,
    /// One level's gain, as a die in the notation without its count: `d{20..30}`.
    pub die: String,
    pub cap: Option<i64>,
}

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    CLASSES.lines().skip(1).map(|line| line.split(',').collect())
}

pub fn classes() -> Vec<&'static str> {
    let mut classes: Vec<_> = rows().map(|row| row[0]).collect();
    classes.dedup();
    classes
}

/// The stats of a class, in the game's order.
pub fn stats_of(class: &str) -> Vec<Stat> {
    let stat = |row: Vec<&str>| {
        Some(Stat {
            name: row[1].to_uppercase(),
            start: row[2].parse().ok()?,
            die: format!("d{{{}..{}}}", row[3], row[4]),
            cap: row[5].parse().ok(),
        })
    };
    rows().filter(|row| row[0] == class).filter_map(stat).collect()
}

impl Stat {
    /// The roll for the stat after `gains` more levels from the value `from`.
    pub fn notation(&self, from: i64, gains: i64) -> String {
        let grown = format!("{from} + {gains}{}", self.die);
        self.cap.map_or_else(|| grown.clone(), |cap| format!("min({cap}, {grown})"))
    }
}

/// The tries after which something has happened at least once, with the given confidence.
pub fn tries_for(confidence: f64, chance: Chance) -> f64 {
    ((1.0 - confidence).ln() / (-chance.value()).ln_1p()).ceil().max(1.0)
}
