//! A comparison, a `min` or a `max` with a fixed number, carried inward, so that the outcomes which it cannot tell apart
//! are never followed. `min(90, wait)` then ends after 90 tries, however rare the drop is.

use super::Evaluator;
use super::arithmetic::certain;
use crate::eval::Evaluated;
use crate::eval::bound::BoundDice;
use crate::eval::faults::at;
use crate::eval::typed::{Arithmetic, Node, Op, TypedDice, TypedFaces, WholeOp};
use crate::notation::Number;
use crate::prob::{Interval, Odds, Precision, Refusal};

/// Fewer dice than this are summed whole.
const FEWEST_DICE: i64 = 200;

/// The fewest of some dice that are worth clamping.
fn fewest(dice: &TypedDice) -> i64 {
    if matches!(&dice.faces, TypedFaces::Roll(die) if can_be_clamped(die)) { 1 } else { FEWEST_DICE }
}

/// Whether there is anything to save in a node.
pub(super) fn can_be_clamped(node: &Node) -> bool {
    match &node.op {
        Op::Whole(WholeOp::RollsToReach { .. }) => true,
        Op::Whole(WholeOp::Total(inner)) => can_be_clamped(inner),
        Op::Remembered(part) => can_be_clamped(&part.node),
        Op::Whole(WholeOp::Chain(first, rest)) => {
            (matches!(rest[..], [(Arithmetic::Multiply, _)])
                || rest.iter().all(|(operator, _)| *operator == Arithmetic::Add))
                && (can_be_clamped(first) || rest.iter().any(|(_, term)| can_be_clamped(term)))
        }
        Op::Dice(dice) if dice.modifiers.is_empty() && !dice.is_deck_or_mixed() => {
            dice.arguments.iter().all(Node::is_settled)
                && !matches!(dice.count, Number::Literal(count) if count < fewest(dice))
        }
        _ => node.as_play().is_some() && !node.ty.is_pool(),
    }
}

impl Evaluator<'_> {
    /// The value of a node, if it rolls nothing and what it uses is known.
    pub(super) fn fixed(&self, node: &Node) -> Option<i64> {
        let odds = node.is_settled().then(|| self.number(node).ok())??;
        odds.reach.only()
    }

    /// The odds of a whole number, in which an outcome that is past an end of `window` may be any other that is on that
    /// end or past it.
    #[inline(never)]
    pub(super) fn clamped(&self, node: &Node, window: Interval) -> Evaluated<Odds> {
        let odds = match &node.op {
            _ if !can_be_clamped(node) || self.open_games.are_any() => return self.operand(node),
            Op::Whole(WholeOp::RollsToReach { target, step }) => {
                self.rolls_to_reach(target, step, window, node.span)
            }
            Op::Whole(WholeOp::Total(inner)) => self.clamped(inner, window),
            Op::Remembered(part) => {
                let ends = [window.low().unwrap_or(i64::MIN), window.high().unwrap_or(i64::MAX)];
                self.called_numbers
                    .get_or_count(self.key_of(part, &ends), || self.clamped(&part.node, window))
            }
            Op::Dice(dice) => self.clamped_dice(dice, window),
            Op::Whole(WholeOp::Chain(_, rest)) if matches!(rest[..], [(Arithmetic::Multiply, _)]) => {
                self.clamped_product(node, window)
            }
            Op::Whole(_) => self.clamped_sum(node, window),
            _ => self.played_number(node, window.high()),
        };
        odds.map(|odds| Odds { closed_form: None, ..odds })
    }

    /// Once one term has reached the top of the window, so has the sum, provided that no other is negative.
    fn clamped_sum(&self, node: &Node, window: Interval) -> Evaluated<Odds> {
        let (mut sum, mut rolled) = (certain(0), Vec::new());
        for term in node.children() {
            match self.fixed(term) {
                Some(value) => {
                    sum = self.operate(sum, Arithmetic::Add, certain(value), term.span, node.span)?
                }
                None => rolled.push(term),
            }
        }
        let window = window.plus(sum.reach.negated()).opened(rolled.len() > 1, false);
        for term in &rolled {
            let odds = self.clamped(term, window)?;
            if rolled.len() > 1 && odds.reach.low() < Some(0) {
                return self.number(node);
            }
            sum = self.operate(sum, Arithmetic::Add, odds, term.span, node.span)?;
        }
        Ok(sum)
    }

    /// A price for each try only changes the scale.
    fn clamped_product(&self, node: &Node, window: Interval) -> Evaluated<Odds> {
        let factors = node.children();
        let priced = |(price, roll): (usize, usize)| {
            Some((self.fixed(factors[price]).filter(|price| *price > 0)?, factors[roll]))
        };
        let Some((price, roll)) = [(0, 1), (1, 0)].into_iter().find_map(priced) else {
            return self.number(node);
        };
        let window = window.over(Interval::closed(price, price)).plus(Interval::closed(0, 1));
        self.operate(self.clamped(roll, window)?, Arithmetic::Multiply, certain(price), node.span, node.span)
    }

    fn clamped_dice(&self, dice: &TypedDice, window: Interval) -> Evaluated<Odds> {
        let values: Option<Vec<_>> = dice.arguments.iter().map(|argument| self.fixed(argument)).collect();
        let bound = values.as_ref().map(|values| BoundDice::new(dice, values));
        let Some(bound) = bound.filter(|bound| bound.count().is_ok_and(|count| count >= fewest(dice) as u64))
        else {
            return self.dice(dice);
        };
        let die = match &dice.faces {
            TypedFaces::Roll(roll) => match self.clamped(roll, window.opened(true, false))? {
                die if die.reach.low() < Some(0) => self.operand(roll)?,
                die => die,
            },
            _ => bound.die()?,
        };
        let rounding = (self.precision == Precision::Rounded).then(|| self.rounding_bits());
        match die.distribution.clamped_sum_of(bound.count()?, window, rounding, self.meter) {
            Ok(Some(sum)) => {
                self.journal.note_rounding(sum.distribution.is_cut());
                Ok(sum)
            }
            Ok(None) | Err(Refusal::TooLarge { .. }) => {
                self.equal_dice(bound, Some(&die).filter(|_| matches!(dice.faces, TypedFaces::Roll(_))))
            }
            Err(refusal) => Err(at(dice.span)(refusal)),
        }
    }
}
