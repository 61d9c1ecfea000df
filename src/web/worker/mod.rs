//! The Web Worker, which runs the same WebAssembly module as the page, and the page's queue of requests for it.

mod client;
mod serve;

pub use client::{Activity, Ticket, activity, cancel, retry, start_with, submit, withdraw};
pub use serve::serve;
