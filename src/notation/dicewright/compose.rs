//! What the tap buttons do to the text. Each acts on the line that holds the caret.

use super::parse;
use crate::notation::{Action, Dice, Expr, Faces, Function, Kind, Number, Operator, Span, Statement};
use crate::prob::pool::Selection;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tap {
    /// One more die of so many sides.
    Die(i64),
    /// A change to the flat modifier.
    Bonus(i64),
    /// Plain, then advantage, then disadvantage, then plain again.
    Advantage,
    /// One die fewer is kept; after the last, all again.
    Keep,
    /// On or off.
    Explode,
    NewLine,
}

/// A stretch of the source, and what takes its place.
#[derive(Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn apply(&self, source: &str) -> String {
        format!("{}{}{}", &source[..self.span.start], self.text, &source[self.span.end..])
    }

    /// The end of the new text, which is where the caret goes.
    pub fn end(&self) -> usize {
        self.span.start + self.text.len()
    }
}

fn insert(at: usize, text: impl Into<String>) -> Edit {
    Edit { span: Span::new(at, at), text: text.into() }
}

/// The edit for a tap with the caret at byte `caret`; none if the line has nothing it could act on.
pub fn edit(source: &str, caret: usize, tap: Tap) -> Option<Edit> {
    let row_start = source[..caret].rfind('\n').map_or(0, |at| at + 1);
    let row_end = source[caret..].find('\n').map_or(source.len(), |at| caret + at);
    let program = parse(source);
    let mut on_row =
        program.lines.iter().filter(|line| line.span.start <= row_end && line.span.end >= row_start);
    let line = on_row.clone().rfind(|line| line.span.start <= caret).or_else(|| on_row.next());
    let term = match tap {
        Tap::NewLine => return Some(insert(line.map_or(row_end, |line| line.span.end.max(row_end)), "\n")),
        Tap::Die(sides) => Some(format!("d{sides}")),
        Tap::Bonus(bonus) => Some(bonus.to_string()),
        _ => None,
    };
    let Some(line) = line else {
        let is_blank = source[row_start..row_end].trim().is_empty();
        return term.map(|term| insert(row_end, if is_blank { term } else { format!("\n{term}") }));
    };
    // The parts of a phrase have no places of their own in the text.
    if line.translation().is_some() {
        return term.map(|term| insert(row_end, format!("\n{term}")));
    }
    let roll = match &line.statement {
        Ok(
            Statement::Roll(roll)
            | Statement::Let(_, roll)
            | Statement::Unpack(_, roll)
            | Statement::Def(.., roll)
            | Statement::Sweep(_, roll),
        ) => roll,
        Ok(Statement::SetDepth(_) | Statement::Empty) => {
            return term.map(|term| insert(row_end, format!("\n{term}")));
        }
        // A half-typed line, such as `Axe:` or `2d6 +`, is waiting for a term.
        Err(_) => {
            return term.map(|term| {
                insert(
                    line.span.end,
                    if source[..line.span.end].ends_with(' ') { term } else { format!(" {term}") },
                )
            });
        }
    };

    // In `d20 >= 15` the buttons work on the roll, not on the target.
    let sum = if let Kind::Compare(left, ..) = &roll.kind { left } else { roll };
    let last_dice = || sum.walk().filter_map(as_dice).last();
    match tap {
        Tap::Die(sides) => Some(add_die(sum, sides, source)),
        Tap::Bonus(bonus) => add_bonus(sum, bonus),
        Tap::Advantage => Some(cycle_advantage(sum, last_dice()?.span, source)),
        Tap::Keep => keep_fewer(last_dice()?),
        _ => Some(toggle_explosion(last_dice()?, source)),
    }
}

fn as_dice(expr: &Expr) -> Option<&Dice> {
    if let Kind::Dice(dice) = &expr.kind { Some(dice) } else { None }
}

/// The terms of a sum, each with the operator before it.
fn terms(sum: &Expr) -> Vec<(Operator, &Expr)> {
    match &sum.kind {
        Kind::Chain(first, rest)
            if matches!(rest[0].0, Operator::Add | Operator::Subtract)
                && first.span.start == sum.span.start =>
        {
            [(Operator::Add, &**first)]
                .into_iter()
                .chain(rest.iter().map(|(operator, term)| (*operator, term)))
                .collect()
        }
        _ => vec![(Operator::Add, sum)],
    }
}

fn add_die(sum: &Expr, sides: i64, source: &str) -> Edit {
    let terms = terms(sum);
    for (operator, term) in terms.iter().rev() {
        if let Some(Dice { count: Number::Literal(count), faces: Faces::Sides(Number::Literal(own)), .. }) =
            as_dice(term)
            && (*operator, *own) == (Operator::Add, sides)
            && let text = term.span.text(source)
            && let rest = text.trim_start_matches(|c: char| c.is_ascii_digit())
            && rest.starts_with(['d', 'D'])
        {
            return Edit { span: term.span, text: format!("{}{rest}", count.saturating_add(1)) };
        }
    }
    // Dice go before the flat modifier, as people write them.
    let last_roll = terms.iter().rfind(|(_, term)| term.rolls_dice());
    last_roll.map_or_else(
        || insert(sum.span.start, format!("d{sides} + ")),
        |(_, term)| insert(term.span.end, format!(" + d{sides}")),
    )
}

