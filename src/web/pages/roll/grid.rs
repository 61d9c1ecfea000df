//! The grid of a roll of exactly two dice.

use leptos::prelude::*;

use super::results::{LinePicker, Results};
use crate::chart::Picture;
use crate::chart::odds::combinations;
use crate::eval::Grid;
use crate::job::roll::TwoDice;
use crate::link::RollLink;
use crate::prob::format::grouped;
use crate::web::address::setting;
use crate::web::components::Chart;
use crate::web::jobs::use_job;

/// The grid of the selected line, or else of the first line that has one, with its place among the results.
pub fn use_grid(results: Results) -> Memo<Option<(usize, Grid)>> {
    let candidates = move || {
        results
            .selected
            .get()
            .into_iter()
            .chain(results.first(super::graph::MOST_LINES))
            .filter(|shown| shown.figures.names.is_empty())
            .collect::<Vec<_>>()
    };
    let task =
        use_job(move || Some(TwoDice { lines: candidates().iter().map(|shown| shown.line_ref()).collect() }));
    Memo::new(move |_| {
        let (position, grid) = task.answer.get()?.reply.clone()?;
        Some((untrack(candidates).get(position)?.series, grid))
    })
}

#[component]
pub fn Combinations(
    link: RwSignal<RollLink>,
    results: Results,
    grid: Memo<Option<(usize, Grid)>>,
) -> impl IntoView {
    let (ask, target) = (setting!(link.ask), setting!(link.target));
    let line = Memo::new(move |_| {
        let series = grid.with(|grid| Some(grid.as_ref()?.0))?;
        results.shown.with(|shown| shown.iter().find(|shown| shown.series == series).cloned())
    });
    let heat = Memo::new(move |_| {
        let (low, high) =
            line.get()?.figures.unit.read(&target.get()).map_or((1, 0), |target| ask.get().bounds(target));
        let is_yes_no = line.get()?.figures.yes.is_some();
        grid.with(|grid| {
            Some(combinations(&grid.as_ref()?.1, is_yes_no, |result| (low..=high).contains(&result)))
        })
    });
    let caption = Signal::derive(move || {
        let (Some(heat), Some(line)) = (heat.get(), line.get()) else { return String::new() };
        let (cells, lit) = (
            heat.rows.len() * heat.columns.len(),
            heat.cells.iter().flatten().filter(|cell| cell.is_lit).count(),
        );
        let unit = line.figures.unit;
        let met = unit.read(&target.get()).map_or(String::new(), |target| {
            format!("; the {} in orange give {}", grouped(lit), unit.phrase(ask.get(), target))
        });
        let instead = results
            .selected
            .get()
            .filter(|picked| picked.series != line.series)
            .map_or(String::new(), |picked| {
                format!(" The chosen line, {}, is not a roll of exactly two dice.", picked.label)
            });
        let cells = grouped(cells);
        format!("{}: {cells} equally likely combinations, shaded by result{met}.{instead}", line.label)
    });
    let height = move || {
        format!(
            "{}px",
            grid.with(|grid| grid.as_ref().map_or(0, |(_, grid)| (40 + grid.first.len() * 44).min(440)))
        )
    };

    view! {
        <div class="controls"><LinePicker results /></div>
        <div class="grid" style=("--chart-height", height)>
            <Chart label="Grid of every combination" description=caption with_table=true picture=Signal::derive(move || heat.get().map(Picture::Heat)) />
        </div>
        <p class="note">{caption}</p>
    }
}
