//! How text is split into lines and read.

use dicewright::job::roll::Overview;

use crate::support::{odds, run};

#[test]
fn spellings_that_mean_the_same() {
    for (written, plain) in [
        ("2 D 6 ＋ 1", "2d6+1"),
        ("/R 3d6 × 10 ÷ 4 – 1", "3d6*10/4-1"),
        ("d20\u{a0}≥\u{202f}11", "d20>=11"),
        ("3d6 x 10", "3d6*10"),
        ("3d6x(2)", "3d6*2"),
        ("d6!x10", "d6! * 10"),
        ("d6x=5", "d6!5"),
        ("d6!-1", "(d6!) - 1"),
        ("d3!!=3", "d3!{1,2}"),
        ("d6!p", "d6p"),
        ("4d6 KH 3 [stat] # best three", "4d6kh3"),
        ("4d6kmin2", "4d6kh1 min2"),
        ("4d6khdl0", "4d6kh1"),
        ("4dFkh2", "4d{-1..1}kh2"),
        ("4dFr{-1}", "4d{0,1}"),
        ("d(2 + 4)", "d6"),
        ("d{1..(2 * 3)}", "d6"),
        ("5d10cs>=(4 + 4)", "5d10cs{8..10}"),
        ("d6r1>=3", "(d6r1) >= 3"),
        ("d6ro >= 3", "(d6ro1) >= 3"),
        ("-2d6 * 2 + 1", "((-(2d6)) * 2) + 1"),
        ("not d2 = 1 and d2 = 1", "(not (d2 = 1)) and (d2 = 1)"),
        ("2d6 +\n# a bonus\n3", "2d6+3"),
        ("max(1, # at least\n d6)", "d6"),
        ("if d2=1 then\n 1\nelse if d2=1 then2 else\n3", "if d2=1 then 1 else (if d2=1 then 2 else 3)"),
        ("if 1 then 2 else 1/0", "2"),
        ("0 and 1/0", "0"),
        ("1000000000000d1kh3", "3"),
    ] {
        assert_eq!(odds(written).distribution, odds(plain).distribution, "{written}");
    }
}

fn lines(source: &str) -> Vec<(String, bool)> {
    run(Overview { source: source.into() })
        .into_iter()
        .map(|line| (line.label, line.figures.is_ok()))
        .collect()
}

#[test]
fn labels_are_any_text_before_a_colon() {
    let source = "Bob's Axe (two-handed): d12\r\n12\" gun: d6; d{0:2, 1:1} # odds: long\r<b>x</b>: /r d4\n1) Fire: hot: d8 [a: b]";
    let labels: Vec<_> = ["Bob's Axe (two-handed)", "12\" gun", "d{0:2, 1:1}", "<b>x</b>", "1) Fire: hot"]
        .map(|label| (label.to_owned(), true))
        .into();
    assert_eq!(lines(source), labels);
}

#[test]
fn a_mistake_stays_in_its_line() {
    for broken in ["(2d6 + 1", "d{1:2,", "2d6 [fire", "Axe:", "4d6kj3", "d1!", "2d6)", "\"d6"] {
        let results: Vec<_> =
            lines(&format!("d4\n{broken}\nmax(d8, 1)")).into_iter().map(|(_, is_ok)| is_ok).collect();
        assert_eq!(results, [true, false, true], "{broken}");
    }
    assert_eq!(lines("2d6 +\nAxe: d12"), [("2d6 +".to_owned(), false), ("Axe".to_owned(), true)]);
}

#[test]
fn lines_in_words() {
    let source = "4d6kh3; d20; 100 + 19d{20..30}; 2d20kh1 + 5 >= 15; 3d6x10; 4dF - 1; 5d10!>=9cs>=8f1; 2d4p>=3; d6r<3!!min2
        adv(d20) + 4d6dl1; max(1, 1d6-1); (1d4)d6; 2d(1d4+2); 10d{0:82, 1:18}; (d6 - 4) / 2; 2 * (d6 + 1); d6 > 3 and not d4 = 1
        if d20 >= 11 then 2d6 + 3 else 0; 5d10>=8; 2d6 d8; d6 x d6; set depth = 2";
    let report = run(Overview { source: source.into() }).into_iter().map(|line| {
        let advice: String = line
            .advice
            .iter()
            .map(|note| format!("\n    {} {}", note.message, note.hint.as_ref().unwrap()))
            .collect();
        format!("{}\n    {}{advice}\n", line.label, line.reading.unwrap())
    });
    insta::assert_snapshot!(report.collect::<String>());
}
