//! The page's end of the workers: one request at a time, and only the latest from each asker.
//!
//! A running calculation cannot be told to stop, so to cancel is to end the worker and start another. While a long
//! request runs in the background, a spare worker serves the others, if the device has the cores.

use std::cell::RefCell;

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};

use super::lane::{Lane, Role};
use crate::job::Priority;
use crate::web::browser::Timer;
use crate::worker::Remarks;

/// Work that lasts longer than this shows its progress.
const MS_BEFORE_PROGRESS: f64 = 200.0;

pub const DIED: &str =
    "The calculation stopped unexpectedly, most likely for lack of memory. Your text is kept.";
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Memory {
    #[default]
    Modest,
    /// It is modest, and something on the page needs more.
    Short,
    /// The visitor has agreed to more. No link can do that for them, and it lasts until the page is reloaded.
    Allowed,
}

type OnReply = Box<dyn FnOnce(&[u8])>;

pub struct Ticket {
    /// A new ticket replaces any other from the same asker.
    pub asker: usize,
    pub request: Vec<u8>,
    /// A `Blob` for the worker to read, or `undefined`.
    pub attachment: JsValue,
    pub allows_memory: bool,
    pub priority: Priority,
    pub on_reply: OnReply,
}

#[derive(Default)]
struct Client {
    /// Starts a worker.
    spawn: Option<js_sys::Function>,
    main: Lane,
    spare: Lane,
    has_lost_spare: bool,
    waiting: Vec<Ticket>,
    /// What came with the latest reply to each asker.
    remarks: Vec<(usize, Remarks)>,
    memory: ArcRwSignal<Memory>,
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
        client.connect(Role::Main);
    });
}

pub fn activity() -> ReadSignal<Activity> {
    CLIENT.with_borrow(|client| client.activity.read_only().into())
}

pub fn memory() -> ReadSignal<Memory> {
    CLIENT.with_borrow(|client| client.memory.read_only().into())
}

