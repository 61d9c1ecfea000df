//! Small pieces of running text.

use leptos::prelude::*;

use crate::chart::{MARKERS, SERIES};

/// A message in which `backticks` mark code and **stars** mark the figures that matter.
/// It is only ever made of text nodes.
#[component]
pub fn Prose(#[prop(into)] text: String) -> impl IntoView {
    let plain = |text: &str| {
        let part = |(index, part): (usize, &str)| match index % 2 {
            0 => part.to_owned().into_any(),
            _ => view! { <strong>{part.to_owned()}</strong> }.into_any(),
        };
        text.split("**").enumerate().map(part).collect_view().into_any()
    };
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 0 { plain(part) } else { view! { <code>{part.to_owned()}</code> }.into_any() }
    };
    text.split('`').enumerate().map(part).collect_view()
}

/// The colour and shape that a series has in charts.
#[component]
pub fn Swatch(series: usize) -> impl IntoView {
    view! { <span class=format!("swatch ink-{} shape-{}", series % SERIES, series % MARKERS) aria-hidden="true"></span> }
}
