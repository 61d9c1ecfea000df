//! The guide is a report that brings a newly chosen recipe into view.

use leptos::prelude::*;

use crate::link::params::guide::RECIPE;
use crate::web::address::use_link;
use crate::web::browser::scroll_to_top;
use crate::web::report::{LiveReport, ReportView, parameter};

#[component]
pub fn Guide() -> impl IntoView {
    let settings = use_link();
    let (recipe, _) = parameter(settings, RECIPE.name);
    Effect::watch(move || recipe.get(), |_, _, _| scroll_to_top(), false);
    view! { <ReportView report=LiveReport::of_page(settings) /> }
}
