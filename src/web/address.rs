//! Keeps a page's settings and the address bar in step.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};

use super::browser::{Listener, Timer, hold, now};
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
    outbox: StoredValue<Outbox, LocalStorage>,
}

#[derive(Default)]
struct Outbox {
    /// Makes the fragment for the settings of the moment, once it is wanted.
    fragment: Option<Box<dyn Fn(usize) -> String>>,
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
            outbox: StoredValue::new_local(Outbox::default()),
        };
        hold(Listener::new(&window(), "hashchange", move |_| {
            address.outbox.update_value(|outbox| (outbox.is_pending, outbox.timer) = (false, None));
            address.arrived.set(fragment());
        }));
        // The entry that is being left must hold the latest settings.
        hold(Listener::new(&window(), "click", move |event| {
            let element = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
            if element.and_then(|element| element.closest("a").ok().flatten()).is_some() {
                address.flush();
            }
        }));
        hold(Listener::new(&window(), "beforeunload", move |_| address.flush()));
        provide_context(address);
        address
    }

    /// Makes the next change a new entry in the history, so that Back returns to the present one.
    pub fn start_entry(self) {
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
            let wanted = make(prefix().len());
            let write = if outbox.is_new_entry {
                web_sys::History::push_state_with_url
            } else {
                web_sys::History::replace_state_with_url
            };
            if wanted == fragment() || write(&history, &JsValue::NULL, "", Some(&wanted)).is_ok() {
                (outbox.is_pending, outbox.is_new_entry, outbox.last_write) = (false, false, now());
            }
        });
    }
}

/// A page's settings: read from the address on arrival, and written back to it as they change.
pub fn use_link<L: PageLink + Send + Sync + 'static>() -> RwSignal<L> {
    let address = expect_context::<Address>();
    let read = move |fragment: &str| {
        let (link, problems) = L::from_fragment(fragment);
        address.problems.set(problems);
        // The link that was opened stays in the history, as it came.
        address.start_entry();
        link
    };
    let link = RwSignal::new(address.arrived.with_untracked(|fragment| read(fragment)));
    let route = link.with_untracked(L::route);
    let in_address = StoredValue::new(link.get_untracked());
    address.outbox.update_value(|outbox| {
        outbox.fragment = Some(Box::new(move |prefix| {
            link.try_with_untracked(|link| link.to_fragment(prefix)).unwrap_or_else(fragment)
        }));
    });

    let on_arrival = move |fragment: &String, _: Option<&String>, _: Option<()>| {
        if Route::of(fragment).unwrap_or_default() == route {
            in_address.set_value(read(fragment));
            link.set(in_address.get_value());
        }
    };
    Effect::watch(move || address.arrived.get(), on_arrival, false);
    Effect::new(move || {
        if link.with(|link| in_address.with_value(|known| known != link)) {
            in_address.set_value(link.get_untracked());
            address.problems.maybe_update(|problems| !std::mem::take(problems).is_empty());
            address.write_soon();
        }
    });
    link
}

/// One setting of a page, to read and to change.
pub struct Setting<T: Send + Sync + 'static> {
    value: Memo<T>,
    write: Callback<T>,
}

impl<T: Send + Sync> Clone for Setting<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Setting<T> {}

impl<T: Clone + PartialEq + Send + Sync> Setting<T> {
    pub fn new(
        read: impl Fn() -> T + Send + Sync + 'static,
        write: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Self { value: Memo::new(move |_| read()), write: Callback::new(write) }
    }

    pub fn get(self) -> T {
        self.value.get()
    }

    pub fn set(self, value: T) {
        self.write.run(value);
    }
}

/// `setting!(link.bell)`: a field of the settings in the signal `link`.
macro_rules! setting {
    ($link:ident . $($field:tt).+) => {
        $crate::web::address::Setting::new(
            move || $link.with(|link| Clone::clone(&link.$($field).+)),
            move |value| $link.update(|link| link.$($field).+ = value),
        )
    };
}
pub(crate) use setting;
