//! The site's one WebAssembly module. `public/boot.js` loads it, and starts it as the page or as the worker.

use dicewright::job::bench;
use dicewright::web;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start_page(spawn_worker: js_sys::Function) {
    web::mount(spawn_worker);
}

#[wasm_bindgen]
pub fn start_worker() {
    web::serve();
}

/// For the benchmark, which times the very worker that the site uses.
#[wasm_bindgen]
pub fn bench_repeat(source: &str, times: u32) {
    bench::repeat(source, times);
}

#[wasm_bindgen]
pub fn bench_answer(source: &str) -> String {
    bench::answer(source).unwrap_or_else(|message| message)
}

fn main() {}
