//! Actually rolling an expression, one die at a time. It shares no algorithm with the exact evaluator.

mod answer;
mod dice;

use std::collections::HashMap;

use super::arithmetic::apply;
use super::bindings::is_conditioned;
use super::faults::{at, zero_divisor};
use super::lower::question;
use super::resolve::SHARED;
use super::{Evaluated, Roll, fractions};
use crate::notation::{Diagnostic, Expr, Function, Kind, Operator, Span};
use crate::prob::pool::{self, Die, Thrown};
use crate::prob::random::Source;
use crate::prob::{Fraction, Refusal, Unit};

/// The most dice in one roll, those of throws that failed a `given` included.
const MOST_DICE: u64 = 1_000_000;

/// The dice of one term, as they fell.
#[derive(Clone, Debug)]
pub struct Toss {
    pub span: Span,
    pub dice: Vec<Thrown>,
    pub total: i64,
    /// Whether it was the roll that advantage or disadvantage passed over.
    pub discarded: bool,
}

/// The named rolls of one throw, which all its lines share.
#[derive(Default)]
pub struct Table(HashMap<String, Vec<Die>>);

pub struct Roller<'a> {
    roll: &'a Expr,
    prepared: dice::Prepareds,
    most_dice: u64,
    /// Every face drawn in the latest roll.
    faces: Vec<i64>,
    /// The terms of the latest roll, if its story is being told.
    tosses: Option<Vec<Toss>>,
    named: Vec<(String, Vec<Die>)>,
    table: Option<Table>,
    /// Whether a `given` has failed since the start of its scope.
    is_rejected: bool,
    unit: Unit,
}

impl<'a> Roller<'a> {
    pub fn new(roll: &'a Roll) -> Self {
        Self::with_most_dice(roll, MOST_DICE)
    }

    /// A roller that fails rather than roll more than so many dice at a time.
    pub fn with_most_dice(roll: &'a Roll, most_dice: u64) -> Self {
        let prepared = dice::Prepareds::default();
        Self {
            roll: &roll.story,
            prepared,
            most_dice,
            faces: Vec::new(),
            tosses: None,
            named: Vec::new(),
            table: None,
            is_rejected: false,
            unit: Unit::Whole,
        }
    }

    /// Results are otherwise whole, and so rounded down.
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// A throw that fails the line's `given` is thrown again.
    pub fn roll(&mut self, source: &mut dyn Source) -> Evaluated<i64> {
        self.faces.clear();
        self.named.clear();
        self.value(self.roll, source)
    }

    /// One throw, with every term in the order that it was finished. Named rolls come from the table if
    /// they are on it, and join it if not. There is no result if the throw fails the line's `given`.
    pub fn tell(
        &mut self,
        table: &mut Table,
        source: &mut dyn Source,
    ) -> Evaluated<(Option<i64>, Vec<Toss>)> {
        (self.tosses, self.table, self.is_rejected) = (Some(Vec::new()), Some(std::mem::take(table)), false);
        self.faces.clear();
        let result =
            self.once(self.roll, source).and_then(|dice| pool::total(dice).map_err(at(self.roll.span)));
        *table = self.table.take().unwrap_or_default();
        let tosses = self.tosses.take().unwrap_or_default();
        Ok((Some(result?).filter(|_| !self.is_rejected), tosses))
    }

    /// The face of every die in the latest roll, in the order rolled.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }

