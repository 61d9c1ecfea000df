//! Trial rolls beside the exact answer.

use super::odds::{OddsChart, Series};
use super::{Axis, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::prob::{Chance, format};

/// Draws the exact odds as pale bars, with a dot on each for the share of the trials that fell there.
pub fn over_exact(exact: Series, observed: &[f64], is_yes_no: bool) -> Plot {
    let mut plot = OddsChart { series: vec![exact], is_yes_no, ..OddsChart::default() }.plot();
    for bar in plot.bars() {
        bar.is_faint = true;
    }
    for ((stop, share), (_, chance)) in plot.stops.iter_mut().zip(observed).zip(&exact.curve.points) {
        let rolled = Figure::new(None, "rolled", Chance::from_float(*share).percent());
        stop.readout.lines = vec![Figure::new(Some(exact.index), "exact", chance.percent()), rolled];
    }
    let points = plot.stops.iter().zip(observed).map(|(stop, share)| (stop.x, *share)).collect();
    plot.layers.push(Layer::Markers { points, ink: Ink::Text, all: true });
    plot.y = Axis::chances(
        observed.iter().copied().chain(exact.curve.points.iter().map(|(_, chance)| chance.value())),
    );
    plot
}

/// Draws the average as the trials mount up, inside the funnel of two standard errors around the mean. `unit` names
/// one trial and several.
pub fn running_average(
    averages: &[(u64, f64)],
    mean: f64,
    sigma: f64,
    scale: Scale,
    ink: Ink,
    unit: (&str, &str),
) -> Plot {
    let x = |trials: u64| (trials as f64).log10();
    let edge = |side: f64| {
        averages
            .iter()
            .map(move |(trials, _)| (x(*trials), mean + side * 2.0 * sigma / (*trials as f64).sqrt()))
    };
    let first = averages.first().map_or(1.0, |(trials, _)| *trials as f64);
    let reach = averages
        .iter()
        .map(|(_, average)| (average - mean).abs())
        .fold(sigma * (2.0 / first.sqrt()).min(1.0), f64::max)
        * 1.1;
    let end = averages.last().map_or(0.0, |(trials, _)| x(*trials));
    let is_share = scale == Scale::Percent;
    let stop = |&(trials, average): &(u64, f64)| {
        let title = format!("after {}", format::counted(trials, unit.0, unit.1));
        let figure = if is_share {
            Figure::new(None, "share", Chance::from_float(average).percent_to(4))
        } else {
            Figure::new(None, "average", format::float(average, 6))
        };
        Stop { x: x(trials), key: trials as i64, readout: Readout { title, lines: vec![figure] } }
    };
    let (low, high) = if is_share {
        ((mean - reach).max(0.0), (mean + reach).min(1.0))
    } else {
        (mean - reach, mean + reach)
    };
    Plot {
        x: Axis::new(Scale::LogCount, first.log10(), end + 0.02).titled(unit.1),
        y: Axis::new(scale, low, high),
        layers: vec![
            Layer::Shade { outline: edge(1.0).chain(edge(-1.0).rev()).collect(), ink: Ink::Text },
            Layer::Line { points: vec![(first.log10(), mean), (end, mean)], ink: Ink::Muted },
            Layer::Line {
                points: averages.iter().map(|(trials, average)| (x(*trials), *average)).collect(),
                ink,
            },
        ],
        stops: averages.iter().map(stop).collect(),
    }
}
