//! The options of a choice, in a given situation.

use super::bound::{MOST_VALUES, Numbers};
use super::settled::Known;
use super::typed::{Best, Node, Options, Variable};
use super::{Evaluated, Outcome};
use crate::notation::{Diagnostic, Span};
use crate::prob::format::grouped;
use crate::prob::pool::Die;

/// What is rolled if an option is taken.
pub(super) struct Choice<'a> {
    pub node: &'a Node,
    /// The value that the option gives to a variable, if it is one of many.
    pub value: Option<(Variable, Outcome)>,
}

impl Best {
    /// The options in the order in which ties are settled. There is at least one.
    pub fn choices(&self, known: &mut Known, span: Span) -> Evaluated<Vec<Choice<'_>>> {
        let (variable, pool, range, node) = match &self.options {
            Options::Listed(options) => {
                return Ok(options.iter().map(|(_, node)| Choice { node, value: None }).collect());
            }
            Options::Over { variable, pool, range, option, .. } => (variable, pool, range, option),
        };
        let numbers = Numbers(&known.wholes(&range.arguments)?).values(&range.entries, span)?;
        let values = match pool {
            None => numbers.into_iter().map(Outcome::Whole).collect(),
            Some(pool) => {
                selections(&known.dice(pool)?, (!range.entries.is_empty()).then_some(&numbers), span)?
            }
        };
        if values.is_empty() {
            return Err(Diagnostic::new(span, "This can have no option to choose.")
                .hint("A range is empty if it runs backward. Deal with that case first, in an `if`."));
        }
        Ok(values.into_iter().map(|value| Choice { node, value: Some((*variable, value)) }).collect())
    }
}

/// Each different selection from a hand that has one of some sizes: larger ones first, and then higher dice first.
fn selections(hand: &[Die], sizes: Option<&Vec<i64>>, span: Span) -> Evaluated<Vec<Outcome>> {
    let (fewest, most) = sizes.map_or((0, i64::MAX), |sizes| {
        (sizes.iter().copied().min().unwrap_or(1), sizes.iter().copied().max().unwrap_or(0))
    });
    let (mut all, mut left) = (vec![Vec::new()], hand.len());
    for set in hand.chunk_by(Die::eq) {
        left -= set.len();
        let can_fit = |size: usize| size as i64 <= most && (size + left) as i64 >= fewest;
        let longer = all.iter().flat_map(|so_far: &Vec<Die>| {
            let counts = (0..=set.len()).rev().filter(|count| can_fit(so_far.len() + count));
            counts.map(|count| [so_far, &set[..count]].concat())
        });
        all = longer.take(MOST_VALUES + 1).collect();
        if all.len() > MOST_VALUES {
            return Err(Diagnostic::new(
                span,
                format!("This has more than the limit of {} options.", grouped(MOST_VALUES)),
            )
            .hint("Allow fewer sizes, as in `subsets(p, 1..3)`."));
        }
    }
    all.retain(|selection| sizes.is_none_or(|sizes| sizes.contains(&(selection.len() as i64))));
    all.sort_by_key(|selection| std::cmp::Reverse(selection.len()));
    Ok(all.into_iter().map(|selection| Outcome::Pool(selection.into())).collect())
}
