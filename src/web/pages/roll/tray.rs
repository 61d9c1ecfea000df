//! Rolling for real: once with every die in view, or many times against the exact odds.

use leptos::prelude::*;
use leptos::slice;

use super::pickers::LinePicker;
use super::state::CalculatorState;
use crate::job::roll::{AboutLine, AboutLines, Play, Trials};
use crate::prob::format::{grouped, outcome};
use crate::report::Piece;
use crate::report::calculator::{Beat, Labelled, ShownDie, ShownToss, Story, TrialRun, seed_note};
use crate::report::prose::plain;
use crate::web::browser::fresh_seed;
use crate::web::components::{Alert, Chart, Prose, Removable, Shaped, Swatch};
use crate::web::jobs::use_job;

const TRIAL_COUNTS: [u32; 5] = [100, 1000, 10_000, 100_000, 1_000_000];

#[component]
pub fn Tray(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let ((seed, _), (trials, _)) = (slice!(link.seed), slice!(link.trials));
    let roll = move |trials| link.update(|link| (link.seed, link.trials) = (Some(fresh_seed()), trials));
    // With a seed and no number of trials, the dice are thrown once.
    let throw = use_job(move || {
        let seed = seed.get().filter(|_| trials.get().is_none())?;
        AboutLines::new(results.read().to_throw(), |lines| Play::new(lines, seed))
    });
    let trials_rolled = move || seed.get().and(trials.get());
    let trials_button = move |count: u32| {
        view! {
            <button
                aria-label=format!("Roll {} times", grouped(count))
                aria-pressed=move || (trials_rolled() == Some(count)).to_string()
                on:click=move |_| roll(Some(count))
            >
                {grouped(count)}
            </button>
        }
    };
    view! {
        <div class="controls">
            <button class="primary" on:click=move |_| roll(None)>"Roll it"</button>
            <span class="note">"or this many times:"</span>
            <div class="buttons">{TRIAL_COUNTS.map(trials_button)}</div>
        </div>
        <ul class="throws" class:stale=throw.is_stale aria-live="polite">
            {move || throw.with_reply(|lines| lines.iter().cloned().map(thrown_line).collect_view())}
        </ul>
        <Alert error=throw.error />
        <Show when=move || trials_rolled().is_some()>
            <Removable><TrialCharts state seed trials /></Removable>
        </Show>
        {move || seed.get().map(|seed| view! { <p class="note">{seed_note(seed)}</p> })}
    }
}

fn thrown_line(Labelled { subject, value: line }: Labelled<Story>) -> impl IntoView {
    let mut pieces = line.pieces.into_iter();
    view! {
        <li>
            <p>
                <Swatch series=subject.series />
                <span class="label">{subject.label}</span>
                " rolled "
                <strong class="rolled">{line.result}</strong>
            </p>
            {line.beats.into_iter().map(|own| beat(own, &mut pieces)).collect_view()}
            {line.omission.map(|omission| view! { <p class="note">{omission}</p> })}
        </li>
    }
}

fn beat(beat: Beat, pieces: &mut impl Iterator<Item = Piece>) -> AnyView {
    match beat {
        Beat::Toss(thrown) => toss(thrown, pieces.next().unwrap_or_default()).into_any(),
        Beat::Faces(text, faces) => {
            let piece = if text.starts_with("draw") { Piece::Card } else { Piece::D6 };
            let face = |text: String| view! { <span class="die"><Shaped piece text /></span> };
            view! { <div class="toss"><code>{text}</code>{faces.into_iter().map(face).collect_view()}</div> }
                .into_any()
        }
        Beat::State(state) => view! { <p class="state"><code>{state}</code></p> }.into_any(),
        Beat::Choice(text) => view! { <p class="choice"><Prose text /></p> }.into_any(),
    }
}

fn toss(toss: ShownToss, piece: Piece) -> impl IntoView {
    let is_plain_to_see = matches!(&toss.dice[..], [die] if die.face == toss.total) && !toss.discarded;
    let conclusion = (!is_plain_to_see).then(|| toss.conclusion());
    view! {
        <div class="toss" class:discarded=toss.discarded>
            <code>{toss.text}</code>
            {toss.dice.into_iter().map(|own| die(own, piece)).collect_view()}
            <span class="note">{conclusion}</span>
        </div>
    }
}

/// A die with the faces that it replaced, its story, and what became of it.
fn die(die: ShownDie, piece: Piece) -> impl IntoView {
    view! {
        <span class="die" class:dropped=die.dropped class:extra=die.is_extra()>
            {die.replaced_faces().map(|face| view! { <s>{outcome(face)}</s> }).collect_view()}
            <Shaped piece text=outcome(die.face) />
            {die.story().map(|story| view! { <small>{story}</small> })}
            {die.dropped.then(|| view! { <span class="unseen">" dropped"</span> })}
        </span>
    }
}

#[component]
fn TrialCharts(
    state: CalculatorState,
    seed: Signal<Option<u64>>,
    trials: Signal<Option<u32>>,
) -> impl IntoView {
    let run = use_job(move || {
        let (seed, trials) = (seed.get()?, trials.get()?);
        Some(AboutLine::new(state.chosen_subject()?, |line| Trials { line, seed, trials }))
    });
    let over_exact = Memo::new(move |_| run.with_reply(TrialRun::over_exact));
    let running_average = Memo::new(move |_| run.with_reply(TrialRun::running_average));
    let sentence = move || run.with_reply(TrialRun::sentence).unwrap_or_default();
    let description = Signal::derive(move || plain(&sentence()));
    let of_roll = move |kind: &'static str| {
        Signal::derive(move || {
            format!("{kind}: {}", run.with_reply(|run| run.subject.label.clone()).unwrap_or_default())
        })
    };
    let is_stale =
        move || run.is_stale.get() || run.with_reply(|run| state.is_left_over(&run.subject)) == Some(true);
    view! {
        <div class="controls"><LinePicker state /></div>
        <Alert error=run.error />
        <div class="trials" class:stale=is_stale>
            <p aria-live="polite">{move || view! { <Prose text=sentence() /> }}</p>
            <Chart label=of_roll("Trial rolls over the exact odds") description picture=over_exact />
            <p class="note">"The bars are exact; the dots are what was rolled."</p>
            <Show when=move || run.with_reply(TrialRun::has_mean) != Some(false)>
                <Removable>
                    <Chart label=of_roll("Running average") description picture=running_average />
                    <p class="note">
                        "The running average closes on the mean. The funnel is two standard errors either side."
                    </p>
                </Removable>
            </Show>
        </div>
    }
}
