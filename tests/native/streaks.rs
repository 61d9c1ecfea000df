use dicewright::games::streaks::{Dealer, Deck, Model, Rate, Rules, run_somewhere};
use dicewright::prob::{Chance, Meter};
use proptest::prelude::*;

use crate::support::{assert_says, page, seeded};

fn rules(miss: &str, ramps_misses: bool) -> Rules {
    Rules { miss: Rate::parse(miss).unwrap(), ramps_misses }
}

fn longest_run(swings: impl Iterator<Item = bool>) -> usize {
    swings.collect::<Vec<_>>().split(|is_miss| !is_miss).map(<[bool]>::len).max().unwrap_or(0)
}

#[test]
fn the_reference_figures() {
    assert_says(
        &page("#/streaks"),
        &[
            "you miss 4 or more of 10 swings 8.83% of the time with plain rolls",
            "0 | 13.745% | 12.409% | 4.4010% 49511/1125000 | 1.5937%",
            "1 | 30.172% | 30.463% | 29.236% 164453/562500",
            "2 | 29.804% | 31.438% | 49.749% 186557/375000",
            "3 | 17.446% | 17.904% | 15.191% 21362/140625",
            "1.4236% 2002/140625",
            "Variance | 1.476 | 1.3",
            "| 0.637",
            "no misses is 4.753%",
            "From the first swing | 0.0189%",
            "Anywhere in 200 | 2.997% | ≈",
            "Most misses in a row | no limit | 36 | 4 | no limit",
            "Most hits in a row | no limit | 164 | 18 | 21",
        ],
    );
    let constants =
        ["5%", "10%", "18%", "25%", "50%"].map(|miss| format!("{:.6}", rules(miss, true).ramp().constant));
    assert_eq!(constants, ["0.003802", "0.014746", "0.045620", "0.084744", "0.302103"]);
    assert_eq!(
        Deck::new(Rate::parse("18%").unwrap(), true).window(100, &Meter::silent()).unwrap().extremes(),
        Some((14, 22))
    );
}

#[test]
fn every_model_plays_as_it_is_counted() {
    const WINDOWS: usize = 20_000;
    for (rules, swings) in [
        (rules("18%", true), 10),
        (rules("37.5%", false), 23),
        (rules("0.5%", true), 130),
        (rules("94.25%", false), 7),
    ] {
        for model in Model::ALL {
            let (window, mut dealer) =
                (rules.window(model, swings, &Meter::silent()).unwrap(), Dealer::new(rules, model, 5));
            let mut counts = vec![0.0; swings + 1];
            for _ in 0..WINDOWS {
                dealer.wander();
                counts[(0..swings).filter(|_| dealer.misses()).count()] += 1.0;
            }
            let mean: f64 = window
                .chances
                .iter()
                .enumerate()
                .map(|(misses, chance)| misses as f64 * chance.value())
                .sum();
            assert!(
                (mean - swings as f64 * rules.miss.value()).abs() < 1e-9,
                "{rules:?} {model:?}: mean {mean}"
            );
            for (chance, count) in window.chances.iter().zip(counts) {
                let expected = chance.value() * WINDOWS as f64;
                assert!(
                    (count - expected).abs() <= 5.0 * expected.sqrt() + f64::from(*chance != Chance::Never),
                    "{rules:?} {model:?}: {count} for {expected}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn plain_rolls_and_ramps_agree_with_every_sequence(percent in 1..100u32, ramps_misses: bool, swings in 1..12usize, run in 1..6usize) {
        let rules = rules(&format!("{percent}%"), ramps_misses);
        let (ramp, p) = (rules.ramp(), rules.miss.value());
        let (mut plain_run, mut ramp_run, mut last_misses, mut window) = (0.0, 0.0, 0.0, vec![0.0; swings + 1]);
        for sequence in 0..1u32 << swings {
            let misses = || (0..swings).map(move |swing| sequence >> swing & 1 == 1);
            let plain: f64 = misses().map(|is_miss| if is_miss { p } else { 1.0 - p }).product();
            let (ramped, _) = misses().fold((1.0, 0), |(chance, since), is_miss| {
                if is_miss == ramps_misses { (chance * ramp.hazard(since), 0) } else { (chance * (1.0 - ramp.hazard(since)), since + 1) }
            });
            let has_run = f64::from(longest_run(misses()) >= run);
            (plain_run, ramp_run) = (plain_run + has_run * plain, ramp_run + has_run * ramped);
            last_misses += f64::from(sequence >> (swings - 1)) * ramped;
            window[sequence.count_ones() as usize] += ramped;
        }
        let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9 * a.max(b);
        prop_assert!(is_close(rules.run_within(Model::Plain, run, swings).unwrap().value(), plain_run));
        prop_assert!(is_close(rules.run_within(Model::Ramp, run, swings).unwrap().value(), ramp_run));
        prop_assert!(is_close(rules.by_position(Model::Ramp, swings, &Meter::silent()).unwrap()[swings - 1].value(), last_misses));
        prop_assert!(ramp.window(swings, true).iter().zip(window).all(|(a, b)| is_close(*a, b)));
    }

    #[test]
    fn a_deck_is_flat_and_its_longest_run_is_the_longest_it_allows(tenths in 1..1000u32, is_bucketed: bool) {
        let (rules, meter) = (rules(&format!("{tenths}/1000"), true), Meter::silent());
        let model = if is_bucketed { Model::Bucketed } else { Model::Deck };
        prop_assert!(rules.by_position(model, 100, &meter).unwrap().iter().all(|chance| (chance.value() - rules.miss.value()).abs() < 1e-12));
        if let Some(longest) = rules.longest_run(model) {
            let most_misses = |swings: usize| rules.deck(model).unwrap().window(swings as u64, &meter).unwrap().extremes().unwrap().1 as usize;
            prop_assert_eq!((most_misses(longest), most_misses(longest + 1)), (longest, longest));
        }
    }

    #[test]
    fn a_bucketed_deck_fits_what_it_deals_and_nothing_it_could_not(tenths in 1..1000u32, start in 0..100usize, seed: u64, swings in vec_of_swings()) {
        let rules = rules(&format!("{tenths}/1000"), true);
        let (deck, mut dealer) = (Deck::new(rules.miss, true), Dealer::new(rules, Model::Bucketed, seed));
        prop_assert_eq!(deck.first_break(start, std::iter::repeat_with(|| dealer.misses()).take(start + 500).skip(start).collect::<Vec<_>>().into_iter()), None);
        let (start, misses) = (start / 10 * 10, swings.iter().filter(|is_miss| **is_miss).count() as i64);
        let is_possible = !deck.stretch(start, swings.len(), &Meter::silent()).unwrap().tally().weight_of(&misses).is_zero();
        prop_assert_eq!(deck.first_break(start, swings.into_iter()).is_none(), is_possible);
    }
}

/// Up to one bucket, within which only the count of misses matters.
fn vec_of_swings() -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(any::<bool>(), 1..=10)
}

#[test]
fn runs_in_very_long_logs() {
    // The expected number of runs of 10 misses is small, so their count is all but Poisson.
    let expected = 1e9 * 0.9 * 0.1f64.powi(10);
    assert!((run_somewhere(0.1, 10, 1_000_000_000).value() / -(-expected).exp_m1() - 1.0).abs() < 1e-6);
    assert_eq!(run_somewhere(0.1, 1000, 1000).percent(), "1e-998%");
    assert_eq!(run_somewhere(0.5, 1, 5000).percent(), ">99.999999%");
}
