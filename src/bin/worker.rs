//! The worker's WebAssembly module, which `public/boot.js` loads and starts.

use dicewright::job::bench;
use wasm_bindgen::prelude::*;

fn main() {
    dicewright::worker::serve();
}

/// Lets the benchmark time the very worker that the site uses.
#[wasm_bindgen]
pub fn bench_repeat(source: &str, times: u32) {
    bench::repeat(source, times);
}

/// Lets the benchmark check the worker's answer against its peer's.
#[wasm_bindgen]
pub fn bench_answer(source: &str) -> String {
    bench::answer(source).unwrap_or_else(|message| message)
}

/// Lets the browser tests see what a real panic does. Nothing in the site calls it.
#[wasm_bindgen]
pub fn rehearse_panic() {
    panic!("a rehearsal in the worker");
}
