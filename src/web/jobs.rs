//! Jobs as signals: describe the request, and the reply follows it.
//!
//! Only the two ends know the type of a job. Between them it is bytes and [`Any`], so that the machinery is
//! compiled once and not for every job.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::browser::Timer;
use super::worker::{self, Memory, Ticket};
use crate::job::{self, Job, Priority, Served};

/// An answer that comes sooner than this never dims the one before it, which would cost a repaint.
const MS_BEFORE_STALE: f64 = 150.0;

/// A job that a signal can hold, along with its reply.
pub trait PageJob: Job<Reply: Send + Sync> + Send + Sync + 'static {}

impl<J: Job<Reply: Send + Sync> + Send + Sync + 'static> PageJob for J {}

/// A job with its reply. The job may no longer be the latest that was asked for.
pub struct Answered<J: Job> {
    pub job: Arc<J>,
    pub reply: J::Reply,
}

/// An [`Answered`] job of any type.
type AnyAnswered = Arc<dyn Any + Send + Sync>;

/// The state of a job that is run again whenever its request changes.
pub struct Task<J> {
    answer: ReadSignal<Option<AnyAnswered>>,
    /// Why the latest request has no reply.
    pub error: ReadSignal<Option<String>>,
    /// Whether the answer is for an earlier request, and has been for long enough to show it.
    pub is_stale: ReadSignal<bool>,
    job: PhantomData<J>,
}

// Deriving these would ask that the job itself be `Copy`.
impl<J> Copy for Task<J> {}

impl<J> Clone for Task<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J: PageJob> Task<J> {
    /// The latest reply that was not an error. There is none while there is no request.
    pub fn answer(self) -> Option<Arc<Answered<J>>> {
        self.answer.get()?.downcast().ok()
    }

    /// What `read` makes of the latest reply, if there is one.
    pub fn with_reply<T>(self, read: impl FnOnce(&J::Reply) -> T) -> Option<T> {
        self.answer().map(|answer| read(&answer.reply))
    }
}

/// A job of any type, ready to be sent.
struct Order {
    request: Vec<u8>,
    priority: Priority,
    read_reply: Arc<ReadReply>,
}

type ReadReply = dyn Fn(&[u8]) -> Served<AnyAnswered> + Send + Sync;

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

impl Order {
    fn of<J: PageJob>(job: J) -> Self {
        let job = Arc::new(job);
        Self {
            request: job::request(&*job),
            priority: job.priority(),
            read_reply: Arc::new(move |reply| {
                Ok(Arc::new(Answered { job: job.clone(), reply: job::decode::<J>(reply)? }))
            }),
        }
    }
}

/// Has the worker run the job that `request` makes, and again whenever that changes.
pub fn use_job<J: PageJob>(request: impl Fn() -> Option<J> + Send + Sync + 'static) -> Task<J> {
    use_job_with_file(request, || None)
}

/// Like [`use_job`], for a job that needs a file sent along with each request.
pub fn use_job_with_file<J: PageJob>(
    request: impl Fn() -> Option<J> + Send + Sync + 'static,
    file: impl Fn() -> Option<JsValue> + 'static,
) -> Task<J> {
    let Task { answer, error, is_stale, .. } =
        follow(Memo::new(move |_| request().map(Order::of)), Box::new(file));
    Task { answer, error, is_stale, job: PhantomData }
}

fn follow(order: Memo<Option<Order>>, file: Box<dyn Fn() -> Option<JsValue>>) -> Task<()> {
    static ASKERS: AtomicUsize = AtomicUsize::new(0);
    let asker = ASKERS.fetch_add(1, Ordering::Relaxed);
    let (answer, set_answer) = signal(None);
    let (error, set_error) = signal(None);
    let (is_stale, set_is_stale) = signal(false);
    let memory = worker::memory();
    let allows_memory = Memo::new(move |_| memory.get() == Memory::Allowed);
    Effect::new(move || {
        // A change here sends the request again, since whatever was refused may now have an answer.
        let allows_memory = allows_memory.get();
        let Some(Order { request, priority, read_reply }) = &*order.read() else {
            set_answer.set(None);
            set_error.set(None);
            set_is_stale.set(false);
            return worker::withdraw(asker);
        };
        let dimming = Timer::after(MS_BEFORE_STALE, move || set_is_stale.set(true));
        let read_reply = read_reply.clone();
        let on_reply = Box::new(move |reply: &[u8]| {
            drop(dimming);
            let reply = read_reply(reply);
            set_is_stale.set(reply.is_err());
            set_error.set(reply.as_ref().err().cloned());
            if let Ok(answer) = reply {
                set_answer.set(Some(answer));
            }
        });
        let (request, attachment) = (request.clone(), file().unwrap_or_default());
        worker::submit(Ticket { asker, request, attachment, allows_memory, priority: *priority, on_reply });
    });
    on_cleanup(move || worker::withdraw(asker));
    Task { answer, error, is_stale, job: PhantomData }
}
