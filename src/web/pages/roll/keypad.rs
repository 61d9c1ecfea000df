//! The buttons that write in the text box: dice and modifiers, and the completions of a word.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::colours::MOST_BYTES_ASSISTED;
use super::editor::TextBox;
use crate::notation::dicewright::assist::completions;
use crate::notation::dicewright::compose::{Edit, Tap, edit};
use crate::notation::{Dialect, Span};
use crate::report::calculator::margin::wants_keys;
use crate::web::browser::byte_offset;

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

impl TextBox {
    /// The buttons and the completions write our own notation, so they are of no use in another dialect.
    fn is_own_dialect(self) -> bool {
        self.dialect.get() == Dialect::Dicewright
    }

    /// Makes a button's edit at the caret. It gives `None` if there is nothing there for the button to act on.
    fn tap(self, tap: Tap) -> Option<()> {
        let (text, input) = (self.text.get(), self.input.get()?);
        let edit = edit(&text, byte_offset(&text, input.selection_end().ok()??), tap)?;
        self.before_edit(false);
        self.apply(&edit);
        Some(())
    }

    /// How many bytes of the word at the caret have been typed, and the words that it could become.
    pub fn completions(self) -> Option<(usize, Vec<String>)> {
        let text = self.text.read();
        let can_help = self.is_own_dialect() && text.len() <= MOST_BYTES_ASSISTED;
        let caret = self.caret.get().filter(|caret| can_help && text.is_char_boundary(*caret))?;
        let (span, names) = completions(&text, caret);
        (!names.is_empty()).then_some((span.end - span.start, names))
    }

    /// Inserts the rest of a word at the caret.
    pub fn complete(self, name: &str, typed: usize) {
        if let Some(caret) = self.caret.get() {
            self.apply(&Edit {
                span: Span::new(caret, caret),
                text: name.get(typed..).unwrap_or_default().to_owned(),
            });
        }
    }
}

/// Keeps a button from taking the focus, so that the caret and a phone's keyboard stay as they are.
fn keep_focus(event: MouseEvent) {
    event.prevent_default();
}

#[component]
pub(super) fn Keypad(text_box: TextBox) -> impl IntoView {
    // Why the last button did nothing. It is shown until the text changes.
    let refusal = RwSignal::new(None);
    Effect::watch(move || text_box.text.get(), move |_, _, _| refusal.set(None), false);
    let key = move |(text, name, tap): (&'static str, &'static str, Tap)| {
        let cause = match tap {
            Tap::Keep => "Keeping needs two or more of one die.",
            _ => "Add a die to this line first.",
        };
        view! {
            <button
                class:wide=tap == Tap::Explode
                aria-label=name
                title=name
                on:mousedown=keep_focus
                on:click=move |_| refusal.set(text_box.tap(tap).is_none().then_some(cause))
            >
                {text}
            </button>
        }
    };
    view! {
        <div class="keys" hidden=move || !text_box.is_own_dialect()>
            <div class="keypad" role="group" aria-label="Build a roll" hidden=move || !wants_keys(&text_box.text.read())>{KEYS.map(key)}</div>
            {move || text_box.completions().map(|(typed, names)| view! { <Offers text_box typed names /> })}
        </div>
        <p class="note refusal" role="status">{refusal}</p>
    }
}

/// A button for each word that the one at the caret could become.
#[component]
fn Offers(text_box: TextBox, typed: usize, names: Vec<String>) -> impl IntoView {
    let offer = |name: String| {
        let label = name.clone();
        let complete = move |_| text_box.complete(&name, typed);
        view! { <button on:mousedown=keep_focus on:click=complete>{label}</button> }
    };
    view! {
        <div class="offers" role="group" aria-label="Completions; Tab takes the first">
            {names.into_iter().map(offer).collect_view()}
        </div>
    }
}
