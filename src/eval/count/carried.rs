//! A sum that is carried along a chain of joined tuples, and is only added to the result at the end.
//!
//! The damage of several attacks is such a sum, while whether any has hit is a *key*, which the rest of the line looks at.
//! For each key the sum is held as whole [`Odds`]. So the rest is counted once for each key and not for each sum, and a sum
//! of exploding dice keeps its exact mean.

use std::collections::BTreeMap;

use super::Evaluator;
use super::arithmetic::{choose, reunite};
use super::facts::Fact;
use super::tuples::{grouped, join_keys};
use crate::eval::faults::at;
use crate::eval::typed::{Arithmetic, Atom, Binary, Join, Node, Op, Pure, Variable, WholeOp, YesNoOp};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::{Distribution, Odds, Refusal, Weight, reserve};

/// Adding the sums of two keys takes about as long as this many operations on words, beside their convolution.
const WORK_PER_PAIR: usize = 2000;

/// Where a tuple has more keys than this, their sums are short, and are joined faster as plain tallies.
const MOST_KEYS: usize = 12;

/// The same for the tuple that the chain has made so far.
const MOST_JOINED_KEYS: usize = 2000;

/// The ways to each key, in which the carried part is 0, and the sum among those ways.
#[derive(Default)]
struct Keyed(Vec<(Vec<Outcome>, Weight, Odds)>);

type Mix = fn(&[(&Weight, Odds)], &Weight) -> Result<Odds, Refusal>;

impl Keyed {
    /// Mixes the sums of equal keys.
    fn merged(self, mix: Mix) -> Result<Self, Refusal> {
        let mut groups = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for (key, ways, sum) in self.0 {
            groups.entry(key).or_default().extend([(ways, sum)]);
        }
        let group = |(key, (ways, sums)): (_, (Vec<Weight>, Vec<Odds>))| {
            let total = ways.iter().sum();
            let sum = mix(&ways.iter().zip(sums).collect::<Vec<_>>(), &total)?;
            Ok((key, total, sum))
        };
        groups.into_iter().map(group).collect::<Result<_, _>>().map(Self)
    }

    fn bytes(&self) -> f64 {
        self.0.iter().map(|(_, _, sum)| sum.distribution.bytes()).sum()
    }
}

impl Evaluator<'_> {
    /// The odds of a `let` around a whole number.
    #[inline(never)]
    pub(super) fn number_within(&self, variable: Variable, value: &Node, body: &Node) -> Evaluated<Odds> {
        if matches!(value.op, Op::Join(_))
            && let Some(odds) = self.carried(variable, value, body)?
        {
            return Ok(odds);
        }
        self.bind(variable, value, body)
    }

    /// `None` unless the value is such a chain, with a few keys, none of which is ever cut off.
    #[inline(never)]
    fn carried(&self, tuple: Variable, value: &Node, body: &Node) -> Evaluated<Option<Odds>> {
        let (mut first, mut chain) = (value, Vec::new());
        while let Op::Join(join) = &first.op {
            chain.insert(0, &**join);
            first = &join.left;
        }
        let Some(place) = carried_place(tuple, body, &chain) else { return Ok(None) };
        let Some(mut so_far) = self.keyed(first, Some(place))? else { return Ok(None) };
        let mut rights = Vec::new();
        for join in &chain {
            let own = join.joins.iter().position(|join| *join == Some((place, Binary::Add)));
            let Some(right) = self.keyed(&join.right, own)? else { return Ok(None) };
            rights.push(right);
        }
        let ceilings = ceilings(tuple, body, &chain, &rights);
        for (done, (join, right)) in chain.iter().zip(&rights).enumerate() {
            if so_far.0.len() > MOST_JOINED_KEYS {
                return Ok(None);
            }
            so_far = self
                .meter
                .part(done, chain.len(), || self.join_keyed(so_far, right, join, &ceilings, value.span))?;
        }

        let (mut ways, mut results) = (Vec::new(), Vec::new());
        for (key, own_ways, sum) in so_far.0 {
            self.facts.borrow_mut().push(tuple, Fact::Exactly(Outcome::Tuple(key.into())));
            let rest = self.number(body);
            self.facts.borrow_mut().pop();
            results.push(self.operate(sum, Arithmetic::Add, rest?, body.span, body.span)?);
            ways.push(own_ways);
        }
        reunite(&ways.iter().zip(results).collect::<Vec<_>>(), &ways.iter().sum())
            .map(Some)
            .map_err(at(body.span))
    }

    /// One tuple of the chain. `place` is its part of the sum, if it has one.
    #[inline(never)]
    fn keyed(&self, node: &Node, place: Option<usize>) -> Evaluated<Option<Keyed>> {
        let keyed = if let Op::Let { variable, value, body } = &node.op
            && let Op::Pure(op, parts) = &body.op
            && matches!(**op, Pure::Tuple)
            && parts.iter().enumerate().all(|(part, node)| node.is_settled() != (Some(part) == place))
            && let Some(place) = place
        {
            let (cases, mut keyed) = (self.cases(*variable, value, body, false)?, Keyed::default());
            if cases.is_cut || cases.each.len() > MOST_KEYS {
                return Ok(None);
            }
            for (fact, ways) in cases.each {
                self.facts.borrow_mut().push(*variable, fact);
                let case = self.key_and_sum(parts, place);
                self.facts.borrow_mut().pop();
                let Some((key, sum)) = case? else { return Ok(None) };
                keyed.0.push((key, ways, sum));
            }
            keyed.merged(choose).map_err(at(node.span))?
        } else {
            let tuples = self.values(node, false)?;
            if tuples.is_cut() {
                return Ok(None);
            }
            let groups = grouped(&tuples, place).into_iter();
            Keyed(groups.map(|(key, sums)| (key, sums.total(), Distribution::from(sums).into())).collect())
        };
        Ok(Some(keyed).filter(|keyed| keyed.0.len() <= MOST_KEYS))
    }

    /// `None` if the key depends on a roll from further out that was cut off.
    fn key_and_sum(&self, parts: &[Node], place: usize) -> Evaluated<Option<(Vec<Outcome>, Odds)>> {
        let mut key = vec![Outcome::Whole(0); parts.len()];
        for (part, node) in parts.iter().enumerate().filter(|(part, _)| *part != place) {
            let values = self.values(node, false)?;
            let ([(only, _)], false) = (&values.tally()[..], values.is_cut()) else { return Ok(None) };
            key[part] = only.clone();
        }
        Ok(Some((key, self.number(&parts[place])?)))
    }

    #[inline(never)]
    fn join_keyed(
        &self,
        left: Keyed,
        right: &Keyed,
        join: &Join,
        ceilings: &[(usize, i64)],
        span: Span,
    ) -> Evaluated<Keyed> {
        let (mut joined, is_long, count) =
            (Keyed::default(), self.is_long_for_a_join(left.bytes()), left.0.len());
        reserve(1.0, 8.0 * (left.bytes() * right.0.len() as f64 + right.bytes() * count as f64))
            .map_err(at(span))?;
        for (done, (key, ways, sum)) in left.0.into_iter().enumerate() {
            let sum = if is_long && sum.distribution.is_cut() { self.rounded(sum) } else { sum };
            for (their_key, their_ways, their_sum) in &right.0 {
                let mut key = key.clone();
                join_keys(&mut key, their_key, &join.joins, span)?;
                for (part, ceiling) in ceilings {
                    if let Some(Outcome::Whole(count)) = key.get_mut(*part) {
                        *count = (*count).min(*ceiling);
                    }
                }
                let sum = self.operate(sum.clone(), Arithmetic::Add, their_sum.clone(), span, span)?;
                joined.0.push((key, &ways * their_ways, sum));
            }
            self.meter.tick(WORK_PER_PAIR * right.0.len(), done, count);
            self.meter.check_deadline().map_err(at(span))?;
        }
        joined.merged(reunite).map_err(at(span))
    }
}

