//! A program to a roll for each of its results, and a roll to its exact distribution or to one traced throw.

mod arithmetic;
mod bindings;
mod dice;
mod exact;
mod faults;
mod fractions;
mod grid;
mod kinds;
mod lower;
mod moments;
mod plan;
mod pools;
mod resolve;
mod roller;
mod sample;
mod sink;
mod solver;

pub use exact::evaluate;
pub use faults::explain;
pub use grid::{Grid, grid};
pub use plan::{Output, plan, step_label};
pub use roller::{Roller, Table, Toss};
pub use sample::Sample;
pub use solver::{Planned, Solver};

use crate::notation::{Diagnostic, Expr, Kind, Operation};

type Evaluated<T> = Result<T, Diagnostic>;

/// One result's roll, with everything from the lines above it written in.
#[derive(Clone, Debug)]
pub struct Roll {
    /// With every binding rolled first, as a player would.
    story: Expr,
    /// With every binding moved in around its uses, for counting.
    expr: Expr,
    /// The named outcomes, if it has them. Outcome 0 is the first.
    pub names: Vec<String>,
    /// Whether the result is a yes or a no, and so is shown as a chance.
    pub is_yes_no: bool,
    /// All the text that the result depends on.
    pub key: String,
}

impl Roll {
    /// Whether it divides without rounding at the end.
    pub fn may_have_fractions(&self) -> bool {
        matches!(&self.expr.kind, Kind::Fractional(last, _) if !matches!(**last, Operation::Round(_) | Operation::Compare(_)))
    }
}
