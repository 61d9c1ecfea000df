//! Games, tuples, symbols and pools as values, against playing them out and against other mathematics.

use dicewright::eval::{self, Solution};
use dicewright::games::penney::{Coin, Pattern, chance_first, mean_wait};
use dicewright::games::streaks::run_somewhere;
use dicewright::prob::{Fraction, Infinite, Meter, Odds, Precision};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::roller::assert_roller_agrees;
use crate::support::{chance, fraction, odds, seeded, try_odds, with_roll};

fn solved(source: &str, precision: Precision) -> Solution {
    let solution = with_roll(source, |roll| eval::solve(roll, precision, &Meter::silent()));
    solution.unwrap_or_else(|error| panic!("{}", error.render(source)))
}

fn mean(source: &str) -> Fraction {
    odds(source).exact_moments().unwrap_or_else(|| panic!("{source} has no exact mean")).mean
}

/// A call of the game `f`, whose states are 0, 1 and 2.
fn call() -> impl Strategy<Value = String> {
    select(vec!["n", "(n + 1) % 3", "(n + r) % 3", "d2", "0"]).prop_map(|next| format!("f({next})"))
}

fn end() -> impl Strategy<Value = String> {
    select(vec!["0", "1", "n", "n + r", "d2", "3 - n"]).prop_map(str::to_owned)
}

/// What happens after a roll. The mean of each is finite, if a third of all rolls end the game.
fn branch() -> impl Strategy<Value = String> {
    let around = select(vec!["_", "_", "1 + _", "_ + d2", "_ - n", "2 - _", "(n = 1) * _"]);
    prop_oneof![1 => end(), 4 => (around, call()).prop_map(|(around, call)| around.replace('_', &call))]
}

fn game(first: &str, second: &str, third: &str) -> String {
    format!("def f(n) = let r = d3 in if r = 1 then {first} else if r = 2 then {second} else {third}")
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_agree_with_playing_them_out(end in end(), a in branch(), b in branch(), line in select(vec!["f(0)", "f(d2) >= 2", "f(1) + d2"])) {
        assert_roller_agrees(&format!("{}\n{line}", game(&end, &a, &b)), 8)?;
    }

    #[test]
    fn so_do_games_that_use_a_call_in_any_other_way(
        uses in vec(select(vec!["max(_, n)", "_ + _", "(_ > 1) + r", "_ * _ % 3", "if _ = 1 then d2 else n", "abs(_ - 2)"]), 2),
    ) {
        let [a, b] = [uses[0], uses[1]].map(|text| format!("({})", text.replace('_', "f(n - 1)")));
        assert_roller_agrees(&format!("def f(n) = if n = 0 then d2 else let r = d2 in if r = 1 then {a} else {b}\nf(2)"), 13)?;
    }

    #[test]
    fn so_do_games_of_yes_and_no(arms in vec((select(vec!["_", "not _", "d2 = 1 or _", "n = 1 and not _"]), call()), 2)) {
        let arms: Vec<_> = arms.iter().map(|(around, call)| around.replace('_', call)).collect();
        assert_roller_agrees(&format!("{}\nf(0)", game("n + d2 > 2", &arms[0], &arms[1])), 8)?;
    }

    /// A strategy is a number, whose bits say which option to take in each state.
    #[test]
    fn a_choice_is_as_good_as_the_best_of_every_strategy(ends in vec(end(), 2), arms in vec(branch(), 4), is_worst: bool) {
        let option = |side: usize| format!("(let r = d3 in if r = 1 then {} else if r = 2 then {} else {})", ends[side], arms[2 * side], arms[2 * side + 1]);
        // Under a minus, a later choice would be made for the other side.
        prop_assume!(arms.iter().all(|arm| !arm.starts_with("2 -")));
        let each = (0..8).map(|bits| mean(&format!("def f(n) = if {bits} / 2^n % 2 = 0 then {} else {}\nf(0)", option(0), option(1))));
        let chosen = format!("def f(n) = {}({}, {})\nf(0)", if is_worst { "worst" } else { "best" }, option(0), option(1));
        prop_assert_eq!(Some(mean(&chosen)), if is_worst { each.min() } else { each.max() }, "{}", chosen);
        assert_roller_agrees(&chosen, 6)?;
    }

    #[test]
    fn parts_of_pools_agree_with_playing_them_out(
        pools in vec(select(vec!["2d3", "{d2, d4}", "3d3kh2", "(d2)d3", "draw(2, cards{1..4})", "cards{1, 2, 2}"]), 2),
        views in vec(select(vec!["p", "q", "{p, q}", "without(p, q)", "without(q, p)", "only(p, >=2)", "sets({p, q}, 2)"]), 2),
        questions in vec(select(vec!["size(_)", "_", "highest(_)", "lowest(_, 2)", "distinct(_)", "longest_straight(_)", "scan(step, 0, _, q)", "wins(_, q)", "max(f in 1..3: count(_, f))"]), 2),
    ) {
        let [a, b] = [0, 1].map(|side| questions[side].replace("(_", &format!("({}", views[side])).replace(" _", &format!(" {}", views[side])));
        let [a, b] = [(a, 0), (b, 1)].map(|(text, side)| if text == "_" { views[side].to_owned() } else { text });
        let step = "def step(state, face, m, n) = (3 * state + face * m - n) % 7";
        assert_roller_agrees(&format!("{step}\nlet p = {}\nlet q = {}\n10 * {a} + {b}", pools[0], pools[1]), 8)?;
    }

    #[test]
    fn tuples_and_symbols_agree_with_playing_them_out(
        tuple in select(vec!["(d3, d2)", "2d((d2, d2 = 1))", "(let r = d3 in (r, r * r))", "(d2, 1) - (1, d3)", "(count(p, \"a\"), count(p, \"b\"))", "g(2)"]),
        question in select(vec!["10 * x + y", "(x, y) = (2, 1)", "x * 1.5 + y", "floor(x / 2) ^ 2 - y % 2"]),
    ) {
        let above = "let p = {2d{\"a\", \"a+b\", \"\"}, draw(2, cards{\"b+b\", \"a\": 2})}\ndef g(n) = if n = 0 then (0, 0) else (d2, chance(25%)) + g(n - 1)";
        assert_roller_agrees(&format!("{above}\nlet (x, y) = {tuple}\n{question}"), 8)?;
    }
}

