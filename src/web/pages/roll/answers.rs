//! Each result in a sentence. The sentences are also the chart's legend.

use leptos::prelude::*;

use super::state::CalculatorState;
use crate::notation::dicewright::Section;
use crate::report::calculator::{Entry, Solved};
use crate::web::browser::{Timer, focus_soon};
use crate::web::components::{Prose, Swatch};

/// Typing has paused once there has been none for this long.
const MS_OF_PAUSE: f64 = 700.0;

/// Of more results than this, each gets only its mean or its chance.
const MOST_SENTENCES: usize = 6;

#[component]
pub fn Answers(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, source, answered_outline, results, .. } = state;
    // A screen reader holds back what is busy, so it reads the results once, when typing pauses.
    let is_typing = RwSignal::new(false);
    Effect::watch(
        move || source.with(|_| ()),
        // The effect keeps the timer until its next run, which cancels it by dropping it.
        move |_, _, _| {
            is_typing.set(true);
            Timer::after(MS_OF_PAUSE, move || is_typing.set(false))
        },
        false,
    );
    let count = Memo::new(move |_| results.read().listed().len());
    let hide = move |hidden: Vec<usize>| link.write().set_hidden(&hidden);
    let answer = move |solved: &Solved, is_hidden: bool, count: usize| {
        let Solved { subject, figures, is_stale, .. } = solved;
        let (number, series, label) = (subject.number(), subject.series, subject.label.clone());
        // A result that is alone can only be brought back.
        let has_buttons = count > 1 || is_hidden;
        let toggle = move |_| {
            if has_buttons {
                hide(results.with_untracked(|results| results.hidden_after_toggling(number)));
            }
        };
        let isolate = move |_| hide(results.with_untracked(|results| results.hidden_beside(number)));
        let text = if count > MOST_SENTENCES { figures.brief_predicate() } else { figures.predicate() };
        let mark = view! { <Swatch series /> };
        let mark = match has_buttons {
            true => view! { <button class="key" aria-label=format!("Show result {number}") aria-pressed=(!is_hidden).to_string() on:click=toggle>{mark}</button> }.into_any(),
            false => mark.into_any(),
        };
        view! {
            <li class:stale=*is_stale class:hidden=is_hidden>
                {mark}
                <p>
                    <span class="label" on:click=toggle>{label}</span>
                    <Prose text />
                </p>
                {(count > 1).then(|| view! { <button class="only" aria-label=format!("Show only result {number}") on:click=isolate></button> })}
            </li>
        }
    };
    let heading = |Section { title, text, .. }: &Section| view! { <li class="heading"><h2>{title.clone()}</h2><p class="note">{text.clone()}</p></li> };
    let items = move || {
        let (results, outline) = (results.read(), answered_outline.read());
        let item = |entry| match entry {
            Entry::Heading(section) => heading(section).into_any(),
            Entry::Answer(solved) => {
                answer(solved, results.is_hidden(&solved.subject), count.get()).into_any()
            }
        };
        results.entries(&outline).into_iter().map(item).collect_view()
    };
    let show_all = move |_| {
        hide(Vec::new());
        focus_soon(".answers");
    };
    let restore = move |note: String| view! { <p class="note">{note} " " <button class="quiet" on:click=show_all>"Show all"</button></p> };
    view! {
        <ul
            class="answers"
            class:many=move || { count.get() > 2 }
            class:brief=move || { count.get() > MOST_SENTENCES }
            aria-label="Results"
            aria-live="polite"
            aria-busy=move || is_typing.get().then_some("true")
            tabindex="0"
        >
            {items}
        </ul>
        {move || results.read().hidden_note().map(restore)}
        {move || results.read().invitation().map(|text| view! { <p class="invitation"><Prose text /></p> })}
    }
}
