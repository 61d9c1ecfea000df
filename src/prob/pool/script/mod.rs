//! Modifiers as the virtual tabletops apply them: each in turn to the dice on the table, with new dice that are plain.
//!
//! Most scripts say the same as some layered modifiers, and take their fast methods. Nearly all the rest are run on
//! piles, and the last few on every hand.

mod fitted;
mod hands;
mod plain;
mod throw;

pub use fitted::{Script, applied};

pub use crate::compat::script::*;
