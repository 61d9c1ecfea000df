//! The page's WebAssembly module, which `public/boot.js` loads and starts.

use wasm_bindgen::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
}

/// Draws the site. `spawn_worker` returns a new `Worker` each time that it is called.
#[wasm_bindgen]
pub fn start(spawn_worker: js_sys::Function) {
    dicewright::web::mount(spawn_worker);
}

/// Lets the browser tests see what a real panic does. Nothing in the site calls it.
#[wasm_bindgen]
pub fn rehearse_panic() {
    panic!("a rehearsal in the page");
}
