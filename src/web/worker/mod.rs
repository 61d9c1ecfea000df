//! The page's queue of requests for the Web Workers.

mod client;
mod lane;

pub use client::{
    Activity, DIED, Memory, Ticket, activity, allow_memory, cancel, memory, retry, start_with, submit,
    withdraw,
};
