//! Foundry VTT's formulas, in versions 12 and 13 with no game system.
//!
//! ```text
//! operand = (NUMBER | number? "d" (number | "f" | "c") modifiers | "(" formula ")" | NAME "(" list ")" | "{" list "}" modifiers) label?
//! number  = INTEGER | "(" formula ")"
//! ```

mod modifiers;

use self::modifiers::TermType;
use super::tabletop::{Operators, Platform, Read, Reader, Sort, Term, at_name};
use super::{Dice, Entry, Faces, Number, Operation, Rounding, Token};
use crate::prob::Comparison;

const MOST_DICE: i64 = 999;

pub(super) static PLATFORM: Platform = Platform {
    name: "Foundry",
    commands: &[
        "/r",
        "/roll",
        "/gmr",
        "/gmroll",
        "/br",
        "/broll",
        "/blindroll",
        "/sr",
        "/selfroll",
        "/pr",
        "/publicroll",
    ],
    ignores_case: true,
    has_inline_rolls: true,
    reference: |text| at_name(text, &['.']),
    formula,
};

static OPERATORS: Operators = Operators {
    binary: &[
        ("+", 1, &[Operation::Add]),
        ("-", 1, &[Operation::Subtract]),
        ("*", 2, &[Operation::Multiply]),
        ("/", 2, &[Operation::Divide]),
        ("%", 2, &[Operation::Remainder(Rounding::TowardZero)]),
    ],
    sign: 2,
    operand,
};

fn formula(reader: &mut Reader) -> Read<Term> {
    let is_inline = reader.eat("[[");
    reader.command();
    let term = reader.arithmetic(&OPERATORS)?;
    reader.spaces();
    let start = reader.at;
    if reader.eat("#") {
        while !(reader.is_at_end() || is_inline && reader.sees("]]")) {
            reader.at += 1;
        }
        reader.colour(start, Token::Comment);
    }
    if is_inline {
        reader.close("]]")?;
        reader.comment_up_to("\n");
    }
    if reader.is_at_end() {
        return Ok(term);
    }
    let error = reader.unexpected("an operator");
    Err(if error.hint.is_some() {
        error
    } else {
        error.hint("Modifiers go straight after their dice, before any label, and a comment starts with `#`.")
    })
}

fn operand(reader: &mut Reader) -> Read<Term> {
    let start = reader.at;
    let term = match reader.peek() {
        '{' => pool(reader)?,
        'd' => dice(reader, None, start)?,
        'a'..='z' => function(reader)?,
        _ => match number(reader)? {
            count if reader.peek() == 'd' => dice(reader, Some(count), start)?,
            number => number,
        },
    };
    reader.label();
    Ok(term)
}

fn number(reader: &mut Reader) -> Read<Term> {
    let start = reader.at;
    if !reader.eat("(") {
        return reader.number();
    }
    let inner = reader.arithmetic(&OPERATORS)?;
    reader.close(")")?;
    inner.closed(reader.since(start))
}

#[inline(never)]
fn dice(reader: &mut Reader, count: Option<Term>, start: usize) -> Read<Term> {
    let mut arguments = Vec::new();
    let count = count.map_or(Ok(Number::Literal(1)), |count| count.into_number(&mut arguments))?;
    reader.eat("d");
    let (zero, one) = (Number::Literal(0), Number::Literal(1));
    let (faces, target) = match reader.one_of(&[("f", TermType::Fate), ("c", TermType::Coin)]) {
        Some(TermType::Fate) => (Faces::Fudge, TermType::Fate),
        Some(coin) => (
            Faces::Listed(vec![Entry { first: zero, last: one, copies: one, span: reader.since(start) }]),
            coin,
        ),
        None if reader.eat("%") => return Err(reader.unconfirmed(start, "`d%`", "Write `d100`.")),
        None if !matches!(reader.peek(), '(' | '0'..='9') => {
            return Err(reader.unexpected("a number of sides"));
        }
        None => (Faces::Sides(number(reader)?.into_number(&mut arguments)?), TermType::Dice),
    };
    let literal = if let Number::Literal(count) = count { Some(count) } else { None };
    if literal > Some(MOST_DICE) {
        return Err(reader.error(start, format!("Foundry rolls at most {MOST_DICE} dice in one term.")));
    }
    let coloured = reader.tokens.len();
    let (modifiers, span) = (modifiers::read(reader, target, literal)?, reader.since(start));
    reader.tokens.insert(coloured, (span, Token::Dice));
    let total = Term::dice(Dice { arguments, ..Dice::new(count, faces, span) }, modifiers.steps, span)?;
    let number = |number: i64| Term::constant(number.into(), span);
    match modifiers.margin {
        Some((Comparison::Less | Comparison::AtMost, from)) => {
            number(from).joined(&[Operation::Subtract], total, span)
        }
        Some((_, from)) => total.joined(&[Operation::Subtract], number(from), span),
        None => Ok(total),
    }
}

#[inline(never)]
fn pool(reader: &mut Reader) -> Read<Term> {
    let start = reader.at;
    reader.eat("{");
    let (parts, _) = reader.list(&OPERATORS, "}", false)?;
    let steps = modifiers::read(reader, TermType::Pool, Some(parts.len() as i64))?.steps;
    if !steps.is_empty() && parts.iter().all(|part| part.sort == Sort::Number) {
        return Err(reader.unconfirmed(start, "modifiers on a pool with no dice", "Use `max` or `min`."));
    }
    Term::pool(parts, steps, Vec::new(), reader.since(start))
}

#[inline(never)]
fn function(reader: &mut Reader) -> Read<Term> {
    let (start, name) = (reader.at, reader.take_while(|c| c.is_ascii_alphanumeric()));
    if reader.peek() != '(' {
        reader.at = start;
        return Err(reader.unexpected("a number or dice"));
    }
    let (operation, takes) = match name.as_str() {
        "floor" => (Operation::Round(Rounding::Down), 1..=1),
        "ceil" => (Operation::Round(Rounding::Up), 1..=1),
        "round" => (Operation::Round(Rounding::Nearest), 1..=1),
        "trunc" => (Operation::Round(Rounding::TowardZero), 1..=1),
        "abs" => (Operation::Abs, 1..=1),
        "sign" => (Operation::Sign, 1..=1),
        "pow" => (Operation::Power, 2..=2),
        "min" => (Operation::Min, 1..=usize::MAX),
        "max" => (Operation::Max, 1..=usize::MAX),
        _ => {
            return Err(reader.error(start, format!("`{}` is not a function with exact results.", reader.quote(start)))
                .hint("There are `floor`, `ceil`, `round`, `trunc`, `abs`, `sign`, `pow`, `min` and `max`, in lower case."));
        }
    };
    reader.colour(start, Token::Function);
    reader.eat("(");
    let ((arguments, _), span) = (reader.list(&OPERATORS, ")", false)?, reader.since(start));
    if !takes.contains(&arguments.len()) {
        return Err(reader
            .error(start, format!("`{name}` takes {}.", ["one value", "two values"][takes.start() - 1])));
    }
    if *takes.end() == 1 {
        return Term::apply(operation, arguments, span);
    }
    let mut arguments = arguments.into_iter();
    let first = arguments.next().ok_or_else(|| reader.unexpected("a value"))?;
    arguments
        .try_fold(first, |so_far, next| Term::apply(operation.clone(), vec![so_far, next], span))?
        .closed(span)
}
