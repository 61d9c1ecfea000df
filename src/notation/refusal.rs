//! The engine's refusals in words.

use super::{Diagnostic, Span};
use crate::prob::format::{float, scientific};
use crate::prob::{MAX_BYTES, MAX_WORK, Magnitude, Refusal, memory};

impl Diagnostic {
    #[doc(hidden)]
    pub fn refusal(span: Span, refusal: Refusal) -> Self {
        let past_limits = |message| Self::new(span, message).hint("Try fewer dice or fewer sides.");
        match refusal {
            Refusal::TooLarge { bytes } if bytes <= MAX_BYTES && memory::is_modest() => past_limits(format!(
                "This is too large to count exactly in {} MB of memory.",
                memory::MODEST_MEGABYTES
            )),
            Refusal::TooLarge { bytes } => {
                let size = match bytes / MAX_BYTES {
                    size if size < 1.05 => "more".to_owned(),
                    size if size.is_finite() => format!("about {} GiB", float(size, 2)),
                    _ => "far more".to_owned(),
                };
                past_limits(format!(
                    "This is too large to count exactly: the limit is 1 GiB, and it would take {size}."
                ))
            }
            Refusal::TooSlow { work } => {
                let need =
                    if work < f64::MAX { format!("about {}", steps(work)) } else { "far more".to_owned() };
                let limit = steps(MAX_WORK);
                past_limits(format!(
                    "This is too slow to count exactly: the limit is {limit} steps, and it would take {need}."
                ))
            }
            Refusal::Overflow => {
                Self::new(span, "This can give a result beyond the limit of 64-bit integers.")
            }
            Refusal::Endless => Self::new(span, "These dice could go on rolling for ever.")
                .hint("Reroll or explode on fewer faces."),
        }
    }
}

fn steps(work: f64) -> String {
    Magnitude::of(work).map_or_else(String::new, |work| scientific(work, 1))
}
