//! Named rolls and forms, kept in the browser.

use leptos::prelude::*;
use leptos::task::spawn_local;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::link::{MOST_SAVED_BYTES, Route, SavedRolls};
use crate::report::calculator::saved::Item;
use crate::web::browser::{confirm, load, scroll_to_top, store, watch_storage};
use crate::web::components::{FilePicker, TextField};
use crate::web::files::read_text;

const KEY: &str = "dicewright.rolls";

/// What to tell the visitor about a change that was made, or was not.
type Notice = Result<String, String>;

fn stored() -> Result<SavedRolls, String> {
    load(KEY).map_or(Ok(SavedRolls::default()), |text| SavedRolls::read(&text))
}

/// The saved rolls on screen, and the notice of the last change to them.
#[derive(Clone, Copy)]
struct Shelf {
    saved: RwSignal<SavedRolls>,
    notice: RwSignal<Notice>,
}

impl Shelf {
    fn load() -> Self {
        Self { saved: RwSignal::new(stored().unwrap_or_default()), notice: RwSignal::new(Ok(String::new())) }
    }

    fn change(self, change: impl FnOnce(&mut SavedRolls) -> Notice) {
        // Another tab may have saved, so the store is read afresh. What cannot be read is set aside, not lost.
        let mut saved = stored().unwrap_or_else(|_| {
            store(&format!("{KEY}.unreadable"), &load(KEY).unwrap_or_default());
            SavedRolls::default()
        });
        self.notice.set(change(&mut saved).and_then(|message| {
            if !store(KEY, &saved.write()) {
                return Err("This browser would not store it: its storage is full or turned off.".to_owned());
            }
            self.saved.set(saved);
            Ok(message)
        }));
    }

    fn delete(self, item: &Item) {
        if confirm(&item.confirmation()) {
            self.change(|rolls| Ok(item.delete(rolls)));
        }
    }

    async fn import(self, file: web_sys::File) {
        if file.size() > MOST_SAVED_BYTES as f64 {
            return self.notice.set(Err("The file is larger than the limit of 2 MB.".to_owned()));
        }
        let text = read_text(&file).await.unwrap_or_default();
        self.change(|rolls| rolls.import(&text));
    }

    /// An address that holds all the rolls as a file.
    fn export(self) -> String {
        let text = self.saved.with(SavedRolls::write);
        format!("data:application/json;charset=utf-8,{}", utf8_percent_encode(&text, NON_ALPHANUMERIC))
    }
}

/// What has been saved on a page. `save` adds what the page now holds, under a name.
#[component]
pub fn SavedList(route: Route, save: impl Fn(&mut SavedRolls, String) -> Notice + 'static) -> impl IntoView {
    let shelf = Shelf::load();
    watch_storage(move || shelf.saved.set(stored().unwrap_or_default()));
    let name = RwSignal::new(String::new());
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        shelf.change(|rolls| save(rolls, name.get()));
    };
    let error = Signal::derive(move || shelf.notice.get().err());
    let item = move |item: Item| {
        let (fragment, name) = (item.fragment(&shelf.saved.read()), item.name().to_owned());
        view! {
            <li>
                <a href=fragment on:click=|_| scroll_to_top()>{name.clone()}</a>
                <button aria-label=format!("Delete {name}") on:click=move |_| shelf.delete(&item)>
                    "Delete"
                </button>
            </li>
        }
    };
    view! {
        <div class="blocks">
            <form class="controls" on:submit=save>
                <TextField label=if route == Route::Roll { "Name" } else { "Save as" } value=(name.into(), name.into()) error />
                <button>"Save"</button>
            </form>
            <p class="note" role="status">{move || shelf.notice.get().ok()}</p>
            <ul class="saved">{move || Item::all(&shelf.saved.get(), route).into_iter().map(item).collect_view()}</ul>
            <FilePicker
                label="Import a file of rolls"
                accept=".json,application/json"
                on_open=move |file| spawn_local(shelf.import(file))
            />
            <Show when=move || !shelf.saved.read().is_empty()>
                <p>
                    <a href=move || shelf.export() download="dicewright-rolls.json">
                        "Export them all as a file"
                    </a>
                </p>
            </Show>
        </div>
    }
}
