//! Any plotters back end behind one type, so that the drawing code is compiled once.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

pub type Pixel = (i32, i32);

pub enum Shape {
    Rectangle([Pixel; 2]),
    Circle(Pixel, u32),
    Polygon(Vec<Pixel>),
    Path(Vec<Pixel>),
    /// A dashed path, with the length of a dash and of the gap after it.
    Dashes(Vec<Pixel>, u32, u32),
}

/// Something to draw on. A shape that it refuses is left out, since nothing else could be done about it.
pub trait Surface {
    fn size(&self) -> (u32, u32);
    fn cover(&self, colour: RGBColor);
    fn shape(&self, shape: Shape, style: ShapeStyle);
    fn text(&self, text: &str, style: &TextStyle, at: Pixel);
}

impl<DB: DrawingBackend> Surface for DrawingArea<DB, Shift> {
    fn size(&self) -> (u32, u32) {
        self.dim_in_pixel()
    }

    fn cover(&self, colour: RGBColor) {
        self.fill(&colour).ok();
    }

    fn shape(&self, shape: Shape, style: ShapeStyle) {
        match shape {
            Shape::Rectangle(corners) => self.draw(&Rectangle::new(corners, style)),
            Shape::Circle(centre, radius) => self.draw(&Circle::new(centre, radius, style)),
            Shape::Polygon(corners) => self.draw(&Polygon::new(corners, style)),
            Shape::Path(points) => self.draw(&PathElement::new(points, style)),
            Shape::Dashes(points, dash, gap) => self.draw(&DashedPathElement::new(points, dash, gap, style)),
        }
        .ok();
    }

    fn text(&self, text: &str, style: &TextStyle, at: Pixel) {
        self.draw_text(text, style, at).ok();
    }
}
