//! Each result in a sentence. The sentences are also the chart's legend.

use leptos::prelude::*;

use super::state::CalculatorState;
use crate::report::calculator::Solved;
use crate::web::browser::Timer;
use crate::web::components::{Prose, Swatch};

/// Typing has paused once there has been none for this long.
const MS_OF_PAUSE: f64 = 700.0;

#[component]
pub fn Answers(state: CalculatorState) -> impl IntoView {
    let CalculatorState { source, results, .. } = state;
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
    let answer = |solved: &Solved| {
        view! {
            <li class:stale=solved.is_stale>
                <Swatch series=solved.subject.series />
                <p>
                    <span class="label">{solved.subject.label.clone()}</span>
                    <Prose text=solved.figures.predicate() />
                </p>
            </li>
        }
    };
    view! {
        <ul
            class="answers"
            class:many=move || { results.read().all().len() > 2 }
            aria-label="Results"
            aria-live="polite"
            aria-busy=move || is_typing.get().then_some("true")
            tabindex="0"
        >
            {move || results.read().all().iter().filter(|solved| !solved.is_swept).map(answer).collect_view()}
        </ul>
        {move || results.read().invitation().map(|text| view! { <p class="invitation"><Prose text /></p> })}
    }
}
