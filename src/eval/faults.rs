//! The engine's refusals, in words and at a place in the source.

use crate::notation::{Action, Condition, Diagnostic, Modifier, Span};
use crate::prob::format::{grouped, outcome};
use crate::prob::game::{Halt, State};
use crate::prob::pool::{Fault, MOST_ROLLS_TO_A_THRESHOLD};
use crate::prob::{Comparison, Refusal, memory};

/// For `map_err`: a refusal of the text at `span`.
pub(super) fn at(span: Span) -> impl Fn(Refusal) -> Diagnostic {
    move |refusal| {
        let mut error = Diagnostic::refusal(span, refusal);
        error.is_past_limits = matches!(refusal, Refusal::TooLarge { .. } | Refusal::TooSlow { .. });
        error
    }
}

/// A refusal that belongs to no text.
pub fn explain(refusal: Refusal) -> Diagnostic {
    at(Span::default())(refusal)
}

pub(super) fn zero_divisor(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This divisor can be 0.").hint("Keep it above zero, for example with `max(1, …)`.")
}

pub(super) fn negative_count(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This count can be negative.").hint("Hold it at zero with `max(0, …)`.")
}

pub(super) fn of_modifier(modifier: &Modifier, fault: Fault) -> Diagnostic {
    let error = |message: &str| Diagnostic::new(modifier.span, message);
    let or_total = match &modifier.action {
        Action::Reroll { condition: Some(Condition::Compare(comparison, _)), .. }
        | Action::Explode { condition: Some(Condition::Compare(comparison, _)), .. }
            if *comparison != Comparison::Equal =>
        {
            " To test the total, put a space before the comparison."
        }
        _ => "",
    };
    match fault {
        Fault::EveryFaceMeets => match modifier.action {
            Action::Explode { .. } => error("Every face explodes, so the rolling would never stop."),
            Action::Reroll { once: false, .. } => {
                error("Every face is rerolled, so the rolling would never stop.")
            }
            _ => error("Every face meets this condition."),
        }
        .hint(format!("Leave at least one face out of the condition.{or_total}")),
        Fault::NoFaceMeets(faces) => {
            let faces = faces
                .low()
                .zip(faces.high())
                .map_or(String::new(), |(low, high)| format!(", from {} to {}", outcome(low), outcome(high)));
            error("No face meets this condition.")
                .hint(format!("It looks at each die as modified so far{faces}.{or_total}"))
        }
        Fault::NoExtremeFace => error("This die has no last face to act on, since it has no limit.")
            .hint("Name the faces, as in `!6` or `r<3`."),
        Fault::AfterCount => error("These dice are already being counted.")
            .hint("Put this modifier before `cs`, and count only once."),
        Fault::TooFar => error(&format!(
            "A later modifier names a number that is past the limit of {} extra rolls for this die.",
            grouped(MOST_ROLLS_TO_A_THRESHOLD)
        )),
        Fault::NeedsScript => error("This modifier only works in the formulas of a tabletop."),
        Fault::Refused(refusal) => at(modifier.span)(refusal),
    }
}

pub(super) fn overdrawn(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This draws more cards than the deck holds.")
}

pub(super) fn no_values(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This can have no values at all, and so no highest or lowest.")
        .hint("A range is empty if it runs backward.")
}

pub(super) fn never_holds(span: Span) -> Diagnostic {
    Diagnostic::new(span, "This condition never holds.")
}

const TOO_MANY_STATES: &str = "This game has over";

/// Whether an error is that a game has too many states, which no rounding can help.
pub(super) fn is_of_states(error: &Diagnostic) -> bool {
    error.message.starts_with(TOO_MANY_STATES)
}

/// Why the game at `span` has no result. `describe` puts a state in words, and gives the place of its rule.
pub(super) fn halted(
    halt: Halt,
    span: Span,
    describe: impl Fn(State) -> (String, Option<Span>),
) -> Diagnostic {
    let about = |state, message: &dyn Fn(&str) -> String| {
        let (words, place) = describe(state);
        Diagnostic::new(place.unwrap_or(span), message(&words))
    };
    match halt {
        Halt::Refused(refusal @ (Refusal::TooLarge { .. } | Refusal::TooSlow { .. })) => {
            at(span)(refusal).hint("Try a smaller game, or one with fewer numbers in its state.")
        }
        Halt::Refused(refusal) => at(span)(refusal),
        Halt::Stuck(state) => about(state, &|state| {
            format!("This can go on for ever once it reaches {state}.")
        })
        .hint(
            "Give it a case in which it ends. Where there is a choice, every option must lead toward an end.",
        ),
        Halt::Diverges(state) => {
            about(state, &|state| format!("The mean is infinite at {state}, so no option is best."))
                .hint("Put a limit on the result, or choose by the chance of a goal.")
        }
        Halt::Endless(states) => {
            memory::note_shortage();
            let (last, states) = (states as State - 1, grouped(states / 1000 * 1000));
            let message = format!(
                "{TOO_MANY_STATES} {states} states, which is the limit of memory, and may have no last one."
            );
            let hint = format!(
                "It got as far as {}. Check that it cannot step past its end, as it can with `= 0` in place of `<= 0`, or give it fewer numbers in its state.",
                describe(last).0
            );
            let mut error = Diagnostic::new(span, message).hint(hint);
            error.is_past_limits = true;
            error
        }
    }
}
