//! The work that `./dev bench` times, the same natively and in the worker.

use std::hint::black_box;

use super::Served;
use crate::eval;
use crate::notation::{self, Diagnostic};
use crate::prob::{Meter, Moments, Odds};

fn compute(source: &str) -> Result<Vec<Odds>, Diagnostic> {
    let outputs = eval::plan(&notation::parse(source)?, source)?;
    outputs.into_iter().map(|output| eval::evaluate(&output.roll?, &Meter::silent())).collect()
}

/// Computes every weight from the text, so many times over, and keeps nothing from one time to the next.
pub fn repeat(source: &str, times: u32) {
    (0..times).for_each(|_| drop(black_box(compute(black_box(source)))));
}

/// The number of outcomes, the mean and the variance of the last result, for comparing one engine with another.
pub fn answer(source: &str) -> Served<String> {
    let odds = compute(source)?.pop().ok_or("There is no roll.")?;
    let (outcomes, moments) = (odds.distribution.tally().len(), Moments::of(&odds.distribution));
    Ok(format!("{outcomes} {} {}", moments.mean, moments.variance()))
}
