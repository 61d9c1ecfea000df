//! The chart of all the lines, its controls, and the table of its bell curve.

use leptos::prelude::*;
use leptos::slice;

use super::state::{CalculatorState, LinePicker, Omissions};
use crate::job::roll::{AboutLines, Curves};
use crate::report::calculator::{MOST_LINES, VIEWS};
use crate::web::components::{Alert, Chart, Segments, Table, Toggle, named};
use crate::web::jobs::use_job;

/// The most device pixels that the style sheet can leave across the chart's plot, in a window of this width.
fn chart_pixels() -> usize {
    let width = window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default();
    let plot = if width < 900.0 { width - 100.0 } else { width - 520.0 };
    (plot * window().device_pixel_ratio()).min(700.0) as usize
}

#[component]
pub fn OddsGraph(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let (tail, set_tail) = slice!(link.view);
    let (log_scale, set_log_scale) = slice!(link.log_scale);
    let (has_bell, set_has_bell) = slice!(link.bell);
    let (target, set_target) = slice!(link.target);
    let (ask, _) = slice!(link.ask);
    let graph = use_job(move || {
        AboutLines::new(results.read().comparable(MOST_LINES), |lines| Curves {
            lines,
            tail: tail.get(),
            whole_range: log_scale.get(),
            pixels: chart_pixels(),
        })
    });
    let bell = Memo::new(move |_| Some(state.chosen_subject().filter(|_| has_bell.get())?.series));
    let picture =
        Memo::new(move |_| graph.with_reply(|graph| graph.picture(bell.get(), ask.get(), &target.read())));
    let legend =
        Signal::derive(move || graph.with_reply(|graph| graph.legend(&results.read())).unwrap_or_default());
    let description = Signal::derive(move || results.read().description());
    let on_pick = move |outcome| {
        if let Some(target) = graph.with_reply(|graph| graph.target_at(outcome)) {
            set_target.set(target);
        }
    };
    view! {
        <div class:stale=graph.is_stale>
            <Chart label="Chart of the odds" description picture legend on_pick with_table=false />
        </div>
        <div class="controls">
            <Segments label="Chart shows" options=named(&VIEWS) value=(tail, set_tail) />
            <Toggle label="Log scale" value=(log_scale, set_log_scale) />
            <Toggle label="Bell curve" value=(has_bell, set_has_bell) />
        </div>
        <p class="note">{move || graph.with_reply(|graph| graph.caveats(&results.read()))}</p>
        <Alert error=graph.error />
        <Omissions state most=MOST_LINES />
    }
}

/// The exact share of the chosen result in each band of the bell curve.
#[component]
pub fn Bands(state: CalculatorState) -> impl IntoView {
    let sheet = Memo::new(move |_| {
        state.chosen.read().as_ref().map(|chosen| chosen.figures.band_sheet()).unwrap_or_default()
    });
    view! {
        <div class="controls"><LinePicker state /></div>
        <Table label="Share within each band" sheet />
    }
}
