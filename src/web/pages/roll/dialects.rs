//! Choosing a dialect, hearing what another would make of the text, and giving character references their values.

use leptos::prelude::*;
use leptos::slice;

use super::state::CalculatorState;
use crate::job::roll::Elsewhere;
use crate::link::RollLink;
use crate::notation::{Dialect, excerpt};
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

/// A field for each character reference in the text.
#[component]
pub fn References(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, source, .. } = state;
    let names =
        Memo::new(move |_| source.read().references().into_iter().map(str::to_owned).collect::<Vec<_>>());
    view! {
        <div class="controls references">
            <For each=move || names.get() key=String::clone let:name>
                <Removable><Reference link name in_use=names /></Removable>
            </For>
        </div>
    }
}

#[component]
fn Reference(link: RwSignal<RollLink>, name: String, in_use: Memo<Vec<String>>) -> impl IntoView {
    let (label, own) = (excerpt(&name, 40), name.clone());
    let read = move || {
        link.read()
            .values
            .iter()
            .find(|(other, _)| *other == own)
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    };
    let write = move |value: String| {
        let in_use = in_use.get();
        link.update(|link| {
            // The values of references that have left the text are dropped, so that the link does not grow.
            link.values.retain(|(other, _)| *other != name && in_use.contains(other));
            if !value.is_empty() {
                link.values.push((name.clone(), value));
            }
        });
    };
    view! { <TextField label placeholder="its value" value=two_way(read, write) /> }
}
