//! Repairs: the plain slips are mended, and the doubtful ones are left.

use dicewright::job::roll::Mend;
use dicewright::notation::Span;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{command, run, seeded};

fn repair(text: &str) -> Option<String> {
    run(Mend { source: text.into(), mistake: Span::new(0, 0) }).repaired
}

#[test]
fn a_plain_slip_is_mended() {
    for (text, repaired) in [
        ("OUTPUT 2D6+1", "output 2d6+1"),
        ("output highest 3 of 4d6 + 2", "output [highest 3 of 4d6] + 2"),
        ("output [lowest 2 of 4d8 named \"a\"", "output [lowest 2 of 4d8] named \"a\""),
        ("output [highest 3 from 4d6]", "output [highest 3 of 4d6]"),
        ("output max(d8,d6)", "output [highest of d8 and d6]"),
        ("output max(3, 4d6)", "output [highest of 3 and 4d6]"),
        ("output [drop lowest 4d6]", "4d6dl1"),
        ("output d(1,2,3)", "output d{1,2,3}"),
        ("x = 2d6\noutput x", "X: 2d6\noutput X"),
        ("loop N over 1..3 {\noutput Nd6\n}", "loop N over {1..3} {\noutput Nd6\n}"),
        ("function: f A:n {\nresult: A\noutput [f d6]", "function: f A:n {\nresult: A\n}\noutput [f d6]"),
        ("(2d6 + 3", "(2d6 + 3)"),
        ("output [highest of d6 and d8 and d10]", "output [highest 1 of d6 and d8 and d10]"),
        (
            "loop N over {1..3} {\n  output Nd6\noutput d20",
            "loop N over {1..3} {\n  output Nd6\n}\noutput d20",
        ),
        ("if d20 > 10 then 2d6", "if d20 > 10 then 2d6 else 0"),
        ("4d6kj3", "4d6kh3"),
        ("loop N over {1..3} {\noutput Nd6", "loop N over {1..3} {\noutput Nd6\n}"),
        ("output 3d6 // 2", "output 3d6 / 2"),
    ] {
        assert_eq!(repair(text).as_deref(), Some(repaired), "{text}");
    }
}

#[test]
fn a_doubtful_slip_is_left() {
    for text in [
        "output 2d8 4d4",
        "output 2d6 and 1d8",
        "output 3d",
        "output [minimum of 2d6]",
        "d20(+5)",
        "output d6 \"a\" + 3",
        &format!("output {}", "A ".repeat(9000)),
        &format!("output {}", "(1+".repeat(90)),
        "output 2d6+STR",
        "output 2*(d6+1+d4",
        "output 2d6",
    ] {
        assert_eq!(repair(text), None, "{text}");
    }
}

#[test]
fn the_command_still_fails_and_shows_the_repair() {
    let run = command(&["output highest 2 of 5d8"], b"");
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run.stderr).contains("output [highest 2 of 5d8]"));
}

const PROGRAMS: [&str; 5] = [
    "output [highest 3 of 4d6] + 2 named \"épée\"",
    "X: d{1,2,3}\nloop N over {1..3} { output NdX named \"[N]\" }",
    "function: f A:n B:s {\n if A > 2 { result: 1@B } else { result: A }\n}\noutput [f d4 2d4]",
    "set \"explode depth\" to 2 \\ a note \\\noutput [count {5,6} in 3d[explode d6]]",
    "let r = 2d6kh1\nmax(r, d4) * (2 + r) >= 7",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn whatever_is_offered_for_a_spoilt_program_runs(
        program in select(&PROGRAMS[..]),
        slips in proptest::collection::vec((0..200usize, 0..3usize, select(&["", "", "[", "]", "(", ")", "}", ",", "\"", "X", "é", "\n", " + "][..])), 1..3),
    ) {
        let mut text: Vec<_> = program.chars().collect();
        for (place, length, new) in slips {
            let start = place % text.len();
            text.splice(start..text.len().min(start + length), new.chars());
        }
        if let Some(repaired) = repair(&String::from_iter(text)) {
            prop_assert!(command(&[], repaired.as_bytes()).status.success(), "{}", repaired);
        }
    }
}
