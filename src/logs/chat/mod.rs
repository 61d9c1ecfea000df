//! The chat of an online table, where every roll has a name and a die.

mod avrae;
mod foundry;
mod roll20;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::faces::MOST_FACES;
use super::roster::{Roster, pooled};
use super::{Account, Counts, Format, Log, Reading, Record, Snag};

const ODD_DICE: &str = "dice whose faces are not the numbers from 1 to at most 100";

/// The rolls that have been found so far.
#[derive(Default)]
struct Chat {
    roster: Roster,
    /// The number of rolls of each die, by its sides.
    dice: BTreeMap<usize, u64>,
    skipped: Counts,
}

/// Which table's chat some lines start, if any.
pub(super) fn recognise(sample: &[String]) -> Option<Format> {
    if roll20::recognises(sample) {
        Some(Format::Roll20)
    } else if foundry::recognises(sample) {
        Some(Format::Foundry)
    } else {
        avrae::recognises(sample).then_some(Format::Avrae)
    }
}

/// Reads a chat in the format that was recognised. The die to report on has so many `sides`, or is the most rolled.
pub(super) fn read(
    format: Format,
    lines: impl Iterator<Item = Result<String, Snag>>,
    sides: Option<usize>,
) -> Reading {
    let mut chat = Chat::default();
    let read = match format {
        Format::Roll20 => roll20::read(lines, &mut chat),
        Format::Foundry => foundry::read(lines, &mut chat),
        _ => avrae::read(lines, &mut chat),
    };
    read.and_then(|()| chat.finish(format, sides)).unwrap_or_else(|snag| Err(snag).into())
}

/// The count and the sides at the start of a term such as `2d20kh1`, and what follows them.
fn dice_term(term: &str) -> Option<(u64, usize, &str)> {
    let (count, rest) = term.split_once(['d', 'D'])?;
    let (sides, modifiers) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    Some((if count.is_empty() { 1 } else { count.parse().ok()? }, sides.parse().ok()?, modifiers))
}

impl Chat {
    /// Counts one die that was thrown. `face` is `None` if it could not be read.
    fn roll(&mut self, name: &str, sides: usize, face: Option<usize>) {
        match face.filter(|face| (1..=sides).contains(face)) {
            _ if !(2..=MOST_FACES).contains(&sides) => self.skipped.add(ODD_DICE, 1),
            None => self.skipped.add("results that are no face of their die", 1),
            Some(face) => {
                self.roster.add(name, Some(sides), face, 1);
                *self.dice.entry(sides).or_default() += 1;
            }
        }
    }

    fn finish(self, format: Format, asked: Option<usize>) -> Result<Reading, Snag> {
        let mut dice: Vec<_> = self.dice.into_iter().collect();
        dice.sort_by_key(|(sides, rolls)| (Some(*sides) != asked, Reverse((*rolls, *sides))));
        let Some(&(tested, _)) = dice.first() else {
            let left_out = self.skipped.list().first().map(|(kind, _)| format!(" It has only {kind}."));
            let cause = format!("This is {}, but it shows no face of any die.", format.name());
            return Err(Snag::Unreadable(cause + &left_out.unwrap_or_default()));
        };
        if let Some(asked) = asked.filter(|asked| *asked != tested) {
            return Err(Snag::Unreadable(format!("Nobody rolled a d{asked} in this chat.")));
        }
        let (mut counted, mut players) = (Counts::default(), Vec::new());
        for (sides, rolls) in &dice {
            counted.add(&format!("rolls of a d{sides}"), *rolls);
            players.extend(self.roster.rolls_of(Some(*sides), 1..sides + 1));
        }
        let faces = pooled(players.iter().map(|player| &player.faces).filter(|faces| faces.len() == tested));
        let log = Log { record: Record::Faces(faces), account: Account::new(format, counted, self.skipped) };
        Ok(Reading { preview: None, log: Ok(log), dice, players })
    }
}
