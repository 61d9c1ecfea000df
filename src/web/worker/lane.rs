//! One worker, and the request that it is running.

use js_sys::{Array, Uint8Array};
use leptos::ev;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, Worker};

use super::client::{Ticket, on_death, on_message};
use crate::job::Priority;
use crate::web::browser::{Listener, Timer, now};

/// Work that is in the way gets this long to finish, since another worker has none of its results.
const MS_OF_GRACE: f64 = 120.0;

/// A live worker acknowledges a request at once. One that was ended from outside says nothing.
const MS_TO_ACKNOWLEDGE: f64 = 4000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Main,
    /// It only runs while the main worker is on a long request.
    Spare,
}

struct Running {
    /// The ticket is taken away once its answer is no longer wanted.
    ticket: Option<Ticket>,
    started: f64,
    unacknowledged: Option<Timer>,
}

struct Connection {
    worker: Worker,
    is_ready: bool,
    _listeners: [Listener; 2],
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

#[derive(Default)]
pub(super) struct Lane {
    connection: Option<Connection>,
    running: Option<Running>,
    /// Whether the worker holds much memory, which only ending it gives back.
    pub has_grown: bool,
}

impl Lane {
    pub fn is_connected(&self) -> bool {
        self.connection.is_some()
    }

    /// Whether its worker has started.
    pub fn is_ready(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| connection.is_ready)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The priority of the running request, if its answer is still wanted.
    pub fn priority(&self) -> Option<Priority> {
        Some(self.running.as_ref()?.ticket.as_ref()?.priority)
    }

    /// The milliseconds that the running request may still hold up others.
    pub fn grace(&self) -> f64 {
        self.running.as_ref().map_or(0.0, |running| running.started + MS_OF_GRACE - now())
    }

    pub fn withdraw(&mut self, asker: usize) {
        if let Some(running) = &mut self.running {
            running.ticket.take_if(|ticket| ticket.asker == asker);
        }
    }

    /// Says whether a worker could be made.
    pub fn connect(&mut self, role: Role, spawn: Option<&js_sys::Function>) -> bool {
        let spawned = spawn.and_then(|spawn| spawn.call0(&JsValue::NULL).ok());
        self.connection = spawned.map(Worker::unchecked_from_js).map(|worker| {
            let on_error = move |event: ErrorEvent| {
                event.prevent_default();
                on_death(role);
            };
            let listeners = [
                Listener::new(&worker, ev::message, move |event| on_message(role, &event.data())),
                Listener::new(&worker, ev::error, on_error),
            ];
            Connection { worker, is_ready: false, _listeners: listeners }
        });
        self.is_connected()
    }

    /// Ends the worker, and gives back the request that it was running.
    pub fn disconnect(&mut self) -> Option<Ticket> {
        std::mem::take(self).running?.ticket
    }

    pub fn start(&mut self, role: Role, ticket: Ticket) {
        let request = Array::of4(
            &Uint8Array::from(&ticket.request[..]),
            &ticket.attachment,
            &ticket.allows_memory.into(),
            &(role == Role::Spare).into(),
        );
        if let Some(connection) = &self.connection {
            connection.worker.post_message(&request).ok();
        }
        let unacknowledged = Some(Timer::after(MS_TO_ACKNOWLEDGE, move || on_death(role)));
        self.running = Some(Running { ticket: Some(ticket), started: now(), unacknowledged });
    }

    /// Notes that the worker has spoken, and says whether that was for the first time.
    pub fn hear(&mut self) -> bool {
        if let Some(running) = &mut self.running {
            running.unacknowledged = None;
        }
        self.connection.as_mut().is_some_and(|connection| !std::mem::replace(&mut connection.is_ready, true))
    }

    /// Ends the running request, and gives its ticket if its answer is still wanted.
    pub fn finish(&mut self) -> Option<Ticket> {
        self.running.take()?.ticket
    }
}
