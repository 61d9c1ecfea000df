//! Jobs as signals: describe the request, and the reply follows it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;

use wasm_bindgen::JsValue;

use super::browser::Timer;
use super::worker::{self, Ticket};
use crate::job::{Job, Request, decode, encode};

/// An answer that comes sooner than this never dims the one before it, which would cost a repaint.
const MS_BEFORE_STALE: f64 = 150.0;

/// A reply with the request that it answers, which may no longer be the latest.
pub struct Answer<J: Job> {
    pub job: J,
    pub reply: J::Reply,
}

/// The state of a job that is run again whenever its request changes.
pub struct Task<J: Job + Send + Sync + 'static>
where
    J::Reply: Send + Sync,
{
    /// The latest reply that was not an error. It is cleared when there is no request.
    pub answer: RwSignal<Option<Arc<Answer<J>>>>,
    /// Why the latest request has no reply.
    pub error: RwSignal<Option<String>>,
    /// Whether `answer` is for an earlier request, and has been for long enough to show it.
    pub is_stale: RwSignal<bool>,
}

impl<J: Job<Reply: Send + Sync> + Send + Sync> Clone for Task<J> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<J: Job<Reply: Send + Sync> + Send + Sync> Copy for Task<J> {}

pub fn use_job<J>(request: impl Fn() -> Option<J> + Send + Sync + 'static) -> Task<J>
where
    J: Job<Reply: Send + Sync> + Clone + PartialEq + Send + Sync + 'static,
{
    use_job_with(request, || None)
}

/// A job that takes a file with it.
pub fn use_job_with<J>(
    request: impl Fn() -> Option<J> + Send + Sync + 'static,
    attachment: impl Fn() -> Option<JsValue> + 'static,
) -> Task<J>
where
    J: Job<Reply: Send + Sync> + Clone + PartialEq + Send + Sync + 'static,
{
    static ASKERS: AtomicUsize = AtomicUsize::new(0);
    let asker = ASKERS.fetch_add(1, Ordering::Relaxed);
    let task =
        Task { answer: RwSignal::new(None), error: RwSignal::new(None), is_stale: RwSignal::new(false) };
    let request = Memo::new(move |_| request());
    Effect::new(move || {
        let job = request.get();
        let Some(job) = job else {
            task.answer.set(None);
            task.error.set(None);
            task.is_stale.set(false);
            return worker::withdraw(asker);
        };
        let (request, priority) = (encode(&Into::<Request>::into(job.clone())), job.priority());
        let dimming = Timer::after(MS_BEFORE_STALE, move || task.is_stale.set(true));
        let on_reply = move |reply: &[u8]| {
            drop(dimming);
            let reply = decode::<J>(reply);
            task.is_stale.maybe_update(|was| std::mem::replace(was, reply.is_err()) != *was);
            task.error.set(reply.as_ref().err().cloned());
            if let Ok(reply) = reply {
                task.answer.set(Some(Arc::new(Answer { job, reply })));
            }
        };
        worker::submit(Ticket {
            asker,
            request,
            attachment: attachment().unwrap_or_default(),
            priority,
            on_reply: Box::new(on_reply),
        });
    });
    on_cleanup(move || worker::withdraw(asker));
    task
}
