//! Independent tuples joined part by part, with their sums found by convolution and not pair by pair.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Evaluator;
use super::values::Values;
use crate::eval::bound::Numbers;
use crate::eval::faults::at;
use crate::eval::typed::{Binary, Each, End, Join};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::limit::bits;
use crate::prob::{Distribution, Tally, Tallying, reserve};

/// Joining two groups takes about as long as this many operations on words, beside their convolution.
const WORK_PER_PAIR: f64 = 200.0;

/// The tuples in groups that differ only in one whole part. That part is 0 in a group's key, and its values are the
/// group's tally.
pub(super) fn grouped(tuples: &Values, summed: Option<usize>) -> Vec<(Vec<Outcome>, Tally)> {
    let mut groups = BTreeMap::<_, Tallying>::new();
    for (tuple, ways) in tuples.tally().iter() {
        let mut key = tuple.parts().to_vec();
        let value = summed.map(|part| std::mem::replace(&mut key[part], 0.into()));
        groups
            .entry(key)
            .or_default()
            .add(if let Some(Outcome::Whole(value)) = value { value } else { 0 }, ways.clone());
    }
    groups.into_iter().map(|(key, values)| (key, values.finish())).collect()
}

/// Joins the parts of a tuple to those of another, in the ways that [`Join::joins`] gives.
pub(super) fn join_keys(
    key: &mut Vec<Outcome>,
    other: &[Outcome],
    joins: &[Option<(usize, Binary)>],
    span: Span,
) -> Evaluated<()> {
    for (part, join) in other.iter().zip(joins) {
        match join {
            Some((ours, Binary::Extreme(End::Highest))) => key[*ours] = part.max(&key[*ours]).clone(),
            Some((ours, Binary::Extreme(End::Lowest))) => key[*ours] = part.min(&key[*ours]).clone(),
            Some((ours, operator)) => key[*ours] = operator.apply(&key[*ours], part, span, span)?,
            None => key.push(part.clone()),
        }
    }
    Ok(())
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn joined(&self, join: &Join, span: Span) -> Evaluated<Values> {
        let (left, right) = (self.values(&join.left, false)?, self.values(&join.right, false)?);
        self.join_parts(&self.rounded_if_cut_and_long(left), &right, &join.joins, span)
    }

    #[inline(never)]
    fn join_parts(
        &self,
        left: &Values,
        right: &Values,
        joins: &[Option<(usize, Binary)>],
        span: Span,
    ) -> Evaluated<Values> {
        let is_sum = |(theirs, join): (usize, &Option<(usize, Binary)>)| {
            join.filter(|(_, operator)| *operator == Binary::Add).map(|(ours, _)| (ours, theirs))
        };
        // The sum that varies most is the one that is convolved.
        let spread = |(_, part): &(usize, usize)| {
            right.tally().outcomes().map(|tuple| tuple.part(*part)).collect::<FxHashSet<_>>().len()
        };
        let (summed, their_summed) = joins.iter().enumerate().filter_map(is_sum).max_by_key(spread).unzip();
        let (ours, theirs, refused) = (grouped(left, summed), grouped(right, their_summed), at(span));
        let (denominator, work_before) = (left.denominator() * right.denominator(), self.meter.work());
        self.meter.afford(WORK_PER_PAIR * ours.len() as f64 * theirs.len() as f64).map_err(&refused)?;
        // A key, and the tuple that is made of it, are each held as a list of outcomes.
        let width =
            2 * size_of::<Outcome>() * (ours.first().map_or(0, |(key, _)| key.len()) + joins.len()) / 32;
        if joins.iter().flatten().count() == usize::from(summed.is_some()) {
            reserve((width * ours.len()) as f64 * theirs.len() as f64, 0.0).map_err(&refused)?;
        }
        let (mut groups, mut held) = (IndexMap::<Vec<Outcome>, Tallying, FxBuildHasher>::default(), 0);
        let mut key = Vec::new();
        for (done, (own_key, sums)) in ours.iter().enumerate() {
            for (their_key, their_sums) in &theirs {
                key.clone_from(own_key);
                join_keys(&mut key, their_key, joins, span)?;
                let place = groups.get_index_of(&key);
                let place = place.unwrap_or_else(|| groups.insert_full(key.clone(), Tallying::default()).0);
                let before = groups[place].len();
                groups[place].add_sums(sums, their_sums, self.meter).map_err(&refused)?;
                held = held + groups[place].len() - before;
            }
            self.meter.tick(
                WORK_PER_PAIR as usize * theirs.len() + 20 * sums.len() * right.tally().len(),
                done,
                ours.len(),
            );
            self.meter.keep_pace(work_before, done + 1, ours.len()).map_err(&refused)?;
            reserve(held as f64, 128.0 * width as f64 + bits(&denominator)).map_err(&refused)?;
        }
        let tuples = groups.into_iter().flat_map(|(mut key, sums)| {
            sums.finish().into_iter().map(move |(sum, ways)| {
                summed.into_iter().for_each(|part| key[part] = sum.into());
                (Outcome::Tuple(key[..].into()), ways)
            })
        });
        Ok(Distribution::new(tuples.collect(), denominator))
    }

    /// The sum of a fixed number of rolls of one tuple of whole numbers, if that is what a loop is. The parts are
    /// written as the digits of one number, with so much room that no digit ever carries.
    #[inline(never)]
    pub(super) fn sum_of_tuples(&self, each: &Each, span: Span) -> Evaluated<Option<Values>> {
        let is_plain =
            each.join == Binary::Add && each.range.arguments.is_empty() && !each.body.mentions(each.variable);
        let count = if is_plain { Numbers(&[]).values(&each.range.entries, span)?.len() as i64 } else { 0 };
        if count < 2 || !each.body.ty.is_tuple() {
            return Ok(None);
        }
        let one = self.values(&each.body, false)?;
        let Some(digits) = digits(&one, count) else {
            let add =
                |sum: Values, _| self.pairs(&sum, &one, span, |a, b| Binary::Add.apply(a, b, span, span));
            return (1..count).try_fold(one.clone(), add).map(Some);
        };
        let pack = |tuple: Outcome| {
            let parts = tuple.parts().iter().map(|part| part.whole().unwrap_or(0));
            parts.zip(&digits).fold(0, |number, (part, (low, base))| number * base + (part - low))
        };
        let unpack = |mut number: i64| {
            let mut parts = vec![Outcome::Whole(0); digits.len()];
            for (part, (low, base)) in parts.iter_mut().zip(&digits).rev() {
                (*part, number) = ((number % base + low * count).into(), number / base);
            }
            Outcome::Tuple(parts.into())
        };
        let sums = one.map(pack).sum_of(count as u64, self.meter).map_err(at(span))?;
        reserve((digits.len() + 2) as f64 * sums.tally().len() as f64, 0.0).map_err(at(span))?;
        Ok(Some(sums.map(unpack)))
    }
}

/// For each part, its lowest value and the number of values that a sum of so many can have. `None` unless every part is
/// whole, and all of that fits in 64 bits.
fn digits(tuples: &Values, count: i64) -> Option<Vec<(i64, i64)>> {
    let (first, _) = tuples.tally().first()?;
    let digit = |place: usize| {
        let parts: Vec<_> = tuples
            .tally()
            .outcomes()
            .map(|tuple| tuple.parts().get(place)?.whole().ok())
            .collect::<Option<_>>()?;
        let (low, high) = (*parts.iter().min()?, *parts.iter().max()?);
        Some((low, high.checked_mul(count)?.checked_sub(low.checked_mul(count)?)?.checked_add(1)?))
    };
    let digits: Vec<_> = (0..first.parts().len()).map(digit).collect::<Option<_>>()?;
    digits.iter().try_fold(1i64, |room, (_, base)| room.checked_mul(*base)).map(|_| digits)
}
