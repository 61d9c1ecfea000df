//! The dice that the visitor owns.

use crate::notation::excerpt;
use crate::report::prose::literal;

const MOST_KINDS: usize = 8;
const MOST_SIDES: i64 = 100;

/// A kind that is named with no count stands for this many dice, which is as many as any find has.
pub(super) const PLENTY: i64 = 12;

/// The sides of each kind, ascending, with how many there are of it.
pub(super) type Owned = Vec<(i64, i64)>;

/// Reads `d4 d6 d8`. A count, as in `2d6` or `d6 d6`, means that there are no more than those.
pub(super) fn read(text: &str) -> Result<Owned, String> {
    let text = text.to_lowercase().replace("d%", "d100");
    let words = text.split(|character: char| character.is_whitespace() || ",;+/".contains(character));
    let mut counts = std::collections::BTreeMap::<i64, Option<i64>>::new();
    for word in words.filter(|word| !["", "and"].contains(word)) {
        let kind = word.trim_end_matches('s').split_once('d').and_then(|(count, sides)| {
            let count = if count.is_empty() {
                None
            } else {
                Some(count.parse::<u8>().ok().filter(|count| *count > 0)?)
            };
            Some((sides.parse().ok().filter(|sides| (2..=MOST_SIDES).contains(sides))?, count.map(i64::from)))
        });
        let Some((sides, count)) = kind else {
            let word = literal(&excerpt(word, 20));
            return Err(format!(
                "“{word}” is not a die of 2 to {MOST_SIDES} sides. Write them like `d6` or `d4 d6 d8`."
            ));
        };
        counts
            .entry(sides)
            .and_modify(|known| *known = Some(known.unwrap_or(1) + count.unwrap_or(1)))
            .or_insert(count);
    }
    match counts.len() {
        0 => Err("Name the dice that you have, like `d6` or `d4 d6 d8`.".to_owned()),
        1..=MOST_KINDS => Ok(counts
            .into_iter()
            .map(|(sides, count)| (sides, count.unwrap_or(PLENTY).min(PLENTY)))
            .collect()),
        _ => Err(format!("There is room for {MOST_KINDS} kinds of die.")),
    }
}
