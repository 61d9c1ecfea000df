//! The text box, and what was made of each line.

use leptos::ev::{self, KeyboardEvent};
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::slice;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlDocument, HtmlElement, HtmlTextAreaElement};

use super::colours::{Mirror, rows};
use super::dialects::{DialectNotes, DialectPicker, References};
use super::examples::Examples;
use super::keypad::Keypad;
use super::margin::Readings;
use super::repair::Repair;
use super::state::CalculatorState;
use crate::link::{RollLink, RollSetting};
use crate::notation::dicewright::compose::Edit;
use crate::notation::{Dialect, Span};
use crate::web::address::Address;
use crate::web::browser::{
    Listener, byte_offset, focus_soon, hold, is_all_selected, now, scroll_into_view, scroll_to_top,
};
use crate::web::components::Removable;
use crate::web::worker::{self, Activity};

/// Typing after a pause this long starts a new entry in the history.
const MS_OF_PAUSE: f64 = 5000.0;

/// The text box, as the keys and the buttons that write in it see it.
#[derive(Clone, Copy)]
pub(super) struct TextBox {
    pub text: Signal<String>,
    set_text: SignalSetter<String>,
    link: RwSignal<RollLink>,
    pub dialect: Memo<Dialect>,
    pub input: NodeRef<Textarea>,
    /// Where the caret is, in bytes, while the box has the focus.
    pub caret: RwSignal<Option<usize>>,
    /// The time of the last edit.
    last_edit: StoredValue<f64>,
    /// Whether a control made that edit.
    was_by_control: StoredValue<bool>,
    address: Address,
}

impl TextBox {
    pub fn new(CalculatorState { link, dialect, .. }: CalculatorState) -> Self {
        let (text, set_text) = slice!(link.source);
        Self {
            text,
            set_text,
            link,
            dialect,
            input: NodeRef::new(),
            caret: RwSignal::new(None),
            last_edit: StoredValue::new(now()),
            was_by_control: StoredValue::new(false),
            address: Address::current(),
        }
    }

    fn find_caret(self) -> Option<usize> {
        let input = self.input.get().filter(|input| document().active_element().as_ref() == Some(input))?;
        Some(byte_offset(&input.value(), input.selection_end().ok()??))
    }

    /// Leaves the text in the history, for Back to return to, if it is about to be replaced or has had a rest.
    pub fn before_edit(self, replaces_all: bool) {
        if replaces_all || now() - self.last_edit.get_value() > MS_OF_PAUSE {
            self.address.start_entry();
        }
        self.last_edit.set_value(now());
        self.was_by_control.set_value(false);
    }

    /// The browser's undo cannot reach past a control's edit, so the text as it was typed is left in the history.
    pub fn before_edit_by_control(self) {
        self.before_edit(!self.was_by_control.get_value());
        self.was_by_control.set_value(true);
    }

    /// Replaces the selection as if by typing, so that it can be undone. The focus and a phone's keyboard stay as they
    /// are.
    fn type_in(input: &HtmlTextAreaElement, text: &str) {
        let focused =
            document().active_element().filter(|focused| focused != input.unchecked_ref::<Element>());
        if focused.is_some() {
            input.set_attribute("inputmode", "none").ok();
        }
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        input.focus_with_options(&options).ok();
        let command = if text.is_empty() { "delete" } else { "insertText" };
        document()
            .unchecked_into::<HtmlDocument>()
            .exec_command_with_show_ui_and_value(command, false, text)
            .ok();
        if let Some(focused) = focused {
            input.blur().ok();
            input.remove_attribute("inputmode").ok();
            focused.unchecked_ref::<HtmlElement>().focus_with_options(&options).ok();
        }
    }

    /// Makes an edit, and leaves the caret after it.
    pub fn apply(self, edit: &Edit) {
        let (before, Some(input)) = (self.text.get(), self.input.get()) else { return };
        let (after, units) = (edit.apply(&before), |text: &str| text.encode_utf16().count() as u32);
        if after != before {
            input
                .set_selection_range(units(&before[..edit.span.start]), units(&before[..edit.span.end]))
                .ok();
            Self::type_in(&input, &edit.text);
            self.set_text.set(after);
        }
    }