/// The part of the tuple that the body only adds to its result, and that the chain only adds to.
fn carried_place(tuple: Variable, body: &Node, chain: &[&Join]) -> Option<usize> {
    let Op::Whole(WholeOp::Chain(_, rest)) = &body.op else { return None };
    if rest.iter().any(|(operator, _)| *operator != Arithmetic::Add) {
        return None;
    }
    let mut terms = body.children().into_iter().filter_map(|term| only_use(term, tuple, body));
    terms.find(|place| additions(chain, *place).is_some_and(|additions| !additions.is_empty()))
}

/// The parts that the body only compares with a number, and that never fall. Each comes with the value from which on it is
/// all the same: of "at least two hits", three hits are as good as nine.
fn ceilings(tuple: Variable, body: &Node, chain: &[&Join], rights: &[Keyed]) -> Vec<(usize, i64)> {
    let ceiling = |node: &Node| {
        let Op::YesNo(YesNoOp::Compare(left, comparison, target)) = &node.op else { return None };
        let Op::Atom(Atom::Constant(Outcome::Whole(target))) = target.op else { return None };
        let (place, next) = (only_use(left, tuple, body)?, target.checked_add(1)?);
        let never_falls = |(join, part): &(usize, usize)| {
            rights[*join].0.iter().all(|(key, ..)| matches!(key[*part], Outcome::Whole(0..)))
        };
        let is_settled_at_target = comparison.holds(target, target) == comparison.holds(next, target);
        additions(chain, place)?
            .iter()
            .all(never_falls)
            .then_some((place, if is_settled_at_target { target } else { next }))
    };
    body.walk().filter_map(ceiling).collect()
}

/// The position of the part of a tuple that a node is, if the body has no other use for that part.
fn only_use(node: &Node, tuple: Variable, body: &Node) -> Option<usize> {
    let part = node.as_part().filter(|(own, _)| *own == tuple)?;
    (body.walk().filter(|node| node.as_part() == Some(part)).count() == 1).then_some(part.1)
}

/// Each join that adds to a part, with the part on its right that it adds. `None` if any does something else to it.
fn additions(chain: &[&Join], place: usize) -> Option<Vec<(usize, usize)>> {
    let mut all = Vec::new();
    for (position, join) in chain.iter().enumerate() {
        for (part, operator) in join
            .joins
            .iter()
            .enumerate()
            .filter_map(|(part, join)| Some((part, join.filter(|(own, _)| *own == place)?.1)))
        {
            all.push((operator == Binary::Add).then_some((position, part))?);
        }
    }
    Some(all)
}
