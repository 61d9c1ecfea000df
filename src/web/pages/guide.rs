//! The guide is a report that brings a newly chosen recipe into view.

use leptos::prelude::*;

use crate::link::Settings;
use crate::link::params::guide::RECIPE;
use crate::report::Topic;
use crate::web::address::use_link;
use crate::web::browser::scroll_to_top;
use crate::web::report::{Live, ReportView};

#[component]
pub fn Guide() -> impl IntoView {
    let settings = use_link::<Settings>();
    let recipe = Memo::new(move |_| settings.with(|settings| settings.get(RECIPE).to_owned()));
    Effect::watch(move || recipe.get(), |_, _, _| scroll_to_top(), false);
    view! { <ReportView live=Live::new(settings, move || Some(Topic::Page(settings.get()))) /> }
}
