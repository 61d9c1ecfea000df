//! Named rolls and forms, as they are stored in the browser and exported. `docs/links.md` gives the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{PageLink, RollLink, Route, Settings};
use crate::notation::{Dialect, excerpt};

const VERSION: u32 = 1;

/// A file or a store of more than this is refused.
pub const MOST_SAVED_BYTES: usize = 2_000_000;
const MOST_ROLLS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRolls {
    version: u32,
    pub rolls: Vec<SavedRoll>,
    /// How each roll was being looked at, by its name, as the fragment of a link with no text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    views: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pages: Vec<SavedPage>,
}

/// The settings of a page that is a form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedPage {
    pub name: String,
    link: String,
}

impl SavedPage {
    /// The fragment that opens it. It is written afresh, since a file could hold any address.
    pub fn fragment(&self) -> String {
        Settings::from_fragment(&self.link).0.to_fragment(0)
    }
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
        Self { version: VERSION, rolls: Vec::new(), views: BTreeMap::new(), pages: Vec::new() }
    }
}

impl SavedRolls {
    pub fn read(text: &str) -> Result<Self, String> {
        match serde_json::from_str::<Self>(text.trim_start_matches('\u{feff}')) {
            Ok(saved) if saved.version > VERSION => {
                Err("These rolls were saved by a later version of Dicewright. Reload to update.".to_owned())
            }
            Ok(saved) if saved.len() > MOST_ROLLS => {
                Err(format!("There are more than the limit of {MOST_ROLLS} saved rolls."))
            }
            Ok(saved) => Ok(saved),
            Err(_) if text.trim().is_empty() => Err("The file is empty.".to_owned()),
            Err(_) if !text.contains("\"rolls\"") => {
                Err("This is not a file of saved rolls. Choose one that “Export them all” wrote.".to_owned())
            }
            Err(error) if error.is_eof() => Err("The file of saved rolls is cut short.".to_owned()),
            Err(error) if error.is_data() => Err(format!(
                "The file of saved rolls is damaged near line {}. It needs a version, and each roll needs a name and a source in quotes.",
                error.line()
            )),
            Err(error) => Err(format!(
                "The file of saved rolls is damaged at line {}, where a comma, a quote or a bracket is out of place.",
                error.line()
            )),
        }
    }

