//! The states of a game: each is a place in the program, and the values that matter there.

use std::cmp::Ordering;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Outcome;
use crate::prob::{Interner, Refusal};

/// The codes below this are positions among the values that are not whole numbers.
const FIRST_NUMBER: i64 = i64::MIN + (1 << 32);

/// Numbers each state in the order in which they are met. A state is held as a short list of whole numbers.
#[derive(Default)]
pub(super) struct States {
    rows: Interner,
    others: IndexSet<Outcome, FxBuildHasher>,
    /// The value of each of those in arithmetic, if that is a whole number.
    wholes: Vec<Option<i64>>,
    /// An estimate of the memory that those take.
    other_bytes: usize,
    key: Vec<i64>,
}

fn bytes(value: &Outcome) -> usize {
    2 * size_of::<Outcome>()
        + match value {
            Outcome::Pool(dice) => size_of_val(&**dice),
            Outcome::Tuple(parts) => parts.iter().map(bytes).sum(),
            Outcome::Fraction(fraction) => 2 * size_of_val(fraction.denominator().as_words()),
            _ => 0,
        }
}

impl States {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn bytes(&self) -> f64 {
        2.0 * self.rows.bytes() + self.other_bytes as f64
    }

    /// A whole number that stands for a value. Nearly every whole number stands for itself.
    pub fn code(&mut self, value: &Outcome) -> i64 {
        self.known_code(value).unwrap_or_else(|| {
            self.other_bytes += bytes(value);
            self.wholes.push(if let Outcome::Name(_) | Outcome::Tuple(_) = value {
                None
            } else {
                value.whole().ok()
            });
            i64::MIN + self.others.insert_full(value.clone()).0 as i64
        })
    }

    fn known_code(&self, value: &Outcome) -> Option<i64> {
        match value {
            Outcome::Whole(number @ FIRST_NUMBER..) => Some(*number),
            _ => self.others.get_index_of(value).map(|place| i64::MIN + place as i64),
        }
    }

    pub fn value(&self, code: i64) -> Outcome {
        let other =
            (code < FIRST_NUMBER).then(|| self.others.get_index((code - i64::MIN) as usize)).flatten();
        other.cloned().unwrap_or(Outcome::Whole(code))
    }

    /// The value of a code in arithmetic, if that is a whole number.
    #[inline]
    pub fn whole(&self, code: i64) -> Option<i64> {
        if code < FIRST_NUMBER { self.wholes[(code - i64::MIN) as usize] } else { Some(code) }
    }

    /// The code of a whole number.
    #[inline]
    pub fn code_of_whole(&mut self, number: i64) -> i64 {
        if number < FIRST_NUMBER { self.code(&number.into()) } else { number }
    }

    /// [`Outcome::with_dice`], for a code.
    #[inline]
    pub fn with_dice(&mut self, code: i64, are_wanted: bool) -> Result<i64, Refusal> {
        let is_pool =
            code < FIRST_NUMBER && matches!(self.others[(code - i64::MIN) as usize], Outcome::Pool(_));
        if is_pool == are_wanted { Ok(code) } else { Ok(self.code(&self.value(code).with_dice(are_wanted)?)) }
    }

    /// The state whose place is the first number of a key, and whose values have the other numbers as their codes.
    #[inline]
    pub fn add_key(&mut self, key: &[i64]) -> usize {
        self.rows.add(key)
    }

    pub fn key(&self, state: usize) -> &[i64] {
        self.rows.key(state)
    }

    pub fn add<'v>(&mut self, place: usize, values: impl IntoIterator<Item = &'v Outcome>) -> usize {
        self.key.clear();
        self.key.push(place as i64);
        for value in values {
            let code = self.code(value);
            self.key.push(code);
        }
        self.rows.add(&self.key)
    }

    pub fn find(&self, place: usize, values: &[Outcome]) -> Option<usize> {
        let codes = values.iter().map(|value| self.known_code(value));
        self.rows.find(&[Some(place as i64)].into_iter().chain(codes).collect::<Option<Vec<_>>>()?)
    }

    /// How two states at one place compare, value by value.
    pub fn order(&self, a: usize, b: usize) -> Ordering {
        let order = |(a, b): (&i64, &i64)| {
            if a.min(b) >= &FIRST_NUMBER { a.cmp(b) } else { self.value(*a).cmp(&self.value(*b)) }
        };
        self.rows
            .key(a)
            .iter()
            .zip(self.rows.key(b))
            .filter(|(a, b)| a != b)
            .map(order)
            .next()
            .unwrap_or(Ordering::Equal)
    }

    pub fn place(&self, state: usize) -> usize {
        self.rows.key(state)[0] as usize
    }

    pub fn values(&self, state: usize) -> impl Iterator<Item = Outcome> {
        self.rows.key(state)[1..].iter().map(|code| self.value(*code))
    }
}
