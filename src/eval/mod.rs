//! A program to a roll for each of its results, and a roll to its exact odds or to one traced throw.
//!
//! `check` makes a typed program of the syntax tree, and `arrange` lays that out twice: for `count`, which gives the
//! exact odds, and for the `roller`. `plan` takes each line of a program through these.
//!
//! Each of these recurses as deep as the text is nested, and a browser gives a worker only about 500 KB of stack. So a
//! function that dispatches on a node stays small, and the functions that do the work are marked `#[inline(never)]`.

mod anydice;
mod arrange;
mod bound;
mod check;
mod count;
mod faults;
mod grid;
mod operations;
mod outcome;
mod plan;
mod roll;
mod roller;
mod sample;
mod sink;
mod solver;
mod typed;

pub use count::evaluate;
pub use faults::explain;
pub use grid::{Grid, grid};
pub use outcome::Outcome;
pub(crate) use outcome::OutcomeScale;
pub(crate) use plan::read;
pub use plan::{Output, Planned, plan, step_label};
pub use roll::Roll;
pub use roller::{Roller, SharedRolls, Toss};
pub use sample::Sample;
pub use solver::Solver;

pub use crate::compat::eval::*;
use crate::notation::Diagnostic;

type Evaluated<T> = Result<T, Diagnostic>;
