//! Charts: plain data in, a picture out, on any plotters back end.
//!
//! Sizes are given in CSS pixels and multiplied by [`Theme::scale`], so that a canvas is drawn at
//! the full resolution of the screen.

mod axis;
mod heat;
pub mod odds;
mod pen;
mod plot;
mod theme;
pub mod trials;

pub use axis::{Axis, Scale};
pub use heat::{Cell, HeatMap};
pub use plot::{Bar, Layer, Plot, Stop};
use plotters::coord::Shift;
use plotters::prelude::*;
pub use theme::{Ink, MARKERS, SERIES, Theme};

type Drawn<T, DB> = Result<T, DrawingAreaErrorKind<<DB as DrawingBackend>::ErrorType>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    Plot(Plot),
    Heat(HeatMap),
}

/// A place that can be pointed at: a stop of a plot, or a cell of a heat map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub column: usize,
    pub row: usize,
}

/// What a chart says about a spot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readout {
    pub title: String,
    /// Each with the series that it is about, if any.
    pub lines: Vec<(Option<usize>, String)>,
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
    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, theme: &Theme) -> Drawn<Frame, DB> {
        area.fill(&theme.paper)?;
        let pen = pen::Pen { area, theme };
        match self {
            Self::Plot(plot) => plot.draw(&pen),
            Self::Heat(heat) => heat.draw(&pen),
        }
    }

    /// The number of columns and rows of spots.
    pub fn spots(&self) -> (usize, usize) {
        match self {
            Self::Plot(plot) => (plot.stops.len(), 1),
            Self::Heat(heat) => (heat.columns.len(), heat.rows.len()),
        }
    }

    /// The spot nearest a point.
    pub fn spot_at(&self, frame: Frame, x: f64, y: f64) -> Option<Spot> {
        let (across, down) = ((x - frame.left) / frame.width, (y - frame.top) / frame.height);
        let (columns, rows) = self.spots();
        let index =
            |share: f64, count: usize| Some(((share * count as f64) as usize).min(count.checked_sub(1)?));
        match self {
            Self::Plot(plot) => {
                let distance = |column: &usize| (plot.x.share(plot.stops[*column].x) - across).abs();
                (0..columns)
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .map(|column| Spot { column, row: 0 })
            }
            Self::Heat(_) => Some(Spot { column: index(across, columns)?, row: index(down, rows)? }),
        }
    }

    /// What picking a spot means to the page.
    pub fn key(&self, spot: Spot) -> Option<i64> {
        if let Self::Plot(plot) = self { plot.stops.get(spot.column).map(|stop| stop.key) } else { None }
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
        }
    }
}
