//! The worker's WebAssembly module, which `public/boot.js` loads and starts.

use dicewright::job::bench;
use wasm_bindgen::prelude::*;

/// It counts what is really held, and so can stop a job that every estimate has let through.
#[cfg(target_family = "wasm")]
#[global_allocator]
static HEAP: cap::Cap<talc::wasm::WasmDynamicTalc> =
    cap::Cap::new(talc::wasm::new_wasm_dynamic_allocator(), usize::MAX);

fn main() {
    #[cfg(target_family = "wasm")]
    dicewright::worker::serve_with(|bytes| HEAP.set_limit(bytes).unwrap_or_default());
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

/// Lets the benchmark time a text in any dialect. It gives NaN for a mistake, and infinity for a refusal.
#[wasm_bindgen]
pub fn bench_mean(source: &str, dialect: &str) -> f64 {
    bench::mean(source, dialect)
        .unwrap_or_else(|(_, is_past_limits)| if is_past_limits { f64::INFINITY } else { f64::NAN })
}

/// Lets the browser tests see how much memory the worker has taken.
#[wasm_bindgen]
pub fn memory_taken() -> f64 {
    dicewright::worker::memory_taken()
}

/// Lets the browser tests see what a real panic does. Nothing in the site calls it.
#[wasm_bindgen]
pub fn rehearse_panic() {
    panic!("a rehearsal in the worker");
}