fn assert_brackets(rounded: &Odds, exact: &Odds, source: &str) {
    let lost = Fraction::from_parts(
        rounded.distribution.unresolved().clone().into(),
        rounded.distribution.denominator().clone(),
    );
    assert!(lost <= fraction("1/1000000000"), "{source} loses {lost}");
    assert!(!exact.distribution.is_cut());
    let (ours, all) = (&rounded.distribution, &exact.distribution);
    for (outcome, ways) in all.tally().iter() {
        let (low, truth) = (ours.tally().weight_of(outcome), ways * ours.denominator());
        assert!(
            low * all.denominator() <= truth && truth <= (low + ours.unresolved()) * all.denominator(),
            "{source}: {outcome}"
        );
    }
}

#[test]
fn a_rounded_result_brackets_the_exact_one() {
    for source in [
        "4000d6",
        "def walk(n, at) = if n = 0 then at else walk(n - 1, (at + if chance(1/1000003^3) then 1 else d2) % 3)\nwalk(5000, 0)",
    ] {
        let (rounded, exact) = (solved(source, Precision::Rounded), solved(source, Precision::Exact));
        assert!(rounded.particulars.is_rounded && !exact.particulars.is_rounded, "{source}");
        assert_brackets(&rounded.odds, &exact.odds, source);
    }
}

#[test]
fn the_coin_games_odds_are_those_of_a_program() {
    let coin = Coin::new(60).unwrap();
    let number = |pattern: Pattern| pattern.flips().fold(1, |bits, heads| 2 * bits + u8::from(heads));
    // The state is the last three flips, behind a 1 that marks how many there have been.
    let flip =
        "def flip(seen) = let next = 2 * seen + chance(60%) in if next >= 16 then 8 + next % 8 else next";
    for a in Pattern::all(3) {
        let wait = format!(
            "{flip}\ndef wait(seen) = if seen = {} then 0 else 1 + wait(flip(seen))\nwait(1)",
            number(a)
        );
        assert_eq!(mean(&wait), mean_wait(a, coin));
        for b in Pattern::all(3).filter(|b| *b != a) {
            let race = format!(
                "{flip}\ndef race(seen) = seen = {} or (seen != {} and race(flip(seen)))\nrace(1)",
                number(b),
                number(a)
            );
            assert_eq!(chance(&odds(&race), 1), chance_first(b, a, coin));
        }
    }
}

#[test]
fn the_chance_of_a_streak_is_that_of_a_program() {
    for (percent, run, rolls) in [(18, 4, 100), (50, 7, 200), (90, 30, 45)] {
        let source = format!(
            "def streak(n, left) = n = {run} or (left > 0 and streak(if chance({percent}%) then n + 1 else 0, left - 1))\nstreak(0, {rolls})"
        );
        let (ours, theirs) =
            (chance(&odds(&source), 1), run_somewhere(f64::from(percent) / 100.0, run, rolls));
        assert!((ours.to_f64().value() - theirs.value()).abs() < 1e-12, "{source}");
    }
}

#[test]
fn a_long_chain_of_states_does_not_use_the_stack() {
    let count = || mean("def down(n) = if n = 0 then d2 else down(n - 1)\ndown(1000000)");
    assert_eq!(
        std::thread::Builder::new().stack_size(512 << 10).spawn(count).unwrap().join().unwrap(),
        fraction("3/2")
    );
}

#[test]
fn a_choice_among_pools_goes_by_their_totals() {
    assert_eq!(mean("size(best(2d6, 3d6))"), fraction("3"));
    assert_eq!(mean("count(best(k in subsets(3d6): {k, (3 - size(k))d6}), 6)"), fraction("3/4"));
}

