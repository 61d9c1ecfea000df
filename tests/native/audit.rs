use dicewright::games::audit::{ChiSquare, Law, Swings, clopper_pearson, runs_test};
use dicewright::games::streaks::{Dealer, Model, Rate, Rules};
use dicewright::prob::normal::Normal;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{assert_says, page, seeded};

#[test]
fn the_exact_binomial_test() {
    for (misses, swings, chance, expected) in [
        (25, 100, 0.18, "0.089034 0.049561 0.168780 0.346552"),
        (0, 10, 0.18, "0.225789 1.000000 0.000000 0.308497"),
        (274, 1500, 0.18, "0.788058 0.404399 0.163416 0.203169"),
        (93, 400, 0.24, "0.769835 0.655864 0.191965 0.277044"),
        (181_000, 1_000_000, 0.18, "0.009279 0.004661 0.180246 0.181756"),
    ] {
        let (law, (low, high)) =
            (Law::of_independent(&[(chance, swings)]), clopper_pearson(misses, swings, 0.95));
        assert_eq!(
            format!(
                "{:.6} {:.6} {low:.6} {high:.6}",
                law.p_value(misses).value(),
                law.at_least(misses).value()
            ),
            expected
        );
    }
    let z = [0.8, 0.85, 0.9, 0.95, 0.99, 0.995, 0.999]
        .map(|level| format!("{:.3}", Normal::STANDARD.exceeded_by((1.0 - level) / 2.0)));
    assert_eq!(z, ["1.282", "1.440", "1.645", "1.960", "2.576", "2.807", "3.291"]);
}

#[test]
fn verdicts() {
    assert_says(
        &page("#/audit"),
        &[
            "25 misses in 100 is unremarkable for plain rolls at 18%",
            "no proof of honesty either: at 95% confidence, any true rate from 16.9% to 34.7% fits",
            "100 | ±7.5 | 10.5% to 25.5%",
            "1,000 | ±2.4",
            "takes 5,670 swings",
        ],
    );
    assert_says(
        &page("#/audit?model=bucketed"),
        &["is impossible for a bucketed deck at 18%, which allows 14 to 22."],
    );
    assert_says(
        &page("#/audit?model=bucketed&swings=1000000000&misses=180000005"),
        &["which allows 179,999,996 to 180,000,004."],
    );
    assert_says(&page("#/audit?misses=26"), &["too many", "usually 11 to 25"]);
    assert_says(&page("#/audit?confidence=90"), &["too many", "though not proof"]);
    assert_says(&page("#/audit?misses=0&swings=1000000"), &["too few", "less than 1e-12"]);
    assert_says(
        &page("#/audit?printed=30x50-20x50"),
        &["unremarkable for plain rolls at the log’s own chances, which average 25%"],
    );
    assert_eq!(page("#/audit?misses=101").errors[0].1, "There cannot be more misses than the 100 swings.");
    assert_says(
        &page("#/audit?faces=5 8 9 8 10 20"),
        &["60 rolls of a d6 are too uneven", "1.99%", "χ² is 13.4 with 5 degrees"],
    );
    assert_says(&page("#/audit?faces=10 10 10 10 10"), &["50 rolls of a d6"]);
    assert_says(&page("#/audit?faces=10 10 10 10 10&sides=5"), &["are unremarkable"]);
}

#[test]
fn the_order_tells_the_models_apart() {
    let with = |swings: Swings| {
        page(&format!(
            "#/audit?swings=2000&misses={}&sequence={}",
            swings.iter().filter(|is_miss| *is_miss).count(),
            swings.packed().unwrap()
        ))
    };
    let dealt = |miss, model, count| {
        let mut dealer =
            Dealer::new(Rules { miss: Rate::parse(miss).unwrap(), ramps_misses: true }, model, 1);
        std::iter::repeat_with(move || dealer.misses()).skip(37).take(count)
    };
    assert_says(
        &with(dealt("18%", Model::Plain, 2000).collect()),
        &["no sign", "It does not fit", "Off-hand swings"],
    );
    assert_says(
        &with(dealt("18%", Model::Bucketed, 2000).collect()),
        &["the order is not", "smoother", "It fits a bucketed deck at 18%, starting from card 38"],
    );
    assert_says(
        &with(dealt("3%", Model::Plain, 1500).chain(dealt("70%", Model::Plain, 500)).collect()),
        &["clumpier", "is surprising"],
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn mixed_chances_agree_with_every_sequence(groups in vec((0.01..0.99f64, 1..4u64), 1..4)) {
        let chances: Vec<_> = groups.iter().flat_map(|(chance, swings)| vec![*chance; *swings as usize]).collect();
        let mut expected = vec![0.0; chances.len() + 1];
        for sequence in 0..1u32 << chances.len() {
            expected[sequence.count_ones() as usize] += chances.iter().enumerate().map(|(swing, p)| if sequence >> swing & 1 == 1 { *p } else { 1.0 - p }).product::<f64>();
        }
        prop_assert!(Law::of_independent(&groups).counts().all(|(count, chance)| (chance - expected[count as usize]).abs() < 1e-12));
    }

    #[test]
    fn the_runs_test_agrees_with_every_order(order in 1..4095u32) {
        let runs = |order: u32| u64::from(((order ^ order >> 1) & 0x7ff).count_ones() + 1);
        let orders: Vec<_> = (0..4096u32).filter(|other| other.count_ones() == order.count_ones()).map(runs).collect();
        let (mean, tail) = runs_test(order.count_ones().into(), (12 - order.count_ones()).into(), runs(order)).unwrap();
        let as_far = orders.iter().filter(|other| if (runs(order) as f64) < mean { **other <= runs(order) } else { **other >= runs(order) });
        prop_assert!((mean - orders.iter().sum::<u64>() as f64 / orders.len() as f64).abs() < 1e-9);
        prop_assert!((tail.value() - as_far.count() as f64 / orders.len() as f64).abs() < 1e-9);
    }

    #[test]
    fn chi_square_tails_agree_with_the_poisson_sum(half_freedom in 1..300u64, ratio in 0.01..3.0f64) {
        let x = ratio * half_freedom as f64;
        let expected: f64 = (0..half_freedom).map(|k| (k as f64 * x.ln() - x - libm::lgamma(k as f64 + 1.0)).exp()).sum();
        let tail = ChiSquare { statistic: 2.0 * x, freedom: 2 * half_freedom }.upper_tail().value();
        prop_assert!((tail / expected - 1.0).abs() < 1e-9, "{tail} for {expected}");
    }

    #[test]
    fn a_sequence_survives_packing(misses in vec(any::<bool>(), 1..200)) {
        let packed = misses.iter().copied().collect::<Swings>().packed().unwrap();
        prop_assert!(Swings::unpack(&packed).unwrap().iter().eq(misses));
        prop_assert_eq!(Swings::unpack(&packed[..packed.len() - 2]), None);
    }
}
