//! A tree to its exact distribution, or to one traced roll.

mod arithmetic;
mod dice;
mod exact;
mod faults;
mod grid;
mod lower;
mod roller;

pub use exact::evaluate;
pub use faults::explain;
pub use grid::{Grid, grid};
pub use roller::{Roller, Toss};

use crate::notation::{Diagnostic, Expr, Program, Statement};

type Evaluated<T> = Result<T, Diagnostic>;

/// One line's roll, with everything from the lines above that bears on it.
#[derive(Clone, Copy, Debug)]
pub struct Roll<'a> {
    pub expr: &'a Expr,
    /// The house rule on extra rolls, if one has been set.
    pub depth: Option<u32>,
}

/// The roll on each line of a program; `None` for a line that is a setting or has a mistake.
pub fn rolls(program: &Program) -> impl Iterator<Item = Option<Roll<'_>>> {
    program.lines.iter().scan(None, |depth, line| {
        Some(match &line.statement {
            Ok(Statement::Roll(expr)) => Some(Roll { expr, depth: *depth }),
            Ok(Statement::SetDepth(rolls)) => {
                *depth = Some(*rolls);
                None
            }
            Err(_) => None,
        })
    })
}
