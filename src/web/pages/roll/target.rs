//! The chance of a target, and the target for a chance.

use leptos::prelude::*;
use leptos::slice;

use super::state::CalculatorState;
use crate::job::roll::{AboutLines, Nearest, Target};
use crate::prob::Tail;
use crate::report::calculator::{Labelled, MOST_LINES, Results};
use crate::web::components::{Prose, Select, Swatch, TextField, named};
use crate::web::jobs::use_job;

const TAILS: [(Tail, &str); 3] =
    [(Tail::AtLeast, "or more"), (Tail::AtMost, "or less"), (Tail::Exactly, "exactly")];

#[component]
pub fn Questions(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let (target, set_target) = slice!(link.target);
    let (chance, set_chance) = slice!(link.chance);
    let (ask, set_ask) = slice!(link.ask);
    let filled = |text: Signal<String>| Some(text.get()).filter(|text| !text.trim().is_empty());
    let chances = use_job(move || {
        let target = filled(target)?;
        AboutLines::new(results.read().comparable(MOST_LINES), |lines| Target {
            lines,
            tail: ask.get(),
            target,
        })
    });
    let targets = use_job(move || {
        let chance = filled(chance)?;
        AboutLines::new(results.read().comparable(MOST_LINES), |lines| Nearest {
            lines,
            tail: ask.get(),
            chance,
        })
    });
    view! {
        <div class="questions">
            <div class="controls">
                <TextField
                    label="Target"
                    placeholder="or click a bar"
                    value=(target, set_target)
                    error=chances.error
                />
                <Select label="Counting" options=named(&TAILS) value=(ask, set_ask) />
                <TextField
                    label="Chance to aim for"
                    placeholder="25% or 1 in 4"
                    value=(chance, set_chance)
                    error=targets.error
                />
            </div>
            <div aria-live="polite">
                <ul class="verdicts" class:stale=chances.is_stale>
                    {move || chances.with_reply(|sentences| items(sentences, &results.read()))}
                </ul>
                <ul class="verdicts" class:stale=targets.is_stale>
                    {move || targets.with_reply(|sentences| items(sentences, &results.read()))}
                </ul>
            </div>
        </div>
    }
}

/// A list item for each line's sentence, which starts with the line's label if there are several.
fn items(sentences: &[Labelled<String>], results: &Results) -> impl IntoView + use<> {
    let item = |Labelled { subject, value: sentence }: &Labelled<String>| {
        let label =
            (sentences.len() > 1).then(|| view! { <span class="label">{subject.label.clone()}</span> ", " });
        view! {
            <li class:stale=results.is_stale(subject)>
                <Swatch series=subject.series />
                <p>{label} <Prose text=sentence.clone() /></p>
            </li>
        }
    };
    sentences.iter().map(item).collect_view()
}
