//! `let` and `given`: the body is evaluated for each thing that the named roll can turn out to be.
//!
//! For a pool that is not each sorted roll, but each set of answers to the questions that the body asks.

use std::cell::Cell;

use super::Evaluated;
use super::arithmetic::{self, certain};
use super::exact::Evaluator;
use super::faults::at;
use crate::notation::{Ask, Diagnostic, Expr, Faces, Kind, Span};
use crate::prob::pool::{self, Die, Question};
use crate::prob::{Distribution, Interval, Mixture, Odds, Weight, reserve};

/// Setting up one case takes about as long as this many operations on words.
const WORK_PER_CASE: usize = 1000;

/// What is known of a named roll in one case.
#[derive(Clone, Debug, Default)]
pub(super) struct Value {
    /// In the case that stands for all that was cut off, the answers are only bounds.
    answers: Vec<(Question, Interval)>,
    /// The dice themselves, if the body asks something that could not be foreseen.
    pub hand: Option<Vec<Die>>,
}

impl Value {
    pub fn of_hand(hand: Vec<Die>) -> Self {
        let total = pool::total(hand.iter().copied())
            .map_or(Interval::new(None, None), |total| Interval::closed(total, total));
        Self { answers: vec![(Question::Sum, total)], hand: Some(hand) }
    }

    fn odds(&self, question: &Question) -> Option<Odds> {
        let (_, bounds) = self.answers.iter().find(|(own, _)| own == question)?;
        Some(bounds.low().filter(|low| bounds.high() == Some(*low)).map_or_else(|| unknown(*bounds), certain))
    }
}

fn unknown(bounds: Interval) -> Odds {
    Odds::within(Distribution::cut_off(), bounds)
}

/// Each value with its ways, and the ways in all. If the roll is cut, the last case is the part cut off.
pub(super) struct Cases {
    pub each: Vec<(Value, Weight)>,
    pub is_cut: bool,
    pub out_of: Weight,
    /// Where the value is used.
    span: Span,
}

impl Cases {
    fn new<T: Ord>(rolled: &Distribution<T>, span: Span, value: impl Fn(&T) -> Value, cut: Value) -> Self {
        let each = rolled.tally().iter().map(|(outcome, ways)| (value(outcome), ways.clone()));
        let cut = rolled.is_cut().then(|| (cut, rolled.unresolved().clone()));
        Self {
            each: each.chain(cut).collect(),
            is_cut: rolled.is_cut(),
            out_of: rolled.denominator().clone(),
            span,
        }
    }
}

/// Counts a result among those that are held until all the cases are done.
fn hold<T: Ord>(held: &Cell<f64>, result: &Distribution<T>, span: Span) -> Evaluated<()> {
    held.set(held.get() + result.bytes());
    reserve(1.0, 8.0 * held.get()).map_err(at(span))
}

/// A roll in which `None` is a throw that fails its condition, with bounds on the others.
type Sifted = (Distribution<Option<i64>>, Option<Interval>);

/// Whether the bindings at the top of an expression lead to a `given`.
pub(super) fn is_conditioned(mut expr: &Expr) -> bool {
    while let Kind::Let(_, _, body) = &expr.kind {
        expr = body;
    }
    matches!(expr.kind, Kind::Given(..))
}

