//! Keeps a page's settings and the address bar in step.

use leptos::prelude::{expect_context, provide_context, window};
use wasm_bindgen::JsValue;

use super::browser::{Listener, Timer, is_within, now};
use super::ui::{State, Stored, effect, hold, on_change, untracked};
use crate::link::{PageLink, Route};

/// Safari throws after 100 changes to the history in 30 seconds.
const MS_BETWEEN_WRITES: f64 = 400.0;

/// The address bar, shared by the whole site.
#[derive(Clone, Copy)]
pub struct Address {
    /// The fragment that was last arrived at from outside: a load, a link, back or forward.
    pub arrived: State<String>,
    /// What could not be read from it.
    pub problems: State<Vec<String>>,
    outbox: Stored<Outbox>,
}

#[derive(Default)]
struct Outbox {
    /// Makes the fragment for the settings of the moment, once it is wanted.
    fragment: Option<Box<dyn Fn(usize) -> String>>,
    /// The fragment that the settings were read from, or last written to.
    known: String,
    is_pending: bool,
    is_new_entry: bool,
    last_write: f64,
    timer: Option<Timer>,
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The address up to its fragment.
pub fn prefix() -> String {
    window().location().href().unwrap_or_default().split('#').next().unwrap_or_default().to_owned()
}

impl Address {
    pub fn provide() -> Self {
        let address = Self {
            arrived: State::new(fragment()),
            problems: State::default(),
            outbox: Stored::new(Outbox { known: fragment(), ..Outbox::default() }),
        };
        hold(Listener::new(&window(), "hashchange", move |_| {
            address
                .outbox
                .with(|outbox| (outbox.known, outbox.is_pending, outbox.timer) = (fragment(), false, None));
            address.arrived.set(fragment());
        }));
        // The entry that is being left must hold the latest settings.
        hold(Listener::new(&window(), "click", move |event| {
            if is_within(&event, "a") {
                address.flush();
            }
        }));
        hold(Listener::new(&window(), "beforeunload", move |_| address.flush()));
        provide_context(address);
        address
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Makes the next change a new entry in the history, so that Back returns to the present one.
    pub fn start_entry(self) {
        self.outbox.with(|outbox| outbox.is_new_entry = true);
    }

    /// The whole link to what is on screen.
    pub fn link(self) -> String {
        self.flush();
        let prefix = prefix();
        self.outbox.with(|outbox| {
            format!("{prefix}{}", outbox.fragment.as_ref().map_or_else(fragment, |make| make(prefix.len())))
        })
    }

    fn write_soon(self) {
        let wait = self.outbox.with(|outbox| outbox.last_write + MS_BETWEEN_WRITES - now());
        self.outbox.with(|outbox| {
            outbox.is_pending = true;
            outbox.timer = (wait > 0.0).then(|| Timer::after(wait, move || self.flush()));
        });
        if wait <= 0.0 {
            self.flush();
        }
    }

    fn flush(self) {
        self.outbox.with(|outbox| {
            let (true, Some(make), Ok(history)) = (outbox.is_pending, &outbox.fragment, window().history())
            else {
                return;
            };
            // The address changes a moment before the page is told, and is then no longer these settings'.
            if outbox.known != fragment() {
                return;
            }
            let wanted = make(prefix().len());
            let write = if outbox.is_new_entry {
                web_sys::History::push_state_with_url
            } else {
                web_sys::History::replace_state_with_url
            };
            if wanted == outbox.known || write(&history, &JsValue::NULL, "", Some(&wanted)).is_ok() {
                (outbox.is_pending, outbox.is_new_entry, outbox.last_write) = (false, false, now());
                outbox.known = fragment();
            }
        });
    }
}

/// A page's settings: read from the address on arrival, and written back to it as they change.
pub fn use_link<L: PageLink + 'static>() -> State<L> {
    let address = Address::current();
    let read = move || {
        let (link, problems) = L::from_fragment(&address.arrived.read());
        address.problems.set(problems);
        // The link that was opened stays in the history, as it came.
        address.start_entry();
        link
    };
    let opened = untracked(read);
    let (route, in_address, link) = (opened.route(), Stored::new(opened.clone()), State::new(opened));
    let make = move |prefix| link.peek().map_or_else(fragment, |link| link.to_fragment(prefix));
    address.outbox.with(|outbox| outbox.fragment = Some(Box::new(make)));

    on_change(*address.arrived, move || {
        if Route::of(&address.arrived.read()).unwrap_or_default() == route {
            in_address.replace(read());
            link.set(in_address.get());
        }
    });
    effect(move || {
        if in_address.replace(link.get()) != *link.read() {
            address.problems.settle(Vec::new());
            address.write_soon();
        }
    });
    link
}
