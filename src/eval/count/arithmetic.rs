//! Operators on independent rolls of whole numbers. Each works out the distribution, and when that is cut, also the
//! true bounds and, where a formula exists, the exact moments.

use super::outcomes::{Bounds, OutcomeOdds};
use crate::eval::Outcome;
use crate::eval::typed::{Arithmetic, End};
use crate::prob::{Comparison, Distribution, Interval, Meter, Mixture, Moments, Odds, Refusal, Weight};

pub(super) fn certain(outcome: i64) -> Odds {
    Distribution::certain(outcome).into()
}

/// Bounds on all of a result, and on the part of it that was cut off.
struct Extent {
    reach: Interval,
    cut: Option<Interval>,
}

impl From<Interval> for Extent {
    fn from(reach: Interval) -> Self {
        Self { reach, cut: Some(reach) }
    }
}

impl Extent {
    /// A result is cut off where either operand is.
    fn of(a: &Odds, b: &Odds, operate: impl Fn(Interval, Interval) -> Interval) -> Self {
        let cuts =
            a.cut.map(|cut| operate(cut, b.reach)).into_iter().chain(b.cut.map(|cut| operate(a.reach, cut)));
        Self { reach: operate(a.reach, b.reach), cut: cuts.reduce(Interval::hull) }
    }
}

fn assemble(
    distribution: Distribution,
    bounds: impl Into<Extent>,
    closed_form: impl FnOnce() -> Option<Moments>,
) -> Odds {
    let Extent { reach, cut } = bounds.into();
    match reach.only() {
        _ if !distribution.is_cut() => distribution.into(),
        // Whatever was cut off gives this outcome too.
        Some(only) => certain(only),
        _ => Odds { cut, closed_form: closed_form(), ..Odds::within(distribution, reach) },
    }
}

pub(super) fn negate(a: Odds) -> Result<Odds, Refusal> {
    let distribution = a.distribution.try_map(|outcome| Arithmetic::Subtract.apply(0, outcome))?;
    Ok(assemble(distribution, Extent { reach: a.reach.negated(), cut: a.cut.map(Interval::negated) }, || {
        Some(a.closed_form?.times(&Moments::certain(-1)))
    }))
}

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

pub(super) fn add(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let sum = a.distribution.plus(&b.distribution, meter)?;
    Ok(assemble(sum, Extent::of(a, b, Interval::plus), || Some(a.exact_moments()?.plus(&b.exact_moments()?))))
}

pub(super) fn multiply(a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let bounds = Extent::of(a, b, Interval::times);
    let product = pairwise(a, b, |a, b| Arithmetic::Multiply.apply(a, b), meter)?;
    Ok(assemble(product, bounds, || Some(a.exact_moments()?.times(&b.exact_moments()?))))
}

/// A product or a quotient. Their extremes are among those of the operands' ends and of the divisors nearest 0.
fn pairwise(
    a: &Odds,
    b: &Odds,
    operate: impl Fn(i64, i64) -> Result<i64, Refusal>,
    meter: &Meter,
) -> Result<Distribution, Refusal> {
    let (left, right) = (a.distribution.tally(), b.distribution.tally());
    let sign_change = right.partition_point(|(outcome, _)| *outcome < 0);
    let (mut low, mut high) = (i64::MAX, i64::MIN);
    for (a, _) in left.first().into_iter().chain(left.last()) {
        for row in [0, sign_change.wrapping_sub(1), sign_change, right.len().wrapping_sub(1)] {
            if let Some((b, _)) = right.get(row) {
                let corner = operate(*a, *b)?;
                (low, high) = (low.min(corner), high.max(corner));
            }
        }
    }
    a.distribution.combine_within(&b.distribution, (low, high), meter, operate)
}

/// No outcome of `b` may be 0.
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
    let quotient = pairwise(a, b, |a, b| Arithmetic::Divide.apply(a, b), meter)?;
    Ok(assemble(quotient, reach, || None))
}

/// The higher or the lower of two rolls.
pub(super) fn extreme(end: End, a: &Odds, b: &Odds, meter: &Meter) -> Result<Odds, Refusal> {
    let (distribution, extent) = match end {
        End::Highest => {
            (a.distribution.highest_with(&b.distribution, meter)?, Extent::of(a, b, Interval::highest_with))
        }
        End::Lowest => {
            (a.distribution.lowest_with(&b.distribution, meter)?, Extent::of(a, b, Interval::lowest_with))
        }
    };
    Ok(assemble(distribution, extent, || None))
}

#[inline(never)]
pub(super) fn compare(a: &Odds, comparison: Comparison, b: &Odds, meter: &Meter) -> OutcomeOdds {
    let verdicts = |a: Interval, b| Bounds::of_verdicts(a.verdicts(comparison, b));
    let cuts =
        a.cut.map(|cut| verdicts(cut, b.reach)).into_iter().chain(b.cut.map(|cut| verdicts(a.reach, cut)));
    let contest = a.distribution.against(&b.distribution, meter);
    OutcomeOdds::new(contest.verdicts(comparison).map(Outcome::YesNo), Bounds::around(cuts))
}

/// One of several rolls, each taken in so many of `total` ways.
pub(super) fn choose(choices: &[(&Weight, Odds)], total: &Weight) -> Result<Odds, Refusal> {
    mixed(choices, total, Mixture::add)
}

/// The same, where each roll is what a larger one comes to in so many of its ways.
pub(super) fn reunite(parts: &[(&Weight, Odds)], total: &Weight) -> Result<Odds, Refusal> {
    mixed(parts, total, Mixture::add_part)
}

#[inline(never)]
fn mixed(
    choices: &[(&Weight, Odds)],
    total: &Weight,
    add: fn(&mut Mixture, &Weight, &Distribution) -> Result<(), Refusal>,
) -> Result<Odds, Refusal> {
    let mut mixture = Mixture::default();
    for (ways, choice) in choices.iter().filter(|(ways, _)| !ways.is_zero()) {
        add(&mut mixture, ways, &choice.distribution)?;
    }
    let reach =
        choices.iter().map(|(_, choice)| choice.reach).reduce(Interval::hull).unwrap_or(Interval::ANY);
    let is_complete = choices.iter().map(|(ways, _)| *ways).sum::<Weight>() == *total;
    let cut = if is_complete {
        choices.iter().filter_map(|(_, choice)| choice.cut).reduce(Interval::hull)
    } else {
        Some(reach)
    };
    Ok(assemble(mixture.out_of(total), Extent { reach, cut }, || {
        let moments: Option<Vec<_>> =
            choices.iter().map(|(ways, choice)| Some((*ways, choice.exact_moments()?))).collect();
        Some(Moments::of_choice(moments.filter(|_| is_complete)?, total))
    }))
}
