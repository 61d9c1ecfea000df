//! The results of a game as the solver's lists of numbers, and back. A name or a pool is given a code.

use rustc_hash::FxHashMap;

use super::steps::Change;
use crate::eval::count::values::Values;
use crate::eval::faults::at;
use crate::eval::states::States;
use crate::eval::typed::Type;
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::game::{Map, MapId, Tables};
use crate::prob::{Distribution, Fraction, Magnitude, Refusal};

/// Results past the limit of 64 bits are cut off like any other rare ones, if they have no more chance than this.
const NEGLIGIBLE: f64 = 9.5e-13;

#[derive(Default)]
pub(super) struct Coder {
    /// The map of each end and each change that has been met.
    maps: FxHashMap<(Option<Change>, i64), MapId>,
    /// How many parts a result has, if it is a tuple.
    width: Option<usize>,
    /// Whether a result can be some number other than 0 and 1.
    pub has_other_numbers: bool,
}

impl Coder {
    /// The map of a change by the value that has a code, or of an end with that result.
    pub fn map(
        &mut self,
        states: &mut States,
        change: Option<Change>,
        code: i64,
        tables: &mut Tables,
    ) -> MapId {
        let key = (change, code);
        if let Some(known) = self.maps.get(&key) {
            return *known;
        }
        let value = states.value(code);
        let mut number = |value: &Outcome| match value {
            Outcome::Name(_) => states.code(value).into(),
            Outcome::Pool(_) if change.is_none() => code.into(),
            _ => value.number(),
        };
        let numbers = match &value {
            Outcome::Tuple(parts) => {
                self.width = Some(parts.len());
                parts.iter().map(number).collect()
            }
            // A choice goes by the first number, which must then be the total and not the code.
            pool @ Outcome::Pool(_) if change.is_none() => vec![pool.score(), number(pool)],
            single => vec![number(single)],
        };
        let is = |number: i8| numbers == [Fraction::from(number)];
        self.has_other_numbers |= !match change {
            None => is(0) || is(1),
            Some(Change::Add) => is(0),
            Some(Change::SubtractFrom | Change::Multiply) => is(1),
        };
        let map = tables.add_map(match change {
            None => Map { scale: Fraction::ZERO, offset: numbers },
            Some(Change::Add) => Map { scale: Fraction::ONE, offset: numbers },
            Some(Change::SubtractFrom) => Map { scale: Fraction::NEG_ONE, offset: numbers },
            Some(Change::Multiply) => Map { scale: numbers[0].clone(), offset: Vec::new() },
        });
        *self.maps.entry(key).or_insert(map)
    }

    /// The solver's lists of numbers as outcomes of a type.
    pub fn decoded(
        &self,
        states: &States,
        results: Distribution<Vec<Fraction>>,
        ty: Type,
        span: Span,
    ) -> Evaluated<Values> {
        let value = |number: Option<&Fraction>| match Outcome::from(number.cloned().unwrap_or_default()) {
            Outcome::Whole(code) => states.value(code),
            fraction => fraction,
        };
        let values = results.map(|numbers| match (ty, self.width) {
            (Type::YesNo, _) => Outcome::YesNo(!numbers.is_empty()),
            (_, Some(width)) => Outcome::Tuple((0..width).map(|part| value(numbers.get(part))).collect()),
            _ => value(numbers.last()),
        });
        let is_too_large = |value: &Outcome| matches!(value, Outcome::Fraction(value) if value.is_int());
        if !values.tally().outcomes().any(is_too_large) {
            return Ok(values);
        }
        let kept =
            Distribution::new(values.tally().clone().partition(is_too_large).1, values.denominator().clone());
        let lost = kept.cut_chance().map_or(0.0, Magnitude::value);
        if values.is_cut() && lost <= NEGLIGIBLE { Ok(kept) } else { Err(at(span)(Refusal::Overflow)) }
    }
}
