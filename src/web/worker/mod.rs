//! The page's queue of requests for the Web Worker.

mod client;

pub use client::{Activity, Ticket, activity, cancel, retry, start_with, submit, withdraw};
