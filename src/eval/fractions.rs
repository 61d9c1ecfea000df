//! Arithmetic on fractions, which the tabletops' real division calls for.

use std::cell::RefCell;

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::IBig;

use super::Evaluated;
use super::exact::Evaluator;
use super::faults::at;
use crate::notation::{Diagnostic, Expr, Kind, Operation, Rounding, Span};
use crate::prob::pool::script::{self, By, Step};
use crate::prob::pool::{self, Die};
use crate::prob::{Distribution, Fraction, Interval, Moments, Odds, Refusal, Unit, Weight, lcm, reserve};

/// A power is refused before it is taken if it would have more bits than this.
const MOST_BITS: usize = 4096;

/// Enough to reach an end that has a limit, and little enough to add next to nothing to the work.
const SHALLOW_BITS: u32 = 16;

/// The values of one expression, or the values so far of the operands of one.
type Values = Distribution<Vec<Fraction>>;

impl Evaluator<'_> {
    /// In whole numbers if every outcome is one.
    #[inline(never)]
    pub(super) fn fractional(&self, expr: &Expr) -> Evaluated<Odds> {
        let values = self.fractions(expr)?;
        let is_whole = values.tally().outcomes().all(|value| value[0].is_int());
        let unit = if is_whole { Unit::Whole } else { Unit::Fine };
        let outcomes = |values: Values| values.try_map(|value| outcome(unit, &value[0], expr.span));
        if values.is_cut() {
            // An end has no limit if it lies further out than when explosions are followed less far.
            let shallow = (self.bits > SHALLOW_BITS)
                .then(|| self.at_depth(SHALLOW_BITS).fractions(expr).and_then(outcomes));
            let (all, shallow) = (outcomes(values)?, shallow.transpose()?);
            let reach = Interval::grown(all.extremes(), shallow.and_then(|shallow| shallow.extremes()));
            return Ok(Odds { unit, ..Odds::within(all, reach) });
        }
        let each = values.tally().iter().map(|(value, ways)| (ways, Moments::certain(1).scaled(&value[0])));
        let closed_form = (!is_whole).then(|| Moments::of_choice(each, values.denominator()));
        Ok(Odds { unit, closed_form, ..outcomes(values)?.into() })
    }

    fn fractions(&self, expr: &Expr) -> Evaluated<Values> {
        let Kind::Fractional(operation, operands) = &expr.kind else {
            return Ok(self.odds(expr)?.distribution.map(|whole| vec![whole.into()]));
        };
        let mut so_far = Values::certain(Vec::new());
        for (position, operand) in operands.iter().enumerate() {
            let (next, is_last) = (self.fractions(operand)?, position + 1 == operands.len());
            so_far = self.join(operation, is_last, &so_far, &next, expr)?;
        }
        if operands.is_empty() { so_far.try_map(|_| Ok(vec![apply(expr, &[])?])) } else { Ok(so_far) }
    }

    #[inline(never)]
    fn join(
        &self,
        operation: &Operation,
        is_last: bool,
        so_far: &Values,
        next: &Values,
        expr: &Expr,
    ) -> Evaluated<Values> {
        if let (Operation::Add | Operation::Subtract, true) = (operation, is_last)
            && let Some(sum) = self.sum(so_far, next, *operation == Operation::Subtract)
        {
            return sum.map_err(at(expr.span));
        }
        let fault = RefCell::new(None);
        let join = |earlier: &Vec<Fraction>, value: &Vec<Fraction>| match [&earlier[..], value].concat() {
            all if is_last => apply(expr, &all).map(|value| vec![value]).map_err(|error| {
                fault.replace(Some(error));
                Refusal::Overflow
            }),
            mut all if matches!(operation, Operation::Pool(_)) => {
                all.sort();
                Ok(all)
            }
            all => Ok(all),
        };
        // A fraction in a list takes several times the room of a whole outcome.
        let pairs = so_far.tally().len() as f64 * next.tally().len() as f64;
        reserve(4.0 * pairs, 0.0)
            .and_then(|()| self.meter.afford(200.0 * pairs))
            .and_then(|()| so_far.combine(next, pairs, self.meter, join))
            .map_err(|refusal| fault.take().unwrap_or_else(|| at(expr.span)(refusal)))
    }

    /// Over a common denominator, a sum of fractions is one of whole numbers, unless those are too large.
    fn sum(&self, a: &Values, b: &Values, subtracts: bool) -> Option<Result<Values, Refusal>> {
        let widen = |common: Weight, value: &Fraction| {
            Some(lcm(&common, value.denominator())).filter(|common| common.bit_len() <= 32)
        };
        let common =
            a.tally().outcomes().chain(b.tally().outcomes()).flatten().try_fold(Weight::ONE, widen)?;
        let whole = |values: &Values, sign: i8| {
            values
                .clone()
                .try_map(|value| i32::try_from((&value[0] * &common).floor() * sign).map(i64::from))
                .ok()
        };
        let sum = whole(a, 1)?.plus(&whole(b, if subtracts { -1 } else { 1 })?, self.meter);
        Some(sum.map(|sum| sum.map(|whole| vec![Fraction::from(whole) / &common])))
    }
}

