//! AnyDice's three kinds of value, and how each stands in for another.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::unseen::{Origin, Unseen};
use crate::prob::pool::Question;
use crate::prob::{Distribution, Meter, Refusal, Tally, Weight};

/// Why a program stopped. The machine adds the place.
pub(super) enum Trouble {
    Refused(Refusal),
    /// A message and a hint.
    Wrong(&'static str, &'static str),
    /// A call must start again, with the answer to one more question about a roll, or else with all its dice.
    Unforeseen(Origin, Option<Box<Question>>),
    /// Every outcome of a die matters, however unlikely, and it has been rounded.
    NeedsExact,
}

impl From<Refusal> for Trouble {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub(super) type Ran<T = Value> = Result<T, Trouble>;

#[derive(Clone)]
pub(super) enum Value {
    Number(i64),
    Sequence(Rc<Vec<i64>>),
    Dice(Rc<Pool>),
    /// A sequence too, as far as the program can tell.
    Unseen(Rc<Unseen>),
}

/// Values are equal if no run of a function could tell them apart.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Sequence(a), Self::Sequence(b)) => a == b,
            (Self::Dice(a), Self::Dice(b)) => a.count == b.count && a.die == b.die,
            (Self::Unseen(a), Self::Unseen(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Number(number) => number.hash(state),
            Self::Sequence(elements) => elements.hash(state),
            Self::Dice(pool) => (pool.count, pool.die.extremes()).hash(state),
            Self::Unseen(roll) => roll.answers.hash(state),
        }
    }
}

/// So many equal dice. The empty die is the only pool of none.
pub(super) struct Pool {
    pub count: u64,
    pub die: Rc<Distribution>,
    total: OnceCell<Rc<Distribution>>,
}

impl Pool {
    pub fn new(count: u64, die: Rc<Distribution>) -> Self {
        Self { count: if die.tally().is_empty() { 0 } else { count }, die, total: OnceCell::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn total(&self, meter: &Meter) -> Ran<Rc<Distribution>> {
        if let Some(known) = self.total.get().or((self.count < 2).then_some(&self.die)) {
            return Ok(known.clone());
        }
        let total = Rc::new(self.die.sum_of(self.count, meter)?);
        Ok(self.total.get_or_init(|| total).clone())
    }

    /// The number of sides, if the die is an ordinary one.
    pub fn sides(&self) -> Option<i64> {
        let sides = self.die.tally().len();
        (self.die.extremes() == Some((1, sides as i64)) && *self.die.denominator() == Weight::from(sides))
            .then_some(sides as i64)
    }
}

impl From<Distribution> for Value {
    fn from(die: Distribution) -> Self {
        Self::pool(1, Rc::new(die))
    }
}

impl From<Vec<i64>> for Value {
    fn from(elements: Vec<i64>) -> Self {
        Self::Sequence(Rc::new(elements))
    }
}

impl Value {
    pub fn pool(count: u64, die: Rc<Distribution>) -> Self {
        Self::Dice(Rc::new(Pool::new(count, die)))
    }

    pub fn empty_die() -> Self {
        Distribution::from(Tally::default()).into()
    }

    pub fn is_empty_die(&self) -> bool {
        matches!(self, Self::Dice(pool) if pool.is_empty())
    }

    pub fn is_dice(&self) -> bool {
        matches!(self, Self::Dice(_))
    }

    /// A number, or the sum of a sequence.
    pub fn sum(&self) -> Ran<i64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Sequence(elements) => sum(elements.iter().copied()),
            Self::Unseen(roll) => roll.ask(Question::Sum),
            Self::Dice(_) => Err(Trouble::Wrong("A number is needed here, not dice.", TO_ROLL_ONCE)),
        }
    }

    /// A sequence, or a number as a sequence of one. Dice have none, and the caller must have dealt with a roll that is
    /// not [seen](Self::seen).
    pub fn elements(&self) -> &[i64] {
        match self {
            Self::Number(number) => std::slice::from_ref(number),
            Self::Sequence(elements) => elements,
            Self::Dice(_) | Self::Unseen(_) => &[],
        }
    }

    /// The value, once every die of it is known if it is a sorted roll.
    pub fn seen(&self) -> Ran<&Self> {
        if let Self::Unseen(roll) = self { Err(roll.whole()) } else { Ok(self) }
    }

    /// The value, unless rounding may have taken outcomes from it.
    pub fn unrounded(&self) -> Ran<&Self> {
        if matches!(self, Self::Dice(pool) if pool.die.is_cut()) {
            Err(Trouble::NeedsExact)
        } else {
            Ok(self)
        }
    }

    /// The total of dice; anything else is certain to be its sum.
    pub fn total(&self, meter: &Meter) -> Ran<Rc<Distribution>> {
        match self {
            Self::Dice(pool) => pool.total(meter),
            _ => Ok(Rc::new(Distribution::certain(self.sum()?))),
        }
    }

    /// The total of dice; anything else is a die with a face for each element.
    pub fn faces(&self, meter: &Meter) -> Ran<Rc<Distribution>> {
        match self {
            Self::Dice(pool) => pool.total(meter),
            _ => Ok(Rc::new(
                self.seen()?.elements().iter().map(|face| (*face, Weight::ONE)).collect::<Tally>().into(),
            )),
        }
    }

    /// A change to a number, or to each outcome of the total of dice.
    pub fn map(&self, meter: &Meter, change: impl Fn(i64) -> Option<i64>) -> Ran {
        let change = |number| change(number).ok_or(Refusal::Overflow);
        Ok(match self {
            Self::Dice(pool) => Distribution::clone(&*pool.total(meter)?).try_map(change)?.into(),
            _ => Self::Number(change(self.sum()?)?),
        })
    }

    /// Roughly the memory that it takes, and so the work of going through it.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Number(_) | Self::Unseen(_) => 0,
            Self::Sequence(elements) => size_of_val(&elements[..]),
            Self::Dice(pool) => pool.die.bytes() as usize,
        }
    }

    /// What it takes, unless something else holds it too.
    pub fn own_bytes(&self) -> f64 {
        match self {
            Self::Sequence(elements) if Rc::strong_count(elements) == 1 => self.bytes() as f64,
            Self::Dice(pool) if Rc::strong_count(pool) == 1 => self.bytes() as f64,
            _ => 0.0,
        }
    }

    /// As it is shown in the name of an output.
    pub fn label(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Sequence(_) | Self::Unseen(_) => "{?}".to_owned(),
            Self::Dice(pool) if pool.is_empty() => "d{}".to_owned(),
            Self::Dice(pool) => {
                let count = if pool.count == 1 { String::new() } else { pool.count.to_string() };
                format!("{count}d{}", pool.sides().map_or("{?}".to_owned(), |sides| sides.to_string()))
            }
        }
    }
}

pub(super) const TO_ROLL_ONCE: &str =
    "Pass the dice to a function with a `:n` or `:s` parameter, which gets each roll in turn.";

pub(super) fn sum(mut numbers: impl Iterator<Item = i64>) -> Ran<i64> {
    Ok(numbers.try_fold(0, i64::checked_add).ok_or(Refusal::Overflow)?)
}
