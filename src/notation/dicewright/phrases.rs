//! Lines that are not notation, read as plain words.

use std::collections::HashSet;

use super::statements::statement;
use crate::notation::words::{self, Translation};
use crate::notation::{Action, Condition, Diagnostic, Expr, Faces, Kind, Line, Span, Statement, excerpt};

/// The lines of a phrase, one for each of its rolls. The error is as for [`words::translate`].
pub(super) fn lines(
    source: &str,
    span: Span,
    label: Option<&str>,
    names: &HashSet<String>,
) -> Result<Vec<Line>, Option<Diagnostic>> {
    let rolls = words::translate(source, span, &|word| names.contains(word))?;
    let (is_alone, all) =
        (rolls.len() == 1, rolls.iter().map(|roll| roll.notation.as_str()).collect::<Vec<_>>().join("; "));
    let line = |Translation { span: own, notation }: Translation| {
        let own = if is_alone { span } else { own };
        let Ok(Statement::Roll(mut roll)) =
            statement(&notation, Span::new(0, notation.len()), &HashSet::new())
        else {
            return Err(None);
        };
        place(&mut roll, own).ok_or(None)?;
        let words = own.text(source).split_whitespace().collect::<Vec<_>>().join(" ");
        let own_label = match label {
            Some(label) if is_alone => label.to_owned(),
            Some(label) => format!("{label}: {words}"),
            None => words,
        };
        Ok(Line {
            has_label: label.is_some(),
            context: format!("{MARK}{notation}"),
            ..Line::new(own, own_label, Ok(Statement::Roll(roll)))
        })
    };
    let mut lines = rolls.into_iter().map(line).collect::<Result<Vec<_>, _>>()?;
    lines[0]
        .advice
        .push(Diagnostic::new(span, format!("That is `{}`.", excerpt(&all, 200))).replaced_by(all));
    Ok(lines)
}

/// The context of a line of plain words is this, and then its notation. [`Line`] is released with public fields, so it cannot
/// gain one for that.
const MARK: &str = "words for ";

impl Line {
    /// Its notation, if it is in plain words.
    pub(crate) fn translation(&self) -> Option<&str> {
        self.context.strip_prefix(MARK)
    }
}

/// Makes every part of a tree point at the words that it came from. `None` if it has a part that no phrase gives.
fn place(roll: &mut Expr, span: Span) -> Option<()> {
    roll.span = span;
    match &mut roll.kind {
        Kind::Number(_) | Kind::Name(_) => Some(()),
        Kind::Total(inner) | Kind::Negate(inner) => place(inner, span),
        Kind::Compare(left, _, right) => place(left, span).and(place(right, span)),
        Kind::Chain(first, rest) => {
            place(first, span).and(rest.iter_mut().try_for_each(|(_, next)| place(next, span)))
        }
        Kind::Call(_, arguments) | Kind::Fractional(_, arguments) => {
            arguments.iter_mut().try_for_each(|argument| place(argument, span))
        }
        Kind::Dice(dice)
            if dice.arguments.is_empty() && matches!(dice.faces, Faces::Sides(_) | Faces::Fudge) =>
        {
            dice.span = span;
            for modifier in &mut dice.modifiers {
                modifier.span = span;
                let conditions = match &mut modifier.action {
                    Action::Reroll { condition, .. } | Action::Explode { condition, .. } => {
                        condition.iter_mut().collect()
                    }
                    Action::Count { success, failure } => failure.iter_mut().chain([success]).collect(),
                    _ => Vec::new(),
                };
                for condition in conditions {
                    if let Condition::Among(entries) = condition {
                        entries.iter_mut().for_each(|entry| entry.span = span);
                    }
                }
            }
            Some(())
        }
        _ => None,
    }
}
