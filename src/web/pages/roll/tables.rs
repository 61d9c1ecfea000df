//! The summary, the head-to-head table and the table of every outcome.

use std::sync::Arc;

use leptos::prelude::*;

use super::results::{LinePicker, Results, Shown, line_refs};
use crate::job::roll::{Contests, EveryRow, Figure, Figures, PERCENTILES, Row, Rows, Verdict};
use crate::link::RollLink;
use crate::prob::format::counted;
use crate::report::{Heading, Sheet};
use crate::web::address::setting;
use crate::web::components::{Prose, Scrolling, Segments, Table, Toggle};
use crate::web::files::download_text;
use crate::web::jobs::use_job;

/// With more results than this, the summary gives each a row, and leaves out the fractions.
const MOST_COLUMNS: usize = 4;
const MOST_CONTESTANTS: usize = 12;

fn headings(corner: &str, shown: &[Arc<Shown>]) -> Vec<Heading> {
    [corner.into()].into_iter().chain(shown.iter().map(|shown| shown.heading())).collect()
}

#[component]
pub fn Summary(results: Results) -> impl IntoView {
    let sheet = Signal::derive(move || summary(&results.numeric()));
    let is_rough = move || results.shown.with(|shown| shown.iter().any(|shown| !shown.figures.mean.is_exact));
    view! {
        <Table label="Summary" sheet />
        <Show when=is_rough><p class="note">"≈ marks a figure that leaves out the rolls that were cut off."</p></Show>
    }
}

fn summary(shown: &[Arc<Shown>]) -> Sheet {
    let is_long_list = shown.len() > MOST_COLUMNS;
    let row = |title: &str, cell: &dyn Fn(&Figures) -> String| {
        (title.into(), shown.iter().map(|shown| cell(&shown.figures)).collect())
    };
    let figure = if is_long_list { Figure::short } else { Figure::long };
    let mut rows = vec![
        row("Mean", &|figures| figure(&figures.mean)),
        row("Standard deviation", &|figures| figures.standard_deviation.clone()),
        row("Variance", &|figures| figure(&figures.variance)),
        row("Median", &|figures| figures.median.clone()),
        row("Mode", &|figures| figures.mode.clone()),
        row("Range", &|figures| figures.range.clone()),
    ];
    for (index, percent) in PERCENTILES.iter().enumerate() {
        rows.push(row(
            &format!("{percent}th {}", if is_long_list { "pct." } else { "percentile" }),
            &|figures| figures.unit.text(figures.percentiles[index]),
        ));
    }
    if shown.iter().any(|shown| shown.figures.unresolved.is_some()) {
        rows.push(row("Chance cut off", &|figures| figures.unresolved.clone().unwrap_or("none".to_owned())));
    }
    let sheet = Sheet::new(headings(if is_long_list { "Roll" } else { "Figure" }, shown), rows);
    if is_long_list { sheet.transposed() } else { sheet }
}

#[component]
pub fn Versus(results: Results) -> impl IntoView {
    let contests =
        use_job(move || Some(Contests { lines: line_refs(&results.comparable(MOST_CONTESTANTS))? }));
    let sheet = Signal::derive(move || {
        let (Some(answer), shown) = (contests.answer.get(), untrack(|| results.comparable(MOST_CONTESTANTS)))
        else {
            return Sheet::default();
        };
        let cell = |verdict: &Option<Verdict>| {
            verdict.map_or("–".to_owned(), |it| {
                format!("wins {}\nties {}", it.wins.percent(), it.ties.percent())
            })
        };
        let rows = shown
            .iter()
            .zip(&answer.reply)
            .map(|(shown, row)| (shown.heading(), row.iter().map(cell).collect()));
        Sheet { head: headings("Against", &shown), rows: rows.collect(), ..Sheet::default() }
    });
    view! {
        <div class:stale=contests.is_stale><Table label="Head to head" sheet /></div>
        <p class="note">"How often the line on the left beats the line above, each rolled independently."</p>
        {results.omissions(MOST_CONTESTANTS)}
    }
}

