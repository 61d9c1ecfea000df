//! Jobs as signals: describe the request, and the reply follows it.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::on_cleanup;
use wasm_bindgen::JsValue;

use super::browser::Timer;
use super::ui::{State, Value, effect};
use super::worker::{self, Ticket};
use crate::job::{self, Job, Priority, Served};

/// An answer that comes sooner than this never dims the one before it, which would cost a repaint.
const MS_BEFORE_STALE: f64 = 150.0;

/// A reply with the request that it answers, which may no longer be the latest.
pub struct Answer<J: Job> {
    pub job: Rc<J>,
    pub reply: J::Reply,
}

/// The state of a job that is run again whenever its request changes.
pub struct Task<J> {
    answer: State<Option<Rc<dyn Any>>>,
    /// Why the latest request has no reply.
    pub error: State<Option<String>>,
    /// Whether the answer is for an earlier request, and has been for long enough to show it.
    pub is_stale: State<bool>,
    job: PhantomData<J>,
}

impl<J> Clone for Task<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J> Copy for Task<J> {}

impl<J: Job + 'static> Task<J> {
    /// The latest reply that was not an error. There is none while there is no request.
    pub fn answer(self) -> Option<Rc<Answer<J>>> {
        self.answer.get()?.downcast().ok()
    }
}

/// A job of any type, ready to be sent.
struct Order {
    request: Vec<u8>,
    priority: Priority,
    read_reply: Box<ReadReply>,
}

type ReadReply = dyn Fn(&[u8]) -> Served<Rc<dyn Any>>;

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl Order {
    fn of<J: Job + 'static>(job: J) -> Rc<Self> {
        let job = Rc::new(job);
        Rc::new(Self {
            request: job::request(&*job),
            priority: job.priority(),
            read_reply: Box::new(move |reply| {
                Ok(Rc::new(Answer { job: job.clone(), reply: job::decode::<J>(reply)? }))
            }),
        })
    }
}

pub fn use_job<J: Job + 'static>(request: impl Fn() -> Option<J> + 'static) -> Task<J> {
    use_job_with(request, || None)
}

/// A job that takes a file with it.
pub fn use_job_with<J: Job + 'static>(
    request: impl Fn() -> Option<J> + 'static,
    attachment: impl Fn() -> Option<JsValue> + 'static,
) -> Task<J> {
    let Task { answer, error, is_stale, .. } =
        follow(Value::memo(move || request().map(Order::of)), Box::new(attachment));
    Task { answer, error, is_stale, job: PhantomData }
}

fn follow(order: Value<Option<Rc<Order>>>, attachment: Box<dyn Fn() -> Option<JsValue>>) -> Task<()> {
    static ASKERS: AtomicUsize = AtomicUsize::new(0);
    let asker = ASKERS.fetch_add(1, Ordering::Relaxed);
    let (answer, error, is_stale) = (State::new(None), State::new(None), State::new(false));
    effect(move || {
        let Some(order) = order.get() else {
            answer.set(None);
            error.set(None);
            is_stale.set(false);
            return worker::withdraw(asker);
        };
        let (request, priority) = (order.request.clone(), order.priority);
        let dimming = Timer::after(MS_BEFORE_STALE, move || is_stale.set(true));
        let on_reply = Box::new(move |reply: &[u8]| {
            drop(dimming);
            let reply = (order.read_reply)(reply);
            is_stale.settle(reply.is_err());
            error.set(reply.map(|reply| answer.set(Some(reply))).err());
        });
        worker::submit(Ticket {
            asker,
            request,
            attachment: attachment().unwrap_or_default(),
            priority,
            on_reply,
        });
    });
    on_cleanup(move || worker::withdraw(asker));
    Task { answer, error, is_stale, job: PhantomData }
}
