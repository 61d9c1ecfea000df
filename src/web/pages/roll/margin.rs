//! What is said of the lines of the text: mistakes first, then advice, then how they were read.

use leptos::prelude::*;

use super::editor::TextBox;
use super::state::CalculatorState;
use crate::notation::dicewright::compose::Edit;
use crate::report::calculator::margin::Note;
use crate::web::components::{Prose, Swatch};

fn message(Note { is_error, diagnostic, .. }: Note) -> impl IntoView {
    let (message, hint) = (diagnostic.message.clone(), diagnostic.hint.clone());
    view! {
        <p class=if is_error { "error" } else { "advice" } role=is_error.then_some("alert")>
            <Prose text=message /> " " <span class="hint"><Prose text=hint.unwrap_or_default() /></span>
        </p>
    }
}

#[component]
pub(super) fn Readings(state: CalculatorState, text_box: TextBox) -> impl IntoView {
    let results = state.results;
    let notes = Memo::new(move |_| results.read().notes());
    let has_rows = Memo::new(move |_| text_box.text.read().trim_end().contains('\n'));
    let note = move |note: Note| {
        let start = note.diagnostic.span.start;
        let row = has_rows.get().then(|| view! { <button class="quiet" on:click=move |_| text_box.go_to(start)>"Line " {note.row + 1}</button> });
        let (span, replacement) = (note.diagnostic.span, note.diagnostic.replacement().map(str::to_owned));
        let offer = replacement.map(|text| {
            // The note may be about an earlier text, in which its place was another.
            let write_in = move |_| {
                if results.with(|results| {
                    results.source().is_some_and(|source| source.text == *text_box.text.read())
                }) {
                    text_box.apply(&Edit { span, text: text.clone() });
                }
            };
            view! { <button class="quiet" on:click=write_in>"Write it in"</button> }
        });
        view! { <li class="remark">{row} {message(note)} {offer}</li> }
    };
    // The line that was last at the caret is still read back once the box has lost the focus.
    let caret = Memo::new(move |before: Option<&Option<usize>>| text_box.caret.get().or_else(|| *before?));
    let readings = Memo::new(move |_| results.read().readings_near(caret.get()));
    let reading = |(series, reading): (Option<usize>, String)| {
        view! { <li>{series.map(|series| view! { <Swatch series /> })} <p class="reading">{reading}</p></li> }
    };
    let has_hint = move || results.read().is_long() && caret.get().is_none();
    view! {
        <ul class="readings" id="readings" tabindex="0" aria-label="How each line was read">
            {move || notes.get().into_iter().map(note).collect_view()}
            {move || readings.get().into_iter().map(reading).collect_view()}
            {move || has_hint().then(|| view! { <li class="note">"Click in a line to have it read back in words."</li> })}
        </ul>
    }
}

/// The mistakes of a text that is out of sight, but for those that a control shows.
#[component]
pub fn Mistakes(state: CalculatorState) -> impl IntoView {
    let CalculatorState { answered_outline, results, .. } = state;
    let mistakes = Memo::new(move |_| {
        let is_in_field = |note: &Note| {
            answered_outline
                .read()
                .controls()
                .any(|control| (control.span.start..=control.span.end).contains(&note.diagnostic.span.start))
        };
        results
            .read()
            .notes()
            .into_iter()
            .filter(|note| note.is_error && !is_in_field(note))
            .collect::<Vec<_>>()
    });
    let mistake = |note: Note| view! { <div class="remark"><span class="note">"Line " {note.row + 1} " of the program"</span>{message(note)}</div> };
    move || mistakes.get().into_iter().map(mistake).collect_view()
}
