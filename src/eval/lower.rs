//! Dice as written to dice as the engine takes them, once their bracketed numbers are known.

use std::ops::RangeInclusive;

use super::Evaluated;
use super::faults::{at, negative_count, of_modifier};
use crate::notation::{Action, Ask, Condition, Diagnostic, Dice, Entry, Expr, Faces, Number, Span};
use crate::prob::pool::script::{Script, Step};
use crate::prob::pool::{Change, Depth, Keep, Question, Request, Rule, Rules, Test};
use crate::prob::{Distribution, Meter, Odds};

/// Runs of faces, each with the number of times that it is on the die.
pub(super) type FaceList = Vec<(RangeInclusive<i64>, u64)>;

/// Dice with a value for each of their arguments.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a> {
    pub dice: &'a Dice,
    pub numbers: Numbers<'a>,
}

/// The values of some arguments, and the text that they belong to.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub arguments: &'a [Expr],
    pub values: &'a [i64],
    pub span: Span,
}

pub(super) fn question(ask: &Ask, values: &[i64], span: Span) -> Evaluated<Question> {
    let numbers = Numbers { arguments: &ask.arguments, values, span };
    Ok(match &ask.question {
        Question::Highest(count) => Question::Highest(numbers.natural(*count)?),
        Question::Lowest(count) => Question::Lowest(numbers.natural(*count)?),
        Question::Nth(place) if numbers.number(*place) < 1 => {
            return Err(Diagnostic::new(span, "Places are counted from 1."));
        }
        Question::Nth(place) => Question::Nth(numbers.natural(*place)?),
        Question::Count(condition) => Question::Count(numbers.test(condition)?),
        Question::Sum => Question::Sum,
        Question::LargestSet => Question::LargestSet,
        Question::LongestStraight => Question::LongestStraight,
        Question::Distinct => Question::Distinct,
        Question::Wins => Question::Wins,
    })
}

impl<'a> Bound<'a> {
    pub fn new(dice: &'a Dice, values: &'a [i64]) -> Self {
        Self { dice, numbers: Numbers { arguments: &dice.arguments, values, span: dice.span } }
    }

    pub fn count(self) -> Evaluated<u64> {
        self.numbers.natural(self.dice.count)
    }

    /// The faces of the die; none if it is an expression.
    pub fn faces(self) -> Evaluated<FaceList> {
        let faces = match &self.dice.faces {
            Faces::Roll(_) | Faces::Members(_) | Faces::Known(_) => return Ok(Vec::new()),
            Faces::Fudge => vec![(-1..=1, 1)],
            Faces::Sides(sides) => vec![(1..=self.numbers.number(*sides), 1)],
            Faces::Listed(entries) | Faces::Deck(entries) => entries
                .iter()
                .map(|entry| Ok((self.numbers.range(entry)?, self.numbers.natural(entry.copies)?)))
                .collect::<Evaluated<_>>()?,
        };
        let faces: FaceList =
            faces.into_iter().filter(|(range, copies)| !range.is_empty() && *copies > 0).collect();
        if faces.is_empty() {
            return Err(Diagnostic::new(self.dice.span, "This die has no faces.")
                .hint("A die needs at least one side."));
        }
        Ok(faces)
    }

    pub fn die(self) -> Evaluated<Odds> {
        if let Faces::Known(die) = &self.dice.faces {
            return Ok(Distribution::clone(die).into());
        }
        Ok(Distribution::of_faces(&self.faces()?).map_err(at(self.dice.span))?.into())
    }

    /// The steps of its script; none if it has ordinary modifiers.
    pub fn steps(self) -> Vec<Step> {
        let step = |step: &Step<Number>| {
            Step::new(step.verb, step.picks.iter().map(|(by, number)| (*by, self.numbers.number(*number))))
        };
        self.dice.script().unwrap_or_default().iter().map(step).collect()
    }

    pub fn script(self) -> Evaluated<Option<Script>> {
        let script = |_| Script::new(self.steps(), self.die()?.distribution).map_err(at(self.dice.span));
        self.dice.script().map(script).transpose()
    }

    pub fn rules(self, die: &Odds, depth: Depth, meter: &Meter) -> Evaluated<Rules> {
        Rules::check(&die.distribution, die.reach, &self.requests()?, depth, meter)
            .map_err(|(position, fault)| of_modifier(&self.dice.modifiers[position], fault))
    }

    pub fn requests(self) -> Evaluated<Vec<Request>> {
        self.dice.modifiers.iter().filter_map(|modifier| self.request(&modifier.action).transpose()).collect()
    }

    fn request(self, action: &Action) -> Evaluated<Option<Request>> {
        let optional = |condition: &Option<Condition>| {
            condition.as_ref().map(|condition| self.numbers.test(condition)).transpose()
        };
        let rule = match action {
            Action::Reroll { condition, once } => Rule::Reroll { test: optional(condition)?, once: *once },
            Action::Explode { condition, explosion } => {
                Rule::Explode { test: optional(condition)?, explosion: *explosion }
            }
            Action::Script(_) => return Ok(None),
            Action::RaiseTo(least) => Rule::Change(Change::RaiseTo(self.numbers.number(*least))),
            Action::LowerTo(most) => Rule::Change(Change::LowerTo(self.numbers.number(*most))),
            Action::Keep(selection, count) => {
                Rule::Keep(Keep { selection: *selection, count: self.numbers.natural(*count)? })
            }
            Action::Count { success, failure } => Rule::Change(Change::Count {
                success: self.numbers.test(success)?,
                failure: optional(failure)?,
            }),
        };
        // Where the die or the target is computed, some of its values may well make a count trivial.
        let is_only_count = self.dice.arguments.len() == 1 && self.dice.count == Number::Computed(0);
        Ok(Some(Request { rule, lenient: !self.dice.arguments.is_empty() && !is_only_count }))
    }
}

impl Numbers<'_> {
    fn test(self, condition: &Condition) -> Evaluated<Test> {
        Ok(match condition {
            Condition::Compare(comparison, target) => Test::Compare(*comparison, self.number(*target)),
            Condition::Among(entries) => {
                Test::Among(entries.iter().map(|entry| self.range(entry)).collect::<Evaluated<_>>()?)
            }
        })
    }

    pub fn range(self, entry: &Entry) -> Evaluated<RangeInclusive<i64>> {
        let (first, last) = (self.number(entry.first), self.number(entry.last));
        if first > last {
            return Err(Diagnostic::new(entry.span, "This range runs backward.")
                .hint(format!("Put the lower end first: `{last}..{first}`.")));
        }
        Ok(first..=last)
    }

    fn natural(self, number: Number) -> Evaluated<u64> {
        let span = if let Number::Computed(index) = number { self.arguments[index].span } else { self.span };
        self.number(number).try_into().map_err(|_| negative_count(span))
    }

    fn number(self, number: Number) -> i64 {
        match number {
            Number::Literal(number) => number,
            Number::Computed(index) => self.values[index],
        }
    }
}
