//! The text box, the buttons that write in it, and what was made of each line.

use leptos::ev::{Event, KeyboardEvent};
use leptos::html::Textarea;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::colours::{MOST_BYTES_ASSISTED, coloured};
use super::dialects::{DialectNote, DialectPicker, References};
use super::examples::Examples;
use super::results::{Results, numbered};
use crate::job::roll::LineReport;
use crate::link::RollLink;
use crate::notation::dicewright::assist::completions;
use crate::notation::dicewright::compose::{Tap, edit};
use crate::notation::{Diagnostic, Dialect, Source};
use crate::web::address::{Address, setting};
use crate::web::browser::{Listener, byte_offset, hold, now};
use crate::web::components::{Prose, Swatch};

/// Typing after a pause this long starts a new entry in the history.
const MS_OF_PAUSE: f64 = 5000.0;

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

#[component]
pub fn Editor(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (source, address) = (setting!(link.source), expect_context::<Address>());
    // The buttons and the completions write our own notation.
    let is_own = Memo::new(move |_| results.source.with(Source::dialect) == Dialect::Dicewright);
    let input = NodeRef::<Textarea>::new();
    let last_edit = StoredValue::new(now());
    let before_edit = move |replaces_all: bool| {
        if replaces_all || now() - last_edit.get_value() > MS_OF_PAUSE {
            address.start_entry();
        }
        last_edit.set_value(now());
    };
    let on_before_input = move |_| {
        let Some(input) = input.get() else { return };
        let length = input.text_length();
        before_edit(
            length > 0 && input.selection_start() == Ok(Some(0)) && input.selection_end() == Ok(Some(length)),
        );
    };
    // Setting the value moves the caret, so it is only set when the text came from elsewhere.
    Effect::new(move || {
        if let Some(input) = input.get().filter(|input| input.value() != source.get()) {
            input.set_value(&source.get());
        }
    });

    let edit_for = move |tap| {
        let (text, input) = (source.get(), input.get()?);
        let caret = byte_offset(&text, input.selection_end().ok()??);
        edit(&text, caret, tap).map(|edit| (edit.apply(&text), edit.end()))
    };
    let refusal = RwSignal::new(None);
    let on_tap = move |tap| {
        let edited = edit_for(tap);
        refusal.set(edited.is_none().then_some(if tap == Tap::Keep {
            "Keeping needs two or more of one die."
        } else {
            "Add a die to this line first."
        }));
        let Some(((text, caret), input)) = edited.zip(input.get()) else { return };
        before_edit(false);
        input.set_value(&text);
        let caret = text[..caret].encode_utf16().count() as u32;
        input.set_selection_range(caret, caret).ok();
        source.set(text);
    };
    let key = move |(text, name, tap)| {
        // The caret and a phone's keyboard stay as they are.
        view! { <button class:wide=tap == Tap::Explode aria-label=name title=name on:mousedown=|event| event.prevent_default() on:click=move |_| on_tap(tap)>{text}</button> }
    };
    let on_input = move |event: Event| {
        refusal.set(None);
        source.set(event_target_value(&event));
    };
    let clear = move |_| {
        address.start_entry();
        source.set(String::new());
    };

    let caret = RwSignal::new(None);
    let find_caret = move || {
        let input = input.get().filter(|input| document().active_element().as_ref() == Some(input))?;
        Some(byte_offset(&input.value(), input.selection_end().ok()??))
    };
    hold(Listener::new(&document(), "selectionchange", move |_| caret.set(find_caret())));
    let offers = move || {
        let text = source.get();
        let (span, names) = completions(
            &text,
            caret.get().filter(|caret| {
                is_own.get() && text.len() <= MOST_BYTES_ASSISTED && text.is_char_boundary(*caret)
            })?,
        );
        Some((span.end - span.start, names))
    };
    // Inserted as if typed, so that it can be undone.
    let complete = move |rest: &str| {
        input.get().iter().for_each(|input| drop(input.focus()));
        document()
            .unchecked_into::<web_sys::HtmlDocument>()
            .exec_command_with_show_ui_and_value("insertText", false, rest)
            .ok();
    };
    let on_key = move |event: KeyboardEvent| {
        if let Some((typed, [first, ..])) = offers()
            .as_ref()
            .map(|(typed, names)| (*typed, &names[..]))
            .filter(|_| event.key() == "Tab" && !event.shift_key())
        {
            event.prevent_default();
            complete(first.get(typed..).unwrap_or_default());
        }
    };
    let offer_buttons = move || {
        let (typed, names) = offers()?;
        let offer = |name: String| {
            let rest = name.get(typed..).unwrap_or_default().to_owned();
            view! { <button on:mousedown=|event| event.prevent_default() on:click=move |_| complete(&rest)>{name}</button> }
        };
        (!names.is_empty()).then(|| view! { <div class="offers" role="group" aria-label="Completions; Tab takes the first">{names.into_iter().map(offer).collect_view()}</div> })
    };

    let errors = Memo::new(move |_| {
        let answer = results.overview.answer.get().filter(|answer| answer.job.source == results.source.get());
        answer.map_or_else(Vec::new, |answer| {
            answer.reply.iter().filter_map(|line| Some(line.figures.as_ref().err()?.span)).collect()
        })
    });
    view! {
        <div class="entry-bar">
            <label for="source">"Dice"</label>
            <DialectPicker link />
            <Examples link />
            <button on:click=clear>"Clear"</button>
        </div>
        <div class="editor">
            <div class="mirror" aria-hidden="true">{move || coloured(&results.source.get(), &errors.get(), caret.get())}</div>
            <textarea
                id="source"
                node_ref=input
                rows="2"
                placeholder="2d6 + 3"
                autocapitalize="off"
                autocomplete="off"
                spellcheck="false"
                aria-describedby="readings"
                aria-invalid=move || errors.with(|errors| !errors.is_empty()).to_string()
                on:beforeinput=on_before_input
                on:input=move |event| {
                    on_input(event);
                    caret.set(find_caret());
                }
                on:keydown=on_key
                on:blur=move |_| caret.set(None)
            ></textarea>
        </div>
        <div class="keys" hidden=move || !is_own.get()>
            <div class="keypad" role="group" aria-label="Build a roll">{KEYS.map(key)}</div>
            {offer_buttons}
        </div>
        <p class="note refusal" role="status">{refusal}</p>
        <References link results />
        <ul id="readings" class="readings" tabindex="0" aria-label="How each line was read">
            {move || results.overview.answer.get().map(|answer| readings(&answer.reply))}
        </ul>
        <DialectNote link results />
    }
}

fn readings(reports: &[LineReport]) -> impl IntoView + use<> {
    let mut series = vec![None; reports.len()];
    numbered(reports).for_each(|(place, (line, _))| series[line] = Some(place));
    let message = |note: &Diagnostic| view! { <Prose text=note.message.clone() />" "<span class="hint"><Prose text=note.hint.clone().unwrap_or_default() /></span> };
    let reading = |(report, series): (&LineReport, Option<usize>)| {
        view! {
            <li>
                {series.filter(|_| !report.is_swept).map(|series| view! { <Swatch series /> })}
                {report.reading.clone().map(|reading| view! { <p class="reading">{reading}</p> })}
                {report.figures.as_ref().err().map(|error| view! { <p class="error" role="alert">{message(error)}</p> })}
                {report.advice.iter().map(|note| view! { <p class="advice">{message(note)}</p> }).collect_view()}
            </li>
        }
    };
    reports
        .iter()
        .zip(series)
        .filter(|(report, _)| report.reading.is_some() || report.figures.is_err())
        .map(reading)
        .collect_view()
}
