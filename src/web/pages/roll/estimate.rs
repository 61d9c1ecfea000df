//! The way out when a line is too costly to count: rolling it, batch after batch.

use super::graph::VIEWS;
use super::results::{Results, numbered};
use crate::job::LineRef;
use crate::job::roll::Estimating;
use crate::prob::parse;
use crate::web::browser::{Timer, fresh_seed};
use crate::web::components::{alerts, button, label, note, segments, text_field};
use crate::web::jobs::use_job;
use crate::web::report::readonly;
use crate::web::ui::{Element, State, Value, View, effect, el, field, hold, live, switch, when};

/// Long enough between batches for the page to draw, and to take a click on Stop.
const MS_BETWEEN_BATCHES: f64 = 40.0;

/// A line that is past the limits, with its place among the results.
#[derive(Clone, PartialEq)]
struct Refused {
    place: usize,
    label: String,
    line: LineRef,
}

pub fn estimates(results: Results) -> View {
    let link = results.link;
    let seed = field!(link.estimate);
    let refused = Value::memo(move || {
        let Some(answer) = results.overview.answer() else { return Vec::new() };
        numbered(&answer.reply)
            .filter(|(_, (_, report))| report.figures.as_ref().is_err_and(|error| error.is_past_limits))
            .map(|(place, (_, report))| Refused {
                place,
                label: report.label.clone(),
                line: LineRef { source: answer.job.source.clone(), line: report.output },
            })
            .collect()
    });
    let current = Value::memo(move || {
        let (all, seed) = (refused.read(), seed.get()?);
        Some((all.iter().find(|line| line.place + 1 == results.line.get()).or(all.first())?.clone(), seed))
    });
    let offer = move |line: &Refused| {
        let number = line.place + 1;
        let start = move || link.update(|link| (link.estimate, link.line) = (Some(fresh_seed()), number));
        el("div.controls")
            .child(el("p").child(label(&line.label)).child(" is past the limits of exact counting."))
            .child(button("Estimate by rolling", start).class("primary"))
    };
    let offers = move || {
        // In this order: Leptos misses a change in a memo that is first read through another.
        let (all, current) = (refused.read(), current.get().map(|(line, _)| line.place));
        all.iter().filter(|line| Some(line.place) != current).map(offer).collect::<View>()
    };
    live(offers).then(switch(current, move |current| {
        current.clone().map(|(line, seed)| rolling(results, line, seed))
    }))
}

fn rolling(results: Results, line: Refused, seed: u64) -> Element {
    let Results { view, ask, target, .. } = results;
    let (rolls_seen, is_stopped) = (State::new(0), State::new(false));
    let task = use_job(move || {
        Some(Estimating {
            line: line.line.clone(),
            label: line.label.clone(),
            seed,
            rolls_seen: rolls_seen.get(),
            view: view.get(),
            target: parse::whole(&target.read()).map(|target| (ask.get(), target)),
        })
    });
    let unfinished = move || task.answer().filter(|answer| !answer.reply.is_complete);
    effect(move || {
        let rolls = unfinished().filter(|_| !is_stopped.get()).map(|answer| answer.reply.rolls);
        hold(rolls.map(|rolls| Timer::after(MS_BETWEEN_BATCHES, move || rolls_seen.set(rolls))));
    });
    let status = move || match (unfinished().is_some(), is_stopped.get()) {
        (false, _) => task.answer().map_or("", |_| "The estimate is finished."),
        (true, true) => "Stopped.",
        (true, false) => "Rolling…",
    };
    let verb = live(move || if is_stopped.get() { "Keep rolling" } else { "Stop" });
    let stop = button(verb, move || is_stopped.set(!is_stopped.get()))
        .live_flag("hidden", move || unfinished().is_none());
    let questions = move || {
        el("div.controls").child(segments("Chart shows", view.one_of(&VIEWS))).child(text_field(
            "Target",
            "",
            target,
            Value::constant(None),
        ))
    };
    el("div.estimate")
        .child(el("div.controls").child(stop).child(note(live(status)).attr("role", "status")))
        .child(alerts(*task.error))
        .child(when(move || results.numeric().is_empty(), questions))
        .child(readonly(Value::memo(move || {
            task.answer().map_or_else(Vec::new, |answer| answer.reply.blocks.clone())
        })))
}
