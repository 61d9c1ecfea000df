//! Reports in general, and the pages on advantage and exploding dice.

use dicewright::chart::Picture;
use dicewright::link::{PageLink, Route, Settings};
use dicewright::report::{Block, Topic, lit_cells};
use proptest::prelude::*;
use proptest::sample::select;

use crate::charts::draw;
use crate::support::{ask, assert_says, page, run, seeded};

#[test]
fn advantage() {
    let report = page("#/advantage");
    assert_says(
        &report,
        &[
            "11 or more on a d20 from 50% to 75%, as good as a flat +5. Disadvantage drops it to 25%.",
            "A natural 1 | 1/20 (5%) | 1/400 (0.25%) | 39/400 (9.75%)",
            "Mean of the die | 21/2 = 10.5 | 553/40 = 13.825 | 287/40 = 7.175",
            "20 | 5.000% | 9.750% | 0.2500% | +0.95",
            "20 | 39 | 362 to 400",
            "Best of 2d6 averages 161/36 ≈ 4.4722, against 4.5 for d6+1.",
            "Lowest of 2d6 averages 91/36 ≈ 2.5278, against 2.5 for d4.",
        ],
    );
    let Block::Linked { charts, .. } = &report.panels[0].blocks[1] else { panic!("no matrix") };
    for value in 1..=20 {
        let Picture::Heat(matrix) = charts[0].1.clone().lit(value) else { panic!("no matrix") };
        assert_eq!(matrix.cells.iter().flatten().filter(|cell| cell.is_lit).count() as i64, 2 * value - 1);
    }
    assert_says(
        &page("#/advantage?sides=6&dice=3&modifier=2&target=8&seed=1"),
        &[
            "best of 3 lifts the chance of 8 or more on a d6+2 from 16.7% to 42.1%",
            " of 216, which is marked",
        ],
    );
}

#[test]
fn exploding() {
    assert_says(
        &page("#/exploding"),
        &[
            "A d6 averages 3.5. Exploding lifts that to 4.2, penetrating to 4, and a backstab to 4.75.",
            "d4 | 5/2 = 2.5 | 10/3 ≈ 3.3333 | 3 | 4",
            "d8 | 9/2 = 4.5 | 36/7 ≈ 5.1429 | 5 | 17/3 ≈ 5.6667",
            "d12 | 13/2 = 6.5 | 78/11 ≈ 7.0909 | 7 | 38/5 = 7.6",
            "2d4 averages 8, where a penetrating d12 averages 7 and two penetrating d6 average 8.",
            "Dagger | 3.3333 | 4 | 18.75% | 3",
            "Dagger is likelier than Short sword to reach 6 (18.8% against 16.7% at 6).",
        ],
    );
}

#[test]
fn the_printed_formulas_give_the_computed_means() {
    for n in 3..=20 {
        let formulas = [(n + 1, 2), (n * n + n, 2 * n - 2), (n + 2, 2), (n * n + n - 4, 2 * n - 4)];
        let means = formulas.map(|(above, below)| {
            dicewright::prob::format::exact(&crate::support::fraction(&format!("{above}/{below}")))
                .replace('\u{a0}', " ")
        });
        let rows = ["(n + 1) / 2", "(n² + n) / (2n − 2)", "n / 2 + 1", "(n² + n − 4) / (2n − 4)"]
            .iter()
            .zip(means)
            .map(|(formula, mean)| format!("{formula} | {mean}\n"));
        assert_says(
            &page(&format!("#/exploding?sides={n}")),
            &rows.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn every_bad_field_gets_its_own_message() {
    let report = page("#/advantage?sides=1000&modifier=two&view=sideways");
    let errors: Vec<_> = report.errors.iter().map(|(name, message)| format!("{name}: {message}")).collect();
    assert_eq!(
        errors,
        [
            "sides: Enter a whole number from 2 to 100.",
            "modifier: Enter a whole number from -1,000 to 1,000.",
            "view: “sideways” is not one of the choices."
        ]
    );
    assert_eq!(report.fields(), page("#/advantage").fields());
    assert!(page("#/exploding?weapons=4d6kj3").errors[0].1.contains("Did you mean `kh3`?"));
    assert!(page("#/duel?set=custom&faces1=1 2 x").errors[0].1.contains("“x” is not a whole number"));
}

#[test]
fn linked_charts_count_the_cells_of_an_outcome() {
    let report = page("#/advantage");
    let mut blocks = report.answer.iter().chain(report.panels.iter().flat_map(|panel| &panel.blocks));
    let Some(Block::Linked { charts, .. }) = blocks.find(|block| matches!(block, Block::Linked { .. }))
    else {
        panic!("there are no linked charts")
    };
    let Picture::Heat(grid) = &charts[0].1 else { panic!("the first chart is not a grid") };
    assert_eq!(lit_cells(grid, 20), "20 comes up in 39 of the 400 cells.");
}

#[test]
fn a_bad_value_gets_a_notice_while_its_field_is_folded_away() {
    let mut settings = Settings::opening(Route::Exploding);
    let report = run(Topic::Page(settings.clone()));
    let panel = report.panels.iter().find(|panel| !panel.fields().is_empty()).unwrap();
    let name = panel.fields()[0];
    settings.set(name, "purple");
    let report = run(Topic::Page(settings.clone()));

    settings.set_open(&panel.id, panel.starts_open, true);
    assert_eq!(report.stray_errors(&settings), [""; 0]);
    settings.set_open(&panel.id, panel.starts_open, false);
    let cause = &report.errors[0].1;
    assert_eq!(report.stray_errors(&settings), [format!("The setting “{name}” is not valid. {cause}")]);
}

fn settings() -> impl Strategy<Value = Settings> {
    let routes = Route::EVERY.iter().copied().filter(|route| ![Route::Roll, Route::Penney].contains(route));
    let values =
        "|0|1|2|3|5|20|-1|100|99999999999999999999|x|custom|worst|backstab|d6|0.5%|100%|0%|é*`|1 1|+20";
    let change = (any::<prop::sample::Index>(), select(values.split('|').collect::<Vec<_>>()));
    (select(routes.collect::<Vec<_>>()), prop::collection::vec(change, 0..8)).prop_map(|(route, changes)| {
        let (mut settings, params) = (Settings::opening(route), route.params().collect::<Vec<_>>());
        changes.into_iter().for_each(|(param, value)| settings.set(param.get(&params).name, value));
        settings
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_settings_give_a_report_that_travels_and_draws(settings in settings()) {
        prop_assert_eq!(Settings::from_fragment(&settings.to_fragment(0)), (settings.clone(), Vec::new()));
        let topic = Topic::Page(settings);
        let report = ask(&topic);
        // A float that is not a number equals nothing, so the reports are compared as they print.
        prop_assert_eq!(format!("{report:?}"), format!("{:?}", run(topic)));
        prop_assert!(matches!(report.answer[0], Block::Lead(_)));
        for block in report.answer.iter().chain(report.panels.iter().flat_map(|panel| &panel.blocks)) {
            if let Block::Chart { picture, .. } = block {
                prop_assert!(draw(picture, 320).0.width > 0.0);
            }
        }
    }
}
