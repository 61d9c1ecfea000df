//! Charts: plain data in, a picture out, on any plotters back end.
//!
//! Sizes are given in CSS pixels and multiplied by [`Theme::scale`], so that a canvas is drawn at
//! the full resolution of the screen.

mod axis;
mod export;
mod heat;
pub mod lines;
pub mod means;
pub mod odds;
mod pen;
mod plot;
mod ring;
mod surface;
mod theme;
pub mod trials;

pub use axis::{Axis, Scale};
pub use export::{Poster, Print, Size};
pub use heat::{Cell, HeatMap};
pub use plot::{Bar, Layer, Plot, Stop};
pub use ring::{Arrow, Ring};
use serde::{Deserialize, Serialize};
pub use surface::Surface;
pub use theme::{Ink, MARKERS, SERIES, Theme};

use crate::prob::Chance;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picture {
    Plot(Plot),
    Heat(HeatMap),
    Ring(Ring),
}

impl From<Plot> for Picture {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}

/// A place that can be pointed at: a stop of a plot, a cell of a heat map, or a node of a ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub column: usize,
    pub row: usize,
}

/// The room for each named row of a plot, and for its axes.
const ROW_HEIGHT: u32 = 31;
const AXES_HEIGHT: u32 = 84;

/// A read-out with more lines than this would hide its chart.
pub const MOST_FIGURES: usize = 8;

/// What a chart says about a spot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Readout {
    pub title: String,
    pub lines: Vec<Figure>,
}

/// A line of a read-out, and a cell of the chart's table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub series: Option<usize>,
    /// This heads the figure's column. It is empty for the one chance that a chart is about.
    pub name: String,
    pub value: String,
    /// This follows the value in the read-out, but not in the table.
    pub remark: String,
}

impl Figure {
    pub fn new(series: Option<usize>, name: &str, value: String) -> Self {
        Self { series, name: name.to_owned(), value, remark: String::new() }
    }

    /// Makes a figure that reads like "23.1%, about 1 in 4.3".
    pub fn of_chance(series: Option<usize>, chance: Chance) -> Self {
        let value = chance.percent();
        Self { series, name: String::new(), remark: chance.in_words().split_off(value.len()), value }
    }

    pub fn text(&self) -> String {
        format!("{}{}{}{}", self.name, if self.name.is_empty() { "" } else { ": " }, self.value, self.remark)
    }
}

