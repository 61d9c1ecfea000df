//! Names that are used together, and questions whose numbers come from pools.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::roller::assert_roller_agrees;
use crate::support::{chances_and_work, fraction, odds, seeded};

fn expression(leaves: Vec<&'static str>) -> impl Strategy<Value = String> {
    select(leaves).prop_map(str::to_owned).prop_recursive(3, 14, 4, |inner| {
        let operator = select(vec![" + ", " + ", " - ", " * ", " and ", " or "]);
        prop_oneof![
            4 => (vec(inner.clone(), 2..5), operator).prop_map(|(terms, operator)| format!("({})", terms.join(operator))),
            2 => (select(vec!["max", "min"]), vec(inner.clone(), 2..4)).prop_map(|(end, terms)| format!("{end}({})", terms.join(", "))),
            2 => (inner.clone(), select(vec![">= 2", "< 3", "= 1", "> b"])).prop_map(|(a, test)| format!("({a} {test})")),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(c, a, b)| format!("(if {c} then {a} else {b})")),
        ]
    })
}

fn body() -> impl Strategy<Value = String> {
    expression(vec![
        "a",
        "a",
        "b",
        "b",
        "c",
        "c",
        "e",
        "e",
        "2",
        "hit(a)",
        "(if b != 1 then 6 / (b - 1) else 0)",
        "highest(c)",
        "count(c, >=(b))",
        "count(c, (d2))",
        "(let x = d2 in x * x + e)",
        "sum(n in 1..2: n * a)",
    ])
}

const HIT: &str = "def hit(r) = if r = 3 then d2 + 1 else r - 1";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn names_taken_one_at_a_time_agree_with_brute_force(
        values in (select(vec!["d3", "dF", "d2!"]), select(vec!["d2", "a + d2", "d3"]), select(vec!["2d2", "d3"]), select(vec!["d2", "max(a, b)", "d2 = 1"])),
        body in body(),
        shape in select(vec!["X", "X", "(X, a + b).0", "X * 0.5 > e", "X given a + b + c + e >= 4 or a * e < 9"]),
    ) {
        let (a, b, c, e) = values;
        let line = shape.replace('X', &body).replace(").0", ") = (1, 3)");
        assert_roller_agrees(&format!("{HIT}\nlet a = {a}; let b = {b}; let c = {c}; let e = {e}\n{line}"), 9)?;
    }

    #[test]
    fn sums_that_are_carried_along_agree_with_brute_force(
        damage in select(vec!["d2", "d2 + r", "d2!", "r - 2"]),
        step in select(vec!["(X >= 2)", "(X = 3)", "(X - 2)", "2 * (X < 3)"]),
        test in select(vec![">= 2", "> 1", "= 1", "!= 2", "< 1", "<= -1", ">= 0"]),
        rest in select(vec!["(if Y then d2 else 0)", "(Y)", "(if Y then 6 / (1 + (a = b)) else d2!)"]),
    ) {
        let each = |pattern: &str| ["a", "b", "c"].map(|name| pattern.replace('X', name)).join(" + ");
        let line = format!("{} + {}", each("hit(X)"), rest.replace('Y', &format!("{} {test}", each(step))));
        let rule = format!("def hit(r) = if r = 3 then {damage} else r - 1");
        assert_roller_agrees(&format!("{rule}\nlet a = d3; let b = d3; let c = 2d3kh1\n{line}"), 9)?;
    }

    #[test]
    fn targets_that_come_from_pools_agree_with_brute_force(
        p in select(vec!["3d3", "2d4", "3d3kh2", "{d2, d4}", "(d2)d3", "2d3cs>=2", "2dF", "draw(2, {1..4})"]),
        q in select(vec!["2d3", "d4", "(d2 - 1)d3", "2d3kl1", "2d2min2"]),
        readings in vec((
            select(vec!["count(p, X)", "count(p, >X)", "count(q, <=X)", "count(p, !=X)", "size(only(p, <X))"]),
            select(vec!["(highest(p))", "(highest(q))", "(lowest(p))", "(lowest(q))", "(nth(p, 2))", "(highest(q) - 1)", "(top)", "(count(q, 2))"]),
        ), 1..3),
    ) {
        let line: Vec<_> = readings.iter().map(|(reading, target)| reading.replace('X', target)).collect();
        assert_roller_agrees(&format!("let p = {p}; let q = {q}; let top = highest(p)\n{}", line.join(" - 5 * ")), 8)?;
    }
}

