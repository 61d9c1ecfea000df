//! Small pieces of running text.

use leptos::prelude::*;

use crate::chart::{MARKERS, SERIES};
use crate::report::prose::{self, Style};

/// Text in the markup of [`prose`]. It is only ever made of text nodes.
#[component]
pub fn Prose(#[prop(into)] text: String) -> impl IntoView {
    let span = |(style, text): (Style, String)| match style {
        Style::Plain => text.into_any(),
        Style::Strong => view! { <strong>{text}</strong> }.into_any(),
        Style::Code => view! { <code>{text}</code> }.into_any(),
    };
    prose::spans(&text).into_iter().map(span).collect_view()
}

/// The colour and shape that a series has in charts.
#[component]
pub fn Swatch(series: usize) -> impl IntoView {
    view! { <span class=format!("swatch ink-{} shape-{}", series % SERIES, series % MARKERS) aria-hidden="true"></span> }
}
