//! What the calculator and the command say of games, tuples and rounded results.

use std::sync::Arc;

use dicewright::chart::Picture;
use dicewright::job::roll::*;
use dicewright::link::{PageLink, RollLink, RollSetting};
use dicewright::notation::Source;
use dicewright::report::calculator::{Beat, Subject};
use dicewright::report::{Block, Topic};

use crate::support::{ask, assert_says, command, run};

const PIG: &str = "def turn(total) = if total >= 100 then total
else best(\"hold\": total, \"roll\": let r = d6 in if r = 1 then 0 else turn(total + r))\nturn(0)";

const YAHTZEE: &str = "def turn(p, left) = if left = 0 then largest_set(p) = 5
else best(kept in subsets(p): turn({kept, (5 - size(kept))d6}, left - 1))\nturn(5d6, 2)";

fn subject(text: &str) -> Subject {
    Subject { label: "Line".to_owned(), series: 0, source: Arc::new(text.into()), output: 0 }
}

fn explain(text: &str) -> Explain {
    Explain(subject(text), 0)
}

fn lines(blocks: &[Block]) -> Vec<String> {
    blocks.iter().flat_map(Block::plain_lines).collect()
}

fn advice(text: &str, typed: &[&str]) -> Vec<String> {
    lines(&ask(&Advise(explain(text), typed.iter().map(ToString::to_string).collect())).blocks)
}

#[test]
fn a_threshold_is_a_sentence() {
    assert_eq!(lines(&ask(&explain(PIG)).blocks), ["Take roll while total is below 20, then hold."]);
    assert_eq!(lines(&ask(&explain("best(\"sword\": d8, \"axe\": d12)")).blocks), ["Always take axe."]);
}

#[test]
fn a_choice_on_two_numbers_is_a_map() {
    let plan = ask(&explain("let a = d3\nlet b = d3\nbest(\"first\": a, \"second\": b)"));
    let Block::Chart { picture: Picture::Heat(map), .. } = &plan.blocks[1] else { panic!("{plan:?}") };
    let row = |row: usize| map.cells[row].iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>();
    assert_eq!([row(0), row(2)], [["first", "second", "second"], ["first"; 3]]);
}

#[test]
fn the_options_of_a_situation_are_ranked_with_their_costs() {
    assert!(advice(PIG, &["26"])[4].starts_with("Best play never comes"));
    assert_eq!(advice(PIG, &["26"])[2..4], ["hold | 26 | nothing", "roll | 25 | 1"]);
    assert_eq!(advice(PIG, &["1"])[0], "With total = 1, take roll.", "best play never comes here");
    let ranked = advice(YAHTZEE, &["2 5 5 3 5", "1"]);
    assert_eq!(ranked[0], "With p = {5, 5, 5, 3, 2}, left = 1, take kept = {5, 5, 5}.");
    assert_eq!(ranked[2], "kept = {5, 5, 5} | 2.778% | nothing");
    let wrong = ask(&Advise(explain(YAHTZEE), vec!["five".to_owned(), "1".to_owned()]));
    assert!(wrong.errors[0].is_some() && wrong.errors[1].is_none() && wrong.blocks.is_empty());
}

#[test]
fn the_table_of_a_strategy_is_searched_and_exported() {
    let found = |search: &str| ask(&Situations(explain(YAHTZEE), search.to_owned(), 0..5)).window.unwrap().1;
    assert_eq!(["", "left = 1", "LEFT=2, p={6, 6, 6, 6, 1}", "nothing"].map(found), [504, 252, 1, 0]);
    let file = ask(&StrategyFile(explain(PIG), "total=21".to_owned())).value;
    assert!(file.ends_with("total,Take,Mean,Approximate\r\n21,hold,21,no\r\n"), "{file:?}");
}

#[test]
fn a_game_is_played_out_with_best_play() {
    for seed in 0..20 {
        let story = ask(&AboutLines::new(vec![subject(PIG)], |lines| Play::new(lines, seed)).unwrap())
            .remove(0)
            .value;
        let faces = story
            .beats
            .iter()
            .filter_map(|beat| if let Beat::Toss(toss) = beat { Some(toss.total) } else { None });
        let (is_lost, total) = (faces.clone().any(|face| face == 1), faces.sum::<i64>());
        assert_eq!(story.result, if is_lost { 0 } else { total }.to_string());
        assert_eq!(story.beats[0], Beat::State("turn(0)".to_owned()));
        assert!(
            is_lost
                || (20..26).contains(&total)
                    && matches!(story.beats.last(), Some(Beat::Choice(text)) if text.ends_with("**hold**."))
        );
    }
}

#[test]
fn a_tuple_has_a_heat_map_and_a_chart_of_each_part() {
    let report = run(Topic::Results("Both: let r = d4 in (roll: r, high: r > 3)".to_owned()));
    assert_says(&report, &["Both: roll averages 2.5 and high has a chance of 25%."]);
    assert_eq!(
        report.answer.iter().filter_map(Block::chart_label).collect::<Vec<_>>(),
        ["Joint odds: Both", "Both: roll", "Both: high"]
    );
}

#[test]
fn a_long_table_of_tuples_names_each_row() {
    let table = ask(&AboutLine::new(subject("(d30, d30)"), |line| Rows {
        line,
        start: 600,
        count: 2,
        fractions: true,
        in_full: false,
    }));
    assert_eq!(
        lines(&[Block::Table { label: String::new(), sheet: table.sheet("") }])[1..],
        ["(21, 1) | 1/900 | 1", "(21, 2) | 1/900 | 1"]
    );
}

#[test]
fn a_rounded_result_says_so_unless_its_link_forbids_rounding() {
    let label = |source: Source| ask(&Overview { source }).remove(0).label;
    assert_eq!(label("4000d6".into()), "4000d6 (rounded)");
    assert!(ask(&Methods("4000d6".into(), vec![0])).sentence().starts_with("Rounded"));
    assert!(ask(&EveryRow { line: "4000d6".into() }).contains("Ways, rounded down"));
    let (link, problems) = RollLink::from_fragment("#/roll?v=1&q=4000d6&exact=1&find=hold");
    assert_eq!(
        (label(link.to_source()).as_str(), link.setting(RollSetting::Find), problems.len()),
        ("4000d6", "hold", 0)
    );
}

#[test]
fn an_infinite_mean_is_never_a_sum_so_far() {
    let figures = ask(&Overview { source: "def pot = if d2 = 1 then 1 else 2 * pot\npot".into() })
        .remove(1)
        .figures
        .unwrap()
        .unwrap();
    assert_eq!([figures.mean.long(), figures.standard_deviation], ["infinite", "infinite"]);
}

#[test]
fn advice_on_a_definition_comes_with_the_next_result() {
    let answers = dicewright::calculate("let p = 1/6\nchance(p)\nd6", &Default::default()).unwrap();
    assert_eq!(answers[0].notes()[0].message, "`1/6` is 0 here, since `/` rounds down.");
    assert_eq!(answers[1].notes(), []);
}

#[test]
fn the_command_prints_strategies_and_tuples() {
    let text = |arguments: &[&str]| String::from_utf8(command(arguments, b"").stdout).unwrap();
    let reroll = "let r = d4\nbest(\"keep\": r, \"again\": d4)";
    let json: serde_json::Value = serde_json::from_str(&text(&["--strategy", "--json", reroll])).unwrap();
    let options = serde_json::json!([{"name": "keep", "mean": "1"}, {"name": "again", "mean": "5/2"}]);
    assert_eq!(
        json["outputs"][0]["strategy"][0],
        serde_json::json!({"situation": {"r": 1}, "take": "again", "options": options})
    );
    insta::assert_snapshot!(text(&["--strategy", reroll]) + &text(&["2d{\"hit\", \"hit+surge\"}"]));
}
