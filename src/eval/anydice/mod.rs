//! Running AnyDice programs. The machine keeps its stack on the heap, so that no recursion can overflow the real one.
//! Its outputs become lines of dice that are already worked out.

mod builtins;
mod expansion;
mod machine;
mod memo;
mod operators;
mod outputs;
mod unseen;
mod value;

use self::machine::Unfit;
use self::outputs::Finished;
use super::Evaluated;
use crate::notation::Program;
use crate::notation::anydice::code::Code;
use crate::prob::{Meter, Precision};

/// Every step can double what rounding has lost, so a program is run again with longer weights until little is.
const LENGTHS_OF_WEIGHTS: [usize; 4] = [160, 400, 1600, 6400];

/// The most that the dice of an output may have lost between them, as a power of ten.
const MOST_LOST: f64 = -13.0;

/// Runs the code that `text` was compiled to, and gives a line for each output.
pub(super) fn run(code: &Code, text: &str, precision: Precision, meter: &Meter) -> Evaluated<Program> {
    let mut outputs =
        if precision == Precision::Rounded { rounded(code, meter)? } else { Err(Unfit::NeedsExact) };
    if let Err(Unfit::NeedsExact) = outputs {
        outputs = machine::run(code, None, meter)?;
        if outputs.is_err() && precision == Precision::Usual {
            outputs = rounded(code, meter)?.or(outputs);
        }
    }
    match outputs {
        Ok(outputs) => Ok(outputs::program(text, outputs)),
        Err(Unfit::PastLimits(error)) => Err(error),
        Err(Unfit::NeedsExact) => unreachable!("an exact run rounds nothing"),
    }
}

fn rounded(code: &Code, meter: &Meter) -> Evaluated<Result<Vec<Finished>, Unfit>> {
    let is_close = |Finished { pool, .. }: &Finished| {
        pool.die.cut_chance().is_none_or(|lost| lost.log10() + (pool.count as f64).log10() <= MOST_LOST)
    };
    for bits in LENGTHS_OF_WEIGHTS {
        match machine::run(code, Some(bits), meter)? {
            Ok(outputs) if !outputs.iter().all(is_close) => {}
            Err(Unfit::NeedsExact) => {}
            ran => return Ok(ran),
        }
    }
    Ok(Err(Unfit::NeedsExact))
}
