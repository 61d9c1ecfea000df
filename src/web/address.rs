//! Keeps a page's settings and the address bar in step.

use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::browser::{Listener, Timer, hold, is_within, now};
use super::components::{ChartStyles, two_way};
use crate::link::{PageLink, Route};

/// Safari throws after 100 changes to the history in 30 seconds.
const MS_BETWEEN_WRITES: f64 = 400.0;

/// The address bar, shared by the whole site.
#[derive(Clone, Copy)]
pub struct Address {
    /// The fragment that was last arrived at from outside: a load, a link, back or forward.
    pub arrived: RwSignal<String>,
    /// What could not be read from it.
    pub problems: RwSignal<Vec<String>>,
    /// The number of charts on the page that the link asks to have shown alone, as an embed.
    pub embedded_charts: RwSignal<usize>,
    /// The latest fragment of each page that has been open in this visit.
    visited: RwSignal<Vec<String>>,
    outbox: StoredValue<Outbox, LocalStorage>,
}

/// The change to the address that is waiting to be written.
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
            arrived: RwSignal::new(fragment()),
            problems: RwSignal::default(),
            embedded_charts: RwSignal::new(0),
            visited: RwSignal::new(vec![fragment()]),
            outbox: StoredValue::new_local(Outbox { known: fragment(), ..Outbox::default() }),
        };
        hold(Listener::new(&window(), ev::hashchange, move |_| {
            address.outbox.update_value(|outbox| {
                (outbox.known, outbox.is_pending, outbox.timer) = (fragment(), false, None)
            });
            address.remember();
            address.arrived.set(fragment());
        }));
        // The entry that is being left must hold the latest settings.
        hold(Listener::new(&window(), ev::click, move |event| {
            if is_within(&event, "a") {
                address.flush();
            }
        }));
        hold(Listener::new(&window(), ev::beforeunload, move |_| address.flush()));
        provide_context(address);
        address
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// The fragment that opens a page as it was left, or else afresh.
    pub fn of_page(self, route: Route) -> String {
        let visited = self.visited.read();
        let left = visited.iter().find(|fragment| !fragment.is_empty() && Route::of(fragment) == Some(route));
        left.cloned().unwrap_or_else(|| format!("#/{}", route.name()))
    }

    fn remember(self) {
        let latest = fragment();
        self.visited.update(|visited| {
            visited.retain(|earlier| Route::of(earlier) != Route::of(&latest));
            visited.push(latest);
        });
    }

    /// Makes the next change a new entry in the history, so that Back returns to the present one.
    pub fn start_entry(self) {
        self.flush();
        self.outbox.update_value(|outbox| outbox.is_new_entry = true);
    }

    /// The whole link to what is on screen.
    pub fn link(self) -> String {
        self.flush();
        let prefix = prefix();
        self.outbox.with_value(|outbox| {
            format!("{prefix}{}", outbox.fragment.as_ref().map_or_else(fragment, |make| make(prefix.len())))
        })
    }

    fn write_soon(self) {
        let wait = self.outbox.with_value(|outbox| outbox.last_write + MS_BETWEEN_WRITES - now());
        self.outbox.update_value(|outbox| {
            outbox.is_pending = true;
            outbox.timer = (wait > 0.0).then(|| Timer::after(wait, move || self.flush()));
        });
        if wait <= 0.0 {
            self.flush();
        }
    }

    fn flush(self) {
        self.outbox.update_value(|outbox| {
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
                self.remember();
            }
        });
    }
}

/// A page's settings: read from the address on arrival, and written back to it as they change.
pub fn use_link<L: PageLink + Send + Sync + 'static>() -> RwSignal<L> {
    let address = Address::current();
    let read = move |fragment: &str| {
        let (link, problems) = L::from_fragment(fragment);
        address.problems.set(problems);
        // The link that was opened stays in the history, as it came.
        address.start_entry();
        link
    };
    let opened = read(&address.arrived.get_untracked());
    let route = opened.route();
    // Settings that equal these came from the address or are on their way to it, and need no writing.
    let in_address = StoredValue::new(opened.clone());
    let link = RwSignal::new(opened);
    provide_context(ChartStyles(two_way(
        move || link.read().chart_styles().to_owned(),
        move |styles: String| link.write().set_chart_styles(&styles),
    )));
    let make =
        move |prefix| link.try_with_untracked(|link| link.to_fragment(prefix)).unwrap_or_else(fragment);
    address.outbox.update_value(|outbox| outbox.fragment = Some(Box::new(make)));

    Effect::watch(
        move || address.arrived.get(),
        move |fragment, _, _| {
            if Route::of(fragment).unwrap_or_default() == route {
                in_address.set_value(read(fragment));
                link.set(in_address.get_value());
            }
        },
        false,
    );
    Effect::new(move || {
        let settings = link.get();
        if settings != *in_address.read_value() {
            in_address.set_value(settings);
            address.problems.set(Vec::new());
            address.write_soon();
        }
    });
    link
}
