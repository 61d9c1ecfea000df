//! The way out when a line is too costly to count: rolling it, batch after batch.

use leptos::prelude::*;
use leptos::slice;

use super::state::CalculatorState;
use crate::job::LineRef;
use crate::job::roll::Estimating;
use crate::prob::parse;
use crate::report::calculator::{Subject, VIEWS};
use crate::web::browser::{Timer, fresh_seed};
use crate::web::components::{Alert, Removable, Segments, TextField, named};
use crate::web::jobs::use_job;
use crate::web::report::Blocks;

/// This leaves time between batches for the page to draw, and to take a click on Stop.
const MS_BETWEEN_BATCHES: f64 = 40.0;

/// An offer to estimate each line that is past the limits, and the estimate of the one that was taken up.
#[component]
pub fn Estimates(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let past_limits = Memo::new(move |_| results.read().past_limits());
    let current = Memo::new(move |_| {
        let (lines, link) = (past_limits.read(), link.read());
        let chosen = lines.iter().find(|line| line.number() == link.line).or(lines.first());
        chosen.cloned().zip(link.estimate)
    });
    let others = Memo::new(move |_| {
        let current = current.get().map(|(subject, _)| subject);
        past_limits.get().into_iter().filter(|line| Some(line) != current.as_ref()).collect::<Vec<_>>()
    });
    let offer = move |subject: Subject| {
        let number = subject.number();
        let start = move |_| link.update(|link| (link.estimate, link.line) = (Some(fresh_seed()), number));
        view! {
            <div class="controls">
                <p><span class="label">{subject.label}</span> " is past the limits of exact counting."</p>
                <button class="primary" on:click=start>"Estimate by rolling"</button>
            </div>
        }
    };
    let estimate =
        move |(subject, seed)| view! { <Removable><RunningEstimate state subject seed /></Removable> };
    view! {
        {move || others.get().into_iter().map(offer).collect_view()}
        {move || current.get().map(estimate)}
    }
}

/// The estimate of one line, which asks for another batch of rolls until it is finished or stopped.
#[component]
fn RunningEstimate(state: CalculatorState, subject: Subject, seed: u64) -> impl IntoView {
    let link = state.link;
    let (rolls_seen, is_stopped) = (RwSignal::new(0), RwSignal::new(false));
    let task = use_job(move || {
        let link = link.read();
        Some(Estimating {
            line: LineRef::from(&subject),
            label: subject.label.clone(),
            seed,
            rolls_seen: rolls_seen.get(),
            view: link.view,
            target: parse::whole(&link.target).map(|target| (link.ask, target)),
        })
    });
    let unfinished = move || task.answer().filter(|answer| !answer.reply.is_complete);
    // The effect keeps the timer until its next run, which cancels it by dropping it.
    Effect::new(move |_| {
        let rolls = unfinished().filter(|_| !is_stopped.get())?.reply.rolls;
        Some(Timer::after(MS_BETWEEN_BATCHES, move || rolls_seen.set(rolls)))
    });
    let status = move || {
        task.with_reply(|reply| match (reply.is_complete, is_stopped.get()) {
            (true, _) => "The estimate is finished.",
            (false, true) => "Stopped.",
            (false, false) => "Rolling…",
        })
    };
    let blocks = Memo::new(move |_| task.with_reply(|reply| reply.blocks.clone()).unwrap_or_default());
    view! {
        <div class="estimate">
            <div class="controls">
                <button
                    hidden=move || unfinished().is_none()
                    on:click=move |_| is_stopped.set(!is_stopped.get())
                >
                    {move || if is_stopped.get() { "Keep rolling" } else { "Stop" }}
                </button>
                <p class="note" role="status">{status}</p>
            </div>
            <Alert error=task.error />
            // When there are exact results too, the controls under their chart serve for both.
            <Show when=move || !state.results.read().has_numbers_in_view()>
                <Removable>
                    <div class="controls">
                        <Segments label="Chart shows" options=named(&VIEWS) value=slice!(link.view) />
                        <TextField label="Target" value=slice!(link.target) />
                    </div>
                </Removable>
            </Show>
            <Blocks blocks />
        </div>
    }
}
