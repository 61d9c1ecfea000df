//! What AnyDice's operators do to each kind of value.

use std::rc::Rc;

use dashu_base::BitTest;

use super::unseen;
use super::value::{Pool, Ran, TO_ROLL_ONCE, Trouble, Value, sum};
use crate::notation::anydice::code::{Binary, Prefix};
use crate::prob::pool::{Die, Keep, Question, Recipe, Selection, answers};
use crate::prob::{Distribution, Meter, Refusal};

/// Few enough that the counts of several pools can be added up.
const MOST_DICE: u64 = 1 << 60;
const MOST_ELEMENTS: usize = 10_000_000;

/// A die whose weights are longer than this is rounded, since each step from there could double them.
const MOST_BITS_OF_AN_OPERAND: usize = 1 << 13;

/// What operators and built-in functions depend on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub is_lowest_first: bool,
    pub explode_depth: u32,
    /// The length that weights are rounded to once they are long, if that is allowed.
    pub rounding: Option<usize>,
    pub meter: &'a Meter<'a>,
}

impl Context<'_> {
    /// An operand, rounded if that is allowed and the next step with it would be long.
    pub fn ready(self, value: Value) -> Ran {
        let (Value::Dice(pool), Some(bits)) = (&value, self.rounding) else { return Ok(value) };
        if pool.die.denominator().bit_len() <= MOST_BITS_OF_AN_OPERAND.max(2 * bits) {
            return Ok(value);
        }
        let die = Distribution::clone(&pool.die).rounded(bits);
        if die.tally().is_empty() {
            Err(Trouble::NeedsExact)
        } else {
            Ok(Value::pool(pool.count, Rc::new(die)))
        }
    }

    pub fn prefix(self, prefix: Prefix, value: Value) -> Ran {
        match (prefix, &value) {
            (Prefix::Die, _) => self.dice(&Value::Number(1), &value),
            (Prefix::Minus, Value::Dice(pool)) => Ok(Value::pool(pool.count, Rc::new(negated(&pool.die)?))),
            (Prefix::Minus, _) => value.map(self.meter, i64::checked_neg),
            (Prefix::Not, _) => value.map(self.meter, |number| Some((number == 0).into())),
            (Prefix::Length, Value::Number(number)) => Ok(Value::Number(digits(*number).len() as i64)),
            (Prefix::Length, Value::Sequence(elements)) => Ok(Value::Number(elements.len() as i64)),
            (Prefix::Length, Value::Unseen(roll)) => Ok(Value::Number(roll.dice as i64)),
            (Prefix::Length, Value::Dice(pool)) => Ok(Value::Number(pool.count as i64)),
        }
    }

    pub fn binary(self, binary: Binary, left: &Value, right: &Value) -> Ran {
        if let Some(number) = unseen::read(binary, left, right, self.is_lowest_first)? {
            return Ok(Value::Number(number));
        }
        match (binary, left, right) {
            (Binary::Dice, ..) => self.dice(left, right),
            (Binary::At, ..) => self.at(left, right),
            (_, Value::Number(a), Value::Number(b)) => Ok(Value::Number(on_numbers(binary, *a, *b)?)),
            (_, Value::Dice(_), _) | (_, _, Value::Dice(_)) => self.on_dice(binary, left, right),
            (Binary::Compare(comparison), Value::Sequence(a), Value::Sequence(b)) => {
                Ok(Value::Number(comparison.holds(a, b).into()))
            }
            (Binary::Compare(comparison), ..) => {
                let holds =
                    |a: &i64| right.elements().iter().filter(|b| comparison.holds(a, b)).count() as i64;
                Ok(Value::Number(left.elements().iter().map(holds).sum()))
            }
            _ => Ok(Value::Number(on_numbers(binary, left.sum()?, right.sum()?)?)),
        }
    }

    fn on_dice(self, binary: Binary, left: &Value, right: &Value) -> Ran {
        let alone =
            |value: &Value| if value.is_dice() { Ok(value.clone()) } else { value.sum().map(Value::Number) };
        match (left.is_empty_die(), right.is_empty_die(), binary) {
            (false, false, _) => {}
            (false, true, Binary::Add | Binary::Subtract | Binary::Or) => return alone(left),
            (true, false, Binary::Add | Binary::Or) => return alone(right),
            (true, false, Binary::Subtract) => return self.prefix(Prefix::Minus, right.clone()),
            _ => return Ok(Value::empty_die()),
        }
        let (a, b, meter) = (left.total(self.meter)?, right.total(self.meter)?, self.meter);
        Ok(Value::from(match binary {
            Binary::Add => a.plus(&b, meter)?,
            Binary::Subtract => a.plus(&negated(&b)?, meter)?,
            Binary::Compare(comparison) => a.against(&b, meter).decide(comparison),
            _ => {
                if binary == Binary::Power && !a.tally().weight_of(&0).is_zero() {
                    on_numbers(binary, 0, b.tally()[0].0)?;
                }
                let join = |a, b| on_numbers(binary, a, b).map_err(|_| Refusal::Overflow);
                // No result of these is further from 0 than the product of the operands' sizes.
                let size = |die: &Distribution| {
                    die.extremes().and_then(|(low, high)| Some(low.checked_abs()?.max(high).max(1)))
                };
                match size(&a)
                    .zip(size(&b))
                    .and_then(|(a, b)| a.checked_mul(b))
                    .filter(|_| binary != Binary::Power)
                {
                    Some(most) => a.combine_within(&b, (-most, most), meter, join)?,
                    None => a.combine(&b, f64::INFINITY, meter, |a, b| join(*a, *b))?,
                }
            }
        }))
    }

    fn dice(self, left: &Value, right: &Value) -> Ran {
        let die = match right {
            Value::Number(sides) => {
                Rc::new(Distribution::of_faces(&[(*sides.min(&1)..=*sides.max(&-1), 1)])?)
            }
            Value::Dice(_) if matches!(left, Value::Number(1)) => return Ok(right.clone()),
            _ => right.faces(self.meter)?,
        };
        if left.is_empty_die() || die.tally().is_empty() {
            return Ok(Value::empty_die());
        }
        let so_many = |count: i64| match count {
            0 => Ok(Distribution::certain(0).into()),
            _ if count.unsigned_abs() > MOST_DICE => Err(Trouble::Refused(Refusal::Overflow)),
            1.. => Ok(Value::pool(count.unsigned_abs(), die.clone())),
            _ => Ok(Value::pool(count.unsigned_abs(), Rc::new(negated(&die)?))),
        };
        let Value::Dice(counts) = left else { return so_many(left.sum()?) };
        let counts = counts.total(self.meter)?;
        if counts.tally()[0].0 >= 0 {
            return Ok(die.sum_of_rolled(&counts, self.meter)?.into());
        }
        counts.then(|count| Ok(Distribution::clone(&*so_many(*count)?.total(self.meter)?))).map(Value::from)
    }

    fn at(self, positions: &Value, value: &Value) -> Ran {
        if positions.is_dice() {
            return Err(Trouble::Wrong("A position cannot be dice.", TO_ROLL_ONCE));
        }
        let pick = |elements: &[i64]| {
            let element =
                |position: &i64| elements.get(usize::try_from(position.checked_sub(1)?).ok()?).copied();
            sum(positions.elements().iter().filter_map(element)).map(Value::Number)
        };
        match value {
            Value::Sequence(elements) => pick(elements),
            Value::Number(number) if self.is_lowest_first => {
                pick(&digits(*number).into_iter().rev().collect::<Vec<_>>())
            }
            Value::Number(number) => pick(&digits(*number)),
            Value::Unseen(roll) => Err(roll.whole()),
            Value::Dice(pool) if pool.is_empty() => Ok(value.clone()),
            Value::Dice(pool) => self.of_sorted(positions.elements(), pool).map(Value::from),
        }
    }

    /// A run of neighbouring positions is a keep. Any others are asked for side by side.
    fn of_sorted(self, positions: &[i64], pool: &Pool) -> Ran<Distribution> {
        let places = positions.iter().filter_map(|position| {
            u64::try_from(*position).ok().filter(|place| (1..=pool.count).contains(place))
        });
        let mut places: Vec<_> =
            places.map(|place| if self.is_lowest_first { pool.count + 1 - place } else { place }).collect();
        places.sort_unstable();
        if places.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
            let above = Keep {
                selection: Selection::DropHighest,
                count: places.first().map_or(0, |first| first - 1),
            };
            let keeps = [above, Keep { selection: Selection::KeepHighest, count: places.len() as u64 }];
            return Ok(pool.die.kept(pool.count, &keeps, self.meter)?);
        }
        let runs: Vec<_> = places.chunk_by(u64::eq).collect();
        let questions: Vec<_> = runs.iter().map(|run| Question::Nth(run[0])).collect();
        answers(&recipe(pool)?, None, &questions, self.meter)?.try_map(|dice| {
            sum(dice.into_iter().zip(&runs).flat_map(|(die, run)| std::iter::repeat_n(die, run.len())))
        })
    }

    /// Adds an item of a sequence literal: a value, or the range from it to `last`.
    pub fn append(
        self,
        sequence: &mut Vec<i64>,
        item: &Value,
        last: Option<Value>,
        copies: Option<Value>,
    ) -> Ran<()> {
        let (start, copies) = (sequence.len(), copies.map_or(Ok(1), |copies| copies.sum())?.max(0) as u64);
        let fits = |length: u64| match length.saturating_mul(copies) <= (MOST_ELEMENTS - start) as u64 {
            true => Ok(()),
            false => {
                Err(Trouble::Wrong("This sequence is longer than the limit of 10,000,000 elements.", ""))
            }
        };
        match (item, last) {
            _ if copies == 0 => {}
            (_, Some(last)) => {
                let range = item.sum()?..=last.sum()?;
                fits(if range.is_empty() {
                    0
                } else {
                    range.end().abs_diff(*range.start()).saturating_add(1)
                })?;
                sequence.extend(range);
            }
            (Value::Dice(_), _) => sequence.extend(item.unrounded()?.total(self.meter)?.tally().outcomes()),
            _ => sequence.extend(item.seen()?.elements()),
        }
        let once = start..sequence.len();
        fits(once.len() as u64)?;
        (1..if once.is_empty() { 0 } else { copies }).for_each(|_| sequence.extend_from_within(once.clone()));
        Ok(())
    }
}

