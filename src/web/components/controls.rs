//! Controls, each bound to the state that it shows and changes.

use std::sync::atomic::{AtomicUsize, Ordering};

use web_sys::{File, HtmlDetailsElement, HtmlInputElement, HtmlSelectElement};

use super::alerts;
use crate::web::ui::{Element, State, Value, View, el, live, when};

pub(super) fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("part-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub fn button(label: impl Into<View>, act: impl Fn() + 'static) -> Element {
    el("button").child(label).on_click(act)
}

pub fn toggle(label: &str, is_on: State<bool>) -> Element {
    let input = el("input")
        .attr("type", "checkbox")
        .live_flag("checked", move || is_on.get())
        .on_node("change", move |input: HtmlInputElement| is_on.set(input.checked()));
    el("label.toggle").child(input).child(label)
}

/// The names of some options, and the place among them of the one that is chosen.
pub struct Choice {
    names: Value<Vec<String>>,
    place: State<Option<usize>>,
}

impl<T: Clone + PartialEq + 'static> State<T> {
    /// Options that change, each with its name.
    pub fn among(self, options: Value<Vec<(T, String)>>) -> Choice {
        let choose = move |place: Option<usize>| {
            if let Some((value, _)) = place.and_then(|place| options.read().get(place).cloned()) {
                self.set(value);
            }
        };
        let place = move || {
            let chosen = self.read();
            options.read().iter().position(|(value, _)| *value == *chosen)
        };
        let names = move || options.read().iter().map(|(_, name)| name.clone()).collect();
        Choice { names: Value::derived(names), place: State::lens(place, choose) }
    }

    pub fn one_of(self, options: &[(T, &str)]) -> Choice {
        self.among(Value::constant(
            options.iter().map(|(value, name)| (value.clone(), (*name).to_owned())).collect(),
        ))
    }
}

/// A few choices, all in view.
pub fn segments(label: &str, Choice { names, place }: Choice) -> Element {
    let group = unique_id();
    let option = move |(own, name): (usize, &String)| {
        let input = el("input")
            .attr("type", "radio")
            .attr("name", &group)
            .live_flag("checked", move || place.get() == Some(own))
            .on("change", move |_: web_sys::Event| place.set(Some(own)));
        el("label").child(input).child(name)
    };
    el("div.segments")
        .attr("role", "radiogroup")
        .attr("aria-label", label)
        .children(names.read().iter().enumerate().map(option))
}

pub fn select(label: &str, Choice { names, place }: Choice) -> Element {
    let option = move |(own, name): (usize, &String)| {
        el("option").live_flag("selected", move || place.get() == Some(own)).child(name)
    };
    let menu = el("select")
        .on_node("change", move |menu: HtmlSelectElement| place.set(menu.selected_index().try_into().ok()))
        .child(live(move || names.read().iter().enumerate().map(option).collect::<View>()));
    labelled(label.into(), menu)
}

fn labelled(label: View, control: Element) -> Element {
    let id = unique_id();
    el("div.field").child(el("label").attr("for", &id).child(label)).child(control.attr("id", &id))
}

/// The bar alone, with no label.
pub fn range(least: i64, most: i64, value: State<String>) -> Element {
    el("input")
        .attr("type", "range")
        .attr("min", &least.to_string())
        .attr("max", &most.to_string())
        .editing(value)
}

pub fn slider(label: &str, least: i64, most: i64, value: State<String>) -> Element {
    labelled(View::from(label).then(": ").then(el("b").child(*value)), range(least, most, value))
        .class("wide")
}

/// A text field. It keeps whatever is typed, and shows what is wrong with it beside it.
pub fn text_field(
    label: &str,
    placeholder: &str,
    text: State<String>,
    error: Value<Option<String>>,
) -> Element {
    checked(label, el("input").attr("type", "text").attr("placeholder", placeholder), text, error)
}

/// A text field that takes several lines.
pub fn text_area(label: &str, text: State<String>, error: Value<Option<String>>) -> Element {
    checked(label, el("textarea").attr("rows", "4"), text, error).class("wide")
}

fn checked(label: &str, input: Element, text: State<String>, error: Value<Option<String>>) -> Element {
    let message_id = unique_id();
    let input = verbatim(input)
        .attr("aria-describedby", &message_id)
        .live_aria("aria-invalid", move || error.read().is_some())
        .editing(text);
    labelled(label.into(), input).child(el("div").attr("id", &message_id).child(alerts(error)))
}

/// A field whose text the browser neither corrects nor completes.
pub fn verbatim(input: Element) -> Element {
    input.attr("autocomplete", "off").attr("autocapitalize", "off").attr("spellcheck", "false")
}

/// `accept` lists the kinds of file to offer, or is empty for all.
pub fn file_picker(label: &str, accept: &str, open: impl Fn(File) + 'static) -> Element {
    let choose = move |input: HtmlInputElement| {
        input.files().and_then(|files| files.get(0)).into_iter().for_each(&open);
        // So that the same file, since changed, can be chosen again.
        input.set_value("");
    };
    el("label.file")
        .child(label)
        .child(el("input").attr("type", "file").attr("accept", accept).on_node("change", choose))
}

/// A panel that folds away. Its contents exist, and so compute, only while it is open.
pub fn fold<V: Into<View>>(title: &str, is_open: State<bool>, contents: impl Fn() -> V + 'static) -> Element {
    el("details.card.fold")
        .live_flag("open", move || is_open.get())
        .on_node("toggle", move |details: HtmlDetailsElement| is_open.settle(details.open()))
        .child(el("summary").child(el("h2").child(title)))
        .child(when(move || is_open.get(), contents))
}