impl Evaluator<'_> {
    pub(super) fn value_of(&self, name: &str) -> Value {
        self.values
            .borrow()
            .iter()
            .rfind(|(own, _)| own == name)
            .map(|(_, value)| value.clone())
            .unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn named(&self, name: &str) -> Odds {
        self.value_of(name).odds(&Question::Sum).unwrap_or_else(|| unknown(Interval::new(None, None)))
    }

    /// The answer, if it was worked out when its pool was named.
    pub(super) fn foreseen(&self, ask: &Ask) -> Option<Odds> {
        let Kind::Name(name) = &ask.pools[0].kind else { return None };
        self.value_of(name).odds(&self.fixed_question(ask)?)
    }

    /// Runs a task with the name bound to each case. An error in the case that was cut off proves
    /// nothing, so `fallback` takes its place.
    pub(super) fn in_each_case<T>(
        &self,
        name: &str,
        cases: &Cases,
        task: impl Fn() -> Evaluated<T>,
        fallback: impl Fn() -> T,
    ) -> Evaluated<Vec<T>> {
        let (count, work_before) = (cases.each.len(), self.meter.work());
        let run = |(done, (value, _)): (usize, &(Value, Weight))| {
            self.values.borrow_mut().push((name.to_owned(), value.clone()));
            let result = self.meter.part(done, count, &task);
            self.values.borrow_mut().pop();
            self.meter.tick(WORK_PER_CASE, done, count);
            let result = if cases.is_cut && done + 1 == count {
                result.unwrap_or_else(|_| fallback())
            } else {
                result?
            };
            self.meter.keep_pace(work_before, done + 1, count).map_err(at(cases.span))?;
            Ok(result)
        };
        cases.each.iter().enumerate().map(run).collect()
    }

    #[inline(never)]
    pub(super) fn bind(&self, name: &str, value: &Expr, body: &Expr) -> Evaluated<Odds> {
        let (cases, held) = (self.cases(name, value, body)?, Cell::new(0.0));
        let odds =
            || self.odds(body).and_then(|odds| hold(&held, &odds.distribution, body.span).map(|()| odds));
        let results = self.in_each_case(name, &cases, odds, || unknown(Interval::new(None, None)))?;
        arithmetic::choose(
            &cases.each.iter().map(|(_, ways)| ways).zip(results).collect::<Vec<_>>(),
            &cases.out_of,
        )
        .map_err(at(body.span))
    }

    pub(super) fn cases(&self, name: &str, value: &Expr, body: &Expr) -> Evaluated<Cases> {
        let mut questions = Vec::new();
        let (mut needs_hand, mut uses) = (false, 0);
        let passes_pool = |pool: &Expr| {
            matches!(pool.kind, Kind::Name(_) | Kind::Let(..) | Kind::If(..)) && pool.mentions(name)
        };
        for expr in body.walk() {
            uses += usize::from(expr.is_name(name));
            match &expr.kind {
                Kind::Ask(ask) if ask.pools.iter().any(passes_pool) => match self
                    .fixed_question(ask)
                    .filter(|_| ask.pools.len() == 1 && ask.pools[0].is_name(name))
                {
                    Some(question) => questions.push(question),
                    None => needs_hand = true,
                },
                Kind::Dice(dice) => {
                    needs_hand |=
                        matches!(&dice.faces, Faces::Members(members) if members.iter().any(passes_pool))
                }
                // It may be handed on whole to a name that is asked about.
                Kind::Let(other, inner, rest)
                    if matches!(inner.kind, Kind::If(..))
                        && inner.children().iter().skip(1).any(|arm| arm.is_name(name)) =>
                {
                    needs_hand |= rest.walk().any(|expr| {
                        matches!(expr.kind, Kind::Ask(_) | Kind::Dice(_)) && expr.mentions(other)
                    });
                }
                _ => {}
            }
        }
        if needs_hand {
            let hands = self.pools(value)?.then(|pool| pool.hands(self.meter)).map_err(at(value.span))?;
            return Ok(Cases::new(&hands, body.span, |hand| Value::of_hand(hand.clone()), Value::default()));
        }
        if questions.is_empty() {
            let Odds { distribution, cut, reach, .. } = self.odds(value)?;
            let total = |bounds| Value { answers: vec![(Question::Sum, bounds)], hand: None };
            return Ok(Cases::new(
                &distribution,
                body.span,
                |number| total(Interval::closed(*number, *number)),
                total(cut.unwrap_or(reach)),
            ));
        }
        questions.extend((uses > questions.len()).then_some(Question::Sum));
        let questions: Vec<_> = questions
            .iter()
            .enumerate()
            .filter(|(place, question)| !questions[..*place].contains(question))
            .map(|(_, question)| question.clone())
            .collect();
        let (answers, bounds) = self.answers(std::slice::from_ref(value), &questions, value.span)?;
        let keyed = |bounds: &mut dyn Iterator<Item = Interval>| Value {
            answers: questions.iter().cloned().zip(bounds).collect(),
            hand: None,
        };
        Ok(Cases::new(
            &answers,
            body.span,
            |answers| keyed(&mut answers.iter().map(|answer| Interval::closed(*answer, *answer))),
            keyed(&mut bounds.into_iter()),
        ))
    }

    /// The question, if its numbers are already known.
    fn fixed_question(&self, ask: &Ask) -> Option<Question> {
        let is_bound = |name: &&str| self.values.borrow().iter().any(|(own, _)| own == name);
        let fixed = |argument: &Expr| {
            let odds = (!argument.rolls_dice() && argument.free_names().iter().all(is_bound))
                .then(|| self.odds(argument).ok())??;
            odds.reach.low().filter(|_| !odds.distribution.is_cut())
        };
        super::lower::question(
            ask,
            &ask.arguments.iter().map(fixed).collect::<Option<Vec<_>>>()?,
            ask.pools[0].span,
        )
        .ok()
    }

    #[inline(never)]
    pub(super) fn conditioned(&self, expr: &Expr) -> Evaluated<Odds> {
        let (sifted, bounds) = self.sift(expr)?;
        let condition = expr.walk().find_map(|expr| {
            if let Kind::Given(_, condition) = &expr.kind { Some(condition.span) } else { None }
        });
        let never = || Diagnostic::new(condition.unwrap_or(expr.span), "This condition never holds.");
        let distribution =
            sifted.without(Option::is_none).map_err(|_| never())?.map(Option::unwrap_or_default);
        let reach = bounds.ok_or_else(never)?;
        Ok(if distribution.is_cut() { Odds::within(distribution, reach) } else { distribution.into() })
    }

    fn sift(&self, expr: &Expr) -> Evaluated<Sifted> {
        let (parts, out_of): (Vec<(Weight, Sifted)>, _) = match &expr.kind {
            Kind::Let(name, value, body) => {
                let (cases, held) = (self.cases(name, value, body)?, Cell::new(0.0));
                let results = self.in_each_case(
                    name,
                    &cases,
                    || self.sift(body).and_then(|sifted| hold(&held, &sifted.0, body.span).map(|()| sifted)),
                    || (Distribution::cut_off(), Some(Interval::new(None, None))),
                )?;
                (cases.each.into_iter().map(|(_, ways)| ways).zip(results).collect(), cases.out_of)
            }
            Kind::Given(value, condition) => {
                let truth = self.truth(&self.odds(condition)?);
                let ways = |verdict| truth.distribution.tally().weight_of(&verdict).clone();
                let kept = truth.reach.contains(1).then(|| self.odds(value)).transpose()?;
                let kept = kept.map(|odds| (ways(1), (odds.distribution.map(Some), Some(odds.reach))));
                (
                    kept.into_iter().chain([(ways(0), (Distribution::certain(None), None))]).collect(),
                    truth.distribution.denominator().clone(),
                )
            }
            _ => return self.odds(expr).map(|odds| (odds.distribution.map(Some), Some(odds.reach))),
        };
        let mut mixture = Mixture::default();
        parts.iter().try_for_each(|(ways, (sifted, _))| mixture.add(ways, sifted)).map_err(at(expr.span))?;
        Ok((
            mixture.out_of(&out_of),
            parts.iter().filter_map(|(_, (_, bounds))| *bounds).reduce(Interval::hull),
        ))
    }
}
