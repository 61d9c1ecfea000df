//! AnyDice's built-in functions. Where the language says that dice expand, most of these take the dice whole and
//! hand them to a faster method that gives the same odds.

use std::rc::Rc;

use super::operators::{Context, recipe};
use super::value::{Ran, Value, sum};
use crate::notation::anydice::code::Parameter::{self, Any, Dice, Number, Sequence};
use crate::prob::pool::Selection::{self, KeepHighest, KeepLowest, KeepMiddle};
use crate::prob::pool::{Die, Keep, Recipe};
use crate::prob::{Distribution, Refusal};

pub(super) struct BuiltIn {
    pub pattern: &'static str,
    pub parameters: &'static [Parameter],
    pub run: fn(Context, &[Value]) -> Ran,
}

const fn built_in(
    pattern: &'static str,
    parameters: &'static [Parameter],
    run: fn(Context, &[Value]) -> Ran,
) -> BuiltIn {
    BuiltIn { pattern, parameters, run }
}

pub(super) const EXPLODE: &str = "explode _";

pub(super) static BUILT_INS: [BuiltIn; 16] = [
    built_in("absolute _", &[Any], |context, values| values[0].map(context.meter, i64::checked_abs)),
    built_in("_ contains _", &[Any, Number], |context, values| {
        count(context, values[1].elements(), &values[0])?.map(context.meter, |count| Some(count.min(1)))
    }),
    built_in("count _ in _", &[Sequence, Any], |context, values| {
        count(context, values[0].seen()?.elements(), &values[1])
    }),
    built_in(EXPLODE, &[Dice], |context, values| {
        Ok(values[0]
            .unrounded()?
            .total(context.meter)?
            .compounded(context.explode_depth, context.meter)?
            .into())
    }),
    built_in("highest _ of _", &[Number, Dice], |context, values| keep(context, KeepHighest, values)),
    built_in("lowest _ of _", &[Number, Dice], |context, values| keep(context, KeepLowest, values)),
    built_in("middle _ of _", &[Number, Dice], |context, values| keep(context, KeepMiddle, values)),
    built_in("highest of _ and _", &[Any, Any], |context, values| best(context, true, values)),
    built_in("lowest of _ and _", &[Any, Any], |context, values| best(context, false, values)),
    built_in("highest _ of _ and _", &[Number, Any, Any], |context, values| {
        keep(context, KeepHighest, values)
    }),
    built_in("lowest _ of _ and _", &[Number, Any, Any], |context, values| keep(context, KeepLowest, values)),
    built_in("highest _ of _ and _ and _", &[Number, Any, Any, Any], |context, values| {
        keep(context, KeepHighest, values)
    }),
    built_in("lowest _ of _ and _ and _", &[Number, Any, Any, Any], |context, values| {
        keep(context, KeepLowest, values)
    }),
    built_in("maximum of _", &[Dice], |_, values| {
        let Value::Dice(pool) = values[0].unrounded()? else { return Ok(values[0].clone()) };
        let top = pool.die.extremes().map_or(0, |(_, top)| top);
        Ok(Value::Number(top.checked_mul(pool.count as i64).ok_or(Refusal::Overflow)?))
    }),
    built_in("reverse _", &[Any], |context, values| {
        reordered(context, &values[0], |elements| elements.iter().rev().copied().collect())
    }),
    built_in("sort _", &[Any], |context, values| {
        let order = |a: &i64, b: &i64| if context.is_lowest_first { a.cmp(b) } else { b.cmp(a) };
        reordered(context, &values[0], |elements| {
            let mut sorted = elements.to_vec();
            sorted.sort_unstable_by(order);
            sorted
        })
    }),
];

/// Each roll of dice would be reordered and then summed.
fn reordered(context: Context, value: &Value, reorder: impl Fn(&[i64]) -> Vec<i64>) -> Ran {
    Ok(if value.is_dice() {
        Value::pool(1, value.total(context.meter)?)
    } else {
        reorder(value.seen()?.elements()).into()
    })
}

fn count(context: Context, wanted: &[i64], among: &Value) -> Ran {
    if let Value::Unseen(roll) = among {
        return roll.count(wanted).map(Value::Number);
    }
    let mut wanted = wanted.to_vec();
    wanted.sort_unstable();
    let matches = |face: i64| {
        (wanted.partition_point(|other| *other <= face) - wanted.partition_point(|other| *other < face))
            as i64
    };
    let Value::Dice(pool) = among else {
        return sum(among.elements().iter().copied().map(matches)).map(Value::Number);
    };
    Ok(Value::pool(
        1,
        Value::pool(pool.count, Rc::new(Distribution::clone(&pool.die).map(matches))).total(context.meter)?,
    ))
}

fn best(context: Context, is_highest: bool, values: &[Value]) -> Ran {
    if values.iter().any(Value::is_empty_die) {
        return Ok(Value::empty_die());
    }
    if !values.iter().any(Value::is_dice) {
        let (a, b) = (values[0].sum()?, values[1].sum()?);
        return Ok(Value::Number(if is_highest { a.max(b) } else { a.min(b) }));
    }
    let (a, b) = (values[0].total(context.meter)?, values[1].total(context.meter)?);
    Ok(if is_highest { a.highest_with(&b, context.meter) } else { a.lowest_with(&b, context.meter) }?.into())
}

/// The first value is how many to keep, of all the dice of the others.
fn keep(context: Context, selection: Selection, values: &[Value]) -> Ran {
    let (keep, members, meter) =
        (Keep { selection, count: values[0].sum()?.max(0) as u64 }, &values[1..], context.meter);
    if members.iter().any(Value::is_empty_die) {
        return Ok(Value::empty_die());
    }
    members.iter().try_for_each(|member| member.seen().map(drop))?;
    if let [Value::Dice(pool)] = members {
        return Ok(pool.die.kept(pool.count, &[keep], meter)?.into());
    }
    let mut fixed: Vec<_> = members.iter().flat_map(Value::elements).copied().collect();
    fixed.sort_unstable_by(|a, b| b.cmp(a));
    if !members.iter().any(Value::is_dice) {
        let kept = Keep::window(&[keep], fixed.len() as u64);
        return sum(fixed[kept.start as usize..kept.end as usize].iter().copied()).map(Value::Number);
    }
    let mut all = Recipe::of_hand(&fixed.into_iter().map(Die::showing).collect::<Vec<_>>());
    for member in members {
        if let Value::Dice(pool) = member {
            all = all.with(&recipe(pool)?, meter)?;
        }
    }
    Ok(all.keep(keep, meter)?.total(meter)?.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn repairs_know_every_function() {
        assert_eq!(
            super::BUILT_INS.each_ref().map(|built_in| built_in.pattern),
            crate::notation::anydice::BUILT_IN_PATTERNS
        );
    }
}
