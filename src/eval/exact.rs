//! The exact distribution of an expression, with explosions followed as far as the result needs.

use std::cell::{Cell, RefCell};

use super::arithmetic::{self, certain};
use super::bindings::{Value, is_conditioned};
use super::faults::{at, unresolved, zero_divisor};
use super::moments::moments;
use super::{Evaluated, Roll};
use crate::notation::{Diagnostic, Expr, Function, Kind, Operator, Span};
use crate::prob::{Comparison, Magnitude, Meter, Odds, Refusal, format};

/// The most that may be cut off from a result.
const TOLERANCE: f64 = 1e-12;

/// 2⁻⁴⁴ is a seventeenth of the tolerance, so most lines need only one round.
const FIRST_BITS: u32 = 44;
const MOST_BITS: u32 = 64 * FIRST_BITS;

/// A result that is already within the tolerance is only refined while rounds stay this cheap.
const MOST_WORK_TO_REFINE: u64 = 2_000_000;

/// A yes or no should have this many times the weight of what is cut off, so that its digits hold.
const MARGIN: u32 = 1_000_000;

pub fn evaluate(roll: &Roll, meter: &Meter) -> Evaluated<Odds> {
    evaluate_with(&roll.expr, &[], meter).map_err(|error| {
        let is_numeric = error.is_past_limits && roll.names.is_empty();
        match is_numeric.then(|| moments(&roll.expr, meter)).flatten() {
            Some(known) => error.hint(format!(
                "Its mean is exactly {}, and its variance {}.",
                format::exact(&known.mean),
                format::exact(&known.variance())
            )),
            None => error,
        }
    })
}

/// An expression in which some names have their values already.
pub(super) fn evaluate_with(expr: &Expr, values: &[(String, Value)], meter: &Meter) -> Evaluated<Odds> {
    let mut bits = FIRST_BITS;
    let mut first_adequate = None;
    loop {
        let evaluator =
            Evaluator { bits, meter, wants_deeper: Cell::new(false), values: values.to_vec().into() };
        let work_before = meter.work();
        let result = evaluator.odds(expr);
        let excess = result.as_ref().map_or(0.0, |odds| excess_bits(odds).max(0.0));
        if excess > 0.0 && bits >= MOST_BITS {
            return Err(Diagnostic::new(
                expr.span,
                "These explosions cannot be followed until less than 1e-12 is cut off.",
            )
            .hint("Limit them with `set depth = 10` on a line above."));
        }
        if excess > 0.0 {
            bits += (excess as u32 + 2).max(bits / 4);
            continue;
        }
        if !evaluator.wants_deeper.get() && !result.as_ref().is_ok_and(has_faint_verdict) {
            return result;
        }
        // If going deeper never settles the question, the shallowest answer is as good and far smaller.
        let first = first_adequate.take().unwrap_or(result);
        if bits >= MOST_BITS || meter.work() - work_before > MOST_WORK_TO_REFINE {
            return first;
        }
        first_adequate = Some(first);
        bits *= 2;
    }
}

/// How many times the unresolved chance must be halved to come within the tolerance.
fn excess_bits(odds: &Odds) -> f64 {
    let cut = Magnitude::ratio(odds.distribution.unresolved(), odds.distribution.denominator());
    cut.map_or(0.0, |cut| (cut.log10() - (0.999 * TOLERANCE).log10()) * std::f64::consts::LOG2_10)
}

fn has_faint_verdict(odds: &Odds) -> bool {
    let (tally, unresolved) = (odds.distribution.tally(), odds.distribution.unresolved());
    tally.len() <= 2 && tally.iter().any(|(_, ways)| *ways < unresolved * MARGIN)
}

pub(super) struct Evaluator<'a> {
    /// About `2^-bits` may be cut off from each roll that has no limit.
    pub bits: u32,
    /// The named rolls around the expression in hand, the innermost last.
    pub values: RefCell<Vec<(String, Value)>>,
    pub meter: &'a Meter<'a>,
    /// Set when something that matters may lie wholly in the part that was cut off.
    pub wants_deeper: Cell<bool>,
}

