//! The chance of a target, and the target for a chance.

use std::rc::Rc;

use super::graph::MOST_LINES;
use super::results::{Results, Shown, line_refs};
use crate::job::roll::{Nearest, Target};
use crate::prob::{Chance, Tail};
use crate::web::components::{label, prose, select, swatch, text_field};
use crate::web::jobs::use_job;
use crate::web::ui::{Element, State, View, el, field, live};

const TAILS: [(Tail, &str); 3] =
    [(Tail::AtLeast, "or more"), (Tail::AtMost, "or less"), (Tail::Exactly, "exactly")];

pub fn questions(results: Results) -> Element {
    let Results { link, target, ask, .. } = results;
    let chance = field!(link.chance);
    let filled = |text: State<String>| Some(text.get()).filter(|text| !text.trim().is_empty());
    let lines = move || line_refs(&results.comparable(MOST_LINES));
    let chances = use_job(move || Some(Target { target: filled(target)?, lines: lines()?, tail: ask.get() }));
    let targets =
        use_job(move || Some(Nearest { chance: filled(chance)?, lines: lines()?, tail: ask.get() }));

    let of_target = move || {
        let (target, chances) = &chances.answer()?.reply;
        Some(for_each_line(results, chances.iter().map(|chance| verdict(target, *chance)).collect()))
    };
    let of_chance = move || {
        let sentence = |nearest: &Vec<(String, Chance)>| {
            let verdicts: Vec<_> = nearest.iter().map(|(target, chance)| verdict(target, *chance)).collect();
            format!("nearest is {}", verdicts.join("; just as near is "))
        };
        Some(for_each_line(results, targets.answer()?.reply.iter().map(sentence).collect()))
    };
    let list = |is_stale: State<bool>, items| {
        el("ul.verdicts").live_class("stale", move || is_stale.get()).child(items)
    };
    let fields = el("div.controls")
        .child(text_field("Target", "or click a bar", target, *chances.error))
        .child(select("Counting", ask.one_of(&TAILS)))
        .child(text_field("Chance to aim for", "25% or 1 in 4", chance, *targets.error));
    let verdicts = el("div")
        .attr("aria-live", "polite")
        .child(list(chances.is_stale, live(of_target)))
        .child(list(targets.is_stale, live(of_chance)));
    el("div.questions").child(fields).child(verdicts)
}

fn for_each_line(results: Results, sentences: Vec<String>) -> View {
    let shown = results.compared(MOST_LINES);
    let item = |(line, text): (&Rc<Shown>, &String)| {
        let words =
            el("p").child((shown.len() > 1).then(|| label(&line.label).then(", "))).child(prose(text));
        el("li").class_if("stale", line.is_stale).child(swatch(line.series)).child(words)
    };
    shown.iter().zip(&sentences).map(item).collect()
}

/// "15 or more: 23.1%, about 1 in 4.3".
fn verdict(target: &str, chance: Chance) -> String {
    format!("{target}: **{}**", chance.in_words())
}
