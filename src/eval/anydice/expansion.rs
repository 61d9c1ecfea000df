//! The runs of one call: one for each combination of the rolls of the dice that it takes as numbers or sequences.

use std::rc::Rc;

use super::operators::{Context, recipe};
use super::unseen::{Origin, Unseen};
use super::value::{Pool, Ran, Trouble, Value};
use crate::notation::anydice::code::Parameter;
use crate::prob::pool::{Question, answers};
use crate::prob::{Distribution, Meter, Mixture, Tallying, Weight};

/// Dice with no more sorted rolls than this are listed from the start.
const FEW_ROLLS: f64 = 100.0;

/// Dice are listed after all once their sets of answers are this share of their sorted rolls.
const MOST_SHARE_OF_ROLLS: f64 = 1.0 / 8.0;

/// An argument that takes each of several values in turn.
struct Varying {
    position: usize,
    rolls: Vec<(Value, Weight)>,
    current: usize,
    /// The dice, and what is asked of them, while they are not listed roll by roll.
    unseen: Option<(Rc<Pool>, Vec<Question>)>,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// For the present run.
    pub arguments: Vec<Value>,
    /// The first varies fastest.
    varying: Vec<Varying>,
    numbers: Tallying,
    dice: Option<Mixture>,
    /// The ways in all, but for those of the runs that gave no result.
    ways: Weight,
    /// Whether any argument has been rounded.
    is_cut: bool,
    all_ways: Weight,
    pub runs_done: usize,
    /// What its arguments and their rolls take.
    pub bytes: f64,
}

impl Expansion {
    /// `None` if there is no run at all, since an argument that should expand is the empty die. `depth` is how many calls
    /// are open around this one, which is not given for a built-in function.
    pub fn new(
        context: Context,
        arguments: Vec<Value>,
        parameters: impl Iterator<Item = Parameter>,
        depth: Option<usize>,
    ) -> Ran<Option<Self>> {
        let mut expansion = Self { arguments, all_ways: Weight::ONE, ..Self::default() };
        for (position, (argument, parameter)) in expansion.arguments.iter_mut().zip(parameters).enumerate() {
            let mut varying = Varying { position, rolls: Vec::new(), current: 0, unseen: None };
            match (parameter, &*argument) {
                (Parameter::Number | Parameter::Sequence, Value::Dice(pool)) if pool.is_empty() => {
                    return Ok(None);
                }
                (Parameter::Number, Value::Dice(pool)) => {
                    let totals = pool.total(context.meter)?;
                    varying.rolls = totals
                        .tally()
                        .iter()
                        .map(|(total, ways)| (Value::Number(*total), ways.clone()))
                        .collect();
                }
                (Parameter::Sequence, Value::Dice(pool)) => {
                    let is_many = pool.die.sorted_rolls(pool.count) > FEW_ROLLS && pool.count > 1;
                    varying.unseen = (is_many && depth.is_some()).then(|| (pool.clone(), Vec::new()));
                    expansion.bytes += varying.list(pool, depth.unwrap_or(0), context)?;
                }
                (Parameter::Number, Value::Sequence(_) | Value::Unseen(_)) => {
                    *argument = Value::Number(argument.sum()?)
                }
                (Parameter::Sequence, Value::Number(number)) => *argument = vec![*number].into(),
                (Parameter::Dice, Value::Number(_) | Value::Sequence(_) | Value::Unseen(_)) => {
                    *argument = Value::pool(1, argument.total(context.meter)?)
                }
                _ => {}
            }
            expansion.bytes += argument.bytes() as f64;
            if let (Value::Dice(pool), Some((first, _))) = (&*argument, varying.rolls.first()) {
                expansion.all_ways *= pool.die.denominator().pow(pool.count as usize);
                expansion.is_cut |= pool.die.is_cut();
                *argument = first.clone();
                expansion.varying.push(varying);
            }
        }
        expansion.ways = expansion.all_ways.clone();
        Ok(Some(expansion))
    }

