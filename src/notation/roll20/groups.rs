//! Roll20's groups. With commas their modifiers act on each part's total, and without on single dice.

use super::OPERATORS;
use super::modifiers::Roll20Modifiers;
use crate::notation::tabletop::{Read, Reader, Sort, Term};
use crate::notation::*;
use crate::prob::pool::{By, Step};

#[inline(never)]
pub(super) fn group(reader: &mut Reader) -> Read<Term> {
    let start = reader.at;
    reader.eat("{");
    let (mut parts, has_comma) = reader.list(&OPERATORS, "}", false)?;
    if parts.iter().any(|part| (part.sort == Sort::Number) != (parts[0].sort == Sort::Number)) {
        return Err(reader
            .error(start, "Roll20 cannot mix parts that have dice with parts that have none.")
            .hint("Write a plain number as `{5}` or `0d0+5`."));
    }
    let inner_sort = parts.iter().map(|part| part.sort).fold(Sort::Dice, Sort::max);
    let term = match parts
        .pop_if(|only| !has_comma && only.sort != Sort::Number && "kd<>=".contains(reader.peek()))
    {
        Some(only) => on_single_dice(reader, only, start)?,
        None => on_totals(reader, parts, start)?,
    };
    let sort = term.sort.max(inner_sort);
    Ok(term.closed(reader.since(start))?.of_sort(sort))
}

fn on_totals(reader: &mut Reader, parts: Vec<Term>, start: usize) -> Read<Term> {
    let mut arguments = Vec::new();
    let modifiers = Roll20Modifiers::of_group(reader, &mut arguments)?;
    let sort = modifiers.sort();
    Ok(Term::pool(parts, modifiers.steps(), arguments, reader.since(start))?.of_sort(sort))
}

/// A keep picks among all the dice, and the numbers are added afterward. A count adds them to each die.
fn on_single_dice(reader: &mut Reader, sum: Term, start: usize) -> Read<Term> {
    let is_dice = |expr: &Expr| matches!(expr.kind, Kind::Dice(_));
    let is_additive = |rest: &[(Operator, Expr)]| rest[0].0 != Operator::Multiply;
    let terms = match sum.expr.kind.clone() {
        Kind::Chain(first, rest) if is_additive(&rest) => {
            [(Operator::Add, *first)].into_iter().chain(rest).collect()
        }
        _ => vec![(Operator::Add, sum.expr.clone())],
    };
    let (mut dice, numbers): (Vec<_>, Vec<_>) = terms.into_iter().partition(|(_, term)| is_dice(term));
    let is_scaled = |term: &Expr| {
        matches!(term.kind, Kind::Chain(..) | Kind::Fractional(..) | Kind::Call(..) | Kind::Negate(_))
            && term.rolls_dice()
    };
    if dice.iter().any(|(sign, _)| *sign == Operator::Subtract)
        || numbers.iter().any(|(_, term)| is_scaled(term))
    {
        return Err(reader.unconfirmed(
            start,
            "single dice under this arithmetic",
            "Only add dice and whole numbers here.",
        ));
    }
    if sum.sort == Sort::Successes && !dice.is_empty() {
        return Err(reader.unconfirmed(
            start,
            "modifiers on dice that are already counted",
            "Put the count in `[[ ]]`.",
        ));
    }
    let span = sum.expr.span;
    let mut pool = match &mut dice[..] {
        [] => return on_totals(reader, vec![sum], start),
        [(_, Expr { kind: Kind::Dice(only), .. })] => (**only).clone(),
        all => Dice::new(
            Number::Literal(1),
            Faces::Members(all.iter().map(|(_, dice)| dice.clone()).collect()),
            span,
        ),
    };
    let modifiers = Roll20Modifiers::of_group(reader, &mut pool.arguments)?;
    let (sort, mut steps, span) = (modifiers.sort(), modifiers.steps(), reader.since(start));
    if sort != Sort::Successes {
        let add = |sum: Term, (sign, number)| {
            let operation = if sign == Operator::Add { Operation::Add } else { Operation::Subtract };
            sum.joined(&[operation], Term::part(number, Sort::Number), span)
        };
        return numbers.into_iter().try_fold(Term::dice(pool, steps, span)?, add);
    }
    if dice.len() > 1 {
        return Err(reader
            .error(
                start,
                "Roll20 counts successes in a group without commas only if it has one term of dice.",
            )
            .hint("Count each term on its own, as in `3d6>4 + 2d8>4`."));
    }
    let tests: Vec<_> = steps.iter_mut().filter(|step| step.is_score()).collect();
    if tests.len() > 1 && numbers.iter().any(|(_, number)| number.rolls_dice()) {
        return Err(
            reader.error(start, "An inline roll that is added to each die cannot be used with `f` here.")
        );
    }
    tests
        .into_iter()
        .filter(|_| !numbers.is_empty())
        .for_each(|step| shift(step, &numbers, &mut pool.arguments, span));
    Ok(Term::dice(pool, steps, span)?.of_sort(sort))
}

/// Adding numbers to every die is taking them from the number that it is tested against.
fn shift(step: &mut Step<Number>, numbers: &[(Operator, Expr)], arguments: &mut Vec<Expr>, span: Span) {
    let [(By::Face(_), target)] = &mut step.picks[..] else { return };
    let zero = Expr { kind: Kind::Number(0), span };
    let first = match *target {
        Number::Literal(number) => Expr { kind: Kind::Number(number), span },
        Number::Computed(index) => std::mem::replace(&mut arguments[index], zero),
    };
    let opposite = |(sign, number): &(Operator, Expr)| {
        (if *sign == Operator::Add { Operator::Subtract } else { Operator::Add }, number.clone())
    };
    arguments.push(Expr { kind: Kind::Chain(Box::new(first), numbers.iter().map(opposite).collect()), span });
    *target = Number::Computed(arguments.len() - 1);
}
