//! Changes to the saved rolls, each with what to tell the visitor about it.

use crate::link::{PageLink, RollLink, Route, SavedPage, SavedRoll, SavedRolls, Settings};

/// Saves a roll, and says under which name. The error says why it could not be saved.
pub fn save(saved: &mut SavedRolls, roll: SavedRoll) -> Result<String, String> {
    saved.add(roll).map(notice)
}

/// Saves the roll of a link with its view, as [`save`] does.
pub fn save_link(saved: &mut SavedRolls, name: String, link: &RollLink) -> Result<String, String> {
    saved.add_link(name, link).map(notice)
}

/// Saves the settings of a form, as [`save`] does.
pub fn save_page(saved: &mut SavedRolls, name: &str, settings: &Settings) -> Result<String, String> {
    saved.add_page(name, settings).map(notice)
}

fn notice(name: Option<String>) -> String {
    name.map_or("It is saved already.".to_owned(), |name| format!("Saved as “{name}”."))
}

/// The question to ask before a roll is deleted.
pub fn confirmation(roll: &SavedRoll) -> String {
    Item::Roll(roll.clone()).confirmation()
}

/// Deletes a roll, and says so.
pub fn delete(saved: &mut SavedRolls, roll: &SavedRoll) -> String {
    Item::Roll(roll.clone()).delete(saved)
}

/// A roll or a form in a list of those that are saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    Roll(SavedRoll),
    Page(SavedPage),
}

impl Item {
    /// What has been saved on one page.
    pub fn all(saved: &SavedRolls, route: Route) -> Vec<Self> {
        match route {
            Route::Roll => saved.rolls.iter().cloned().map(Self::Roll).collect(),
            _ => saved.pages_of(route).cloned().map(Self::Page).collect(),
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Roll(SavedRoll { name, .. }) | Self::Page(SavedPage { name, .. })) = self;
        name
    }

    pub fn fragment(&self, saved: &SavedRolls) -> String {
        match self {
            Self::Roll(roll) => saved.link(roll).to_fragment(0),
            Self::Page(page) => page.fragment(),
        }
    }

    /// The question to ask before it is deleted.
    pub fn confirmation(&self) -> String {
        format!("Delete “{}”?", self.name())
    }

    /// Deletes it, and says so.
    pub fn delete(&self, saved: &mut SavedRolls) -> String {
        match self {
            Self::Roll(roll) => saved.remove(roll),
            Self::Page(page) => saved.remove_page(page),
        }
        format!("Deleted “{}”.", self.name())
    }
}
