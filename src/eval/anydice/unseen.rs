//! A sorted roll of which only the answers to some questions are known.
//!
//! A function that takes dice as a sequence seldom needs all of it: it counts some faces, or takes the top few. So it is
//! run once for each set of answers, and not for each of millions of rolls. No question is foreseen. Whenever a run asks a
//! new one, the call starts again with that too.

use std::rc::Rc;

use super::value::{Ran, Trouble, Value, sum};
use crate::notation::anydice::code::Binary;
use crate::prob::Comparison;
use crate::prob::pool::{Question, Test};

pub(super) struct Unseen {
    pub origin: Origin,
    pub dice: u64,
    pub questions: Rc<[Question]>,
    pub answers: Vec<i64>,
}

/// Which argument of which call a roll is.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// How many calls are open around that call.
    pub depth: usize,
    pub position: usize,
}

impl Unseen {
    pub fn ask(&self, question: Question) -> Ran<i64> {
        let known = self.questions.iter().position(|asked| *asked == question);
        known
            .map(|place| self.answers[place])
            .ok_or(Trouble::Unforeseen(self.origin, Some(Box::new(question))))
    }

    /// What is raised when every die of the roll is needed.
    pub fn whole(&self) -> Trouble {
        Trouble::Unforeseen(self.origin, None)
    }

    /// How many times the dice show any of some numbers.
    pub fn count(&self, wanted: &[i64]) -> Ran<i64> {
        let mut wanted = wanted.to_vec();
        wanted.sort_unstable();
        if wanted.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(self.whole());
        }
        self.ask(Question::Count(Test::Among(wanted.into_iter().map(|face| face..=face).collect())))
    }

    /// The sum of the dice at some positions.
    fn at(&self, positions: &[i64], is_lowest_first: bool) -> Ran<i64> {
        let places = positions.iter().filter_map(|position| u64::try_from(*position).ok());
        let places = places.filter(|place| (1..=self.dice).contains(place));
        let mut places: Vec<_> =
            places.map(|place| if is_lowest_first { self.dice + 1 - place } else { place }).collect();
        places.sort_unstable();
        let (count, is_run) = (places.len() as u64, places.windows(2).all(|pair| pair[0] + 1 == pair[1]));
        match places[..] {
            [1, ..] if is_run => self.ask(Question::Highest(count)),
            [.., last] if is_run && last == self.dice => self.ask(Question::Lowest(count)),
            _ => sum(places
                .into_iter()
                .map(|place| self.ask(Question::Nth(place)))
                .collect::<Ran<Vec<_>>>()?
                .into_iter()),
        }
    }
}

/// The result of an operator that reads the dice of such a roll one by one, if this is one.
pub(super) fn read(binary: Binary, left: &Value, right: &Value, is_lowest_first: bool) -> Ran<Option<i64>> {
    let count = |roll: &Unseen, comparison, number: &i64| {
        roll.ask(Question::Count(Test::Compare(comparison, *number)))
    };
    match (binary, left, right) {
        (Binary::At, Value::Unseen(roll), _) | (Binary::Dice, _, Value::Unseen(roll)) => Err(roll.whole()),
        (Binary::At, positions, Value::Unseen(roll)) if !positions.is_dice() => {
            roll.at(positions.elements(), is_lowest_first)
        }
        (Binary::Compare(comparison), Value::Unseen(roll), Value::Number(number)) => {
            count(roll, comparison, number)
        }
        (Binary::Compare(comparison), Value::Number(number), Value::Unseen(roll)) => {
            count(roll, mirrored(comparison), number)
        }
        (Binary::Compare(_), Value::Unseen(roll), other)
        | (Binary::Compare(_), other, Value::Unseen(roll))
            if !other.is_dice() =>
        {
            Err(roll.whole())
        }
        _ => return Ok(None),
    }
    .map(Some)
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Greater => Comparison::Less,
        Comparison::Equal | Comparison::NotEqual => comparison,
    }
}
