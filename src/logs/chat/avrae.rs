//! The answers of the Avrae bot, copied from Discord. A line names the roller, and then each term of dice has its faces
//! after it in brackets: `2d20kh1 (11, ~~10~~) + 2`.

use super::{Chat, ODD_DICE, Snag, dice_term};

/// The die after a name, as Discord's source has it and as it is shown.
const DIE_MARKS: [&str; 2] = [":game_die:", "🎲"];

/// What follows the name in the title of a character's check, save, attack or spell.
const DEEDS: [&str; 4] = [" makes a ", " makes an ", " attacks with ", " casts "];

/// Whether there is a whole message: the line of a name, and soon after it a roll.
pub(super) fn recognises(sample: &[String]) -> bool {
    let has_roll =
        |line: &String| throws(line).any(|(term, faces)| dice_term(term).is_some() && face(faces).is_some());
    let starts_message = |(place, line): (usize, &String)| {
        let is_marked = DIE_MARKS.iter().any(|mark| line.contains(mark));
        roller(line).is_some()
            && (is_marked || !has_roll(line))
            && sample[place..].iter().take(8).any(has_roll)
    };
    sample.iter().enumerate().any(starts_message)
}

pub(super) fn read(lines: impl Iterator<Item = Result<String, Snag>>, chat: &mut Chat) -> Result<(), Snag> {
    let (mut name, mut is_titled) = (None, false);
    for line in lines {
        let line = line?;
        if let Some(roller) = roller(&line) {
            (name, is_titled) = (Some(roller.to_owned()), !line.contains('@'));
        }
        // Under an attack or a spell, a save is the target's.
        let owner = name.as_deref().filter(|_| !(is_titled && line.contains(" Save") && line.contains(':')));
        for (term, faces) in throws(&line) {
            match (dice_term(term), owner) {
                (None, _) if term.contains("d%") => chat.skipped.add(ODD_DICE, 1),
                (None | Some((0, ..)), _) => {}
                (Some(_), None) => chat.skipped.add("terms of dice with no roller’s name", 1),
                (Some((_, sides, _)), Some(name)) => {
                    faces.split(',').for_each(|text| chat.roll(name, sides, face(text)));
                }
            }
        }
        if is_end(&line) {
            name = None;
        }
    }
    Ok(())
}

/// The name in a mention or in a title.
fn roller(line: &str) -> Option<&str> {
    let line = line.trim().trim_matches('*');
    if let Some(mention) = line.strip_prefix('@').or(line.strip_prefix("<@")) {
        let end = DIE_MARKS.iter().find_map(|mark| mention.find(mark)).unwrap_or(mention.len());
        return Some(mention[..end].trim().trim_end_matches('>').trim_start_matches('!'));
    }
    let title = line.strip_suffix('!')?;
    DEEDS.iter().find_map(|deed| Some(title.split_once(deed)?.0))
}

/// Whether a line ends one of the bot's messages, or heads anyone's next, as `Ann — Today at 8:00 PM` does.
fn is_end(line: &str) -> bool {
    let start: String = line.chars().filter(|c| *c != '*' && !c.is_whitespace()).take(6).collect();
    line.trim_end().ends_with(" total.")
        || line.contains(" — ")
        || start.eq_ignore_ascii_case("total:")
        || start.to_lowercase().starts_with("avrae")
}

/// Each word that has a space and brackets after it, with what is in them.
fn throws(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = line.split(" (");
    parts.clone().zip(parts.skip(1)).filter_map(|(before, after)| {
        let term = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && !"<>%".contains(c)).next()?;
        Some((term, after.split_once(')')?.0))
    })
}

/// The number that a die showed. It may be bold, struck out, exploded as in `6!`, or raised as in `1 -> 2`.
fn face(text: &str) -> Option<usize> {
    text.split(['-', ',']).next()?.trim_matches([' ', '*', '~', '!']).parse().ok()
}
