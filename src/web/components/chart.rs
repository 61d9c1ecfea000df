//! A chart on a canvas, with a read-out that follows the pointer, a finger or the arrow keys.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;

use super::controls::unique_id;
use super::{CopyButton, Swatch, Table};
use crate::chart::{Frame, Picture, Poster, Spot};
use crate::link::embed;
use crate::report::{Heading, Sheet};
use crate::web::address::Address;
use crate::web::browser::{SizeWatch, hold, watch_media};
use crate::web::canvas::{self, paint};

#[component]
pub fn Chart(
    /// A short name, for screen readers.
    #[prop(into)]
    label: Signal<String>,
    /// What the chart shows, in words, for those who cannot see it.
    #[prop(into)]
    description: Signal<String>,
    #[prop(into)] picture: Signal<Option<Picture>>,
    /// Called with the key of the stop that is clicked, or on which Enter is pressed.
    #[prop(optional, into)]
    on_pick: Option<Callback<i64>>,
    /// Called with the key of whatever is pointed at.
    #[prop(optional, into)]
    on_point: Option<Callback<i64>>,
    /// Whether to offer the same figures as a table, for a chart that has none nearby.
    #[prop(optional)]
    with_table: bool,
    /// For its files and its embed, where the page's own words are missing.
    #[prop(optional, into)]
    legend: Signal<Vec<Heading>>,
) -> impl IntoView {
    let canvas = NodeRef::<Canvas>::new();
    let frame = use_painting(canvas, picture);
    let spot = RwSignal::new(None::<Spot>);

    let spot_at = move |event: &MouseEvent| {
        picture.with(|picture| {
            picture.as_ref()?.spot_at(frame.get()?, event.offset_x().into(), event.offset_y().into())
        })
    };
    let point = move |event: PointerEvent| {
        let found = spot_at(&event);
        spot.maybe_update(|spot| std::mem::replace(spot, found) != found);
    };
    let tell = move |listener: Option<Callback<i64>>, spot: Option<Spot>| {
        if let Some((listener, key)) =
            listener.zip(picture.with_untracked(|picture| picture.as_ref()?.key(spot?)))
        {
            listener.run(key);
        }
    };
    let pick = move |spot| tell(on_pick, spot);
    Effect::new(move || tell(on_point, spot.get()));
    let on_key = move |event: KeyboardEvent| {
        let size = picture.with(|picture| picture.as_ref().map_or((0, 0), Picture::spots));
        match event.key().as_str() {
            "Enter" | " " => pick(spot.get()),
            "Escape" => spot.set(None),
            key => match moved(spot.get(), key, size) {
                Some(next) => spot.set(Some(next)),
                None => return,
            },
        }
        event.prevent_default();
    };

    let readout = move || {
        let (mark, readout) = picture.with(|picture| picture.as_ref()?.inspect(frame.get()?, spot.get()?))?;
        let is_on_left = frame.get().is_some_and(|frame| mark.left < frame.left + frame.width / 2.0);
        let line = |(series, text): (Option<usize>, String)| view! { <p>{series.map(|series| view! { <Swatch series /> })}{text}</p> };
        let px = |length: f64| format!("{length}px");
        Some(view! {
            <div class="cursor" style:left=px(mark.left) style:top=px(mark.top) style:width=px(mark.width) style:height=px(mark.height)></div>
            <div class="readout" class:on-right=is_on_left>
                <strong>{readout.title}</strong>
                {readout.lines.into_iter().map(line).collect_view()}
            </div>
        })
    };
    let save = move |is_svg| {
        let (title, legend) = (label.get(), legend.get());
        let legend = legend.iter().map(|heading| (heading.series, heading.text.as_str())).collect();
        picture.with(|picture| {
            canvas::save(&Poster { title: &title, legend, picture: picture.as_ref()? }, is_svg)
        });
    };
    let address = expect_context::<Address>();
    let is_embedded =
        Memo::new(move |_| address.arrived.with(|fragment| embed::is_of(fragment, &label.get())));
    let description_id = unique_id();
    view! {
        <div class="chart" class:pickable=on_pick.is_some() class:embedded=is_embedded>
            {move || is_embedded.get().then(|| view! { <Legend legend /> })}
            <canvas
                node_ref=canvas
                role="img"
                tabindex="0"
                aria-label=label
                aria-describedby=description_id.clone()
                on:pointerdown=point
                on:pointermove=point
                on:pointerleave=move |event| if event.pointer_type() == "mouse" { spot.set(None) }
                on:click=move |event| pick(spot_at(&event))
                on:keydown=on_key
                on:blur=move |_| spot.set(None)
            ></canvas>
            <p id=description_id hidden>{description} " The arrow keys read out its values."</p>
            <div aria-live="polite">{readout}</div>
            <div class="tools">
                <button title="Download as a PNG image" on:click=move |_| save(false)>"PNG"</button>
                <button title="Download as an SVG image" on:click=move |_| save(true)>"SVG"</button>
                <CopyButton label="Embed link" text=move || embed::link(&address.link(), &label.get()) />
                {with_table.then(|| view! { <Twin label picture /> })}
            </div>
            {move || is_embedded.get().then(|| view! { <a class="origin" target="_blank" href=address.link()>"Open in Dicewright"</a> })}
        </div>
    }
}

#[component]
pub fn Legend(legend: Signal<Vec<Heading>>) -> impl IntoView {
    let key = |heading: Heading| view! { <span>{heading.series.map(|series| view! { <Swatch series /> })}{heading.text}</span> };
    view! { <p class="legend">{move || legend.get().into_iter().map(key).collect_view()}</p> }
}

/// The figures of a chart as a table, which is only built when it is opened.
#[component]
fn Twin(label: Signal<String>, picture: Signal<Option<Picture>>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let sheet =
        Signal::derive(move || picture.with(|picture| picture.as_ref().map(Sheet::twin).unwrap_or_default()));
    view! {
        <details class="twin" on:toggle=move |event: web_sys::Event| is_open.set(event_target::<web_sys::HtmlDetailsElement>(&event).open())>
            <summary>"As a table"</summary>
            {move || is_open.get().then(|| view! { <Table label=format!("{}, as a table", label.get()) sheet /> })}
        </details>
    }
}

/// Paints the picture, and again whenever it, the size, the pixel ratio or the theme changes.
fn use_painting(canvas: NodeRef<Canvas>, picture: Signal<Option<Picture>>) -> RwSignal<Option<Frame>> {
    let (frame, outdated) = (RwSignal::new(None), Trigger::new());
    hold(watch_media("screen and (prefers-color-scheme: dark)", move || outdated.notify()));
    Effect::new(move || hold(canvas.get().map(|canvas| SizeWatch::new(&canvas, move || outdated.notify()))));
    Effect::new(move || {
        outdated.track();
        hold(watch_media(&format!("(resolution: {}dppx)", window().device_pixel_ratio()), move || {
            outdated.notify()
        }));
        let Some(canvas) = canvas.get() else { return };
        picture.with(|picture| match picture {
            Some(picture) => frame.set(paint(&canvas, picture)),
            None => canvas.set_width(0),
        });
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
