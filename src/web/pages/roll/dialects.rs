//! Choosing a dialect, hearing what another would make of the text, and giving character references their values.

use leptos::prelude::*;
use leptos::slice;

use super::state::CalculatorState;
use crate::job::roll::Elsewhere;
use crate::link::RollLink;
use crate::notation::{Dialect, Query, Reference, excerpt};
use crate::web::components::{Removable, Select, TextField, named, two_way};
use crate::web::jobs::use_job;

#[component]
pub fn DialectPicker(link: RwSignal<RollLink>) -> impl IntoView {
    let mut options = vec![(None, "Automatic")];
    options.extend(Dialect::ALL.map(|dialect| (Some(dialect), dialect.name())));
    view! {
        <div class="dialect">
            <Select label="Dialect" options=named(&options) value=slice!(link.dialect) />
        </div>
    }
}

/// Says which dialect was recognised, and offers another in which the text would mean something else.
#[component]
pub fn DialectNotes(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, dialect, results, .. } = state;
    // This is asked once the text has its own answer, so that it never holds that up.
    let elsewhere = use_job(move || Some(Elsewhere { source: results.read().source()?.clone() }));
    let is_recognised = move || dialect.get() == Dialect::AnyDice && link.read().dialect.is_none();
    let offer = move || {
        let other = elsewhere.answer()?.reply.clone()?;
        Some(view! {
            <p class="note elsewhere">
                {other.sentence()} " "
                <button class="quiet" on:click=move |_| link.write().dialect = Some(other.dialect)>
                    "Switch to " {other.dialect.name()}
                </button>
            </p>
        })
    };
    view! {
        <p class="note" role="status">
            {move || is_recognised().then_some("Recognised as an AnyDice program.")}
        </p>
        {offer}
    }
}

/// A field or a menu for each character reference and query in the text.
#[component]
pub fn References(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, source, .. } = state;
    let fields = Memo::new(move |_| source.read().fields());
    view! {
        <div class="controls references">
            <For each=move || fields.get() key=|field| field.name.clone() let:field>
                <Removable><ValueField link field fields /></Removable>
            </For>
        </div>
    }
}

#[component]
fn ValueField(link: RwSignal<RollLink>, field: Reference, fields: Memo<Vec<Reference>>) -> impl IntoView {
    let Reference { name, query, .. } = field;
    let label = excerpt(
        query.as_ref().map(|query| &query.prompt).filter(|prompt| !prompt.is_empty()).unwrap_or(&name),
        40,
    );
    let menu = query.as_ref().map(Query::menu).unwrap_or_default();
    let default = StoredValue::new(menu.first().map(|(answer, _)| answer.clone()).unwrap_or_default());
    let name = StoredValue::new(name);

    let read = move || {
        let values = &link.read().values;
        let given = values.iter().find(|(other, _)| name.read_value() == *other);
        given.map_or_else(|| default.get_value(), |(_, value)| value.clone())
    };
    let write = move |value: String| {
        let (name, fields) = (name.get_value(), fields.get());
        link.update(|link| {
            // A value stays while its reference may come back with another answer to a query. Otherwise it is dropped
            // once the reference has left the text, so that the link does not grow.
            let text = link.source.clone();
            let is_in_use =
                |other: &str| text.contains(other) || fields.iter().any(|field| field.name == other);
            link.set_reference(name, Some(value).filter(|value| default.read_value() != *value), is_in_use);
        });
    };
    let value = two_way(read, write);
    if menu.len() > 1 {
        let options = Signal::derive(move || {
            let given = value.0.get();
            let other = menu.iter().all(|(answer, _)| *answer != given).then(|| (given.clone(), given));
            menu.iter().cloned().chain(other).map(|(answer, name)| (answer, excerpt(&name, 40))).collect()
        });
        return view! { <Select label options value /> }.into_any();
    }
    let placeholder = Signal::derive(move || {
        let is_wanted = fields.read().iter().any(|field| field.is_wanted && name.read_value() == field.name);
        if is_wanted { "its value, or a space for none" } else { "optional" }.to_owned()
    });
    view! { <TextField label placeholder value /> }.into_any()
}
