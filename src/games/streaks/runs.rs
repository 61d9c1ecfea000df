//! Runs in independent rolls.

use crate::prob::{Chance, Magnitude};

/// After this many rolls past the run's own length, the chance per roll has settled to every digit.
const ROLLS_TO_SETTLE: u64 = 20_000;

/// The chance of `run` events in a row, each of chance `p`, somewhere in `rolls` rolls.
///
/// A first such run ends at roll n if the last `run` are events, the one before is not, and there was
/// no run before that: `R(n) = R(n−1) + (1−p)·pʳ·(1 − R(n−r−1))`.
pub fn run_somewhere(p: f64, run: u64, rolls: u64) -> Chance {
    if run == 0 || run > rolls {
        return if run == 0 { Chance::Always } else { Chance::Never };
    }
    let log_expected = run as f64 * p.log10() + (1.0 + (rolls - run) as f64 * (1.0 - p)).log10();
    if log_expected < -16.0 {
        // Two such runs are too rare to matter, and the chance may be too small for a float.
        return Chance::Between { yes: Magnitude::from_log10(log_expected), no: Magnitude::from_log10(0.0) };
    }
    let (all, run, more) = (p.powf(run as f64), run as usize, rolls - run);
    let steps = more.min(ROLLS_TO_SETTLE + 20 * run as u64) as usize;
    let (mut found, mut latest) = (vec![all], 0.0);
    for step in 1..=steps {
        latest = (1.0 - p) * all * (1.0 - step.checked_sub(run + 1).map_or(0.0, |before| found[before]));
        found.push(found[step - 1] + latest.max(0.0));
    }
    let left = (1.0 - found[steps]).max(f64::MIN_POSITIVE);
    let log_escape = -((more - steps as u64) as f64) * (latest.max(0.0) / left).ln_1p();
    Chance::uncertain(found[steps] - left * log_escape.exp_m1(), left * log_escape.exp())
}
