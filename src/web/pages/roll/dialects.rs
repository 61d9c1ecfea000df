//! Choosing a dialect, hearing what another would make of the text, and giving character references their values.

use super::results::Results;
use crate::job::roll::Elsewhere;
use crate::link::RollLink;
use crate::notation::{Dialect, excerpt};
use crate::web::components::{button, note, select, text_field};
use crate::web::jobs::use_job;
use crate::web::ui::{Element, State, Value, View, each, el, field, live};

pub fn dialect_picker(link: State<RollLink>) -> Element {
    let mut options = vec![(None, "Automatic")];
    options.extend(Dialect::ALL.iter().map(|dialect| (Some(*dialect), dialect.name())));
    el("div.dialect").child(select("Dialect", field!(link.dialect).one_of(&options)))
}

pub fn dialect_note(results: Results) -> View {
    // Asked once the text has its own answer, so that it never holds that up.
    let elsewhere =
        use_job(move || Some(Elsewhere { source: results.overview.answer()?.job.source.clone() }));
    let recognition = move || {
        (results.dialect.get() == Dialect::AnyDice && results.link.read().dialect.is_none())
            .then_some("Recognised as an AnyDice program.")
    };
    let offer = move || {
        let answer = elsewhere.answer()?;
        let other = answer.reply.as_ref()?;
        let (dialect, name) = (other.dialect, other.dialect.name());
        let switch = move || results.link.update(|link| link.dialect = Some(dialect));
        let words = note(format!("In {name}: {}. ", other.reading)).class("elsewhere");
        Some(words.child(button(format!("Switch to {name}"), switch).class("quiet")))
    };
    note(live(recognition)).attr("role", "status").then(live(offer))
}

pub fn references(Results { link, source, .. }: Results) -> Element {
    let names =
        Value::memo(move || source.read().references().into_iter().map(str::to_owned).collect::<Vec<_>>());
    let field = move |name: String| {
        let (label, name) = (excerpt(&name, 40), Value::constant(name));
        let read = move || {
            let (link, name) = (link.read(), name.read());
            link.values
                .iter()
                .find(|(own, _)| *own == *name)
                .map_or_else(String::new, |(_, value)| value.clone())
        };
        let write = move |value: String| {
            let (in_use, name) = (names.read(), name.get());
            link.update(|link| {
                link.values.retain(|(own, _)| *own != name && in_use.contains(own));
                if !value.is_empty() {
                    link.values.push((name, value));
                }
            })
        };
        text_field(&label, "its value", State::lens(read, write), Value::constant(None))
    };
    el("div.controls.references").child(each(move || names.get(), field))
}
