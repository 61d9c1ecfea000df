//! The exact evaluator against the roller, which shares none of its methods of counting. The roller is led
//! through every sequence of dice, which makes it a brute-force evaluator.

use std::collections::{BTreeMap, BTreeSet};

use dicewright::eval::{Planned, Roll, Roller, SharedRolls, evaluate, grid};
use dicewright::notation::{Diagnostic, Source as Text};
use dicewright::prob::pool::Event;
use dicewright::prob::random::{Generator, Randomness};
use dicewright::prob::{Fraction, Meter, Unit, Weight};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestCaseResult;

use crate::support::{chance, odds, seeded, try_odds, with_roll};

/// Replays a list of sides, and takes the first side of any die past its end.
#[derive(Default)]
struct Odometer {
    draws: Vec<(u64, u64)>,
    next: usize,
}

impl Randomness for Odometer {
    fn below(&mut self, bound: u64) -> u64 {
        if self.next == self.draws.len() {
            self.draws.push((0, bound));
        }
        self.next += 1;
        self.draws[self.next - 1].0
    }
}

impl Odometer {
    fn advance(&mut self) -> bool {
        self.next = 0;
        while self.draws.pop_if(|(side, bound)| *side + 1 == *bound).is_some() {}
        self.draws.last_mut().map(|(side, _)| *side += 1).is_some()
    }
}

/// What the roller makes of every sequence of at most so many dice.
#[derive(Default)]
struct Enumeration {
    chances: BTreeMap<i64, Fraction>,
    /// The messages of the sequences that ended in a mistake, and not for want of dice.
    mistakes: BTreeSet<String>,
}

fn enumerate(roll: &Roll, most_dice: u64, unit: Unit) -> Enumeration {
    let (mut roller, mut odometer) =
        (Roller::with_most_dice(roll, most_dice).in_unit(unit), Odometer::default());
    let mut found = Enumeration::default();
    loop {
        match roller.roll(&mut odometer) {
            Ok(outcome) => {
                let ways: Weight = odometer.draws.iter().map(|(_, bound)| Weight::from(*bound)).product();
                *found.chances.entry(outcome).or_default() += Fraction::ONE / ways;
            }
            Err(error) if error.message.starts_with("One roll is limited") => {}
            Err(error) => drop(found.mistakes.insert(error.into())),
        }
        if !odometer.advance() {
            return found;
        }
    }
}

/// A refusal is right only if some throw meets that very mistake. Only a roll that is too costly for a quick test, or
/// whose rolling need not end, cannot be judged that way.
fn assert_refusal_is_deserved(
    roll: &Roll,
    error: &Diagnostic,
    most_dice: u64,
    source: &str,
) -> TestCaseResult {
    prop_assume!(!error.is_past_limits && !error.message.contains("rolling for ever"));
    let Enumeration { mistakes, .. } = enumerate(roll, most_dice, Unit::Fine);
    prop_assert!(
        mistakes.contains(&error.message),
        "{source} is refused with “{error}”, but the roller met {mistakes:?}"
    );
    Ok(())
}

/// The chances must be equal where both are complete, and otherwise each must lie within what the other left out. A
/// text that its dialect cannot read is not a case.
pub fn assert_roller_agrees(source: impl Into<Text>, most_dice: u64) -> TestCaseResult {
    let (whole, meter): (Text, _) = (source.into(), Meter::silent().with_budget(3e7));
    let Planned { program, mut outputs } = Planned::new(&whole, &meter).unwrap();
    prop_assume!(whole.chosen.is_none() || program.lines.iter().all(|line| line.statement.is_ok()));
    let (source, roll) = (&whole.text, outputs.pop().unwrap().roll);
    let roll = roll.map_err(|error| TestCaseError::fail(error.render(source)))?;
    let exact = match evaluate(&roll, &meter) {
        Ok(exact) => exact,
        Err(error) => return assert_refusal_is_deserved(&roll, &error, most_dice, source),
    };
    let Enumeration { chances: rolled, mistakes } = enumerate(&roll, most_dice, exact.unit);
    prop_assert!(mistakes.is_empty(), "{source} has odds, but the roller met {mistakes:?}");
    let left_out = rolled.values().fold(Fraction::ONE, |left, chance| left - chance);
    let cut = Fraction::from_parts(
        exact.distribution.unresolved().clone().into(),
        exact.distribution.denominator().clone(),
    );
    for outcome in rolled.keys().chain(exact.distribution.tally().outcomes()) {
        let (counted, seen) = (chance(&exact, *outcome), rolled.get(outcome).cloned().unwrap_or_default());
        prop_assert!(
            seen <= &counted + &cut && counted <= &seen + &left_out,
            "{source}: P({outcome}) is {counted}, rolled {seen}"
        );
        prop_assert!(exact.reach.contains(*outcome), "{source}: {outcome} is outside {:?}", exact.reach);
    }
    Ok(())
}

