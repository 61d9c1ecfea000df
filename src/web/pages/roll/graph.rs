//! The chart of all the lines, its controls, and what it leaves out.

use std::rc::Rc;

use leptos::prelude::window;

use super::answers::sentence;
use super::results::{Results, Shown, line_refs};
use crate::chart::Picture;
use crate::chart::odds::{OddsChart, Series};
use crate::job::roll::Curves;
use crate::prob::normal::Normal;
use crate::prob::{Chance, Tail};
use crate::report::{Heading, Sheet, prose};
use crate::web::components::{Chart, alerts, note, segments, table, toggle};
use crate::web::jobs::{Task, use_job};
use crate::web::ui::{Value, View, el, field, live};

/// As many as there are pairs of a colour and a marker.
pub const MOST_LINES: usize = 40;

/// The width of the chart's plot, which the style sheet leaves at most this much of the window.
fn chart_pixels() -> usize {
    let width = window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default();
    let plot = if width < 900.0 { width - 100.0 } else { width - 520.0 };
    (plot * window().device_pixel_ratio()).min(700.0) as usize
}

/// The choices of what a chart shows.
pub const VIEWS: [(Tail, &str); 3] =
    [(Tail::Exactly, "Exactly"), (Tail::AtLeast, "At least"), (Tail::AtMost, "At most")];

pub fn graph(results: Results) -> View {
    let Results { link, view, target, .. } = results;
    let (log_scale, bell) = (field!(link.log_scale), field!(link.bell));
    let curves = use_job(move || {
        Some(Curves {
            lines: line_refs(&results.comparable(MOST_LINES))?,
            tail: view.get(),
            whole_range: log_scale.get(),
            pixels: chart_pixels(),
        })
    });
    let describe = |shown: &Rc<Shown>| format!("{}{} ", shown.label, prose::plain(&sentence(&shown.figures)));
    let description = Value::derived(move || results.first(5).iter().map(describe).collect());
    let unit =
        move || curves.answer().and_then(|answer| Some(answer.reply.first()?.unit)).unwrap_or_default();
    let chart = Chart {
        legend: Value::derived(move || legend(results)),
        with_table: false,
        on_pick: Some(Rc::new(move |picked| target.set(unit().typed(picked)))),
        ..Chart::new(
            "Chart of the odds",
            description,
            Value::memo(move || picture(results, curves, bell.get())),
        )
    };
    let controls = el("div.controls")
        .child(segments("Chart shows", view.one_of(&VIEWS)))
        .child(toggle("Log scale", log_scale))
        .child(toggle("Bell curve", bell));
    el("div")
        .live_class("stale", move || curves.is_stale.get())
        .child(chart)
        .then(controls)
        .then(note(live(move || caveats(results, curves))))
        .then(alerts(*curves.error))
        .then(results.omissions(MOST_LINES))
}

fn picture(results: Results, curves: Task<Curves>, with_bell: bool) -> Option<Picture> {
    let (answer, shown) = (curves.answer()?, results.compared(MOST_LINES));
    let series: Vec<_> = shown
        .iter()
        .zip(&answer.reply)
        .map(|(shown, curve)| Series { label: &shown.label, curve, index: shown.series })
        .collect();
    let selected = with_bell.then(|| results.selected.get()).flatten();
    let target = answer.reply.first().and_then(|curve| curve.unit.read(&results.target.read()));
    let chart = OddsChart {
        bell: selected
            .and_then(|selected| series.iter().find(|series| series.index == selected.series).copied()),
        series,
        tail: answer.job.tail,
        log_scale: answer.job.whole_range,
        target: target.map(|target| (results.ask.get(), target)),
        is_yes_no: shown.iter().all(|shown| shown.figures.yes.is_some()),
    };
    Some(chart.plot().into())
}

fn legend(results: Results) -> Vec<Heading> {
    let mut legend: Vec<_> = results.comparable(MOST_LINES).iter().map(|shown| shown.heading()).collect();
    if let Some((_, name)) = VIEWS[1..].iter().find(|(tail, _)| *tail == results.view.get()) {
        legend.push(format!("{name} each outcome").into());
    }
    legend
}

fn caveats(results: Results, curves: Task<Curves>) -> Option<String> {
    let answer = curves.answer()?;
    let caveats = [
        (
            answer.reply.iter().any(|curve| curve.is_zoomed),
            "Zoomed to where the probability is; the table has every outcome.",
        ),
        (
            answer.reply.iter().any(|curve| curve.is_thinned),
            "There are more outcomes than fit, so a sample of them is drawn.",
        ),
        (
            results.shown.read().iter().any(|shown| shown.figures.unresolved.is_some()),
            "Explosions are followed until less than 1e-12 is cut off.",
        ),
    ];
    Some(caveats.iter().filter(|(applies, _)| *applies).map(|(_, text)| *text).collect::<Vec<_>>().join(" "))
}

/// The exact share in each band of the bell curve.
pub fn bands(results: Results) -> View {
    let sheet = move || results.selected.get().map(|shown| shares(&shown)).unwrap_or_default();
    el("div.controls").child(results.picker()).then(table("Share within each band", sheet))
}

fn shares(shown: &Shown) -> Sheet {
    let rows = (1..).zip(&shown.figures.bands).map(|(sigmas, band)| {
        let normal = Chance::from_float(Normal::within(f64::from(sigmas))).percent_to(4);
        (
            format!("{sigmas}σ").into(),
            vec![
                format!("{} to {}", shown.figures.unit.text(band.low), shown.figures.unit.text(band.high)),
                band.share.percent_to(4),
                normal,
            ],
        )
    });
    Sheet::new(["Within", "Outcomes", "Exact", "Bell curve"], rows)
}
