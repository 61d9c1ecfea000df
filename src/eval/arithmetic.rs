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

/// Bounds on all of a result, and on the part of it that was cut off.
struct Bounds {
    reach: Interval,
    cut: Option<Interval>,
}

impl From<Interval> for Bounds {
    fn from(reach: Interval) -> Self {
        Self { reach, cut: Some(reach) }
    }
}

impl Bounds {
    /// A result is cut off where either operand is.
    fn of(a: &Odds, b: &Odds, operate: impl Fn(Interval, Interval) -> Interval) -> Self {
        let cuts =
            a.cut.map(|cut| operate(cut, b.reach)).into_iter().chain(b.cut.map(|cut| operate(a.reach, cut)));
        Self { reach: operate(a.reach, b.reach), cut: cuts.reduce(Interval::hull) }
    }
}

fn assemble(
    distribution: Distribution,
    bounds: impl Into<Bounds>,
    closed_form: impl FnOnce() -> Option<Moments>,
) -> Odds {
    let Bounds { reach, cut } = bounds.into();
    match reach.low() {
        _ if !distribution.is_cut() => distribution.into(),
        // Whatever was cut off gives this outcome too.
        Some(only) if reach.high() == Some(only) => certain(only),
        _ => Odds { cut, closed_form: closed_form(), ..Odds::within(distribution, reach) },
    }
}

#[inline(never)]
pub(super) fn negate(a: Odds) -> Result<Odds, Refusal> {
    let distribution = a.distribution.try_map(|outcome| apply(Operator::Subtract, 0, outcome))?;
    Ok(assemble(distribution, Bounds { reach: a.reach.negated(), cut: a.cut.map(Interval::negated) }, || {
        Some(a.closed_form?.times(&Moments::certain(-1)))
    }))
}

#[inline(never)]
pub(super) fn absolute(a: Odds) -> Result<Odds, Refusal> {
    if a.reach.low() >= Some(0) {
        return Ok(a);
    }
    let distribution = a.distribution.try_map(|outcome| outcome.checked_abs().ok_or(Refusal::Overflow))?;
    let reach = Interval::new(
        Some(distribution.extremes().map_or(0, |(low, _)| low)),
        a.reach.highest_with(a.reach.negated()).high(),
    );
    Ok(assemble(distribution, reach, || None))
}

#[inline(never)]
pub(super) fn add(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let sum = a.distribution.plus(&b.distribution, meter)?;
    Ok(assemble(sum, Bounds::of(a, b, Interval::plus), || Some(a.exact_moments()?.plus(&b.exact_moments()?))))
}

#[inline(never)]
pub(super) fn multiply(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let bounds = Bounds::of(a, b, Interval::times);
    let product = pairwise(a, Operator::Multiply, b, meter)?;
    Ok(assemble(product, bounds, || Some(a.exact_moments()?.times(&b.exact_moments()?))))
}

/// A product or a quotient. Their extremes are among those of the operands' ends and of the divisors nearest 0.
fn pairwise(a: &Odds, operator: Operator, b: &Odds, meter: &Meter) -> Result<Distribution, Refusal> {
    let (left, right) = (a.distribution.tally(), b.distribution.tally());
    let sign_change = right.partition_point(|(outcome, _)| *outcome < 0);
    let (mut low, mut high) = (i64::MAX, i64::MIN);
    for (a, _) in left.first().into_iter().chain(left.last()) {
        for row in [0, sign_change.wrapping_sub(1), sign_change, right.len().wrapping_sub(1)] {
            if let Some((b, _)) = right.get(row) {
                let corner = apply(operator, *a, *b)?;
                (low, high) = (low.min(corner), high.max(corner));
            }
        }
    }
    a.distribution.combine_within(&b.distribution, (low, high), meter, &|a, b| apply(operator, a, b))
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
        .unwrap_or(a.reach.hull(a.reach.negated()).hull(Interval::closed(-1, 0)));
    let quotient = pairwise(a, Operator::Divide, b, meter)?;
    Ok(assemble(quotient, reach, || None))
}

pub(super) fn highest(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    Ok(assemble(
        a.distribution.highest_with(&b.distribution, meter)?,
        Bounds::of(a, b, Interval::highest_with),
        || None,
    ))
}

pub(super) fn lowest(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    Ok(assemble(
        a.distribution.lowest_with(&b.distribution, meter)?,
        Bounds::of(a, b, Interval::lowest_with),
        || None,
    ))
}

#[inline(never)]
pub(super) fn compare(a: &Odds, comparison: Comparison, b: &Odds, meter: &Meter) -> Odds {
    let verdicts = |a: Interval, b| {
        let (can_hold, can_fail) = a.verdicts(comparison, b);
        Interval::closed(i64::from(!can_fail), i64::from(can_hold))
    };
    let verdict = a.distribution.against(&b.distribution, meter).decide(comparison);
    let Bounds { reach, cut } = Bounds::of(a, b, verdicts);
    let seen = verdict.extremes().map(|(low, high)| Interval::closed(low, high));
    let reach = seen.into_iter().chain(cut).reduce(Interval::hull).unwrap_or(reach);
    assemble(verdict, Bounds { reach, cut }, || None)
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
    let is_complete = choices.iter().map(|(ways, _)| *ways).sum::<Weight>() == *total;
    let cut = if is_complete {
        choices.iter().filter_map(|(_, choice)| choice.cut).reduce(Interval::hull)
    } else {
        Some(reach)
    };
    Ok(assemble(mixture.out_of(total), Bounds { reach, cut }, || {
        let moments: Option<Vec<_>> =
            choices.iter().map(|(ways, choice)| Some((*ways, choice.exact_moments()?))).collect();
        Some(Moments::of_choice(moments.filter(|_| is_complete)?, total))
    }))
}
