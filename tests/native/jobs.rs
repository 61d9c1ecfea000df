//! The calculator's figures, as its jobs give them.

use std::cell::Cell;

use dicewright::job::roll::*;
use dicewright::job::{Engine, Job};
use dicewright::prob::{Meter, Tail};

use crate::support::run;

fn figures(source: &str) -> Figures {
    run(Overview { source: source.into() }).remove(0).figures.unwrap().unwrap()
}

#[test]
fn summaries() {
    assert_eq!(
        ["d6", "d20", "2d6", "d{1,9}"].map(|source| figures(source).median),
        ["3 and 4", "10 and 11", "7", "1 and 9"]
    );
    assert_eq!(
        ["d6", "3d6", "d20 + d4"].map(|source| figures(source).mode),
        ["all equal", "10 and 11", "5 to 21"]
    );
    assert_eq!(
        ["max(1, 1d6-1)", "2d4p>=3", "2d6!!kh1"].map(|source| figures(source).mean.long()),
        ["8/3 ≈\u{a0}2.6667", "8", "≈ 5.8"]
    );
    assert_eq!(
        ["d6!", "8d4!kh4", "5"].map(|source| figures(source).range),
        ["1 to no limit", "4 to 16", "5"]
    );
    assert_eq!(figures("d100").percentiles, [5, 10, 25, 75, 90, 95]);
    assert_eq!(figures("3d6 >= 10").yes.unwrap().percent(), "62.5%");
    assert!(figures("d6!").unresolved.is_some() && figures("d6").unresolved.is_none());
}

#[test]
fn sigma_bands_hold_their_exact_share() {
    let bands = |source| {
        figures(source)
            .bands
            .iter()
            .map(|band| (band.low, band.high, band.share.percent()))
            .collect::<Vec<_>>()
    };
    assert_eq!(bands("2d6"), [(5, 9, "66.7%".into()), (3, 11, "94.4%".into()), (2, 12, "100%".into())]);
    // The standard deviation of four coins is exactly 1, so the edges are outcomes.
    assert_eq!(bands("4d{0,1}")[0], (1, 3, "87.5%".into()));
}

#[test]
fn table_rows() {
    let row = |source: &str, start, fractions, in_full| {
        run(Rows { line: source.into(), start, count: 1, fractions, in_full }).1.remove(0)
    };
    let hit_points = row("100 + 19d{20..30}", 98, false, false);
    assert_eq!((hit_points.outcome, hit_points.ways.as_str()), (578, "1,716,012,478,586,176,034"));
    let eight = row("2d6", 6, true, false);
    assert_eq!(
        [eight.exactly, eight.at_least, eight.at_most, eight.one_in, eight.weighted],
        ["5/36", "5/12", "13/18", "7.2", "10/9"]
    );
    assert_eq!(row("1000d6", 0, false, false).exactly, "7.059e-777%");
    assert_eq!(row("1000d6", 2500, false, true).ways.replace(',', "").len(), 777);
}

#[test]
fn targets_both_ways() {
    let (target, chances) =
        run(Target { lines: vec!["4d6kh3".into()], tail: Tail::AtLeast, target: " 15".to_owned() });
    assert_eq!(
        (target, chances[0].in_words()),
        ("15 or more".to_owned(), "23.1%, about 1 in 4.3".to_owned())
    );
    let nearest = |source: &str, tail, chance: &str| {
        run(Nearest { lines: vec![source.into()], tail, chance: chance.to_owned() })[0]
            .iter()
            .map(|(target, _)| target.replace(|c: char| !c.is_ascii_digit(), "").parse::<i64>().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(nearest("2d6", Tail::AtLeast, "50%"), [7, 8]);
    assert_eq!(nearest("d100", Tail::AtMost, "1 in 3"), [33]);
    assert_eq!(nearest("d20", Tail::AtLeast, "0"), [20]);
    assert_eq!(nearest("d20", Tail::AtLeast, "100"), [1]);
    assert_eq!(nearest("2d6", Tail::Exactly, "1/36"), [2, 12]);
}

#[test]
fn a_d12_against_2d6() {
    let table = run(Contests { lines: vec!["d12".into(), "2d6".into()] });
    let (axe, sword) = (table[0][1].unwrap(), table[1][0].unwrap());
    assert_eq!([axe.wins, axe.ties, sword.wins].map(|chance| chance.percent()), ["41.7%", "8.33%", "50%"]);
}

#[test]
fn trials_close_on_the_exact_answer() {
    for source in ["3d6", "d100000"] {
        let report = run(Trials { line: source.into(), seed: 3, trials: 100_000 });
        let (rolls, average) = report.averages[report.averages.len() - 1];
        assert!(rolls == 100_000 && (average - report.mean).abs() < 4.0 * report.exact.normal.sigma / 316.0);
        for ((_, exact), observed) in report.exact.points.iter().zip(&report.observed) {
            assert!((observed / exact.value() - 1.0).abs() < 0.3, "{source}");
        }
    }
}

#[test]
fn wide_results_are_zoomed_and_thinned() {
    let curve = |whole_range| {
        run(Curves { lines: vec!["1000d6".into()], tail: Tail::Exactly, whole_range, pixels: 700 }).remove(0)
    };
    assert!(curve(false).is_zoomed && curve(false).points[0].0 > 3200);
    assert!(
        curve(true).is_thinned
            && curve(true).points.len() <= 700
            && curve(true).points[0].1.log10().unwrap() < -700.0
    );
}

#[test]
fn an_unchanged_line_is_not_recomputed() {
    let reports = Cell::new(0);
    let listener = |_| reports.set(reports.get() + 1);
    let (mut engine, meter) = (Engine::default(), Meter::new(&listener));
    Overview { source: "3000d6\nd4".into() }.run(&mut engine, &meter).unwrap();
    let first = meter.work();
    assert!(reports.get() > 0, "long work reports its progress");
    Overview { source: "d8\nBig: 3000d6".into() }.run(&mut engine, &meter).unwrap();
    assert!(meter.work() - first < first / 1000);
}
