//! Named rolls, kept in the browser.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::results::Results;
use crate::link::{MOST_SAVED_BYTES, PageLink, SavedRoll, SavedRolls};
use crate::web::browser::{after, confirm, load, store};
use crate::web::components::{button, file_picker, note, text_field};
use crate::web::ui::{Element, State, Value, View, el, live, when};

const KEY: &str = "dicewright.rolls";

/// What to tell the visitor about a change that was made, or was not.
type Outcome = Result<String, String>;

fn stored() -> Result<SavedRolls, String> {
    load(KEY).map_or(Ok(SavedRolls::default()), |text| SavedRolls::read(&text))
}

#[derive(Clone, Copy)]
struct Shelf {
    rolls: State<SavedRolls>,
    outcome: State<Outcome>,
}

impl Shelf {
    fn change(self, change: &dyn Fn(&mut SavedRolls) -> Outcome) {
        // Read afresh, since another tab may have saved. What cannot be read is set aside, not written over.
        let mut rolls = stored().unwrap_or_else(|_| {
            store(&format!("{KEY}.unreadable"), &load(KEY).unwrap_or_default());
            SavedRolls::default()
        });
        self.outcome.set(change(&mut rolls).and_then(|message| {
            if !store(KEY, &rolls.write()) {
                return Err("This browser would not store it: its storage is full or turned off.".to_owned());
            }
            self.rolls.set(rolls);
            Ok(message)
        }));
    }

    fn import(self, file: web_sys::File) {
        if file.size() > MOST_SAVED_BYTES as f64 {
            return self.outcome.set(Err("The file is larger than the limit of 2 MB.".to_owned()));
        }
        after(file.array_buffer(), move |buffer| {
            let bytes = buffer.map_or_else(Vec::new, |buffer| js_sys::Uint8Array::new(&buffer).to_vec());
            self.change(&|rolls| rolls.import(&crate::logs::decode(&bytes)));
        });
    }

    fn item(self, roll: SavedRoll) -> Element {
        let (link, label) = (
            el("a").attr("href", &roll.link().to_fragment(0)).child(&roll.name),
            format!("Delete {}", roll.name),
        );
        let delete = move || {
            if confirm(&format!("Delete “{}”?", roll.name)) {
                self.change(&|rolls| {
                    rolls.rolls.retain(|other| *other != roll);
                    Ok(format!("Deleted “{}”.", roll.name))
                });
            }
        };
        el("li").child(link).child(button("Delete", delete).attr("aria-label", &label))
    }

    fn export(self) -> Element {
        let file = move || {
            let text = self.rolls.read().write();
            Some(format!(
                "data:application/json;charset=utf-8,{}",
                utf8_percent_encode(&text, NON_ALPHANUMERIC)
            ))
        };
        let link = el("a").live_attr("href", file).attr("download", "dicewright-rolls.json");
        el("p").child(link.child("Export them all as a file"))
    }
}

pub fn saved(Results { link, .. }: Results) -> View {
    let shelf =
        Shelf { rolls: State::new(stored().unwrap_or_default()), outcome: State::new(Ok(String::new())) };
    let name = State::new(String::new());
    let save = move || {
        shelf.change(&|rolls| {
            let added = rolls.add(SavedRoll::new(name.get(), link.get()))?;
            Ok(added.map_or("It is saved already.".to_owned(), |name| format!("Saved as “{name}”.")))
        });
    };
    let error = Value::derived(move || shelf.outcome.get().err());
    let items =
        move || shelf.rolls.read().rolls.iter().map(|roll| shelf.item(roll.clone())).collect::<View>();
    el("div.blocks")
        .child(el("div.controls").child(text_field("Name", "", name, error)).child(button("Save", save)))
        .child(note(live(move || shelf.outcome.get().ok())).attr("role", "status"))
        .child(el("ul.saved").child(live(items)))
        .child(file_picker("Import a file of rolls", ".json,application/json", move |file| {
            shelf.import(file)
        }))
        .child(when(move || !shelf.rolls.read().rolls.is_empty(), move || shelf.export()))
        .into()
}
