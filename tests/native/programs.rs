//! Names, pools and conditions.

use dicewright::eval;
use dicewright::job::LineRef;
use dicewright::job::roll::{Overview, Throw};
use dicewright::prob::Meter;
use proptest::prelude::*;
use proptest::sample::select;

use crate::roller::{assert_roller_agrees, pool};
use crate::support::{odds, run, seeded, try_odds, with_roll};

fn any_pool() -> impl Strategy<Value = String> {
    let mixed = select(vec![
        "{d2, d3}",
        "{2d2, (2d2)}kh2",
        "{2d3kh1, d{1,3}, 2}dl1",
        "{d2, d3}ro1",
        "{d3 r1, (d2)}ro2",
        "{d2, 2d3}min2kl2",
        "{d2, d3}kh1max2",
        "draw(2, {1:2, 2, 4})",
        "draw(3, {1..4})kh2",
        "if d2 = 1 then 2d2 else d3",
        "0d3",
        "d2 + d2",
    ]);
    prop_oneof![pool(), mixed.prop_map(str::to_owned)]
}

/// With fixed arguments these functions stay calls, and with rolled ones they are written out.
const DEFINITIONS: &str = "let n = d2
let is = n + d2 > 2
def f(x) = highest(x) * x
def g(x) = let r = d2 in if r > x then r + d2 else r * x
def h(x) = if d2 = 1 then (x)d2 else x
def k(x) = if d2 >= x then \"high\" else \"low\"";

