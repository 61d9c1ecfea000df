//! The odds of each operation that gives a whole number.

use super::clamps::can_be_clamped;
use super::{Evaluator, arithmetic};
use crate::eval::Evaluated;
use crate::eval::faults::{at, zero_divisor};
use crate::eval::typed::{Arithmetic, End, Node, Type, WholeOp};
use crate::notation::{Diagnostic, Span};
use crate::prob::{Interval, Odds, Refusal, Unit};

impl Evaluator<'_> {
    pub(super) fn whole(&self, op: &WholeOp, span: Span) -> Evaluated<Odds> {
        match op {
            WholeOp::Total(pool) => self.number(pool),
            WholeOp::From(inner) => self.converted(inner),
            WholeOp::Negate(inner) => self.unary(inner, arithmetic::negate, span),
            WholeOp::Abs(inner) => self.unary(inner, arithmetic::absolute, span),
            WholeOp::Chain(first, rest) => self.chain(first, rest, span),
            WholeOp::Extreme(end, values) => self.extreme(*end, values, span),
            WholeOp::Twice(end, roll) => {
                self.unary(roll, |once| arithmetic::extreme(*end, &once, &once, self.meter), span)
            }
            WholeOp::RollsToReach { target, step } => self.rolls_to_reach(target, step, Interval::ANY, span),
            WholeOp::Ask(ask) => self.ask(ask, span),
        }
    }

    /// A yes or no as 1 or 0, or a fraction that is known to be whole as that whole number.
    #[inline(never)]
    pub(super) fn converted(&self, node: &Node) -> Evaluated<Odds> {
        match node.ty {
            Type::Fraction => self.placed_fractions(node, Unit::Whole),
            _ => self.outcomes(node)?.into_numbers(node),
        }
    }

    #[inline(never)]
    fn unary(
        &self,
        operand: &Node,
        operate: impl Fn(Odds) -> Result<Odds, Refusal>,
        span: Span,
    ) -> Evaluated<Odds> {
        operate(self.operand(operand)?).map_err(at(span))
    }

    #[inline(never)]
    fn chain(&self, first: &Node, rest: &[(Arithmetic, Node)], span: Span) -> Evaluated<Odds> {
        let mut left = self.number(first)?;
        for (operator, term) in rest {
            // A term that came from a `let` has the span of its own line, which says nothing of how far this has got.
            let is_in_place = (span.start.max(first.span.start)..=span.end).contains(&term.span.end);
            let so_far = if is_in_place { first.span.to(term.span) } else { span };
            left = self.operate(left, *operator, self.number(term)?, term.span, so_far)?;
        }
        Ok(left)
    }

    /// `term` is the span of the right side, and `so_far` that of both sides.
    #[inline(never)]
    pub(super) fn operate(
        &self,
        left: Odds,
        operator: Arithmetic,
        right: Odds,
        term: Span,
        so_far: Span,
    ) -> Evaluated<Odds> {
        let (left, right) = self.rounded_if_long(left, right, operator);
        match operator {
            Arithmetic::Add => arithmetic::add(&left, &right, self.meter),
            Arithmetic::Subtract => {
                arithmetic::negate(right).and_then(|right| arithmetic::add(&left, &right, self.meter))
            }
            Arithmetic::Multiply => arithmetic::multiply(&left, &right, self.meter),
            Arithmetic::Divide => {
                self.check_divisor(&right, term)?;
                arithmetic::divide(&left, &right, self.meter)
            }
        }
        .map_err(at(so_far))
    }

    fn check_divisor(&self, divisor: &Odds, span: Span) -> Evaluated<()> {
        if !divisor.distribution.tally().weight_of(&0).is_zero() {
            return Err(zero_divisor(span));
        }
        self.look_deeper_if(divisor.cut.is_some_and(|cut| cut.contains(0)));
        Ok(())
    }

    #[inline(never)]
    fn extreme(&self, end: End, values: &[Node], span: Span) -> Evaluated<Odds> {
        let is_worth_a_look = values.iter().any(can_be_clamped);
        let fixed = values
            .iter()
            .filter(|_| is_worth_a_look)
            .filter_map(|value| self.fixed(value))
            .reduce(|a, b| end.of(a, b));
        let window = if end == End::Lowest { Interval::new(None, fixed) } else { Interval::new(fixed, None) };
        let count = |value| if fixed.is_some() { self.clamped(value, window) } else { self.operand(value) };
        values[1..].iter().try_fold(count(&values[0])?, |so_far, next| {
            arithmetic::extreme(end, &so_far, &count(next)?, self.meter).map_err(at(span))
        })
    }

    #[inline(never)]
    pub(super) fn rolls_to_reach(
        &self,
        target: &Node,
        step: &Node,
        window: Interval,
        span: Span,
    ) -> Evaluated<Odds> {
        let (target, step) = (self.number(target)?, self.number(step)?.distribution);
        let refused = |refusal| {
            match refusal {
            Refusal::Endless => Diagnostic::new(span, "This total may never be reached.")
                .hint("The roll must add more than 0 on average."),
            Refusal::TooLarge { .. } | Refusal::TooSlow { .. } => at(span)(refusal)
                .hint("The wait is too long to follow to its end. Ask about so many rolls, as in `min(1000, …)` or `… <= 1000`."),
            other => at(span)(other),
        }
        };
        // The furthest target comes first, so that one that is too far is refused at once.
        let targets = target.distribution.tally().iter().rev();
        let mut rolls = targets
            .map(|(target, ways)| {
                let (rolls, is_rounded) =
                    step.race_to(*target, window, self.bits, self.precision, self.meter)?;
                self.journal.note_rounding(is_rounded);
                Ok((ways, rolls))
            })
            .collect::<Result<Vec<_>, _>>()
            .and_then(|each| self.choose_among(each, &target.distribution))
            .map_err(refused)?;
        if target.reach.high().is_none() {
            rolls.reach = rolls.reach.opened(false, true);
            rolls.cut = Some(rolls.reach);
        }
        Ok(rolls)
    }
}