impl Evaluator<'_> {
    pub fn odds(&self, expr: &Expr) -> Evaluated<Odds> {
        match &expr.kind {
            Kind::Number(number) => Ok(certain(*number)),
            Kind::Total(inner) => self.odds(inner),
            Kind::Name(name) => Ok(self.named(name)),
            Kind::Let(name, value, body) if !is_conditioned(expr) => self.bind(name, value, body),
            Kind::Let(..) | Kind::Given(..) => self.conditioned(expr),
            Kind::Ask(ask) => self.ask(ask, expr.span),
            Kind::Fractional(..) => self.fractional(expr),
            Kind::Text(_) | Kind::Apply(..) => Err(unresolved(expr.span)),
            Kind::Dice(dice) => self.dice(dice),
            Kind::Negate(inner) => arithmetic::negate(self.odds(inner)?).map_err(at(expr.span)),
            Kind::Not(inner) => Ok(self.compare(&self.odds(inner)?, Comparison::Equal, &certain(0))),
            Kind::Compare(left, comparison, right) => {
                Ok(self.compare(&self.odds(left)?, *comparison, &self.odds(right)?))
            }
            Kind::Chain(first, rest) => rest.iter().try_fold(self.odds(first)?, |left, (operator, right)| {
                self.operate(&left, *operator, right, first.span.to(right.span))
            }),
            Kind::If(arms, otherwise) => self.branches(arms, otherwise, expr.span),
            Kind::Call(function, arguments) => self.call(*function, arguments, expr.span),
        }
    }

    fn operate(&self, left: &Odds, operator: Operator, right: &Expr, span: Span) -> Evaluated<Odds> {
        let meter = self.meter;
        match operator {
            Operator::Add => arithmetic::add(left, &self.odds(right)?, meter),
            Operator::Subtract => {
                arithmetic::negate(self.odds(right)?).and_then(|right| arithmetic::add(left, &right, meter))
            }
            Operator::Multiply => arithmetic::multiply(left, &self.odds(right)?, meter),
            Operator::Divide => arithmetic::divide(left, &self.divisor(right)?, meter),
            Operator::And => {
                return self.choose(
                    &self.truth(left),
                    || Ok(self.truth(&self.odds(right)?)),
                    || Ok(certain(0)),
                    span,
                );
            }
            Operator::Or => {
                return self.choose(
                    &self.truth(left),
                    || Ok(certain(1)),
                    || Ok(self.truth(&self.odds(right)?)),
                    span,
                );
            }
        }
        .map_err(at(span))
    }

    fn divisor(&self, expr: &Expr) -> Evaluated<Odds> {
        let divisor = self.odds(expr)?;
        if !divisor.distribution.tally().weight_of(&0).is_zero() {
            return Err(zero_divisor(expr.span));
        }
        self.look_deeper_if(divisor.cut.is_some_and(|cut| cut.contains(0)));
        Ok(divisor)
    }

    fn call(&self, function: Function, arguments: &[Expr], span: Span) -> Evaluated<Odds> {
        let first = self.odds(&arguments[0])?;
        let best = if matches!(function, Function::Max | Function::Advantage) {
            arithmetic::highest
        } else {
            arithmetic::lowest
        };
        match function {
            Function::RollsToReach => self.rolls_to_reach(&first, &arguments[1], span),
            Function::Abs => arithmetic::absolute(first).map_err(at(span)),
            Function::Advantage | Function::Disadvantage => {
                best(&first, &first, self.meter).map_err(at(span))
            }
            Function::Max | Function::Min => arguments[1..].iter().try_fold(first, |so_far, next| {
                best(&so_far, &self.odds(next)?, self.meter).map_err(at(span))
            }),
        }
    }

    #[inline(never)]
    fn rolls_to_reach(&self, target: &Odds, step: &Expr, span: Span) -> Evaluated<Odds> {
        let step = self.odds(step)?.distribution;
        let refused = |refusal| match refusal {
            Refusal::Endless => Diagnostic::new(span, "This total may never be reached.")
                .hint("The roll must add more than 0 on average."),
            other => at(span)(other),
        };
        let each = target
            .distribution
            .tally()
            .iter()
            .rev()
            .map(|(target, ways)| Ok((ways, step.rolls_to_reach(*target, self.bits, self.meter)?)));
        let mut rolls = each
            .collect::<Result<Vec<_>, _>>()
            .and_then(|each| arithmetic::choose(&each, target.distribution.denominator()))
            .map_err(refused)?;
        if target.reach.high().is_none() {
            rolls.reach = rolls.reach.opened(false, true);
            rolls.cut = Some(rolls.reach);
        }
        Ok(rolls)
    }

    /// The same evaluator, following explosions to another depth.
    pub fn at_depth(&self, bits: u32) -> Evaluator<'_> {
        Evaluator { bits, meter: self.meter, wants_deeper: Cell::new(false), values: self.values.clone() }
    }

    /// Conditions are read downward until one cannot fail; the results are then mixed upward.
    fn branches(&self, arms: &[(Expr, Expr)], otherwise: &Expr, span: Span) -> Evaluated<Odds> {
        let mut reached = Vec::new();
        let mut rest = None;
        for (when, then) in arms {
            match self.odds(when) {
                Ok(when) => reached.push((self.truth(&when), then)),
                Err(error) => rest = Some(Err(error)),
            }
            if rest.is_some() || reached.last().is_some_and(|(truth, _)| !truth.reach.contains(0)) {
                break;
            }
        }
        for (truth, then) in reached.into_iter().rev() {
            let below = rest.take();
            rest = Some(self.choose(
                &truth,
                || self.odds(then),
                || below.unwrap_or_else(|| self.odds(otherwise)),
                span,
            ));
        }
        rest.unwrap_or_else(|| self.odds(otherwise))
    }

    /// A side that the condition cannot take is not evaluated, and so raises no error.
    fn choose(
        &self,
        truth: &Odds,
        yes: impl FnOnce() -> Evaluated<Odds>,
        no: impl FnOnce() -> Evaluated<Odds>,
        span: Span,
    ) -> Evaluated<Odds> {
        let sides = [(1, truth.reach.contains(1).then(yes)), (0, truth.reach.contains(0).then(no))];
        let mut choices = Vec::new();
        for (verdict, side) in sides {
            let ways = truth.distribution.tally().weight_of(&verdict);
            match side {
                Some(Ok(odds)) => choices.push((ways, odds)),
                Some(Err(error)) if !ways.is_zero() => return Err(error),
                _ => {}
            }
        }
        arithmetic::choose(&choices, truth.distribution.denominator()).map_err(at(span))
    }

    pub fn truth(&self, odds: &Odds) -> Odds {
        self.compare(odds, Comparison::NotEqual, &certain(0))
    }

    fn compare(&self, left: &Odds, comparison: Comparison, right: &Odds) -> Odds {
        let verdict = arithmetic::compare(left, comparison, right, self.meter);
        self.look_deeper_if(verdict.distribution.is_cut() && verdict.distribution.tally().len() < 2);
        verdict
    }

    pub fn look_deeper_if(&self, is_in_doubt: bool) {
        self.wants_deeper.set(self.wants_deeper.get() || is_in_doubt);
    }
}
