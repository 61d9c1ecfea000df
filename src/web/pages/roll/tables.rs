//! The summary, the head-to-head table and the table of every outcome.

use leptos::prelude::*;
use leptos::slice;

use super::download::use_csv_download;
use super::pickers::{LinePicker, Omissions, PlacesPicker};
use super::state::CalculatorState;
use crate::job::roll::{AboutLine, AboutLines, Contests, EveryRow, Rows, RowsToPlaces};
use crate::report::calculator::{MOST_CONTESTANTS, OutcomeTable, Solved};
use crate::web::components::{Alert, Scrolling, Segments, Table, Toggle, named};
use crate::web::jobs::use_job;

/// A table with more rows than this opens on its middle, where the likely outcomes are.
const MOST_ROWS_OPENED_AT_TOP: usize = 24;

#[component]
pub fn SummaryTable(state: CalculatorState) -> impl IntoView {
    let results = state.results;
    view! {
        <Table label="Summary" sheet=Memo::new(move |_| results.read().summary()) />
        {move || results.read().summary_note().map(|note| view! { <p class="note">{note}</p> })}
    }
}

#[component]
pub fn Versus(state: CalculatorState) -> impl IntoView {
    let results = state.results;
    let contests = use_job(move || {
        AboutLines::new(results.read().comparable(MOST_CONTESTANTS), |lines| Contests { lines })
    });
    let sheet = Memo::new(move |_| {
        contests
            .with_reply(|table| table.sheet_to_places(&results.read(), state.link.read().places()))
            .unwrap_or_default()
    });
    view! {
        <div class:stale=contests.is_stale><Table label="Head to head" sheet /></div>
        <p class="note">"How often the line on the left beats the line above, each rolled independently."</p>
        <Omissions state most=MOST_CONTESTANTS />
    }
}

/// Every outcome of the chosen result.
#[component]
pub fn OutcomeList(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, chosen, .. } = state;
    let (fractions, set_fractions) = slice!(link.fractions);
    let (all_digits, set_all_digits) = slice!(link.all_digits);
    let (target, set_target) = slice!(link.target);

    let (scrolling, places) = (Scrolling::default(), Memo::new(move |_| link.read().places()));
    let extent = Memo::new(move |_| {
        chosen.read().as_ref().map(|chosen| (chosen.figures.rows, chosen.figures.median_row))
    });
    Effect::new(move || {
        if let Some((rows, median_row)) = extent.get() {
            scrolling.go_to(if rows > MOST_ROWS_OPENED_AT_TOP { median_row } else { 0 });
        }
    });
    let table = use_job(move || {
        let Solved { subject, figures, .. } = chosen.get()?;
        let window = scrolling.window(figures.rows);
        let rows = AboutLine::new(subject, |line| Rows {
            line,
            start: window.start,
            count: window.len(),
            fractions: fractions.get(),
            in_full: all_digits.get(),
        });
        Some(RowsToPlaces(rows, places.get()))
    });
    let sheet =
        Signal::derive(move || table.with_reply(|table| table.sheet(&target.read())).unwrap_or_default());
    let on_pick = move |row| {
        if let Some(target) = table.with_reply(|table| table.target_at(row)).flatten() {
            set_target.set(target);
        }
    };
    let (on_csv, csv_error) = use_csv_download(state, str::to_owned, move || {
        Some(AboutLine::new(state.chosen_subject()?, |line| EveryRow { line }))
    });
    let is_stale =
        move || table.is_stale.get() || chosen.read().as_ref().is_some_and(|chosen| chosen.is_stale);
    view! {
        <div class="controls">
            <LinePicker state />
            <Segments
                label="Chances as"
                options=named(&[(false, "Percent"), (true, "Fraction")])
                value=(fractions, set_fractions)
            />
            <PlacesPicker state />
            <Toggle label="All digits" value=(all_digits, set_all_digits) />
        </div>
        <div class:stale=is_stale><Table label="Outcomes" sheet scrolling on_pick on_csv /></div>
        <Alert error=csv_error />
        <p class="note total" class:stale=is_stale>{move || table.with_reply(OutcomeTable::total)}</p>
    }
}
