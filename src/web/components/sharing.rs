//! Buttons that take something off the page.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::web::browser::Timer;

const MS_TO_SHOW_COPIED: f64 = 2000.0;

#[component]
pub fn CopyButton(#[prop(into)] text: Callback<(), String>, label: &'static str) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let reset = StoredValue::new_local(None::<Timer>);
    let copy = move |_| {
        let text = text.run(());
        spawn_local(async move {
            let clipboard = window().navigator().clipboard();
            // There is no clipboard on a site that is served over plain HTTP, and it can be denied.
            if clipboard.is_undefined() || JsFuture::from(clipboard.write_text(&text)).await.is_err() {
                window().prompt_with_message_and_default("Copy this:", &text).ok();
                return;
            }
            is_copied.set(true);
            reset.set_value(Some(Timer::after(MS_TO_SHOW_COPIED, move || is_copied.set(false))));
        });
    };
    view! {
        <span class="copy">
            <button on:click=copy>{label}</button>
            <span aria-live="polite">{move || is_copied.get().then_some("Copied")}</span>
        </span>
    }
}

/// The system's share sheet, where there is one.
#[component]
pub fn ShareButton(#[prop(into)] link: Callback<(), String>) -> impl IntoView {
    let share = move |_| {
        let data = web_sys::ShareData::new();
        data.set_title(&document().title());
        data.set_url(&link.run(()));
        let shared = JsFuture::from(window().navigator().share_with_data(&data));
        // It fails when the sheet is dismissed, which needs no message.
        spawn_local(async move { drop(shared.await) });
    };
    let can_share = js_sys::Reflect::has(&window().navigator(), &"share".into()).unwrap_or(false);
    can_share.then(|| view! { <button class="share" on:click=share>"Share"</button> })
}
