//! A finished result: the count of a whole line, placed on an axis.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;

use super::facts::FactStack;
use super::fractions::placed_numbers;
use super::tails;
use super::{Evaluator, Surroundings};
use crate::eval::faults::is_of_states;
use crate::eval::solution::{Part, Particulars, Solution};
use crate::eval::strategy::Strategy;
use crate::eval::typed::{Node, Type};
use crate::eval::{Evaluated, Outcome, OutcomeScale, Roll};
use crate::notation::Span;
use crate::prob::{Infinite, Interval, Meter, Moments, Odds, Precision, Probe, Unit, format};

/// Fractions that are too fine for an axis are listed instead, if there are no more than this many.
const MOST_FINE_FRACTIONS: usize = 1000;

/// The exact odds of a roll, with each outcome at its place on the roll's axis. For a tuple, that is its position among
/// all the tuples that can come up.
pub fn evaluate(roll: &Roll, meter: &Meter) -> Evaluated<Odds> {
    let around = Surroundings::new(&roll.for_counting, FactStack::default(), Precision::Exact, meter);
    match roll.for_counting.main.ty {
        Type::Name | Type::Tuple(_) => Ok(around.solve(roll)?.odds),
        _ => around.numbers(&roll.for_counting.main),
    }
}

/// The odds of a roll, rounded as far as that is allowed, and all else that counting it finds out.
pub fn solve(roll: &Roll, precision: Precision, meter: &Meter) -> Evaluated<Solution> {
    let solve =
        |precision| Surroundings::new(&roll.for_counting, FactStack::default(), precision, meter).solve(roll);
    match solve(precision) {
        // A game has been rounded already, where that could help it.
        Err(error) if error.is_past_limits && precision == Precision::Usual && !is_of_states(&error) => {
            solve(Precision::Rounded)
        }
        result => result,
    }
}

impl Surroundings<'_> {
    fn numbers(&self, main: &Node) -> Evaluated<Odds> {
        self.count(main).map_err(|error| {
            let has_formula = error.is_past_limits && self.program.games.is_empty();
            let Some(known) = has_formula.then(|| self.moments(main)).flatten() else { return error };
            let (mean, variance) = (format::exact(&known.mean), format::exact(&known.variance()));
            error.hint(format!("Its mean is exactly {mean}, and its variance {variance}."))
        })
    }

    fn solve(&self, roll: &Roll) -> Evaluated<Solution> {
        let (main, scale) = (&self.program.main, roll.scale(Unit::Whole));
        let (odds, (scale, mut parts)) = match main.ty {
            Type::Name => {
                let all = Interval::closed(0, roll.names.len() as i64 - 1);
                (
                    self.deep_enough(main.span, |evaluator| {
                        evaluator.outcomes(main)?.placed(&scale, all, main.span)
                    })?,
                    (scale, Vec::new()),
                )
            }
            Type::Tuple(_) => self.deep_enough_with(main.span, |evaluator| evaluator.joint(roll))?,
            Type::Fraction => {
                let (mut odds, scale) =
                    self.deep_enough_with(main.span, |evaluator| evaluator.fractions(main))?;
                if odds.closed_form.is_none() && odds.distribution.is_cut() && self.program.games.is_empty() {
                    odds.closed_form = self.moments(main);
                }
                (odds, (scale, Vec::new()))
            }
            _ => (self.numbers(main)?, (scale, Vec::new())),
        };
        let infinite = |odds: &Odds, scale: &OutcomeScale| match self.journal.states.get() {
            0 => Infinite::Nothing,
            _ => tails::infinite(self.journal.infinite.get(), odds, scale),
        };
        parts.iter_mut().for_each(|part| part.infinite = infinite(&part.odds, &part.scale));
        let particulars = Particulars {
            infinite: infinite(&odds, &scale),
            scale,
            is_rounded: self.journal.is_rounded.get() && odds.distribution.is_cut(),

            states: self.journal.states.get(),
            strategy: Strategy::new(roll.for_counting.clone(), self.journal.advice.take()).map(Rc::new),
            parts,
        };
        Ok(Solution { odds, particulars })
    }
}

