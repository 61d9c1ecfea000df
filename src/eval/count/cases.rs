//! The things that a named roll can turn out to be, as far as the body of its `let` can tell them apart.
//!
//! For a pool that is not each sorted roll, but each set of answers to the questions that the body asks.

use std::rc::Rc;

use super::Evaluator;
use super::facts::Fact;
use super::outcomes::Bounds;
use crate::eval::bound::Numbers;
use crate::eval::typed::{Node, TypedAsk, Variable};
use crate::eval::uses::{Use, Uses};
use crate::eval::{Evaluated, Outcome};
use crate::prob::pool::Question;
use crate::prob::{Distribution, Interval, Odds, Weight};

/// Each case with its ways, and the ways in all. If the roll is cut, the last case is the part that was cut off.
pub(super) struct Cases {
    pub each: Vec<(Fact, Weight)>,
    pub is_cut: bool,
    pub out_of: Weight,
}

impl Cases {
    fn new<T: Ord>(rolled: &Distribution<T>, fact: impl Fn(&T) -> Fact, cut_off: Fact) -> Self {
        let mut each: Vec<_> =
            rolled.tally().iter().map(|(outcome, ways)| (fact(outcome), ways.clone())).collect();
        if rolled.is_cut() {
            each.push((cut_off, rolled.unresolved().clone()));
        }
        Self { each, is_cut: rolled.is_cut(), out_of: rolled.denominator().clone() }
    }
}

/// What the body of a `let` needs to know of a pool.
enum Needs {
    /// The value of a pool is its total.
    Value,
    Answers(Rc<[Question]>),
    Hand,
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn cases(
        &self,
        variable: Variable,
        value: &Node,
        body: &Node,
        are_dice_wanted: bool,
    ) -> Evaluated<Cases> {
        let needs =
            if value.ty.is_whole() { self.needs(variable, body, are_dice_wanted) } else { Needs::Value };
        Ok(match needs {
            Needs::Value => self.cases_of_value(value)?,
            Needs::Answers(questions) => {
                let probe = self.answers(std::slice::from_ref(value), &questions, value.span)?;
                let bounds =
                    (0..questions.len()).map(|index| probe.reach(|answers| answers[index])).collect();
                let fact = |answers: &Vec<i64>| {
                    let points = answers.iter().map(|answer| Interval::closed(*answer, *answer));
                    Fact::Answers(questions.clone(), points.collect())
                };
                Cases::new(&probe.deep, fact, Fact::Answers(questions.clone(), bounds))
            }
            Needs::Hand => {
                let fact = |hand: &Outcome| Fact::Exactly(hand.clone());
                Cases::new(&self.values(value, true)?, fact, Fact::CutOff(Bounds::Anything))
            }
        })
    }

    pub(super) fn cases_of_value(&self, value: &Node) -> Evaluated<Cases> {
        if value.ty.is_tuple() {
            return self.cases_of_tuple(value);
        }
        if !value.ty.is_whole() {
            let rolled = self.outcomes(value)?;
            let fact = |outcome: &Outcome| Fact::Exactly(outcome.clone());
            return Ok(Cases::new(&rolled.distribution, fact, Fact::CutOff(rolled.cut)));
        }
        let Odds { distribution, cut, reach, .. } = self.operand(value)?;
        let cut_off = Fact::CutOff(Bounds::Within(cut.unwrap_or(reach)));
        Ok(Cases::new(&distribution, |total| Fact::Exactly((*total).into()), cut_off))
    }

    #[inline(never)]
    fn cases_of_tuple(&self, value: &Node) -> Evaluated<Cases> {
        let probe = self.probe(|evaluator| evaluator.values(value, false))?;
        let parts = match probe.deep.tally().first() {
            Some((Outcome::Tuple(parts), _)) if probe.deep.is_cut() => &parts[..],
            _ => &[],
        };
        let bounds = |place: usize| {
            let part = |tuple: &Outcome| tuple.part(place).clone();
            let are_whole =
                probe.deep.tally().outcomes().all(|tuple| matches!(part(tuple), Outcome::Whole(_)));
            let number = |tuple: &Outcome| if let Outcome::Whole(number) = part(tuple) { number } else { 0 };
            if are_whole { Bounds::Within(probe.reach(number)) } else { Bounds::Anything }
        };
        let cut_off = Fact::CutOff(Bounds::Parts((0..parts.len()).map(bounds).collect()));
        Ok(Cases::new(&probe.deep, |tuple| Fact::Exactly(tuple.clone()), cut_off))
    }

    #[inline(never)]
    fn needs(&self, variable: Variable, body: &Node, are_dice_wanted: bool) -> Needs {
        let uses = Uses::of(body, are_dice_wanted, &self.program.games);
        if !uses.looks_at(variable) {
            return Needs::Value;
        }
        let mut questions = Vec::new();
        for how in uses.of_variable(variable) {
            let question = match how {
                Use::Total => Some(Question::Sum),
                Use::Asked(ask) => self.fixed_question(ask),
                Use::Dice => None,
            };
            let Some(question) = question else { return Needs::Hand };
            if !questions.contains(&question) {
                questions.push(question);
            }
        }
        Needs::Answers(questions.into())
    }

    /// The question, if its numbers are already known.
    pub(super) fn fixed_question(&self, ask: &TypedAsk) -> Option<Question> {
        let is_known = |variable: Variable| self.facts.borrow().get(variable).is_some();
        let fixed = |argument: &Node| {
            let is_fixed = !argument.rolls_dice() && argument.free_variables().into_iter().all(is_known);
            let odds = is_fixed.then(|| self.number(argument).ok())??;
            odds.reach.low().filter(|_| !odds.distribution.is_cut())
        };
        let values: Vec<_> = ask.arguments.iter().map(fixed).collect::<Option<_>>()?;
        Numbers(&values).question(ask, ask.pools[0].span).ok()
    }
}
