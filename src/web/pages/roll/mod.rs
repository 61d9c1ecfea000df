//! The calculator.

mod answers;
mod colours;
mod comparison;
mod controls;
mod dialects;
mod download;
mod editor;
mod estimate;
mod examples;
mod graph;
mod grid;
mod keypad;
mod margin;
mod method;
mod pickers;
mod repair;
mod state;
mod strategy;
mod tables;
mod target;
mod tray;

use leptos::prelude::*;

use self::answers::Answers;
use self::comparison::AllResults;
use self::controls::ControlPanel;
use self::editor::{Editor, TextBox};
use self::estimate::Estimates;
use self::graph::{Bands, OddsGraph};
use self::grid::{CombinationGrid, use_combinations};
use self::margin::Mistakes;
use self::method::MethodNote;
use self::pickers::PlacesPicker;
use self::state::CalculatorState;
use self::strategy::{StrategyView, use_strategies};
use self::tables::{OutcomeList, SummaryTable, Versus};
use self::target::Questions;
use self::tray::Tray;
use super::OwnTitle;
use super::saved::SavedList;
use crate::link::{Panel, RollSetting, Route, SavedRolls};
use crate::report::Topic;
use crate::report::calculator::saved::save_link;
use crate::report::calculator::{Results, credit};
use crate::web::address::use_link;
use crate::web::components::{Attribution, Fold, Removable, two_way};
use crate::web::report::{DeferredAnswer, LiveReport};

#[component]
pub fn Calculator() -> impl IntoView {
    let state = CalculatorState::new(use_link());
    let CalculatorState { source, outline, results, .. } = state;
    let title = Memo::new(move |_| outline.read().head().map(|head| head.title.clone()));
    provide_context(Attribution {
        title: title.into(),
        roll: Signal::derive(move || credit(&source.read(), &outline.read())),
    });
    let OwnTitle(own_title) = expect_context();
    Effect::new(move || own_title.set(title.get()));
    on_cleanup(move || own_title.set(None));

    let text_box = TextBox::new(state);
    let ((is_sheet, _), (is_wide, _)) =
        (state.flag(RollSetting::Show, RollSetting::SHEET), state.flag(RollSetting::Wide, "1"));
    let has_controls = Memo::new(move |_| outline.read().controls().next().is_some());
    let introduction = Memo::new(move |_| {
        outline.read().head().map(|head| head.text.clone()).filter(|text| !text.is_empty())
    });
    let shows_text = RwSignal::new(false);
    let text_fold = two_way(move || shows_text.get(), move |is_open| shows_text.set(is_open));
    // A link to a roll of the dice has to show it.
    let shows_panels = RwSignal::new(state.link.read_untracked().seed.is_some());
    let panels_fold = two_way(move || shows_panels.get(), move |is_open| shows_panels.set(is_open));
    view! {
        {move || introduction.get().map(|text| view! { <p class="introduction">{text}</p> })}
        <div class="workbench calculator" class:sheet=is_sheet class:widened=is_wide class:has-controls=has_controls>
            <Show when=move || !is_sheet.get()>
                <Removable><section class="card entry"><Editor state text_box /></section></Removable>
            </Show>
            <Show when=move || has_controls.get()>
                <Removable><ControlPanel state text_box /></Removable>
            </Show>
            <section class="card outcome" class:stale=move || state.is_stale()>
                <Show when=move || is_sheet.get() && !shows_text.get()><Removable><Mistakes state /></Removable></Show>
                <Outcome state />
            </section>
        </div>
        <Show when=move || is_sheet.get()>
            <Removable>
                <Fold title="Tables and trial rolls" open=panels_fold><Panels state /></Fold>
                <Fold title="The program" open=text_fold><div class="entry"><Editor state text_box /></div></Fold>
            </Removable>
        </Show>
        <Show when=move || !is_sheet.get() && (results.read().source().is_some() || state.is_stale())>
            <Removable><Panels state /></Removable>
        </Show>
    }
}

/// The answers and their charts.
#[component]
fn Outcome(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let places = Memo::new(move |_| link.read().places());
    let sweeps = LiveReport::without_controls(move || {
        let mut charted = results.read().charted();
        charted.iter_mut().for_each(|charted| charted.places = places.get());
        Some(charted).filter(|charted| !charted.is_empty()).map(Topic::Charts)
    });
    let (has_chart, has_numbers) =
        (state.holds(|results| !results.comparable(1).is_empty()), state.holds(Results::has_numbers_in_view));
    view! {
        <Answers state />
        <MethodNote state />
        <Estimates state />
        <DeferredAnswer report=sweeps />
        <Show when=move || sweeps.has_table()><Removable><div class="controls"><PlacesPicker state /></div></Removable></Show>
        <Show when=move || has_chart.get()>
            <Removable><OddsGraph state /></Removable>
        </Show>
        <Show when=move || has_numbers.get()>
            <Removable>
                <Questions state />
                <Show when=move || link.read().bell>
                    <Removable><Bands state /></Removable>
                </Show>
            </Removable>
        </Show>
    }
}

/// The panels below the chart. One that does not apply to the results is left out.
#[component]
fn Panels(state: CalculatorState) -> impl IntoView {
    let link = state.link;
    let open = move |panel: Panel| {
        create_slice(
            link,
            move |link| !link.folded.contains(&panel),
            move |link, is_open: bool| link.set_folded(panel, !is_open),
        )
    };
    let (combinations, is_grid_stale) = use_combinations(state);
    let (is_stale, strategies) = (move || state.is_stale(), use_strategies(state));
    let (has_any, has_several) = (
        state.holds(|results| !results.all().is_empty()),
        state.holds(|results| results.comparable(2).len() > 1),
    );
    let (has_numbers, has_numbers_in_view) = (
        state.holds(|results| results.numbers().next().is_some()),
        state.holds(Results::has_numbers_in_view),
    );
    let is_wide = state.holds(|results| results.numbers().count() > 2);
    view! {
        <div class="panels sidebar" class:wide=is_wide>
            <div>
                <Show when=move || has_numbers.get()>
                    <Removable>
                        <Fold title="Summary" open=open(Panel::Summary) class:stale=is_stale>
                            <SummaryTable state />
                        </Fold>
                    </Removable>
                </Show>
                <Show when=move || has_several.get() && has_numbers_in_view.get()>
                    <Removable>
                        <Fold title="Which rolls higher?" open=open(Panel::Versus) class:stale=is_stale class:afterthought=true>
                            <Versus state />
                        </Fold>
                    </Removable>
                </Show>
                <Fold title="Saved rolls" open=open(Panel::Saved) class:afterthought=true><SavedList route=Route::Roll save=move |rolls: &mut SavedRolls, name| save_link(rolls, name, &link.get()) /></Fold>
            </div>
            <div class:stale=is_stale>
                <Show when=move || !strategies.read().is_empty()>
                    <Removable>
                        <Fold title="Best play" open=open(Panel::Strategy)>
                            <StrategyView state subjects=strategies />
                        </Fold>
                    </Removable>
                </Show>
                <Show when=move || has_several.get()>
                    <Removable><Fold title="All results" open=open(Panel::All)><AllResults state /></Fold></Removable>
                </Show>
                <Show when=move || has_any.get()>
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
