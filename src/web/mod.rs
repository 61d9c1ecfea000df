//! The site: Leptos views and the glue to the browser. Its figures and sentences come from [`crate::report`].

mod address;
mod browser;
mod canvas;
mod components;
mod files;
mod jobs;
mod pages;
mod report;
mod shell;
mod worker;

use leptos::prelude::document;

pub use crate::compat::web::*;

pub fn mount(spawn_worker: js_sys::Function) {
    worker::start_with(spawn_worker);
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    leptos::mount::mount_to_body(shell::Shell);
}
