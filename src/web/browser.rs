//! Small things that the browser provides.

use std::time::Duration;

use leptos::prelude::{TimeoutHandle, set_timeout_with_handle, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, EventTarget, ResizeObserver};

/// A timeout that is cancelled when it is dropped.
pub struct Timer(Option<TimeoutHandle>);

impl Timer {
    pub fn after(milliseconds: f64, action: impl FnOnce() + 'static) -> Self {
        Self::start(milliseconds, Box::new(action))
    }

    fn start(milliseconds: f64, action: Box<dyn FnOnce()>) -> Self {
        Self(set_timeout_with_handle(action, Duration::from_millis(milliseconds as u64)).ok())
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.iter().for_each(TimeoutHandle::clear);
    }
}

/// An event handler that is removed when it is dropped.
pub struct Listener {
    target: EventTarget,
    event: &'static str,
    handler: Closure<dyn Fn(web_sys::Event)>,
}

impl Listener {
    pub fn new(
        target: &EventTarget,
        event: &'static str,
        handler: impl Fn(web_sys::Event) + 'static,
    ) -> Self {
        Self::start(target, event, Box::new(handler))
    }

    fn start(target: &EventTarget, event: &'static str, handler: Box<dyn Fn(web_sys::Event)>) -> Self {
        let handler = Closure::<dyn Fn(_)>::new(handler);
        target.add_event_listener_with_callback(event, handler.as_ref().unchecked_ref()).ok();
        Self { target: target.clone(), event, handler }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.target
            .remove_event_listener_with_callback(self.event, self.handler.as_ref().unchecked_ref())
            .ok();
    }
}

/// Calls back when an element changes size, until it is dropped.
pub struct SizeWatch {
    observer: Option<ResizeObserver>,
    _handler: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(element: &Element, on_resize: impl Fn() + 'static) -> Self {
        let handler = Closure::<dyn Fn()>::new(on_resize);
        let observer = ResizeObserver::new(handler.as_ref().unchecked_ref()).ok();
        observer.iter().for_each(|observer| observer.observe(element));
        Self { observer, _handler: handler }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }
}

/// Calls back when a promise is kept or broken.
pub fn after(promise: js_sys::Promise, on_settled: impl FnOnce(Option<JsValue>) + 'static) {
    fn wait(promise: js_sys::Promise, on_settled: Box<dyn FnOnce(Option<JsValue>)>) {
        spawn_local(async move { on_settled(JsFuture::from(promise).await.ok()) });
    }
    wait(promise, Box::new(on_settled));
}

/// Whether an event happened in an element that matches a selector.
pub fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

/// Calls back whenever a media query starts or stops matching.
pub fn watch_media(query: &str, on_change: impl Fn() + 'static) -> Option<Listener> {
    Some(Listener::new(window().match_media(query).ok()??.as_ref(), "change", move |_| on_change()))
}

/// Milliseconds from some fixed moment.
pub fn now() -> f64 {
    js_sys::Date::now()
}

/// A seed that is short enough to read in a link.
pub fn fresh_seed() -> u64 {
    getrandom::u32().map_or(now() as u64, u64::from)
}

/// The byte offset of a position that the DOM gives in UTF-16 units.
pub fn byte_offset(text: &str, units: u32) -> usize {
    let mut seen = 0;
    let is_reached = |c: char| {
        seen += c.len_utf16();
        seen > units as usize
    };
    text.find(is_reached).unwrap_or(text.len())
}

/// Nothing if storage is absent or denied.
pub fn load(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Says whether it worked; storage can be absent, denied or full.
pub fn store(key: &str, value: &str) -> bool {
    window().local_storage().ok().flatten().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

pub fn prefers_reduced_motion() -> bool {
    window()
        .match_media("(prefers-reduced-motion: reduce)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches())
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}
