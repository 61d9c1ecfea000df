//! The table of all results by outcome.

use leptos::prelude::*;
use leptos::slice;

use super::download::use_csv_download;
use super::pickers::{Omissions, PlacesPicker};
use super::state::CalculatorState;
use crate::job::roll::{AboutLines, Compare, ComparisonFile};
use crate::link::RollSetting;
use crate::report::calculator::{MOST_COMPARED, MOST_OUTCOMES_ACROSS, VIEWS};
use crate::web::components::{Alert, Scrolling, Select, Table, Toggle, named};
use crate::web::jobs::use_job;

#[component]
pub fn AllResults(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let ((tail, set_tail), (is_across, set_is_across)) =
        (slice!(link.view), state.flag(RollSetting::Across, "1"));
    let (scrolling, outcomes, places) =
        (Scrolling::default(), RwSignal::new(None), Memo::new(move |_| link.read().places()));
    let request = move || {
        let rows =
            if is_across.get() { 0..MOST_OUTCOMES_ACROSS } else { scrolling.open_window(outcomes.get()) };
        AboutLines::new(results.read().comparable(MOST_COMPARED), |lines| {
            Compare::new(lines, tail.get(), places.get(), rows)
        })
    };
    let table = use_job(request);
    Effect::new(move || outcomes.set(table.with_reply(|table| table.outcomes)));
    let sheet = Signal::derive(move || {
        table.with_reply(|table| table.sheet(&results.read(), is_across.get())).unwrap_or_default()
    });
    let (on_csv, csv_error) = use_csv_download(
        state,
        |_| "All results".to_owned(),
        move || Some(ComparisonFile::new(request()?, is_across.get())),
    );
    view! {
        <div class="controls">
            <Select label="Chance of" options=named(&VIEWS) value=(tail, set_tail) />
            <PlacesPicker state />
            <Toggle label="Outcomes across" value=(is_across, set_is_across) />
        </div>
        <div class="comparison" class:stale=table.is_stale>
            <Table label="All results" sheet scrolling on_csv with_bars=true />
        </div>
        <Alert error=table.error />
        <Alert error=csv_error />
        <p class="note">{move || table.with_reply(|table| table.overflow_note().filter(|_| is_across.get()))}</p>
        <Omissions state most=MOST_COMPARED />
    }
}
