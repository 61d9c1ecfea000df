//! The Web Worker, which does the site's calculations. The page's end of it is in `web`.
//!
//! The page posts a request as a pair: its bytes, and perhaps a `Blob` to read. The worker posts these:
//!
//! | Message | Meaning |
//! |---|---|
//! | `null` | The worker is ready. This is always the first. |
//! | a number | This share of the present step is finished. The first one also acknowledges the request. |
//! | a `Uint8Array` | This is the reply. |
//! | a string | The worker has panicked with this message, and cannot be used again. |

mod attachment;

use std::cell::Cell;

use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::job::{self, Engine};
use crate::prob::Meter;

const MS_BETWEEN_REPORTS: f64 = 50.0;

/// Answers the page's requests from now on.
pub fn serve() {
    std::panic::set_hook(Box::new(|panic| post(&panic.to_string().into())));
    let mut engine = Engine::default();
    let on_request = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        answer(&event.data().unchecked_into(), &mut engine);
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
    let reply = job::serve(&bytes, engine, &Meter::new(&report));
    post(&Uint8Array::from(&reply[..]));
}

fn post(message: &JsValue) {
    scope().post_message(message).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