pub(super) fn outcome(unit: Unit, value: &Fraction, span: Span) -> Evaluated<i64> {
    unit.outcome(value).ok_or_else(|| match unit {
        Unit::Whole => at(span)(Refusal::Overflow),
        Unit::Fine => Diagnostic::new(
            span,
            "A result with fractions is limited to 1,000,000,000, and its denominators to 50,000.",
        )
        .hint("Round it, for example with `floor(…)`."),
    })
}

fn rounded(value: &Fraction, rounding: Rounding) -> Fraction {
    Fraction::from(match rounding {
        Rounding::Down => value.floor(),
        Rounding::Up => value.ceil(),
        Rounding::Nearest => (value + Fraction::ONE / Fraction::from(2)).floor(),
        Rounding::TowardZero => value.trunc(),
    })
}

/// The value of a [`Kind::Fractional`], given those of its operands.
pub(super) fn apply(expr: &Expr, values: &[Fraction]) -> Evaluated<Fraction> {
    let Kind::Fractional(operation, operands) = &expr.kind else {
        return Err(super::faults::unresolved(expr.span));
    };
    let by_zero = || {
        Diagnostic::new(operands[operands.len() - 1].span, "This divisor can be 0.")
            .hint("Keep it above zero.")
    };
    Ok(match (&**operation, values) {
        (Operation::Constant(value), _) => value.clone(),
        (Operation::Pool(steps), _) => of_pool(steps, values).map_err(at(expr.span))?,
        (Operation::Abs, [a]) => a.clone().abs(),
        (Operation::Sign, [a]) => a.signum(),
        (Operation::Round(rounding), [a]) => rounded(a, *rounding),
        (Operation::Whole, [a]) if a.is_int() => a.clone(),
        (Operation::Whole, _) => {
            return Err(Diagnostic::new(
                expr.span,
                "This can be a fraction, where only a whole number is confirmed to work.",
            )
            .hint("Round it, for example with `floor(…)`."));
        }
        (Operation::Add, [a, b]) => a + b,
        (Operation::Subtract, [a, b]) => a - b,
        (Operation::Multiply, [a, b]) => a * b,
        (Operation::Divide | Operation::Remainder(_), [_, b]) if b.is_zero() => return Err(by_zero()),
        (Operation::Divide, [a, b]) => a / b,
        (Operation::Remainder(rounding), [a, b]) => a - b * rounded(&(a / b), *rounding),
        (Operation::Max, [a, b]) => a.max(b).clone(),
        (Operation::Min, [a, b]) => a.min(b).clone(),
        (Operation::Compare(comparison), [a, b]) => u8::from(comparison.holds(a, b)).into(),
        (Operation::Power, [_, b]) if !b.is_int() => {
            return Err(Diagnostic::new(operands[1].span, "A power that is not whole has no exact value."));
        }
        (Operation::Power, [a, b]) if a.is_zero() && *b < Fraction::ZERO => return Err(by_zero()),
        (Operation::Power, [a, b]) => {
            power(a, b.numerator()).ok_or(Refusal::Overflow).map_err(at(expr.span))?
        }
        _ => return Err(super::faults::unresolved(expr.span)),
    })
}

fn power(base: &Fraction, exponent: &IBig) -> Option<Fraction> {
    let times = usize::try_from(exponent.unsigned_abs()).ok()?;
    let bits = base.numerator().unsigned_abs().max(base.denominator().clone()).bit_len() - 1;
    let raised = (bits.checked_mul(times)? <= MOST_BITS)
        .then(|| Fraction::from_parts(base.numerator().pow(times), base.denominator().pow(times)))?;
    Some(if *exponent < IBig::ZERO { Fraction::ONE / raised } else { raised })
}

/// The parts become dice with whole faces, over their common denominator.
fn of_pool(steps: &[Step], parts: &[Fraction]) -> Result<Fraction, Refusal> {
    let common = parts.iter().fold(Weight::ONE, |common, part| lcm(&common, part.denominator()));
    let whole = |value: &Fraction| i64::try_from((value * &common).floor()).map_err(|_| Refusal::Overflow);
    let mut steps = steps.to_vec();
    for (_, number) in
        steps.iter_mut().flat_map(|step| &mut step.picks).filter(|(by, _)| matches!(by, By::Face(_)))
    {
        *number = whole(&Fraction::from(*number))?;
    }
    let dice = parts.iter().map(|part| whole(part).map(Die::showing)).collect::<Result<_, _>>()?;
    let total = Fraction::from(pool::total(script::applied(&steps, dice))?);
    Ok(if steps.iter().any(Step::is_score) { total } else { total / common })
}
