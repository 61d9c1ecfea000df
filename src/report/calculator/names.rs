//! The charts of results whose outcomes are names.

use crate::chart::{Axis, Bar, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::notation::excerpt;
use crate::prob::Chance;
use crate::report::prose::literal;
use crate::report::{Block, Heading, Sheet};

/// One result, with the chance of each of its names.
pub(in crate::report) struct Named {
    pub label: String,
    pub series: usize,
    pub chances: Vec<(String, Chance)>,
    pub is_stale: bool,
}

impl Named {
    fn chance_of(&self, name: &str) -> Option<Chance> {
        self.chances.iter().find(|(own, _)| own == name).map(|(_, chance)| *chance)
    }

    /// Whether it has all the names of another, in any order.
    pub fn covers(&self, other: &Self) -> bool {
        other.chances.iter().all(|(name, _)| self.chance_of(name).is_some())
    }
}

/// The chart of some results that share their names. Several get a table too.
pub(super) fn blocks(results: &[Named], places: Option<usize>) -> Vec<Block> {
    let Some(fullest) = results.iter().rev().max_by_key(|result| result.chances.len()) else {
        return Vec::new();
    };
    let title = format!(
        "Named outcomes: {}",
        excerpt(&results.iter().map(|result| &*result.label).collect::<Vec<_>>().join(", "), 80)
    );
    if let [only] = results {
        return vec![
            Block::Text(format!("**{}**", literal(&only.label))),
            name_bars(&title, &only.chances, 220),
        ];
    }
    let row = |result: &Named| {
        let cells = fullest
            .chances
            .iter()
            .map(|(name, _)| result.chance_of(name).unwrap_or(Chance::Never).in_column(places));
        (Heading::of_series(&result.label, result.series), cells.collect())
    };
    let head = ["Result"].into_iter().chain(fullest.chances.iter().map(|(name, _)| name.as_str()));
    vec![
        side_by_side(&title, results, fullest),
        Block::table("Named outcomes, in figures", Sheet::new(head, results.iter().map(row))),
    ]
}

/// A bar of each result for each name of the fullest.
pub(in crate::report) fn side_by_side(title: &str, results: &[Named], fullest: &Named) -> Block {
    let names: Vec<_> = fullest.chances.iter().map(|(name, _)| name.as_str()).collect();
    let chance = |result: &Named, name: &str| result.chance_of(name).unwrap_or(Chance::Never);
    let (count, width) = (results.len() as f64, 0.86 / results.len() as f64);
    let layers = results.iter().enumerate().flat_map(|(position, result)| {
        let (ink, offset) = (Ink::Series(result.series), (position as f64 - (count - 1.0) / 2.0) * width);
        let bar = |(x, name): (usize, &&str)| Bar {
            x: x as f64 + offset,
            y: chance(result, name).value(),
            ink,
            is_faint: result.is_stale,
        };
        let bars: Vec<_> = names.iter().enumerate().map(bar).collect();
        let points = bars.iter().map(|bar| (bar.x, bar.y)).collect();
        [Layer::Bars { bars, width }, Layer::Markers { points, ink, all: true }]
    });
    let stop = |(x, name): (usize, &&str)| {
        let figure =
            |result: &Named| Figure::new(Some(result.series), &result.label, chance(result, name).percent());
        Stop {
            x: x as f64,
            key: x as i64,
            readout: Readout { title: (*name).to_owned(), lines: results.iter().map(figure).collect() },
        }
    };
    let plot = Plot {
        x: axis_of(&fullest.chances),
        y: Axis::chances(results.iter().flat_map(|result| &result.chances).map(|(_, chance)| chance.value()))
            .titled("chance"),
        layers: layers.collect(),
        stops: names.iter().enumerate().map(stop).collect(),
    };
    let legend = results.iter().map(|result| Heading::of_series(&result.label, result.series));
    Block::chart(title, plot, legend.collect(), Some(240))
}

fn axis_of(names: &[(String, Chance)]) -> Axis {
    Axis::new(
        Scale::Names(names.iter().map(|(name, _)| excerpt(name, 18)).collect()),
        -0.6,
        names.len() as f64 - 0.4,
    )
}

pub(super) fn name_bars(title: &str, names: &[(String, Chance)], height: u16) -> Block {
    let bar = |(x, (_, chance)): (usize, &(String, Chance))| Bar {
        x: x as f64,
        y: chance.value(),
        ink: Ink::Series(x),
        is_faint: false,
    };
    let bars: Vec<_> = names.iter().enumerate().map(bar).collect();
    // A narrow chart has no room for every name, and then the shapes lead to the legend.
    let marker = |bar: &Bar| Layer::Markers { points: vec![(bar.x, bar.y)], ink: bar.ink, all: true };
    let mut layers: Vec<_> = bars.iter().map(marker).collect();
    layers.insert(0, Layer::Bars { bars, width: 1.0 });
    let stop = |(x, (name, chance)): (usize, &(String, Chance))| Stop {
        x: x as f64,
        key: x as i64,
        readout: Readout { title: name.clone(), lines: vec![Figure::of_chance(None, *chance)] },
    };
    let plot = Plot {
        x: axis_of(names),
        y: Axis::chances(names.iter().map(|(_, chance)| chance.value())),
        layers,
        stops: names.iter().enumerate().map(stop).collect(),
    };
    let legend = names
        .iter()
        .enumerate()
        .map(|(series, (name, chance))| Heading::of_series(format!("{name} {}", chance.percent()), series))
        .collect();
    Block::chart(title, plot, legend, Some(height))
}
