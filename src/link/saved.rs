//! Named rolls, as they are stored in the browser and exported. `docs/links.md` gives the format.

use serde::{Deserialize, Serialize};

use super::RollLink;
use crate::notation::{Dialect, excerpt};

const VERSION: u32 = 1;

/// A file or a store of more than this is refused.
pub const MOST_SAVED_BYTES: usize = 2_000_000;
const MOST_ROLLS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRolls {
    version: u32,
    pub rolls: Vec<SavedRoll>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRoll {
    pub name: String,
    pub source: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialect: Option<Dialect>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<(String, String)>,
}

impl SavedRoll {
    pub fn new(name: String, link: RollLink) -> Self {
        Self { name, source: link.source, dialect: link.dialect, values: link.values }
    }

    pub fn link(&self) -> RollLink {
        RollLink { dialect: self.dialect, values: self.values.clone(), ..RollLink::of(&self.source) }
    }

    /// Gives the roll's name or, if it has none, the start of its text.
    fn title(&self) -> String {
        match self.name.trim() {
            "" => excerpt(self.source.trim().lines().next().unwrap_or("Empty"), 60),
            name => name.to_owned(),
        }
    }
}

impl Default for SavedRolls {
    fn default() -> Self {
        Self { version: VERSION, rolls: Vec::new() }
    }
}

impl SavedRolls {
    pub fn read(text: &str) -> Result<Self, String> {
        match serde_json::from_str::<Self>(text.trim_start_matches('\u{feff}')) {
            Ok(saved) if saved.version > VERSION => {
                Err("These rolls were saved by a later version of Dicewright. Reload to update.".to_owned())
            }
            Ok(saved) if saved.rolls.len() > MOST_ROLLS => {
                Err(format!("There are more than the limit of {MOST_ROLLS} saved rolls."))
            }
            Ok(saved) => Ok(saved),
            Err(error) => {
                Err(format!("This is not a file of saved rolls: {}.", excerpt(&error.to_string(), 160)))
            }
        }
    }

    pub fn write(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// Adds a roll, and never overwrites one: a different roll under a name that is taken gets a number. It gives the
    /// name that was used, or nothing if the very same roll was there already.
    pub fn add(&mut self, roll: SavedRoll) -> Result<Option<String>, String> {
        let title = roll.title();
        let names = [title.clone()].into_iter().chain((2..).map(|number| format!("{title} ({number})")));
        for name in names {
            match self.rolls.iter().find(|known| known.name == name) {
                Some(known) if *known == (SavedRoll { name: name.clone(), ..roll.clone() }) => break,
                Some(_) => {}
                None if self.rolls.len() >= MOST_ROLLS => {
                    return Err(format!("There is room for {MOST_ROLLS} saved rolls."));
                }
                None => {
                    self.rolls.push(SavedRoll { name: name.clone(), ..roll });
                    return Ok(Some(name));
                }
            }
        }
        Ok(None)
    }

    /// Adds the rolls of a file, and says what became of them.
    pub fn import(&mut self, text: &str) -> Result<String, String> {
        let (mut added, mut renamed, mut known) = (0, Vec::new(), 0);
        for roll in Self::read(text)?.rolls {
            match (roll.title(), self.add(roll)?) {
                (_, None) => known += 1,
                (asked, Some(used)) => {
                    added += 1;
                    renamed.extend(
                        (asked != used).then(|| format!(" “{asked}” was taken, so the new one is “{used}”.")),
                    );
                }
            }
        }
        Ok(format!("Imported {added}; {known} were here already.{}", renamed.concat()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_never_overwrites() {
        let released =
            r#"{"version":1,"rolls":[{"name":"Axe","source":"d12"},{"name":"Bow","source":"d8"}]}"#;
        let mut saved = SavedRolls::read(released).unwrap();
        let message = saved.import(&released.replace("d12", "2d6")).unwrap();
        assert_eq!(message, "Imported 1; 1 were here already. “Axe” was taken, so the new one is “Axe (2)”.");
        assert_eq!(
            saved.rolls.iter().map(|roll| roll.source.as_str()).collect::<Vec<_>>(),
            ["d12", "d8", "2d6"]
        );
        assert_eq!(SavedRolls::read(&saved.write()), Ok(saved));
        assert!(SavedRolls::read(&released.replace(":1", ":2")).unwrap_err().contains("later version"));
    }

    #[test]
    fn a_nameless_roll_is_named_and_a_broken_file_is_explained() {
        let mut saved = SavedRolls::default();
        saved.import(r#"{"version":1,"rolls":[{"name":" ","source":"d12"}]}"#).unwrap();
        assert_eq!(saved.rolls[0].name, "d12");
        let error = saved.import(r#"{"version":1,"rolls":[{"name":"Axe"}]}"#).unwrap_err();
        assert!(error.contains("missing field `source` at line 1"), "{error}");
    }
}