pub fn pool() -> impl Strategy<Value = String> {
    let modifiers = select(vec![
        "r1", "ro", "ro>=2", "r{2}", "!", "!", "!1", "!!", "!!1", "p", "min2", "max2", "kh1", "kh2", "kl1",
        "kl2", "km1", "dl1", "dh1", "cs>=2", "cs3f1", "kh(d2)",
    ]);
    let die = select(vec!["d3", "d3", "d3", "d{1,3,3}", "d{-1,1,2}", "d(d2+1)"]);
    (select(vec!["1", "2", "2", "3", "(d2)"]), die, vec(modifiers, 0..4))
        .prop_map(|(count, die, modifiers)| format!("{count}{die} {}", modifiers.join(" ")))
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(vec!["d2", "d3", "dF", "0", "2", "(-3)", "(d3!)", "(2d2kh1)"]).prop_map(str::to_owned);
    leaf.prop_recursive(3, 6, 3, |inner| {
        let operator = select(vec!["+", "-", "*", "/", ">=", "<", "=", "!=", "and", "or"]);
        prop_oneof![
            4 => (inner.clone(), operator, inner.clone()).prop_map(|(a, operator, b)| format!("({a} {operator} {b})")),
            1 => (select(vec!["abs", "adv", "dis", "-", "d"]), inner.clone()).prop_map(|(name, a)| format!("({name}({a}))")),
            1 => (select(vec!["max", "min"]), inner.clone(), inner.clone()).prop_map(|(name, a, b)| format!("{name}({a}, {b})")),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(c, a, b)| format!("(if not {c} then {a} else {b})")),
        ]
    })
}

/// Every face that a die of the last line can end with, in throws of up to six dice.
fn faces_shown(source: &str) -> BTreeSet<i64> {
    let faces = with_roll(source, |roll| {
        let (mut roller, mut odometer, mut faces) =
            (Roller::with_most_dice(roll, 6), Odometer::default(), BTreeSet::new());
        loop {
            if let Ok((_, tosses)) = roller.tell(&mut SharedRolls::default(), &mut odometer) {
                faces.extend(tosses.last().unwrap().dice.iter().map(|thrown| thrown.die.face));
            }
            if !odometer.advance() {
                return Ok(faces);
            }
        }
    });
    faces.unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pools_under_a_depth_limit(pool in pool(), depth in 0..3) {
        assert_roller_agrees(&format!("set depth = {depth}\n{pool}"), 9)?;
    }

    #[test]
    fn expressions(expression in expression()) {
        assert_roller_agrees(&expression, 8)?;
    }

    /// The roller and the count share their check of modifiers, so that check is held against the faces themselves.
    #[test]
    fn a_condition_is_refused_only_if_every_face_meets_it_or_none(
        die in select(vec!["d3", "d{1,3,3}", "d(d2+1)"]),
        earlier in vec(select(vec!["r1", "ro3", "!!3", "p3", "min2", "max2"]), 0..3),
        verb in select(vec!["r", "ro", "!", "cs"]),
        least in 0..8i64,
    ) {
        let before = format!("set depth = 1\n{die} {}", earlier.join(" "));
        prop_assume!(try_odds(&before).is_ok());
        let (faces, text) = (faces_shown(&before), format!("{before} {verb}>={least}"));
        let tells_apart = faces.iter().any(|face| *face >= least) && faces.iter().any(|face| *face < least);
        let is_refused = try_odds(&text).is_err_and(|error| error.message.contains("face"));
        prop_assert_eq!(is_refused, !tells_apart, "{} on {:?}", text, faces);
    }
}

#[test]
fn a_seed_always_gives_the_same_rolls() {
    let mut generator = Generator::new(42);
    let rolls = with_roll("d20", |roll| {
        (0..8).map(|_| Roller::new(roll).roll(&mut generator)).collect::<Result<Vec<_>, _>>()
    });
    assert_eq!(rolls.unwrap(), [10, 4, 14, 19, 13, 9, 2, 18]);
}

