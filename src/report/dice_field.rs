//! A field for dice as rule books write them: a sum of dice and numbers, such as `2D6+1`.

use std::fmt;

use super::form::Complaint;
use super::{Form, rolls};
use crate::link::Param;
use crate::notation::{self, Expr, Faces, Kind, Number, Operator, Statement};
use crate::prob::Meter;
use crate::prob::format::grouped;

const MOST_DICE: i64 = 100;
const MOST_SIDES: i64 = 100;
const MOST_CHARACTERS: usize = 200;

const NOT_A_SUM: &str = "Write dice and numbers with + or - between them, like `2d6+3`.";

/// A stat block puts one of these after its dice, where it changes nothing.
const KINDS_OF_DAMAGE: &str = "acid bleed bludgeoning cold damage electricity fire force lightning mental necrotic \
    piercing poison precision psychic radiant slashing sonic spirit thunder vitality void";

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
    /// Reads a sum whose results stay within `most` of 0, unless it explodes.
    pub fn parse(text: &str, most: i64) -> Result<Self, String> {
        if text.len() > MOST_CHARACTERS {
            return Err(format!("This is longer than the limit of {MOST_CHARACTERS} characters."));
        }
        let is_kind = |word: &&str| KINDS_OF_DAMAGE.split(' ').any(|kind| kind.eq_ignore_ascii_case(word));
        let words: Vec<_> = text.split_whitespace().filter(|word| !is_kind(word)).collect();
        let text = words.join(" ").to_lowercase().replace(" plus ", " + ");
        let text = text.strip_prefix('+').unwrap_or(&text);
        let program = notation::parse(text).map_err(|error| error.complaint())?;
        let [line] = &program.lines[..] else { return Err(NOT_A_SUM.to_owned()) };
        let Statement::Roll(roll) = line.statement.as_ref().map_err(Complaint::complaint)? else {
            return Err(NOT_A_SUM.to_owned());
        };
        let mut sum = Self::default();
        sum.add(roll, 1, text).ok_or(NOT_A_SUM)?;

        let count = sum.terms.iter().fold(0i64, |count, term| count.saturating_add(term.count));
        if count > MOST_DICE || sum.terms.iter().any(|term| term.sides > MOST_SIDES) {
            return Err(format!("There is room for {MOST_DICE} dice, of up to {MOST_SIDES} sides."));
        }
        let size = sum.terms.iter().map(|term| term.count * term.sides).sum::<i64>();
        if size.saturating_add(sum.constant.saturating_abs()) > most {
            return Err(format!("This can come to more than the limit of {}.", grouped(most)));
        }
        let odds = rolls::solve(&sum.to_string(), &Meter::silent()).map_err(|error| error.complaint())?;
        Ok(Self { lowest: odds.reach.low().unwrap_or(i64::MIN), highest: odds.reach.high(), ..sum })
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