pub fn allow_memory() {
    with_client(|client| client.memory.set(Memory::Allowed));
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

pub(super) fn on_death(role: Role) {
    with_client(|client| {
        let had_started = client.lane(role).is_ready();
        client.fail(role, if had_started { DIED } else { NOT_STARTED });
    });
}

pub(super) fn on_message(role: Role, message: &JsValue) {
    // The reply is handed over once the client is free again, since its handler may submit more.
    if let Some((ticket, reply)) = with_client(|client| client.receive(role, message)) {
        (ticket.on_reply)(&reply);
    }
}

impl Client {
    fn doing(&self) -> Activity {
        self.activity.get_untracked()
    }

    fn lane(&mut self, role: Role) -> &mut Lane {
        if role == Role::Main { &mut self.main } else { &mut self.spare }
    }

    fn withdraw(&mut self, asker: usize) {
        self.waiting.retain(|ticket| ticket.asker != asker);
        self.shelved.retain(|ticket| ticket.asker != asker);
        self.remarks.retain(|(own, _)| *own != asker);
        self.main.withdraw(asker);
        self.spare.withdraw(asker);
    }

    fn advance(&mut self) {
        let is_urgent = self.waiting.iter().any(|ticket| ticket.priority < Priority::Background);
        let is_held_up =
            is_urgent && self.main.priority() == Some(Priority::Background) && self.is_past_grace(Role::Main);
        for role in [Role::Main, Role::Spare] {
            if self.lane(role).is_running()
                && self.lane(role).priority().is_none()
                && self.is_past_grace(role)
            {
                self.disconnect(role);
            }
        }
        if is_held_up && (self.has_lost_spare || window().navigator().hardware_concurrency() < 2.0) {
            self.disconnect(Role::Main);
        }
        // The spare may be slow only because it lacks a result that the main worker has.
        if !self.main.is_running() && self.spare.is_running() && self.is_past_grace(Role::Spare) {
            self.disconnect(Role::Spare);
        }
        // Replies come in the order of the requests, so only one worker is ever on an urgent request.
        let role = if is_held_up && self.main.is_running() { Role::Spare } else { Role::Main };
        if !self.lane(role).is_running() && self.spare.priority().is_none() && !self.waiting.is_empty() {
            self.start_next(role);
        }
        self.report();
    }

    /// If the running request still has some grace, it is looked at again after that.
    fn is_past_grace(&mut self, role: Role) -> bool {
        let grace = self.lane(role).grace();
        if grace > 0.0 {
            self.interruption = Some(Timer::after(grace + 1.0, || with_client(|_| ())));
        }
        grace <= 0.0
    }

    /// Ends a worker. What it was doing goes back in the queue.
    fn disconnect(&mut self, role: Role) {
        let ticket = self.lane(role).disconnect();
        self.waiting.extend(ticket);
    }

    /// Without its spare, the main worker takes every request in turn, as it does on a single core.
    fn fail(&mut self, role: Role, message: &'static str) {
        match role {
            Role::Main => self.halt(Activity::Failed(message)),
            Role::Spare => {
                self.disconnect(role);
                self.has_lost_spare = true;
            }
        }
    }

    fn halt(&mut self, activity: Activity) {
        self.disconnect(Role::Main);
        self.disconnect(Role::Spare);
        self.shelved.append(&mut self.waiting);
        (self.slowness, self.lull) = (None, None);
        self.activity.set(activity);
    }

    fn start_next(&mut self, role: Role) {
        if !self.lane(role).is_connected() {
            return self.connect(role);
        }
        if !self.lane(role).is_ready() {
            return;
        }
        let next = (0..self.waiting.len()).min_by_key(|index| self.waiting[*index].priority).unwrap_or(0);
        // One answer leads to several requests in one turn, and the picture's may not be the first.
        if self.waiting[next].priority != Priority::Picture && !std::mem::take(&mut self.has_let_turn_end) {
            self.turn_end = Some(Timer::after(0.0, || with_client(|client| client.has_let_turn_end = true)));
            return;
        }
        let ticket = self.waiting.remove(next);
        self.turn_end = None;
        self.lane(role).start(role, ticket);
    }

    fn connect(&mut self, role: Role) {
        let spawn = self.spawn.clone();
        if !self.lane(role).connect(role, spawn.as_ref()) {
            self.fail(role, NOT_STARTED);
        }
    }

    /// The messages are described in [`crate::worker`].
    fn receive(&mut self, role: Role, message: &JsValue) -> Option<(Ticket, Vec<u8>)> {
        if let Some(panic) = message.as_string() {
            leptos::logging::error!("The worker {panic}");
            // The library of big integers panics where any other allocation would trap.
            self.fail(role, if panic.contains("out of memory") { DIED } else { PANICKED });
            return None;
        }
        if self.lane(role).hear() {
            return None;
        }
        if let Some(reply) = message.dyn_ref::<Array>() {
            let (remarks, lane) = (Remarks::of(reply), self.lane(role));
            lane.has_grown = remarks.has_grown;
            let ticket = lane.finish()?;
            self.remarks.push((ticket.asker, remarks));
            return Some((ticket, reply.get(0).unchecked_into::<Uint8Array>().to_vec()));
        }
        if let (Activity::Slow(_), Role::Main, Some(share)) = (self.doing(), role, message.as_f64()) {
            self.activity.set(Activity::Slow(share));
        }
        None
    }

    fn report(&mut self) {
        let has_work = !self.waiting.is_empty() || self.main.priority().or(self.spare.priority()).is_some();
        let is_short = self.remarks.iter().any(|(_, remarks)| remarks.is_short_of_memory);
        match (self.memory.get_untracked(), is_short) {
            (Memory::Modest, true) => self.memory.set(Memory::Short),
            (Memory::Short, false) => self.memory.set(Memory::Modest),
            _ => {}
        }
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
        self.disconnect(Role::Spare);
        self.has_lost_spare = false;
        if self.main.has_grown && !self.remarks.iter().any(|(_, remarks)| remarks.is_costly) {
            self.disconnect(Role::Main);
            self.connect(Role::Main);
        }
        self.activity.set(if self.shelved.is_empty() { Activity::Idle } else { Activity::Cancelled });
    }
}
