//! The work that `./dev bench` times, the same natively and in the worker.

use std::hint::black_box;

use super::Served;
use crate::eval::{self, Planned};
use crate::notation::{self, Diagnostic, Dialect, Source};
use crate::prob::{Meter, Moments, Odds, Precision};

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

/// Computes every weight of a text in a dialect as the site does, which may round. Gives the mean of the last result, or
/// what is wrong, with whether that is only that it is past the limits.
pub fn mean(source: &str, dialect: &str) -> Result<f64, (String, bool)> {
    let (source, meter) =
        (Source { chosen: Dialect::named(dialect), ..black_box(source).into() }, &Meter::silent());
    let last = || {
        let outputs = Planned::new(&source, meter)?.outputs.into_iter();
        outputs
            .map(|output| eval::solve(&output.roll?, Precision::Rounded, meter))
            .collect::<Result<Vec<_>, Diagnostic>>()
    };
    let odds =
        last().map_err(|error| (error.message.clone(), error.is_past_limits))?.pop().map(|last| last.odds);
    Ok(odds.map_or(f64::NAN, |odds| {
        odds.closed_form.clone().unwrap_or_else(|| odds.followed_moments()).mean.to_f64().value()
    }))
}