#[test]
fn seeded_rolls_follow_the_exact_odds() {
    const TRIALS: u32 = 20_000;
    for source in [
        "4d6kh3",
        "3d6!",
        "2d4p>=3",
        "8d4!kh4",
        "4d6!ro1kh3",
        "5d10!>=9cs>=8f1",
        "d{0:82, 1:18}",
        "d3!3!2",
        "4d6kh3!kl2",
    ] {
        let (exact, mut generator) = (odds(source), Generator::new(7));
        let mut counts = BTreeMap::<i64, f64>::new();
        with_roll(source, |roll| {
            let mut roller = Roller::new(roll);
            (0..TRIALS).try_for_each(|_| {
                roller.roll(&mut generator).map(|outcome| *counts.entry(outcome).or_default() += 1.0)
            })
        })
        .unwrap();
        for (outcome, count) in counts {
            let expected = chance(&exact, outcome).to_f64().value() * f64::from(TRIALS);
            assert!(
                expected > 0.0 && (count - expected).abs() < 4.5 * expected.sqrt() + 2.0,
                "{source}: {outcome} came {count} times, not {expected}"
            );
        }
    }
}

struct Faces(std::vec::IntoIter<u64>);

impl Randomness for Faces {
    fn below(&mut self, _: u64) -> u64 {
        self.0.next().unwrap() - 1
    }
}

#[test]
fn a_roll_tells_its_chains_and_drops() {
    let tell = |source, faces: &[u64]| {
        with_roll(source, |roll| {
            Roller::new(roll).tell(&mut SharedRolls::default(), &mut Faces(Vec::from(faces).into_iter()))
        })
        .unwrap()
    };
    let faces = [3, 6, 6, 6, 6, 4, 5];
    assert_eq!(tell("3d6x", &faces).0, Some(36));
    let (total, tosses) = tell("3d6p", &faces);
    assert_eq!(total, Some(32));
    assert_eq!(
        tosses[0].dice[1].events,
        [Event::Link(6), Event::Link(6), Event::Link(6), Event::Link(6), Event::Link(4), Event::Penalty(4)]
    );

    let (total, tosses) = tell("3d6r1kh2", &[1, 1, 4, 2, 5]);
    assert_eq!(
        (total, tosses[0].dice.iter().map(|die| die.dropped).collect()),
        (Some(9), vec![false, true, false])
    );
    assert_eq!(tosses[0].dice[0].events, [Event::Replaced(1), Event::Replaced(1)]);
    assert_eq!(
        tell("adv(d20)", &[7, 15]).1.iter().map(|toss| toss.discarded).collect::<Vec<_>>(),
        [true, false]
    );
}

/// A seed in a link replays only while this order holds.
#[test]
fn named_rolls_come_first_in_the_order_of_their_first_use() {
    let source = "let unused = d100; let a = d4; let b = d2
        def f(x, y) = let r = d8 in if x then r + y + b else 0
        def g = d10 + 1
        d12 + g + f(a, d6) given d20";
    let (_, tosses) =
        with_roll(source, |roll| Roller::new(roll).tell(&mut SharedRolls::default(), &mut Generator::new(1)))
            .unwrap();
    let order: Vec<_> = tosses.iter().map(|toss| toss.span.text(source)).collect();
    assert_eq!(order, ["d4", "d6", "d8", "d2", "d20", "d12", "d10"]);
}

#[test]
fn a_throw_that_fails_leaves_nothing_behind_for_the_next() {
    with_roll("{2d3, (d2 + d4), d{7,8}}ro{2,7}", |roll| {
        let mut used = Roller::with_most_dice(roll, 6);
        for seed in 0..200 {
            let fresh = Roller::with_most_dice(roll, 6).roll(&mut Generator::new(seed));
            assert_eq!(used.roll(&mut Generator::new(seed)), fresh, "seed {seed}");
        }
        Ok(())
    })
    .unwrap();
}

#[test]
fn only_a_roll_of_two_dice_has_a_grid() {
    let grid_of = |source| with_roll(source, |roll| Ok(grid(roll, Default::default()))).unwrap();
    assert_eq!(grid_of("d2 * 10 + d{0,5,5}").unwrap().results, [[10, 15, 15], [20, 25, 25]]);
    assert_eq!(grid_of("adv(d3)").unwrap().results, [[1, 2, 3], [2, 2, 3], [3, 3, 3]]);
    for source in [
        "d6",
        "3d6",
        "2d6!",
        "2d6r1",
        "(d2)d6",
        "if d2 = 1 then d6 else 0",
        "if d2 = 1 then d2 else d{5,6}",
        "2d1000",
    ] {
        assert_eq!(grid_of(source), None, "{source}");
    }
}
