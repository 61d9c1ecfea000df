//! Released names that have moved or retired, so that programs written against them still compile.
//!
//! Each file holds the old names of one module, which offers them again with one `pub use`. They are hidden from the
//! docs, and deprecated wherever Rust can deprecate an alias, and nothing else in the crate uses them.

#![allow(deprecated)]

pub mod eval;
pub mod job;
pub mod link;
pub mod notation;
pub mod pool;
pub mod prob;
pub mod random;
pub mod script;
#[cfg(feature = "app")]
pub mod web;