#[test]
fn what_is_cut_off_sways_no_choice() {
    let endless = odds("def f(n) = if d2 = 1 then 100 else best(f(n + 1), 99)\nf(0)");
    assert_eq!(endless.distribution.tally().outcomes().collect::<Vec<_>>(), [&100]);
    for tie in ["best(d6!, 21 * 0.2) > 6", "def f(n) = if d2 = 1 then n else f(n + 1)\nbest(f(0), 1) > 6"] {
        assert!(chance(&odds(tie), 1) > Fraction::ZERO, "{tie} must go to its first option");
    }
}

#[test]
fn a_loop_that_is_seldom_left_keeps_its_mean_in_floats() {
    let source = "def f(n) = if n = 22 then 100 else if d6 = 6 then f(n + 1) else f(0)\nbest(f(0), 100.001 + 0 * d2!) = 100";
    assert_eq!(chance(&odds(source), 1), Fraction::ZERO);
}

#[test]
fn a_moment_is_infinite_only_where_it_reaches_the_result() {
    let above =
        "def pot = if d2 = 1 then 2 else 2 * pot\ndef carried(n) = if d2 = 1 then n else carried(2 * n)";
    for (line, infinite) in [
        ("pot", Infinite::Mean),
        ("min(-pot, 0)", Infinite::Mean),
        ("carried(2)", Infinite::Mean),
        ("def triple = if d2 = 1 then 1 else 3 * triple\ntriple", Infinite::Mean),
        ("min(pot, pot)", Infinite::Variance),
        ("def slow = if d2 = 1 then 1 else 1.5 * slow\nslow", Infinite::Variance),
        ("let x = pot in x - x + d6!", Infinite::Nothing),
        ("def wait(n) = if d6 = 6 then n else wait(n + 1)\nwait(0) ^ 2", Infinite::Nothing),
    ] {
        assert_eq!(
            solved(&format!("{above}\n{line}"), Precision::Usual).particulars.infinite,
            infinite,
            "{line}"
        );
    }
}

#[test]
fn every_program_in_the_manual_runs() {
    let programs: Vec<_> =
        include_str!("../../docs/games.md").split("```").skip(1).step_by(2).map(odds).collect();
    assert_eq!(programs[1].exact_moments().unwrap().mean, fraction("42"));
}

#[test]
fn errors() {
    let sources = [
        "def f(n) = if n = 1 then 0 else f(2)\nf(d2)",
        "def f(n) = if d2 = 1 then f(n + 1) else f(n + 2)\nf(0)",
        "def f(n) = best(1, f(n))\nf(0)",
        "let a = f\ndef f = a\na",
        "(1, 2) + (1, 2, 3)",
        "let (a, b) = (1, 2, 3)\na",
        "let t = (hits: d6, crits: d4)\nt.hit",
        "((1, 2), 3)",
        "count(3d{\"sword\", \"shield\"}, \"swords\")",
        "d{\"sword\", 2}",
        "chance(30)",
        "if 30% then 1 else 0",
        "(1.5)d6",
        "d6 % (d2 - 1)",
        "2 ^ -1",
        "best(\"hit\", \"miss\")",
        "best(n in 1..0: d6)",
        "def step(s, face, n) = s + d6\nscan(step, 0, 3d6)",
        "subsets(3d6)",
        "let hand = 3d6\nbest(card in hand: card)",
    ];
    insta::assert_snapshot!(
        sources.map(|source| try_odds(source).expect_err(source).render(source)).join("\n")
    );
}

#[test]
fn a_game_with_exploding_dice_has_an_exact_mean_and_variance() {
    let moments = |text: &str| crate::support::odds(text).exact_moments().unwrap();
    // It is as many rolls of `d6!` as a coin shows tails before its first heads.
    let (tails, one) = (moments("def tails = if d2 = 1 then 0 else 1 + tails; tails"), moments("d6!"));
    assert_eq!(moments("def f = if d2 = 1 then 0 else d6! + f; f"), one.sum_of_rolled(&tails));
    assert_eq!(moments("def f = if d2 = 1 then 2 * d6! else f; f"), moments("2 * d6!"));
}

#[test]
fn the_step_of_a_scan_can_call_a_def_that_repeats() {
    let text = "def product(n) = if n < 2 then 1 else n * product(n - 1)
def step(total, face, count) = total + face * product(count)
scan(step, 0, 4d3)";
    crate::roller::assert_roller_agrees(text, 100).unwrap();
}

#[test]
fn a_pool_in_a_state_is_only_what_is_asked_of_it() {
    let text = "def f(p) = if size(p) = 0 then 0 else 1 + f(only((size(p))d6, <6)); f(6d6)";
    assert_eq!(crate::support::odds(text).exact_moments().unwrap().mean.to_string(), "9438928992/677218157");
    let two =
        "def f(p, n) = if n = 0 or count(p, 1) > 1 then p + highest(p) else f(2d3, n - 1); f({1, 2}, 2)";
    crate::roller::assert_roller_agrees(two, 100).unwrap();
}
