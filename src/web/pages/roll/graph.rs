//! The chart of all the lines, its controls, and the table of its bell curve.

use leptos::prelude::*;
use leptos::slice;

use super::pickers::{LinePicker, Omissions};
use super::state::{CalculatorState, chart_view};
use crate::link::RollSetting;
use crate::report::calculator::{Graph, Labelled, MOST_LINES, Results, VIEWS};
use crate::web::components::{
    Alert, Attribution, Chart, Drawing, MarkedText, Removable, Segments, Table, Toggle, named,
};
use crate::web::jobs::use_job;

const LAYOUTS: [(&str, &str); 3] =
    [("", "Together"), (RollSetting::APART, "Apart"), (RollSetting::MEANS, "Means")];

#[component]
pub fn OddsGraph(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let (tail, set_tail) = slice!(link.view);
    let (log_scale, set_log_scale) = slice!(link.log_scale);
    let (has_bell, set_has_bell) = slice!(link.bell);
    let (chosen_layout, set_layout) = state.setting(RollSetting::Layout);

    // The last chart stays, dimmed, until every line of it has been worked out again.
    let is_held = Memo::new(move |_| results.read().is_awaiting());
    let early = Memo::new(move |_| {
        let is_wanted = |graph: &Graph| {
            (graph.tail, graph.log_scale) == (tail.get(), log_scale.get())
                && graph.is_of(&results.read().comparable(MOST_LINES))
        };
        state.early_chart().filter(is_wanted)
    });
    let task = use_job(move || {
        tail.track();
        log_scale.track();
        let request = chart_view(&link.read_untracked()).request(&results.read());
        request.filter(|_| early.read().is_none() && !is_held.get())
    });
    let graph = Memo::new(move |before: Option<&Option<Graph>>| {
        let latest = early.get().or_else(|| task.with_reply(Graph::clone));
        if is_held.get() { before.cloned().flatten().or(latest) } else { latest.or_else(|| before?.clone()) }
    });

    let has_several = state.holds(|results| results.comparable(2).len() > 1);
    let has_numbers = state.holds(Results::has_numbers_in_view);
    let layout = Memo::new(move |_| if has_several.get() { chosen_layout.get() } else { String::new() });
    let has_curves = move || has_numbers.get() && *layout.read() != RollSetting::MEANS;
    let offers_bell = move || has_bell.get() || (has_curves() && layout.read().is_empty());
    let layouts: Vec<_> =
        LAYOUTS.iter().map(|(value, name)| ((*value).to_owned(), (*name).to_owned())).collect();
    view! {
        <div class="graph" class:tall=move || !layout.read().is_empty()>
            <div class:stale=move || task.is_stale.get() || is_held.get()>
                <Show when=move || layout.read().is_empty()><Removable><Together state graph /></Removable></Show>
                <Show when=move || *layout.read() == RollSetting::APART><Removable><Apart state graph /></Removable></Show>
                <Show when=move || *layout.read() == RollSetting::MEANS><Removable><Means state graph /></Removable></Show>
            </div>
            <div class="controls">
                <Segments label="Chart shows" options=named(&VIEWS) value=(tail, set_tail) attr:hidden=move || !has_curves() && tail.get() == VIEWS[0].0 />
                <Segments label="Layout" options=layouts value=(chosen_layout, set_layout) attr:hidden=move || !has_several.get() />
                <Toggle label="Log scale" value=(log_scale, set_log_scale) attr:hidden=move || !has_curves() && !log_scale.get() />
                <Toggle label="Bell curve" value=(has_bell, set_has_bell) attr:hidden=move || !offers_bell() />
            </div>
        </div>
        <p class="note">{move || graph.read().as_ref().filter(|_| has_curves()).map(|graph| graph.caveats(&results.read()))}</p>
        <Alert error=task.error />
        <Omissions state most=MOST_LINES />
    }
}

/// The program's heading, or else a title that says what the chart measures of which results.
fn title(graph: Memo<Option<Graph>>, measure: &'static str) -> Signal<String> {
    let heading = Attribution::current().title;
    Signal::derive(move || {
        heading.get().or_else(|| Some(graph.read().as_ref()?.title(measure))).unwrap_or_default()
    })
}

/// Makes the outcome that is picked on a chart the target.
fn picking(state: CalculatorState, graph: Memo<Option<Graph>>) -> Callback<i64> {
    Callback::new(move |outcome| {
        if let Some(target) = graph.get().map(|graph| graph.target_at(outcome)) {
            state.link.write().target = target;
        }
    })
}

#[component]
fn Together(state: CalculatorState, graph: Memo<Option<Graph>>) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let ((has_bell, _), (target, _), (ask, _)) = (slice!(link.bell), slice!(link.target), slice!(link.ask));
    let bell = Memo::new(move |_| Some(state.chosen_subject().filter(|_| has_bell.get())?.series));
    let picture =
        Memo::new(move |_| Some(graph.read().as_ref()?.picture(bell.get(), ask.get(), &target.read())));
    let legend = Signal::derive(move || {
        graph.read().as_ref().map(|graph| graph.legend(&results.read())).unwrap_or_default()
    });
    let description = Signal::derive(move || results.read().description());
    view! {
        <Chart label="Chart of the odds" title=title(graph, "Odds") description picture legend on_pick=picking(state, graph) with_table=false />
    }
}

#[component]
fn Apart(state: CalculatorState, graph: Memo<Option<Graph>>) -> impl IntoView {
    let (link, on_pick) = (state.link, Some(picking(state, graph)));
    let ((target, _), (ask, _)) = (slice!(link.target), slice!(link.ask));
    let pictures = Memo::new(move |_| {
        graph.read().as_ref().map(|graph| graph.pictures_apart(ask.get(), &target.read())).unwrap_or_default()
    });
    let small = move |place: usize| {
        let own = Memo::new(move |_| pictures.read().get(place).cloned());
        let label = Signal::derive(move || {
            own.read().as_ref().map(|own| own.subject.label.clone()).unwrap_or_default()
        });
        let picture = Signal::derive(move || Some(own.get()?.value));
        let name = |Labelled { subject, .. }| view! { <MarkedText series=Some(subject.series) text=subject.label /> };
        view! {
            <li class="chart">
                <p>{move || own.get().map(name)}</p>
                <div class="drawing"><Drawing label description="The odds of this result alone." picture on_pick on_point=None /></div>
            </li>
        }
    };
    view! {
        <ul class="apart" aria-label="A chart of each result, all on one scale">
            <For each=move || 0..pictures.read().len() key=|place| *place let:place><Removable>{small(place)}</Removable></For>
        </ul>
    }
}

#[component]
fn Means(state: CalculatorState, graph: Memo<Option<Graph>>) -> impl IntoView {
    let results = state.results;
    let picture =
        Memo::new(move |_| results.with(|results| Some(graph.read().as_ref()?.picture_of_means(results))));
    let description = Signal::derive(move || results.read().description());
    view! {
        <div style=move || picture.read().as_ref().map(|picture| format!("--chart-height: {}px", picture.least_height()))>
            <Chart label="Chart of the means" title=title(graph, "Means") description picture />
        </div>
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
