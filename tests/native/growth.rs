use dicewright::games::growth::{classes, stats_of};
use dicewright::prob::format::duration;

use crate::support::{assert_says, page};

#[test]
fn a_wizard_at_plus_twenty() {
    assert_says(
        &page("#/growth"),
        &[
            "+20 HP beats 92.1% of Wizards: about 1 in 13.",
            "Range | 480 to 670\nMean | 575\nVariance | 190\nσ | 13.78\nWays in all | 61,159,090,448,414,546,291",
            "Chance of it | 1.0245%",
            "Its error | 0.571 points too high",
            "One in 1,000,000 takes +63 HP. The normal curve would say +66.",
            "+0 | 575 | 48.564541% | 50.000000% | 1.944",
            "+5 | 580 | 62.702879% | 64.159974% | 2.681",
            "+20 | 595 | 92.089322% | 92.660346% | 12.64",
            "+40 | 615 | 99.819313% | 99.814550% | 553.4",
            "+60 | 635 | 99.999724% | 99.999328% | 362,961",
            "DEF | always 0",
            "1 4 6 4 1",
            "(x²⁰ + x²¹ + x²² + x²³ + x²⁴ + x²⁵ + x²⁶ + x²⁷ + x²⁸ + x²⁹ + x³⁰)² = x⁴⁰ + 2x⁴¹ + 3x⁴²",
        ],
    );
    assert_says(
        &page("#/growth?hp=578&triangle=3"),
        &["Ways to roll it | 1,716,012,478,586,176,034", "1 3 6 7 6 3 1"],
    );
    assert_says(&page("#/growth?hp=655"), &["Ways to roll it | 1,037,019,335"]);
}

#[test]
fn other_classes_and_several_stats() {
    assert_eq!(classes().iter().map(|class| stats_of(class).len()).collect::<Vec<_>>(), [8; 14]);
    assert_says(&page("#/growth?mp=+10"), &["Rolling at least +20 HP and +10 MP together is 1 in 51.22."]);
    assert_says(
        &page("#/growth?class=huntress&mp=205&show=mp"),
        &[
            "together is 1 in 90.94. +10 MP beats 86.1% of Huntresses",
            "+30 | 225 | 99.974524%",
            "takes +40 MP. The normal curve would say +42.",
        ],
    );
    assert_says(
        &page("#/growth?class=knight&hp=&att=+0"),
        &["Your roll | 43, or +0", "At the cap | 50: 0.221%, in 1,160 ways"],
    );
    assert_says(&page("#/growth?hp=&def=0"), &["DEF never varies: at level 20 it is always 0."]);
}

#[test]
fn keep_or_reroll() {
    assert_eq!(duration(15e6), "28.5 years");
    // One gain of 20 to 30: a single face beats 29, and (10/11)ⁿ falls below a half at 8 and a tenth at 25.
    assert_says(
        &page("#/growth?level=2&hp=129&minutes=6"),
        &[
            "On average | 11 | 66 minutes\nFor a 50% chance | 8 | 48 minutes\nFor a 90% chance | 25 | 2.5 hours",
            "By level 20 this character can expect 579 HP",
        ],
    );
    assert_says(&page("#/growth?hp=670"), &["No roll can beat this one."]);
}

#[test]
fn a_custom_game() {
    for gain in ["20-30", "20..30", "20 to 30", "d11%2B19", "Gain: d{20..30}"] {
        assert_says(
            &page(&format!("#/growth?class=custom&start=100&gain={gain}&value=595")),
            &["+20 points beats 92.1% of characters"],
        );
    }
    assert_says(&page("#/growth?class=custom&gain=5&value="), &["it is always 105"]);
    assert_says(
        &page("#/growth?class=custom&gain=d4!&cap=80&value=+0"),
        &["Your roll | 73, or +0", "At the cap | 80"],
    );
}

#[test]
fn impossible_stats_name_their_cause() {
    for (settings, cause) in [
        ("hp=700", "At level 20 it runs from 480 to 670, or −95 to +95."),
        ("level=3", "At level 3 it runs from 140 to 160, or −10 to +10."),
        ("def=3", "At level 20 it is always 0."),
        ("class=custom&gain=d2*2&value=49", "These gains cannot add up to 49."),
        ("level=21", "Enter a whole number from 1 to 20."),
    ] {
        assert_eq!(page(&format!("#/growth?{settings}")).errors[0].1, cause);
    }
}
