//! Comments that make controls and headings.

use dicewright::notation::dicewright::{Control, ControlKind, Outline};
use dicewright::notation::{Dialect, parse};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{chance, fraction, in_dialect, odds, seeded};

fn control(text: &str) -> Control {
    Outline::of(text).controls().next().unwrap_or_else(|| panic!("no control in {text}")).clone()
}

fn advice(text: &str) -> Vec<String> {
    let lines = parse(text).unwrap().lines.into_iter();
    lines
        .flat_map(|line| line.advice)
        .map(|advice| {
            format!("{} {}", advice.message, advice.hint.clone().unwrap_or_default()).trim().to_owned()
        })
        .collect()
}

#[test]
fn each_ending_makes_its_control() {
    for (text, label, typed, written) in [
        ("let bonus = 5  # Attack bonus, 0..20", "Attack bonus", "+7", "7"),
        ("let gold = 5 #Gold, in all , -10 .. 5000\r\n", "Gold, in all", "1,000", "1000"),
        ("LET x = −2 ＃ X, −5..5", "X", "−3", "-3"),
        ("d6; let x = 1  # 0..9", "x", "2", "2"),
        ("let rate = 0.6%  # Base rate, 0%..5%", "Base rate", "1,25", "1.25%"),
        ("let rate = 2%  # Base rate, 0..5%", "Base rate", "3 %", "3.0%"),
        ("def scale = 1.5  # Scale, 0..3", "Scale", "2", "2.0"),
        ("let bless = 1  # Bless, Yes/No", "Bless", "0", "0"),
        (r#"let roll = "a, b"  # Roll, "a, b" | "c|d""#, "Roll", r#""c|d""#, r#""c|d""#),
        ("let sides = 6  # Die, 4|6|8", "Die", "8", "8"),
        ("def damage = 2d6 + 3  # Damage, dice", "Damage", " D8 + 1 ", "D8 + 1"),
    ] {
        let before = control(text);
        assert_eq!(
            (before.label.as_str(), before.value_for(typed).as_deref()),
            (label, Ok(written)),
            "{text}"
        );
        let after = before.set_in(text, written);
        assert_eq!((control(&after).value.as_str(), control(&after).label.as_str()), (written, label));
        assert!(parse(&after).unwrap().lines.iter().all(|line| line.statement.is_ok()), "{after}");
        assert_eq!(advice(&after), [""; 0], "{after}");
    }
    assert!(
        matches!(control(r#"let r = "a"  # R, "a" | "b" | "c""#).kind, ControlKind::Choice(options) if options.len() == 3)
    );
}

#[test]
fn the_values_of_controls_mean_what_they_say() {
    let text = "let rate = 0.6%  # Rate, 0%..5%\nlet roll = \"normal\"  # Roll, \"normal\" | \"twice\"\nchance(rate) or (roll = \"twice\" and chance(rate))";
    assert_eq!(chance(&odds(text), 1), fraction("3/500"));
    let roll = Outline::of(text).controls().nth(1).unwrap().clone();
    assert_eq!(chance(&odds(&roll.set_in(text, "\"twice\"")), 1), fraction("2991/250000"));
}

#[test]
fn what_cannot_be_a_value_is_never_written() {
    let (whole, roll) = (control("let n = 5  # N, 0..20"), control("def d = d6  # D, dice"));
    for typed in ["", "-", "2.5", "d6", "5%", "1e3", "99999999999999999999"] {
        assert_eq!(whole.value_for(typed), Err("Enter a whole number from 0 to 20.".to_owned()), "{typed}");
    }
    for typed in ["", "2d6 +", "(d6", "d6 # x", "d6; d8", "d6\nd8", "Axe: d6", "if d2 = 1 then 1"] {
        assert!(roll.value_for(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_value_out_of_range_is_kept_with_a_message() {
    let text = "let n = 25  # N, 0..20\nn";
    assert_eq!(advice(text), ["25 is outside the range, which is from 0 to 20. It is used all the same."]);
    assert_eq!(chance(&odds(text), 25), fraction("1"));
    assert!(
        control(r#"let r = "c"  # R, "a" | "b""#).complaint().unwrap().contains("not one of the choices")
    );
}

#[test]
fn a_bad_control_is_a_comment_with_advice() {
    for (text, cause) in [
        ("let n = 5  # N, 20..0", "lower number to the higher"),
        ("let n = 5  # N, 0-20", "two dots"),
        ("let n = 5  # Bonus 0..20", "a comma"),
        ("let n = 1  # Bless, y/n", "yes/no"),
        ("let n = 5  # N, 0..many", "a number at each end"),
        ("let n = d6  # N, 1..6", "plain number"),
        ("let n = 0.5  # N, 0%..5%", "both be percentages"),
        ("let n = d2  # N, yes/no", "1 or 0"),
        ("let n = \"a\"  # N, a | b", "in quotes"),
        ("def f(x) = 3  # F, 1..6", "no parameters"),
    ] {
        assert_eq!(Outline::of(text).controls().count(), 0, "{text}");
        assert!(advice(text).concat().contains(cause), "{text}: {:?}", advice(text));
    }
    for text in [
        "let n = 5  # my bonus, I think",
        "let n = 2d6  # dice",
        "let n = 5 # well, 5...",
        "2d6  # Damage, 1..6",
        "let n = \"# N, 1..6\"",
    ] {
        assert_eq!(Outline::of(text), Outline::default(), "{text}");
    }
}

#[test]
fn headings_take_the_comments_straight_under_them() {
    let text = "let a = 1 # A, 0..9\n#########\n## <b>Title</b> ##\r\n# One.\r\n# Two.\n\n# Apart.\n### Target\nlet b = 1 # B, 0..9\n# Late.";
    let outline = Outline::of(text);
    let sections: Vec<_> = outline
        .sections
        .iter()
        .map(|own| (own.title.as_str(), own.text.as_str(), own.controls.len()))
        .collect();
    assert_eq!(sections, [("", "", 1), ("<b>Title</b>", "One. Two.", 0), ("Target", "", 1)]);
    assert_eq!(outline.head().unwrap().title, "<b>Title</b>");
    assert_eq!(in_dialect(Dialect::Roll20, text).outline(), Outline::default());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_control_outlives_whatever_is_typed_in_it(
        line in select(vec!["let x = 5  # X, 0..20", "let x = 0.5%  # X, 0%..1%", "def x = d6  # X, dice"]),
        typed in r#"([0-9.,% d+(){}#;:"\[\]é−=|]|let |kh|\n){0,7}"#,
    ) {
        let text = format!("{line}\nlet y = 1  # Y, yes/no\nx + y");
        if let Ok(value) = control(&text).value_for(&typed) {
            let after = control(&text).set_in(&text, &value);
            let values: Vec<_> = Outline::of(&after).controls().map(|control| control.value.clone()).collect();
            prop_assert_eq!(values, [value, "1".to_owned()]);
            prop_assert_eq!(parse(&after).unwrap().lines.iter().filter(|line| line.statement.is_ok()).count(), 3);
        }
    }

    #[test]
    fn any_text_has_an_outline_within_it(text in r#"(let |def |x|=| |#|##|,|\.\.|\||"|[0-9%é＃;(\[\r\n]|dice|yes/no){0,24}"#) {
        for control in Outline::of(&text).controls() {
            prop_assert_eq!(control.set_in(&text, &control.value), text.clone());
        }
    }
}
