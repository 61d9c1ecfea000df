//! The page's end of the worker: one request at a time, and only the latest from each asker.
//!
//! A running calculation cannot be told to stop, so to cancel is to end the worker and start another.

use std::cell::RefCell;

use js_sys::Uint8Array;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, Worker};

use crate::job::Priority;
use crate::web::browser::{Listener, Timer, now};

/// Work that is in the way gets this long to finish, since a new worker starts with no results.
const MS_OF_GRACE: f64 = 120.0;

/// Work that lasts longer than this shows its progress.
const MS_BEFORE_PROGRESS: f64 = 200.0;

/// A live worker acknowledges a request at once. One that was ended from outside says nothing.
const MS_TO_ACKNOWLEDGE: f64 = 4000.0;

const DIED: &str = "The calculation stopped unexpectedly, most likely for lack of memory. Your text is kept.";
const PANICKED: &str = "The calculation stopped at a fault in Dicewright itself. Your text is kept.";
const NOT_STARTED: &str = "The part of the site that calculates could not be started.";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activity {
    #[default]
    Idle,
    Working,
    /// The work has gone on for long enough to show it. The number is the finished share of the present step.
    Slow(f64),
    Cancelled,
    Failed(&'static str),
}

type OnReply = Box<dyn FnOnce(&[u8])>;

pub struct Ticket {
    /// A new ticket replaces any other from the same asker.
    pub asker: usize,
    pub request: Vec<u8>,
    /// A `Blob` for the worker to read, or `undefined`.
    pub attachment: JsValue,
    pub priority: Priority,
    pub on_reply: OnReply,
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
struct Client {
    /// Starts a worker.
    spawn: Option<js_sys::Function>,
    connection: Option<Connection>,
    waiting: Vec<Ticket>,
    running: Option<Running>,
    /// Tickets that were cancelled or lost, kept in case they are tried again.
    shelved: Vec<Ticket>,
    activity: ArcRwSignal<Activity>,
    /// Looks again at work that is in the way, once its grace is over.
    interruption: Option<Timer>,
    /// Shows the progress of work that goes on for long.
    slowness: Option<Timer>,
    /// Declares the worker idle, unless the last answer leads to another request.
    lull: Option<Timer>,
    /// Starts a request that has waited for the page to finish asking.
    turn_end: Option<Timer>,
    has_let_turn_end: bool,
}

thread_local! {
    static CLIENT: RefCell<Client> = RefCell::default();
}

/// Changes the client, then lets it get on with whatever is next.
fn with_client<T>(change: impl FnOnce(&mut Client) -> T) -> T {
    CLIENT.with_borrow_mut(|client| {
        let changed = change(client);
        client.advance();
        changed
    })
}

/// Starts the first worker at once, so that it is ready by the time that the page is.
pub fn start_with(spawn: js_sys::Function) {
    with_client(|client| {
        client.spawn = Some(spawn);
        client.connect();
    });
}

pub fn activity() -> ReadSignal<Activity> {
    CLIENT.with_borrow(|client| client.activity.read_only().into())
}

pub fn submit(ticket: Ticket) {
    with_client(|client| {
        client.withdraw(ticket.asker);
        client.waiting.push(ticket);
    });
}

pub fn withdraw(asker: usize) {
    with_client(|client| client.withdraw(asker));
}

pub fn cancel() {
    with_client(|client| client.halt(Activity::Cancelled));
}

pub fn retry() {
    with_client(|client| client.waiting.append(&mut client.shelved));
}

fn on_message(message: &JsValue) {
    // The reply is handed over once the client is free again, since its handler may submit more.
    if let Some((ticket, reply)) = with_client(|client| client.receive(message)) {
        (ticket.on_reply)(&reply);
    }
}

impl Client {
    fn doing(&self) -> Activity {
        self.activity.get_untracked()
    }

    fn withdraw(&mut self, asker: usize) {
        self.waiting.retain(|ticket| ticket.asker != asker);
        self.shelved.retain(|ticket| ticket.asker != asker);
        if let Some(running) = &mut self.running {
            running.ticket.take_if(|ticket| ticket.asker == asker);
        }
    }

    fn advance(&mut self) {
        if self.running.is_some() {
            self.interrupt_if_in_the_way();
        }
        if self.running.is_none() && !self.waiting.is_empty() {
            self.start_next();
        }
        self.report();
    }

    fn interrupt_if_in_the_way(&mut self) {
        let Some(running) = &self.running else { return };
        let is_urgent = self.waiting.iter().any(|ticket| ticket.priority < Priority::Background);
        if running.ticket.as_ref().is_some_and(|ticket| ticket.priority < Priority::Background || !is_urgent)
        {
            return;
        }
        let grace = running.started + MS_OF_GRACE - now();
        if grace > 0.0 {
            self.interruption = Some(Timer::after(grace + 1.0, || with_client(|_| ())));
        } else {
            self.disconnect();
        }
    }

    /// Ends the worker. What it was doing goes back in the queue.
    fn disconnect(&mut self) {
        self.connection = None;
        self.waiting.extend(self.running.take().and_then(|running| running.ticket));
    }

    fn halt(&mut self, activity: Activity) {
        self.disconnect();
        self.shelved.append(&mut self.waiting);
        (self.slowness, self.lull) = (None, None);
        self.activity.set(activity);
    }

    fn start_next(&mut self) {
        let Some(connection) = &self.connection else { return self.connect() };
        if !connection.is_ready {
            return;
        }
        let next = (0..self.waiting.len()).min_by_key(|index| self.waiting[*index].priority).unwrap_or(0);
        // One answer leads to several requests in one turn, and the picture's may not be the first.
        if self.waiting[next].priority != Priority::Picture && !std::mem::take(&mut self.has_let_turn_end) {
            self.turn_end = Some(Timer::after(0.0, || with_client(|client| client.has_let_turn_end = true)));
            return;
        }
        let ticket = self.waiting.remove(next);
        connection
            .worker
            .post_message(&js_sys::Array::of2(&Uint8Array::from(&ticket.request[..]), &ticket.attachment))
            .ok();
        let unacknowledged = Some(Timer::after(MS_TO_ACKNOWLEDGE, || {
            with_client(|client| client.halt(Activity::Failed(DIED)))
        }));
        self.turn_end = None;
        self.running = Some(Running { ticket: Some(ticket), started: now(), unacknowledged });
    }

    fn connect(&mut self) {
        let spawned = self.spawn.as_ref().and_then(|spawn| spawn.call0(&JsValue::NULL).ok());
        let Some(worker) = spawned.map(Worker::unchecked_from_js) else {
            return self.halt(Activity::Failed(NOT_STARTED));
        };
        let on_error = |event: ErrorEvent| {
            event.prevent_default();
            with_client(|client| {
                let had_started = client.connection.as_ref().is_some_and(|connection| connection.is_ready);
                client.halt(Activity::Failed(if had_started { DIED } else { NOT_STARTED }));
            });
        };
        let listeners = [
            Listener::new(&worker, ev::message, |event| on_message(&event.data())),
            Listener::new(&worker, ev::error, on_error),
        ];
        self.connection = Some(Connection { worker, is_ready: false, _listeners: listeners });
    }

    /// The messages are described in [`crate::worker`].
    fn receive(&mut self, message: &JsValue) -> Option<(Ticket, Vec<u8>)> {
        if let Some(panic) = message.as_string() {
            leptos::logging::error!("The worker {panic}");
            self.halt(Activity::Failed(PANICKED));
            return None;
        }
        let connection = self.connection.as_mut()?;
        if !std::mem::replace(&mut connection.is_ready, true) {
            return None;
        }
        let Some(share) = message.as_f64() else {
            return self.running.take()?.ticket.zip(message.dyn_ref().map(Uint8Array::to_vec));
        };
        self.running.as_mut()?.unacknowledged = None;
        if let Activity::Slow(_) = self.doing() {
            self.activity.set(Activity::Slow(share));
        }
        None
    }

    fn report(&mut self) {
        let has_work =
            !self.waiting.is_empty() || self.running.as_ref().is_some_and(|running| running.ticket.is_some());
        match (has_work, self.doing()) {
            // An answer often leads straight to another request, so the lull must prove real.
            (false, Activity::Working | Activity::Slow(_)) => {
                self.lull = Some(Timer::after(0.0, || with_client(Self::rest)))
            }
            (false, Activity::Cancelled | Activity::Failed(_)) if self.shelved.is_empty() => {
                self.activity.set(Activity::Idle)
            }
            (false, _) => {}
            (true, Activity::Working | Activity::Slow(_)) => self.lull = None,
            (true, _) => {
                let activity = self.activity.clone();
                activity.set(Activity::Working);
                self.slowness =
                    Some(Timer::after(MS_BEFORE_PROGRESS, move || activity.set(Activity::Slow(0.0))));
            }
        }
    }

    fn rest(&mut self) {
        self.slowness = None;
        self.activity.set(if self.shelved.is_empty() { Activity::Idle } else { Activity::Cancelled });
    }
}
