//! The buttons that write in the text box: dice and modifiers, and the completions of a word.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDocument};

use super::colours::MOST_BYTES_ASSISTED;
use super::editor::TextBox;
use crate::notation::Dialect;
use crate::notation::dicewright::assist::completions;
use crate::notation::dicewright::compose::{Tap, edit};
use crate::web::browser::byte_offset;
use crate::web::components::{button, note};
use crate::web::ui::{Element, State, View, el, live, on_change};

/// What each button shows, what it is called, and what it does.
const KEYS: [(&str, &str, Tap); 13] = [
    ("d4", "Add a d4", Tap::Die(4)),
    ("d6", "Add a d6", Tap::Die(6)),
    ("d8", "Add a d8", Tap::Die(8)),
    ("d10", "Add a d10", Tap::Die(10)),
    ("d12", "Add a d12", Tap::Die(12)),
    ("d20", "Add a d20", Tap::Die(20)),
    ("d100", "Add a d100", Tap::Die(100)),
    ("+1", "+1 to the modifier", Tap::Bonus(1)),
    ("−1", "−1 to the modifier", Tap::Bonus(-1)),
    ("Adv", "Advantage", Tap::Advantage),
    ("Keep", "Keep the highest", Tap::Keep),
    ("Explode", "Explode", Tap::Explode),
    ("↵", "New line", Tap::NewLine),
];

/// The caret and a phone's keyboard stay as they are when it is pressed.
fn key(label: &str, act: impl Fn() + 'static) -> Element {
    button(label, act).on("mousedown", |event: Event| event.prevent_default())
}

impl TextBox {
    /// The buttons and the completions write our own notation.
    fn is_own(self) -> bool {
        self.dialect.get() == Dialect::Dicewright
    }

    pub fn keypad(self) -> View {
        let refusal = State::new(None);
        on_change(*self.text, move || refusal.set(None));
        let tap_key = move |&(text, name, tap): &(&str, &str, Tap)| {
            let cause = match tap {
                Tap::Keep => "Keeping needs two or more of one die.",
                _ => "Add a die to this line first.",
            };
            key(text, move || refusal.set(self.tap(tap).is_none().then_some(cause)))
                .class_if("wide", tap == Tap::Explode)
                .attr("aria-label", name)
                .attr("title", name)
        };
        let pad = el("div.keypad").attr("role", "group").attr("aria-label", "Build a roll");
        el("div.keys")
            .live_flag("hidden", move || !self.is_own())
            .child(pad.children(KEYS.iter().map(tap_key)))
            .child(live(move || self.offers()))
            .then(note(live(move || refusal.get())).class("refusal").attr("role", "status"))
    }

    /// `None` if there is nothing for it to act on.
    fn tap(self, tap: Tap) -> Option<()> {
        let (text, input) = (self.text.read(), self.input.get()?);
        let edit = edit(&text, byte_offset(&text, input.selection_end().ok()??), tap)?;
        let text = edit.apply(&text);
        let caret = text[..edit.end()].encode_utf16().count() as u32;
        self.before_edit(false);
        input.set_value(&text);
        input.set_selection_range(caret, caret).ok();
        self.text.set(text);
        Some(())
    }

    /// The words that the one at the caret could become, and how much of them has been typed.
    pub fn completions(self) -> Option<(usize, Vec<String>)> {
        let text = self.text.read();
        let can_help = self.is_own() && text.len() <= MOST_BYTES_ASSISTED;
        let caret = self.caret.get().filter(|caret| can_help && text.is_char_boundary(*caret))?;
        let (span, names) = completions(&text, caret);
        (!names.is_empty()).then_some((span.end - span.start, names))
    }

    /// Inserted as if typed, so that it can be undone.
    pub fn complete(self, name: &str, typed: usize) {
        self.input.get().iter().for_each(|input| drop(input.focus()));
        let (document, rest) =
            (document().unchecked_into::<HtmlDocument>(), name.get(typed..).unwrap_or_default());
        document.exec_command_with_show_ui_and_value("insertText", false, rest).ok();
    }

    fn offers(self) -> Option<Element> {
        let (typed, names) = self.completions()?;
        let offer = |name: String| key(&name.clone(), move || self.complete(&name, typed));
        let group =
            el("div.offers").attr("role", "group").attr("aria-label", "Completions; Tab takes the first");
        Some(group.children(names.into_iter().map(offer)))
    }
}
