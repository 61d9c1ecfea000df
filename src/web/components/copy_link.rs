//! The button that copies a link.

use leptos::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::web::browser::Timer;

const MS_TO_SHOW_COPIED: f64 = 2000.0;

#[component]
pub fn CopyLink(
    link: impl Fn() -> String + 'static,
    #[prop(default = "Copy link")] label: &'static str,
) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let reset = StoredValue::new_local(None::<Timer>);
    let copy = move |_| {
        let link = link();
        spawn_local(async move {
            let clipboard = window().navigator().clipboard();
            // There is no clipboard on a site that is served over plain HTTP, and it can be denied.
            if clipboard.is_undefined() || JsFuture::from(clipboard.write_text(&link)).await.is_err() {
                window().prompt_with_message_and_default("Copy this link:", &link).ok();
                return;
            }
            is_copied.set(true);
            reset.set_value(Some(Timer::after(MS_TO_SHOW_COPIED, move || is_copied.set(false))));
        });
    };
    view! {
        <span class="copy">
            <button on:click=copy>{label}</button>
            <span role="status">{move || is_copied.get().then_some("Copied")}</span>
        </span>
    }
}