    /// Goes back to the first run, with the answers to one more question about an argument, or else with all its dice.
    pub fn start_again(&mut self, origin: Origin, question: Option<Question>, context: Context) -> Ran<()> {
        for varying in &mut self.varying {
            if let Some((pool, questions)) =
                varying.unseen.as_mut().filter(|_| varying.position == origin.position)
            {
                let pool = pool.clone();
                match &question {
                    Some(question) => questions.push(question.clone()),
                    None => varying.unseen = None,
                }
                self.bytes += varying.list(&pool, origin.depth, context)?;
            }
            varying.current = 0;
            self.arguments[varying.position] = varying.rolls[0].0.clone();
        }
        (self.numbers, self.dice, self.runs_done) = Default::default();
        self.ways = self.all_ways.clone();
        Ok(())
    }

    /// Fails if the runs are not those of every roll in its order, which matters once one run can see what another left.
    pub fn in_order(&self, depth: usize) -> Ran<()> {
        match self.varying.iter().find(|varying| varying.unseen.is_some()) {
            Some(varying) => Err(Trouble::Unforeseen(Origin { depth, position: varying.position }, None)),
            None if self.is_cut => Err(Trouble::NeedsExact),
            None => Ok(()),
        }
    }

    /// Whether any argument stands for several rolls.
    pub fn has_unseen(&self) -> bool {
        self.arguments.iter().any(|argument| matches!(argument, Value::Unseen(_)))
    }

    pub fn runs(&self) -> usize {
        self.varying.iter().fold(1, |runs, varying| runs.saturating_mul(varying.rolls.len()))
    }

    /// Takes the result of the present run. Gives the value of the call if that was the last, and otherwise moves on.
    pub fn record(&mut self, result: Value, meter: &Meter) -> Ran<Option<Value>> {
        if self.varying.is_empty() {
            return Ok(Some(result));
        }
        let ways: Weight = self.varying.iter().map(|varying| &varying.rolls[varying.current].1).product();
        match &result {
            _ if result.is_empty_die() => self.ways -= ways,
            Value::Dice(pool) => self.dice.get_or_insert_default().add(&ways, &*pool.total(meter)?)?,
            _ => self.numbers.add(result.sum()?, ways),
        }
        self.runs_done += 1;
        for Varying { position, rolls, current, .. } in &mut self.varying {
            *current = (*current + 1) % rolls.len();
            self.arguments[*position] = rolls[*current].0.clone();
            if *current > 0 {
                return Ok(None);
            }
        }
        let numbers = std::mem::take(&mut self.numbers).finish();
        let Some(mut mixture) = self.dice.take() else {
            // All that gives a result may lie in what was lost to rounding.
            let is_lost = self.is_cut && numbers.is_empty();
            return if is_lost {
                Err(Trouble::NeedsExact)
            } else {
                Ok(Some(Distribution::new(numbers, self.ways.clone()).into()))
            };
        };
        numbers
            .into_iter()
            .try_for_each(|(number, ways)| mixture.add(&ways, &Distribution::certain(number)))?;
        // The weights of a recursive function would otherwise grow with every level.
        Ok(Some(mixture.out_of(&self.ways).reduced().into()))
    }
}

impl Varying {
    /// Lists the sets of answers to the questions, or else the sorted rolls. Gives the memory that they take.
    fn list(&mut self, pool: &Pool, depth: usize, context: Context) -> Ran<f64> {
        self.rolls.clear();
        if let Some((_, questions)) = &self.unseen {
            let (all, questions) =
                (answers(&recipe(pool)?, None, questions, context.meter)?, Rc::from(&questions[..]));
            if all.tally().len() as f64 <= MOST_SHARE_OF_ROLLS * pool.die.sorted_rolls(pool.count) {
                let origin = Origin { depth, position: self.position };
                let roll = |answers: &Vec<i64>| Unseen {
                    origin,
                    dice: pool.count,
                    questions: Rc::clone(&questions),
                    answers: answers.clone(),
                };
                self.rolls.extend(
                    all.tally()
                        .iter()
                        .map(|(answers, ways)| (Value::Unseen(Rc::new(roll(answers))), ways.clone())),
                );
                return Ok(4.0 * all.bytes());
            }
            self.unseen = None;
        }
        let visit = &mut |roll: &[i64], ways| self.rolls.push((roll.to_vec().into(), ways));
        Ok(pool.die.each_sorted_roll(pool.count, context.is_lowest_first || pool.count == 1, visit)?)
    }
}
