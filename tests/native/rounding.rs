//! Rolls that are rounded, in every dialect, against their exact odds.

use dicewright::{Dialect, Options, Precision, calculate};

use crate::support::fraction;

/// Each true chance must lie between the rounded one and that plus all that is unresolved.
#[track_caller]
fn assert_brackets(dialect: Dialect, text: &str) {
    let [rounded, exact] = [Precision::Rounded, Precision::Exact].map(|precision| {
        calculate(text, &Options::default().dialect(dialect).precision(precision)).unwrap().remove(0)
    });
    assert!(rounded.is_rounded() && !exact.is_rounded(), "{text}");
    let (ours, theirs) = (rounded.denominator(), exact.denominator());
    assert!(rounded.unresolved() * 1_000_000_000u32 <= *ours, "{text}");
    let low: std::collections::BTreeMap<_, _> = rounded.outcomes().collect();
    for (outcome, ways) in exact.outcomes() {
        let low = low.get(&outcome).copied().cloned().unwrap_or_default();
        assert!(&low * theirs <= (ways + exact.unresolved()) * ours, "{text}: {outcome} is too high");
        assert!(ways * ours <= (low + rounded.unresolved()) * theirs, "{text}: {outcome} is too low");
    }
}

#[test]
fn a_rounded_roll_brackets_the_exact_one() {
    let advantages = format!("{}d{{1:5000, 2:1, 3:1}}{}", "adv(".repeat(12), ")".repeat(12));
    for text in [
        "3000d{1:900, 2..4:1}kh3",
        "2500d{1..3:1, 4:700}kl4",
        "3000d{1:900, 2..4:1}kh5cs>=3",
        "14d20!!dl1",
        "16d6r1!!kl12",
        "d8!8!!8min2",
        "d12!>2",
        "2d10p>2",
        &advantages,
    ] {
        assert_brackets(Dialect::Dicewright, text);
    }
    assert_brackets(Dialect::Foundry, "1d12x>2");
}

const SQUARING: &str = "function: step A:n and B:n { if A = B { result: d3 } result: [highest of A and B] }
X: d4 loop I over {1..N} { X: [step X and X] }";

#[test]
fn an_anydice_program_that_squares_its_denominator_is_rounded() {
    assert_brackets(Dialect::AnyDice, &format!("N: 13 {SQUARING} output X"));
    let options = Options::default().precision(Precision::Rounded);
    let answer = calculate(&format!("N: 200 {SQUARING} output X"), &options).unwrap().remove(0);
    assert!(answer.is_rounded() && answer.unresolved() * 1_000_000_000u32 <= *answer.denominator());
}

#[test]
fn an_anydice_program_that_asks_for_the_last_outcome_is_not() {
    let text = "X: d20 loop I over {1..12} { X: [lowest of X and X] } output [maximum of X]";
    let answer = calculate(text, &Options::default().precision(Precision::Rounded)).unwrap().remove(0);
    assert_eq!((answer.mean(), answer.is_rounded()), (Some(fraction("20")), false));
}