    pub fn write(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// The link that opens a roll with the view and the target that it was saved with.
    pub fn link(&self, roll: &SavedRoll) -> RollLink {
        let view =
            self.views.get(&roll.name).map_or(RollLink::of(""), |view| RollLink::from_fragment(view).0);
        RollLink { source: roll.source.clone(), dialect: roll.dialect, values: roll.values.clone(), ..view }
    }

    /// Adds the roll of a link, as [`Self::add`] does, and keeps its view. A roll that was there takes the new view.
    pub fn add_link(&mut self, name: String, link: &RollLink) -> Result<Option<String>, String> {
        let (name, is_new) = self.place(SavedRoll::new(name, link.clone()))?;
        let plain = RollLink::of("");
        let (source, values, folded) = Default::default();
        let view =
            RollLink { source, values, folded, dialect: None, seed: None, trials: None, ..link.clone() };
        let view = (view != plain).then(|| view.to_fragment(0));
        let before = self.views.remove(&name);
        self.views.extend(view.clone().map(|view| (name.clone(), view)));
        Ok((is_new || before != view).then_some(name))
    }

    pub fn remove(&mut self, roll: &SavedRoll) {
        self.rolls.retain(|other| other != roll);
        self.views.retain(|name, _| self.rolls.iter().any(|kept| kept.name == *name));
    }

    /// Adds a roll, and never overwrites one: a different roll under a name that is taken gets a number. It gives the
    /// name that was used, or nothing if the very same roll was there already.
    pub fn add(&mut self, roll: SavedRoll) -> Result<Option<String>, String> {
        self.place(roll).map(|(name, is_new)| is_new.then_some(name))
    }

    /// Gives the name that a roll is under, and whether it had to be added.
    fn place(&mut self, roll: SavedRoll) -> Result<(String, bool), String> {
        let named = |name: &str| SavedRoll { name: name.to_owned(), ..roll.clone() };
        let holds = |name: &str| Some(*self.rolls.iter().find(|known| known.name == name)? == named(name));
        let (name, is_new) = self.name_for(&roll.title(), holds)?;
        self.rolls.extend(is_new.then(|| named(&name)));
        Ok((name, is_new))
    }

    /// The first of `title`, `title (2)` and so on that is free or holds the same thing already, and whether it is free.
    /// `holds_same` gives nothing for a name that is free.
    fn name_for(
        &self,
        title: &str,
        holds_same: impl Fn(&str) -> Option<bool>,
    ) -> Result<(String, bool), String> {
        let mut names =
            [title.to_owned()].into_iter().chain((2..).map(|number| format!("{title} ({number})")));
        let name = names.find(|name| holds_same(name) != Some(false)).unwrap_or_default();
        match holds_same(&name) {
            None if self.len() >= MOST_ROLLS => Err(format!("There is room for {MOST_ROLLS} saved rolls.")),
            held => Ok((name, held.is_none())),
        }
    }

    fn len(&self) -> usize {
        self.rolls.len() + self.pages.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn pages_of(&self, route: Route) -> impl Iterator<Item = &SavedPage> {
        self.pages.iter().filter(move |page| Route::of(&page.link) == Some(route))
    }

    /// Adds the settings of a form, as [`Self::add`] adds a roll. Each page has names of its own.
    pub fn add_page(&mut self, name: &str, settings: &Settings) -> Result<Option<String>, String> {
        self.place_page(name, settings.to_fragment(0))
    }

    fn place_page(&mut self, name: &str, link: String) -> Result<Option<String>, String> {
        if Route::of(&link).is_none_or(|route| route == Route::Roll) {
            return Err(format!("“{}” is for a page that this version does not have.", excerpt(name, 40)));
        }
        let title = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unnamed");
        let is_beside = |known: &&SavedPage| Route::of(&known.link) == Route::of(&link);
        let holds = |name: &str| {
            Some(self.pages.iter().filter(is_beside).find(|known| known.name == name)?.link == link)
        };
        let (name, is_new) = self.name_for(title, holds)?;
        self.pages.extend(is_new.then(|| SavedPage { name: name.clone(), link }));
        Ok(is_new.then_some(name))
    }

    pub fn remove_page(&mut self, page: &SavedPage) {
        self.pages.retain(|other| other != page);
    }

    /// Adds the rolls and the forms of a file, and says what became of them.
    pub fn import(&mut self, text: &str) -> Result<String, String> {
        let Self { rolls, views, pages, .. } = Self::read(text)?;
        // Each name that was asked for, with the one that was used if anything was added.
        let mut names = Vec::new();
        for roll in rolls {
            let (view, asked) = (views.get(&roll.name), roll.title());
            let used = self.add(roll)?;
            self.views.extend(used.clone().zip(view.cloned()));
            names.push((asked, used));
        }
        for SavedPage { name, link } in pages {
            let used = self.place_page(&name, link)?;
            names.push((name, used));
        }
        let added: Vec<_> = names.iter().filter_map(|(asked, used)| Some((asked, used.as_ref()?))).collect();
        let renamed = added.iter().filter(|(asked, used)| asked != used);
        let renamed =
            renamed.map(|(asked, used)| format!(" “{asked}” was taken, so the new one is “{used}”."));
        Ok(format!(
            "Imported {}; {} were here already.{}",
            added.len(),
            names.len() - added.len(),
            renamed.collect::<String>()
        ))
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
        assert!(error.contains("near line 1") && error.contains("a name and a source"), "{error}");
        for (text, cause) in [
            ("", "empty"),
            ("Axe: d12", "not a file of saved rolls"),
            (r#"{"rolls":["#, "cut short"),
            (r#"{"rolls" []}"#, "out of place"),
        ] {
            assert!(saved.import(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_roll_keeps_its_view_through_an_export_and_loses_it_when_deleted() {
        let link =
            RollLink { target: "7".to_owned(), view: crate::prob::Tail::AtLeast, ..RollLink::of("d12") };
        let (mut saved, mut other) = (SavedRolls::default(), SavedRolls::default());
        assert_eq!(saved.add_link("Axe".to_owned(), &link), Ok(Some("Axe".to_owned())));
        assert_eq!(saved.add_link("Axe".to_owned(), &link), Ok(None));
        other.add_link("Axe".to_owned(), &RollLink::of("d8")).unwrap();
        other.import(&saved.write()).unwrap();
        assert_eq!([0, 1].map(|place| other.link(&other.rolls[place])), [RollLink::of("d8"), link]);
        saved.remove(&saved.rolls[0].clone());
        assert_eq!(saved, SavedRolls::default());
    }
}
