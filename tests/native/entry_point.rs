//! The crate's entry point, used as a program would use it.

use dicewright::{Answer, Dialect, Options, Outcome, calculate};

use crate::support::fraction;

fn answer(text: &str, options: &Options) -> Answer {
    calculate(text, options).unwrap().remove(0)
}

fn ways(answer: &Answer) -> Vec<(Outcome, u32)> {
    answer.outcomes().map(|(outcome, ways)| (outcome, ways.try_into().unwrap())).collect()
}

#[test]
fn each_type_of_outcome_comes_back_as_itself() {
    let own = &Options::default();
    assert_eq!(ways(&answer("d{-1, 5:2}", own)), [(Outcome::Whole(-1), 1), (Outcome::Whole(5), 2)]);
    assert_eq!(ways(&answer("d4 = 1", own)), [(Outcome::YesNo(false), 3), (Outcome::YesNo(true), 1)]);
    assert_eq!(
        ways(&answer("if d4 = 1 then \"Zed\" else \"Abe\"", own)),
        [("Zed".into(), 1), ("Abe".into(), 3)]
    );
    let halves = answer("1d3/2", &Options::default().dialect(Dialect::Roll20));
    let expected =
        [Outcome::Fraction(fraction("1/2")), Outcome::Whole(1), Outcome::Fraction(fraction("3/2"))];
    assert_eq!(ways(&halves), expected.map(|outcome| (outcome, 1)));
    assert_eq!([halves.chance(1), halves.chance(fraction("3/2"))], [fraction("1/3"), fraction("1/3")]);
}

#[test]
fn no_type_of_outcome_passes_for_another() {
    let own = &Options::default();
    let (question, named) = (answer("d2 = 1", own), answer("if d2 = 1 then \"a\" else \"b\"", own));
    for chance in [question.chance(1), named.chance(0), named.chance("c"), answer("d2", own).chance(true)] {
        assert_eq!(chance, fraction("0"));
    }
    assert_eq!((named.mean(), question.mean()), (None, Some(fraction("1/2"))));
}

#[test]
fn what_is_cut_off_is_owned_up_to() {
    let answers = calculate("d6!; 2d6!kh1", &Options::default()).unwrap();
    assert_eq!((answers[0].mean(), answers[0].has_exact_moments()), (Some(fraction("21/5")), true));
    assert!(!answers[1].has_exact_moments() && !answers[1].unresolved().is_zero());
    let followed: dicewright::Weight = answers[1].outcomes().map(|(_, ways)| ways).sum();
    assert_eq!(followed + answers[1].unresolved(), *answers[1].denominator());
}

#[test]
fn sweeps_and_anydice_programs_give_an_answer_for_each_result() {
    let labels = |text| {
        let answers = calculate(text, &Options::default()).unwrap();
        answers.iter().map(|answer| answer.label().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(labels("let r = d6\nHit: for ac in 1..2: r > ac\nr"), ["Hit, ac = 1", "Hit, ac = 2", "r"]);
    assert_eq!(labels("output d6 named \"six\"\noutput d{}"), ["six", "output 2"]);
    let empty = answer("output d{}", &Options::default());
    assert_eq!((empty.outcomes().len(), empty.chance(0), empty.mean()), (0, fraction("0"), None));
}

#[test]
fn the_last_value_of_a_reference_holds_and_results_can_cross_threads() {
    let options = Options::default().dialect(Dialect::Foundry).value("@mod", "1").value("@mod", "10");
    let result = std::thread::spawn(move || calculate("1d2 + @mod", &options)).join().unwrap();
    assert_eq!(result.unwrap()[0].mean(), Some(fraction("23/2")));
}
