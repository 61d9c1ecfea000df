//! The chance of a target, and the target for a chance.

use crate::prob::Chance;

/// Gives a target its chance, as in "15 or more: 23.1%, about 1 in 4.3".
pub(crate) fn chance_of(target: &str, chance: Chance) -> String {
    format!("{target}: **{}**", chance.in_words())
}

/// Names the targets that come equally near to a chance.
pub(crate) fn nearest(targets: &[(String, Chance)]) -> String {
    let each: Vec<_> = targets.iter().map(|(target, chance)| chance_of(target, *chance)).collect();
    format!("nearest is {}", each.join("; just as near is "))
}
