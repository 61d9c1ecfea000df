//! The way out when a line is too costly to count: rolling it, batch after batch.

use leptos::prelude::*;

use super::graph::views;
use super::results::{Results, numbered};
use crate::job::LineRef;
use crate::job::roll::Estimating;
use crate::link::RollLink;
use crate::prob::parse;
use crate::web::address::setting;
use crate::web::browser::{Timer, fresh_seed, hold};
use crate::web::components::{Field, Segments};
use crate::web::jobs::use_job;
use crate::web::report::Readonly;

/// Long enough between batches for the page to draw, and to take a click on Stop.
const MS_BETWEEN_BATCHES: f64 = 40.0;

/// A line that is past the limits, with its place among the results.
#[derive(Clone, PartialEq)]
struct Refused {
    place: usize,
    label: String,
    line: LineRef,
}

#[component]
pub fn Estimates(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (seed, chosen) = (setting!(link.estimate), setting!(link.line));
    let refused = Memo::new(move |_| {
        let Some(answer) = results.overview.answer.get() else { return Vec::new() };
        numbered(&answer.reply)
            .filter(|(_, (_, report))| report.figures.as_ref().is_err_and(|error| error.is_past_limits))
            .map(|(place, (_, report))| Refused {
                place,
                label: report.label.clone(),
                line: LineRef { source: answer.job.source.clone(), line: report.output },
            })
            .collect::<Vec<_>>()
    });
    let rolling = Memo::new(move |_| {
        let (all, seed) = (refused.get(), seed.get()?);
        Some((all.iter().find(|line| line.place + 1 == chosen.get()).or(all.first())?.clone(), seed))
    });
    let offer = move |line: Refused| {
        let start =
            move |_| link.update(|link| (link.estimate, link.line) = (Some(fresh_seed()), line.place + 1));
        view! {
            <div class="controls">
                <p><span class="label">{line.label}</span>" is past the limits of exact counting."</p>
                <button class="primary" on:click=start>"Estimate by rolling"</button>
            </div>
        }
    };
    let offers = move || {
        // In this order: Leptos misses a change in a memo that is first read through another.
        let (all, current) = (refused.get(), rolling.get().map(|(line, _)| line));
        all.into_iter().filter(|line| Some(line) != current.as_ref()).map(offer).collect_view()
    };
    (offers, move || rolling.get().map(|(line, seed)| view! { <Rolling link results line seed /> }))
}

#[component]
fn Rolling(link: RwSignal<RollLink>, results: Results, line: Refused, seed: u64) -> impl IntoView {
    let (view, ask, target) = (setting!(link.view), setting!(link.ask), setting!(link.target));
    let (rolls_seen, is_stopped) = (RwSignal::new(0), RwSignal::new(false));
    let task = use_job(move || {
        Some(Estimating {
            line: line.line.clone(),
            label: line.label.clone(),
            seed,
            rolls_seen: rolls_seen.get(),
            view: view.get(),
            target: parse::whole(&target.get()).map(|target| (ask.get(), target)),
        })
    });
    let unfinished = move || task.answer.get().filter(|answer| !answer.reply.is_complete);
    Effect::new(move || {
        let rolls = unfinished().filter(|_| !is_stopped.get()).map(|answer| answer.reply.rolls);
        hold(rolls.map(|rolls| Timer::after(MS_BETWEEN_BATCHES, move || rolls_seen.set(rolls))));
    });
    let blocks =
        Memo::new(move |_| task.answer.get().map_or_else(Vec::new, |answer| answer.reply.blocks.clone()));
    let status = move || match (unfinished().is_some(), is_stopped.get()) {
        (false, _) => task.answer.get().map(|_| "The estimate is finished."),
        (true, true) => Some("Stopped."),
        (true, false) => Some("Rolling…"),
    };
    let status = Memo::new(move |_| status());
    view! {
        <div class="estimate">
            <div class="controls">
                <button hidden=move || unfinished().is_none() on:click=move |_| is_stopped.set(!is_stopped.get())>
                    {move || if is_stopped.get() { "Keep rolling" } else { "Stop" }}
                </button>
                <p class="note" role="status">{status}</p>
            </div>
            {move || task.error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })}
            <Show when=move || results.numeric().is_empty()>
                <div class="controls">
                    <Segments label="Chart shows" options=views() setting=view />
                    <Field label="Target" setting=target error=None />
                </div>
            </Show>
            <Readonly blocks />
        </div>
    }
}
