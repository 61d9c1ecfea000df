//! The one table component. A long table holds only the rows near those in view.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;

use super::{CopyButton, Swatch};
use crate::report::{Heading, Sheet};
use crate::web::files::download_text;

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
    top_row: RwSignal<usize>,
    /// A row to bring into view once it has arrived.
    destination: RwSignal<Option<usize>>,
}

impl Scrolling {
    pub fn new() -> Self {
        Self { top_row: RwSignal::new(0), destination: RwSignal::new(None) }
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

#[component]
pub fn Table(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] sheet: Signal<Sheet>,
    #[prop(optional)] scrolling: Option<Scrolling>,
    /// Called with the position in `rows` of a row that is clicked.
    #[prop(optional, into)]
    on_pick: Option<Callback<usize>>,
    /// For a table whose file holds more than its sheet.
    #[prop(optional, into)]
    on_csv: Option<Callback<()>>,
) -> impl IntoView {
    let save = move |_| match on_csv {
        Some(on_csv) => on_csv.run(()),
        None => download_text(&label.get(), "csv", "text/csv", &sheet.with(Sheet::csv)),
    };
    let frame = NodeRef::<Div>::new();
    let marked = Memo::new(move |_| sheet.with(|sheet| sheet.marked));
    let on_scroll = move |_| {
        let total = sheet.with(|sheet| sheet.window.map(|(_, total)| total));
        if let (Some(scrolling), Some(frame), Some(total), None) =
            (scrolling, frame.get(), total, scrolling.and_then(|scrolling| scrolling.destination.get()))
        {
            scrolling.top_row.set((f64::from(frame.scroll_top()) / pitch(total)) as usize);
        }
    };
    Effect::new(move || {
        if let (None, Some(row), Some(frame)) = (scrolling, marked.get(), frame.get()) {
            request_animation_frame(move || {
                frame.set_scroll_top((row.saturating_sub(4) as f64 * ROW_HEIGHT) as i32)
            });
        }
    });
    Effect::new(move || {
        let (Some(scrolling), Some(frame)) = (scrolling, frame.get()) else { return };
        let (held, window) = sheet.with(|sheet| (sheet.rows.len(), sheet.window));
        if let (Some(row), Some((start, total))) = (scrolling.destination.get_untracked(), window)
            && (start..start + held).contains(&row)
        {
            scrolling.destination.set(None);
            let top = start as f64 * pitch(total) + (row - start) as f64 * ROW_HEIGHT;
            request_animation_frame(move || frame.set_scroll_top(top as i32));
        }
    });
    view! {
        <div class="table" class:long=scrolling.is_some() class:pickable=on_pick.is_some() node_ref=frame tabindex="0" role="group" aria-label=label on:scroll=on_scroll>
            {move || contents(sheet.get(), on_pick)}
        </div>
        <div class="tools">
            <button title="Download for a spreadsheet" on:click=save>"CSV"</button>
            <CopyButton label="Copy as Markdown" text=move || sheet.with(Sheet::markdown) />
        </div>
    }
}

fn contents(sheet: Sheet, on_pick: Option<Callback<usize>>) -> impl IntoView {
    let (start, total) = sheet.window.unwrap_or((0, sheet.rows.len()));
    let gap = |rows: usize| {
        (rows > 0).then(|| view! { <tr class="gap" aria-hidden="true" style:height=format!("{}px", rows as f64 * pitch(total))></tr> })
    };
    let (above, below) = (gap(start), gap(total.saturating_sub(start + sheet.rows.len())));
    let row = move |(index, row)| {
        view! {
            <tr aria-rowindex=start + index + 2 class:marked=sheet.marked == Some(index) on:click=move |_| on_pick.iter().for_each(|on_pick| on_pick.run(index))>
                {cells(row)}
            </tr>
        }
    };
    let head = (!sheet.head.is_empty())
        .then(|| sheet.head.into_iter().map(|text| heading(text, "col")).collect_view());
    let row_count = total + 1 + usize::from(sheet.foot.is_some());
    view! {
        <table aria-rowcount=row_count>
            {head.map(|head| view! { <thead><tr aria-rowindex="1">{head}</tr></thead> })}
            <tbody>{above}{sheet.rows.into_iter().enumerate().map(row).collect_view()}{below}</tbody>
            {sheet.foot.map(|foot| view! { <tfoot><tr aria-rowindex=total + 2>{cells(foot)}</tr></tfoot> })}
        </table>
    }
}

fn cells((title, cells): (Heading, Vec<String>)) -> impl IntoView {
    (heading(title, "row"), cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view())
}

fn heading(heading: Heading, scope: &'static str) -> impl IntoView {
    view! { <th scope=scope>{heading.series.map(|series| view! { <Swatch series /> })}{heading.text}</th> }
}
