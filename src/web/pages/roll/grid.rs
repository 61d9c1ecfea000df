//! The grid of a roll of exactly two dice.

use super::graph::MOST_LINES;
use super::results::{Results, line_refs};
use crate::chart::{Picture, odds};
use crate::eval::Grid;
use crate::job::roll::TwoDice;
use crate::prob::format::grouped;
use crate::web::components::{Chart, note};
use crate::web::jobs::use_job;
use crate::web::ui::{Value, View, el, untracked};

/// The grid of the selected line, or else of the first line that has one, with its place among the results.
pub fn use_grid(results: Results) -> Value<Option<(usize, Grid)>> {
    let candidates = move || {
        let mut lines = Vec::from_iter(results.selected.get());
        lines.append(&mut results.first(MOST_LINES));
        lines.retain(|shown| shown.figures.names.is_empty());
        lines
    };
    let task = use_job(move || Some(TwoDice { lines: line_refs(&candidates())? }));
    Value::memo(move || {
        let (position, grid) = task.answer()?.reply.clone()?;
        Some((untracked(candidates).get(position)?.series, grid))
    })
}

pub fn combinations(results: Results, grid: Value<Option<(usize, Grid)>>) -> View {
    let Results { ask, target, .. } = results;
    let line = Value::memo(move || {
        let series = Option::as_ref(&grid.read())?.0;
        results.shown.read().iter().find(|shown| shown.series == series).cloned()
    });
    let picture = Value::memo(move || {
        let (figures, grid) = (&line.get()?.figures, grid.read());
        let (ask, target) = (ask.get(), figures.unit.read(&target.read()));
        let is_met = |result| target.is_some_and(|target| ask.holds(result, target));
        Some(Picture::Heat(odds::combinations(&Option::as_ref(&grid)?.1, figures.yes.is_some(), is_met)))
    });
    let caption = Value::derived(move || {
        let (line, picture) = (line.get(), picture.read());
        let (Some(line), Some(Picture::Heat(heat))) = (line, &*picture) else { return String::new() };
        let (unit, lit) = (line.figures.unit, heat.cells.iter().flatten().filter(|cell| cell.is_lit).count());
        let met = unit.read(&target.read()).map_or(String::new(), |target| {
            format!("; the {} in orange give {}", grouped(lit), unit.phrase(ask.get(), target))
        });
        let instead = results
            .selected
            .get()
            .filter(|picked| picked.series != line.series)
            .map_or(String::new(), |picked| {
                format!(" The chosen line, {}, is not a roll of exactly two dice.", picked.label)
            });
        let cells = grouped(heat.rows.len() * heat.columns.len());
        format!("{}: {cells} equally likely combinations, shaded by result{met}.{instead}", line.label)
    });
    let height = move || {
        let rows = Option::as_ref(&grid.read())?.1.first.len();
        Some(format!("--chart-height: {}px", (40 + rows * 44).min(440)))
    };
    el("div.controls")
        .child(results.picker())
        .then(el("div.grid").live_attr("style", height).child(Chart::new(
            "Grid of every combination",
            caption,
            picture,
        )))
        .then(note(caption))
}
