//! AnyDice beyond its cases: the fast paths against plain expansion, recognition, limits and messages.

use dicewright::job::roll::Overview;
use dicewright::notation::{Dialect, Source};
use dicewright::prob::Distribution;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::roller::assert_roller_agrees;
use crate::support::{command, in_dialect, odds, run, seeded, try_odds};

fn chances(text: &str) -> Distribution {
    odds(text).distribution.reduced()
}

fn braces(numbers: Vec<i8>) -> String {
    format!("{numbers:?}").replace('[', "{").replace(']', "}")
}

fn pool() -> impl Strategy<Value = String> {
    (1..5u8, vec(-2..6i8, 1..5)).prop_map(|(count, faces)| format!("({count}d{})", braces(faces)))
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Inside the function the dice are sequences, so it takes none of the fast paths.
    #[test]
    fn built_ins_on_dice_agree_with_every_sorted_roll(a in pool(), b in pool(), n in -1..6i8, list in vec(0..6i8, 0..5), is_lowest_first: bool) {
        let (list, order) = (braces(list), if is_lowest_first { "lowest" } else { "highest" });
        for call in [
            format!("{list}@A"),
            format!("[count {list} in A]"),
            format!("[A contains {n}]"),
            format!("[highest {n} of A and B]"),
            format!("[lowest {n} of A and {list} and B]"),
            "[highest of A and B]".to_owned(),
            "[lowest of A and 2] * [absolute B]".to_owned(),
            "[sort A] / [reverse B]".to_owned(),
        ] {
            let start = format!("set \"position order\" to \"{order} first\"\nA: {a} B: {b}\n");
            let plain = format!("{start}function: f A:s B:s {{ result: {call} }} output [f A B]");
            prop_assert_eq!(chances(&format!("{start}output {call}")), chances(&plain), "{}", plain);
        }
    }

    #[test]
    fn sorted_rolls_have_their_true_ways(a in pool()) {
        prop_assert_eq!(odds(&format!("function: f A:s {{ result: A }} output [f {a}]")).distribution, odds(&format!("output {a}")).distribution);
        assert_roller_agrees(&format!("output {a}"), 9)?;
    }
}

#[test]
fn large_pools_match_our_own_notation() {
    for (theirs, ours) in [
        ("output [highest 50 of 100d6]", "100d6kh50"),
        ("output {98..100}@100d20", "100d20kl3"),
        ("output [count {8..10} in 200d10]", "200d10cs>=8"),
        ("function: f S:s { result: 1@S + 2@S } output [f 10d10]", "10d10kh2"),
        ("set \"explode depth\" to 7 output 3d[explode d6]", "set depth = 7\n3d6!"),
    ] {
        assert_eq!(chances(theirs), chances(ours), "{theirs}");
    }
}

#[test]
fn a_program_is_recognised_even_with_a_mistake_and_our_own_notation_never_is() {
    let is_recognised = |text: &str| Source::from(text).dialect() == Dialect::AnyDice;
    for text in [
        "output 3d6",
        "\u{feff}\\ hi \\ X: 2\r\noutput Xd6",
        "output 3d6 +",
        "loop N over {1..2} {output N}",
        "function: f { result: ",
    ] {
        assert!(is_recognised(text), "{text}");
    }
    for text in [
        "output: 2d6",
        "output per round: 2d6",
        "let output = d6\noutput + 1",
        "X: 2d6",
        "function: d{1,2}",
        "2d6 + # output 3",
    ] {
        assert!(!is_recognised(text), "{text}");
    }
}

