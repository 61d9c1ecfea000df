//! Choosing a dialect, hearing what another would make of the text, and giving character references their values.

use leptos::prelude::*;

use super::results::Results;
use crate::job::roll::Elsewhere;
use crate::link::RollLink;
use crate::notation::{Dialect, Source, excerpt};
use crate::web::address::{Setting, setting};
use crate::web::components::{Field, Select};
use crate::web::jobs::use_job;

#[component]
pub fn DialectPicker(link: RwSignal<RollLink>) -> impl IntoView {
    let named = Dialect::ALL.map(|dialect| (Some(dialect), dialect.name().to_owned()));
    let options: Vec<_> = [(None, "Automatic".to_owned())].into_iter().chain(named).collect();
    view! { <div class="dialect"><Select label="Dialect" is_label_unseen=true options setting=setting!(link.dialect) /></div> }
}

#[component]
pub fn DialectNote(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    // Asked once the text has its own answer, so that it never holds that up.
    let elsewhere = use_job(move || {
        results.overview.answer.get().map(|answer| Elsewhere { source: answer.job.source.clone() })
    });
    let other = Memo::new(move |_| elsewhere.answer.get()?.reply.clone());
    let is_recognised = move || {
        results.source.with(|source: &Source| source.chosen.is_none() && source.dialect() == Dialect::AnyDice)
    };
    let offer = move || {
        let (other, dialect) = other.get().map(|other| (other.reading, other.dialect))?;
        let switch = move |_| link.update(|link| link.dialect = Some(dialect));
        Some(view! {
            <p class="note elsewhere">
                {format!("In {}: {other}. ", dialect.name())}
                <button class="quiet" on:click=switch>{format!("Switch to {}", dialect.name())}</button>
            </p>
        })
    };
    (
        view! { <p class="note" role="status">{move || is_recognised().then_some("Recognised as an AnyDice program.")}</p> },
        offer,
    )
}

#[component]
pub fn References(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let names = Memo::new(move |_| {
        results.source.with(|source| source.references().into_iter().map(str::to_owned).collect::<Vec<_>>())
    });
    let field = move |name: String| {
        let (label, name) = (excerpt(&name, 40), StoredValue::new(name));
        let read = move || {
            link.with(|link| link.values.iter().find(|(own, _)| *own == name.get_value()).cloned())
                .unwrap_or_default()
                .1
        };
        let write = move |value: String| {
            let in_use = names.get_untracked();
            link.update(|link| {
                link.values.retain(|(own, _)| *own != name.get_value() && in_use.contains(own));
                link.values.extend((!value.is_empty()).then(|| (name.get_value(), value)));
            })
        };
        view! { <Field label setting=Setting::new(read, write) error=None placeholder="its value" /> }
    };
    view! { <div class="controls references"><For each=move || names.get() key=Clone::clone children=field /></div> }
}
