//! Notes on text that is valid but may not say what its writer meant.

use crate::notation::*;
use crate::prob::pool::{Explosion, Keep, Selection};

const MOST_NOTES: usize = 3;

pub(super) fn advise(statement: &Statement, program: &Program, source: &str) -> Vec<Diagnostic> {
    let Some(roll) = statement.body() else { return Vec::new() };
    roll.walk()
        .filter_map(|expr| {
            total_or_count(expr, source)
                .or_else(|| drops_all(expr))
                .or_else(|| two_digits(expr))
                .or_else(|| spells_drop(expr, source))
                .or_else(|| either_roll(expr, statement, source))
                .or_else(|| idle_advantage(expr, program))
                .or_else(|| rounds_down_inside(expr))
                .or_else(|| is_not_its_own(expr, statement, program, source))
                .or_else(|| rounds_to_nothing(expr, statement, source))
        })
        .take(MOST_NOTES)
        .collect()
}

/// Other tools read `5d10>=8` as a count of the dice that show 8 or more.
fn total_or_count(expr: &Expr, source: &str) -> Option<Diagnostic> {
    let Kind::Compare(left, _, right) = &expr.kind else { return None };
    let (Kind::Dice(dice), Kind::Number(target)) = (&left.kind, &right.kind) else { return None };
    let is_face = match &dice.faces {
        Faces::Sides(Number::Literal(sides)) => (1..=*sides).contains(target),
        Faces::Fudge => (-1..=1).contains(target),
        Faces::Listed(entries) => entries.iter().any(|entry| {
            matches!((entry.first, entry.last), (Number::Literal(first), Number::Literal(last)) if (first..=last).contains(target))
        }),
        _ => false,
    };
    let counts = dice.modifiers.iter().any(|modifier| matches!(modifier.action, Action::Count { .. }));
    let (dice_text, test) = (left.span.text(source), &source[left.span.end..right.span.end]);
    (is_face && !counts && dice_kept(dice).is_none_or(|kept| kept > 1) && !dice_text.ends_with(')')).then(
        || {
            let counting =
                excerpt(&format!("{dice_text}cs{}", test.split_whitespace().collect::<String>()), 60);
            Diagnostic::new(expr.span, "This tests the total of the dice.")
                .hint(format!("To count the dice that pass, use `cs`: `{counting}`."))
        },
    )
}

/// The letters of "drop" happen to be three modifiers.
fn spells_drop(expr: &Expr, source: &str) -> Option<Diagnostic> {
    let Kind::Dice(dice) = &expr.kind else { return None };
    let letters: String = dice.modifiers.iter().map(|modifier| modifier.span.text(source).trim()).collect();
    letters.to_lowercase().contains("drop").then(|| {
        Diagnostic::new(expr.span, "Here `drop` is read as three modifiers: `d`, `ro` and `p`.")
            .hint("Say which dice to drop, as in `4d6 drop the lowest`.")
    })
}

/// Many games mean by `d66` two d6 that are read as digits.
fn two_digits(expr: &Expr) -> Option<Diagnostic> {
    let Kind::Dice(dice) = &expr.kind else { return None };
    let is_d66 = dice.faces == Faces::Sides(Number::Literal(66))
        && dice.count == Number::Literal(1)
        && dice.modifiers.is_empty();
    is_d66.then(|| {
        Diagnostic::new(expr.span, "This is one die with 66 sides.")
            .hint("For two d6 read as tens and units, write `10*d6 + d6`.")
            .replaced_by("(10*d6 + d6)")
    })
}

/// `2d6 or d12` asks whether either is not 0, and `2d6 and d8` whether both are.
fn either_roll(expr: &Expr, statement: &Statement, source: &str) -> Option<Diagnostic> {
    let Kind::Chain(_, rest) = &expr.kind else { return None };
    let is_sum = |part: &&Expr| {
        matches!(part.kind, Kind::Dice(_) | Kind::Chain(..)) && !part.is_logic() && part.rolls_dice()
    };
    let is_whole_line = matches!(statement, Statement::Roll(roll) if roll == expr);
    let operator = rest.first().filter(|_| is_whole_line && expr.children().iter().all(is_sum))?.0;
    let (question, aim, joiner) = match operator {
        Operator::Or => ("`or` asks whether either roll is other than 0.", "compare", "; "),
        Operator::And => ("`and` asks whether both rolls are other than 0.", "add", " + "),
        _ => return None,
    };
    let meant = expr.children().iter().map(|part| part.span.text(source)).collect::<Vec<_>>().join(joiner);
    Some(
        Diagnostic::new(expr.span, question)
            .hint(format!("To {aim} them, write `{}`.", excerpt(&meant, 60)))
            .replaced_by(meant),
    )
}

/// A `let` is one roll, so both of its "two rolls" are the same.
fn idle_advantage(expr: &Expr, program: &Program) -> Option<Diagnostic> {
    let Kind::Call(Function::Advantage | Function::Disadvantage, inner) = &expr.kind else { return None };
    let is_def = |name: &str| {
        program.lines.iter().any(|line| matches!(&line.statement, Ok(Statement::Def(own, ..)) if own == name))
    };
    let may_roll =
        |expr: &Expr| matches!(&expr.kind, Kind::Name(name) | Kind::Apply(name, _) if is_def(name));
    (!inner[0].rolls_dice() && !inner[0].walk().any(may_roll)).then(|| {
        Diagnostic::new(expr.span, "This changes nothing: a `let` name or a parameter is rolled only once.")
            .hint("Name the roll with `def`, or write `let r = adv(d20)`.")
    })
}

