//! Chances as curves over a whole-number quantity.

use super::{Axis, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::prob::Chance;

/// Draws a curve for each series, which has a label, an index, and a chance for every number from `first`.
pub fn chances_over(
    first: i64,
    quantity: &str,
    series: &[(&str, usize, &[Chance])],
    title: impl Fn(i64) -> String,
) -> Plot {
    let count = series.iter().map(|(.., chances)| chances.len()).max().unwrap_or(0);
    let layers = series.iter().flat_map(|&(_, index, chances)| {
        let points: Vec<_> =
            chances.iter().enumerate().map(|(x, chance)| (x as f64, chance.value())).collect();
        [
            Layer::Line { points: points.clone(), ink: Ink::Series(index) },
            Layer::Markers { points, ink: Ink::Series(index), all: false },
        ]
    });
    let stop = |x: usize| {
        let lines = series.iter().filter_map(|(label, index, chances)| {
            Some(Figure::new(Some(*index), label, chances.get(x)?.percent_to(4)))
        });
        Stop {
            x: x as f64,
            key: first + x as i64,
            readout: Readout { title: title(first + x as i64), lines: lines.collect() },
        }
    };
    Plot {
        x: Axis::new(Scale::Whole { origin: first }, -0.4, count as f64 - 0.6).titled(quantity),
        y: Axis::chances(series.iter().flat_map(|(.., chances)| chances.iter().map(|chance| chance.value()))),
        layers: layers.collect(),
        stops: (0..count).map(stop).collect(),
    }
}
