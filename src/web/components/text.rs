//! Small pieces of running text.

use leptos::either::EitherOf3;
use leptos::prelude::*;

use crate::chart::{MARKERS, SERIES};
use crate::report::prose::{Style, spans};

/// Text in the markup of [`crate::report::prose`]. Whatever a user typed in it is only ever set as text.
#[component]
pub fn Prose(#[prop(into)] text: String) -> impl IntoView {
    let span = |(style, text): (Style, String)| match style {
        Style::Plain => EitherOf3::A(text),
        Style::Strong => EitherOf3::B(view! { <strong>{text}</strong> }),
        Style::Code => EitherOf3::C(view! { <code>{text}</code> }),
    };
    spans(&text).into_iter().map(span).collect_view()
}

/// The error of the moment, if there is one.
#[component]
pub fn Alert(
    #[prop(into)] error: Signal<Option<String>>,
    /// Whether it takes a whole row among controls.
    #[prop(optional)]
    wide: bool,
) -> impl IntoView {
    move || error.get().map(|text| view! { <p class="error" class:wide=wide role="alert"><Prose text /></p> })
}

/// The colour and shape that a series has in charts.
#[component]
pub fn Swatch(series: usize) -> impl IntoView {
    let class = format!("swatch ink-{} shape-{}", series % SERIES, series % MARKERS);
    view! { <span class=class aria-hidden="true"></span> }
}

/// Text after the swatch of its series, if it has one.
#[component]
pub fn MarkedText(series: Option<usize>, text: String) -> impl IntoView {
    (series.map(|series| view! { <Swatch series /> }), text)
}
