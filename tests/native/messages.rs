//! Every error message, as the command line prints it.

use crate::support::try_odds;

#[test]
fn errors() {
    let sources = [
        "2d",
        "d0",
        "d{}",
        "d{1:0}",
        "d{6..1}",
        "d{1 2}",
        "d{1,",
        "4d6kj3",
        "2d6 fiery",
        "4d6min",
        "5d10cs >= 8",
        "5d10f1",
        "d6!>",
        "(2d6 + 1",
        "2d6 + 1)",
        "2d6 +",
        "Axe:",
        "2d6 [fire",
        "2d6 3",
        "2(d6)",
        "2 x d{1,2}",
        "1,000",
        "(2d6)kh1",
        "hello",
        "advantage(d20)",
        "mx(1, d6)",
        "max(2d20)",
        "abs(1, 2)",
        "abs d20",
        "* 3",
        "1 < d6 < 5",
        "if d6 > 3 then 1",
        "if d6 > 3 1 else 0",
        "set deep = 2\nd6",
        "d1!",
        "d6r<7",
        "5d10cs>=1",
        "3d6!>=10",
        "d6!!!",
        "d6!>=3!>=3",
        "d6cs6min2",
        "d6!!cs>=1000000",
        "6 / (d4 - 1)",
        "(d4 - 2)d6",
        "4d6kh(d4 - 2)",
        "9223372036854775807 + d6",
        "99999999999999999999",
        "1000000000d1000000000",
        "100000d6",
        "(100d100)d100",
        "Épée: d6 ≥ é",
    ];
    let messages = sources.map(|source| try_odds(source).expect_err(source).render(source));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn limits_are_named() {
    let nested = |depth| format!("{}d6{}", "(".repeat(depth), ")".repeat(depth));
    assert!(try_odds(&nested(200)).is_ok());
    assert!(try_odds(&"1;".repeat(1000)).is_ok());
    for (source, limit) in [
        (nested(201), "200 levels"),
        (format!("{}1", "-".repeat(5000)), "200 levels"),
        ("1;".repeat(1001), "1,000 results"),
        (format!("d6{}", " ".repeat(99_999)), "100,000 characters"),
        (format!("d6{}", "min1".repeat(33)), "32 modifiers"),
    ] {
        assert!(try_odds(&source).unwrap_err().message.contains(limit), "{limit}");
    }
}
