//! Modifiers in any order, on more dice than their hands could be listed for.

use dicewright::notation::Dialect;
use dicewright::prob::Fraction;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::roller::assert_roller_agrees;
use crate::support::{chances_and_work, in_dialect, odds, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn long_chains_agree_with_brute_force(
        dice in select(vec!["d4", "2d4", "3d3"]),
        chain in vec(select(vec!["!3", "!3", "!!3", "ro1", "ro<3", "r1", "min2", "kh2", "kl2", "dl1", "km1", "kh1"]), 2..5),
        question in select(vec!["X", "X", "largest_set(X)", "{X, d3}kh2"]),
    ) {
        prop_assume!(chain.iter().filter(|modifier| modifier.starts_with('!')).count() < if dice == "d4" { 3 } else { 2 });
        assert_roller_agrees(&question.replace('X', &format!("{dice} {}", chain.join(" "))), 7)?;
    }

    #[test]
    fn foundrys_drops_agree_with_brute_force(
        dice in select(vec!["3d3x", "2d3x", "(1d3)d3", "3d3x3kh2", "4d3x3kh3"]),
        drops in vec(select(vec!["dh1", "dl1", "dh2", "dl3"]), 1..3),
    ) {
        assert_roller_agrees(in_dialect(Dialect::Foundry, &format!("{dice}{}", drops.concat())), 7)?;
    }

    #[test]
    fn mixed_pools_that_explode_agree_with_brute_force(
        members in vec(select(vec!["d3", "d4", "2d3", "d{1,2,5}"]), 2..4),
        keep in select(vec!["kh1", "kh2", "kh3", "kl1", "kl2", "kl3", "dl1", "km1"]),
        explosion in select(vec!["!", "!", "!!", ""]),
    ) {
        assert_roller_agrees(&format!("{{{}}}{explosion}{keep}", members.join(", ")), 7)?;
    }

    #[test]
    fn rerolls_with_a_cap_agree_with_brute_force(
        chain in vec(select(vec!["r1", "rr1", "r1<3", "r2<4", "r3<3", "rr2<3", "x", "min2"]), 1..4),
        end in select(vec!["", "kh2", "cs>=3"]),
    ) {
        assert_roller_agrees(in_dialect(Dialect::Foundry, &format!("3d4{}{end}", chain.concat())), 7)?;
    }

    #[test]
    fn dice_picked_by_place_and_by_face_agree_with_brute_force(
        chain in vec(select(vec!["rol1", "rol2", "ro1", "ro<3", "roh1", "ro4", "kh2", "rah1", "ral2", "ra1", "e4", "p2"]), 1..4),
    ) {
        assert_roller_agrees(in_dialect(Dialect::Avrae, &format!("3d4{}", chain.concat())), 7)?;
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn dice_that_compound_after_exploding_agree_with_brute_force(
        first in select(vec!["d8!8", "2d8!8dl1", "d8!8ro1", "2d8kh1!8min2"]),
        second in select(vec!["!!8", "!!7", "p8"]),
        end in select(vec!["", "cs>=6", "kh1", "ro2"]),
    ) {
        assert_roller_agrees(&format!("{first} {second} {end}"), 4)?;
    }
}

#[test]
fn chains_on_many_dice_take_little_work() {
    for (dialect, text) in [
        (Dialect::Dicewright, "10d10kh5!!kh3"),
        (Dialect::Dicewright, "10d10!ro1kh5"),
        (Dialect::Dicewright, "d6!6!6"),
        (Dialect::Dicewright, "{2d6, 3d4, 2d10, 2d12}!!kh3"),
        (Dialect::Dicewright, "2d8dh1!8!!8cs>=7"),
        (Dialect::Foundry, "24d10x10kh17dh4"),
        (Dialect::Foundry, "24d10x10kh2dh4"),
        (Dialect::Foundry, "20d10r2<3kh5"),
        (Dialect::Avrae, "20d20rol3"),
    ] {
        let (chances, work) = chances_and_work(in_dialect(dialect, text));
        let left = chances.into_iter().fold(Fraction::ONE, |left, (_, chance)| left - chance);
        assert!(work < 60_000_000 && (0.0..1e-12).contains(&left.to_f64().value()), "{text} took {work}");
    }
}

#[test]
fn the_ends_of_a_long_chain_are_its_true_ones() {
    for (text, low, high) in
        [("30d10!ro1", 30, None), ("10d10!ro1kh5", 5, Some(50)), ("4d100kh2!100!100kl3", 2, Some(297))]
    {
        let reach = odds(text).reach;
        assert_eq!((reach.low(), reach.high()), (Some(low), high), "{text}");
    }
}

#[test]
fn dice_that_compound_after_exploding_have_the_mean_that_the_equations_give() {
    let odds = odds("d8!8!!8");
    let gap = (odds.exact_moments().unwrap().mean - odds.followed_moments().mean).to_f64().value();
    assert!((0.0..1e-9).contains(&gap), "{gap}");
    // A total of 10 takes an 8 and two 1s.
    let ways = odds.distribution.tally().weight_of(&10);
    assert_eq!(odds.distribution.share(ways), Fraction::ONE / Fraction::from(512));
}

#[test]
fn dice_that_compound_are_followed_across_gaps_between_their_totals() {
    for text in ["d{5:99,8}!8!8!!8", "d{3:9,20}!20!!20", "d{1:999,2,100000}!2!!2"] {
        let odds = odds(text);
        let gap = (odds.exact_moments().unwrap().mean - odds.followed_moments().mean).to_f64().value();
        assert!((0.0..1e-6).contains(&gap), "{text}: {gap}");
    }
}
