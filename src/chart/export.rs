//! A chart that stands alone, with its title and its legend, as a file needs.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::pen::{FONT_SIZE, Pen, text_width};
use super::{Ink, Picture, Theme};
use crate::notation::excerpt;

const WIDTH: f64 = 800.0;
const PICTURE_HEIGHT: f64 = 420.0;
const MARGIN: f64 = 16.0;
const ROW: f64 = 22.0;
const LONGEST_LABEL: usize = 90;

/// plotters writes an SVG font this much smaller than it is asked to.
const SVG_FONT_SHRINKAGE: f64 = 1.24;

pub struct Poster<'a> {
    pub title: &'a str,
    /// Each label with its series, if it has one.
    pub legend: Vec<(Option<usize>, &'a str)>,
    pub picture: &'a Picture,
}

impl Poster<'_> {
    /// Gives the width and height in device pixels.
    pub fn size(&self, theme: &Theme) -> (u32, u32) {
        ((WIDTH * theme.scale) as u32, ((self.top() + PICTURE_HEIGHT + MARGIN) * theme.scale) as u32)
    }

    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, theme: &Theme) {
        let [top, side] = [self.top(), MARGIN].map(|length| (length * theme.scale) as u32);
        self.draw_words(&Pen::on_blank(area, theme));
        self.picture.draw(&area.margin(top, side, side, side), theme);
    }

    fn draw_words(&self, pen: &Pen) {
        let theme = pen.theme;
        pen.text(&short(self.title), (MARGIN, MARGIN + 6.0), HPos::Left, FONT_SIZE + 3.0, theme.text);
        for ((series, label), (x, y)) in self.legend.iter().zip(self.places()) {
            if let Some(series) = series {
                pen.marker((x + 5.0, y), *series, 4.5, theme.colour(Ink::Series(*series)));
            }
            pen.text(&short(label), (x + 15.0, y), HPos::Left, FONT_SIZE, theme.text);
        }
    }

    pub fn svg(&self, theme: &Theme) -> String {
        let (mut svg, theme) = (String::new(), Theme { font_scale: SVG_FONT_SHRINKAGE, ..theme.clone() });
        self.draw(&SVGBackend::with_string(&mut svg, self.size(&theme)).into_drawing_area(), &theme);
        svg
    }

    /// Lays the legend out in rows, and gives the point at which each of its entries starts.
    fn places(&self) -> Vec<(f64, f64)> {
        let (mut x, mut y) = (MARGIN, MARGIN + 8.0 + ROW);
        let place = |(_, label): &(_, &str)| {
            let width = text_width(&short(label)) + 30.0;
            if x > MARGIN && x + width > WIDTH {
                (x, y) = (MARGIN, y + ROW);
            }
            x += width;
            (x - width, y)
        };
        self.legend.iter().map(place).collect()
    }

    fn top(&self) -> f64 {
        self.places().last().map_or(MARGIN + 6.0, |(_, y)| *y) + ROW * 0.75
    }
}

fn short(label: &str) -> String {
    excerpt(label, LONGEST_LABEL)
}
