//! A program to a roll for each of its results, and a roll to its exact odds or to one traced throw.
//!
//! `check` makes a typed program of the syntax tree, and `arrange` lays that out twice: for `count`, which gives the
//! exact odds, and for the `roller`. `plan` takes each line of a program through these.
//!
//! Each of these recurses as deep as the text is nested, and a browser gives a worker only about 500 KB of stack. So a
//! function that dispatches on a node stays small, and the functions that do the work are marked `#[inline(never)]`.

mod answer;
mod anydice;
mod arrange;
mod bound;
mod check;
mod count;
mod eliminate;
mod faults;
mod grid;
mod narrow;
mod operations;
mod options;
mod outcome;
mod plan;
mod remember;
mod roll;
mod roller;
mod sample;
mod settled;
mod sink;
mod solution;
mod solver;
mod states;
mod strategy;
mod surveys;
mod symbols;
mod typed;
mod uses;

pub use count::{evaluate, solve};
pub use faults::explain;
pub use grid::{Grid, grid};
pub use outcome::Outcome;
pub(crate) use outcome::OutcomeScale;
pub(crate) use plan::read;
pub use plan::{Output, Planned, plan, step_label};
pub use roll::Roll;
pub(crate) use roller::Move;
pub use roller::{Roller, SharedRolls, Toss};
pub use sample::Sample;
pub(crate) use solution::Part;
pub use solution::{Particulars, Solution};
pub use solver::Solver;
pub(crate) use strategy::{Decision, Ruling};

pub use crate::compat::eval::*;
use crate::notation::Diagnostic;

type Evaluated<T> = Result<T, Diagnostic>;
