//! The one chart frame: two axes, and layers of bars, lines and shading between them.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;
use serde::{Deserialize, Serialize};

use super::pen::{FONT_SIZE, Pen, Point, squeezed, text_width};
use super::{Axis, Frame, Ink, Readout, Scale};

const ROW: f64 = FONT_SIZE + 8.0;
const PIXELS_PER_Y_TICK: f64 = 30.0;

/// Markers closer together than this would hide their line.
const LEAST_MARKER_GAP: f64 = 11.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// The layers are drawn in this order, so the last is on top.
    pub layers: Vec<Layer>,
    /// The places that can be pointed at, from left to right.
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub x: f64,
    /// The number that the page is given when this stop is picked, which is usually its outcome.
    pub key: i64,
    pub readout: Readout,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub x: f64,
    pub y: f64,
    pub ink: Ink,
    /// A faint bar is drawn pale, to set off the others.
    pub is_faint: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layer {
    /// `width` is the room for each bar, along the x axis.
    Bars { bars: Vec<Bar>, width: f64 },
    /// A series is drawn with its own dash pattern.
    Line { points: Vec<Point>, ink: Ink },
    /// A series is drawn with its own shape. Markers that would crowd are left out, unless `all`.
    Markers { points: Vec<Point>, ink: Ink, all: bool },
    /// A pale region with this outline.
    Shade { outline: Vec<Point>, ink: Ink },
    /// An upright line, named above the chart.
    Rule { x: f64, label: String, ink: Ink },
}

impl Plot {
    pub fn bars(&mut self) -> impl Iterator<Item = &mut Bar> {
        self.layers
            .iter_mut()
            .flat_map(|layer| if let Layer::Bars { bars, .. } = layer { &mut bars[..] } else { &mut [] })
    }

    /// Adds an upright line at a number, if that is on the x axis.
    pub(crate) fn ruled(mut self, number: f64, label: String) -> Self {
        let x = if let Scale::Whole { origin } = self.x.scale { number - origin as f64 } else { number };
        self.layers.extend((self.x.low()..=self.x.high()).contains(&x).then_some(Layer::Rule {
            x,
            label,
            ink: Ink::Text,
        }));
        self
    }

    /// Changes the x axis, and leaves out the bars and stops that are then off it.
    pub fn crop(&mut self, x: Axis) {
        let is_on = |value: f64| (x.low()..=x.high()).contains(&value);
        self.stops.retain(|stop| is_on(stop.x));
        for layer in &mut self.layers {
            if let Layer::Bars { bars, .. } = layer {
                bars.retain(|bar| is_on(bar.x));
            }
        }
        self.x = x;
    }

