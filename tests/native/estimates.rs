//! Rolls that are past the limits: the refusal, the exact moments, and the estimate.

use dicewright::eval::{Roller, Sample, SharedRolls};
use dicewright::job::roll::{Estimated, Estimating};
use dicewright::job::{Engine, Job};
use dicewright::prob::random::Generator;
use dicewright::prob::{Meter, Tail, format};
use dicewright::report::Block;

use crate::support::{odds, try_odds, with_roll};

fn hint(source: &str) -> String {
    let error = try_odds(source).unwrap_err();
    assert!(error.is_past_limits, "{source}: {}", error.message);
    error.hint.clone().unwrap()
}

#[test]
fn a_refusal_gives_the_exact_moments() {
    assert_eq!(
        hint("100000d6"),
        "Its mean is exactly 350,000, and its variance 875000/3 ≈\u{a0}291,666.6667."
    );
    assert!(hint("(100d100)d100").starts_with("Its mean is exactly 255,025,"));
    assert!(hint("d1000000000000").starts_with("Its mean is exactly 1000000000001/2 ="));
    assert_eq!(hint("1000d1000kh500"), "Try fewer dice or fewer sides.");
}

/// A die with one huge face cannot be counted, and times 0 it adds nothing to the moments of the rest.
#[test]
fn the_formulas_agree_with_counting() {
    for source in [
        "3d6 - 2 * d{1..3, 9:2}",
        "-(d4)d6! * dF",
        "if d20 > 12 then 2d6ro1 else if d2 = 1 then 4d6kh3 else 5",
        "(2d3)d(d4 + d6) + {d4, 2d8} + 6d10cs>=8f1",
    ] {
        let moments = odds(source).exact_moments().unwrap();
        let (mean, variance) = (format::exact(&moments.mean), format::exact(&moments.variance()));
        let expected = format!("Its mean is exactly {mean}, and its variance {variance}.");
        assert_eq!(hint(&format!("0 * 100000d6 + ({source})")), expected, "{source}");
    }
}

#[test]
fn a_chain_of_names_is_refused_early_unless_most_cases_are_cheap() {
    let names: Vec<_> = (0..12).map(|index| format!("r{index}")).collect();
    let lets: String = names.iter().map(|name| format!("let {name} = d20\n")).collect();
    let meter = Meter::silent();
    let tangle = format!("{lets}max({}, {})", names.join(" + "), names.join(" * "));
    let error = with_roll(&tangle, |roll| dicewright::eval::evaluate(roll, &meter)).unwrap_err();
    assert!(error.is_past_limits && meter.work() < 200_000_000, "{}", error.message);

    let ladder =
        names.iter().fold("0".to_owned(), |inner, name| format!("if {name} = 1 then ({inner}) else {name}"));
    assert_eq!(odds(&format!("{lets}{ladder}")).distribution.extremes(), Some((0, 20)));
}

#[test]
fn a_plain_sum_rolls_the_same_dice_whether_or_not_they_are_shown() {
    with_roll("30d6 + (d4)dF - 2d{1..3, 9:2}", |roll| {
        let told = Roller::new(roll).tell(&mut SharedRolls::default(), &mut Generator::new(3))?.0;
        assert_eq!(Some(Roller::new(roll).roll(&mut Generator::new(3))?), told);
        Ok(())
    })
    .unwrap();
}

fn estimate(engine: &mut Engine, source: &str, rolls_seen: u64) -> Estimated {
    let target = Some((Tail::AtLeast, 10));
    let job = Estimating {
        line: source.into(),
        label: "it".into(),
        seed: 1,
        rolls_seen,
        view: Tail::Exactly,
        target,
    };
    job.run(engine, &Meter::silent()).unwrap()
}

#[test]
fn an_estimate_sharpens_around_the_truth_and_says_what_it_is() {
    let engine = &mut Engine::default();
    let mut latest = estimate(engine, "2d6", 0);
    assert_eq!(estimate(engine, "2d6", 0), latest);
    while !latest.is_complete {
        latest = estimate(engine, "2d6", latest.rolls);
    }
    let words: Vec<_> = latest.blocks.iter().flat_map(Block::plain_lines).collect();
    assert!(
        words[0].starts_with("Estimate of it from 100,000 rolls: mean ≈ ") && words[0].contains("± 0.015")
    );
    let band = words[1].split("band ").nth(1).unwrap().split(" to ");
    let band: Vec<f64> = band.map(|end| end.trim_end_matches(['%', ')', '.']).parse().unwrap()).collect();
    assert!(band[0] < 100.0 / 6.0 && 100.0 / 6.0 < band[1] && band[1] - band[0] < 0.6, "{band:?}");
    assert!(words.contains(&"Outcome | Estimated chance | 95% band | Rolled".to_owned()));
}

#[test]
fn what_was_never_rolled_is_not_called_impossible() {
    let blocks = estimate(&mut Engine::default(), "100000d6 > 400000", 0).blocks;
    assert!(blocks[0].plain_lines()[0].contains("a chance of under 11.6%"), "{:?}", blocks[0]);
    with_roll("100000d6", |roll| {
        let sample = Sample::new(roll, 1);
        assert!(sample.is_of(roll, 1) && !sample.is_of(roll, 2));
        Ok(())
    })
    .unwrap();
}
