//! The one table component. A long table holds only the rows near those in view.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;

use super::{Attribution, CopyButton, MarkedText};
use crate::report::{Heading, Sheet, export};
use crate::web::browser::is_dimmed;
use crate::web::files::download_text;

/// The height of a row in the style sheet.
const ROW_HEIGHT: f64 = 32.0;

/// Browsers cannot lay out anything much taller.
const MOST_HEIGHT: f64 = 8_000_000.0;

/// A table of up to this many rows is held whole, so that it can be searched and printed.
const MOST_WHOLE_ROWS: usize = 250;

/// A longer table holds a window of this many rows, which moves by [`WINDOW_STEP`] rows at a time.
const WINDOW_ROWS: usize = 72;
const WINDOW_STEP: usize = 24;

/// A figure of so many characters is set small, on two lines, on a narrow screen. A longer one has been asked for in full.
const LENGTHY_FIGURE: Range<usize> = 18..64;

/// The scroll position of a long table, which decides the rows to ask for.
#[derive(Clone, Copy, Default)]
pub struct Scrolling {
    top_row: RwSignal<usize>,
    /// A row to bring into view once it has arrived.
    destination: RwSignal<Option<usize>>,
}

impl Scrolling {
    /// Brings a row into view, with a few others above it.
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

    /// The rows to ask for, where their number is not known until they have come.
    pub fn open_window(self, total: Option<usize>) -> Range<usize> {
        total.filter(|total| *total > MOST_WHOLE_ROWS).map_or(0..MOST_WHOLE_ROWS, |total| self.window(total))
    }

    /// Notes where the visitor has scrolled to, unless the table is on its way to a destination.
    fn follow(self, frame: &web_sys::Element, sheet: &Sheet) {
        if let (Some((_, total)), None) = (sheet.window, self.destination.get_untracked()) {
            self.top_row.set((f64::from(frame.scroll_top()) / pitch(total)) as usize);
        }
    }

    /// Scrolls to the destination, if the sheet now holds that row.
    fn arrive(self, frame: web_sys::HtmlDivElement, sheet: &Sheet) {
        if let (Some(row), Some((start, total))) = (self.destination.get_untracked(), sheet.window)
            && (start..start + sheet.rows.len()).contains(&row)
        {
            self.destination.set(None);
            scroll_soon(frame, start as f64 * pitch(total) + (row - start) as f64 * ROW_HEIGHT);
        }
    }
}

/// The height that stands for each row that is not held, in a table of `total` rows.
fn pitch(total: usize) -> f64 {
    ROW_HEIGHT.min(MOST_HEIGHT / total as f64)
}

/// Scrolls at the next frame, by when the rows are in place.
fn scroll_soon(frame: web_sys::HtmlDivElement, top: f64) {
    request_animation_frame(move || frame.set_scroll_top(top as i32));
}

