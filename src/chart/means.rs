//! The means of several results, one above another, each with its spread.

use super::{Axis, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::notation::excerpt;

const LONGEST_LABEL: usize = 80;

/// Half the height of the ticks at the ends of a spread, in rows.
const TICK: f64 = 0.16;

pub(crate) struct Mean<'a> {
    pub label: &'a str,
    pub series: usize,
    pub mean: f64,
    /// The distance to either side that is marked.
    pub spread: f64,
    pub figures: Vec<Figure>,
}

/// The first is at the top.
pub(crate) fn plot(means: Vec<Mean>, scale: Scale, title: &str) -> Plot {
    let ends = || means.iter().flat_map(|row| [row.mean - row.spread, row.mean + row.spread]);
    let (low, high) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let margin = 0.05 * (high - low);
    let x = if scale == Scale::Percent {
        Axis::chances(ends())
    } else {
        Axis::new(scale, low - margin, high + margin)
    };
    let labels = means.iter().rev().map(|row| excerpt(row.label, LONGEST_LABEL)).collect();
    let y = Axis::new(Scale::Names(labels), -0.5, means.len() as f64 - 0.5);
    let (mut layers, mut stops) = (Vec::new(), Vec::new());
    for (place, Mean { label, series, mean, spread, figures }) in means.into_iter().rev().enumerate() {
        let (y, ink, left, right) = (place as f64, Ink::Series(series), mean - spread, mean + spread);
        let points = vec![
            (left, y - TICK),
            (left, y + TICK),
            (left, y),
            (right, y),
            (right, y + TICK),
            (right, y - TICK),
        ];
        layers.extend((spread > 0.0).then_some(Layer::Line { points, ink: Ink::Muted }));
        layers.push(Layer::Markers { points: vec![(mean, y)], ink, all: true });
        stops.push(Stop {
            x: mean,
            key: series as i64,
            readout: Readout { title: label.to_owned(), lines: figures },
        });
    }
    stops.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.key.cmp(&b.key)));
    Plot { x: x.titled(title), y, layers, stops }
}
