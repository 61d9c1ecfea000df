//! Which nodes can raise no error, and so may be worked out before the branch that they stand in.

use super::{Arithmetic, Atom, Node, Op, Pure, TypedAsk, TypedDice, TypedFaces, WholeOp};
use crate::eval::Outcome;
use crate::notation::{Action, Condition, Number};
use crate::prob::pool::Question;

/// A fold over several pools notes each of the lowest dice, so it is not asked for more than this many.
pub(in crate::eval) const MOST_LOWEST: u64 = 32;

impl Node {
    /// Sums of names and small numbers are taken not to pass the limit of 64 bits, and the step of a scan is not looked into.
    pub fn is_harmless(&self) -> bool {
        let step = if let Op::Scan(scan) = &self.op { scan.step.walk().count() } else { 0 };
        self.walk().take(self.walk().count() - step).all(|node| match &node.op {
            Op::Whole(WholeOp::Ask(ask)) => ask.is_harmless(),
            Op::Whole(WholeOp::Chain(first, rest)) => {
                rest.iter().enumerate().all(|(place, (operator, term))| match operator {
                    Arithmetic::Add | Arithmetic::Subtract => true,
                    Arithmetic::Multiply => {
                        place < 2 && (is_small_constant(term) || (place == 0 && is_small_constant(first)))
                    }
                    Arithmetic::Divide => is_small_constant(term),
                })
            }
            Op::Atom(Atom::Constant(Outcome::Whole(number))) => i32::try_from(*number).is_ok(),
            Op::Dice(dice) => is_harmless_term(dice),
            Op::Pure(op, _) => match &**op {
                Pure::Whole(_) | Pure::Face(_) | Pure::Count => false,
                Pure::Only(condition) => is_harmless_test(condition),
                _ => true,
            },
            Op::Whole(WholeOp::RollsToReach { .. }) | Op::Call(_) | Op::Play(_) | Op::Given { .. } => false,
            other => !matches!(other, Op::Fold(..) | Op::Fraction(..) | Op::Each(_)),
        })
    }
}

impl TypedAsk {
    pub fn is_harmless(&self) -> bool {
        match &self.question {
            Question::Highest(count) => is_literal(count),
            Question::Nth(place) => matches!(place, Number::Literal(1..)),
            Question::Lowest(count) => {
                matches!(count, Number::Literal(count) if count.unsigned_abs() <= MOST_LOWEST)
            }
            Question::Count(condition) => is_harmless_test(condition),
            _ => true,
        }
    }
}

fn is_literal(number: &Number) -> bool {
    matches!(number, Number::Literal(_))
}

fn is_small_constant(node: &Node) -> bool {
    matches!(node.op, Op::Atom(Atom::Constant(Outcome::Whole(1..=1000))))
}

fn is_harmless_test(condition: &Condition) -> bool {
    match condition {
        Condition::Compare(..) => true,
        Condition::Among(entries) => {
            entries.iter().all(|entry| matches!((entry.first, entry.last), (Number::Literal(first), Number::Literal(last)) if first <= last))
        }
    }
}

/// A few ordinary dice, or a mixed pool, with no modifier but keeps.
fn is_harmless_term(dice: &TypedDice) -> bool {
    let is_ordinary = matches!(
        (&dice.faces, dice.count),
        (TypedFaces::Members(_), _) | (TypedFaces::Sides(Number::Literal(1..=100)), Number::Literal(0..=100))
    );
    is_ordinary
        && dice
            .modifiers
            .iter()
            .all(|modifier| matches!(modifier.action, Action::Keep(_, Number::Literal(0..))))
}
