//! What is known of each variable, in the case that is being counted.

use std::borrow::Cow;
use std::rc::Rc;

use super::arithmetic::certain;
use super::outcomes::{Bounds, OutcomeOdds};
use crate::eval::Outcome;
use crate::eval::settled::Known;
use crate::eval::typed::{Atom, Call, Variable};
use crate::prob::pool::Question;
use crate::prob::{Distribution, Interval, Odds};

/// What is known of one named roll.
#[derive(Clone, Debug)]
pub(in crate::eval) enum Fact {
    /// For a pool this is its total, or its dice if they are wanted for more than foreseen questions.
    Exactly(Outcome),
    /// This case stands for all the rolls that were cut off.
    CutOff(Bounds),
    /// The answers to the questions that are asked of a pool. In the case that was cut off they are only bounds.
    Answers(Rc<[Question]>, Vec<Interval>),
}

impl Fact {
    /// The odds of a whole number, or of the total of a pool.
    #[inline(never)]
    pub(super) fn total(&self) -> Odds {
        let known = match self {
            Self::Exactly(outcome) => outcome.whole().ok().map(certain),
            Self::CutOff(Bounds::Within(interval)) => Some(within(*interval)),
            Self::CutOff(_) => None,
            Self::Answers(..) => self.answer(&Question::Sum),
        };
        known.unwrap_or_else(|| within(Interval::ANY))
    }

    #[inline(never)]
    pub(super) fn outcomes(&self) -> OutcomeOdds {
        match self {
            Self::Exactly(outcome) => OutcomeOdds::certain(outcome.clone()),
            Self::CutOff(bounds) => OutcomeOdds::new(Distribution::cut_off(), bounds.clone()),
            Self::Answers(..) => self.total().into(),
        }
    }

    /// Its value, unless it was cut off. Of a pool that was only asked about, that is its total.
    pub(super) fn value(&self) -> Option<Outcome> {
        match self {
            Self::Exactly(outcome) => Some(outcome.clone()),
            _ => self.total().reach.only().map(Outcome::Whole),
        }
    }

    /// The answer to a question about a pool, if it was worked out when the pool was named.
    pub(super) fn answer(&self, question: &Question) -> Option<Odds> {
        let Self::Answers(questions, answers) = self else { return None };
        Some(within(answers[questions.iter().position(|asked| asked == question)?]))
    }
}

/// A number of which nothing is known but its bounds.
pub(super) fn within(bounds: Interval) -> Odds {
    bounds.only().map_or_else(|| Odds::within(Distribution::cut_off(), bounds), certain)
}

/// The variables that can be seen from one place, the innermost last.
#[derive(Clone, Default)]
pub(in crate::eval) struct FactStack(Vec<(Variable, Fact)>);

impl FromIterator<(Variable, Fact)> for FactStack {
    fn from_iter<I: IntoIterator<Item = (Variable, Fact)>>(facts: I) -> Self {
        Self(facts.into_iter().collect())
    }
}

impl From<&Known> for FactStack {
    fn from(known: &Known) -> Self {
        known.values.iter().map(|(variable, value)| (*variable, Fact::Exactly(value.clone()))).collect()
    }
}

impl FactStack {
    pub(super) fn get(&self, variable: Variable) -> Option<&Fact> {
        self.0.iter().rfind(|(own, _)| *own == variable).map(|(_, fact)| fact)
    }

    pub(super) fn of(&self, atom: &Atom) -> Cow<'_, Fact> {
        match atom {
            Atom::Constant(outcome) => Cow::Owned(Fact::Exactly(outcome.clone())),
            Atom::Variable(variable) => Cow::Borrowed(
                self.get(*variable).expect("a variable is only used within its `let` or its function"),
            ),
        }
    }

    /// All that a function can see in one call.
    pub(super) fn of_arguments(&self, call: &Call) -> Self {
        let arguments = call.arguments.iter().map(|argument| self.of(argument).into_owned());
        (0..).map(Variable::Parameter).zip(arguments).collect()
    }

    /// The value of each variable, if every one is known exactly.
    pub(super) fn exactly(&self) -> Option<Vec<Outcome>> {
        let outcome =
            |fact: &Fact| if let Fact::Exactly(outcome) = fact { Some(outcome.clone()) } else { None };
        self.0.iter().map(|(_, fact)| outcome(fact)).collect()
    }

    /// The values of some variables, if every one is known exactly.
    pub(super) fn exact(&self, variables: impl IntoIterator<Item = Variable>) -> Option<Vec<Outcome>> {
        let outcome = |variable| {
            if let Fact::Exactly(outcome) = self.get(variable)? { Some(outcome.clone()) } else { None }
        };
        variables.into_iter().map(outcome).collect()
    }

    /// The values of some variables, unless any was cut off.
    pub(super) fn known(&self, variables: impl IntoIterator<Item = Variable>) -> Option<Known> {
        variables.into_iter().map(|variable| Some((variable, self.get(variable)?.value()?))).collect()
    }

    pub(super) fn push(&mut self, variable: Variable, fact: Fact) {
        self.0.push((variable, fact));
    }

    pub(super) fn pop(&mut self) {
        self.0.pop();
    }
}
