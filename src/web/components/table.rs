//! The one table component. A long table holds only the rows near those in view.

use std::ops::Range;
use std::rc::Rc;

use leptos::prelude::request_animation_frame;

use super::{button, copy_button, marked_text};
use crate::report::{Heading, Sheet};
use crate::web::files::download_text;
use crate::web::ui::{Element, State, Value, View, effect, el, live};

/// The height of a row in the style sheet.
const ROW_HEIGHT: f64 = 32.0;

/// Browsers cannot lay out anything much taller.
const MOST_HEIGHT: f64 = 8_000_000.0;

/// A table of up to this many rows is held whole, so that it can be searched and printed.
const MOST_WHOLE_ROWS: usize = 250;
const WINDOW_ROWS: usize = 72;
const WINDOW_STEP: usize = 24;

/// The scroll position of a long table, which decides the rows to ask for.
#[derive(Clone, Copy)]
pub struct Scrolling {
    top_row: State<usize>,
    /// A row to bring into view once it has arrived.
    destination: State<Option<usize>>,
}

impl Scrolling {
    pub fn new() -> Self {
        Self { top_row: State::new(0), destination: State::new(None) }
    }

    pub fn go_to(self, row: usize) {
        let top_row = row.saturating_sub(5);
        self.top_row.set(top_row);
        self.destination.set(Some(top_row));
    }

    /// The rows to hold, out of `total`.
    pub fn window(self, total: usize) -> Range<usize> {
        if total <= MOST_WHOLE_ROWS {
            return 0..total;
        }
        let start =
            ((self.top_row.get() / WINDOW_STEP).saturating_sub(1) * WINDOW_STEP).min(total - WINDOW_ROWS);
        start..start + WINDOW_ROWS
    }
}

/// The height that stands for a row that is not held.
fn pitch(total: usize) -> f64 {
    ROW_HEIGHT.min(MOST_HEIGHT / total as f64)
}

pub struct Table {
    pub label: Value<String>,
    pub sheet: Value<Sheet>,
    pub scrolling: Option<Scrolling>,
    /// Called with the position in `rows` of a row that is clicked.
    pub on_pick: Option<Rc<dyn Fn(usize)>>,
    /// For a table whose file holds more than its sheet.
    pub on_csv: Option<Box<dyn Fn()>>,
}

/// A table with nothing special about it.
pub fn table(label: &str, sheet: impl Fn() -> Sheet + 'static) -> View {
    Table::new(Value::constant(label.to_owned()), Value::derived(sheet)).into()
}

impl Table {
    pub fn new(label: Value<String>, sheet: Value<Sheet>) -> Self {
        Self { label, sheet, scrolling: None, on_pick: None, on_csv: None }
    }
}

impl From<Table> for View {
    fn from(Table { label, sheet, scrolling, on_pick, on_csv }: Table) -> Self {
        let save = move || match &on_csv {
            Some(on_csv) => on_csv(),
            None => download_text(&label.read(), "csv", "text/csv", &sheet.read().csv()),
        };
        let frame = el("div.table")
            .class_if("pickable", on_pick.is_some())
            .attr("tabindex", "0")
            .attr("role", "group")
            .live_attr("aria-label", move || Some(label.get()))
            .child(live(move || contents(&sheet.read(), on_pick.as_ref())));
        let tools = el("div.tools")
            .child(button("CSV", save).attr("title", "Download for a spreadsheet"))
            .child(copy_button("Copy as Markdown", move || sheet.read().markdown()));
        match scrolling {
            Some(scrolling) => windowed(frame, sheet, scrolling),
            None => following_mark(frame, sheet),
        }
        .then(tools)
    }
}

fn scroll_soon(frame: web_sys::Element, top: f64) {
    request_animation_frame(move || frame.set_scroll_top(top as i32));
}

/// Keeps the marked row in view.
fn following_mark(frame: Element, sheet: Value<Sheet>) -> Element {
    let (node, marked) = (State::new(None), Value::memo(move || sheet.read().marked));
    effect(move || {
        if let (Some(row), Some(node)) = (marked.get(), node.get()) {
            scroll_soon(node, row.saturating_sub(4) as f64 * ROW_HEIGHT);
        }
    });
    frame.node(node)
}

fn windowed(frame: Element, sheet: Value<Sheet>, Scrolling { top_row, destination }: Scrolling) -> Element {
    let node = State::new(None);
    effect(move || {
        let (sheet, row) = (sheet.read(), destination.peek().and_then(|row| *row));
        if let (Some(node), Some(row), Some((start, total))) = (node.get(), row, sheet.window)
            && (start..start + sheet.rows.len()).contains(&row)
        {
            destination.set(None);
            scroll_soon(node, start as f64 * pitch(total) + (row - start) as f64 * ROW_HEIGHT);
        }
    });
    frame.class("long").node(node).on_node("scroll", move |node: web_sys::Element| {
        if let (Some((_, total)), None) = (sheet.read().window, destination.get()) {
            top_row.set((f64::from(node.scroll_top()) / pitch(total)) as usize);
        }
    })
}

fn contents(sheet: &Sheet, on_pick: Option<&Rc<dyn Fn(usize)>>) -> Element {
    let (start, total) = sheet.window.unwrap_or((0, sheet.rows.len()));
    let gap = |rows: usize| {
        let height = format!("height: {}px", rows as f64 * pitch(total));
        (rows > 0).then(|| el("tr.gap").attr("aria-hidden", "true").attr("style", &height))
    };
    let body_row = |(index, cells)| {
        let row = row(start + index + 2, cells).class_if("marked", sheet.marked == Some(index));
        match on_pick.cloned() {
            Some(on_pick) => row.on_click(move || on_pick(index)),
            None => row,
        }
    };
    let head = (!sheet.head.is_empty())
        .then(|| el("thead").child(numbered(1).children(sheet.head.iter().map(|text| heading(text, "col")))));
    let body = el("tbody")
        .child(gap(start))
        .children(sheet.rows.iter().enumerate().map(body_row))
        .child(gap(total.saturating_sub(start + sheet.rows.len())));
    el("table")
        .attr("aria-rowcount", &(total + 1 + usize::from(sheet.foot.is_some())).to_string())
        .child(head)
        .child(body)
        .child(sheet.foot.as_ref().map(|foot| el("tfoot").child(row(total + 2, foot))))
}

fn numbered(number: usize) -> Element {
    el("tr").attr("aria-rowindex", &number.to_string())
}

fn row(number: usize, (title, cells): &(Heading, Vec<String>)) -> Element {
    cells
        .iter()
        .fold(numbered(number).child(heading(title, "row")), |row, cell| row.child(el("td").child(cell)))
}

fn heading(heading: &Heading, scope: &str) -> Element {
    el("th").attr("scope", scope).child(marked_text(heading.series, &heading.text))
}
