//! A chart on a canvas, with a read-out that follows the pointer, a finger or the arrow keys.

use std::rc::Rc;

use leptos::prelude::window;
use web_sys::{Event, HtmlCanvasElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::controls::unique_id;
use super::{Table, button, copy_button, marked_text};
use crate::chart::{Frame, MOST_FIGURES, Picture, Poster, Spot};
use crate::link::embed;
use crate::report::{Heading, Sheet};
use crate::web::address::Address;
use crate::web::browser::{SizeWatch, watch_media};
use crate::web::canvas::{self, paint};
use crate::web::ui::{Element, State, Value, View, effect, el, hold, live, when};

pub struct Chart {
    /// A short name, for screen readers.
    pub label: Value<String>,
    /// What the chart shows, in words, for those who cannot see it.
    pub description: Value<String>,
    pub picture: Value<Option<Picture>>,
    /// For its files and its embed, where the page's own words are missing.
    pub legend: Value<Vec<Heading>>,
    /// Whether to offer the same figures as a table, which is needless if there is one nearby.
    pub with_table: bool,
    /// Called with the key of the stop that is clicked, or on which Enter is pressed.
    pub on_pick: Option<OnKey>,
    /// Called with the key of whatever is pointed at.
    pub on_point: Option<OnKey>,
}

type OnKey = Rc<dyn Fn(i64)>;

impl Chart {
    pub fn new(label: &str, description: Value<String>, picture: Value<Option<Picture>>) -> Self {
        let (label, legend) = (Value::constant(label.to_owned()), Value::constant(Vec::new()));
        Self { label, description, picture, legend, with_table: true, on_pick: None, on_point: None }
    }
}

/// What is drawn, where, and what is pointed at.
#[derive(Clone, Copy)]
struct Surface {
    picture: Value<Option<Picture>>,
    frame: State<Option<Frame>>,
    spot: State<Option<Spot>>,
}

impl From<Chart> for View {
    fn from(chart: Chart) -> Self {
        let Chart { label, description, picture, legend: headings, with_table, on_pick, on_point } = chart;
        let (address, description_id) = (Address::current(), unique_id());
        let surface = Surface { picture, frame: State::new(None), spot: State::new(None) };
        effect(move || surface.tell(&on_point, surface.spot.get()));
        let is_embedded = Value::memo(move || embed::is_of(&address.arrived.read(), &label.read()));
        let root = el("div.chart")
            .class_if("pickable", on_pick.is_some())
            .live_class("embedded", move || is_embedded.get());
        let canvas = surface
            .canvas(on_pick)
            .live_attr("aria-label", move || Some(label.get()))
            .attr("aria-describedby", &description_id);
        let words = el("p").attr("id", &description_id).attr("hidden", "").child(description);
        let save = move |is_svg| {
            let (title, headings, picture) = (label.read(), headings.read(), picture.read());
            let legend = headings.iter().map(|heading| (heading.series, heading.text.as_str())).collect();
            if let Some(picture) = &*picture {
                canvas::save(&Poster { title: &title, legend, picture }, is_svg);
            }
        };
        let shows_table = State::new(false);
        let table_button = || {
            button("As a table", move || shows_table.set(!shows_table.get()))
                .live_aria("aria-expanded", move || shows_table.get())
        };
        let tools = el("div.tools")
            .child(button("PNG", move || save(false)).attr("title", "Download as a PNG image"))
            .child(button("SVG", move || save(true)).attr("title", "Download as an SVG image"))
            .child(copy_button("Embed link", move || embed::link(&address.link(), &label.read())))
            .child(with_table.then(table_button));
        let origin = move || {
            el("a.origin").attr("target", "_blank").attr("href", &address.link()).child("Open in Dicewright")
        };
        root.child(when(move || is_embedded.get(), move || legend(headings)))
            .child(canvas)
            .child(words.child(" The arrow keys read out its values."))
            .child(el("div").attr("aria-live", "polite").child(live(move || surface.readout())))
            .child(tools)
            .child(when(move || shows_table.get(), move || twin(label, picture)))
            .child(when(move || is_embedded.get(), origin))
            .into()
    }
}

pub fn legend(headings: Value<Vec<Heading>>) -> Element {
    let key = |heading: &Heading| el("span").child(marked_text(heading.series, &heading.text));
    el("p.legend").child(live(move || headings.read().iter().map(key).collect::<View>()))
}

/// The figures of a chart as a table.
fn twin(label: Value<String>, picture: Value<Option<Picture>>) -> Element {
    let label = Value::derived(move || format!("{}, as a table", label.read()));
    let sheet = Value::derived(move || Option::as_ref(&picture.read()).map(Sheet::twin).unwrap_or_default());
    el("div.twin").child(Table::new(label, sheet))
}

impl Surface {
    fn canvas(self, on_pick: Option<OnKey>) -> Element {
        let (node, on_enter) = (State::new(None), on_pick.clone());
        self.keep_painted(*node);
        let point = move |event: MouseEvent| self.spot.settle(self.spot_at(&event));
        let leave = move |event: PointerEvent| {
            if event.pointer_type() == "mouse" {
                self.spot.set(None);
            }
        };
        el("canvas")
            .node(node)
            .attr("role", "img")
            .attr("tabindex", "0")
            .on("pointerdown", point)
            .on("pointermove", point)
            .on("pointerleave", leave)
            .on("click", move |event| self.tell(&on_pick, self.spot_at(&event)))
            .on("keydown", move |event| self.on_key(&event, &on_enter))
            .on("blur", move |_: Event| self.spot.set(None))
    }

    fn spot_at(self, event: &MouseEvent) -> Option<Spot> {
        let (x, y) = (event.offset_x().into(), event.offset_y().into());
        Option::as_ref(&self.picture.read())?.spot_at(self.frame.get()?, x, y)
    }

    fn tell(self, listener: &Option<OnKey>, spot: Option<Spot>) {
        let key = self.picture.peek().and_then(|picture| Option::as_ref(&picture)?.key(spot?));
        if let (Some(listener), Some(key)) = (listener, key) {
            listener(key);
        }
    }

    fn on_key(self, event: &KeyboardEvent, on_pick: &Option<OnKey>) {
        let size = Option::as_ref(&self.picture.read()).map_or((0, 0), Picture::spots);
        match event.key().as_str() {
            "Enter" | " " => self.tell(on_pick, self.spot.get()),
            "Escape" => self.spot.set(None),
            key => match moved(self.spot.get(), key, size) {
                Some(next) => self.spot.set(Some(next)),
                None => return,
            },
        }
        event.prevent_default();
    }

    fn readout(self) -> Option<View> {
        let frame = self.frame.get()?;
        let (mark, readout) = Option::as_ref(&self.picture.read())?.inspect(frame, self.spot.get()?)?;
        let Frame { left, top, width, height } = mark;
        let place = format!("left: {left}px; top: {top}px; width: {width}px; height: {height}px");
        let lines = readout
            .lines
            .iter()
            .take(MOST_FIGURES)
            .map(|line| el("p").child(marked_text(line.series, &line.text())));
        let words = el("div.readout")
            .class_if("on-right", left < frame.left + frame.width / 2.0)
            .child(el("strong").child(&readout.title))
            .children(lines);
        Some(el("div.cursor").attr("style", &place).then(words))
    }

    /// Paints the picture, and again whenever it, the size, the pixel ratio or the theme changes.
    fn keep_painted(self, canvas: Value<Option<HtmlCanvasElement>>) {
        let outdated = State::new(());
        let repaint = move || outdated.set(());
        hold(watch_media("screen and (prefers-color-scheme: dark)", repaint));
        effect(move || hold(canvas.get().map(|canvas| SizeWatch::new(&canvas, repaint))));
        effect(move || {
            outdated.read();
            hold(watch_media(&format!("(resolution: {}dppx)", window().device_pixel_ratio()), repaint));
            let Some(canvas) = canvas.get() else { return };
            match &*self.picture.read() {
                Some(picture) => self.frame.set(paint(&canvas, picture)),
                None => canvas.set_width(0),
            }
        });
    }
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
