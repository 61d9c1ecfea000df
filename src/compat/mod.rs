//! Released names that have moved or retired, so that programs written against them still compile.
//!
//! Each file holds the old names of one module, which offers them again with one `pub use`. They are hidden from the
//! docs and deprecated, and nothing else in the crate uses them.

#![allow(deprecated)]

pub mod job;
pub mod prob;
#[cfg(feature = "app")]
pub mod web;