fn names(count: usize, roll: &str) -> (String, Vec<String>) {
    let names: Vec<_> = ('a'..).take(count).map(|letter| format!("r{letter}")).collect();
    (names.iter().map(|name| format!("let {name} = {roll}\n")).collect(), names)
}

#[test]
fn ten_names_take_work_in_proportion_to_ten() {
    let (lets, names) = names(10, "d20");
    let rises: Vec<_> = names.windows(2).map(|pair| format!("({} > {})", pair[1], pair[0])).collect();
    let (all, sum) = (names.join(", "), names.join(" + "));
    for (line, same) in [
        (format!("{sum} - min({all})"), Some("10d20dl1")),
        (format!("max({all}) - min({all})"), Some("let p = 10d20; highest(p) - lowest(p)")),
        (rises.join(" + "), None),
    ] {
        let (chances, work) = chances_and_work(&format!("{lets}{line}"));
        assert!(work < 100_000_000, "{line} took {work}");
        same.into_iter().for_each(|same| assert_eq!(chances, chances_and_work(same).0, "{line}"));
    }
}

#[test]
fn a_few_attacks_with_exploding_damage_keep_their_exact_mean() {
    let (lets, _) = names(3, "d20");
    let line = "hit(ra) + hit(rb) + hit(rc) + (max(ra, rb, rc) > 10)";
    let odds = odds(&format!("def hit(r) = if r > 10 then d6! else 0\n{lets}{line}"));
    assert_eq!(odds.exact_moments().unwrap().mean, fraction("63/10") + fraction("7/8"));

    let (lets, names) = self::names(6, "d4");
    let rises: Vec<_> =
        names.windows(2).map(|pair| format!("(if {} > {} then d6! else 0)", pair[1], pair[0])).collect();
    assert_eq!(
        self::odds(&format!("{lets}{}", rises.join(" + "))).exact_moments().unwrap().mean,
        fraction("63/8")
    );
}

#[test]
fn so_do_ten_attacks_that_count_their_hits() {
    let (lets, names) = names(10, "d20");
    let each =
        |pattern: &str| names.iter().map(|name| pattern.replace('X', name)).collect::<Vec<_>>().join(" + ");
    let text = format!(
        "def hit(r) = if r > 10 then d6! else 0\n{lets}{} + ({} >= 2)",
        each("hit(X)"),
        each("(X > 10)")
    );
    assert_eq!(odds(&text).exact_moments().unwrap().mean, fraction("21") + fraction("1013/1024"));
    assert!(chances_and_work(&text).1 < 100_000_000);
}

#[test]
fn a_roll_inside_a_let_is_counted_once_if_it_does_not_use_it() {
    let (_, once) = chances_and_work("longest_straight(12d10)");
    let (_, inside) = chances_and_work("let a = d100; if a > longest_straight(12d10) then a else 0");
    assert!(inside < 2 * once + 1_000_000, "{inside} against {once}");
}

#[test]
fn many_tuples_are_summed_like_few() {
    let one_by_one = "let t = (a: d2, b: dF) + (a: d2, b: dF) + (a: d2, b: dF); t.a * t.b";
    assert_eq!(chances_and_work("let t = 3d((a: d2, b: dF)); t.a * t.b").0, chances_and_work(one_by_one).0);
    assert_eq!(chances_and_work("40d((a: d2, b: d4)).a").0, chances_and_work("40d2").0);
}

#[test]
fn a_branch_that_cannot_be_reached_still_raises_no_error() {
    for branch in [
        "count(p, {5..2}) + a",
        "a + 9223372036854775807",
        &format!("a{}", " * 1000".repeat(7)),
        "6 / (a - 1)",
    ] {
        let line = |branch: &str| {
            format!("let p = 2d4; let a = d4; let b = d4; (if a + b > 9 then {branch} else b) + p * p + a")
        };
        assert_eq!(chances_and_work(&line(branch)).0, chances_and_work(&line("0")).0, "{branch}");
    }
}
