//! Runs `tests/cases/*.jsonl` through the command line. `docs/architecture.md` gives their format.

use std::collections::HashMap;

use dicewright::prob::{Fraction, Weight};
use serde_json::Value;

use crate::support::{command, fraction};

/// A string asks for that exact fraction, a number for a close value.
fn agrees(got: &Value, want: &Value) -> bool {
    let exact = |value: &Value| value.as_str().map(fraction).or(value.as_i64().map(Fraction::from));
    let float = |value: &Value| {
        exact(value).map_or(value.as_f64().unwrap_or(f64::NAN), |exact| exact.to_f64().value())
    };
    if want == "infinite" || want.is_null() {
        got == want
    } else if want.is_string() {
        exact(got) == exact(want)
    } else {
        (float(got) - float(want)).abs() <= 1e-9 * float(want).abs().max(1.0)
    }
}

fn check_output(id: &str, got: &Value, want: &Value, may_round: bool) {
    let weight = |value: &Value| value.as_str().unwrap().parse::<Weight>().unwrap();
    let name = |outcome: &Value| outcome.as_str().map_or(outcome.to_string(), str::to_owned);
    let outcomes = got["outcomes"].as_array().unwrap();
    let weights: HashMap<_, _> = outcomes.iter().map(|pair| (name(&pair[0]), weight(&pair[1]))).collect();
    let (denominator, unresolved) = (weight(&got["denominator"]), weight(&got["unresolved"]));
    assert_eq!(weights.values().sum::<Weight>() + &unresolved, denominator, "{id}: the weights must add up");
    let is_rounded = got["rounded"] == true;
    assert!(may_round || !is_rounded, "{id}: it is rounded");
    assert!(
        unresolved * 10u64.pow(if is_rounded { 9 } else { 12 }) <= denominator,
        "{id}: too much is unresolved"
    );

    let ways = |outcome: &str| weights.get(outcome).cloned().unwrap_or_default();
    for (key, wanted) in want.as_object().unwrap() {
        let entries = wanted.as_object().into_iter().flatten();
        match key.as_str() {
            "label" => assert_eq!(&got[key], wanted, "{id}"),
            "mean" | "variance" => {
                assert!(agrees(&got[key], wanted), "{id}: {key} is {}, not {wanted}", got[key])
            }
            "parts" => {
                let means = got[key].as_array().unwrap().iter().map(|part| &part["mean"]);
                assert_eq!(means.len(), wanted.as_array().unwrap().len(), "{id}: the number of parts");
                means
                    .zip(wanted.as_array().unwrap())
                    .for_each(|(mean, wanted)| assert!(agrees(mean, wanted), "{id}: {mean} is not {wanted}"));
            }
            "min" => assert!(agrees(&outcomes[0][0], wanted), "{id}: min"),
            "max" => assert!(agrees(&outcomes[outcomes.len() - 1][0], wanted), "{id}: max"),
            "ways" => entries.for_each(|(outcome, wanted)| {
                assert_eq!(ways(outcome), weight(wanted), "{id}: ways to {outcome}")
            }),
            "p" => entries.for_each(|(outcome, wanted)| {
                let chance = Fraction::from_parts(ways(outcome).into(), denominator.clone());
                assert!(
                    agrees(&chance.to_string().into(), wanted),
                    "{id}: P({outcome}) is {chance}, not {wanted}"
                );
            }),
            other => panic!("{id}: unknown field {other}"),
        }
    }
}

fn check_file(cases: &str) {
    assert!(!cases.is_empty());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let id = case["id"].as_str().unwrap();
        let dialect = case["dialect"].as_str().map_or(Vec::new(), |dialect| vec!["--dialect", dialect]);
        let may_round = case["rounded"] == true;
        let rest: &[&str] = if may_round { &["--json", "--rounded"] } else { &["--json"] };
        let ask = |source: &Value| {
            let run = command(&[&dialect[..], rest].concat(), source.as_str().unwrap().as_bytes());
            (serde_json::from_slice::<Value>(&run.stdout).unwrap_or_else(|_| panic!("{id}: {run:?}")), run)
        };
        let (mut reply, run) = ask(&case["source"]);
        if case["repaired"] == true {
            assert!(
                run.status.code() == Some(1) && reply["error"]["fix"].is_string(),
                "{id}: expected a repair"
            );
            reply = ask(&reply["error"]["fix"]).0;
        }
        if case["error"] == true {
            assert!(
                run.status.code() == Some(1) && reply["error"]["message"].is_string(),
                "{id}: expected an error"
            );
            continue;
        }
        let got = reply["outputs"].as_array().unwrap_or_else(|| panic!("{id}: {reply}"));
        let wanted = case["outputs"].as_array().unwrap();
        assert_eq!(got.len(), wanted.len(), "{id}: the number of results");
        got.iter().zip(wanted).for_each(|(got, want)| check_output(id, got, want, may_round));
    }
}

#[test]
fn notation() {
    check_file(include_str!("../cases/notation.jsonl"));
}

#[test]
fn programs() {
    check_file(include_str!("../cases/programs.jsonl"));
}

#[test]
fn anydice() {
    check_file(include_str!("../cases/anydice.jsonl"));
}

#[test]
fn dialects() {
    check_file(include_str!("../cases/dialects.jsonl"));
}

#[test]
fn macros() {
    check_file(include_str!("../cases/macros.jsonl"));
}

#[test]
fn cliffs() {
    check_file(include_str!("../cases/cliffs.jsonl"));
}

#[test]
fn games() {
    check_file(include_str!("../cases/games.jsonl"));
}

#[test]
fn words_and_repairs() {
    check_file(include_str!("../cases/typed.jsonl"));
}
