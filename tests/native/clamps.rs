//! Comparisons, `min` and `max` that are carried inward.

use dicewright::prob::Fraction;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{chance, chances_and_work, odds, seeded};

const WAITS: &str = "def tries = if d4 = 1 then 1 else 1 + tries
def drift = if d3 = 1 then 0 else dF + drift
def fight(hp) = if hp <= 0 then 0 else 1 + fight(hp - d3 + 1)";

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_clamp_changes_no_chance(
        roll in select(vec![
            "tries", "drift", "fight(4)", "tries + 2", "tries + drift", "tries + fight(2) + d4", "3d(tries)", "tries * 3", "2 * drift", "tries * -1", "tries * d2", "2d(drift)",
            "rolls_to_reach(2, d4 = 1)", "rolls_to_reach(d3, d{-1, 1, 2})", "200d2 + -195", "200dF + 200", "200d3 + -585",
        ]),
        shape in select(vec!["min(N, X)", "max(X, N)", "X <= N", "N < X", "X = N", "min(X, d4, N)"]),
        number in -1..14i64,
    ) {
        // `abs` keeps the comparison from reaching the roll.
        let line = |roll: &str| format!("{WAITS}\n{}", shape.replace('N', &number.to_string()).replace('X', roll));
        let (clamped, whole) = (odds(&line(roll)), odds(&line(&format!("(abs({roll} + 1000) - 1000)"))));
        for outcome in clamped.distribution.tally().outcomes().chain(whole.distribution.tally().outcomes()) {
            let gap = (chance(&clamped, *outcome) - chance(&whole, *outcome)).to_f64().value();
            prop_assert!(gap.abs() < 2e-12, "{}: P({outcome}) is off by {gap}", line(roll));
        }
    }
}

#[test]
fn a_rare_drop_within_so_many_tries_is_exact_and_quick() {
    let none = Fraction::from_parts(999.into(), 1000u16.into()).pow(300);
    for wait in ["rolls_to_reach(1, d1000 = 1)", "def tries = if d1000 = 1 then 1 else 1 + tries; tries"] {
        let (chances, work) = chances_and_work(&format!("{wait} > 300"));
        assert_eq!((&chances[1].1, work < 10_000_000), (&none, true), "{wait} took {work}");
    }
}

#[test]
fn the_far_tail_of_a_huge_roll_is_exact() {
    let (chances, _) = chances_and_work("100000d6 >= 599999");
    assert_eq!(chances[1].1, Fraction::from(100_001) / Fraction::from(6).pow(100_000));
}

#[test]
fn a_game_is_not_clamped_if_what_is_cut_off_could_take_from_it() {
    let odds = odds("def f(n) = if n = 0 then 200 - d6! else 5 + f(n - 1); f(1) < 3");
    assert!(odds.reach.contains(1));
}

#[test]
fn a_clamp_reaches_a_wait_inside_a_let() {
    let (chances, _) = chances_and_work("let n = d4; min(40, rolls_to_reach(1, chance(1/10000000)) + n) + n");
    assert_eq!(chances.last().unwrap().0, 44);
}

#[test]
fn very_many_rare_tries_are_rounded_but_a_rare_answer_is_kept() {
    let solve = |source: &str| {
        let solution = crate::support::with_roll(source, |roll| {
            dicewright::eval::solve(
                roll,
                dicewright::prob::Precision::Rounded,
                &dicewright::prob::Meter::silent().with_budget(1e8),
            )
        });
        solution
            .map(|solution| (solution.particulars.is_rounded, crate::support::chance(&solution.odds, 1)))
            .unwrap()
    };
    // Poisson's law with a mean of 2 is within 1e-5 of the first, and the target of the second is itself a roll.
    let at_least = |hits: i32| 1.0 - (-2f64).exp() * [1.0, 2.0, 2.0][..hits as usize].iter().sum::<f64>();
    for (target, expected) in [("3", at_least(3)), ("1 + d2", (at_least(2) + at_least(3)) / 2.0)] {
        let (is_rounded, chance) =
            solve(&format!("let n = 1000; (n * 2000)d(chance(1/1000000)) >= {target}"));
        assert!(is_rounded && (chance.to_f64().value() - expected).abs() < 1e-5, "{target}");
    }
    let (is_rounded, chance) = solve("300d6 <= 400");
    assert!(!is_rounded && !chance.is_zero());
}