/// Uses the pool `p` and the [`DEFINITIONS`].
fn body() -> impl Strategy<Value = String> {
    let leaves = "p|n|n|2|d2|highest(p)|lowest(p, 2)|nth(p, 2)|count(p, >=2)|count(p, {1,3})|count(p, n)|largest_set(p)|longest_straight(p)|distinct(p)|\
        wins(p, 2d2)|wins(d3, p)|{p, d2}kh1|f(p)|f(d2)|f(2)|g(1)|g(n)|highest(h(2))|(k(2) = k(n))|is|adv(n + d2)|(n)d2|d(n)|highest(p, d2)|rolls_to_reach(n, d2)|2d(n + d2)ro";
    select(leaves.split('|').collect::<Vec<_>>()).prop_map(str::to_owned).prop_recursive(2, 5, 3, |inner| {
        prop_oneof![
            3 => (inner.clone(), select(vec!["+", "-", "*", ">", "and"]), inner.clone()).prop_map(|(a, operator, b)| format!("({a} {operator} {b})")),
            1 => (inner.clone(), inner.clone(), inner.clone()).prop_map(|(a, b, c)| format!("({a} - {b} + {c})")),
            1 => (inner.clone(), inner.clone(), inner.clone()).prop_map(|(c, a, b)| format!("(if {c} > 1 then {a} else {b})")),
            1 => (inner.clone(), inner).prop_map(|(a, b)| format!("(let n = {a} in max(n, {b}, n * n))")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_programs_agree_with_brute_force(pool in any_pool(), body in body()) {
        assert_roller_agrees(&format!("set depth = 1\nlet p = {pool}\n{DEFINITIONS}\n{body}"), 9)?;
    }

    #[test]
    fn a_condition_keeps_the_share_of_the_rolls_that_meet_it(pool in any_pool(), value in body(), condition in body()) {
        let above = format!("set depth = 1\nlet p = {pool}\n{DEFINITIONS}\n");
        if let (Ok(given), Ok(marked)) = (try_odds(&format!("{above}{value} given {condition} > 1")), try_odds(&format!("{above}if {condition} > 1 then {value} else -99999"))) {
            let kept = marked.distribution.without(|outcome| *outcome == -99999).unwrap();
            let shares = |of: &dicewright::prob::Distribution| of.tally().iter().map(|(outcome, ways)| (*outcome, of.share(ways))).collect::<Vec<_>>();
            prop_assert!(kept.is_cut() || shares(&given.distribution) == shares(&kept));
        }
    }
}

#[test]
fn programs_that_mean_the_same() {
    for (written, plain) in [
        ("let r = d6\n(r given r > 4) + r", "2 * d{5,6}"),
        ("def high = let r = d6 in r given r > 4\n2d(high)", "2d{5,6}"),
        ("let n = 4\nd(n) + d{1..n}", "2d4"),
        ("let r = d6\nlet r = r + 1\nr", "d6 + 1"),
        ("def pool(n) = (n)d6\nhighest(pool(4), 3)", "4d6kh3"),
        ("highest((3d6))", "3d6"),
        ("def f = let n = d2 in (n)d(n + 2)\n{f, d6}ro1", "let n = d2\n(n)d(n + 2)ro1 + d6ro1"),
        ("let n = d6\nd(n given n > 3)", "let n = d{4..6}\nd(n)"),
        ("let n = d2\n{(n)d(n + 2), d6}ro1", "let n = d2\n(n)d(n + 2)ro1 + d6ro1"),
        ("let kind = if d4 = 1 then \"crit\" else \"plain\"\nkind = \"crit\"", "d4 = 1"),
        ("Best: for n in 2..2:\n(n)d6kh1", "2d6kh1"),
        ("let r = d6!\nr given r < 4", "d3"),
    ] {
        let (written, plain) = (odds(written), odds(plain));
        assert!(
            plain.distribution.tally().outcomes().eq(written.distribution.tally().outcomes()),
            "{written:?}"
        );
        assert_eq!(written.exact_moments(), plain.exact_moments());
    }
}

#[test]
fn named_rolls_cost_only_what_they_must() {
    let work = |source: &str| {
        let meter = Meter::silent();
        with_roll(source, |roll| eval::evaluate(roll, &meter)).unwrap();
        meter.work()
    };
    let lets: String = "abcefghi".chars().map(|name| format!("let {name} = d20\n")).collect();
    assert_eq!(
        work(&format!("{lets}a + b + c + e + f + g + h + i")),
        work("d20 + d20 + d20 + d20 + d20 + d20 + d20 + d20")
    );
    // Listing sorted rolls would take hundreds of millions of steps for each of these.
    let twice = format!(
        "{lets}a + b + c + e + f + g + h + i + (a > 9) + (b > 9) + (c > 9) + (e > 9) + (f > 9) + (g > 9) + (h > 9) + (i > 9)"
    );
    for source in [
        &twice,
        "largest_set(30d10)",
        "longest_straight(20d10)",
        "wins(10d6, 10d6)",
        "{3d6, 3d8, 3d10, 3d12}kh3",
        "let p = 30d10\ncount(p, >=8) - count(p, 1)",
    ] {
        assert!(work(source) < 20_000_000, "{source}: {}", work(source));
    }
}

#[test]
fn a_call_with_fixed_arguments_is_counted_once() {
    let work = |line: &str| {
        let (source, meter) =
            (format!("def hit(ac) = let r = 20d6 in (r > ac) + (r > 2 * ac)\n{line}"), Meter::silent());
        with_roll(&source, |roll| eval::evaluate(roll, &meter)).unwrap();
        meter.work()
    };
    assert!(work("hit(40) + hit(40) + hit(40) + hit(40)") < work("hit(40)") * 11 / 10);
    assert!(work("hit(40) + hit(41)") > work("hit(40)") * 19 / 10);
}

#[test]
fn a_function_takes_the_type_of_its_arguments() {
    let outcomes = |line: &str| {
        let answers = dicewright::calculate(
            &format!("def either(a, b) = if d2 = 1 then a else b\n{line}"),
            &Default::default(),
        );
        answers.unwrap()[0].outcomes().map(|(outcome, _)| outcome.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(outcomes("either(3, d2)"), "1 2 3");
    assert_eq!(outcomes("either(d2 = 1, 1 = 1)"), "no yes");
    assert_eq!(outcomes("either(1 = 1, 5)"), "1 5");
    assert_eq!(outcomes("either(\"up\", \"down\")"), "up down");
    assert_eq!(outcomes("highest(either(3d1, 2d{5}))"), "1 5");
    // Only a use can tell whether the types of a definition clash.
    assert_eq!(outcomes("def same(x) = x = \"up\"\nsame(either(\"up\", \"down\"))"), "no yes");
    assert!(
        try_odds("def same(x) = x = \"up\"\nsame(1)").unwrap_err().message.contains("mixed with numbers")
    );
}

#[test]
fn a_name_is_no_end_of_a_range() {
    assert!(try_odds("for n in 0..(\"up\"): n").unwrap_err().message.contains("needs fixed numbers"));
}

#[test]
fn a_named_outcome_is_the_same_name_in_every_line_of_a_throw() {
    let source =
        "def other = \"c\"\nlet side = if d2 = 1 then \"a\" else \"b\"\nside\nif 1 then side else other";
    let figures: Vec<_> = run(Overview { source: source.into() })
        .into_iter()
        .filter_map(|line| line.figures.unwrap())
        .collect();
    let lines = (0..2).map(|line| LineRef { source: source.into(), line }).collect();
    let thrown = run(Throw { lines, seed: 1 });
    assert_eq!(figures[0].name(thrown[0].result.unwrap()), figures[1].name(thrown[1].result.unwrap()));
}

#[test]
fn an_error_in_a_sum_with_a_name_marks_the_sum() {
    let source = "let big = 9223372036854775807 - d2\nd6 + big";
    assert_eq!(try_odds(source).unwrap_err().span.text(source), "d6 + big");
}

#[test]
fn one_throw_is_shared_by_all_lines() {
    let source = "let p = 5d100\np\nhighest(p, 5)\n1 given p < 5 or p = 5";
    let lines = (0..3).map(|line| LineRef { source: source.into(), line }).collect();
    let thrown: Vec<_> = run(Throw { lines, seed: 1 }).into_iter().map(|rolled| rolled.result).collect();
    assert!(thrown[0].is_some() && thrown[0] == thrown[1] && thrown[2].is_none());
}

#[test]
fn names_and_sweeps_are_labelled_in_order() {
    let reports = run(Overview {
        source: "Axe: for a in 1..2: for b in {5, a}: a\nif d2 = 1 then \"Zed\" else \"Abe\"".into(),
    });
    assert_eq!(
        reports[..4].iter().map(|report| report.label.as_str()).collect::<Vec<_>>(),
        ["Axe, a = 1, b = 5", "Axe, a = 1, b = 1", "Axe, a = 2, b = 5", "Axe, a = 2, b = 2"]
    );
    assert_eq!(reports[4].figures.clone().unwrap().unwrap().name(0), "Zed");
}

#[test]
fn errors() {
    let doubling: String = (1..40).map(|n| format!("def f{n} = f{0} + f{0}\n", n - 1)).collect();
    assert!(try_odds(&format!("def f0 = d6\n{doubling}f39")).unwrap_err().message.contains("200,000 parts"));
    let sources = [
        "let damage = d8\ndamge + 1",
        "let n = 3\nnd6",
        "def f(x) = f(x)\nf(1)",
        "def f(x) = x\nf(1, 2)",
        "let d6 = 1",
        "let r d6",
        "1 + let r = d6",
        "let r = d6\nr given r > 6",
        "let r = d6\nif d2 = 1 then (r given r > 2) else 0",
        "\"hit\" + 1",
        "if d2 = 1 then \"hit\" else 0",
        "draw(5, {1,2,3})",
        "rolls_to_reach(5, 0)",
        "count(3d6)",
        "nth(3d6, 0)",
        "for n in 1..(d6): n",
        "for n in 1..100000: n",
        "{d6, d8}kh1!",
    ];
    insta::assert_snapshot!(
        sources.map(|source| try_odds(source).expect_err(source).render(source)).join("\n")
    );
}

#[test]
fn definitions_that_keep_doubling_are_all_refused_for_one_reason() {
    let text: String =
        (1..60).map(|line| format!("def f{line}(x) = f{0}(x) + f{0}(x + 1)\n", line - 1)).collect();
    let planned = dicewright::eval::Planned::new(
        &(&format!("def f0(x) = x\n{text}")).into(),
        &dicewright::prob::Meter::silent(),
    );
    let errors: Vec<_> =
        planned.unwrap().outputs.into_iter().map(|output| output.roll.unwrap_err()).collect();
    assert!(errors.len() > 40 && errors.iter().all(|error| *error == errors[0]), "{errors:?}");
}

#[test]
fn a_negative_argument_is_as_fixed_as_a_positive_one() {
    let chances = |source| crate::support::chances_and_work(source).0;
    assert_eq!(chances("def f(b) = d(let r = d20 in r given r + b > 17); f(-1)"), chances("d{19,20}"));
}