impl Evaluator<'_> {
    fn probed(&self, node: &Node) -> Evaluated<Probe<Outcome>> {
        self.probe(|evaluator| evaluator.values(node, false))
    }

    /// The exact moments of a part of a line that is a game, if its result is cut and they are known.
    fn moments_of_game(&self, main: &Node, part: usize) -> Option<Moments> {
        let moments = self.journal.last_moments.borrow();
        main.as_play().filter(|_| !moments.is_empty()).map(|_| moments.get(part).cloned().unwrap_or_default())
    }

    fn fractions(&self, main: &Node) -> Evaluated<(Odds, OutcomeScale)> {
        let (odds, scale) = numbers_on_an_axis(self.probed(main)?, main.span)?;
        Ok((Odds { closed_form: odds.closed_form.clone().or(self.moments_of_game(main, 0)), ..odds }, scale))
    }

    /// The joint odds of a tuple, and those of each part.
    fn joint(&self, roll: &Roll) -> Evaluated<(Odds, (OutcomeScale, Vec<Part>))> {
        let main = &self.program.main;
        let probe = self.probed(main)?.mapped(|tuple| roll.shown(tuple.clone()));

        let mut parts = Vec::new();
        for (place, (label, ty)) in roll.parts.iter().enumerate() {
            let values = probe.mapped(|tuple| tuple.part(place).clone());
            let (odds, scale) = match ty {
                Type::Name => {
                    let seen =
                        |name: &&String| !values.deep.tally().weight_of(&name.as_str().into()).is_zero();
                    on_scale(
                        &values,
                        OutcomeScale::Names(roll.all_names.iter().filter(seen).cloned().collect()),
                    )
                }
                Type::YesNo => on_scale(&values, OutcomeScale::YesNo),
                _ => numbers_on_an_axis(values, main.span)?,
            };
            let closed_form = odds.closed_form.clone().or(self.moments_of_game(main, place));
            parts.push(Part {
                label: label.clone(),
                odds: Odds { closed_form, ..odds },
                scale,
                infinite: Infinite::Nothing,
            });
        }
        let mut tuples: Vec<_> = probe.deep.tally().outcomes().cloned().collect();
        tuples.sort_by_cached_key(|tuple| {
            parts
                .iter()
                .enumerate()
                .map(|(place, part)| part.scale.place(tuple.part(place)))
                .collect::<Vec<_>>()
        });
        let (odds, scale) = on_scale(&probe, OutcomeScale::Listed(Arc::new(tuples.into_iter().collect())));
        Ok((odds, (scale, parts)))
    }
}

/// Values on a scale that has a place for each of them, and says nothing of those that were cut off.
fn on_scale(values: &Probe<Outcome>, scale: OutcomeScale) -> (Odds, OutcomeScale) {
    let places = values.deep.clone().map(|value| scale.place(&value).unwrap_or_default());
    let all = if let OutcomeScale::YesNo = scale { Interval::closed(0, 1) } else { Interval::ANY };
    (if places.is_cut() { Odds::within(places, all) } else { places.into() }, scale)
}

/// Numbers in a unit that holds them all, or else in a list.
fn numbers_on_an_axis(values: Probe<Outcome>, span: Span) -> Evaluated<(Odds, OutcomeScale)> {
    let error = match placed_numbers(values.mapped(Outcome::clone), Unit::Fine, span) {
        Ok(odds) => return Ok((odds.clone(), OutcomeScale::Numbers(odds.unit))),
        Err(error) => error,
    };
    let tally = values.deep.tally();
    if tally.len() > MOST_FINE_FRACTIONS {
        return Err(error);
    }
    let mut numbers: IndexSet<_> = tally.outcomes().cloned().collect();
    numbers.sort_by_cached_key(Outcome::number);
    Ok(on_scale(&values, OutcomeScale::Listed(Arc::new(numbers))))
}
