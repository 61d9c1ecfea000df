//! Buttons that take something off the page.

use leptos::prelude::{document, window};

use super::button;
use crate::web::address::Address;
use crate::web::browser::{Timer, after};
use crate::web::ui::{Element, State, el, hold, live, on_change};

const MS_TO_SHOW_COPIED: f64 = 2000.0;

pub fn copy_button(label: &str, text: impl Fn() -> String + 'static) -> Element {
    copying(label, Box::new(text))
}

fn copying(label: &str, text: Box<dyn Fn() -> String>) -> Element {
    let is_copied = State::new(false);
    on_change(*is_copied, move || {
        hold(is_copied.get().then(|| Timer::after(MS_TO_SHOW_COPIED, move || is_copied.set(false))))
    });
    let copy =
        move || {
            let (text, clipboard) = (text(), window().navigator().clipboard());
            // There is no clipboard on a site that is served over plain HTTP, and it can be denied.
            let by_hand = |text: &str| drop(window().prompt_with_message_and_default("Copy this:", text));
            if clipboard.is_undefined() {
                return by_hand(&text);
            }
            after(clipboard.write_text(&text), move |done| {
                if done.is_some() { is_copied.set(true) } else { by_hand(&text) }
            });
        };
    let status = live(move || if is_copied.get() { "Copied" } else { "" });
    el("span.copy").child(button(label, copy)).child(el("span").attr("aria-live", "polite").child(status))
}

/// The system's share sheet, where there is one.
pub fn share_button(address: Address) -> Option<Element> {
    let share = move || {
        let data = web_sys::ShareData::new();
        data.set_title(&document().title());
        data.set_url(&address.link());
        // It fails when the sheet is dismissed, which needs no message.
        after(window().navigator().share_with_data(&data), drop);
    };
    let can_share = js_sys::Reflect::has(&window().navigator(), &"share".into()).unwrap_or(false);
    can_share.then(|| button("Share", share).class("share"))
}