#[test]
fn only_the_outputs_that_a_limit_shaped_say_so() {
    let text = "function: f N:n { result: N + [f N] }\nX: [explode d6]\noutput d6\noutput X + 1\noutput [f 1]\noutput {}";
    let notes: Vec<Vec<_>> = run(Overview { source: text.into() })
        .into_iter()
        .map(|line| line.advice.into_iter().map(|note| note.message[..19].to_owned()).collect())
        .collect();
    assert_eq!(notes, [vec![], vec!["The explode depth s"], vec!["The recursion limit"], vec![]]);
    let empty = String::from_utf8(command(&["--json", "output {}"], b"").stdout).unwrap();
    assert!(
        empty.contains(r#""mean":null,"variance":null,"denominator":"0","unresolved":"0","outcomes":[]"#),
        "{empty}"
    );
}

#[test]
fn deep_recursion_needs_no_stack() {
    let text = "set \"maximum function depth\" to 90000 function: f { result: 1 + [f] } output [f]";
    assert_eq!(chances(text), Distribution::certain(90_000));
}

#[test]
fn errors() {
    let deep = format!("output {}1", "(".repeat(300));
    let texts = [
        "3d8 + 2",
        "output 4d6kh3",
        "output d%",
        "output 4dF",
        "output 1 == 1",
        "ouptut d6",
        "DIE1: d8",
        "BONUS: 1 output BONSU",
        "output [higest 1 of 2d6]",
        "output [highest 1 of 2d6",
        "output d6 \\ open",
        "if d6 > 3 { output 1 }",
        "loop N over 3 { output N }",
        "function: f { output 1 }",
        "function: f { result: 1 X: 2 }",
        "set \"explode\" to 2",
        "output legacy \"4d6h3\"",
        "output 0 ^ -d2",
        "output 10 ^ 30",
        "output {1..1000000000}",
        "loop N over {1..2000} { output N }",
        "function: f S:s { result: {S} } output [f 100d100]",
        "function: f A:s B:s C:s { result: {A, B, C} } output [f 10d10 10d10 10d10]",
        "set \"maximum function depth\" to 9999999 function: f { result: [f] } output [f]",
        "loop A over {1..1000000} { loop B over {1..1000000} { C: 1 } }",
        "set \"maximum function depth\" to 99 function: f { X: {1..9999999} result: [f] } output [f]",
        "output [highest 2 of 9223372036854775807d1 and 9223372036854775807d1]",
        &deep,
    ];
    let render = |text: &&str| try_odds(in_dialect(Dialect::AnyDice, text)).unwrap_err().render(text);
    insta::assert_snapshot!(texts.iter().map(render).collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_idioms_in_the_docs_give_the_same_odds() {
    let docs = include_str!("../../docs/dialects.md");
    let pairs: Vec<_> = docs
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.strip_suffix("` |")?.split_once("` | `"))
        .collect();
    assert_eq!(pairs.len(), 10);
    pairs.into_iter().for_each(|(theirs, ours)| assert_eq!(chances(theirs), chances(ours), "{theirs}"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_roll_that_is_only_asked_about_gives_what_every_roll_does(
        steps in vec(proptest::sample::select(vec![
            "T: T + (P >= 4)", "T: T * 2 - (3 > P)", "T: T + 1@P", "T: T + {2, 3}@P", "T: T + {1, #P}@P", "T: T - P",
            "if [P contains T] { result: d2 }", "T: T + [count {1, 2} in P]", "T: T + [count {1, 1} in P]", "T: T + [top]",
            "T: T + [pass P]", "if 1@P = 2@P { result: d{} }", "loop X over P { T: T * X }", "G: G + 1 T: T + G", "T: T + (P = {6, 6})",
        ]), 1..4),
        order in proptest::sample::select(vec!["highest", "lowest"]),
    ) {
        let program = |start: &str| format!(
            "set \"position order\" to \"{order} first\" G: 0 function: top {{ result: 1@P }} function: pass Q:s {{ result: Q > 2 }}
            function: f P:s and T:n {{ {start} {} result: T }} output [f 6d5 and d2] + 0 * d2", steps.join(" "));
        // Copying the sequence needs every die of it.
        prop_assert_eq!(chances(&program("")), chances(&program("P: {P}")));
    }
}

#[test]
fn a_run_is_only_remembered_where_it_would_do_the_same_again() {
    let work = "T: 0 loop I over {1..30} { T: T + I }";
    for (program, same) in [
        // It reads a variable of its caller, through a call of its own.
        (
            format!(
                "function: inner {{ result: X }} function: f {{ {work} result: [inner] }} function: g X:n {{ result: [f] }} output [g d3]"
            ),
            "d3",
        ),
        // Each run sees what the one before it has left.
        (format!("C: 0 function: f N:n {{ {work} C: C + 1 result: C }} output [f d3] + [f d3]"), "2d3"),
        // The limit on depth stops it in one place, and not in another.
        (
            format!(
                "set \"maximum function depth\" to 3 function: f N:n {{ {work} if N = 0 {{ result: 1 }} result: 1 + [f N - 1] }} function: g {{ result: [f 2] }} output 10 * [f 2] + [g] + 100 * [f 2]"
            ),
            "332",
        ),
        (
            format!(
                "function: g {{ result: 1 }} function: f {{ {work} result: [g] }} A: [f] function: g {{ result: 2 }} output A + [f]"
            ),
            "3",
        ),
    ] {
        assert_eq!(chances(&program), chances(&format!("output {same}")), "{program}");
    }
}