    /// Puts the caret at a place in the text, and brings its row into view.
    pub fn go_to(self, place: usize) {
        let Some(input) = self.input.get() else { return };
        let units = self.text.read().get(..place).map_or(0, |before| before.encode_utf16().count() as u32);
        input.set_selection_range(units, units).ok();
        input.focus().ok();
        let row = self.text.read().bytes().take(place).filter(|byte| *byte == b'\n').count();
        scroll_into_view(&format!(".mirror > :nth-child({})", row + 1));
    }

    /// Replaces the whole text, and forgets what was set for its charts. Both Back and undo bring the old one back.
    pub fn replace(self, text: &str) {
        self.address.start_entry();
        self.link.update(|link| {
            [RollSetting::Hide, RollSetting::Charts].into_iter().for_each(|setting| link.set(setting, ""))
        });
        self.apply(&Edit { span: Span::new(0, self.text.read().len()), text: text.to_owned() });
    }
}

#[component]
pub(super) fn Editor(state: CalculatorState, text_box: TextBox) -> impl IntoView {
    let CalculatorState { link, source, outline, results, .. } = state;
    let mistakes = Memo::new(move |_| results.read().mistakes_in(&source.read()));
    let (is_sheet, set_is_sheet) = state.flag(RollSetting::Show, RollSetting::SHEET);
    let (is_wide, set_is_wide) = state.flag(RollSetting::Wide, "1");
    let switch_view = move |_| {
        text_box.address.start_entry();
        scroll_to_top();
        set_is_sheet.set(!is_sheet.get());
        focus_soon(".answers");
    };
    // With one row there is nothing to number, and the message is just below.
    let has_rows = Memo::new(move |_| source.read().text.contains('\n'));
    let rows = Memo::new(move |_| {
        let notes =
            if mistakes.read().is_empty() || !has_rows.get() { Vec::new() } else { results.read().notes() };
        rows(&source.read(), &mistakes.read(), &notes, text_box.caret.get())
    });
    let activity = worker::activity();
    let is_abandoned = move || state.is_behind() && activity.get() == Activity::Cancelled;
    let follow_caret = move || text_box.caret.set(text_box.find_caret());
    hold(Listener::new(&document(), ev::selectionchange, move |_| follow_caret()));
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Tab"
            && !event.shift_key()
            && let Some((typed, names)) = text_box.completions()
        {
            event.prevent_default();
            text_box.complete(&names[0], typed);
        }
    };
    view! {
        <div class="entry-bar">
            <label for="source">"Dice"</label>
            <DialectPicker link />
            <Examples link text_box />
            <button on:click=move |_| text_box.replace("")>"Clear"</button>
        </div>
        <div class="editor" class:numbered=has_rows>
            <Mirror rows />
            <textarea
                id="source"
                node_ref=text_box.input
                rows="2"
                placeholder="2d6 + 3, or 4d6 drop the lowest"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-describedby="readings"
                aria-invalid=move || (!mistakes.read().is_empty()).to_string()
                bind:value=(text_box.text, text_box.set_text)
                on:beforeinput=move |_| text_box.before_edit(text_box.input.get().is_some_and(|input| is_all_selected(&input)))
                on:input=move |_| follow_caret()
                on:keydown=on_key
                on:blur=move |_| text_box.caret.set(None)
            ></textarea>
        </div>
        <Keypad text_box />
        <References state />
        <Readings state text_box class:stale=move || state.is_behind() attr:hidden=is_abandoned />
        <Repair state text_box />
        <Show when=move || !is_abandoned()><Removable><DialectNotes state /></Removable></Show>
        <div class="tools views" class:wanted=move || is_sheet.get() || !outline.read().sections.is_empty()>
            <button class="widen" hidden=is_sheet on:click=move |_| set_is_wide.set(!is_wide.get())>
                {move || if is_wide.get() { "Narrow the editor" } else { "Widen the editor" }}
            </button>
            <button on:click=switch_view>{move || if is_sheet.get() { "Open in the editor" } else { "Show as a calculator" }}</button>
        </div>
    }
}
