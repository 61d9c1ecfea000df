//! The output of `--json`. Programs read it, so fields may be added but never renamed or removed.

use std::io::{self, Write};
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Output;
use crate::notation::Diagnostic;
use crate::prob::Fraction;

#[derive(Serialize)]
struct Report<'a> {
    elapsed_ms: f64,
    outputs: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    label: &'a str,
    mean: Value,
    variance: Value,
    denominator: String,
    unresolved: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a str>,
    #[serde(serialize_with = "in_decimal")]
    outcomes: &'a Output,
}

/// One weight at a time, since the digits of all of them can be far larger than the result itself.
fn in_decimal<S: Serializer>(output: &&Output, serializer: S) -> Result<S::Ok, S::Error> {
    let Some((roll, odds)) = &output.result else { return serializer.collect_seq([(); 0]) };
    let name = |outcome: i64| match (roll.names.get(outcome as usize), odds.unit.value(outcome)) {
        (Some(name), _) => json!(name),
        (_, value) if value.is_int() => json!(outcome / odds.unit.steps() as i64),
        (_, fraction) => json!(fraction.to_string()),
    };
    serializer.collect_seq(
        odds.distribution.tally().iter().map(|(outcome, weight)| (name(*outcome), weight.to_string())),
    )
}

pub(super) fn write_outputs(out: &mut impl Write, elapsed: Duration, outputs: Vec<Output>) -> io::Result<()> {
    let report =
        Report { elapsed_ms: elapsed.as_secs_f64() * 1000.0, outputs: outputs.iter().map(entry).collect() };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn entry(output: &Output) -> Entry<'_> {
    let notes = output.advice.iter().map(|note| note.message.as_str()).collect();
    let Some((roll, odds)) = &output.result else {
        let (mean, variance, zero) = (Value::Null, Value::Null, || "0".to_owned());
        return Entry {
            label: &output.label,
            mean,
            variance,
            denominator: zero(),
            unresolved: zero(),
            notes,
            outcomes: output,
        };
    };
    let (distribution, exact) = (&odds.distribution, odds.exact_moments());
    let is_exact = exact.is_some();
    let figure = |value: &Fraction| match is_exact {
        _ if !roll.names.is_empty() => Value::Null,
        true => json!(value.to_string()),
        false => json!(value.to_f64().value()),
    };
    let moments = exact.unwrap_or_else(|| odds.followed_moments());
    Entry {
        label: &output.label,
        mean: figure(&moments.mean),
        variance: figure(&moments.variance()),
        denominator: distribution.denominator().to_string(),
        unresolved: distribution.unresolved().to_string(),
        notes,
        outcomes: output,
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
