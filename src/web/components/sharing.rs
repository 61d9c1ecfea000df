//! Buttons that take something off the page.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::web::address::Address;
use crate::web::browser::Timer;

const MS_TO_SHOW_COPIED: f64 = 2000.0;

/// Puts on the clipboard the text that `text` makes at the moment of the click.
#[component]
pub fn CopyButton(label: &'static str, #[prop(into)] text: Callback<(), String>) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let fading = StoredValue::new_local(None);
    let copy = move |_| {
        let (text, clipboard) = (text.run(()), window().navigator().clipboard());
        // There is no clipboard on a site that is served over plain HTTP, and it can be denied.
        let writing = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(&text)));
        spawn_local(async move {
            if let Some(writing) = writing
                && writing.await.is_ok()
            {
                is_copied.set(true);
                fading.set_value(Some(Timer::after(MS_TO_SHOW_COPIED, move || is_copied.set(false))));
            } else {
                window().prompt_with_message_and_default("Copy this:", &text).ok();
            }
        });
    };
    view! {
        <span class="copy">
            <button on:click=copy>{label}</button>
            <span aria-live="polite">{move || is_copied.get().then_some("Copied")}</span>
        </span>
    }
}

/// Opens the system's share sheet on the page's link. Where there is no such sheet, there is no button.
#[component]
pub fn ShareButton() -> impl IntoView {
    let address = Address::current();
    let share = move |_| {
        let data = web_sys::ShareData::new();
        data.set_title(&document().title());
        data.set_url(&address.link());
        let sharing = JsFuture::from(window().navigator().share_with_data(&data));
        // It fails when the sheet is dismissed, which needs no message.
        spawn_local(async move { drop(sharing.await) });
    };
    let can_share = js_sys::Reflect::has(&window().navigator(), &"share".into()).unwrap_or(false);
    can_share.then(|| view! { <button class="share" on:click=share>"Share"</button> })
}