/// Where the data of a drawn chart lies, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Picture {
    pub fn draw(&self, surface: &dyn Surface, theme: &Theme) -> Frame {
        let pen = pen::Pen::on_blank(surface, theme);
        match self {
            Self::Plot(plot) => plot.draw(&pen),
            Self::Heat(heat) => heat.draw(&pen),
            Self::Ring(ring) => ring.draw(&pen),
        }
    }

    /// The number of columns and rows of spots.
    pub fn spots(&self) -> (usize, usize) {
        match self {
            Self::Plot(plot) => (plot.stops.len(), 1),
            Self::Heat(heat) => (heat.columns.len(), heat.rows.len()),
            Self::Ring(ring) => (ring.nodes.len(), 1),
        }
    }

    /// The spot nearest a point.
    pub fn spot_at(&self, frame: Frame, x: f64, y: f64) -> Option<Spot> {
        let (across, down) = ((x - frame.left) / frame.width, (y - frame.top) / frame.height);
        let (columns, rows) = self.spots();
        let index =
            |share: f64, count: usize| Some(((share * count as f64) as usize).min(count.checked_sub(1)?));
        let nearest = |distance: &dyn Fn(usize) -> f64| {
            (0..columns)
                .min_by(|a, b| distance(*a).total_cmp(&distance(*b)))
                .map(|column| Spot { column, row: 0 })
        };
        match self {
            Self::Plot(plot) => nearest(&|stop| (plot.x.share(plot.stops[stop].x) - across).abs()),
            Self::Heat(_) => Some(Spot { column: index(across, columns)?, row: index(down, rows)? }),
            Self::Ring(ring) => {
                nearest(&|node| (ring.place(frame, node).0 - x).hypot(ring.place(frame, node).1 - y))
            }
        }
    }

    /// Gives the number that stands for a spot when it is picked, which is usually its outcome.
    pub fn key(&self, spot: Spot) -> Option<i64> {
        match self {
            Self::Plot(plot) => plot.stops.get(spot.column).map(|stop| stop.key),
            Self::Heat(heat) => heat.cells.get(spot.row)?.get(spot.column).map(|cell| cell.key),
            Self::Ring(_) => None,
        }
    }

    /// The titles of its axes, across and then up, if it has axes.
    pub fn axis_titles(&self) -> Option<[&str; 2]> {
        match self {
            Self::Plot(plot) => Some([&plot.x.title, &plot.y.title]),
            Self::Heat(heat) => Some([&heat.column_title, &heat.row_title]),
            Self::Ring(_) => None,
        }
    }

    /// Gives a title to any axis of chances or of outcomes that has none, as a chart that stands alone needs.
    pub fn with_usual_titles(mut self) -> Self {
        if let Self::Plot(Plot { x, y, .. }) = &mut self
            && matches!(y.scale, Scale::Percent | Scale::LogPercent)
        {
            let usual = [if matches!(x.scale, Scale::Names(_)) { "" } else { "outcome" }, "chance"];
            [x, y]
                .into_iter()
                .zip(usual)
                .filter(|(axis, _)| axis.title.is_empty())
                .for_each(|(axis, title)| axis.title = title.to_owned());
        }
        self
    }

    /// The height in CSS pixels below which some of its rows would lose their labels.
    pub fn least_height(&self) -> u32 {
        match self {
            Self::Plot(Plot { y: Axis { scale: Scale::Names(rows), .. }, .. }) => {
                AXES_HEIGHT + ROW_HEIGHT * rows.len() as u32
            }
            _ => 0,
        }
    }

    /// Gives its axes other titles, but for any that is empty.
    pub fn retitled(mut self, titles: [&str; 2]) -> Self {
        let own = match &mut self {
            Self::Plot(plot) => [&mut plot.x.title, &mut plot.y.title],
            Self::Heat(heat) => [&mut heat.column_title, &mut heat.row_title],
            Self::Ring(_) => return self,
        };
        own.into_iter()
            .zip(titles)
            .filter(|(_, new)| !new.is_empty())
            .for_each(|(own, new)| new.clone_into(own));
        self
    }

    /// Whether it is made of lines, of which any can be left out with no harm to the others.
    pub fn is_of_lines(&self) -> bool {
        matches!(self, Self::Plot(plot) if !plot.layers.iter().any(|layer| matches!(layer, Layer::Bars { .. })))
    }

    /// Leaves out the lines of some series.
    pub fn without(mut self, hidden: &[usize]) -> Self {
        if let Self::Plot(plot) = &mut self {
            plot.layers.retain(|layer| match layer {
                Layer::Line { ink: Ink::Series(series), .. }
                | Layer::Markers { ink: Ink::Series(series), .. } => !hidden.contains(series),
                _ => true,
            });
            for stop in &mut plot.stops {
                stop.readout
                    .lines
                    .retain(|figure| figure.series.is_none_or(|series| !hidden.contains(&series)));
            }
        }
        self
    }

    /// Picks out the bars or cells that have this key.
    pub fn lit(mut self, key: i64) -> Self {
        match &mut self {
            Self::Plot(plot) => {
                let x = plot.stops.iter().find(|stop| stop.key == key).map(|stop| stop.x);
                for bar in plot.bars() {
                    bar.is_faint = Some(bar.x) != x;
                }
            }
            Self::Heat(heat) => {
                for cell in heat.cells.iter_mut().flatten() {
                    cell.is_lit = cell.key == key;
                }
            }
            Self::Ring(_) => {}
        }
        self
    }

    /// The part of the frame that a spot takes, and what to say about it.
    pub fn inspect(&self, frame: Frame, spot: Spot) -> Option<(Frame, Readout)> {
        match self {
            Self::Plot(plot) => {
                let stop = plot.stops.get(spot.column)?;
                Some((
                    Frame { left: frame.left + frame.width * plot.x.share(stop.x), width: 0.0, ..frame },
                    stop.readout.clone(),
                ))
            }
            Self::Heat(heat) => Some((heat.cell_frame(frame, spot), heat.readout(spot)?)),
            Self::Ring(ring) => ring.inspect(frame, spot.column),
        }
    }
}
