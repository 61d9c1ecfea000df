//! Scripts that say the same as layered modifiers, and so can take their fast methods.
//!
//! A layered modifier's new dice are modified by all that came before it, and a script's are plain. So the two agree if
//! only keeps come before the one step that rolls. Scores read nothing but faces, so they can wait for keeps.

use crate::prob::pool::effect::Effect;
use crate::prob::pool::{Explosion, Step, Verb};

/// The steps as layered modifiers, if they mean the same that way.
pub(super) fn modifiers(steps: &[Step]) -> Option<Vec<Vec<Step>>> {
    let (mut modifiers, mut scores, mut has_only_kept) = (Vec::new(), Vec::new(), true);
    for (position, step) in steps.iter().enumerate() {
        // A script's penetrating dice are separate, which only a later step could tell.
        if matches!(step.verb, Verb::Explode(_, Explosion::Penetrate)) && position + 1 < steps.len() {
            return None;
        }
        match Effect::of(std::slice::from_ref(step))? {
            Effect::Keep(_) => {}
            Effect::Change(change) if change.is_score() => {
                scores.push(step.clone());
                continue;
            }
            Effect::Change(_) if scores.is_empty() => has_only_kept = false,
            Effect::Reroll { .. } | Effect::Explode { .. } if scores.is_empty() && has_only_kept => {
                has_only_kept = false
            }
            _ => return None,
        }
        modifiers.push(vec![step.clone()]);
    }
    if !scores.is_empty() {
        modifiers.push(scores);
    }
    Some(modifiers)
}