#[component]
pub fn Outcomes(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (fractions, all_digits, target) =
        (setting!(link.fractions), setting!(link.all_digits), setting!(link.target));
    let scrolling = Scrolling::new();
    // A long table opens on its middle, where the likely outcomes are.
    let opening_row = Memo::new(move |_| {
        let figures = &results.selected.get()?.figures;
        Some((figures.rows, if figures.rows > 24 { figures.median_row } else { 0 }))
    });
    Effect::new(move || opening_row.get().into_iter().for_each(|(_, row)| scrolling.go_to(row)));
    let rows = use_job(move || {
        let shown = results.selected.get()?;
        let window = scrolling.window(shown.figures.rows);
        Some(Rows {
            line: shown.line_ref(),
            start: window.start,
            count: window.len(),
            fractions: fractions.get(),
            in_full: all_digits.get(),
        })
    });

    let sheet = Signal::derive(move || {
        let (Some(answer), Some(shown)) = (rows.answer.get(), results.selected.get_untracked()) else {
            return Sheet::default();
        };
        let (rows, figures, target) =
            (&answer.reply.1, &shown.figures, shown.figures.unit.read(&target.get()));
        let mut foot = vec![String::new(); 5];
        foot.push(format!(
            "mean {}",
            figures
                .mean
                .fraction
                .clone()
                .filter(|_| answer.job.fractions)
                .unwrap_or_else(|| figures.mean.short())
        ));
        Sheet {
            head: ["Outcome", "Chance", "Ways", "At least", "At most", "One in", "Weighted value"]
                [..columns(figures) + 1]
                .iter()
                .copied()
                .map(Into::into)
                .collect(),
            rows: rows.iter().map(|row| cells(row.clone(), figures)).collect(),
            foot: figures.names.is_empty().then(|| ("Sum".into(), foot)),
            marked: rows.iter().position(|row| Some(row.outcome) == target),
            window: Some((answer.job.start, figures.rows)),
        }
    });
    let on_pick = move |index: usize| {
        if let Some(row) = rows.answer.get().as_ref().and_then(|answer| answer.reply.1.get(index)) {
            target.set(
                results.selected.get().map(|shown| shown.figures.unit).unwrap_or_default().typed(row.outcome),
            );
        }
    };
    let wanted = RwSignal::new(None::<Arc<Shown>>);
    let file = use_job(move || Some(EveryRow { line: wanted.get()?.line_ref() }));
    Effect::new(move || {
        if let Some((answer, shown)) = file.answer.get().zip(wanted.get_untracked()) {
            download_text(&shown.heading().text, "csv", "text/csv", &answer.reply);
            wanted.set(None);
        }
    });
    let total = move || {
        let (answer, figures) = (rows.answer.get()?, &results.selected.get()?.figures);
        let cut = figures
            .unresolved
            .as_ref()
            .map_or(String::new(), |cut| format!(" A chance of {cut} is cut off and belongs to no row."));
        Some(format!(
            "{} from {} ways in all.{cut}",
            counted(figures.rows as u64, "outcome", "outcomes"),
            answer.reply.0
        ))
    };

    view! {
        <div class="controls">
            <LinePicker results />
            <Segments label="Chances as" options=vec![(false, "Percent".to_owned()), (true, "Fraction".to_owned())] setting=fractions />
            <Toggle label="All digits" setting=all_digits />
        </div>
        <Table label="Outcomes" sheet scrolling on_pick on_csv=move || wanted.set(results.selected.get()) />
        {move || file.error.get().map(|text| view! { <p class="error" role="alert"><Prose text /></p> })}
        <p class="note total">{total}</p>
    }
}

/// Named outcomes have no order and no mean, so they have only a chance and ways.
fn columns(figures: &Figures) -> usize {
    if figures.names.is_empty() { 6 } else { 2 }
}

fn cells(row: Row, figures: &Figures) -> (Heading, Vec<String>) {
    (
        figures.name(row.outcome).into(),
        [row.exactly, row.ways, row.at_least, row.at_most, row.one_in, row.weighted][..columns(figures)]
            .to_vec(),
    )
}
