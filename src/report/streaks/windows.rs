//! The misses in a window of swings, counted and simulated.

use super::{head, legend, name};
use crate::chart::odds::{OddsChart, Series};
use crate::games::streaks::{Dealer, Model, Rules, Window};
use crate::prob::format::{self, grouped};
use crate::prob::{Chance, Curve, Meter, Tail, Weight};
use crate::report::{Block, Sheet};

const SIMULATED_WINDOWS: u32 = 20_000;

/// The counts of misses that some model gives at least this chance.
fn likely(windows: &[Window], least: f64) -> std::ops::RangeInclusive<usize> {
    let mut counts = (0..windows[0].chances.len())
        .filter(|misses| windows.iter().any(|window| window.chances[*misses].value() >= least));
    let first = counts.next().unwrap_or(0);
    first..=counts.next_back().unwrap_or(first)
}

fn at_least(window: &Window, misses: usize) -> Chance {
    match &window.exact {
        Some(exact) => Chance::of(
            &exact
                .tally()
                .iter()
                .filter(|(count, _)| *count >= misses as i64)
                .map(|(_, ways)| ways)
                .sum::<Weight>(),
            exact.denominator(),
        ),
        None => Chance::from_float(window.chances[misses..].iter().map(|chance| chance.value()).sum()),
    }
}

pub(super) fn answer(rules: Rules, windows: &[Window]) -> Vec<Block> {
    let swings = windows[0].chances.len() - 1;
    // A bad window is one that plain rolls give at most one time in ten.
    let bad = (1..=swings).find(|misses| at_least(&windows[0], *misses).value() <= 0.1).unwrap_or(swings);
    let [plain, deck, bucketed, ramp] = [0, 1, 2, 3].map(|model| at_least(&windows[model], bad).percent());
    let how_many = match swings {
        1 => "a swing".to_owned(),
        _ if bad == swings => format!("all of {swings} swings"),
        _ => format!("{bad} or more of {swings} swings"),
    };
    let lead = format!(
        "At {}, you miss {how_many} **{plain}** of the time with plain rolls: {deck} with a deck, **{bucketed}** with a bucketed deck and {ramp} on a ramp.",
        rules.miss.percent()
    );
    let curve = |window: &Window| {
        Curve::of_chances(
            &likely(windows, 1e-3).map(|misses| (misses as i64, window.chances[misses])).collect::<Vec<_>>(),
            400,
        )
    };
    let curves: Vec<_> = windows.iter().map(curve).collect();
    let series = Model::ALL.iter().zip(&curves).map(|(model, curve)| Series {
        label: name(*model),
        curve,
        index: *model as usize,
    });
    let mut plot = OddsChart { series: series.collect(), tail: Tail::Exactly, ..OddsChart::default() }.plot();
    plot.x.title = "misses in the window".to_owned();
    vec![Block::Lead(lead), Block::chart("Misses in a window", plot, legend(), None)]
}

pub(super) fn table(rules: Rules, windows: &[Window]) -> Vec<Block> {
    let cell = |window: &Window, misses: usize| {
        let fraction =
            window.exact.as_ref().map(|exact| exact.share(exact.tally().weight_of(&(misses as i64))));
        let fraction = fraction
            .filter(|fraction| !fraction.is_int())
            .map(|fraction| fraction.to_string())
            .filter(|text| text.len() <= 13);
        format!(
            "{}{}",
            window.chances[misses].percent_to(5),
            fraction.map_or(String::new(), |fraction| format!("\n{fraction}"))
        )
    };
    let rows = likely(windows, 1e-5).map(|misses| {
        (misses.to_string().into(), windows.iter().map(|window| cell(window, misses)).collect())
    });
    let variances = windows.iter().map(|window| format::float(window.variance, 4)).collect();
    let fresh = Chance::from_float(rules.ramp().window(windows[0].chances.len() - 1, true)[0]).percent_to(4);
    vec![
        Block::table(
            "The exact chance of each number of misses",
            Sheet { foot: Some(("Variance".into(), variances)), ..Sheet::new(head("Misses"), rows) },
        ),
        Block::Note(format!(
            "The window starts at a random point, and may cross a reshuffle. Counts under 0.001% in every column are left out. The ramp’s constant is irrational, so its column is computed in floating point; from a fresh start, its chance of no misses is {fresh}."
        )),
    ]
}

pub(in crate::report) fn simulated(rules: Rules, swings: usize, seed: u64, meter: &Meter) -> Vec<Block> {
    let simulate = |model: Model| {
        let (mut dealer, mut counts) = (Dealer::new(rules, model, seed), vec![0u32; swings + 1]);
        for done in 0..SIMULATED_WINDOWS as usize {
            dealer.wander();
            counts[(0..swings).filter(|_| dealer.misses()).count()] += 1;
            meter.tick(
                8 * (swings + 50),
                model as usize * SIMULATED_WINDOWS as usize + done,
                4 * SIMULATED_WINDOWS as usize,
            );
        }
        counts
    };
    let counts = Model::ALL.map(simulate);
    let worst = counts.each_ref().map(|counts| counts.iter().rposition(|count| *count > 0).unwrap_or(0));
    let best =
        counts.iter().filter_map(|counts| counts.iter().position(|count| *count > 0)).min().unwrap_or(0);
    let share = |count: u32| {
        if count == 0 {
            "none".to_owned()
        } else {
            Chance::of(&count.into(), &SIMULATED_WINDOWS.into()).percent()
        }
    };
    let rows = (best..=worst.into_iter().max().unwrap_or(0)).map(|misses| {
        (misses.to_string().into(), counts.iter().map(|counts| share(counts[misses])).collect())
    });
    let sheet = Sheet {
        foot: Some(("Worst window".into(), worst.map(|misses| misses.to_string()).into())),
        ..Sheet::new(head("Misses"), rows)
    };
    vec![
        Block::table("Simulated windows", sheet),
        Block::Note(format!(
            "Estimates: {} windows of each kind, from seed {seed}.",
            grouped(SIMULATED_WINDOWS)
        )),
    ]
}
