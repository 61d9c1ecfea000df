//! Exact probability: distributions with whole-number weights, their arithmetic, and how they print.

mod chance;
mod clamp;
mod convolve;
mod counters;
mod cumulative;
mod distribution;
pub mod format;
pub(crate) mod game;
mod grid;
mod interner;
mod interval;
mod ledger;
pub(crate) mod limit;
pub mod memory;
mod moments;
pub mod normal;
mod odds;
mod order;
pub mod parse;
pub mod pool;
mod power;
mod probe;
pub mod random;
mod reach;
mod rounding;
mod running;
mod solve;
mod sorted_rolls;
mod summary;
mod tally;
mod unit;

pub use chance::{Chance, Magnitude};
pub use cumulative::Cumulative;
pub use distribution::{Distribution, Mixture};
pub use grid::Grid;
pub(crate) use interner::Interner;
pub use interval::Interval;
pub use limit::{MAX_BYTES, MAX_WORK, Meter, Refusal, reserve};
pub(crate) use memory::{most_bytes, most_held_bytes};
pub use moments::{Infinite, Moments};
pub use odds::Odds;
pub use order::{Comparison, Contest};
pub use power::{binomial, lcm};
pub(crate) use probe::Probe;
pub use rounding::Precision;
pub(crate) use rounding::rounding_bits;
pub use running::RunningAverage;
pub use solve::solve;
pub use summary::{Curve, Summary, Tail};
pub use tally::{Tally, Tallying};
pub use unit::Unit;

pub use crate::compat::prob::*;

/// A count of ways, which can have any number of digits.
pub type Weight = dashu_int::UBig;

/// An exact fraction in lowest terms.
pub type Fraction = dashu_ratio::RBig;
