//! The output of `--json`. Programs read it, so fields may be added but never renamed or removed.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::calculate::{Answer, CountedLine};
use crate::eval::Outcome;
use crate::notation::Diagnostic;
use crate::prob::Fraction;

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
    #[serde(serialize_with = "in_decimal")]
    outcomes: &'a Answer,
}

/// Writes one weight at a time, since the digits of all of them can be far larger than the result itself.
fn in_decimal<S: Serializer>(answer: &&Answer, serializer: S) -> Result<S::Ok, S::Error> {
    let value = |outcome| match outcome {
        Outcome::Whole(number) => json!(number),
        Outcome::YesNo(is_yes) => json!(u8::from(is_yes)),
        Outcome::Fraction(_) | Outcome::Name(_) => json!(outcome.to_string()),
    };
    serializer.collect_seq(answer.outcomes().map(|(outcome, ways)| (value(outcome), ways.to_string())))
}

pub(super) fn write_outputs(
    out: &mut impl Write,
    elapsed: Duration,
    outputs: Vec<CountedLine>,
) -> io::Result<()> {
    let answers: Vec<_> = outputs.into_iter().map(Answer::new).collect();
    let document = Document {
        elapsed_ms: elapsed.as_secs_f64() * 1000.0,
        outputs: answers.iter().map(as_json).collect(),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}

fn as_json(answer: &Answer) -> JsonAnswer<'_> {
    // An exact figure is a fraction in a string, and an approximate one is a number.
    let figure = |value: Option<Fraction>| match value {
        None => Value::Null,
        Some(value) if answer.has_exact_moments() => json!(value.to_string()),
        Some(value) => json!(value.to_f64().value()),
    };
    JsonAnswer {
        label: answer.label(),
        mean: figure(answer.mean()),
        variance: figure(answer.variance()),
        denominator: answer.denominator().to_string(),
        unresolved: answer.unresolved().to_string(),
        notes: answer.notes().iter().map(|note| note.message.as_str()).collect(),
        outcomes: answer,
    }
}

pub(super) fn write_error(out: &mut impl Write, error: &Diagnostic, source: &str) -> io::Result<()> {
    let place = error.span.in_characters(source);
    writeln!(
        out,
        "{}",
        json!({"error": {"message": error.message, "start": place.start, "end": place.end, "hint": error.hint}})
    )
}
