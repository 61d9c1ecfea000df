//! `let`, `if` and calls, which are counted in the same way whatever their result is.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::facts::FactStack;
use super::outcomes::{Bounds, OutcomeOdds};
use super::values::Values;
use super::{Evaluator, arithmetic, facts};
use crate::eval::faults::at;
use crate::eval::typed::{Call, Node, Remembered, Variable};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::{Distribution, Interval, Odds, Refusal, Weight, most_bytes, reserve};

/// Setting up one case takes about as long as this many operations on words.
const WORK_PER_CASE: usize = 1000;

/// The share of the limit on memory that the remembered results of calls may take, in each form.
const SHARE_REMEMBERED: f64 = 1.0 / 16.0;

/// A form in which a node can be counted.
pub(super) trait Counted: Sized {
    /// Whether it has the dice of a pool, and not just their total.
    const HAS_DICE: bool = false;

    fn count(evaluator: &Evaluator, node: &Node) -> Evaluated<Self>;

    /// One of several results, each taken in so many of `total` ways. Ways that are not given are unresolved.
    fn choose(choices: Vec<(&Weight, Self)>, total: &Weight) -> Result<Self, Refusal>;

    /// What makes a result of the values of a node, if this form can be had from those alone.
    const OF_VALUES: Option<fn(Values) -> Result<Self, Refusal>> = None;

    /// A result of which nothing is known.
    fn unknown() -> Self;

    /// An estimate of the memory that it takes.
    fn bytes(&self) -> f64;
}

impl Counted for Odds {
    const OF_VALUES: Option<fn(Values) -> Result<Self, Refusal>> =
        Some(|values| Ok(values.try_map(|value| value.whole())?.into()));

    fn count(evaluator: &Evaluator, node: &Node) -> Evaluated<Self> {
        evaluator.number(node)
    }

    fn choose(choices: Vec<(&Weight, Self)>, total: &Weight) -> Result<Self, Refusal> {
        arithmetic::choose(&choices, total)
    }

    fn unknown() -> Self {
        facts::within(Interval::ANY)
    }

    fn bytes(&self) -> f64 {
        self.distribution.bytes()
    }
}

impl Counted for OutcomeOdds {
    const OF_VALUES: Option<fn(Values) -> Result<Self, Refusal>> =
        Some(|values| Ok(Self::new(values, Bounds::NOTHING)));

    fn count(evaluator: &Evaluator, node: &Node) -> Evaluated<Self> {
        evaluator.outcomes(node)
    }

    fn choose(choices: Vec<(&Weight, Self)>, total: &Weight) -> Result<Self, Refusal> {
        Self::choose(&choices, total)
    }

    fn unknown() -> Self {
        Self::new(Distribution::cut_off(), Bounds::Anything)
    }

    fn bytes(&self) -> f64 {
        self.distribution.bytes()
    }
}

/// The results of calls, by the function and its arguments.
pub(super) struct Memory<T> {
    results: RefCell<FxHashMap<(usize, Vec<Outcome>), T>>,
    bytes: Cell<f64>,
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self { results: RefCell::default(), bytes: Cell::new(0.0) }
    }
}

impl<T: Clone> Memory<T> {
    pub fn get(&self, key: &(usize, Vec<Outcome>)) -> Option<T> {
        self.results.borrow().get(key).cloned()
    }

    /// Remembers a result of so many bytes, if there is room.
    pub fn keep(&self, key: (usize, Vec<Outcome>), result: &T, bytes: f64) {
        let bytes = self.bytes.get() + bytes + size_of_val(&key.1[..]) as f64 + size_of::<T>() as f64;
        if bytes <= SHARE_REMEMBERED * most_bytes() {
            self.bytes.set(bytes);
            self.results.borrow_mut().insert(key, result.clone());
        }
    }
}

impl<T: Counted + Clone> Memory<T> {
    /// Without a key, the result cannot be remembered.
    pub fn get_or_count(
        &self,
        key: Option<(usize, Vec<Outcome>)>,
        count: impl FnOnce() -> Evaluated<T>,
    ) -> Evaluated<T> {
        let Some(key) = key else { return count() };
        self.get(&key).map_or_else(|| count().inspect(|result| self.keep(key, result, result.bytes())), Ok)
    }
}

