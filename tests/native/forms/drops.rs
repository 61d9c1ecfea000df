use proptest::prelude::*;

use super::*;
use crate::support::{assert_says, page, seeded};

#[test]
fn the_opening_banner_has_the_specified_figures() {
    let report = page("#/drops");
    assert_says(
        &report,
        &[
            "2 copies within 200 pulls is 68.97%. On average it takes 166.24 pulls.",
            "Certain | 330 | 52,800",
            "You were unlucky",
        ],
    );
    assert_eq!(Opened::from(&report.answer).percent("Within 200 pulls"), "68.97%");
}

#[test]
fn a_plain_drop_can_be_very_rare() {
    for (rate, pulls, half) in [
        ("1/5000", "5,000", "3,466"),
        ("0.02", "5,000", "3,466"),
        ("1%20in%203,000,000", "3,000,000", "2,079,442"),
    ] {
        let report = page(&format!(
            "#/drops?rate={rate}&soft=none&hard=none&featured=100&copies=1&pulls={pulls}&cost=none&took=1"
        ));
        let lead = format!("1 copy within {pulls} pulls is 63.2");
        assert_says(
            &report,
            &[&lead, &format!("it takes {pulls}.00 pulls"), &format!("50% | {half}\n"), "You were lucky"],
        );
    }
}

#[derive(Clone, Copy, Debug)]
struct Banner {
    one_in: i64,
    /// The first raised pull, and the rise in percent.
    soft: Option<(i64, i64)>,
    hard: Option<i64>,
    featured: i64,
    has_guarantee: bool,
    is_guaranteed: bool,
    pity: i64,
    copies: i64,
}

impl Banner {
    /// The chance to have every copy after each number of pulls, from 0 until it is all but certain.
    fn by_pulls(&self) -> Vec<f64> {
        let has_pity = self.soft.is_some() || self.hard.is_some();
        let pull = |&(copies, since, is_sure): &(i64, i64, bool)| {
            let rise =
                self.soft.map_or(0.0, |(first, step)| ((since + 2 - first).max(0) * step) as f64 / 100.0);
            let win =
                if self.hard == Some(since + 1) { 1.0 } else { (1.0 / self.one_in as f64 + rise).min(1.0) };
            let featured = if is_sure { 1.0 } else { self.featured as f64 / 100.0 };
            let ways = [
                ((copies, since + i64::from(has_pity), is_sure), 1.0 - win),
                ((copies + 1, 0, false), win * featured),
                ((copies, 0, self.has_guarantee), win * (1.0 - featured)),
            ];
            then(
                &ways.iter().map(|way| way.1).enumerate().filter(|(_, chance)| *chance > 0.0).collect(),
                |way| certain(ways[*way].0),
            )
        };
        let mut odds = certain((0, self.pity, self.has_guarantee && self.is_guaranteed));
        let mut done = vec![0.0];
        while odds.values().sum::<f64>() > 1e-13 {
            odds = then(&odds, pull);
            odds.retain(|(copies, ..), _| *copies < self.copies);
            done.push(1.0 - odds.values().sum::<f64>());
        }
        done
    }
}

fn banners() -> impl Strategy<Value = Banner> {
    let pity = (prop::option::of((4..12i64, 1..40i64)), prop::option::of(4..20i64), 0..4i64);
    (3..40i64, pity, prop::sample::select(vec![37, 50, 100]), any::<[bool; 2]>(), 1..4i64).prop_map(
        |(one_in, (soft, hard, pity), featured, [has_guarantee, is_guaranteed], copies)| Banner {
            one_in,
            soft,
            hard,
            featured,
            has_guarantee,
            is_guaranteed,
            pity,
            copies,
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_chances_are_those_of_pulling_one_at_a_time(banner in banners(), pulls in 0..400usize) {
        let text = |number: Option<i64>| number.map_or("none".to_owned(), |number| number.to_string());
        let report = filled_in(Route::Drops, &[
            ("rate", format!("1/{}", banner.one_in)),
            ("soft", text(banner.soft.map(|soft| soft.0))),
            ("step", text(banner.soft.map(|soft| soft.1))),
            ("hard", text(banner.hard)),
            ("featured", format!("{}%", banner.featured)),
            ("guarantee", flag(banner.has_guarantee)),
            ("guaranteed", flag(banner.is_guaranteed)),
            ("pity", banner.pity.to_string()),
            ("copies", banner.copies.to_string()),
            ("pulls", pulls.to_string()),
        ]);
        let (mut opened, done, label) = (Opened::from(&report.answer), banner.by_pulls(), format!("Within {pulls} pulls"));
        assert_near(opened.mean(&label), done.get(pulls).copied().unwrap_or(1.0));
        let Block::Lead(lead) = &report.answer[0] else { panic!("no lead") };
        let figure = |place: usize| lead.split("**").nth(place).unwrap().trim_matches(['%', '>']).replace(',', "").parse().unwrap_or(0.0);
        prop_assert!((figure(1) - 100.0 * opened.mean(&label)).abs() < 0.0051, "{lead}");
        prop_assert!((figure(3) - done.iter().map(|done| 1.0 - done).sum::<f64>()).abs() < 0.0051, "{lead}");
        for mark in [50, 90, 99] {
            let needed = done.iter().position(|done| done + 1e-11 >= f64::from(mark) / 100.0).unwrap();
            assert_says(&report, &[&format!("{mark}% | {} |", dicewright::prob::format::grouped(needed))]);
        }
    }
}
