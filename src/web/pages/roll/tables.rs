//! The summary, the head-to-head table and the table of every outcome.

use std::rc::Rc;

use super::results::{Results, Shown, line_refs};
use crate::job::roll::{Contests, EveryRow, Figure, Figures, PERCENTILES, Row, Rows, Verdict};
use crate::prob::format::counted;
use crate::report::{Heading, Sheet};
use crate::web::components::{Scrolling, Table, alerts, note, segments, table, toggle};
use crate::web::files::download_text;
use crate::web::jobs::{Answer, use_job};
use crate::web::ui::{State, Value, View, effect, el, field, live, untracked, when};

/// With more results than this, the summary gives each a row, and leaves out the fractions.
const MOST_COLUMNS: usize = 4;
const MOST_CONTESTANTS: usize = 12;

fn headings(corner: &str, shown: &[Rc<Shown>]) -> Vec<Heading> {
    [corner.into()].into_iter().chain(shown.iter().map(|shown| shown.heading())).collect()
}

pub fn summary(results: Results) -> View {
    let is_rough = move || results.shown.read().iter().any(|shown| !shown.figures.mean.is_exact);
    table("Summary", move || figures(&results.numeric()))
        .then(when(is_rough, || note("≈ marks a figure that leaves out the rolls that were cut off.")))
}

fn figures(shown: &[Rc<Shown>]) -> Sheet {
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

pub fn versus(results: Results) -> View {
    let contests =
        use_job(move || Some(Contests { lines: line_refs(&results.comparable(MOST_CONTESTANTS))? }));
    let sheet = move || {
        let (Some(answer), shown) = (contests.answer(), results.compared(MOST_CONTESTANTS)) else {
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
        Sheet::new(headings("Against", &shown), rows)
    };
    el("div")
        .live_class("stale", move || contests.is_stale.get())
        .child(table("Head to head", sheet))
        .then(note("How often the line on the left beats the line above, each rolled independently."))
        .then(results.omissions(MOST_CONTESTANTS))
}

pub fn outcomes(results: Results) -> View {
    let Results { link, target, selected, .. } = results;
    let (fractions, all_digits, scrolling) =
        (field!(link.fractions), field!(link.all_digits), Scrolling::new());
    // A long table opens on its middle, where the likely outcomes are.
    let opening_row = Value::memo(move || {
        let figures = &selected.get()?.figures;
        Some((figures.rows, if figures.rows > 24 { figures.median_row } else { 0 }))
    });
    effect(move || opening_row.get().into_iter().for_each(|(_, row)| scrolling.go_to(row)));
    let rows = use_job(move || {
        let shown = selected.get()?;
        let window = scrolling.window(shown.figures.rows);
        Some(Rows {
            line: shown.line_ref(),
            start: window.start,
            count: window.len(),
            fractions: fractions.get(),
            in_full: all_digits.get(),
        })
    });
    let sheet = Value::derived(move || match (rows.answer(), results.chosen()) {
        (Some(answer), Some(shown)) => window(&answer, &shown.figures, &target.read()),
        _ => Sheet::default(),
    });
    let pick = move |index: usize| {
        if let (Some(answer), Some(shown)) = (rows.answer(), selected.get())
            && let Some(row) = answer.reply.1.get(index)
        {
            target.set(shown.figures.unit.typed(row.outcome));
        }
    };
    let wanted = State::new(None::<Rc<Shown>>);
    let file = use_job(move || Some(EveryRow { line: wanted.get()?.line_ref() }));
    effect(move || {
        if let (Some(answer), Some(shown)) = (file.answer(), untracked(|| wanted.get())) {
            download_text(&shown.heading().text, "csv", "text/csv", &answer.reply);
            wanted.set(None);
        }
    });
    let total = move || {
        let (answer, figures) = (rows.answer()?, &selected.get()?.figures);
        let cut = figures
            .unresolved
            .as_ref()
            .map_or(String::new(), |cut| format!(" A chance of {cut} is cut off and belongs to no row."));
        let outcomes = counted(figures.rows as u64, "outcome", "outcomes");
        Some(format!("{outcomes} from {} ways in all.{cut}", answer.reply.0))
    };
    let table = Table {
        label: Value::constant("Outcomes".to_owned()),
        sheet,
        scrolling: Some(scrolling),
        on_pick: Some(Rc::new(pick)),
        on_csv: Some(Box::new(move || wanted.set(selected.get()))),
    };
    el("div.controls")
        .child(results.picker())
        .child(segments("Chances as", fractions.one_of(&[(false, "Percent"), (true, "Fraction")])))
        .child(toggle("All digits", all_digits))
        .then(table)
        .then(alerts(*file.error))
        .then(note(live(total)).class("total"))
}

/// The rows that have been sent, under their headings.
fn window(Answer { job, reply: (_, rows) }: &Answer<Rows>, figures: &Figures, target: &str) -> Sheet {
    let head = ["Outcome", "Chance", "Ways", "At least", "At most", "One in", "Weighted value"];
    let (target, mean) = (figures.unit.read(target), &figures.mean);
    let mut foot = vec![String::new(); 5];
    foot.push(format!(
        "mean {}",
        mean.fraction.clone().filter(|_| job.fractions).unwrap_or_else(|| mean.short())
    ));
    Sheet {
        foot: figures.names.is_empty().then(|| ("Sum".into(), foot)),
        marked: rows.iter().position(|row| Some(row.outcome) == target),
        window: Some((job.start, figures.rows)),
        ..Sheet::new(head[..=columns(figures)].iter().copied(), rows.iter().map(|row| cells(row, figures)))
    }
}

/// Named outcomes have no order and no mean, so they have only a chance and ways.
fn columns(figures: &Figures) -> usize {
    if figures.names.is_empty() { 6 } else { 2 }
}

fn cells(row: &Row, figures: &Figures) -> (Heading, Vec<String>) {
    let cells = [&row.exactly, &row.ways, &row.at_least, &row.at_most, &row.one_in, &row.weighted];
    (figures.name(row.outcome).into(), cells[..columns(figures)].iter().map(|cell| (*cell).clone()).collect())
}