fn add_bonus(sum: &Expr, bonus: i64) -> Option<Edit> {
    let (span, total) = match terms(sum)[..] {
        [(_, Expr { kind: Kind::Number(number), span })] => {
            return Some(Edit { span: *span, text: number.checked_add(bonus)?.to_string() });
        }
        [.., (_, before), (operator, Expr { kind: Kind::Number(number), span })] => {
            let number = if operator == Operator::Add { *number } else { -number };
            (Span::new(before.span.end, span.end), number.checked_add(bonus)?)
        }
        _ => (Span::new(sum.span.end, sum.span.end), bonus),
    };
    let text = if total == 0 {
        String::new()
    } else {
        format!(" {} {}", if total < 0 { '-' } else { '+' }, total.unsigned_abs())
    };
    Some(Edit { span, text })
}

fn cycle_advantage(sum: &Expr, last_dice: Span, source: &str) -> Edit {
    let wrapped = sum.walk().find_map(|expr| match &expr.kind {
        Kind::Call(Function::Advantage, inner) => {
            Some((expr.span, format!("dis({})", inner[0].span.text(source))))
        }
        Kind::Call(Function::Disadvantage, inner) if as_dice(&inner[0]).is_some() => {
            Some((expr.span, inner[0].span.text(source).to_owned()))
        }
        Kind::Call(Function::Disadvantage, inner) => {
            Some((expr.span, format!("({})", inner[0].span.text(source))))
        }
        _ => None,
    });
    // In `d20 + d4` it is the d20 that has advantage.
    let d20 = sum.walk().filter_map(as_dice).find(|dice| dice.faces == Faces::Sides(Number::Literal(20)));
    let target = d20.map_or(last_dice, |dice| dice.span);
    let (span, text) = wrapped.unwrap_or_else(|| (target, format!("adv({})", target.text(source))));
    Edit { span, text }
}

fn keep_fewer(dice: &Dice) -> Option<Edit> {
    let kept = dice.modifiers.iter().find_map(|modifier| match modifier.action {
        Action::Keep(Selection::KeepHighest, Number::Literal(kept)) => Some((modifier.span, kept)),
        _ => None,
    });
    match (kept, dice.count) {
        (Some((span, kept)), _) => {
            Some(Edit { span, text: if kept > 1 { format!("kh{}", kept - 1) } else { String::new() } })
        }
        (None, Number::Literal(count @ 2..)) => Some(insert(dice.span.end, format!("kh{}", count - 1))),
        _ => None,
    }
}

fn toggle_explosion(dice: &Dice, source: &str) -> Edit {
    let exploding = dice.modifiers.iter().find(|modifier| matches!(modifier.action, Action::Explode { .. }));
    let keep = dice.modifiers.iter().find(|modifier| matches!(modifier.action, Action::Keep(..)));
    match exploding {
        Some(modifier) => Edit { span: modifier.span, text: String::new() },
        None => {
            let at = keep.map_or(dice.span.end, |keep| keep.span.start);
            // A comparison that touched the `!` would become its condition.
            insert(
                at,
                if source[at..].starts_with(['<', '>', '=', '!', '≥', '≤', '≠', 'p', 'P']) {
                    "! "
                } else {
                    "!"
                },
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Tap::*;
    use super::*;

    fn tapped(source: &str, taps: &[Tap]) -> String {
        let (mut source, mut caret) = (source.to_owned(), source.len());
        for tap in taps {
            if let Some(edit) = edit(&source, caret, *tap) {
                (source, caret) = (edit.apply(&source), edit.end());
            }
        }
        source
    }

    #[test]
    fn taps_build_the_rolls_that_people_write() {
        assert_eq!(tapped("", &[Die(6), Die(6), Die(6), Die(6), Keep]), "4d6kh3");
        assert_eq!(tapped("", &[Die(20), Bonus(1), Bonus(1), Die(4), Advantage]), "adv(d20) + d4 + 2");
        assert_eq!(
            tapped("Axe: d12 # big", &[Bonus(-1), NewLine, Die(6), Explode]),
            "Axe: d12 - 1 # big\nd6!"
        );
        assert_eq!(tapped("d20 >= 15", &[Bonus(1)]), "d20 + 1 >= 15");
        assert_eq!(tapped("2d6 +", &[Die(8)]), "2d6 + d8");
        assert_eq!(tapped("4d6kh3", &[Explode, Die(6)]), "5d6!kh3");
        assert_eq!(tapped("2d6>=5", &[Explode]), "2d6! >=5");
        assert_eq!(tapped("(2d6)", &[Explode]), "(2d6!)");
    }

    #[test]
    fn taps_undo_themselves() {
        for taps in [&[Bonus(1), Bonus(-1)][..], &[Explode; 2], &[Advantage; 3], &[Keep; 3]] {
            assert_eq!(tapped("3d6", taps), "3d6");
        }
    }
}
