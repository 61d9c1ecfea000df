//! Small pieces of running text.

use crate::chart::{MARKERS, SERIES};
use crate::report::prose::{Style, spans};
use crate::web::ui::{Element, Value, View, el, live};

/// Text in the markup of [`crate::report::prose`].
pub fn prose(text: &str) -> View {
    let span = |(style, text): (Style, String)| match style {
        Style::Plain => View::from(text),
        Style::Strong => el("strong").child(text).into(),
        Style::Code => el("code").child(text).into(),
    };
    spans(text).into_iter().map(span).collect()
}

pub fn note(contents: impl Into<View>) -> Element {
    el("p.note").child(contents)
}

/// A result's name in a sentence.
pub fn label(text: &str) -> Element {
    el("span.label").child(text)
}

pub fn alert(contents: impl Into<View>) -> Element {
    el("p.error").attr("role", "alert").child(contents)
}

/// The error of the moment, if there is one.
pub fn alerts(error: Value<Option<String>>) -> View {
    live(move || error.read().as_deref().map(|text| alert(prose(text))))
}

/// The colour and shape that a series has in charts.
pub fn swatch(series: usize) -> Element {
    el("span.swatch")
        .class(&format!("ink-{} shape-{}", series % SERIES, series % MARKERS))
        .attr("aria-hidden", "true")
}

/// Text after the swatch of its series, if it has one.
pub fn marked_text(series: Option<usize>, text: &str) -> View {
    series.map_or_else(|| text.into(), |series| swatch(series).then(text))
}
