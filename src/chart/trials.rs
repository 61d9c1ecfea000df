//! Trial rolls beside the exact answer.

use super::odds::{OddsChart, Series};
use super::{Axis, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::prob::{Chance, format};

/// The exact bars, pale, with a dot for the share of the trials at each.
pub fn over_exact(exact: Series, observed: &[f64], is_yes_no: bool) -> Plot {
    let mut plot = OddsChart { series: vec![exact], is_yes_no, ..OddsChart::default() }.plot();
    for layer in &mut plot.layers {
        if let Layer::Bars { bars, .. } = layer {
            bars.iter_mut().for_each(|bar| bar.is_faint = true);
        }
    }
    for ((stop, share), (_, chance)) in plot.stops.iter_mut().zip(observed).zip(&exact.curve.points) {
        let rolled = format!("rolled: {}", Chance::from_float(*share).percent());
        stop.readout.lines =
            vec![(Some(exact.index), format!("exact: {}", chance.percent())), (None, rolled)];
    }
    let points = plot.stops.iter().zip(observed).map(|(stop, share)| (stop.x, *share)).collect();
    plot.layers.push(Layer::Markers { points, ink: Ink::Text, all: true });
    plot.y = Axis::chances(
        observed.iter().copied().chain(exact.curve.points.iter().map(|(_, chance)| chance.value())),
    );
    plot
}

/// The average after so many rolls, inside the funnel of two standard errors around the mean.
pub fn running_average(averages: &[(u32, f64)], mean: f64, sigma: f64, ink: Ink) -> Plot {
    let x = |rolls: u32| f64::from(rolls).log10();
    let edge = |side: f64| {
        averages
            .iter()
            .map(move |(rolls, _)| (x(*rolls), mean + side * 2.0 * sigma / f64::from(*rolls).sqrt()))
    };
    let reach = averages.iter().map(|(_, average)| (average - mean).abs()).fold(sigma, f64::max) * 1.1;
    let end = averages.last().map_or(0.0, |(rolls, _)| x(*rolls));
    let stop = |&(rolls, average): &(u32, f64)| {
        let title = format!("after {}", format::counted(rolls.into(), "roll", "rolls"));
        Stop {
            x: x(rolls),
            key: rolls.into(),
            readout: Readout { title, lines: vec![(None, format!("average {}", format::float(average, 6)))] },
        }
    };
    Plot {
        x: Axis::new(Scale::LogCount, 0.0, end).titled("rolls"),
        y: Axis::new(Scale::Number, mean - reach, mean + reach),
        layers: vec![
            Layer::Shade { outline: edge(1.0).chain(edge(-1.0).rev()).collect(), ink: Ink::Text },
            Layer::Line { points: vec![(0.0, mean), (end, mean)], ink: Ink::Muted },
            Layer::Line {
                points: averages.iter().map(|(rolls, average)| (x(*rolls), *average)).collect(),
                ink,
            },
        ],
        stops: averages.iter().map(stop).collect(),
    }
}