pub(super) fn recipe(pool: &Pool) -> Result<Recipe, Refusal> {
    Recipe::of_dice(&Distribution::clone(&pool.die).map(Die::showing), pool.count)
}

fn negated(die: &Distribution) -> Result<Distribution, Refusal> {
    die.clone().try_map(|face| face.checked_neg().ok_or(Refusal::Overflow))
}

/// From the left, each with the number's sign.
fn digits(number: i64) -> Vec<i64> {
    number.unsigned_abs().to_string().bytes().map(|digit| i64::from(digit - b'0') * number.signum()).collect()
}

fn on_numbers(binary: Binary, a: i64, b: i64) -> Ran<i64> {
    let result = match binary {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::Divide if b == 0 => Some(0),
        Binary::Divide => a.checked_div(b),
        Binary::Power if a == 0 && b < 0 => return Err(Trouble::Wrong("0 has no negative power.", "")),
        Binary::Power if b != 0 && (-1..=1).contains(&a) => Some(if b % 2 == 0 { a * a } else { a }),
        Binary::Power if b < 0 => Some(0),
        Binary::Power => b.try_into().ok().and_then(|b| a.checked_pow(b)),
        Binary::Compare(comparison) => Some(comparison.holds(a, b).into()),
        Binary::And => Some((a != 0 && b != 0).into()),
        Binary::Or => Some((a != 0 || b != 0).into()),
        Binary::Dice | Binary::At => None,
    };
    Ok(result.ok_or(Refusal::Overflow)?)
}
