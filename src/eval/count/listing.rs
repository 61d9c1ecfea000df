//! `let`s around a node that rolls nothing. Each of their cases has one value, so it needs no distribution of its own.

use super::Evaluator;
use super::cases::Cases;
use super::facts::Fact;
use super::flow::Counted;
use super::values::Values;
use crate::eval::faults::at;
use crate::eval::settled::Known;
use crate::eval::typed::{Node, Op, Variable};
use crate::eval::uses::Uses;
use crate::eval::{Evaluated, Outcome};
use crate::prob::{Refusal, Tallying, Weight, reserve};

/// Working out one case takes about as long as this many operations on words.
const WORK_PER_CASE: usize = 200;

const CASES_BETWEEN_CHECKS: usize = 1024;

/// Independent rolls of which only the values matter, and the settled node inside them.
pub(super) struct Listable<'a> {
    names: Vec<(Variable, &'a Node)>,
    inner: &'a Node,
    /// The variables from further out.
    outer: Vec<(Variable, Outcome)>,
}

/// Takes a case in which some roll is cut off: what is known of each name, and its ways.
type CutCase<'a> = dyn FnMut(&[&Fact], Weight) -> Result<(), Refusal> + 'a;

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn listable<'n>(
        &self,
        variable: Variable,
        value: &'n Node,
        body: &'n Node,
    ) -> Option<Listable<'n>> {
        let (mut names, mut inner) = (vec![(variable, value)], body);
        while let Op::Let { variable, value, body } = &inner.op
            && !value.is_settled()
        {
            if names.iter().any(|(earlier, _)| value.mentions(*earlier)) {
                return None;
            }
            names.push((*variable, value));
            inner = body;
        }
        if !inner.is_settled() || inner.ty.is_symbols() {
            return None;
        }
        let uses = Uses::of(inner, false, &self.program.games);
        let is_named = |variable: &Variable| names.iter().any(|(name, _)| name == variable);
        let outer: Vec<_> =
            inner.free_variables().into_iter().filter(|variable| !is_named(variable)).collect();
        let values = self.facts.borrow().exact(outer.iter().copied())?;
        let is_looked_at = names.iter().any(|(name, value)| value.ty.is_pool() && uses.looks_at(*name));
        (!is_looked_at).then(|| Listable { names, inner, outer: outer.into_iter().zip(values).collect() })
    }

    #[inline(never)]
    pub(super) fn listed<T: Counted>(
        &self,
        listable: &Listable,
        of_values: fn(Values) -> Result<T, Refusal>,
    ) -> Evaluated<T> {
        let mut all = Vec::new();
        for (_, value) in &listable.names {
            all.push(self.cases_of_value(value)?);
        }
        let refused = at(listable.inner.span);
        let mut cut_off = Vec::new();
        let values = self.each_case(listable, &all, &mut |facts, ways| {
            listable
                .names
                .iter()
                .zip(facts)
                .for_each(|((name, _), fact)| self.facts.borrow_mut().push(*name, (*fact).clone()));
            // An error in a case that was cut off proves nothing.
            cut_off.push((ways, T::count(self, listable.inner).unwrap_or_else(|_| T::unknown())));
            facts.iter().for_each(|_| self.facts.borrow_mut().pop());
            reserve(8.0 * cut_off.len() as f64, 0.0)
        })?;
        if cut_off.is_empty() && !values.tally().is_empty() {
            return of_values(values).map_err(refused);
        }
        let (ways, mut choices): (Vec<_>, Vec<_>) = cut_off.into_iter().unzip();
        let listed = values.denominator().clone();
        if !listed.is_zero() {
            choices.push(of_values(values).map_err(&refused)?);
        }
        let out_of = all.iter().map(|cases| &cases.out_of).product();
        let result = T::choose(ways.iter().chain([&listed]).zip(choices).collect(), &out_of);
        result.map_err(refused)
    }

    /// The values of the inner node among the cases in which nothing is cut off. The others go to `cut_off`.
    #[inline(never)]
    fn each_case(
        &self,
        Listable { names, inner, outer }: &Listable,
        all: &[Cases],
        cut_off: &mut CutCase,
    ) -> Evaluated<Values> {
        let (refused, count) =
            (at(inner.span), all.iter().map(|cases| cases.each.len() as f64).product::<f64>());
        self.meter.afford(count * WORK_PER_CASE as f64).map_err(&refused)?;
        let (mut values, mut known, mut facts) = (Tallying::default(), Known::default(), Vec::new());
        for case in 0..count as u64 {
            let (mut ways, mut rest) = (Weight::ONE, case);
            facts.clear();
            known.clear();
            known.values.extend_from_slice(outer);
            for ((name, _), cases) in names.iter().zip(all) {
                let (fact, own_ways) = &cases.each[(rest % cases.each.len() as u64) as usize];
                (ways, rest) = (ways * own_ways, rest / cases.each.len() as u64);
                facts.push(fact);
                if let Fact::Exactly(value) = fact {
                    known.values.push((*name, value.clone()));
                }
            }
            if known.values.len() == outer.len() + names.len() {
                values.add(known.value(inner)?.with_dice(false).map_err(&refused)?, ways);
            } else {
                cut_off(&facts, ways).map_err(&refused)?;
            }
            if (case as usize + 1).is_multiple_of(CASES_BETWEEN_CHECKS) {
                self.meter.tick(
                    WORK_PER_CASE * CASES_BETWEEN_CHECKS,
                    (case >> 10) as usize,
                    (count / 1024.0) as usize,
                );
                let each = 2
                    * size_of::<Outcome>()
                    * (1 + usize::from(inner.ty.is_tuple()) * inner.children().len());
                reserve(1.0, 8.0 * each as f64 * values.distinct() as f64)
                    .and(self.meter.check_deadline())
                    .map_err(&refused)?;
            }
        }
        self.meter.tick(WORK_PER_CASE * (count as usize % CASES_BETWEEN_CHECKS), 0, 1);
        Ok(values.finish().into())
    }
}
