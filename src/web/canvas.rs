//! Draws a picture on a canvas, at the resolution of the screen and in the colours of the page.

use leptos::prelude::window;
use plotters::prelude::IntoDrawingArea;
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::chart::{Frame, Picture, Theme};

/// Nothing is drawn on a canvas that is hidden.
pub fn paint(canvas: &HtmlCanvasElement, picture: &Picture) -> Option<Frame> {
    let (size, scale) = (canvas.get_bounding_client_rect(), window().device_pixel_ratio());
    if size.width() < 1.0 || size.height() < 1.0 {
        return None;
    }
    // Setting the size also clears the canvas and resets its context.
    canvas.set_width((size.width() * scale).round() as u32);
    canvas.set_height((size.height() * scale).round() as u32);
    canvas.get_context("2d").ok()??.unchecked_into::<CanvasRenderingContext2d>().set_line_join("round");

    let style = window().get_computed_style(canvas).ok()??;
    let theme = Theme::from_variables(|name| style.get_property_value(name).unwrap_or_default(), scale);
    picture.draw(&CanvasBackend::with_canvas_object(canvas.clone())?.into_drawing_area(), &theme).ok()
}
