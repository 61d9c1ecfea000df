//! The runs of one call: one for each combination of the rolls of the dice that it takes as numbers or sequences.

use super::operators::Context;
use super::value::{Ran, Value};
use crate::notation::anydice::code::Parameter;
use crate::prob::{Distribution, Meter, Mixture, Tallying, Weight};

/// An argument that takes each of several values in turn.
struct Varying {
    position: usize,
    rolls: Vec<(Value, Weight)>,
    current: usize,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// For the present run.
    pub arguments: Vec<Value>,
    /// The first varies fastest.
    varying: Vec<Varying>,
    numbers: Tallying,
    dice: Option<Mixture>,
    /// The ways of the runs that gave a result.
    ways: Weight,
    pub runs_done: usize,
    /// What its arguments and their rolls take.
    pub bytes: f64,
}

impl Expansion {
    /// `None` if there is no run at all, since an argument that should expand is the empty die.
    pub fn new(
        context: Context,
        arguments: Vec<Value>,
        parameters: impl Iterator<Item = Parameter>,
    ) -> Ran<Option<Self>> {
        let mut expansion = Self { arguments, ..Self::default() };
        for (position, (argument, parameter)) in expansion.arguments.iter_mut().zip(parameters).enumerate() {
            let mut rolls = Vec::new();
            match (parameter, &*argument) {
                (Parameter::Number | Parameter::Sequence, Value::Dice(pool)) if pool.is_empty() => {
                    return Ok(None);
                }
                (Parameter::Number, Value::Dice(pool)) => rolls.extend(
                    pool.total(context.meter)?
                        .tally()
                        .iter()
                        .map(|(total, ways)| (Value::Number(*total), ways.clone())),
                ),
                (Parameter::Sequence, Value::Dice(pool)) => {
                    let is_ascending = context.is_lowest_first || pool.count == 1;
                    let visit = &mut |roll: &[i64], ways| rolls.push((roll.to_vec().into(), ways));
                    expansion.bytes += pool.die.each_sorted_roll(pool.count, is_ascending, visit)?;
                }
                (Parameter::Number, Value::Sequence(_)) => *argument = Value::Number(argument.sum()?),
                (Parameter::Sequence, Value::Number(number)) => *argument = vec![*number].into(),
                (Parameter::Dice, Value::Number(_) | Value::Sequence(_)) => {
                    *argument = Value::pool(1, argument.total(context.meter)?)
                }
                _ => {}
            }
            expansion.bytes += argument.bytes() as f64;
            if let Some((first, _)) = rolls.first() {
                *argument = first.clone();
                expansion.varying.push(Varying { position, rolls, current: 0 });
            }
        }
        Ok(Some(expansion))
    }

    pub fn runs(&self) -> usize {
        self.varying.iter().fold(1, |runs, varying| runs.saturating_mul(varying.rolls.len()))
    }

    /// Takes the result of the present run. Gives the value of the call if that was the last, and otherwise moves on.
    pub fn record(&mut self, result: Value, meter: &Meter) -> Ran<Option<Value>> {
        if self.varying.is_empty() {
            return Ok(Some(result));
        }
        if !result.is_empty_die() {
            let ways: Weight = self.varying.iter().map(|varying| &varying.rolls[varying.current].1).product();
            self.ways += &ways;
            match &result {
                Value::Dice(pool) => self.dice.get_or_insert_default().add(&ways, &*pool.total(meter)?)?,
                _ => self.numbers.add(result.sum()?, ways),
            }
        }
        self.runs_done += 1;
        for Varying { position, rolls, current } in &mut self.varying {
            *current = (*current + 1) % rolls.len();
            self.arguments[*position] = rolls[*current].0.clone();
            if *current > 0 {
                return Ok(None);
            }
        }
        let numbers = std::mem::take(&mut self.numbers).finish();
        let Some(mut mixture) = self.dice.take() else { return Ok(Some(Distribution::from(numbers).into())) };
        numbers
            .into_iter()
            .try_for_each(|(number, ways)| mixture.add(&ways, &Distribution::certain(number)))?;
        // The weights of a recursive function would otherwise grow with every level.
        Ok(Some(mixture.out_of(&self.ways).reduced().into()))
    }
}
