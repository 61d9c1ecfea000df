//! Who rolled what.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::notation::excerpt;

/// Rolls under further names are counted together.
const MOST_NAMES: usize = 500;
const LONGEST_NAME: usize = 200;

pub(crate) const EVERYONE_ELSE: &str = "Everyone else";

/// One player's rolls of one kind of die.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerRolls {
    pub name: String,
    /// How often each face came up, from the lowest. There is a count for every side.
    pub faces: Vec<u64>,
}

/// How often each number came up, from 0, by the sides of its die if the log gives them.
type Seen = BTreeMap<Option<usize>, Vec<u64>>;

/// The players in the order of their first rolls. Names that differ only in letter case, spacing or a final stop are one player.
#[derive(Default)]
pub(super) struct Roster(IndexMap<String, (String, Seen)>);

impl Roster {
    pub fn add(&mut self, name: &str, die: Option<usize>, number: usize, times: u64) {
        let name = name.trim_end_matches(|c: char| c.is_control() || ".: ".contains(c));
        let name = match name.split_whitespace().collect::<Vec<_>>().join(" ") {
            name if name.is_empty() => "No name".to_owned(),
            name => excerpt(&name, LONGEST_NAME),
        };
        let has_room = self.0.len() < MOST_NAMES || self.0.contains_key(&name.to_lowercase());
        let name = if has_room { name } else { EVERYONE_ELSE.to_owned() };
        let (_, dice) = self.0.entry(name.to_lowercase()).or_insert((name, Seen::new()));
        let seen = dice.entry(die).or_default();
        seen.resize(seen.len().max(number + 1), 0);
        seen[number] += times;
    }

    /// Each player's rolls of a die, whose faces are the numbers in `faces`.
    pub fn rolls_of(&self, die: Option<usize>, faces: std::ops::Range<usize>) -> Vec<PlayerRolls> {
        let of_player = |(name, dice): &(String, Seen)| {
            let seen = dice.get(&die)?;
            let faces: Vec<_> = faces.clone().map(|face| seen.get(face).copied().unwrap_or(0)).collect();
            faces.iter().any(|count| *count > 0).then(|| PlayerRolls { name: name.clone(), faces })
        };
        self.0.values().filter_map(of_player).collect()
    }
}

/// How often each face came up for all of some players, who rolled the same kind of die.
pub(crate) fn pooled<'a>(players: impl IntoIterator<Item = &'a Vec<u64>>) -> Vec<u64> {
    let add = |sum: Vec<u64>, faces: Vec<u64>| sum.iter().zip(faces).map(|(a, b)| a + b).collect();
    players.into_iter().cloned().reduce(add).unwrap_or_default()
}
