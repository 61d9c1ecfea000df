//! Small things that the browser provides.

use std::borrow::Cow;
use std::time::Duration;

use leptos::ev::{self, EventDescriptor};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, EventTarget, HtmlTextAreaElement, ResizeObserver, ScrollIntoViewOptions, ScrollLogicalPosition,
};

/// Keeps a listener or an observer alive for as long as the component or the run of the effect that made it.
pub fn hold<T: 'static>(value: T) {
    StoredValue::new_local(value);
}

/// A timeout that is cancelled when it is dropped.
pub struct Timer(Option<TimeoutHandle>);

impl Timer {
    pub fn after(milliseconds: f64, action: impl FnOnce() + 'static) -> Self {
        Self(set_timeout_with_handle(action, Duration::from_millis(milliseconds as u64)).ok())
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some(handle) = self.0 {
            handle.clear();
        }
    }
}

/// An event handler for something that no view draws, such as the window. It is removed when it is dropped.
pub struct Listener {
    target: EventTarget,
    event: Cow<'static, str>,
    handler: Closure<dyn Fn(JsValue)>,
}

impl Listener {
    pub fn new<E: EventDescriptor + 'static>(
        target: &EventTarget,
        event: E,
        handler: impl Fn(E::EventType) + 'static,
    ) -> Self
    where
        E::EventType: From<JsValue>,
    {
        let handler = Closure::<dyn Fn(_)>::new(move |event: JsValue| untrack(|| handler(event.into())));
        target.add_event_listener_with_callback(&event.name(), handler.as_ref().unchecked_ref()).ok();
        Self { target: target.clone(), event: event.name(), handler }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.target
            .remove_event_listener_with_callback(&self.event, self.handler.as_ref().unchecked_ref())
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
        if let Some(observer) = &observer {
            observer.observe(element);
        }
        Self { observer, _handler: handler }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        if let Some(observer) = &self.observer {
            observer.disconnect();
        }
    }
}

/// Whether an event happened in an element that matches a selector.
pub fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
}

/// Whether an element is among figures that are dimmed for being out of date.
pub fn is_dimmed(element: &Element) -> bool {
    element.closest(".stale, .outdated, .unread").ok().flatten().is_some()
}

pub fn is_all_selected(input: &HtmlTextAreaElement) -> bool {
    let length = input.text_length();
    length > 0 && (input.selection_start(), input.selection_end()) == (Ok(Some(0)), Ok(Some(length)))
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

/// Calls back whenever a media query starts or stops matching.
pub fn watch_media(query: &str, on_change: impl Fn() + 'static) -> Option<Listener> {
    Some(Listener::new(window().match_media(query).ok()??.as_ref(), ev::change, move |_| on_change()))
}

/// The time in milliseconds, from some fixed moment.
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

/// Reads from local storage. There is nothing to read if storage is absent or denied.
pub fn load(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Writes to local storage, and says whether that worked. Storage can be absent, denied or full.
pub fn store(key: &str, value: &str) -> bool {
    window().local_storage().ok().flatten().is_some_and(|storage| storage.set_item(key, value).is_ok())
}

/// Calls back whenever another tab may have written to local storage, for as long as the component lives.
pub fn watch_storage(on_change: impl Fn() + Copy + 'static) {
    hold(Listener::new(&window(), ev::storage, move |_| on_change()));
    // A page that the browser has put by for its Back button hears nothing until it is shown again.
    hold(Listener::new(&window(), ev::pageshow, move |_| on_change()));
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

/// Scrolls as little as it takes to show the first element that matches a selector.
pub fn scroll_into_view(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// Moves the focus once the page has changed, for a button that the change removes.
pub fn focus_soon(selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(selector) {
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(true);
            element.unchecked_ref::<web_sys::HtmlElement>().focus_with_options(&options).ok();
        }
    });
}
