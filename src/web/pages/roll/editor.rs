//! The text box, and what was made of each line.

use leptos::prelude::document;
use web_sys::{Event, HtmlTextAreaElement, KeyboardEvent};

use super::colours::coloured;
use super::dialects::{dialect_note, dialect_picker, references};
use super::examples::examples;
use super::results::{Results, numbered};
use crate::job::roll::LineReport;
use crate::notation::{Diagnostic, Dialect};
use crate::web::address::Address;
use crate::web::browser::{Listener, byte_offset, now};
use crate::web::components::{alert, button, prose, swatch, verbatim};
use crate::web::ui::{Element, State, Stored, Value, View, el, field, hold, live};

/// Typing after a pause this long starts a new entry in the history.
const MS_OF_PAUSE: f64 = 5000.0;

#[derive(Clone, Copy)]
pub(super) struct TextBox {
    pub text: State<String>,
    pub dialect: Value<Dialect>,
    pub input: State<Option<HtmlTextAreaElement>>,
    /// In bytes, while the box has the focus.
    pub caret: State<Option<usize>>,
    last_edit: Stored<f64>,
    address: Address,
}

pub fn editor(results: Results) -> View {
    let (link, address) = (results.link, Address::current());
    let text_box = TextBox {
        text: field!(link.source),
        dialect: results.dialect,
        input: State::new(None),
        caret: State::new(None),
        last_edit: Stored::new(now()),
        address,
    };
    let clear = move || {
        address.start_entry();
        text_box.text.set(String::new());
    };
    let errors = Value::memo(move || {
        let answer = results.overview.answer().filter(|answer| answer.job.source == *results.source.read());
        answer.map_or_else(Vec::new, |answer| {
            answer.reply.iter().filter_map(|line| Some(line.figures.as_ref().err()?.span)).collect()
        })
    });
    let bar = el("div.entry-bar")
        .child(el("label").attr("for", "source").child("Dice"))
        .child(dialect_picker(link))
        .child(examples(link))
        .child(button("Clear", clear));
    let mirror = el("div.mirror")
        .attr("aria-hidden", "true")
        .child(live(move || coloured(&results.source.read(), &errors.read(), text_box.caret.get())));
    let input = text_box.element().live_aria("aria-invalid", move || !errors.read().is_empty());
    let readings = el("ul.readings")
        .attr("id", "readings")
        .attr("tabindex", "0")
        .attr("aria-label", "How each line was read")
        .child(live(move || results.overview.answer().map(|answer| readings(&answer.reply))));
    bar.then(el("div.editor").child(mirror).child(input))
        .then(text_box.keypad())
        .then(references(results))
        .then(readings)
        .then(dialect_note(results))
}

impl TextBox {
    fn element(self) -> Element {
        let follow_caret = move |_| self.caret.set(self.find_caret());
        hold(Listener::new(&document(), "selectionchange", follow_caret));
        let before_input = move |input: HtmlTextAreaElement| {
            let (length, selection) = (input.text_length(), (input.selection_start(), input.selection_end()));
            self.before_edit(length > 0 && selection == (Ok(Some(0)), Ok(Some(length))));
        };
        let on_key = move |event: KeyboardEvent| {
            if event.key() == "Tab"
                && !event.shift_key()
                && let Some((typed, names)) = self.completions()
            {
                event.prevent_default();
                self.complete(&names[0], typed);
            }
        };
        verbatim(el("textarea"))
            .attr("id", "source")
            .attr("rows", "2")
            .attr("placeholder", "2d6 + 3")
            .attr("aria-describedby", "readings")
            .node(self.input)
            .editing(self.text)
            .on_node("beforeinput", before_input)
            .on("input", follow_caret)
            .on("keydown", on_key)
            .on("blur", move |_: Event| self.caret.set(None))
    }

    fn find_caret(self) -> Option<usize> {
        let input = self.input.get().filter(|input| document().active_element().as_ref() == Some(input))?;
        Some(byte_offset(&input.value(), input.selection_end().ok()??))
    }

    pub fn before_edit(self, replaces_all: bool) {
        let pause = now() - self.last_edit.replace(now());
        if replaces_all || pause > MS_OF_PAUSE {
            self.address.start_entry();
        }
    }
}

fn readings(reports: &[LineReport]) -> View {
    let mut series = vec![None; reports.len()];
    numbered(reports).for_each(|(place, (line, _))| series[line] = Some(place));
    let message = |note: &Diagnostic| {
        let hint = el("span.hint").child(prose(note.hint.as_deref().unwrap_or_default()));
        prose(&note.message).then(" ").then(hint)
    };
    let reading = |(report, series): (&LineReport, Option<usize>)| {
        el("li")
            .child(series.filter(|_| !report.is_swept).map(swatch))
            .child(report.reading.as_ref().map(|reading| el("p.reading").child(reading)))
            .child(report.figures.as_ref().err().map(|error| alert(message(error))))
            .children(report.advice.iter().map(|note| el("p.advice").child(message(note))))
    };
    let lines = reports.iter().zip(series);
    lines.filter(|(report, _)| report.reading.is_some() || report.figures.is_err()).map(reading).collect()
}
