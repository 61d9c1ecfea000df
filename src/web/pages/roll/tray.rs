//! Rolling for real: once with every die in view, or many times against the exact odds.

use leptos::prelude::*;

use super::graph::MOST_LINES;
use super::results::{LinePicker, Results, Shown, line_refs};
use crate::chart::odds::Series;
use crate::chart::{Ink, Picture, Scale, trials};
use crate::job::roll::{Rolled, ShownDie, ShownToss, Throw, Trials};
use crate::link::RollLink;
use crate::prob::format::{self, grouped, outcome};
use crate::prob::pool::Event;
use crate::report::prose;
use crate::web::address::{Setting, setting};
use crate::web::browser::fresh_seed;
use crate::web::components::{Chart, Prose, Swatch};
use crate::web::jobs::use_job;

const TRIAL_COUNTS: [u32; 5] = [100, 1000, 10_000, 100_000, 1_000_000];

#[component]
pub fn Tray(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (seed, trials) = (setting!(link.seed), setting!(link.trials));
    let roll = move |trials| link.update(|link| (link.seed, link.trials) = (Some(fresh_seed()), trials));
    let throw = use_job(move || {
        Some(Throw {
            seed: seed.get().filter(|_| trials.get().is_none())?,
            lines: line_refs(&results.first(MOST_LINES))?,
        })
    });
    let thrown = move || {
        let (answer, shown) = (throw.answer.get()?, untrack(|| results.first(MOST_LINES)));
        Some(shown.iter().zip(&answer.reply).map(|(shown, rolled)| rolled_line(shown, rolled)).collect_view())
    };
    let many = move |count: u32| {
        let is_chosen = move || (seed.get().is_some() && trials.get() == Some(count)).to_string();
        let name = format!("Roll {} times", grouped(count));
        view! { <button aria-label=name aria-pressed=is_chosen on:click=move |_| roll(Some(count))>{grouped(count)}</button> }
    };

    view! {
        <div class="controls">
            <button class="primary" on:click=move |_| roll(None)>"Roll it"</button>
            <span class="note">"or this many times:"</span>
            <div class="buttons">{TRIAL_COUNTS.map(many)}</div>
        </div>
        <ul class="throws" aria-live="polite">{thrown}</ul>
        {move || throw.error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })}
        <Show when=move || seed.get().is_some() && trials.get().is_some()>
            <TrialCharts results seed trials />
        </Show>
        {move || seed.get().map(|seed| view! { <p class="note">{format!("Seed {seed}: the link replays these very rolls.")}</p> })}
    }
}

fn rolled_line(shown: &Shown, rolled: &Rolled) -> impl IntoView + use<> {
    let toss = |toss: &ShownToss| {
        view! {
            <div class="toss" class:discarded=toss.discarded>
                <code>{toss.text.clone()}</code>
                {toss.dice.iter().map(die).collect_view()}
                <span class="note">{format!("= {}{}", outcome(toss.total), if toss.discarded { ", not used" } else { "" })}</span>
            </div>
        }
    };
    view! {
        <li>
            <p><Swatch series=shown.series /><span class="label">{shown.label.clone()}</span>" rolled "<strong class="rolled">{rolled.result.map_or("nothing: this throw fails its condition".to_owned(), |result| shown.figures.name(result))}</strong></p>
            {rolled.tosses.iter().map(toss).collect_view()}
            {(rolled.hidden > 0).then(|| view! { <p class="note">{format!("and {} more, not shown", grouped(rolled.hidden))}</p> })}
        </li>
    }
}

/// A die with its story: the faces it replaced, the links of its chain, and what became of it.
fn die(die: &ShownDie) -> impl IntoView + use<> {
    let (mut replaced, mut story, mut links) = (Vec::new(), String::new(), 0);
    for event in &die.events {
        match event {
            Event::Replaced(face) | Event::Adjusted(face) => replaced.push(view! { <s>{outcome(*face)}</s> }),
            Event::Link(face) => {
                story += &format!("{}{}", if links > 0 { "+" } else { "" }, outcome(*face));
                links += 1;
            }
            Event::Penalty(penalty) => story += &format!("−{penalty}"),
            Event::Exploded => story += "!",
            Event::Counted(1) => story += " ✓",
            Event::Counted(-1) => story += " ✗",
            Event::Counted(0) | Event::Extra => {}
            Event::Counted(worth) => story += &format!(" as {worth}"),
        }
    }
    view! {
        <span class="die" class:dropped=die.dropped class:extra=die.events.contains(&Event::Extra)>
            {replaced}
            <b>{outcome(die.face)}</b>
            {(!story.is_empty()).then(|| view! { <small>{story}</small> })}
            {die.dropped.then(|| view! { <span class="unseen">" dropped"</span> })}
        </span>
    }
}

#[component]
fn TrialCharts(results: Results, seed: Setting<Option<u64>>, trials: Setting<Option<u32>>) -> impl IntoView {
    let task = use_job(move || {
        Some(Trials { line: results.selected.get()?.line_ref(), seed: seed.get()?, trials: trials.get()? })
    });
    let latest = move || task.answer.get().zip(results.selected.get_untracked());
    let bars = Memo::new(move |_| {
        let (answer, shown) = latest()?;
        let exact = Series { label: &shown.label, curve: &answer.reply.exact, index: shown.series };
        Some(trials::over_exact(exact, &answer.reply.observed, shown.figures.yes.is_some()))
    });
    let averages = Memo::new(move |_| {
        let (answer, shown) = latest()?;
        Some(trials::running_average(
            &answer.reply.averages,
            answer.reply.mean,
            answer.reply.exact.normal.sigma,
            Scale::Number,
            Ink::Series(shown.series),
            ("roll", "rolls"),
        ))
    });
    let sentence = Signal::derive(move || {
        let Some((answer, shown)) = latest() else { return String::new() };
        let average = answer.reply.averages.last().map_or(0.0, |(_, average)| *average);
        format!(
            "{} rolls averaged **{}**; the mean is {}.",
            grouped(answer.job.trials),
            format::float(average, 6),
            shown.figures.mean.short()
        )
    });
    let description = Signal::derive(move || prose::plain(&sentence.get()));

    view! {
        <div class="controls"><LinePicker results /></div>
        {move || task.error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })}
        <div class="trials" class:stale=task.is_stale>
            <p aria-live="polite">{move || view! { <Prose text=sentence.get() /> }}</p>
            <Chart label="Trial rolls over the exact odds" with_table=true description picture=Signal::derive(move || bars.get().map(Picture::Plot)) />
            <p class="note">"The bars are exact; the dots are what was rolled."</p>
            <Chart label="Running average" with_table=true description picture=Signal::derive(move || averages.get().map(Picture::Plot)) />
            <p class="note">"The running average closes on the mean. The funnel is two standard errors either side."</p>
        </div>
    }
}
