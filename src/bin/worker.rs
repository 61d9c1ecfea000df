//! The Web Worker. It first posts its build id. For each request it then posts numbers, which are
//! progress from 0 to 1, and last a string, which is the reply.

use dicewright::job::{BUILD, Engine, serve};
use dicewright::prob::Meter;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

const MS_BETWEEN_REPORTS: f64 = 50.0;

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let port = scope.clone();
    let post = move |message: JsValue| port.post_message(&message).unwrap_throw();
    post(BUILD.into());

    let mut engine = Engine::default();
    let on_request = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let reported = std::cell::Cell::new(0.0);
        let report = |share: f32| {
            if js_sys::Date::now() - reported.get() >= MS_BETWEEN_REPORTS {
                reported.set(js_sys::Date::now());
                post(share.into());
            }
        };
        report(0.0);
        post(serve(&event.data().as_string().unwrap_or_default(), &mut engine, &Meter::new(&report)).into());
    });
    scope.set_onmessage(Some(on_request.into_js_value().unchecked_ref()));
}
