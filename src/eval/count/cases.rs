//! The things that a named roll can turn out to be, as far as the body of its `let` can tell them apart.
//!
//! For a pool that is not each sorted roll, but each set of answers to the questions that the body asks.

use std::rc::Rc;

use super::Evaluator;
use super::facts::Fact;
use super::outcomes::Bounds;
use crate::eval::bound::Numbers;
use crate::eval::faults::at;
use crate::eval::typed::{Node, Op, TypedAsk, TypedFaces, Variable, WholeOp};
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
    Total,
    Answers(Rc<[Question]>),
    Hand,
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn cases(&self, variable: Variable, value: &Node, body: &Node) -> Evaluated<Cases> {
        if !value.ty.is_whole() {
            let rolled = self.outcomes(value)?;
            let fact = |outcome: &Outcome| Fact::Exactly(outcome.clone());
            return Ok(Cases::new(&rolled.distribution, fact, Fact::CutOff(rolled.cut)));
        }
        Ok(match self.needs(variable, body) {
            Needs::Total => {
                let Odds { distribution, cut, reach, .. } = self.number(value)?;
                let cut_off = Fact::CutOff(Bounds::Within(cut.unwrap_or(reach)));
                Cases::new(&distribution, |total| Fact::Exactly((*total).into()), cut_off)
            }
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
                let hands = self.pools(value)?.then(|pool| pool.hands(self.meter)).map_err(at(value.span))?;
                Cases::new(&hands, |hand| Fact::Hand(hand.clone()), Fact::CutOff(Bounds::Anything))
            }
        })
    }

    #[inline(never)]
    fn needs(&self, variable: Variable, body: &Node) -> Needs {
        let is_variable = |node: &Node| node.as_variable() == Some(variable);
        let passes_it_on = |pool: &Node| {
            matches!(pool.op, Op::Atom(_) | Op::Let { .. } | Op::If(..)) && pool.mentions(variable)
        };
        let (mut questions, mut uses, mut questioned_uses) = (Vec::new(), 0, 0);
        for node in body.walk() {
            uses += usize::from(is_variable(node));
            match &node.op {
                Op::Whole(WholeOp::Ask(ask)) if ask.pools.iter().any(passes_it_on) => {
                    let is_direct = matches!(&ask.pools[..], [only] if is_variable(only));
                    let Some(question) = self.fixed_question(ask).filter(|_| is_direct) else {
                        return Needs::Hand;
                    };
                    questioned_uses += 1;
                    if !questions.contains(&question) {
                        questions.push(question);
                    }
                }
                Op::Dice(dice) if matches!(&dice.faces, TypedFaces::Members(all) if all.iter().any(passes_it_on)) =>
                {
                    return Needs::Hand;
                }
                Op::Call(_) if node.mentions(variable) => return Needs::Hand,
                // A branch may hand it on whole to another variable, whose dice are then looked at.
                Op::Let { variable: other, value, body }
                    if matches!(value.op, Op::If(..))
                        && value.children().into_iter().any(is_variable)
                        && body.walk().any(|node| looks_at_dice(node) && node.mentions(*other)) =>
                {
                    return Needs::Hand;
                }
                _ => {}
            }
        }
        if questions.is_empty() {
            return Needs::Total;
        }
        if uses > questioned_uses {
            questions.push(Question::Sum);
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

fn looks_at_dice(node: &Node) -> bool {
    matches!(node.op, Op::Whole(WholeOp::Ask(_)) | Op::Dice(_))
}
