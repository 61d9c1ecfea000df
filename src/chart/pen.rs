//! The shapes that every chart is made of, in CSS pixels.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::surface::{Pixel, Shape, Surface};
use super::{Frame, MARKERS, Theme};

pub(super) type Point = (f64, f64);

pub(super) const FONT_SIZE: f64 = 12.0;

/// Estimates a width that is enough for the digits of any system font, so that layout needs no measuring.
pub(super) fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * FONT_SIZE * 0.62
}

/// A text that fits a width. It is cut in the middle, since names often differ only at their ends.
pub(super) fn squeezed(text: &str, width: f64) -> String {
    let (letters, most) = (text.chars().collect::<Vec<_>>(), (width / text_width("0")) as usize);
    if letters.len() <= most {
        return text.to_owned();
    }
    letters[..most / 2].iter().chain(&['…']).chain(&letters[letters.len() - most / 2..]).collect()
}

/// The length of a dash and of the gap after it, for each marker shape but the first, which is solid.
const DASHES: [(f64, f64); MARKERS - 1] = [(8.0, 3.0), (2.0, 3.0), (13.0, 4.0), (5.0, 5.0)];

pub(super) struct Pen<'a> {
    surface: &'a dyn Surface,
    pub theme: &'a Theme,
}

impl<'a> Pen<'a> {
    /// Covers the surface with the colour of the paper.
    pub fn on_blank(surface: &'a dyn Surface, theme: &'a Theme) -> Self {
        surface.cover(theme.paper);
        Self { surface, theme }
    }

    pub fn size(&self) -> Point {
        let (width, height) = self.surface.size();
        (f64::from(width) / self.theme.scale, f64::from(height) / self.theme.scale)
    }

    /// Fills a rectangle. It is never less than a device pixel each way, so that thin bars are not lost.
    pub fn block(&self, frame: Frame, colour: RGBColor) {
        let (left, top) = self.device((frame.left, frame.top));
        let (right, bottom) = self.device((frame.left + frame.width, frame.top + frame.height));
        let corners = [(left, top.min(bottom - 1)), (right.max(left + 1), bottom)];
        self.surface.shape(Shape::Rectangle(corners), colour.filled());
    }

    /// Draws a line in the dash pattern of a series. Pattern 0 is solid.
    pub fn path(&self, points: &[Point], colour: RGBColor, width: f64, pattern: usize) {
        let style = colour.stroke_width(self.length(width));
        let points = self.all(points);
        let shape = match (pattern % MARKERS).checked_sub(1).map(|index| DASHES[index]) {
            None => Shape::Path(points),
            Some((dash, gap)) => Shape::Dashes(points, self.length(dash), self.length(gap)),
        };
        self.surface.shape(shape, style);
    }

    pub fn polygon(&self, points: &[Point], colour: impl Color) {
        self.surface.shape(Shape::Polygon(self.all(points)), colour.filled());
    }

    /// Draws a circle, square, triangle, diamond or wedge, as in the page's legends.
    pub fn marker(&self, (x, y): Point, shape: usize, radius: f64, colour: RGBColor) {
        let corners: &[Point] = match shape % MARKERS {
            0 => {
                let circle = Shape::Circle(self.device((x, y)), self.length(radius));
                return self.surface.shape(circle, colour.filled());
            }
            1 => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            2 => &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
            3 => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            _ => &[(0.0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
        };
        self.polygon(
            &corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect::<Vec<_>>(),
            colour,
        )
    }

    /// Writes text with its middle level with the point.
    pub fn text(&self, text: &str, at: Point, align: HPos, size: f64, colour: RGBColor) {
        let font =
            (FontFamily::Name("system-ui, sans-serif"), size * self.theme.scale * self.theme.font_scale)
                .into_font();
        // An exported SVG file is XML, which has no way to write these characters.
        let text = text.replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ");
        self.surface.text(&text, &font.color(&colour).pos(Pos::new(align, VPos::Center)), self.device(at))
    }

    /// Writes text in the size and colour of an axis.
    pub fn label(&self, text: &str, at: Point, align: HPos) {
        self.text(text, at, align, FONT_SIZE, self.theme.muted)
    }

    fn all(&self, points: &[Point]) -> Vec<Pixel> {
        points.iter().map(|point| self.device(*point)).collect()
    }

    fn device(&self, (x, y): Point) -> Pixel {
        let device = |length: f64| (length * self.theme.scale).round().clamp(-1e6, 1e6) as i32;
        (device(x), device(y))
    }

    fn length(&self, length: f64) -> u32 {
        (length * self.theme.scale).round().max(1.0) as u32
    }
}
