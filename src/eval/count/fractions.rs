//! The odds of the operations on fractions that the tabletops' real division calls for, and that round or compare them.

use dashu_base::BitTest;

use super::Evaluator;
use super::outcomes::{Bounds, OutcomeOdds};
use crate::eval::faults::at;
use crate::eval::operations::on_fractions;
use crate::eval::typed::Node;
use crate::eval::{Evaluated, Outcome, OutcomeScale};
use crate::notation::{Operation, Span};
use crate::prob::{Distribution, Fraction, Moments, Odds, Probe, Refusal, Unit, Weight, lcm, reserve};

/// The values so far of the operands of one operation. Once the last is in, the list holds only the result.
type Values = Distribution<Vec<Fraction>>;

impl Evaluator<'_> {
    /// The odds of a fraction on an axis of `finest` unit, or of whole numbers if every outcome is one.
    #[inline(never)]
    pub(super) fn placed_fractions(&self, node: &Node, finest: Unit) -> Evaluated<Odds> {
        let probe: Probe<Outcome> = self.probe(|evaluator| Ok(evaluator.outcomes(node)?.distribution))?;
        placed_numbers(probe, finest, node.span)
    }
}

/// Numbers on an axis of `finest` unit, or of whole numbers if every one is whole.
pub(super) fn placed_numbers(probe: Probe<Outcome>, finest: Unit, span: Span) -> Evaluated<Odds> {
    let values = &probe.deep;
    let unit =
        if values.tally().outcomes().all(|value| value.number().is_int()) { Unit::Whole } else { finest };
    let closed_form = (unit == Unit::Fine && !values.is_cut()).then(|| {
        let each =
            values.tally().iter().map(|(value, ways)| (ways, Moments::certain(1).scaled(&value.number())));
        Moments::of_choice(each, values.denominator())
    });
    let places = probe.try_map(|value| OutcomeScale::Numbers(unit).place_result(&value, span))?;
    Ok(Odds { unit, closed_form, ..places.into() })
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn fraction(
        &self,
        operation: &Operation,
        operands: &[Node],
        span: Span,
    ) -> Evaluated<OutcomeOdds> {
        let result = |values: &[Fraction]| on_fractions(operation, operands, values, span);
        let mut so_far = Values::certain(if operands.is_empty() { vec![result(&[])?] } else { Vec::new() });
        for (position, operand) in operands.iter().enumerate() {
            let next = self.outcomes(operand)?.distribution.map(|value| vec![value.number()]);
            let is_last = position + 1 == operands.len();
            so_far = self.join(operation, &so_far, &next, is_last.then_some(result), span)?;
        }
        let distribution = so_far.map(|mut only| Outcome::from(only.swap_remove(0)));
        Ok(OutcomeOdds::new(distribution, Bounds::Anything))
    }

    /// Adds the values of one more operand to each list. With the last, `finish` gives the result of the list.
    #[inline(never)]
    fn join(
        &self,
        operation: &Operation,
        so_far: &Values,
        next: &Values,
        finish: Option<impl Fn(&[Fraction]) -> Evaluated<Fraction>>,
        span: Span,
    ) -> Evaluated<Values> {
        if let (Operation::Add | Operation::Subtract, Some(_)) = (operation, &finish)
            && let Some(sum) = self.sum(so_far, next, *operation == Operation::Subtract)
        {
            return sum.map_err(at(span));
        }
        let join = |earlier: &Vec<Fraction>, value: &Vec<Fraction>| {
            let mut all = [&earlier[..], value].concat();
            if let Some(finish) = &finish {
                return finish(&all).map(|result| vec![result]);
            }
            // The order of a pool's parts does not matter, so sorting lets equal lists merge.
            if let Operation::Pool(_) = operation {
                all.sort();
            }
            Ok(all)
        };
        // A fraction in a list takes several times the room of a whole outcome.
        let pairs = so_far.tally().len() as f64 * next.tally().len() as f64;
        reserve(4.0 * pairs, 0.0).and_then(|()| self.meter.afford(200.0 * pairs)).map_err(at(span))?;
        so_far.try_combine(next, pairs, self.meter, join).map_err(at(span))?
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
