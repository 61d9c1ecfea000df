//! The calculator.

mod answers;
mod colours;
mod dialects;
mod editor;
mod estimate;
mod examples;
mod graph;
mod grid;
mod results;
mod saved;
mod tables;
mod target;
mod tray;

use leptos::prelude::*;

use self::results::Results;
use crate::link::{PageLink, Panel, RollLink, Route, Settings};
use crate::report::Topic;
use crate::web::address::{Setting, use_link};
use crate::web::components::Fold;
use crate::web::report::Aside;

#[component]
pub fn Calculator() -> impl IntoView {
    let link = use_link::<RollLink>();
    let results = Results::new(link);
    let open = move |panel: Panel| {
        let fold = move |is_open: bool| link.update(|link| link.set_folded(panel, !is_open));
        Setting::new(move || link.with(|link| !link.folded.contains(&panel)), fold)
    };
    let count = Memo::new(move |_| results.shown.with(Vec::len));
    let numeric = Memo::new(move |_| results.numeric().len());
    let grid = grid::use_grid(results);

    view! {
        <div class="workbench">
            <section class="card entry"><editor::Editor link results /></section>
            <section class="card outcome" class:stale=move || results.is_stale()>
                <answers::Answers results />
                <estimate::Estimates link results />
                <Aside settings=RwSignal::new(Settings::opening(Route::Roll)) topic=Signal::derive(move || results.source_of_others().map(Topic::Results)) />
                <Show when=move || numeric.get() != 0>
                    <graph::Graph link results />
                    <target::Questions link results />
                    <Show when=move || link.with(|link| link.bell)><graph::Bands results /></Show>
                </Show>
            </section>
        </div>
        <Show when=move || count.get() != 0>
            <div class="panels sidebar" class:wide=move || { numeric.get() > 2 } class:stale=move || results.is_stale()>
                <div>
                    <Show when=move || numeric.get() != 0><Fold title="Summary" open=open(Panel::Summary)><tables::Summary results /></Fold></Show>
                    <Show when=move || { results.comparable(2).len() > 1 }>
                        <Fold title="Which rolls higher?" open=open(Panel::Versus)><tables::Versus results /></Fold>
                    </Show>
                    <Fold title="Saved rolls" open=open(Panel::Saved)><saved::Saved link /></Fold>
                </div>
                <div>
                    <Fold title="Every outcome" open=open(Panel::Table)><tables::Outcomes link results /></Fold>
                    <Fold title="Try your luck" open=open(Panel::Roll)><tray::Tray link results /></Fold>
                    <Show when=move || grid.with(Option::is_some)>
                        <Fold title="Every combination" open=open(Panel::Grid)><grid::Combinations link results grid /></Fold>
                    </Show>
                </div>
            </div>
        </Show>
    }
}
