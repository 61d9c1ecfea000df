//! The calculator.

mod answers;
mod colours;
mod dialects;
mod download;
mod editor;
mod estimate;
mod examples;
mod graph;
mod grid;
mod keypad;
mod method;
mod saved;
mod state;
mod strategy;
mod tables;
mod target;
mod tray;

use leptos::prelude::*;

use self::answers::Answers;
use self::editor::Editor;
use self::estimate::Estimates;
use self::graph::{Bands, OddsGraph};
use self::grid::{CombinationGrid, use_combinations};
use self::method::MethodNote;
use self::saved::SavedRollList;
use self::state::CalculatorState;
use self::strategy::{StrategyView, use_strategies};
use self::tables::{OutcomeList, SummaryTable, Versus};
use self::target::Questions;
use self::tray::Tray;
use crate::link::Panel;
use crate::report::Topic;
use crate::web::address::use_link;
use crate::web::components::{Fold, Removable};
use crate::web::report::{DeferredAnswer, LiveReport};

#[component]
pub fn Calculator() -> impl IntoView {
    let state = CalculatorState::new(use_link());
    let CalculatorState { link, results, .. } = state;
    let sweeps = LiveReport::without_controls(move || {
        Some(results.read().charted()).filter(|charted| !charted.is_empty()).map(Topic::Charts)
    });
    view! {
        <div class="workbench">
            <section class="card entry"><Editor state /></section>
            <section class="card outcome" class:stale=move || state.is_stale()>
                <Answers state />
                <MethodNote state />
                <Estimates state />
                <DeferredAnswer report=sweeps />
                <Show when=move || state.has_numeric_results()>
                    <Removable>
                        <OddsGraph state />
                        <Questions state />
                        <Show when=move || link.read().bell>
                            <Removable><Bands state /></Removable>
                        </Show>
                    </Removable>
                </Show>
            </section>
        </div>
        <Show when=move || results.read().source().is_some() || state.is_stale()>
            <Removable><Panels state /></Removable>
        </Show>
    }
}

/// The panels below the chart. One that does not apply to the results is left out.
#[component]
fn Panels(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let open = move |panel: Panel| {
        create_slice(
            link,
            move |link| !link.folded.contains(&panel),
            move |link, is_open: bool| link.set_folded(panel, !is_open),
        )
    };
    let (combinations, is_grid_stale) = use_combinations(state);
    let (is_stale, strategies) = (move || state.is_stale(), use_strategies(state));
    view! {
        <div class="panels sidebar" class:wide=move || { results.read().numeric().count() > 2 }>
            <div>
                <Show when=move || state.has_numeric_results()>
                    <Removable>
                        <Fold title="Summary" open=open(Panel::Summary) class:stale=is_stale>
                            <SummaryTable state />
                        </Fold>
                    </Removable>
                </Show>
                <Show when=move || { results.read().comparable(2).len() > 1 }>
                    <Removable>
                        <Fold title="Which rolls higher?" open=open(Panel::Versus) class:stale=is_stale>
                            <Versus state />
                        </Fold>
                    </Removable>
                </Show>
                <Fold title="Saved rolls" open=open(Panel::Saved)><SavedRollList link /></Fold>
            </div>
            <div class:stale=is_stale>
                <Show when=move || !strategies.read().is_empty()>
                    <Removable>
                        <Fold title="Best play" open=open(Panel::Strategy)>
                            <StrategyView state subjects=strategies />
                        </Fold>
                    </Removable>
                </Show>
                <Show when=move || !results.read().all().is_empty()>
                    <Removable>
                        <Fold title="Every outcome" open=open(Panel::Table)><OutcomeList state /></Fold>
                        <Fold title="Try your luck" open=open(Panel::Roll)><Tray state /></Fold>
                    </Removable>
                </Show>
                <Show when=move || combinations.read().is_some()>
                    <Removable>
                        <Fold title="Every combination" open=open(Panel::Grid)>
                            <CombinationGrid state combinations is_stale=is_grid_stale />
                        </Fold>
                    </Removable>
                </Show>
            </div>
        </div>
    }
}