    pub(super) fn draw(&self, pen: &Pen) -> Frame {
        let frame = self.draw_axes(pen);
        let place = |&(x, y): &Point| {
            let (across, up) = (self.x.share(x).clamp(0.0, 1.0), self.y.share(y).clamp(0.0, 1.0));
            (frame.left + across * frame.width, frame.top + (1.0 - up) * frame.height)
        };
        let all = |points: &[Point]| points.iter().map(place).collect::<Vec<_>>();
        let style = |ink: Ink| (pen.theme.colour(ink), if let Ink::Series(index) = ink { index } else { 0 });
        let mut rule_labels: Vec<(f64, f64)> = Vec::new();
        for layer in &self.layers {
            match layer {
                Layer::Bars { bars, width } => {
                    let room = width / (self.x.high() - self.x.low()) * frame.width;
                    let width = if room > 3.0 { (room * 0.86).min(room - 1.0).min(96.0) } else { room };
                    // A few bars that are far apart would be hairlines, so they are given a least width.
                    let width = if bars.len() <= 40 { width.max(3.0) } else { width };
                    for bar in bars {
                        let (x, top) = place(&(bar.x, bar.y));
                        let block = Frame {
                            left: x - width / 2.0,
                            top,
                            width,
                            height: frame.top + frame.height - top,
                        };
                        pen.block(block, pen.theme.tint(bar.ink, if bar.is_faint { 0.35 } else { 1.0 }));
                    }
                }
                Layer::Line { points, ink } => pen.path(&all(points), style(*ink).0, 2.0, style(*ink).1),
                Layer::Markers { points, ink, all: is_all } => {
                    let room =
                        frame.width * self.span_share(points) / points.len().saturating_sub(1).max(1) as f64;
                    let every = if *is_all || room >= LEAST_MARKER_GAP {
                        1
                    } else {
                        (4.0 * LEAST_MARKER_GAP / room.max(0.01)) as usize
                    };
                    let radius = if *is_all && points.len() > 1 { (room * 0.4).clamp(1.5, 3.5) } else { 3.5 };
                    for point in all(points).into_iter().skip(every.min(points.len()) / 2).step_by(every) {
                        pen.marker(point, style(*ink).1, radius + 1.0, pen.theme.paper);
                        pen.marker(point, style(*ink).1, radius, style(*ink).0);
                    }
                }
                Layer::Shade { outline, ink } => pen.polygon(&all(outline), style(*ink).0.mix(0.09)),
                Layer::Rule { x, .. } if !(0.0..=1.0).contains(&self.x.share(*x)) => {}
                Layer::Rule { x, label, ink } => {
                    let (x, half) = (place(&(*x, 0.0)).0, text_width(label) / 2.0 + 3.0);
                    let width = if *ink == Ink::Muted { 1.0 } else { 2.0 };
                    pen.path(&[(x, frame.top), (x, frame.top + frame.height)], style(*ink).0, width, 2);
                    let centre = x.min(pen.size().0 - half).max(half);
                    if rule_labels.iter().all(|(other, room)| (centre - other).abs() > half + room) {
                        rule_labels.push((centre, half));
                        pen.text(
                            label,
                            (centre, frame.top - ROW / 2.0),
                            HPos::Center,
                            FONT_SIZE,
                            style(*ink).0,
                        );
                    }
                }
            }
        }
        frame
    }

    /// The share of the x axis that the points cover.
    fn span_share(&self, points: &[Point]) -> f64 {
        points
            .first()
            .zip(points.last())
            .map_or(0.0, |(first, last)| self.x.share(last.0) - self.x.share(first.0))
    }

    fn draw_axes(&self, pen: &Pen) -> Frame {
        let (width, height) = pen.size();
        let widest =
            |ticks: &[(f64, String)]| ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max);
        let top = ROW + if self.y.title.is_empty() { 0.0 } else { 4.0 };
        let bottom = (height - ROW - 2.0 - if self.x.title.is_empty() { 0.0 } else { ROW }).max(top + 1.0);
        let mut y_ticks = self.y.ticks((bottom - top) / PIXELS_PER_Y_TICK);
        y_ticks.iter_mut().for_each(|(_, label)| *label = squeezed(label, width / 2.0));
        let left = widest(&y_ticks).max(28.0) + 8.0;
        let frame = Frame { left, top, width: (width - left - 6.0).max(1.0), height: bottom - top };

        for (value, label) in &y_ticks {
            let y = bottom - self.y.share(*value) * frame.height;
            pen.block(Frame { top: y, height: 0.0, ..frame }, pen.theme.grid);
            pen.label(label, (left - 6.0, y), HPos::Right);
        }
        pen.block(Frame { top: bottom, height: 1.0, ..frame }, pen.theme.muted);
        let room = widest(&self.x.ticks(frame.width / 30.0)) + 14.0;
        for (value, label) in self.x.ticks(frame.width / room.max(20.0)) {
            let (x, half) = (left + self.x.share(value) * frame.width, text_width(&label) / 2.0);
            pen.block(Frame { left: x - 0.5, top: bottom, width: 1.0, height: 4.0 }, pen.theme.muted);
            pen.label(&label, (x.min(width - half).max(half), bottom + 4.0 + ROW / 2.0), HPos::Center);
        }
        pen.label(&self.x.title, (left + frame.width / 2.0, height - ROW / 2.0), HPos::Center);
        pen.label(&self.y.title, (0.0, ROW / 2.0 - 2.0), HPos::Left);
        frame
    }
}
