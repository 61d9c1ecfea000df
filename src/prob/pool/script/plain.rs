//! Scripts that say the same as ordinary modifiers.
//!
//! An ordinary modifier's new dice are modified by all that came before it, and a script's are plain. So the two
//! agree if only keeps come before the one step that rolls. Scores read nothing but faces, so they can wait for keeps.

use super::{By, Rolling, Step, Verb};
use crate::prob::Comparison;
use crate::prob::pool::{Change, Explosion, Keep, Request, Rule, Selection, Test};

pub(super) fn requests(steps: &[Step]) -> Option<Vec<Request>> {
    let (mut rules, mut scores) = (Vec::<Rule<Option<Test>>>::new(), Vec::new());
    for (position, step) in steps.iter().enumerate() {
        let may_roll = scores.is_empty() && rules.iter().all(|rule| rule.as_keep().is_some());
        rules.push(match step.verb {
            Verb::Score(_) => {
                scores.push(step.clone());
                continue;
            }
            Verb::Keep | Verb::Drop => Rule::Keep(keep(step)?),
            Verb::RaiseTo(least) if scores.is_empty() => Rule::Change(Change::RaiseTo(least)),
            Verb::LowerTo(most) if scores.is_empty() => Rule::Change(Change::LowerTo(most)),
            Verb::Reroll(Rolling { again, cap: None }) if may_roll => {
                Rule::Reroll { test: Some(test(step)?), once: !again }
            }
            // A script's penetrating dice are separate, which only a later step could tell.
            Verb::Explode(_, Explosion::Penetrate) if position + 1 < steps.len() => return None,
            Verb::Explode(Rolling::AGAIN, explosion) if may_roll => {
                Rule::Explode { test: Some(test(step)?), explosion }
            }
            _ => return None,
        });
    }
    rules.extend((!scores.is_empty()).then_some(Rule::Change(Change::Score(scores))));
    Some(rules.into_iter().map(|rule| Request { rule, lenient: true }).collect())
}

fn keep(step: &Step) -> Option<Keep> {
    let [(by, count)] = step.picks[..] else { return None };
    let selection = match (step.verb, by) {
        (Verb::Keep, By::Highest) => Selection::KeepHighest,
        (Verb::Keep, By::Lowest) => Selection::KeepLowest,
        (_, By::Highest) => Selection::DropHighest,
        (_, By::Lowest) => Selection::DropLowest,
        _ => return None,
    };
    Some(Keep { selection, count: count.max(0) as u64 })
}

fn test(step: &Step) -> Option<Test> {
    if let [(By::Face(comparison), number)] = step.picks[..] {
        return Some(Test::Compare(comparison, number));
    }
    let faces = |&(by, number): &(By, i64)| match by {
        By::Face(Comparison::Equal) => Some(number..=number),
        _ => None,
    };
    step.picks.iter().map(faces).collect::<Option<_>>().map(Test::Among)
}