/// `chance(n/10)` divides exactly, but `chance(min(1, n/10))` does not.
fn rounds_down_inside(expr: &Expr) -> Option<Diagnostic> {
    let Kind::Call(Function::Chance | Function::Round(Rounding::Up | Rounding::Nearest), values) = &expr.kind
    else {
        return None;
    };
    let mut to_visit = vec![&values[0]];
    while let Some(inner) = to_visit.pop() {
        match &inner.kind {
            Kind::Chain(_, rest) if rest.iter().any(|(operator, _)| *operator == Operator::Divide) => {
                return Some(
                    Diagnostic::new(
                        inner.span,
                        "This `/` rounds down, since it is inside another function, an `if` or a `let`.",
                    )
                    .hint("Move the division outside, or multiply by a fraction: `n * 10%`."),
                );
            }
            Kind::Dice(_) => {}
            _ => to_visit.extend(inner.children()),
        }
    }
    None
}

/// `let p = 1/6` is 0, though `chance(1/6)` is exact.
fn rounds_to_nothing(expr: &Expr, statement: &Statement, source: &str) -> Option<Diagnostic> {
    let is_proper = |value: &&Expr| match &value.kind {
        Kind::Chain(first, rest) => matches!(
            (&first.kind, &rest[..]),
            (Kind::Number(above), [(Operator::Divide, Expr { kind: Kind::Number(below), .. })]) if (1..*below).contains(above)
        ),
        _ => false,
    };
    let fraction = match (&expr.kind, statement) {
        (Kind::Apply(_, arguments), _) => arguments.iter().find(is_proper),
        (_, Statement::Let(..) | Statement::Def(..)) => {
            Some(expr).filter(is_proper).filter(|_| statement.body() == Some(expr))
        }
        _ => None,
    }?;
    let text = excerpt(fraction.span.text(source), 40);
    Some(
        Diagnostic::new(fraction.span, format!("`{text}` is 0 here, since `/` rounds down.")).hint(format!(
            "Write it as a percentage or a decimal, or put `chance({text})` where it is rolled."
        )),
    )
}

/// In the body of a `def`, `round(n)` is the built-in function even if this `def` or one below has that name.
fn is_not_its_own(expr: &Expr, statement: &Statement, program: &Program, source: &str) -> Option<Diagnostic> {
    let is_built_in = matches!(expr.kind, Kind::Call(..) | Kind::Choose(..) | Kind::Only(_));
    let called = (is_built_in && matches!(statement, Statement::Def(..)))
        .then(|| expr.span.text(source).split('(').next())??
        .trim();
    let name = super::games::NAMES.into_iter().find(|name| called.eq_ignore_ascii_case(name))?;
    let is_its_def = |line: &Line| matches!(&line.statement, Ok(Statement::Def(own, parameters, _)) if own == name && !parameters.is_empty());
    program.lines.iter().any(is_its_def).then(|| {
        Diagnostic::new(expr.span, format!("This is the built-in `{name}`, and not your `def` of that name."))
            .hint("Give the `def` another name.")
    })
}

/// `2d6 d8` is 2d6 with eight dice dropped.
fn drops_all(expr: &Expr) -> Option<Diagnostic> {
    let Kind::Dice(dice) = &expr.kind else { return None };
    let drop = dice
        .modifiers
        .iter()
        .rfind(|modifier| matches!(modifier.action, Action::Keep(Selection::DropLowest, _)))?;
    (dice_kept(dice) == Some(0)).then(|| {
        Diagnostic::new(drop.span, "This drops every die.")
            .hint("To add or multiply dice, put `+` or `*` between them.")
    })
}

/// How many of the first dice are left after the keeps, where the text says. `d6 x d6` counts as
/// none, though a long chain of explosions could leave some.
fn dice_kept(dice: &Dice) -> Option<u64> {
    let literal =
        |number| if let Number::Literal(number) = number { u64::try_from(number).ok() } else { None };
    let mut keeps = Vec::new();
    let mut can_grow = false;
    for modifier in &dice.modifiers {
        match modifier.action {
            Action::Keep(selection, count) => keeps.push(Keep { selection, count: literal(count)? }),
            Action::Explode { explosion: Explosion::Separate, .. } => can_grow = true,
            _ => {}
        }
    }
    let in_member = |member: &Expr| match &member.kind {
        Kind::Dice(own) => dice_kept(own),
        // A name or a call may stand for a whole pool.
        _ if member.may_be_pool() || matches!(member.kind, Kind::Given(..)) => None,
        _ => Some(1),
    };
    let thrown = match &dice.faces {
        Faces::Members(members) => {
            members.iter().try_fold(0u64, |sum, member| sum.checked_add(in_member(member)?))?
        }
        Faces::Cards(_) => return None,
        _ => literal(dice.count)?,
    };
    let window = Keep::window(&keeps, thrown.checked_add(u64::from(can_grow && !keeps.is_empty()))?);
    Some(window.end - window.start)
}
