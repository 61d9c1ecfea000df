//! Chances or means as curves over a whole-number quantity.

use std::rc::Rc;

use super::{Axis, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::prob::format::two_places;
use crate::prob::{Chance, Summary};

/// One curve.
pub(crate) struct Trace {
    pub label: String,
    pub series: usize,
    /// They are in ascending order.
    pub points: Vec<TracePoint>,
    is_of_chances: bool,
}

pub(crate) struct TracePoint {
    pub at: i64,
    value: f64,
    pub text: String,
}

impl Trace {
    pub fn of_chances(label: &str, series: usize, chances: impl IntoIterator<Item = (i64, Chance)>) -> Self {
        let point = |(at, chance): (i64, Chance)| TracePoint {
            at,
            value: chance.value(),
            text: chance.percent_to(4),
        };
        Self {
            label: label.to_owned(),
            series,
            points: chances.into_iter().map(point).collect(),
            is_of_chances: true,
        }
    }

    pub fn of_means(label: &str, series: usize, results: &[(i64, Rc<Summary>)]) -> Self {
        let point = |(at, result): &(i64, Rc<Summary>)| {
            let value = result.moments.mean.to_f64().value();
            TracePoint { at: *at, value, text: two_places(&result.moments.mean) }
        };
        Self {
            label: label.to_owned(),
            series,
            points: results.iter().map(point).collect(),
            is_of_chances: false,
        }
    }
}

/// Draws a curve for each series, which has a label, an index, and a chance for every number from `first`.
pub fn chances_over(
    first: i64,
    quantity: &str,
    series: &[(&str, usize, &[Chance])],
    title: impl Fn(i64) -> String,
) -> Plot {
    let trace = |&(label, index, chances): &(&str, usize, &[Chance])| {
        Trace::of_chances(label, index, (first..).zip(chances.iter().copied()))
    };
    let mut plot = over_numbers(quantity, "", &series.iter().map(trace).collect::<Vec<_>>());
    plot.stops.iter_mut().for_each(|stop| stop.readout.title = title(stop.key));
    plot
}

/// Draws traces, none of which is below 0, on axes with these titles. The longest has every number that any has.
pub(crate) fn over_numbers(across: &str, up: &str, traces: &[Trace]) -> Plot {
    let longest =
        traces.iter().map(|trace| &trace.points[..]).max_by_key(|points| points.len()).unwrap_or_default();
    let origin = longest.first().map_or(0, |point| point.at);
    let x = |point: &TracePoint| (point.at - origin) as f64;
    let layers = traces.iter().flat_map(|trace| {
        let (points, ink) = (
            trace.points.iter().map(|point| (x(point), point.value)).collect::<Vec<_>>(),
            Ink::Series(trace.series),
        );
        [Layer::Line { points: points.clone(), ink }, Layer::Markers { points, ink, all: false }]
    });
    let stop = |(place, point): (usize, &TracePoint)| {
        let figure = |trace: &Trace| {
            Some(Figure::new(Some(trace.series), &trace.label, trace.points.get(place)?.text.clone()))
        };
        let readout = Readout {
            title: format!("{across}: {}", point.at),
            lines: traces.iter().filter_map(figure).collect(),
        };
        Stop { x: x(point), key: point.at, readout }
    };
    let mut y =
        Axis::chances(traces.iter().flat_map(|trace| &trace.points).map(|point| point.value)).titled(up);
    if traces.iter().any(|trace| !trace.is_of_chances) {
        y.scale = Scale::Number;
    }
    let span = longest.last().map_or(0.0, x);
    let margin = (span / 100.0).max(0.4);
    Plot {
        x: Axis::new(Scale::Whole { origin }, -margin, span + margin).titled(across),
        y,
        layers: layers.collect(),
        stops: longest.iter().enumerate().map(stop).collect(),
    }
}