impl Evaluator<'_> {
    /// Counts the body of a `let` once for each thing that its value can turn out to be.
    #[inline(never)]
    pub(super) fn bind<T: Counted>(&self, variable: Variable, value: &Node, body: &Node) -> Evaluated<T> {
        if let Some(of_values) = T::OF_VALUES
            && let Some(names) = self.listable(variable, value, body)
        {
            return self.listed(&names, of_values);
        }
        let (cases, refused) = (self.cases(variable, value, body, T::HAS_DICE)?, at(body.span));
        let (count, work_before) = (cases.each.len(), self.meter.work());
        let (mut results, mut held) = (Vec::new(), 0.0);
        for (done, (fact, ways)) in cases.each.iter().enumerate() {
            self.facts.borrow_mut().push(variable, fact.clone());
            let result = self.meter.part(done, count, || T::count(self, body));
            self.facts.borrow_mut().pop();
            self.meter.tick(WORK_PER_CASE, done, count);
            // An error in the case that was cut off proves nothing.
            let is_cut_off = cases.is_cut && done + 1 == count;
            let result = if is_cut_off { result.unwrap_or_else(|_| T::unknown()) } else { result? };
            held += result.bytes();
            reserve(1.0, 8.0 * held).map_err(&refused)?;
            self.meter.keep_pace(work_before, done + 1, count).map_err(&refused)?;
            results.push((ways, result));
        }
        T::choose(results, &cases.out_of).map_err(refused)
    }

    /// Conditions are counted downward until one cannot fail, and the results are then mixed upward.
    #[inline(never)]
    pub(super) fn branches<T: Counted>(
        &self,
        arms: &[(Node, Node)],
        otherwise: &Node,
        span: Span,
    ) -> Evaluated<T> {
        let (mut reached, mut rest) = (Vec::new(), None);
        for (when, then) in arms {
            match self.condition(when) {
                Ok(condition) => reached.push((condition, then)),
                Err(error) => rest = Some(Err(error)),
            }
            if rest.is_some() || reached.last().is_some_and(|(condition, _)| !condition.can_be(false)) {
                break;
            }
        }
        for (condition, then) in reached.into_iter().rev() {
            let below = rest.take();
            let no = || below.unwrap_or_else(|| T::count(self, otherwise));
            rest = Some(either(&condition, || T::count(self, then), no, span));
        }
        rest.unwrap_or_else(|| T::count(self, otherwise))
    }

    pub(super) fn call<T: Counted>(&self, call: &Call) -> Evaluated<T> {
        let arguments = self.facts.borrow().of_arguments(call);
        self.with_facts(arguments, |evaluator| T::count(evaluator, &self.program.functions[call.function]))
    }

    /// Counts something while only these variables are known.
    pub(super) fn with_facts<T>(&self, facts: FactStack, count: impl FnOnce(&Self) -> T) -> T {
        let outside = self.facts.replace(facts);
        let result = count(self);
        self.facts.replace(outside);
        result
    }

    #[inline(never)]
    pub(super) fn remembered_part<T: Counted + Clone>(
        &self,
        part: &Remembered,
        memory: &Memory<T>,
    ) -> Evaluated<T> {
        memory.get_or_count(self.key_of(part, &[]), || T::count(self, &part.node))
    }

    /// A part is remembered like a call, whose number comes after those of the functions. `more` is whatever else its
    /// result depends on.
    pub(super) fn key_of(&self, part: &Remembered, more: &[i64]) -> Option<(usize, Vec<Outcome>)> {
        let mut values = self.facts.borrow().exact(part.variables.iter().copied())?;
        values.extend(more.iter().copied().map(Outcome::Whole));
        Some((self.program.functions.len() + part.number, values))
    }

    /// A function sees nothing but its arguments, so it is counted only once for each list of them.
    #[inline(never)]
    pub(super) fn remembered_call<T: Counted + Clone>(
        &self,
        call: &Call,
        memory: &Memory<T>,
    ) -> Evaluated<T> {
        let arguments = self.facts.borrow().of_arguments(call).exactly();
        memory.get_or_count(arguments.map(|arguments| (call.function, arguments)), || self.call(call))
    }
}

/// One result where a condition holds, and another where it fails. A side that cannot be taken is not counted, and one
/// that only a cut-off roll could take raises no error.
pub(super) fn either<T: Counted>(
    condition: &OutcomeOdds,
    yes: impl FnOnce() -> Evaluated<T>,
    no: impl FnOnce() -> Evaluated<T>,
    span: Span,
) -> Evaluated<T> {
    mix(condition, condition.can_be(true).then(yes), condition.can_be(false).then(no), span)
}

#[inline(never)]
fn mix<T: Counted>(
    condition: &OutcomeOdds,
    yes: Option<Evaluated<T>>,
    no: Option<Evaluated<T>>,
    span: Span,
) -> Evaluated<T> {
    let mut choices = Vec::new();
    for (is_yes, side) in [(true, yes), (false, no)] {
        match (condition.ways(is_yes), side) {
            (ways, Some(Ok(result))) => choices.push((ways, result)),
            (ways, Some(Err(error))) if !ways.is_zero() => return Err(error),
            _ => {}
        }
    }
    T::choose(choices, condition.distribution.denominator()).map_err(at(span))
}
