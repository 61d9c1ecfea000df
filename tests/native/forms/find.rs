use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::{assert_says, page, seeded, words};

/// The page once its search has ended.
fn searched(parameters: &str) -> Report {
    let report = run(page(&format!("#/find?{parameters}")).sequel().unwrap().clone());
    assert_eq!(report.sequel(), None);
    report
}

/// Each find in order, with whether it is called exact.
fn finds(report: &Report) -> Vec<(Opened, bool)> {
    let others =
        report.panels.iter().filter(|panel| panel.id == "others").flat_map(|panel| panel.blocks.chunks(3));
    let all = [&report.answer[..]].into_iter().chain(others);
    all.map(|blocks| (Opened::from(blocks), blocks[0].plain_lines()[0].contains("exact fit"))).collect()
}

fn odds_of(result: &Summary) -> Odds {
    result
        .rows
        .tally()
        .outcomes()
        .map(|outcome| (*outcome, result.chance(Tail::Exactly, *outcome).value()))
        .collect()
}

fn spread(odds: &Odds) -> f64 {
    (mean(&map(odds, |outcome| outcome * outcome)) - mean(odds).powi(2)).sqrt()
}

fn widest_gap(a: &Odds, b: &Odds) -> f64 {
    let gap = |target: &i64| (chance(a, |own| own >= target) - chance(b, |own| own >= target)).abs();
    a.keys().chain(b.keys()).map(gap).fold(0.0, f64::max)
}

#[test]
fn a_mean_and_a_spread_are_met() {
    assert_says(
        &page("#/find"),
        &["An exact fit is 3d4 + d8 + 15.", "a mean of 27, a standard deviation of 3 and"],
    );
    assert_says(
        &searched("dice=d4"),
        &["The nearest found is", "a mean of 27, a standard deviation of 3.162 (not 3)"],
    );
    assert_says(&searched("mean=none&spread=none&lowest=3&highest=18&dice=d6"), &["An exact fit is 3d6."]);
    assert_says(&searched("mean=2&spread=none&lowest=1&highest=3&dice=d20"), &["The nearest found is"]);
}

#[test]
fn bands_are_met_with_their_thresholds() {
    assert_says(&searched("bands=25/50/25"), &["An exact fit is d4.", "1 (25%), 2 to 3 (50%) and 4 (25%)"]);
    assert_says(&searched("bands=25/50/25&dice=d6"), &["An exact fit is", "(25%)"]);
    assert_says(&searched("bands=1:1:1&dice=d6"), &["An exact fit is d6.", "1 to 2 (33.3%)"]);
    assert_says(&searched("bands=25/50/25&dice=1d6"), &["The nearest found is", "It is off by at most"]);
}

#[test]
fn a_d20_from_d6_has_near_sums_and_an_exact_table() {
    let report = searched("like=d20&dice=d6");
    assert_says(
        &report,
        &[
            "The nearest found is",
            "Throw a d6 and a d6",
            "It takes 1.8 throws on average",
            "4·2 | 20\n4·3 to 6·6 | throw again",
        ],
    );
    assert!(finds(&report).iter().all(|(_, is_exact)| !is_exact));
    assert_same(&Opened::from(&report.panels[0].blocks).result("The table"), &die(20));
    let report = searched("like=2d4&dice=d6");
    assert_same(&Opened::from(&report.panels[0].blocks).result("The table"), &times(2, &die(4)));
}

#[test]
fn blank_dice_get_new_faces() {
    for dice in ["", "&dice=d6", "&dice=2d6"] {
        assert_says(
            &searched(&format!("like=2d6&faces=1{dice}")),
            &["An exact fit is 1 2 2 3 3 4 and 1 3 4 5 6 8."],
        );
    }
    assert_says(
        &searched("like=d8&faces=1&dice=d6"),
        &["The nearest found is 1 ", "with a mean of 4.5 against 4.5"],
    );
    assert_says(&searched("like=d8&faces=1&dice=d6&blanks=3"), &["An exact fit is"]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn only_a_true_fit_of_a_mean_is_exact(halves in 10..80i64, wanted in 1..6i64, dice in select(vec!["d6", "d4+d8", "2d10+d12"])) {
        let report = searched(&format!("mean={halves}/2&spread={wanted}&lowest=0&dice={dice}"));
        for (mut opened, is_exact) in finds(&report) {
            let roll = opened.source.lines().last().unwrap().split(':').next().unwrap().to_owned();
            let odds = odds_of(&opened.result(&roll));
            let lowest = *odds.keys().next().unwrap();
            let is_met = (2.0 * mean(&odds) - halves as f64).abs() < 1e-9 && (spread(&odds) - wanted as f64).abs() < 1e-9;
            prop_assert!(lowest >= 0);
            prop_assert_eq!(is_exact, is_met && lowest == 0, "{}", roll);
        }
    }

    #[test]
    fn an_imitation_is_no_worse_than_any_plain_sum_and_states_its_miss(wish in (1..4i64, 2..13i64, 0..3i64), sides in select(vec![4, 6, 10]), has_new_faces in any::<bool>()) {
        let wish = Dice(wish.0, wish.1, wish.2);
        let report = searched(&format!("like={}&dice=d{sides}&faces={}", wish.text(), flag(has_new_faces)));
        let mut gaps = Vec::new();
        for (mut opened, is_exact) in finds(&report) {
            gaps.push(widest_gap(&odds_of(&opened.result("The find")), &wish.odds()));
            prop_assert_eq!(is_exact, gaps[gaps.len() - 1] < 1e-12);
        }
        prop_assert!(gaps.is_sorted_by(|a, b| *a <= b + 1e-9));
        let text = words(&report);
        let stated = text.split("within ").skip(1).filter_map(|rest| rest.split(' ').next()?.parse::<f64>().ok());
        for (stated, gap) in stated.zip(gaps.iter().filter(|gap| **gap > 1e-12)) {
            prop_assert!((0.9999..1.011).contains(&(stated / 100.0 / gap)), "{text}");
        }
        let sums = (1..5).flat_map(|count| (-20..20).map(move |number| Dice(count, sides, number).odds()));
        prop_assert!(has_new_faces || sums.into_iter().all(|sum| gaps[0] <= widest_gap(&sum, &wish.odds()) + 1e-9), "{text}");
    }
}
