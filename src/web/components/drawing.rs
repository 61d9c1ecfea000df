//! A picture on a canvas, with a read-out that follows the pointer, a finger or the arrow keys.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;

use super::MarkedText;
use super::controls::unique_id;
use crate::chart::{Figure, Frame, MOST_FIGURES, Picture, Spot};
use crate::web::browser::{SizeWatch, hold, watch_media};
use crate::web::canvas;

/// The canvas itself, with its description and the read-out of whatever is pointed at.
#[component]
pub fn Drawing(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] description: Signal<String>,
    #[prop(into)] picture: Signal<Option<Picture>>,
    on_pick: Option<Callback<i64>>,
    on_point: Option<Callback<i64>>,
) -> impl IntoView {
    let canvas = NodeRef::<Canvas>::new();
    let frame = use_painting(canvas, picture);
    let spot = RwSignal::new(None);

    let spot_at = move |event: &MouseEvent| {
        picture.read().as_ref()?.spot_at(frame.get()?, event.offset_x().into(), event.offset_y().into())
    };
    let tell = move |listener: Option<Callback<i64>>, spot: Option<Spot>| {
        let key = spot.and_then(|spot| picture.read().as_ref()?.key(spot));
        if let (Some(listener), Some(key)) = (listener, key) {
            listener.run(key);
        }
    };
    let point = move |next: Option<Spot>| {
        if next != spot.get() {
            spot.set(next);
            tell(on_point, next);
        }
    };
    // A finger leaves as soon as it is lifted, and its read-out should stay.
    let on_leave = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" {
            spot.set(None);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let size = picture.read().as_ref().map_or((0, 0), Picture::spots);
        match event.key().as_str() {
            "Enter" | " " => tell(on_pick, spot.get()),
            "Escape" => spot.set(None),
            key => match moved(spot.get(), key, size) {
                Some(next) => point(Some(next)),
                None => return,
            },
        }
        event.prevent_default();
    };
    let description_id = unique_id();
    view! {
        <canvas
            node_ref=canvas
            role="img"
            tabindex="0"
            aria-label=label
            aria-describedby=description_id.clone()
            on:pointerdown=move |event| point(spot_at(&event))
            on:pointermove=move |event| point(spot_at(&event))
            on:pointerleave=on_leave
            on:click=move |event| tell(on_pick, spot_at(&event))
            on:keydown=on_key
            on:blur=move |_| spot.set(None)
        ></canvas>
        <p id=description_id hidden>{description} " The arrow keys read out its values."</p>
        <div aria-live="polite">{move || readout(picture.read().as_ref()?, frame.get()?, spot.get()?)}</div>
    }
}

/// A cursor over a spot, and the spot's figures on whichever side of the chart it is not.
fn readout(picture: &Picture, frame: Frame, spot: Spot) -> Option<impl IntoView + use<>> {
    let (Frame { left, top, width, height }, readout) = picture.inspect(frame, spot)?;
    let place = format!("left: {left}px; top: {top}px; width: {width}px; height: {height}px");
    let is_spot_on_left = left < frame.left + frame.width / 2.0;
    let line = |figure: Figure| view! { <p><MarkedText series=figure.series text=figure.text() /></p> };
    Some(view! {
        <div class="cursor" style=place></div>
        <div class="readout" class:on-right=is_spot_on_left>
            <strong>{readout.title}</strong>
            {readout.lines.into_iter().take(MOST_FIGURES).map(line).collect_view()}
        </div>
    })
}

/// Paints the picture, and again whenever it, the size, the pixel ratio or the theme changes.
///
/// The signal says where on the canvas the data was last drawn.
fn use_painting(canvas: NodeRef<Canvas>, picture: Signal<Option<Picture>>) -> ReadSignal<Option<Frame>> {
    let ((frame, set_frame), outdated) = (signal(None), Trigger::new());
    let repaint = move || outdated.notify();
    hold(watch_media("screen and (prefers-color-scheme: dark)", repaint));
    Effect::new(move || hold(canvas.get().map(|canvas| SizeWatch::new(&canvas, repaint))));
    Effect::new(move || {
        outdated.track();
        hold(watch_media(&format!("(resolution: {}dppx)", window().device_pixel_ratio()), repaint));
        let Some(canvas) = canvas.get() else { return };
        match &*picture.read() {
            Some(picture) => set_frame.set(canvas::paint(&canvas, picture)),
            None => canvas.set_width(0),
        }
    });
    frame
}

/// The spot that a key moves to, if it is one that moves.
fn moved(spot: Option<Spot>, key: &str, (columns, rows): (usize, usize)) -> Option<Spot> {
    let page = (columns / 10).max(1) as isize;
    let (across, down) = match key {
        "ArrowLeft" => (-1, 0),
        "ArrowRight" => (1, 0),
        "ArrowUp" if rows > 1 => (0, -1),
        "ArrowDown" if rows > 1 => (0, 1),
        "PageUp" => (-page, 0),
        "PageDown" => (page, 0),
        "Home" => (isize::MIN, 0),
        "End" => (isize::MAX, 0),
        _ => return None,
    };
    let Some(Spot { column, row }) = spot.or((key == "End").then(Spot::default)) else {
        return Some(Spot::default());
    };
    Some(Spot {
        column: column.saturating_add_signed(across).min(columns.checked_sub(1)?),
        row: row.saturating_add_signed(down).min(rows.checked_sub(1)?),
    })
}
