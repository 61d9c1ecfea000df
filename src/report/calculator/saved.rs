//! Changes to the saved rolls, each with what to tell the visitor about it.

use crate::link::{SavedRoll, SavedRolls};

/// Saves a roll, and says under which name. The error says why it could not be saved.
pub fn save(saved: &mut SavedRolls, roll: SavedRoll) -> Result<String, String> {
    Ok(match saved.add(roll)? {
        Some(name) => format!("Saved as “{name}”."),
        None => "It is saved already.".to_owned(),
    })
}

/// The question to ask before a roll is deleted.
pub fn confirmation(roll: &SavedRoll) -> String {
    format!("Delete “{}”?", roll.name)
}

/// Deletes a roll, and says so.
pub fn delete(saved: &mut SavedRolls, roll: &SavedRoll) -> String {
    saved.rolls.retain(|other| other != roll);
    format!("Deleted “{}”.", roll.name)
}