    /// The dice of an expression, which is one die if it is not a pool.
    fn pool(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<Vec<Die>> {
        if !is_conditioned(expr) {
            return self.once(expr, source);
        }
        let (outer, told) = (self.is_rejected, self.told());
        loop {
            let rolled = self.faces.len();
            self.is_rejected = false;
            self.tosses.iter_mut().for_each(|tosses| tosses.truncate(told));
            let dice = self.once(expr, source)?;
            if !std::mem::replace(&mut self.is_rejected, outer) {
                return Ok(vec![Die::showing(pool::total(dice).map_err(at(expr.span))?)]);
            }
            if self.faces.len() == rolled {
                return Err(Diagnostic::new(expr.span, "This condition never holds."));
            }
        }
    }

    fn once(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<Vec<Die>> {
        match &expr.kind {
            Kind::Dice(dice) => self.dice(dice, source),
            Kind::Name(name) => Ok(self
                .named
                .iter()
                .rfind(|(own, _)| own == name)
                .map(|(_, dice)| dice.clone())
                .unwrap_or_default()),
            Kind::Let(name, value, body) => {
                let known = self.table.as_ref().and_then(|table| table.0.get(name).cloned());
                let dice = known.map_or_else(|| self.pool(value, source), Ok)?;
                if let Some(table) = self.table.as_mut().filter(|_| name.starts_with(SHARED)) {
                    table.0.insert(name.clone(), dice.clone());
                }
                self.named.push((name.clone(), dice));
                let result = self.once(body, source);
                self.named.pop();
                result
            }
            Kind::Given(value, condition) => {
                self.is_rejected = self.value(condition, source)? == 0;
                if self.is_rejected { Ok(Vec::new()) } else { self.pool(value, source) }
            }
            Kind::If(arms, otherwise) => {
                for (when, then) in arms {
                    if self.value(when, source)? != 0 {
                        return self.pool(then, source);
                    }
                }
                self.pool(otherwise, source)
            }
            _ => Ok(vec![Die::showing(self.value(expr, source)?)]),
        }
    }

    fn value(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<i64> {
        match &expr.kind {
            Kind::Number(number) => Ok(*number),
            Kind::Total(inner) => self.value(inner, source),
            Kind::Dice(dice) if self.tosses.is_none() && dice::is_plain(dice) => self.plain_sum(dice, source),
            Kind::Negate(inner) => {
                apply(Operator::Subtract, 0, self.value(inner, source)?).map_err(at(expr.span))
            }
            Kind::Not(inner) => Ok((self.value(inner, source)? == 0).into()),
            Kind::Compare(left, comparison, right) => {
                Ok(comparison.holds(self.value(left, source)?, self.value(right, source)?).into())
            }
            Kind::Chain(first, rest) => {
                rest.iter().try_fold(self.value(first, source)?, |left, (operator, right)| {
                    let is_settled =
                        matches!((operator, left != 0), (Operator::And, false) | (Operator::Or, true));
                    match if is_settled { 0 } else { self.value(right, source)? } {
                        0 if *operator == Operator::Divide => Err(zero_divisor(right.span)),
                        value => apply(*operator, left, value).map_err(at(expr.span)),
                    }
                })
            }
            Kind::Call(function, arguments) => self.call(*function, arguments, expr.span, source),
            Kind::Ask(ask) => {
                let question = question(ask, &self.values(&ask.arguments, source)?, expr.span)?;
                let pools = ask.pools.iter().map(|pool| self.pool(pool, source)).collect::<Evaluated<_>>()?;
                answer::answer(&question, pools).map_err(at(expr.span))
            }
            Kind::Fractional(..) => self.fractional(expr, source),
            Kind::Text(_) | Kind::Apply(..) => Err(super::faults::unresolved(expr.span)),
            _ => pool::total(self.pool(expr, source)?).map_err(at(expr.span)),
        }
    }

    #[inline(never)]
    fn fractional(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<i64> {
        let value = self.fraction(expr, source)?;
        match self.unit {
            Unit::Fine if std::ptr::eq(expr, self.roll) => fractions::outcome(Unit::Fine, &value, expr.span),
            _ => fractions::outcome(Unit::Whole, &value.floor().into(), expr.span),
        }
    }

    fn fraction(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<Fraction> {
        let Kind::Fractional(_, operands) = &expr.kind else { return Ok(self.value(expr, source)?.into()) };
        let values: Vec<_> =
            operands.iter().map(|operand| self.fraction(operand, source)).collect::<Evaluated<_>>()?;
        fractions::apply(expr, &values)
    }

    fn values(&mut self, exprs: &[Expr], source: &mut dyn Source) -> Evaluated<Vec<i64>> {
        exprs.iter().map(|expr| self.value(expr, source)).collect()
    }

    #[inline(never)]
    fn call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        span: Span,
        source: &mut dyn Source,
    ) -> Evaluated<i64> {
        let best = if matches!(function, Function::Max | Function::Advantage) { i64::max } else { i64::min };
        let start = self.told();
        let first = self.value(&arguments[0], source)?;
        match function {
            Function::Abs => first.checked_abs().ok_or(Refusal::Overflow).map_err(at(span)),
            Function::Max | Function::Min => {
                Ok(self.values(&arguments[1..], source)?.into_iter().fold(first, best))
            }
            Function::Advantage | Function::Disadvantage => {
                let middle = self.told();
                let taken = best(first, self.value(&arguments[0], source)?);
                let passed_over = if taken == first { middle..self.told() } else { start..middle };
                self.tosses
                    .iter_mut()
                    .flat_map(|tosses| &mut tosses[passed_over.clone()])
                    .for_each(|toss| toss.discarded = true);
                Ok(taken)
            }
            Function::RollsToReach => {
                let (mut total, mut rolls) = (0i64, 0);
                while total < first {
                    (total, rolls) = (total.saturating_add(self.value(&arguments[1], source)?), rolls + 1);
                    if rolls > MOST_DICE as i64 {
                        return Err(at(span)(Refusal::Endless));
                    }
                }
                Ok(rolls)
            }
        }
    }

    fn told(&self) -> usize {
        self.tosses.as_ref().map_or(0, Vec::len)
    }
}
