//! Rolls with no upper bound: what is cut off, what is still exact, and where the ends are.

use dicewright::prob::{Chance, Moments, Summary, Tail};
use proptest::prelude::*;

use crate::roller::{assert_roller_agrees, pool};
use crate::support::{chance, fraction, odds, seeded, try_odds};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn unlimited_pools(pool in pool().prop_filter("at most one explosion", |pool| pool.split(' ').filter(|part| part.starts_with(['!', 'p'])).count() <= 1)) {
        assert_roller_agrees(&pool, 9)?;
        let Ok(odds) = try_odds(&pool) else { return Ok(()) };
        prop_assert!(odds.distribution.unresolved() * 10u64.pow(12) < *odds.distribution.denominator());
        if let Some(formula) = odds.closed_form {
            let followed = Moments::of(&odds.distribution);
            prop_assert!((&formula.mean - &followed.mean).to_f64().value().abs() < 1e-8, "{pool}");
            prop_assert!((formula.variance() - followed.variance()).to_f64().value().abs() < 1e-6, "{pool}");
        }
    }
}

#[test]
fn means_come_from_closed_forms() {
    for (source, mean) in [
        ("d4!", "10/3"),
        ("d12x", "78/11"),
        ("d8p", "5"),
        ("d6p>=5", "19/4"),
        ("d12p>=11", "38/5"),
        ("3 * d6! - 2d4p + 1", "38/5"),
        ("d6r1!", "5"),
        ("d6!r1", "5"),
        ("d6!ro1", "121/25"),
        ("d6!!r1", "121/25"),
        ("d6!!min2", "131/30"),
        ("5d10!>=9cs>=8", "15/8"),
        ("2d(d6! + 1)", "52/5"),
        ("(d4)d6!", "21/2"),
        ("if d20 > 10 then d6! else 0", "21/10"),
        ("1000d6!", "4200"),
    ] {
        assert_eq!(
            odds(source).exact_moments().map(|moments| moments.mean),
            Some(fraction(mean)),
            "{source}"
        );
    }
    for source in ["2d6!!kh1", "d6! / 2", "adv(d6!)", "2d6! >= 10"] {
        assert_eq!(odds(source).exact_moments(), None, "{source}");
    }
}

#[test]
fn only_an_unbounded_end_has_no_limit() {
    for (source, low, high) in [
        ("d6!", Some(1), None),
        ("-d6!", None, Some(-1)),
        ("d6! - d6!", None, None),
        ("8d4!kh4", Some(4), Some(16)),
        ("8d4!kl4", Some(4), Some(12)),
        ("40d6!kh40", Some(40), Some(240)),
        ("4d6!dl1", Some(3), None),
        ("2d6!!kl1", Some(1), None),
        ("3d6!cs1", Some(0), Some(3)),
        ("3d6!cs6", Some(0), None),
        ("d6!!max500", Some(1), Some(500)),
        ("min(d6!, 1000)", Some(1), Some(1000)),
        ("d6p1", Some(2), Some(6)),
        ("100 / d6!", Some(0), Some(100)),
        ("(d6!)d6", Some(1), None),
        ("(d6!)d6kh2", Some(1), Some(12)),
        ("2d(d6!)kh1", Some(1), None),
        ("3d(d6!)cs>=200", Some(0), Some(3)),
        ("d6! * 0", Some(0), Some(0)),
    ] {
        let reach = odds(source).reach;
        assert_eq!((reach.low(), reach.high()), (low, high), "{source}");
    }
}

#[test]
fn a_chance_beyond_the_cut_is_never_zero() {
    // Sixteen sixes, then 4 or more.
    let far = chance(&odds("d6! >= 100"), 1).to_f64().value();
    assert!((far / (0.5 * 6f64.powi(-16)) - 1.0).abs() < 1e-5, "{far}");
    let yes = |source| Summary::from(odds(source)).chance(Tail::AtLeast, 1);
    assert_eq!(yes("d6! >= 1000000000").percent(), "less than 1e-12");
    assert_eq!((yes("d6! >= 1"), yes("d6! + 1 = 7")), (Chance::Always, Chance::Never));
    assert_eq!(Summary::from(odds("d6!")).chance(Tail::Exactly, 12), Chance::Never);
    assert_eq!(Summary::from(odds("2d6!")).share(Tail::AtLeast, 10), fraction("11/36"));
    assert_eq!(Summary::from(odds("d6!")).chance(Tail::AtLeast, 500).percent(), "less than 1e-12");
    assert_eq!(Summary::from(odds("8d4!kh4")).chance(Tail::AtLeast, 17), Chance::Never);
}

#[test]
fn errors_beyond_the_cut_are_found() {
    assert!(try_odds("1 / (d6! - 200)").is_err());
    assert!(try_odds("if d6! > 200 then 1 / 0 else 1").is_err());
    assert!(try_odds("(1000 - d6!)d6").is_err());
    assert!(try_odds("if d6! = 6 then 1 / 0 else 1").is_ok());
}

#[test]
fn what_is_cut_off_lies_within_its_bounds() {
    for source in [
        "3d4!",
        "2d4p>=3",
        "2d4!cs>=3",
        "5 - 2 * d6!",
        "2d(d4! + 1)",
        "max(d4!, d6!)",
        "d{-2,1,3}!{-2}",
        "d4! - d4!",
    ] {
        // The comparison is almost never true, and makes the evaluator go deeper everywhere.
        let (shallow, deep) = (odds(source), odds(&format!("{source} + (d2! >= 200)")));
        let gained = |outcome: &&i64| {
            (chance(&deep, **outcome) - chance(&shallow, **outcome)).to_f64().value() > 1e-25
        };
        let gainers: Vec<_> = deep.distribution.tally().outcomes().filter(gained).collect();
        assert!(
            !gainers.is_empty() && gainers.iter().all(|outcome| shallow.cut.unwrap().contains(**outcome)),
            "{source}"
        );
    }
}
