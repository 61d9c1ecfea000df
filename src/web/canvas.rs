//! Draws a picture on a canvas, at the resolution of the screen and in the colours of the page.

use leptos::prelude::{document, window};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, IntoDrawingArea};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement};

use super::files::{download, download_text};
use crate::chart::{Frame, Picture, Print, Theme};

/// At this scale a file is sharp on most screens, and whole pixels do not show in an SVG.
const EXPORT_SCALE: f64 = 2.0;

/// Draws a picture, and says where its data lies. Nothing is drawn on a canvas that is hidden.
pub fn paint(canvas: &HtmlCanvasElement, picture: &Picture) -> Option<Frame> {
    let (size, scale) = (canvas.get_bounding_client_rect(), window().device_pixel_ratio());
    if size.width() < 1.0 || size.height() < 1.0 {
        return None;
    }
    let pixels = ((size.width() * scale).round() as u32, (size.height() * scale).round() as u32);
    Some(picture.draw(&area(canvas, pixels)?, &theme(scale)?))
}

#[derive(Clone, Copy, PartialEq)]
pub enum ImageFormat {
    Png,
    Svg,
}

/// Saves a chart as a file, in the colours of the page.
pub fn save(print: Print, format: ImageFormat) -> Option<()> {
    let (theme, title) = (theme(EXPORT_SCALE)?, print.title().to_owned());
    if format == ImageFormat::Svg {
        download_text(&title, "svg", "image/svg+xml", &print.svg(&theme));
        return Some(());
    }
    let canvas = new_canvas()?;
    print.draw(&area(&canvas, print.pixels(&theme))?, &theme);
    canvas
        .to_blob(Closure::once_into_js(move |blob: Blob| download(&title, "png", &blob)).unchecked_ref())
        .ok()
}

fn area(
    canvas: &HtmlCanvasElement,
    (width, height): (u32, u32),
) -> Option<DrawingArea<CanvasBackend, Shift>> {
    // Setting the size also clears the canvas and resets its context.
    canvas.set_width(width);
    canvas.set_height(height);
    context(canvas)?.set_line_join("round");
    Some(CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area())
}

fn theme(scale: f64) -> Option<Theme> {
    let style = window().get_computed_style(&document().document_element()?).ok()??;
    // A canvas gives back as `#rrggbb` a colour that was written in any way, such as the minifier's `#fff`.
    let context = context(&new_canvas()?)?;
    let colour = |name: &str| {
        context.set_fill_style_str(&style.get_property_value(name).unwrap_or_default());
        context.fill_style().as_string().unwrap_or_default()
    };
    Some(Theme::from_variables(colour, scale))
}

fn new_canvas() -> Option<HtmlCanvasElement> {
    Some(document().create_element("canvas").ok()?.unchecked_into())
}

fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}
