//! Things in a circle, with arrows between them.

use std::f64::consts::TAU;

use plotters::style::text_anchor::HPos;
use serde::{Deserialize, Serialize};

use super::pen::{FONT_SIZE, Pen, Point, text_width};
use super::{Figure, Frame, Ink, Readout};
use crate::notation::excerpt;

const NODE_RADIUS: f64 = 11.0;
const NAME_SIZE: f64 = FONT_SIZE + 2.0;

/// With more arrows than this, only the strong ones are labelled.
const MOST_LABELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    /// The name and the series of each node, clockwise from the top.
    pub nodes: Vec<(String, usize)>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub is_strong: bool,
}

impl Ring {
    pub(super) fn draw(&self, pen: &Pen) -> Frame {
        let (width, height) = pen.size();
        // Three nodes leave the bottom of their circle empty, so the ring is fitted to its lowest node.
        let depth = (0..self.nodes.len()).map(|node| self.direction(node).1).fold(0.0, f64::max);
        let tall = ((height - 76.0) / (1.0 + depth)).max(1.0);
        let wide = (width / 2.0 - 46.0).clamp(1.0, 1.5 * tall);
        let frame = Frame { left: width / 2.0 - wide, top: 38.0, width: 2.0 * wide, height: 2.0 * tall };

        for arrow in self
            .arrows
            .iter()
            .filter(|arrow| !arrow.is_strong)
            .chain(self.arrows.iter().filter(|arrow| arrow.is_strong))
        {
            self.draw_arrow(pen, frame, arrow);
        }
        for (node, (name, series)) in self.nodes.iter().enumerate() {
            let ((x, y), (across, down)) = (self.place(frame, node), self.direction(node));
            let name = excerpt(name, 12);
            let half = text_width(&name) * NAME_SIZE / FONT_SIZE / 2.0 + 2.0;
            let at = (
                (x + across * half).min(width - half).max(half),
                y + 24.0 * if down > -0.1 { 1.0 } else { -1.0 },
            );
            pen.marker((x, y), *series, NODE_RADIUS, pen.theme.colour(Ink::Series(*series)));
            pen.text(&name, at, HPos::Center, NAME_SIZE, pen.theme.text);
        }
        frame
    }

    fn draw_arrow(&self, pen: &Pen, frame: Frame, arrow: &Arrow) {
        let (from, to) = (self.place(frame, arrow.from), self.place(frame, arrow.to));
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at =
            |along: f64, aside: f64| (from.0 + dx * along - dy * aside, from.1 + dy * along + dx * aside);
        let (colour, width) =
            if arrow.is_strong { (pen.theme.text, 2.0) } else { (pen.theme.tint(Ink::Muted, 0.75), 1.0) };
        let (tip, head) = (length - NODE_RADIUS - 7.0, 6.0 + 2.5 * width);
        pen.path(&[at(NODE_RADIUS + 7.0, 0.0), at(tip - head, 0.0)], colour, width, 0);
        pen.polygon(&[at(tip, 0.0), at(tip - head, head / 2.3), at(tip - head, -head / 2.3)], colour);
        if arrow.is_strong || self.arrows.len() <= MOST_LABELS {
            let ((x, y), half) = (
                at(length * if arrow.is_strong { 0.46 } else { 0.36 }, 0.0),
                text_width(&arrow.label) / 2.0 + 2.0,
            );
            pen.block(
                Frame { left: x - half, top: y - 8.0, width: 2.0 * half, height: 16.0 },
                pen.theme.paper,
            );
            pen.text(
                &arrow.label,
                (x, y),
                HPos::Center,
                FONT_SIZE,
                if arrow.is_strong { pen.theme.text } else { pen.theme.muted },
            );
        }
    }

    fn direction(&self, node: usize) -> Point {
        let angle = TAU * node as f64 / self.nodes.len() as f64;
        (angle.sin(), -angle.cos())
    }

    pub(super) fn place(&self, frame: Frame, node: usize) -> Point {
        let (across, down) = self.direction(node);
        (frame.left + frame.width * (1.0 + across) / 2.0, frame.top + frame.height * (1.0 + down) / 2.0)
    }

    pub(super) fn inspect(&self, frame: Frame, node: usize) -> Option<(Frame, Readout)> {
        let title = self.nodes.get(node)?.0.clone();
        let line = |arrow: &Arrow| {
            let (name, series) = &self.nodes[arrow.to];
            Figure::new(Some(*series), &format!("beats {name}"), arrow.label.clone())
        };
        let ((x, y), reach) = (self.place(frame, node), NODE_RADIUS + 5.0);
        let lines = self.arrows.iter().filter(|arrow| arrow.from == node).map(line).collect();
        Some((
            Frame { left: x - reach, top: y - reach, width: 2.0 * reach, height: 2.0 * reach },
            Readout { title, lines },
        ))
    }
}
