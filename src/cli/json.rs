//! The output of `--json`. Programs read it, so fields may be added but never renamed or removed.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::calculate::{Answer, CountedLine};
use crate::eval::{Decision, Outcome, Ruling};
use crate::notation::Diagnostic;
use crate::prob::Fraction;
use crate::prob::game::Mean;

#[derive(Serialize)]
struct Document<'a> {
    elapsed_ms: f64,
    outputs: Vec<JsonAnswer<'a>>,
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    label: &'a str,
    mean: Value,
    variance: Value,
    denominator: String,
    unresolved: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rounded: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Value>,
    #[serde(serialize_with = "in_decimal")]
    outcomes: &'a Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategy: Option<JsonStrategy<'a>>,
}

/// It is written one situation at a time, since there can be a million.
struct JsonStrategy<'a>(Vec<Decision<'a>>);

impl Serialize for JsonStrategy<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0.iter().flat_map(|decision| (0..decision.len()).map(move |row| situation(decision, row))),
        )
    }
}

fn situation(decision: &Decision, row: usize) -> Value {
    let named = |(place, (name, outcome)): (usize, (&str, Outcome))| {
        (
            name.to_owned(),
            decision.symbols(place, &outcome).map_or_else(|| value(&outcome), |faces| json!(faces)),
        )
    };
    let situation: Map<_, _> = decision.names().zip(decision.situation(row)).enumerate().map(named).collect();
    let Ruling { take, options } = decision.ruling(row);
    let option = |(name, mean): &(String, Mean)| match mean {
        Mean::Exact(mean) => json!({"name": name, "mean": mean.to_string()}),
        Mean::Near(mean) => json!({"name": name, "mean": mean}),
    };
    json!({"situation": situation, "take": options[take].0, "options": options.iter().map(option).collect::<Vec<_>>()})
}

fn value(outcome: &Outcome) -> Value {
    match outcome {
        Outcome::Whole(number) => json!(number),
        Outcome::YesNo(is_yes) => json!(u8::from(*is_yes)),
        Outcome::Fraction(_) | Outcome::Name(_) => json!(outcome.to_string()),
        Outcome::Tuple(parts) => parts.iter().map(value).collect(),
        Outcome::Pool(dice) => dice.iter().map(|die| die.face).collect(),
    }
}

/// Writes one weight at a time, since the digits of all of them can be far larger than the result itself.
fn in_decimal<S: Serializer>(answer: &&Answer, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(answer.outcomes().map(|(outcome, ways)| (value(&outcome), ways.to_string())))
}

pub(super) fn write_outputs(
    out: &mut impl Write,
    elapsed: Duration,
    outputs: Vec<CountedLine>,
    with_strategy: bool,
) -> io::Result<()> {
    let strategies: Vec<_> =
        outputs.iter().map(|output| output.odds.as_ref()?.1.particulars.strategy.clone()).collect();
    let strategies = strategies.iter().map(|strategy| {
        with_strategy
            .then(|| JsonStrategy(strategy.as_ref().map_or(Vec::new(), |strategy| strategy.decisions())))
    });
    let answers: Vec<_> = outputs.into_iter().map(Answer::new).collect();
    let document = Document {
        elapsed_ms: elapsed.as_secs_f64() * 1000.0,
        outputs: answers.iter().zip(strategies).map(as_json).collect(),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

/// The mean and the variance. An exact figure is a fraction in a string, and an approximate one is a number.
fn moments(answer: &Answer) -> (Value, Value) {
    let figure = |value: Option<Fraction>, is_infinite: bool| match value {
        None if is_infinite => json!("infinite"),
        None => Value::Null,
        Some(value) if answer.has_exact_moments() => json!(value.to_string()),
        Some(value) => json!(value.to_f64().value()),
    };
    (
        figure(answer.mean(), answer.has_infinite_mean()),
        figure(answer.variance(), answer.has_infinite_variance()),
    )
}

fn as_json<'a>((answer, strategy): (&'a Answer, Option<JsonStrategy<'a>>)) -> JsonAnswer<'a> {
    let part = |part: &Answer| {
        let (mean, variance) = moments(part);
        json!({"label": part.label(), "mean": mean, "variance": variance})
    };
    let (mean, variance) = moments(answer);
    JsonAnswer {
        label: answer.label(),
        mean,
        variance,
        rounded: answer.is_rounded(),
        parts: answer.parts().iter().map(part).collect(),
        strategy,
        denominator: answer.denominator().to_string(),
        unresolved: answer.unresolved().to_string(),
        notes: answer.notes().iter().map(|note| note.message.as_str()).collect(),
        outcomes: answer,
    }
}

pub(super) fn write_error(
    out: &mut impl Write,
    error: &Diagnostic,
    source: &str,
    fix: Option<String>,
) -> io::Result<()> {
    let place = error.span.in_characters(source);
    let mut error =
        json!({"message": error.message, "start": place.start, "end": place.end, "hint": error.hint});
    if let Some(fix) = fix {
        error["fix"] = fix.into();
    }
    writeln!(out, "{}", json!({"error": error}))
}
