//! The exact mean and variance of a roll that is too costly to count, from those of its independent parts.

use super::exact::evaluate_with;
use super::lower::Bound;
use crate::notation::{Action, Dice, Expr, Faces, Kind, Number, Operator};
use crate::prob::pool::script::Step;
use crate::prob::{Meter, Moments, Weight};

/// `None` where no formula applies. The roll as a whole is not counted again, only its parts.
pub(super) fn moments(expr: &Expr, meter: &Meter) -> Option<Moments> {
    let (of, minus_one) = (|part: &Expr| of_part(part, meter), Moments::certain(-1));
    match &expr.kind {
        Kind::Total(inner) => moments(inner, meter),
        Kind::Negate(inner) => Some(of(inner)?.times(&minus_one)),
        Kind::Chain(first, rest) => {
            rest.iter().try_fold(of(first)?, |left, (operator, right)| match operator {
                Operator::Add => Some(left.plus(&of(right)?)),
                Operator::Subtract => Some(left.plus(&of(right)?.times(&minus_one))),
                Operator::Multiply => Some(left.times(&of(right)?)),
                _ => None,
            })
        }
        Kind::If(arms, otherwise) => arms.iter().try_rfold(of(otherwise)?, |rest, (when, then)| {
            let when = evaluate_with(when, &[], meter).ok()?.distribution;
            let (no, all) = (when.tally().weight_of(&0), when.denominator());
            let choices = [(no, rest), (&(all - no), of(then)?)];
            (!when.is_cut()).then(|| Moments::of_choice(choices, all))
        }),
        Kind::Dice(dice) => of_dice(dice, meter),
        _ => None,
    }
}

fn of_part(part: &Expr, meter: &Meter) -> Option<Moments> {
    moments(part, meter).or_else(|| evaluate_with(part, &[], meter).ok()?.exact_moments())
}

/// Without a keep, the dice of a pool are independent.
fn of_dice(dice: &Dice, meter: &Meter) -> Option<Moments> {
    let is_count = |index: usize| dice.count == Number::Computed(index);
    let mut others = dice.arguments.iter().enumerate().filter(|(index, _)| !is_count(*index));
    if others.any(|(_, argument)| argument.rolls_dice())
        || dice.modifiers.iter().any(|modifier| matches!(modifier.action, Action::Keep(..)))
        || dice.script().is_some_and(|steps| !steps.iter().all(Step::is_per_die))
    {
        return None;
    }
    let mut single = Dice { count: Number::Literal(1), ..dice.clone() };
    let count = match dice.count {
        Number::Literal(count) => Moments::certain(count),
        Number::Computed(index) => {
            single.arguments[index].kind = Kind::Number(1);
            of_part(&dice.arguments[index], meter)?
        }
    };
    let one = match (&dice.faces, &dice.modifiers[..]) {
        (Faces::Deck(_), _) | (Faces::Members(_), [_, ..]) => return None,
        (Faces::Members(members), []) => members
            .iter()
            .try_fold(Moments::default(), |sum, member| Some(sum.plus(&of_part(member, meter)?)))?,
        (Faces::Roll(die), []) => of_part(die, meter)?,
        (Faces::Known(die), []) => Moments::of(die),
        (_, []) => of_faces(&single, meter)?,
        _ => {
            let single = Expr { kind: Kind::Dice(Box::new(single)), span: dice.span };
            evaluate_with(&single, &[], meter).ok()?.exact_moments()?
        }
    };
    Some(one.sum_of_rolled(&count))
}

/// A die may have too many faces even to list.
fn of_faces(die: &Dice, meter: &Meter) -> Option<Moments> {
    let value = |argument| evaluate_with(argument, &[], meter).ok()?.reach.low();
    let values: Vec<_> = die.arguments.iter().map(value).collect::<Option<_>>()?;
    let runs = Bound::new(die, &values).faces().ok()?;
    let sides: Vec<_> = runs
        .iter()
        .map(|(run, copies)| (Weight::from(run.end().abs_diff(*run.start())) + 1u8) * *copies)
        .collect();
    let each = runs.iter().map(|(run, _)| Moments::uniform(run));
    Some(Moments::of_choice(sides.iter().zip(each), &sides.iter().sum()))
}
