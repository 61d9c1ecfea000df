//! One folder or file for each page.

mod roll;

use leptos::prelude::*;

use crate::link::Route;

pub struct About {
    pub title: &'static str,
    /// What a visitor comes to the page to find out.
    pub question: &'static str,
}

pub fn about(route: Route) -> About {
    let (title, question) = match route {
        Route::Roll => ("Dice calculator", "What are the odds of my roll?"),
    };
    About { title, question }
}

pub fn view(route: Route) -> AnyView {
    match route {
        Route::Roll => view! { <roll::Calculator /> }.into_any(),
    }
}
