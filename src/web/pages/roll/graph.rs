//! The chart of all the lines, its controls, and what it leaves out.

use leptos::prelude::*;

use super::answers::sentence;
use super::results::{LinePicker, Results, Shown, line_refs};
use crate::chart::Picture;
use crate::chart::odds::{OddsChart, Series};
use crate::job::roll::Curves;
use crate::link::RollLink;
use crate::prob::normal::Normal;
use crate::prob::{Chance, Tail};
use crate::report::{Sheet, prose};
use crate::web::address::setting;
use crate::web::components::{Chart, Segments, Table, Toggle};
use crate::web::jobs::use_job;

/// As many as there are pairs of a colour and a marker.
pub const MOST_LINES: usize = 40;

/// The width of the chart's plot, which the style sheet leaves at most this much of the window.
fn chart_pixels() -> usize {
    let width = window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default();
    let plot = if width < 900.0 { width - 100.0 } else { width - 520.0 };
    (plot * window().device_pixel_ratio()).min(700.0) as usize
}

/// The choices of what a chart shows.
pub fn views() -> Vec<(Tail, String)> {
    [(Tail::Exactly, "Exactly"), (Tail::AtLeast, "At least"), (Tail::AtMost, "At most")]
        .map(|(tail, name)| (tail, name.to_owned()))
        .to_vec()
}

#[component]
pub fn Graph(link: RwSignal<RollLink>, results: Results) -> impl IntoView {
    let (view, log_scale, bell) = (setting!(link.view), setting!(link.log_scale), setting!(link.bell));
    let (ask, target) = (setting!(link.ask), setting!(link.target));
    let curves = use_job(move || {
        Some(Curves {
            lines: line_refs(&results.comparable(MOST_LINES))?,
            tail: view.get(),
            whole_range: log_scale.get(),
            pixels: chart_pixels(),
        })
    });

    // The labels are read untracked, so that they change together with the curves that they belong to.
    let picture = Memo::new(move |_| {
        let (answer, shown) = (curves.answer.get()?, untrack(|| results.comparable(MOST_LINES)));
        let series: Vec<_> = shown
            .iter()
            .zip(&answer.reply)
            .map(|(shown, curve)| Series { label: &shown.label, curve, index: shown.series })
            .collect();
        let selected = bell.get().then(|| results.selected.get()).flatten();
        let chart = OddsChart {
            bell: selected
                .and_then(|selected| series.iter().find(|series| series.index == selected.series).copied()),
            series,
            tail: answer.job.tail,
            log_scale: answer.job.whole_range,
            target: answer
                .reply
                .first()
                .and_then(|curve| curve.unit.read(&target.get()))
                .map(|target| (ask.get(), target)),
            is_yes_no: shown.iter().all(|shown| shown.figures.yes.is_some()),
        };
        Some(Picture::Plot(chart.plot()))
    });
    let description = Signal::derive(move || {
        results
            .first(5)
            .iter()
            .map(|shown| format!("{}{} ", shown.label, prose::plain(&sentence(&shown.figures))))
            .collect::<String>()
    });
    let legend = Signal::derive(move || {
        let (mut legend, view): (Vec<_>, _) =
            (results.comparable(MOST_LINES).iter().map(|shown| shown.heading()).collect(), view.get());
        legend.extend(
            views()
                .into_iter()
                .filter(|(tail, _)| *tail == view && view != Tail::Exactly)
                .map(|(_, name)| format!("{name} each outcome").into()),
        );
        legend
    });
    let unit =
        move || curves.answer.get().and_then(|answer| Some(answer.reply.first()?.unit)).unwrap_or_default();
    let caveats = move || {
        let answer = curves.answer.get()?;
        let cut = results.shown.with(|shown| shown.iter().any(|shown| shown.figures.unresolved.is_some()));
        let caveats = [
            (
                answer.reply.iter().any(|curve| curve.is_zoomed),
                "Zoomed to where the probability is; the table has every outcome.",
            ),
            (
                answer.reply.iter().any(|curve| curve.is_thinned),
                "There are more outcomes than fit, so a sample of them is drawn.",
            ),
            (cut, "Explosions are followed until less than 1e-12 is cut off."),
        ];
        Some(
            caveats
                .iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, text)| *text)
                .collect::<Vec<_>>()
                .join(" "),
        )
    };

    view! {
        <div class:stale=curves.is_stale>
            <Chart label="Chart of the odds" description picture legend on_pick=move |picked: i64| target.set(unit().typed(picked)) />
        </div>
        <div class="controls">
            <Segments label="Chart shows" options=views() setting=view />
            <Toggle label="Log scale" setting=log_scale />
            <Toggle label="Bell curve" setting=bell />
        </div>
        <p class="note">{caveats}</p>
        {move || curves.error.get().map(|error| view! { <p class="error" role="alert">{error}</p> })}
        {results.omissions(MOST_LINES)}
    }
}

/// The exact share in each band of the bell curve.
#[component]
pub fn Bands(results: Results) -> impl IntoView {
    let sheet = Signal::derive(move || results.selected.get().map(|shown| bands(&shown)).unwrap_or_default());
    view! {
        <div class="controls"><LinePicker results /></div>
        <Table label="Share within each band" sheet />
    }
}

fn bands(shown: &Shown) -> Sheet {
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
    Sheet {
        head: ["Within", "Outcomes", "Exact", "Bell curve"].map(Into::into).into(),
        rows: rows.collect(),
        ..Sheet::default()
    }
}
