//! Operators on independent rolls. Each works out the distribution, and when that is cut, also the
//! true bounds and, where a formula exists, the exact moments.
//!
//! They are kept out of line, so that the evaluator's recursive frames stay small.

use crate::notation::Operator;
use crate::prob::{Comparison, Distribution, Interval, Meter, Mixture, Moments, Odds, Refusal, Weight};

/// An arithmetic operator on two numbers; `and` and `or` once both sides are known.
pub(super) fn apply(operator: Operator, a: i64, b: i64) -> Result<i64, Refusal> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => {
            a.checked_div(b).map(|quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
        }
        Operator::And => Some(i64::from(a != 0 && b != 0)),
        Operator::Or => Some(i64::from(a != 0 || b != 0)),
    }
    .ok_or(Refusal::Overflow)
}

pub(super) fn certain(outcome: i64) -> Odds {
    Distribution::certain(outcome).into()
}

fn assemble(
    distribution: Distribution,
    reach: Interval,
    closed_form: impl FnOnce() -> Option<Moments>,
) -> Odds {
    match reach.low() {
        _ if !distribution.is_cut() => distribution.into(),
        // Whatever was cut off gives this outcome too.
        Some(only) if reach.high() == Some(only) => certain(only),
        _ => Odds { distribution, reach, closed_form: closed_form() },
    }
}

#[inline(never)]
pub(super) fn negate(a: Odds) -> Result<Odds, Refusal> {
    let distribution = a.distribution.try_map(|outcome| apply(Operator::Subtract, 0, outcome))?;
    Ok(assemble(distribution, a.reach.negated(), || Some(a.closed_form?.times(&Moments::certain(-1)))))
}

#[inline(never)]
pub(super) fn absolute(a: Odds) -> Result<Odds, Refusal> {
    if a.reach.low() >= Some(0) {
        return Ok(a);
    }
    let distribution = a.distribution.try_map(|outcome| outcome.checked_abs().ok_or(Refusal::Overflow))?;
    let reach = Interval::new(
        distribution.extremes().map(|(low, _)| low),
        a.reach.highest_with(a.reach.negated()).high(),
    );
    Ok(assemble(distribution, reach, || None))
}

#[inline(never)]
pub(super) fn add(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let sum = a.distribution.plus(&b.distribution, meter)?;
    Ok(assemble(sum, a.reach.plus(b.reach), || Some(a.exact_moments()?.plus(&b.exact_moments()?))))
}

#[inline(never)]
pub(super) fn multiply(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let reach = a.reach.times(b.reach);
    let product = a
        .distribution
        .combine(&b.distribution, reach.size(), meter, |a, b| apply(Operator::Multiply, *a, *b))?;
    Ok(assemble(product, reach, || Some(a.exact_moments()?.times(&b.exact_moments()?))))
}

/// No outcome of `b` may be 0.
#[inline(never)]
pub(super) fn divide(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let divisors = b.distribution.tally().outcomes().copied();
    let negative =
        divisors.clone().rfind(|divisor| *divisor < 0).map(|most| Interval::new(b.reach.low(), Some(most)));
    let positive =
        divisors.clone().find(|divisor| *divisor > 0).map(|least| Interval::new(Some(least), b.reach.high()));
    let reach = negative
        .into_iter()
        .chain(positive)
        .map(|divisors| a.reach.over(divisors))
        .reduce(Interval::hull)
        .unwrap_or(a.reach);
    let quotient = a
        .distribution
        .combine(&b.distribution, reach.size(), meter, |a, b| apply(Operator::Divide, *a, *b))?;
    Ok(assemble(quotient, reach, || None))
}

pub(super) fn highest(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    Ok(assemble(a.distribution.highest_with(&b.distribution, meter)?, a.reach.highest_with(b.reach), || None))
}

pub(super) fn lowest(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    Ok(assemble(a.distribution.lowest_with(&b.distribution, meter)?, a.reach.lowest_with(b.reach), || None))
}

#[inline(never)]
pub(super) fn compare(a: &Odds, comparison: Comparison, b: &Odds, meter: &Meter) -> Odds {
    let (can_hold, can_fail) = a.reach.verdicts(comparison, b.reach);
    let verdict = a.distribution.against(&b.distribution, meter).decide(comparison);
    assemble(verdict, Interval::closed(i64::from(!can_fail), i64::from(can_hold)), || None)
}

/// One of several rolls, each taken in so many of `total` ways.
#[inline(never)]
pub(super) fn choose(choices: &[(&Weight, Odds)], total: &Weight) -> Result<Odds, Refusal> {
    let mut mixture = Mixture::default();
    for (ways, choice) in choices.iter().filter(|(ways, _)| !ways.is_zero()) {
        mixture.add(ways, &choice.distribution)?;
    }
    let reach = choices
        .iter()
        .map(|(_, choice)| choice.reach)
        .reduce(Interval::hull)
        .unwrap_or(Interval::new(None, None));
    Ok(assemble(mixture.out_of(total), reach, || {
        let moments: Option<Vec<_>> =
            choices.iter().map(|(ways, choice)| Some((*ways, choice.exact_moments()?))).collect();
        let is_complete = choices.iter().map(|(ways, _)| *ways).sum::<Weight>() == *total;
        Some(Moments::of_choice(moments.filter(|_| is_complete)?, total))
    }))
}
