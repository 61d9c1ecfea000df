//! A chart that stands alone, with its title and its legend, as a file needs.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::pen::{FONT_SIZE, Pen, text_width};
use super::{Ink, Picture, Theme};
use crate::notation::excerpt;

const MARGIN: f64 = 16.0;
const ROW: f64 = 22.0;
const TITLE_SIZE: f64 = FONT_SIZE + 3.0;
const MOST_TITLE_ROWS: usize = 3;
const CREDIT_SIZE: f64 = FONT_SIZE - 2.0;

/// plotters writes an SVG font this much smaller than it is asked to.
const SVG_FONT_SHRINKAGE: f64 = 1.24;

pub struct Poster<'a> {
    pub title: &'a str,
    /// Each label with its series, if it has one.
    pub legend: Vec<(Option<usize>, &'a str)>,
    pub picture: &'a Picture,
}

/// The width of a file, and the height of its picture, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(pub u32, pub u32);

impl Size {
    /// Each size with its name in links, and on the page. The first is the usual one.
    pub const CHOICES: [(&str, &str, Self); 4] = [
        ("", "Article, 800 wide", Self(800, 420)),
        ("column", "Column, 480 wide", Self(480, 300)),
        ("square", "Square, 600 wide", Self(600, 520)),
        ("slide", "Slide, 1200 wide", Self(1200, 600)),
    ];

    pub fn named(name: &str) -> Self {
        Self::CHOICES.iter().find(|(own, ..)| *own == name).unwrap_or(&Self::CHOICES[0]).2
    }
}

/// A poster at one size, with a small line of credit under it unless that is empty.
#[derive(Clone, Copy)]
pub struct Print<'a> {
    poster: &'a Poster<'a>,
    size: Size,
    credit: &'a str,
}

impl Poster<'_> {
    pub fn print<'a>(&'a self, size: Size, credit: &'a str) -> Print<'a> {
        Print { poster: self, size, credit }
    }

    fn plain(&self) -> Print<'_> {
        self.print(Size::named(""), "")
    }

    /// Gives the width and height in device pixels, at the usual size.
    pub fn size(&self, theme: &Theme) -> (u32, u32) {
        self.plain().pixels(theme)
    }

    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, theme: &Theme) {
        self.plain().draw(area, theme);
    }

    pub fn svg(&self, theme: &Theme) -> String {
        self.plain().svg(theme)
    }
}

impl Print<'_> {
    pub fn title(&self) -> &str {
        self.poster.title
    }

    /// Gives the width and height in device pixels.
    pub fn pixels(&self, theme: &Theme) -> (u32, u32) {
        let height = self.top() + f64::from(self.size.1) + self.bottom();
        ((self.width() * theme.scale) as u32, (height * theme.scale) as u32)
    }

    pub fn draw<DB: DrawingBackend>(&self, area: &DrawingArea<DB, Shift>, theme: &Theme) {
        let [top, bottom, side] =
            [self.top(), self.bottom(), MARGIN].map(|length| (length * theme.scale) as u32);
        self.draw_words(&Pen::on_blank(area, theme));
        self.poster.picture.draw(&area.margin(top, bottom, side, side), theme);
    }

    pub fn svg(&self, theme: &Theme) -> String {
        let (mut svg, theme) = (String::new(), Theme { font_scale: SVG_FONT_SHRINKAGE, ..theme.clone() });
        self.draw(&SVGBackend::with_string(&mut svg, self.pixels(&theme)).into_drawing_area(), &theme);
        svg
    }

    fn draw_words(&self, pen: &Pen) {
        let (theme, legend) = (pen.theme, &self.poster.legend);
        for (place, row) in self.title_rows().iter().enumerate() {
            pen.text(row, (MARGIN, MARGIN + 6.0 + ROW * place as f64), HPos::Left, TITLE_SIZE, theme.text);
        }
        for ((series, label), (x, y)) in legend.iter().zip(self.places()) {
            if let Some(series) = series {
                pen.marker((x + 5.0, y), *series, 4.5, theme.colour(Ink::Series(*series)));
            }
            pen.text(&self.fitted(label, FONT_SIZE), (x + 15.0, y), HPos::Left, FONT_SIZE, theme.text);
        }
        if !self.credit.is_empty() {
            let corner = (self.width() - MARGIN, pen.size().1 - MARGIN);
            pen.text(&self.fitted(self.credit, CREDIT_SIZE), corner, HPos::Right, CREDIT_SIZE, theme.muted);
        }
    }

    fn title_rows(&self) -> Vec<String> {
        let letters = self.letters_across(TITLE_SIZE);
        let title = excerpt(self.poster.title, MOST_TITLE_ROWS * letters);
        textwrap::wrap(&title, letters).into_iter().map(String::from).collect()
    }

    /// The middle of the title's last row.
    fn title_end(&self) -> f64 {
        MARGIN + 6.0 + ROW * self.title_rows().len().saturating_sub(1) as f64
    }

    /// Lays the legend out in rows, and gives the point at which each of its entries starts.
    fn places(&self) -> Vec<(f64, f64)> {
        let (mut x, mut y) = (MARGIN, self.title_end() + 2.0 + ROW);
        let place = |(_, label): &(_, &str)| {
            let width = text_width(&self.fitted(label, FONT_SIZE)) + 30.0;
            if x > MARGIN && x + width > self.width() {
                (x, y) = (MARGIN, y + ROW);
            }
            x += width;
            (x - width, y)
        };
        self.poster.legend.iter().map(place).collect()
    }

    fn width(&self) -> f64 {
        self.size.0.into()
    }

    fn top(&self) -> f64 {
        self.places().last().map_or(self.title_end(), |(_, y)| *y) + ROW * 0.75
    }

    fn bottom(&self) -> f64 {
        MARGIN + if self.credit.is_empty() { 0.0 } else { ROW / 2.0 }
    }

    fn fitted(&self, text: &str, font_size: f64) -> String {
        excerpt(text, self.letters_across(font_size))
    }

    /// Words are narrower than the digits that widths are estimated for.
    fn letters_across(&self, font_size: f64) -> usize {
        ((self.width() - 2.0 * MARGIN) / (0.9 * text_width("0") * font_size / FONT_SIZE)) as usize
    }
}