#[component]
pub fn Table(
    #[prop(into)] label: Signal<String>,
    #[prop(into)] sheet: Signal<Sheet>,
    /// A long table has this, and its sheet holds only a window of its rows.
    #[prop(optional)]
    scrolling: Option<Scrolling>,
    /// Called when a row is clicked, with its position among the rows of the sheet.
    #[prop(optional, into)]
    on_pick: Option<Callback<usize>>,
    /// Takes over the CSV button, for a table whose file holds more than its sheet.
    #[prop(optional, into)]
    on_csv: Option<Callback<()>>,
    /// Whether each percentage has a bar behind it.
    #[prop(optional)]
    with_bars: bool,
) -> impl IntoView {
    let attribution = Attribution::current();
    let frame = NodeRef::<Div>::new();
    if let Some(scrolling) = scrolling {
        Effect::new(move || {
            if let Some(frame) = frame.get() {
                scrolling.arrive(frame, &sheet.read());
            }
        });
    } else {
        // A table that is held whole keeps its marked row in view.
        let marked = Memo::new(move |_| sheet.read().marked);
        Effect::new(move || {
            if let (Some(frame), Some(row)) = (frame.get(), marked.get()) {
                scroll_soon(frame, row.saturating_sub(4) as f64 * ROW_HEIGHT);
            }
        });
    }
    let on_scroll = move |_| {
        if let (Some(scrolling), Some(frame)) = (scrolling, frame.get()) {
            scrolling.follow(&frame, &sheet.read());
        }
    };
    let is_outdated = move || frame.get().is_some_and(|frame| is_dimmed(&frame));
    let exported = move || if is_outdated() { sheet.get().outdated() } else { sheet.get() };
    let save = move |_| match on_csv {
        Some(on_csv) => on_csv.run(()),
        None => download_text(
            &export::title(&attribution.title_of(&label.read()), is_outdated()),
            "csv",
            "text/csv",
            &exported().csv(),
        ),
    };
    view! {
        <div
            class="table"
            class:pickable=on_pick.is_some()
            class:long=scrolling.is_some()
            node_ref=frame
            tabindex="0"
            role="group"
            aria-label=label
            on:scroll=on_scroll
        >
            {move || view! { <Contents sheet=sheet.get() on_pick with_bars /> }}
        </div>
        <div class="tools">
            <button title="Download for a spreadsheet" on:click=save>"CSV"</button>
            <CopyButton label="Copy as Markdown" text=move || exported().markdown() />
        </div>
    }
}

/// The rows that are held, between two gaps that stand for those that are not.
#[component]
fn Contents(sheet: Sheet, on_pick: Option<Callback<usize>>, with_bars: bool) -> impl IntoView {
    let longest_bar = sheet.greatest_percentage().filter(|_| with_bars);
    let Sheet { head, rows, foot, marked, window } = sheet;
    let (start, total) = window.unwrap_or((0, rows.len()));
    let gap = |rows: usize| {
        let height = format!("{}px", rows as f64 * pitch(total));
        (rows > 0).then(|| view! { <tr class="gap" aria-hidden="true" style:height=height></tr> })
    };
    let (above, below) = (gap(start), gap(total.saturating_sub(start + rows.len())));
    // Screen readers number the rows from 1, and the headings are the first.
    let row = |(index, row): (usize, _)| {
        let pick = move |_| {
            if let Some(on_pick) = on_pick {
                on_pick.run(index);
            }
        };
        view! {
            <tr aria-rowindex=start + index + 2 class:marked=marked == Some(index) on:click=pick>
                {cells(row, longest_bar)}
            </tr>
        }
    };
    let row_count = total + 1 + usize::from(foot.is_some());
    let head = (!head.is_empty()).then(|| head.into_iter().map(|title| heading(title, "col")).collect_view());
    view! {
        <table aria-rowcount=row_count>
            {head.map(|head| view! { <thead><tr aria-rowindex="1">{head}</tr></thead> })}
            <tbody>{above} {rows.into_iter().enumerate().map(row).collect_view()} {below}</tbody>
            {foot.map(|foot| view! { <tfoot><tr aria-rowindex=row_count>{cells(foot, None)}</tr></tfoot> })}
        </table>
    }
}

/// `longest_bar` is the percentage that has the longest bar, if the table has bars.
fn cells((title, cells): (Heading, Vec<String>), longest_bar: Option<f64>) -> impl IntoView {
    let cell = |text: String| {
        let bar = longest_bar
            .zip(Sheet::percentage(&text))
            .map(|(longest, own)| format!("--bar: {:.3}", own / longest));
        let is_figure = || !text.contains(char::is_alphabetic);
        let is_lengthy = LENGTHY_FIGURE.contains(&text.len()) && is_figure();
        view! { <td style=bar class:lengthy=is_lengthy>{text}</td> }
    };
    (heading(title, "row"), cells.into_iter().map(cell).collect_view())
}

fn heading(Heading { text, series }: Heading, scope: &'static str) -> impl IntoView {
    let whole = series.map(|_| text.clone());
    view! { <th scope=scope title=whole><MarkedText series text /></th> }
}
