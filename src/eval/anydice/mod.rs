//! Running AnyDice programs. The machine keeps its stack on the heap, so that no recursion can overflow the real one.
//! Its outputs become lines of dice that are already worked out.

mod builtins;
mod expansion;
mod machine;
mod operators;
mod outputs;
mod value;

use super::Evaluated;
use crate::notation::Program;
use crate::notation::anydice::code::Code;
use crate::prob::Meter;

/// Runs the code that `text` was compiled to, and gives a line for each output.
pub(super) fn run(code: &Code, text: &str, meter: &Meter) -> Evaluated<Program> {
    Ok(outputs::program(text, machine::run(code, meter)?))
}
