//! A field for dice as rule books write them: a sum of dice and numbers, such as `2D6+1`.

use std::fmt;

use super::{Form, rolls};
use crate::link::Param;
use crate::notation::{Expr, Faces, Kind, Number, Operator};
use crate::prob::format::grouped;
use crate::prob::{Meter, parse};

const MOST_DICE: i64 = 100;
const MOST_SIDES: i64 = 100;
const MOST_WORK: f64 = 5e7;
const MOST_CHARACTERS: usize = 200;

const NOT_A_SUM: &str = "Write dice and numbers with + or - between them, like `2d6+3`.";

const MULTIPLIED: &str = "Write out all the dice: three lots of `d6+3` are `3d6+9`.";
const NOTED: &str = "Write only dice and numbers here, like `2d6+3`. A keyword or a trait has a field of its own, if this page knows it.";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct DiceSum {
    terms: Vec<Term>,
    constant: i64,
    pub lowest: i64,
    /// Dice that explode have none.
    pub highest: Option<i64>,
}

#[derive(Clone, Debug, PartialEq)]
struct Term {
    sign: i64,
    count: i64,
    sides: i64,
    modifiers: String,
}

impl DiceSum {
    /// Reads a sum whose results stay within `most` of 0. One that explodes need only do so 99 times in 100.
    pub fn parse(text: &str, most: i64) -> Result<Self, String> {
        if text.len() > MOST_CHARACTERS {
            return Err(format!("This is longer than the limit of {MOST_CHARACTERS} characters."));
        }
        let text = text.strip_prefix('+').unwrap_or(text);
        // A stat block gives the average and then the dice, as in `7 (1d8 + 3)`.
        let bracketed = text
            .strip_suffix(')')
            .and_then(|text| text.split_once('('))
            .and_then(|(number, dice)| Some((parse::whole(number)?, dice)));
        if let Some((number, dice)) = bracketed {
            let is_average = rolls::solve(dice, &Meter::silent().with_budget(MOST_WORK))
                .is_ok_and(|odds| odds.moments.mean.floor() == number.into());
            return if is_average { Self::parse(dice, most) } else { Err(MULTIPLIED.to_owned()) };
        }
        if text.contains(['*', '×']) || text.to_lowercase().replace(' ', "").contains("xd") {
            return Err(MULTIPLIED.to_owned());
        }
        let (text, roll) = rolls::single(text, NOT_A_SUM)
            .map_err(|message| if has_a_note(text) { NOTED.to_owned() } else { message })?;
        let mut sum = Self::default();
        sum.add(&roll, 1, &text).ok_or(NOT_A_SUM)?;

        let count = sum.terms.iter().fold(0i64, |count, term| count.saturating_add(term.count));
        if count > MOST_DICE || sum.terms.iter().any(|term| term.sides > MOST_SIDES) {
            return Err(format!("There is room for {MOST_DICE} dice, of up to {MOST_SIDES} sides."));
        }
        let too_much = || format!("This can come to more than the limit of {}.", grouped(most));
        let odds = rolls::solve_field(&sum.to_string(), MOST_WORK, too_much)?;
        let (lowest, highest) = (odds.reach.low().unwrap_or(i64::MIN), odds.reach.high());
        let reached = highest.unwrap_or_else(|| odds.percentile(99));
        if reached > most || odds.percentile(1) < -most {
            return Err(too_much());
        }
        Ok(Self { lowest, highest, ..sum })
    }

    /// `None` if the roll is anything but a sum of numbers and of dice with a fixed count and fixed sides.
    fn add(&mut self, roll: &Expr, sign: i64, text: &str) -> Option<()> {
        match &roll.kind {
            Kind::Number(number) => self.constant = self.constant.saturating_add(number.checked_mul(sign)?),
            Kind::Total(inner) => self.add(inner, sign, text)?,
            Kind::Negate(inner) => self.add(inner, -sign, text)?,
            Kind::Chain(first, rest) => {
                self.add(first, sign, text)?;
                for (operator, next) in rest {
                    match operator {
                        Operator::Add => self.add(next, sign, text)?,
                        Operator::Subtract => self.add(next, -sign, text)?,
                        _ => return None,
                    }
                }
            }
            Kind::Dice(dice) if dice.arguments.is_empty() => {
                let (Number::Literal(count), Faces::Sides(Number::Literal(sides))) =
                    (dice.count, &dice.faces)
                else {
                    return None;
                };
                let modifiers =
                    dice.modifiers.iter().map(|own| &text[own.span.start..own.span.end]).collect();
                self.terms.push(Term { sign, count, sides: *sides, modifiers });
            }
            _ => return None,
        }
        Some(())
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty() && self.constant == 0
    }

    /// The dice alone, if there are any.
    pub fn dice(&self) -> Option<String> {
        (!self.terms.is_empty()).then(|| Self { constant: 0, ..self.clone() }.to_string())
    }

    pub fn plus(&self, number: i64) -> Self {
        Self {
            terms: self.terms.clone(),
            constant: self.constant + number,
            lowest: self.lowest.saturating_add(number),
            highest: self.highest.map(|highest| highest + number),
        }
    }

    /// Gives a modifier, which may depend on their sides, to the dice that are added and have none. The ends
    /// of the sum are still given as they were.
    pub fn modified(&self, modifier: impl Fn(i64) -> &'static str) -> Self {
        let mut sum = self.clone();
        for term in sum.terms.iter_mut().filter(|term| term.sign > 0 && term.modifiers.is_empty()) {
            term.modifiers = modifier(term.sides).to_owned();
        }
        sum
    }

    /// The sum as the number of dice in a term: `3` or `(2d6)`.
    pub fn as_count(&self) -> String {
        if self.terms.is_empty() { self.to_string() } else { format!("({self})") }
    }
}

impl fmt::Display for DiceSum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let dice = self.terms.iter().map(|Term { sign, count, sides, modifiers }| match count {
            1 => (*sign, format!("d{sides}{modifiers}")),
            _ => (*sign, format!("{count}d{sides}{modifiers}")),
        });
        let has_number = self.constant != 0 || self.terms.is_empty();
        let number = has_number.then(|| (self.constant, self.constant.unsigned_abs().to_string()));
        out.write_str(&signed_sum(dice.chain(number)))
    }
}

/// Whether some dice have a word after them, as in `d6 melta 2`.
fn has_a_note(text: &str) -> bool {
    text.split_whitespace().skip(1).any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic))
}

/// Writes terms one after another. Those that come with a negative number are subtracted.
pub(super) fn signed_sum(terms: impl IntoIterator<Item = (i64, String)>) -> String {
    terms.into_iter().fold(String::new(), |sum, (sign, term)| match (sum.is_empty(), sign < 0) {
        (true, false) => term,
        (true, true) => format!("-{term}"),
        (false, false) => format!("{sum} + {term}"),
        (false, true) => format!("{sum} - {term}"),
    })
}

impl Form<'_> {
    /// Reads dice that must be there. `most` is as for [`DiceSum::parse`].
    pub fn dice(&self, param: Param, most: i64) -> DiceSum {
        self.read(param, |text| DiceSum::parse(text, most)).unwrap_or_default()
    }

    /// Reads dice, which are 0 if the field is empty.
    pub fn optional_dice(&self, param: Param, most: i64) -> DiceSum {
        if self.is_empty(param) { DiceSum::default() } else { self.dice(param, most) }
    }
}
