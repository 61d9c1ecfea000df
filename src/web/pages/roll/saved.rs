//! Named rolls, kept in the browser.

use leptos::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::link::{MOST_SAVED_BYTES, PageLink, RollLink, SavedRoll, SavedRolls};
use crate::web::address::Setting;
use crate::web::browser::{load, store};
use crate::web::components::Field;

const KEY: &str = "dicewright.rolls";

fn stored() -> Result<SavedRolls, String> {
    load(KEY).map_or(Ok(SavedRolls::default()), |text| SavedRolls::read(&text))
}

#[component]
pub fn Saved(link: RwSignal<RollLink>) -> impl IntoView {
    let (saved, name) = (RwSignal::new(stored().unwrap_or_default()), RwSignal::new(String::new()));
    let outcome = RwSignal::new(Ok::<String, String>(String::new()));
    let change = move |change: &dyn Fn(&mut SavedRolls) -> Result<String, String>| {
        // Read afresh, since another tab may have saved. What cannot be read is set aside, not written over.
        let mut rolls = stored().unwrap_or_else(|_| {
            store(&format!("{KEY}.unreadable"), &load(KEY).unwrap_or_default());
            SavedRolls::default()
        });
        let stores = |rolls: &SavedRolls| {
            store(KEY, &rolls.write())
                .then_some(())
                .ok_or("This browser would not store it: its storage is full or turned off.".to_owned())
        };
        outcome.set(
            change(&mut rolls)
                .and_then(|message| stores(&rolls).map(|()| message))
                .inspect(|_| saved.set(rolls.clone())),
        );
    };
    let save = move |_| {
        change(&|rolls| {
            Ok(rolls
                .add(SavedRoll::new(name.get(), link.get()))?
                .map_or("It is saved already.".to_owned(), |name| format!("Saved as “{name}”.")))
        });
    };
    let import = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        if file.size() > MOST_SAVED_BYTES as f64 {
            return outcome.set(Err("The file is larger than the limit of 2 MB.".to_owned()));
        }
        spawn_local(async move {
            let bytes = JsFuture::from(file.array_buffer())
                .await
                .map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec());
            let text = crate::logs::decode(&bytes.unwrap_or_default());
            change(&|rolls| rolls.import(&text));
        });
    };
    let item = move |roll: SavedRoll| {
        let (label, href, text) =
            (format!("Delete {}", roll.name), roll.link().to_fragment(0), roll.name.clone());
        let delete = move |_| {
            if window().confirm_with_message(&format!("Delete “{}”?", roll.name)).unwrap_or(false) {
                change(&|rolls| {
                    rolls.rolls.retain(|other| *other != roll);
                    Ok(format!("Deleted “{}”.", roll.name))
                });
            }
        };
        view! { <li><a href=href>{text}</a><button aria-label=label on:click=delete>"Delete"</button></li> }
    };
    let export = move || {
        format!(
            "data:application/json;charset=utf-8,{}",
            utf8_percent_encode(&saved.with(SavedRolls::write), NON_ALPHANUMERIC)
        )
    };
    view! {
        <div class="blocks">
            <div class="controls">
                <Field label="Name" setting=Setting::new(move || name.get(), move |text| name.set(text)) error=Signal::derive(move || outcome.get().err()) />
                <button on:click=save>"Save"</button>
            </div>
            <p class="note" role="status">{move || outcome.get().ok()}</p>
            <ul class="saved">{move || saved.get().rolls.into_iter().map(item).collect_view()}</ul>
            <label class="file">"Import a file of rolls"<input type="file" accept=".json,application/json" on:change=import /></label>
            <Show when=move || saved.with(|saved| !saved.rolls.is_empty())><p><a href=export download="dicewright-rolls.json">"Export them all as a file"</a></p></Show>
        </div>
    }
}
