//! The worker's end. A request is a pair: its bytes, and perhaps a `Blob`. For each it posts numbers, which are
//! progress from 0 to 1, and last the bytes of the reply. Its very first message says that it is ready.

use std::cell::Cell;
use std::io::{self, Read};

use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use crate::job::{self, Engine};
use crate::prob::Meter;

const MS_BETWEEN_REPORTS: f64 = 50.0;

/// Each read of a blob is a round trip to the browser, so they are made few and large.
const BYTES_PER_READ: usize = 1 << 20;

/// The part of a blob that has not been read yet.
struct Unread {
    blob: Blob,
    from: f64,
}

impl Read for Unread {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.blob.slice_with_f64_and_f64(self.from, self.from + buffer.len() as f64);
        let bytes = piece.and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece));
        let bytes = Uint8Array::new(
            &bytes.map_err(|_| io::Error::other("it may have changed since it was chosen"))?.into(),
        );
        bytes.copy_to(&mut buffer[..bytes.length() as usize]);
        self.from += f64::from(bytes.length());
        Ok(bytes.length() as usize)
    }
}

pub fn serve() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let port = scope.clone();
    let post = move |message: JsValue| port.post_message(&message).unwrap_throw();
    post(JsValue::NULL);

    let mut engine = Engine::default();
    let on_request = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let reported = Cell::new(0.0);
        let report = |share: f32| {
            if Date::now() - reported.get() >= MS_BETWEEN_REPORTS {
                reported.set(Date::now());
                post(share.into());
            }
        };
        report(0.0);
        let request: Array = event.data().unchecked_into();
        if let Ok(blob) = request.get(1).dyn_into::<Blob>() {
            let size = blob.size() as u64;
            engine.attachment = Some((
                Box::new(io::BufReader::with_capacity(BYTES_PER_READ, Unread { blob, from: 0.0 })),
                size,
            ));
        }
        let reply = job::serve(
            &request.get(0).unchecked_into::<Uint8Array>().to_vec(),
            &mut engine,
            &Meter::new(&report),
        );
        post(Uint8Array::from(&reply[..]).into());
    });
    scope.set_onmessage(Some(on_request.into_js_value().unchecked_ref()));
}
