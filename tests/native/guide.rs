use dicewright::link::{PageLink, RollLink, RollSetting, Route};
use dicewright::report::{Block, Report, Tile, Topic, recipes};

use crate::support::{assert_says, page, run, words};

fn answer(recipe: &str, settings: &str) -> Report {
    Report { inputs: Vec::new(), panels: Vec::new(), ..page(&format!("#/guide?recipe={recipe}{settings}")) }
}

#[test]
fn every_recipe_has_its_figure_and_works_at_both_ends_of_its_sliders() {
    let mut figures = Vec::new();
    for recipe in recipes() {
        assert_eq!(recipe.rule.matches(". ").count(), 1, "{} needs two sentences", recipe.title);
        figures.push(words(&answer(&recipe.key, "")).lines().next().unwrap().to_owned());
        for is_most in [false, true] {
            let ends = recipe
                .dials
                .iter()
                .zip('a'..)
                .map(|(dial, name)| format!("&{name}={}", if is_most { dial.most } else { dial.least }));
            assert_says(&answer(&recipe.key, &ends.collect::<String>()), &[recipe.title]);
        }
    }
    insta::assert_snapshot!(figures.join("\n"));
}

#[test]
fn the_guide_has_every_kind_of_control() {
    // Advantage hits AC 15 with +5 in 79.75% of rolls, of which 9.75% are criticals.
    assert_says(&answer("d-d-attack-with-criticals", "&f=advantage"), &["mean 8.6575"]);
    assert_says(&answer("d-d-attack-with-criticals", "&f=normal&g=yes"), &["mean 7.1"]);
    assert_says(&answer("damage-per-round-against-armour-class", "&c=d12"), &["mean 7.15"]);
    assert_eq!(page("#/guide?recipe=damage-per-round-against-armour-class&c=d6%2B").errors[0].0, "c");
}

#[test]
fn the_notations_examples_are_worked_out() {
    assert_says(
        &page("#/guide?search=RISK defender"),
        &["4d6kh3 | mean 12.2446", "let r = d20; r - r | mean 0", "hit 55%, miss 45%", "2 of 40 recipes."],
    );
}

#[test]
fn sweeps_become_tables_to_match_their_charts() {
    let source = "A: for ac in 10..12: d20 >= ac\nB: for ac in 11..13: adv(d20) >= ac\nfor n in {1,2}: if d4 > n then \"up\" else \"down\"";
    assert_says(
        &run(Topic::Results(source.to_owned())),
        &["ac | A | B\n10 | 55.00% | \n11 | 50.00% | 75.00%", "Step | up | down\nn = 1 | 75.00% | 25.00%"],
    );
}

fn tiles(search: &str) -> Vec<Tile> {
    let shelves =
        page(&format!("#/games?search={search}")).answer.into_iter().flat_map(|block| match block {
            Block::Gallery(shelves) => shelves,
            _ => Vec::new(),
        });
    shelves.flat_map(|shelf| shelf.tiles).collect()
}

#[test]
fn the_gallery_has_every_other_page_and_every_recipe_as_a_calculator() {
    let all = tiles("");
    assert_eq!(all.len(), Route::EVERY.len() - 1 + recipes().len());
    assert!(all.iter().all(|tile| !tile.pieces.is_empty() && tile.blurb.ends_with('.')));
    for recipe in recipes() {
        let link =
            RollLink::from_fragment(&all.iter().find(|tile| tile.title == recipe.title).unwrap().fragment).0;
        let outline = link.to_source().outline();
        assert!(link.has(RollSetting::Show) && outline.advice.is_empty() && outline.controls().count() <= 8);
        assert_eq!(outline.head().unwrap().title, recipe.title);
        assert_eq!(outline.head().unwrap().text, dicewright::report::prose::plain(&recipe.rule));
    }
}

#[test]
fn the_search_knows_players_words() {
    for (search, title) in [
        ("5e", "Elven Accuracy"),
        ("DnD", "Advantage and disadvantage"),
        ("d%26d 5e dpr", "Damage per round against armour class"),
        ("40k", "Warhammer to models slain"),
        ("warhammer 40,000", "Warhammer hit, wound and save"),
        ("odds of a fireball", "Save for half"),
        ("armor", "D&D attack with criticals"),
        ("pbta", "Powered by the Apocalypse"),
        ("mulligans", "A mulligan"),
        ("genshin", "Soft pity"),
    ] {
        let found = tiles(search);
        assert!(found.iter().any(|tile| tile.title == title) && found.len() < 15, "{search}");
    }
    assert_says(&page("#/games?search=**zork"), &["Nothing here is about “**zork”."]);
}

#[test]
fn the_guide_tells_of_calculators_and_of_the_other_dialects() {
    assert_says(
        &page("#/guide"),
        &[
            "output 1@2d20 | adv(d20)",
            "In Avrae, a bare !r is 1d20.",
            "A control keeps its value in the program itself",
        ],
    );
}
