//! The odds of the operations that work on any value, which have no faster method than to go through every case.

use super::facts::Fact;
use super::flow::Counted;
use super::outcomes::{Bounds, OutcomeOdds};
use super::{Evaluator, arithmetic};
use crate::eval::bound::Numbers;
use crate::eval::faults::{at, no_values};
use crate::eval::operations::ways_of_chance;
use crate::eval::typed::{Arithmetic, Binary, Each, Node, Op, Pure};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::pool::Question;
use crate::prob::{Distribution, Mixture, Odds, Refusal, Weight, reserve};

/// Joining two values takes about as long as this many operations on words.
const WORK_PER_PAIR: f64 = 200.0;

pub(super) type Values = Distribution<Outcome>;

impl Evaluator<'_> {
    /// The values of a node. A pool comes as its dice if those are wanted, and otherwise as its total.
    pub(super) fn values(&self, node: &Node, are_dice_wanted: bool) -> Evaluated<Values> {
        if !are_dice_wanted || !node.ty.is_whole() {
            return Ok(self.outcomes(node)?.distribution);
        }
        let hands = match self.listed_hands(node)? {
            Some(hands) => hands.try_map(|hand| hand.with_dice(true)),
            None => self.pools(node)?.then(|pool| Ok(pool.hands(self.meter)?.map(Outcome::pool))),
        };
        hands.map_err(at(node.span))
    }

    /// The hands of a pool, if it is one that can only be had hand by hand.
    #[inline(never)]
    pub(super) fn listed_hands(&self, node: &Node) -> Evaluated<Option<Values>> {
        Ok(Some(match &node.op {
            Op::Atom(atom) => match &*self.facts.borrow().of(atom) {
                Fact::Exactly(hand @ Outcome::Pool(_)) => Values::certain(hand.clone()),
                _ => return Ok(None),
            },
            _ if !node.ty.is_pool() => return Ok(None),
            _ if node.as_play().is_some() => self.played(node)?.results.clone(),
            _ if node.ty.is_symbols() && node.condition().is_some() => self.conditioned(node)?.distribution,
            Op::Pure(..) | Op::Scan(_) => self.computed(node)?,
            _ => return Ok(None),
        }))
    }

    /// The odds of a whole number, or of the total of a pool, that one of these operations gives.
    #[inline(never)]
    pub(super) fn other_number(&self, node: &Node) -> Evaluated<Odds> {
        if let Some(part) = self.known_part(node) {
            return Ok(part.total());
        }
        if let Op::Each(each) = &node.op {
            let join = |a: Odds, b: &Odds| match each.join {
                Binary::Extreme(end) => arithmetic::extreme(end, &a, b, self.meter).map_err(at(node.span)),
                _ => self.operate(a, Arithmetic::Add, b.clone(), node.span, node.span),
            };
            return self.each(each, node.span, join, |empty| Fact::Exactly(empty.clone()).total());
        }
        if node.picks_dice() {
            return self.answer(std::slice::from_ref(node), Question::Sum, node.span);
        }
        let totals = self.probe(|evaluator| {
            evaluator.computed(node)?.try_map(|value| value.whole()).map_err(at(node.span))
        });
        totals.map(Odds::from)
    }

    #[inline(never)]
    pub(super) fn other_outcomes(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        match self.known_part(node) {
            Some(part) => Ok(part.outcomes()),
            None => Ok(OutcomeOdds::new(self.computed(node)?, Bounds::Anything)),
        }
    }

    /// What is known of a node, if it is a part of a named tuple.
    fn known_part(&self, node: &Node) -> Option<Fact> {
        let (tuple, place) = node.as_part()?;
        match self.facts.borrow().get(tuple)? {
            Fact::Exactly(tuple) => Some(Fact::Exactly(tuple.part(place).clone())),
            Fact::CutOff(Bounds::Parts(parts)) => {
                Some(Fact::CutOff(parts.get(place).cloned().unwrap_or(Bounds::Anything)))
            }
            _ => None,
        }
    }

    /// The values of one of these operations, with a pool as its dice.
    fn computed(&self, node: &Node) -> Evaluated<Values> {
        let span = node.span;
        match &node.op {
            Op::Fold(first, rest) => {
                rest.iter().try_fold(self.values(first, false)?, |left, (operator, right)| {
                    self.pairs(&left, &self.values(right, false)?, span, |a, b| {
                        operator.apply(a, b, right.span, span)
                    })
                })
            }
            Op::Pure(op, operands) => self.pure(op, operands, span),
            Op::Chance(chance) => self.chance(chance),
            Op::Join(join) => self.joined(join, span),
            Op::Each(each) => {
                if let Some(sum) = self.sum_of_tuples(each, span)? {
                    return Ok(sum);
                }
                let join = |a: OutcomeOdds, b: &OutcomeOdds| {
                    let joined = self.pairs(&a.distribution, &b.distribution, span, |a, b| {
                        each.join.apply(a, b, span, span)
                    });
                    Ok(OutcomeOdds::new(joined?, Bounds::Anything))
                };
                Ok(self.each(each, span, join, |empty| OutcomeOdds::certain(empty.clone()))?.distribution)
            }
            Op::Scan(scan) => self.scan(node, scan),
            Op::Survey(survey) => self.survey(survey, span),
            _ => unreachable!("a choice is counted as a game, and any other node has a method of its own"),
        }
    }

    #[inline(never)]
    fn chance(&self, chance: &Node) -> Evaluated<Values> {
        let answers = self.values(chance, false)?.then(|chance| {
            let (ways, out_of) = ways_of_chance(chance);
            Ok(Distribution::new(
                [(false.into(), &out_of - &ways), (true.into(), ways)].into_iter().collect(),
                out_of,
            ))
        });
        answers.map_err(at(chance.span))
    }

    #[inline(never)]
    fn pure(&self, op: &Pure, operands: &[Node], span: Span) -> Evaluated<Values> {
        let Some((last, others)) = operands.split_last() else {
            return Ok(Values::certain(op.apply(&[], span)?));
        };
        let lists =
            self.lists(others.iter().enumerate().map(|(place, other)| (other, op.takes_dice(place))), span)?;
        self.pairs(&lists, &self.values(last, op.takes_dice(others.len()))?, span, |values, last| {
            op.apply(&[values, std::slice::from_ref(last)].concat(), span)
        })
    }

    /// Every combination of the values of some nodes, each with whether its dice are wanted.
    pub(super) fn lists<'n>(
        &self,
        nodes: impl Iterator<Item = (&'n Node, bool)>,
        span: Span,
    ) -> Evaluated<Distribution<Vec<Outcome>>> {
        let mut lists = Distribution::certain(Vec::new());
        for (node, are_dice_wanted) in nodes {
            let extend =
                |list: &Vec<Outcome>, value: &Outcome| Ok([list, std::slice::from_ref(value)].concat());
            lists = self.pairs(&lists, &self.values(node, are_dice_wanted)?, span, extend)?;
        }
        Ok(lists)
    }

    /// Every outcome of one roll joined with every outcome of an independent one.
    #[inline(never)]
    pub(super) fn pairs<A: Ord, B: Ord, C: Ord>(
        &self,
        a: &Distribution<A>,
        b: &Distribution<B>,
        span: Span,
        join: impl Fn(&A, &B) -> Evaluated<C>,
    ) -> Evaluated<Distribution<C>> {
        // A value of any kind takes several times the room of a whole outcome.
        let pairs = a.tally().len() as f64 * b.tally().len() as f64;
        self.meter.tick((WORK_PER_PAIR * pairs.min(1e6)) as usize, 0, 1);
        reserve(4.0 * pairs, 0.0)
            .and_then(|()| self.meter.afford(WORK_PER_PAIR * pairs))
            .map_err(at(span))?;
        a.try_combine(b, pairs, self.meter, join).map_err(at(span))?
    }

    #[inline(never)]
    fn each<T: Counted + Clone>(
        &self,
        each: &Each,
        span: Span,
        join: impl Fn(T, &T) -> Evaluated<T>,
        certain: impl Fn(&Outcome) -> T,
    ) -> Evaluated<T> {
        let ranges = self.combinations(&self.numbers(&each.range.arguments)?, span)?;
        let (varies, mut results, mut same) = (each.body.mentions(each.variable), Vec::new(), None::<T>);
        for (arguments, ways) in ranges.tally().iter() {
            let (values, work_before) =
                (Numbers(arguments).values(&each.range.entries, span)?, self.meter.work());
            let mut so_far = None;
            for (done, value) in values.iter().enumerate() {
                let next = match same.take().filter(|_| !varies) {
                    Some(same) => same,
                    None => {
                        self.facts.borrow_mut().push(each.variable, Fact::Exactly((*value).into()));
                        let next = self.meter.part(done, values.len(), || T::count(self, &each.body));
                        self.facts.borrow_mut().pop();
                        next?
                    }
                };
                so_far = Some(so_far.map_or_else(|| Ok(next.clone()), |so_far| join(so_far, &next))?);
                same = Some(next);
                self.meter.tick(1000, done, values.len());
                self.meter.keep_pace(work_before, done + 1, values.len()).map_err(at(span))?;
            }
            results.push((
                ways,
                so_far.or_else(|| each.empty.as_ref().map(&certain)).ok_or_else(|| no_values(span))?,
            ));
        }
        results.extend(ranges.is_cut().then(|| (ranges.unresolved(), T::unknown())));
        T::choose(results, ranges.denominator()).map_err(at(span))
    }

    /// One of several rolls, each taken in the ways of one case. What the cases that were cut off give is guessed from
    /// the others, unless they may be most of them.
    pub(super) fn choose_among<'w, T: Ord>(
        &self,
        mut rolls: Vec<(&'w Weight, Odds)>,
        cases: &'w Distribution<T>,
    ) -> Result<Odds, Refusal> {
        rolls.extend(
            (cases.is_cut() && self.open_games.are_any()).then(|| (cases.unresolved(), Odds::unknown())),
        );
        arithmetic::choose(&rolls, cases.denominator())
    }

    /// While a game is being approached step by step, most of a roll may be cut off, and no guess about that part holds.
    pub(super) fn forget_guesses(&self, odds: &mut Odds) {
        if odds.distribution.is_cut() && self.open_games.are_any() {
            let Odds { reach, cut, closed_form, .. } = Odds::unknown();
            (odds.reach, odds.cut, odds.closed_form) = (reach, cut, closed_form);
        }
    }
}

/// Rolls one thing, and then whatever `next` gives for its outcome.
pub(super) fn then<T: Ord, U: Ord + Clone>(
    first: &Distribution<T>,
    span: Span,
    mut next: impl FnMut(&T) -> Evaluated<Distribution<U>>,
) -> Evaluated<Distribution<U>> {
    let mut mixture = Mixture::default();
    for (outcome, ways) in first.tally().iter() {
        mixture.add(ways, &next(outcome)?).map_err(at(span))?;
    }
    Ok(mixture.out_of(first.denominator()))
}
