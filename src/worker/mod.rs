//! The Web Worker, which does the site's calculations. The page's end of it is in `web`.
//!
//! The page posts a request as a list: its bytes, perhaps a `Blob` to read, whether it may take more than a modest
//! amount of memory, and whether it is the spare worker. The worker posts these:
//!
//! | Message | Meaning |
//! |---|---|
//! | `null` | The worker is ready. This is always the first. |
//! | a number | This share of the present step is finished. The first one also acknowledges the request. |
//! | a list | This is the reply: its bytes, and then the flags of [`Remarks`] in their order. |
//! | a string | The worker has panicked with this message, and cannot be used again. |

mod attachment;

use std::cell::Cell;

use js_sys::WebAssembly::Memory;
use js_sys::{Array, ArrayBuffer, Date, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::job::{self, Engine};
use crate::prob::{Meter, memory};

const MS_BETWEEN_REPORTS: f64 = 50.0;

/// A worker whose memory has reached this size has grown. WebAssembly never gives any back.
const BYTES_WHEN_GROWN: f64 = 100e6;

/// The heap of a spare worker, which is only meant for quick requests.
const BYTES_OF_A_SPARE: usize = 20_000_000;

/// Results that took less work than this are not missed when a worker is replaced.
const WORK_WORTH_KEEPING: u64 = 20_000_000;

/// What the page is told with each reply.
#[derive(Clone, Copy, Default)]
pub(crate) struct Remarks {
    /// Something was refused that more memory would allow.
    pub is_short_of_memory: bool,
    /// The reply rests on results that a new worker would be slow to find again.
    pub is_costly: bool,
    pub has_grown: bool,
}

impl Remarks {
    #[cfg(feature = "app")]
    pub fn of(reply: &Array) -> Self {
        let [is_short_of_memory, is_costly, has_grown] = [1, 2, 3].map(|place| reply.get(place).is_truthy());
        Self { is_short_of_memory, is_costly, has_grown }
    }

    fn after(self, bytes: &[u8]) -> Array {
        let flags = [self.is_short_of_memory, self.is_costly, self.has_grown].map(JsValue::from);
        [Uint8Array::from(bytes).into()].iter().chain(&flags).collect()
    }
}

/// Answers the page's requests from now on.
pub fn serve() {
    serve_with(|_| {});
}

/// The same, where `limit_heap` makes every allocation fail that would take the heap past so many bytes.
pub fn serve_with(limit_heap: fn(usize)) {
    std::panic::set_hook(Box::new(|panic| post(&panic.to_string().into())));
    let mut engine = Engine::default();
    let on_request = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let request: Array = event.data().unchecked_into();
        let is_modest = request.get(2).is_falsy();
        memory::set_modest(is_modest);
        let heap = if request.get(3).is_truthy() { BYTES_OF_A_SPARE } else { memory::MODEST_HEAP };
        limit_heap(if is_modest { heap } else { usize::MAX });
        answer(&request, &mut engine);
    });
    scope().set_onmessage(Some(on_request.into_js_value().unchecked_ref()));
    post(&JsValue::NULL);
}

fn answer(request: &Array, engine: &mut Engine) {
    let reported_at = Cell::new(0.0);
    let report = |share: f32| {
        if Date::now() - reported_at.get() >= MS_BETWEEN_REPORTS {
            reported_at.set(Date::now());
            post(&share.into());
        }
    };
    report(0.0);
    let bytes = request.get(0).unchecked_into::<Uint8Array>().to_vec();
    engine.attachment = request.get(1).dyn_into().ok().map(attachment::open);
    let (reply, is_short_of_memory) = memory::watching(|| job::serve(&bytes, engine, &Meter::new(&report)));

    let is_costly = engine.take_work_relied_on() > WORK_WORTH_KEEPING;
    post(
        &Remarks { is_short_of_memory, is_costly, has_grown: memory_taken() > BYTES_WHEN_GROWN }
            .after(&reply),
    );
}

/// The bytes that the worker has taken from the browser.
pub fn memory_taken() -> f64 {
    wasm_bindgen::memory()
        .unchecked_into::<Memory>()
        .buffer()
        .unchecked_into::<ArrayBuffer>()
        .byte_length()
        .into()
}

fn post(message: &JsValue) {
    scope().post_message(message).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
