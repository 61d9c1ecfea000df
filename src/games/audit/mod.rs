//! Tests of a record of hits and misses, or of a die's faces, against what a game claims.
//!
//! A log can hold a billion swings, so these tests work in floats.

mod fit;
mod law;
mod luck;
mod sequence;

pub use fit::{ChiSquare, oddest_face, runs_test};
pub use law::{Law, clopper_pearson};
pub(crate) use luck::{LEAST_EXPECTED, Luck};
pub use sequence::{Facts, MOST_PACKED, Swings};
