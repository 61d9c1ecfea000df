//! Each algorithm of `prob` against plain enumeration.

use std::collections::BTreeMap;

use dicewright::prob::{Comparison, Cumulative, Distribution, Meter, Moments, Tally, Weight};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{odds, seeded};

/// Uniform, dense, spaced and sparse dice, short and long: each takes a different method.
fn die() -> impl Strategy<Value = Tally> {
    let weighted = |faces: Vec<(i64, u64)>| {
        faces.into_iter().map(|(face, ways)| (face, Weight::from(ways))).collect::<Tally>()
    };
    let uniform = (-9..9i64, 1..40i64, 1..4i64, 1..3u64)
        .prop_map(|(low, n, step, ways)| (0..n).map(|i| (low + i * step, ways)).collect());
    let faces = prop_oneof![
        uniform,
        vec((-6..7i64, 1..5u64), 1..8),
        vec((-50..50i64, 1..u64::MAX), 30..160),
        vec((-9999..9999i64, 1..5u64), 1..5)
    ];
    faces.prop_map(weighted)
}

fn every_pair(a: &Tally, b: &Tally, join: impl Fn(i64, i64) -> i64) -> Tally {
    a.iter().flat_map(|(x, u)| b.iter().map(|(y, v)| (join(*x, *y), u * v)).collect::<Vec<_>>()).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn convolution_is_the_sum_of_every_pair(a in die(), b in die()) {
        prop_assert_eq!(a.convolve(&b, &Meter::silent()).unwrap(), every_pair(&a, &b, |x, y| x + y));
    }

    #[test]
    fn a_power_is_repeated_addition(die in die(), count in 0..7u64) {
        let plain = (0..count).fold(Tally::single(0, Weight::ONE), |sum, _| every_pair(&sum, &die, |x, y| x + y));
        prop_assert_eq!(die.power(count, &Meter::silent()).unwrap(), plain);
    }

    #[test]
    fn merges_agree_with_every_pair(a in die(), b in die()) {
        let (first, second, meter) = (Distribution::from(a.clone()), Distribution::from(b.clone()), Meter::silent());
        prop_assert_eq!(first.highest_with(&second, &meter).unwrap(), every_pair(&a, &b, i64::max).into());
        prop_assert_eq!(first.lowest_with(&second, &meter).unwrap(), every_pair(&a, &b, i64::min).into());
        prop_assert_eq!(first.against(&second, &meter).decide(Comparison::Greater), every_pair(&a, &b, |x, y| (x > y).into()).into());
        prop_assert_eq!(first.against(&second, &meter).decide(Comparison::Equal), every_pair(&a, &b, |x, y| (x == y).into()).into());
    }

    #[test]
    fn dense_products_agree_with_every_pair(a in die(), b in die()) {
        let expected = every_pair(&a, &b, |x, y| x * y);
        let bounds = (expected[0].0, expected[expected.len() - 1].0);
        let product = Distribution::from(a).combine_within(&b.into(), bounds, &Meter::silent(), |x, y| Ok(x * y));
        prop_assert_eq!(product.unwrap(), expected.into());
    }

    #[test]
    fn a_rolled_count_is_a_mixture_of_sums(die in die(), counts in vec((0..7i64, 1..u64::MAX), 1..5)) {
        let counts = Distribution::from(counts.into_iter().map(|(count, ways)| (count, ways.into())).collect::<Tally>());
        let (die, meter) = (Distribution::from(die), Meter::silent());
        prop_assert_eq!(die.sum_of_rolled(&counts, &meter), counts.then(|count| die.sum_of(*count as u64, &meter)));
    }

    /// Weights of many words take the fold's long arithmetic, and the keep has a method of its own to compare with.
    #[test]
    fn the_fold_agrees_with_a_keep(faces in vec((1..9i64, 1..1u64 << 40), 1..6), dice in 1..9u8, more in 1..9u8, kept in 1..9u8) {
        let die: Vec<_> = faces.iter().map(|(face, copies)| format!("{face}:{copies}")).collect();
        let die = format!("d{{{}}}", die.join(","));
        let folded = odds(&format!("{{{dice}{die}, {more}{die}}}kh{kept}"));
        prop_assert_eq!(folded.distribution, odds(&format!("{}{die}kh{kept}", dice + more)).distribution);
    }

    #[test]
    fn running_totals_agree_with_adding_up(die in die(), percent in 0..=100u64, sigmas in 1..4u32) {
        let rows = Cumulative::from(Distribution::from(die.clone()));
        let upto = |row: usize| die[..row].iter().map(|(_, ways)| ways).sum::<Weight>();
        for row in 0..=die.len() {
            prop_assert_eq!(rows.ways_in(0..row), upto(row));
        }
        let reached = (0..die.len()).find(|row| upto(row + 1) * 100u8 >= die.total() * percent);
        prop_assert_eq!(Some(rows.row_reaching(percent, 100)), reached);
        let moments = Moments::of(&rows);
        let is_inside = |row: &usize| (&moments.mean - dashu_int::IBig::from(die[*row].0)).sqr() <= moments.variance() * Weight::from(sigmas * sigmas);
        prop_assert!(rows.rows_in_band(&moments, sigmas).eq((0..die.len()).filter(is_inside)));
    }

    #[test]
    fn keeps_agree_with_sorting_every_roll(
        faces in vec(-3..9i64, 1..6),
        count in 0..6usize,
        keeps in vec((prop::sample::select(vec!["kh", "kl", "km", "dh", "dl"]), 0..6usize), 1..3),
    ) {
        let mut expected = BTreeMap::<i64, Weight>::new();
        for roll in 0..faces.len().pow(count as u32) {
            let mut dice: Vec<_> = (0..count as u32).map(|die| faces[roll / faces.len().pow(die) % faces.len()]).collect();
            dice.sort_unstable();
            for (keep, n) in &keeps {
                let (n, rest) = ((*n).min(dice.len()), dice.len().saturating_sub(*n));
                dice = match *keep {
                    "kh" => &dice[rest..],
                    "kl" => &dice[..n],
                    "dh" => &dice[..rest],
                    "dl" => &dice[n..],
                    _ => &dice[rest.div_ceil(2)..][..n],
                }.to_vec();
            }
            *expected.entry(dice.iter().sum()).or_default() += 1u8;
        }
        let listed: Vec<_> = faces.iter().map(i64::to_string).collect();
        let keeps: String = keeps.iter().map(|(keep, n)| format!("{keep}{n}")).collect();
        let source = format!("{count}d{{{}}}{keeps}", listed.join(","));
        prop_assert_eq!(odds(&source).distribution, expected.into_iter().collect::<Tally>().into(), "{}", source);
    }
}

#[test]
fn a_thousand_dice_have_every_way_counted() {
    let sum = odds("1000d6").distribution;
    assert_eq!(*sum.denominator(), Weight::from(6u8).pow(1000));
    assert!(!sum.is_cut());
    assert_eq!(Moments::of(&sum).variance().to_string(), "8750/3");
    assert_eq!(sum, odds("400d6 + 600d6").distribution);
}
