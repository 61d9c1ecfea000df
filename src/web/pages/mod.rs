//! The pages that draw themselves. Every other page is a report.

mod audit;
mod form;
mod guide;
mod penney;
mod roll;
mod saved;

use leptos::prelude::*;

pub use self::audit::Intake;
use self::audit::LogTester;
use self::form::FormPage;
use self::guide::Guide;
use self::penney::CoinGame;
use self::roll::Calculator;
use super::address::use_link;
use super::report::{LiveReport, ReportView};
use crate::link::Route;
use crate::report::about::FORM_PAGES;

/// The title that the open page has given itself, in place of its usual one.
#[derive(Clone, Copy, Default)]
pub struct OwnTitle(pub RwSignal<Option<String>>);

#[component]
pub fn Page(route: Route) -> impl IntoView {
    match route {
        Route::Roll => view! { <Calculator /> }.into_any(),
        Route::Penney => view! { <CoinGame /> }.into_any(),
        Route::Audit => view! { <LogTester /> }.into_any(),
        Route::Guide => view! { <Guide /> }.into_any(),
        _ if FORM_PAGES.contains(&route) => view! { <FormPage route /> }.into_any(),
        _ => view! { <ReportView report=LiveReport::of_page(use_link()) /> }.into_any(),
    }
}
