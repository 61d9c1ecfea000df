//! The chance of a target, and the target for a chance.

use std::sync::Arc;

use leptos::prelude::*;

use super::graph::MOST_LINES;
use super::results::{Results, Shown, line_refs};
use crate::job::roll::{Nearest, Target};
use crate::link::RollLink;
use crate::prob::{Chance, Tail};
use crate::web::address::setting;
use crate::web::components::{Field, Prose, Select, Swatch};
use crate::web::jobs::use_job;

#[component]
pub fn Questions(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (target, chance, ask) = (setting!(link.target), setting!(link.chance), setting!(link.ask));
    let filled = |text: String| Some(text).filter(|text| !text.trim().is_empty());
    let chances = use_job(move || {
        Some(Target {
            target: filled(target.get())?,
            lines: line_refs(&results.comparable(MOST_LINES))?,
            tail: ask.get(),
        })
    });
    let targets = use_job(move || {
        Some(Nearest {
            chance: filled(chance.get())?,
            lines: line_refs(&results.comparable(MOST_LINES))?,
            tail: ask.get(),
        })
    });

    let for_each_line = move |sentences: Vec<String>| {
        let shown = untrack(|| results.comparable(MOST_LINES));
        let item = |(line, text): (&Arc<Shown>, String)| {
            let label =
                (shown.len() > 1).then(|| view! { <span class="label">{line.label.clone()}</span>", " });
            view! { <li class:stale=line.is_stale><Swatch series=line.series /><p>{label}<Prose text /></p></li> }
        };
        shown.iter().zip(sentences).map(item).collect_view()
    };
    let chance_answers = move || {
        let answer = chances.answer.get()?;
        let (target, chances) = &answer.reply;
        Some(for_each_line(chances.iter().map(|chance| verdict(target, *chance)).collect()))
    };
    let target_answers = move || {
        let answer = targets.answer.get()?;
        let sentence = |nearest: &Vec<(String, Chance)>| {
            let verdicts: Vec<_> = nearest.iter().map(|(target, chance)| verdict(target, *chance)).collect();
            format!("nearest is {}", verdicts.join("; just as near is "))
        };
        Some(for_each_line(answer.reply.iter().map(sentence).collect()))
    };
    let tails = [(Tail::AtLeast, "or more"), (Tail::AtMost, "or less"), (Tail::Exactly, "exactly")]
        .map(|(tail, text)| (tail, text.to_owned()));

    view! {
        <div class="questions">
            <div class="controls">
                <Field label="Target" setting=target error=chances.error placeholder="or click a bar" />
                <Select label="Counting" options=tails.to_vec() setting=ask />
                <Field label="Chance to aim for" setting=chance error=targets.error placeholder="25% or 1 in 4" />
            </div>
            <div aria-live="polite">
                <ul class="verdicts" class:stale=chances.is_stale>{chance_answers}</ul>
                <ul class="verdicts" class:stale=targets.is_stale>{target_answers}</ul>
            </div>
        </div>
    }
}

/// "15 or more: 23.1%, about 1 in 4.3".
fn verdict(target: &str, chance: Chance) -> String {
    format!("{target}: **{}**", chance.in_words())
}
