//! The grid of a roll of exactly two dice.

use leptos::prelude::*;
use leptos::slice;

use super::pickers::LinePicker;
use super::state::CalculatorState;
use crate::job::roll::{AboutLines, TwoDice};
use crate::report::calculator::Combinations;
use crate::web::components::Chart;
use crate::web::jobs::use_job;

/// The combinations of the chosen line, or else of the first line that is a roll of two dice. The signal says
/// whether they are out of date.
pub fn use_combinations(state: CalculatorState) -> (Memo<Option<Combinations>>, Signal<bool>) {
    let CalculatorState { link, results, .. } = state;
    let (line, _) = slice!(link.line);
    let task = use_job(move || {
        AboutLines::new(results.read().grid_candidates(line.get()), |lines| TwoDice { lines })
    });
    let combinations = Memo::new(move |_| task.answer()?.reply.clone());
    let is_left_over =
        move || combinations.read().as_ref().is_some_and(|grid| state.is_left_over(&grid.subject));
    (combinations, Signal::derive(move || task.is_stale.get() || is_left_over()))
}

#[component]
pub fn CombinationGrid(
    state: CalculatorState,
    combinations: Memo<Option<Combinations>>,
    is_stale: Signal<bool>,
) -> impl IntoView {
    let link = state.link;
    let ((ask, _), (target, _)) = (slice!(link.ask), slice!(link.target));
    let picture = Memo::new(move |_| Some(combinations.read().as_ref()?.picture(ask.get(), &target.read())));
    let caption = Memo::new(move |_| match &*combinations.read() {
        Some(combinations) => {
            combinations.caption(state.chosen_subject().as_ref(), ask.get(), &target.read())
        }
        None => String::new(),
    });
    let height = move || Some(format!("--chart-height: {}px", combinations.read().as_ref()?.height()));
    let label = Signal::derive(move || {
        format!(
            "Grid of every combination: {}",
            combinations.read().as_ref().map_or("", |grid| &grid.subject.label)
        )
    });
    view! {
        <div class="controls"><LinePicker state /></div>
        <div class="grid" class:stale=is_stale style=height>
            <Chart label description=caption picture />
        </div>
        <p class="note" class:stale=is_stale>{caption}</p>
    }
}
