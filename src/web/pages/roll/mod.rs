//! The calculator.

mod answers;
mod colours;
mod dialects;
mod editor;
mod estimate;
mod examples;
mod graph;
mod grid;
mod keypad;
mod results;
mod saved;
mod tables;
mod target;
mod tray;

use self::results::Results;
use crate::link::{Panel, RollLink};
use crate::report::Topic;
use crate::web::address::use_link;
use crate::web::components::fold;
use crate::web::report::{aside, no_settings};
use crate::web::ui::{Element, State, View, el, when};

pub fn calculator() -> View {
    let results = Results::new(use_link());
    let charts = move || {
        graph::graph(results)
            .then(target::questions(results))
            .then(when(move || results.link.read().bell, move || graph::bands(results)))
    };
    let outcome = el("section.card.outcome")
        .live_class("stale", move || results.is_stale())
        .child(answers::answers(results))
        .child(estimate::estimates(results))
        .child(aside(move || results.source_of_others().map(Topic::Results), no_settings()))
        .child(when(move || !results.numeric().is_empty(), charts));
    el("div.workbench")
        .child(el("section.card.entry").child(editor::editor(results)))
        .child(outcome)
        .then(when(move || !results.shown.read().is_empty(), move || panels(results)))
}

fn is_open(link: State<RollLink>, panel: Panel) -> State<bool> {
    State::lens(
        move || !link.read().folded.contains(&panel),
        move |is_open| link.update(|link| link.set_folded(panel, !is_open)),
    )
}

fn panels(results: Results) -> Element {
    let panel = move |title: &str, panel: Panel, contents: fn(Results) -> View| {
        fold(title, is_open(results.link, panel), move || contents(results))
    };
    let grid = grid::use_grid(results);
    let combinations = move || {
        fold("Every combination", is_open(results.link, Panel::Grid), move || {
            grid::combinations(results, grid)
        })
    };
    let side = el("div")
        .child(when(
            move || !results.numeric().is_empty(),
            move || panel("Summary", Panel::Summary, tables::summary),
        ))
        .child(when(
            move || results.comparable(2).len() > 1,
            move || panel("Which rolls higher?", Panel::Versus, tables::versus),
        ))
        .child(panel("Saved rolls", Panel::Saved, saved::saved));
    let main = el("div")
        .child(panel("Every outcome", Panel::Table, tables::outcomes))
        .child(panel("Try your luck", Panel::Roll, tray::tray))
        .child(when(move || grid.read().is_some(), combinations));
    el("div.panels.sidebar")
        .live_class("wide", move || results.numeric().len() > 2)
        .live_class("stale", move || results.is_stale())
        .child(side)
        .child(main)
}
