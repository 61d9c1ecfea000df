//! The site: views and the glue to the browser. No mathematics lives here.

mod address;
mod browser;
mod canvas;
mod components;
mod files;
mod jobs;
mod pages;
mod report;
mod shell;
mod ui;
mod worker;

use leptos::prelude::document;

pub use crate::compat::web::*;

pub fn mount(spawn_worker: js_sys::Function) {
    worker::start_with(spawn_worker);
    if let Some(placeholder) = document().get_element_by_id("loading") {
        placeholder.remove();
    }
    ui::mount(shell::shell);
}
