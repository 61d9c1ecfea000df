//! The value of a node that rolls nothing, once its variables are known.
//!
//! Most of a game's step is such arithmetic, and it is done for every state, so it takes no distributions.

use std::sync::Arc;

use super::answer::answer;
use super::bound::{BoundDice, Numbers};
use super::faults::{at, no_values, zero_divisor};
use super::operations::on_fractions;
use super::typed::{
    Arithmetic, Atom, Each, Junction, Node, Op, Scan, TypedAsk, TypedDice, TypedFaces, Variable, WholeOp,
    YesNoOp,
};
use super::{Evaluated, Outcome};
use crate::notation::{Action, Diagnostic, Span};
use crate::prob::Refusal;
use crate::prob::format::grouped;
use crate::prob::pool::{Die, Thrown};

/// The most times that the bodies of `sum`, `max` and `min` are worked out for one value.
const MOST_ROUNDS: usize = 10_000_000;

impl Node {
    /// Whether its value follows from its variables alone.
    pub fn is_settled(&self) -> bool {
        self.walk().all(Self::is_settled_itself)
    }

    /// Whether it has one value for each list of values of its variables, though it may take a game to find it.
    pub fn is_certain(&self) -> bool {
        self.walk()
            .all(|node| node.is_settled_itself() || matches!(&node.op, Op::Play(call) if !call.rolls_dice))
    }

    fn is_settled_itself(&self) -> bool {
        match &self.op {
            Op::Dice(dice) => {
                let rolls = |action: &Action| {
                    matches!(action, Action::Reroll { .. } | Action::Explode { .. } | Action::Script(_))
                };
                matches!(dice.faces, TypedFaces::Members(_))
                    && !dice.modifiers.iter().any(|modifier| rolls(&modifier.action))
            }
            Op::Call(_) | Op::Play(_) | Op::Best(_) | Op::Chance(_) | Op::Given { .. } => false,
            Op::Survey(_) | Op::Join(_) => false,
            other => !matches!(other, Op::Whole(WholeOp::RollsToReach { .. })),
        }
    }
}

/// The values of some variables, the innermost last.
#[derive(Default)]
pub(super) struct Known {
    pub values: Vec<(Variable, Outcome)>,
    rounds: usize,
}

impl FromIterator<(Variable, Outcome)> for Known {
    fn from_iter<I: IntoIterator<Item = (Variable, Outcome)>>(values: I) -> Self {
        Self { values: values.into_iter().collect(), rounds: 0 }
    }
}

impl Known {
    /// Forgets everything, and keeps its memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.rounds = 0;
    }

    fn of(&self, variable: Variable) -> &Outcome {
        let known = self.values.iter().rfind(|(own, _)| *own == variable);
        &known.expect("a variable is only used within its `let` or its function").1
    }

    fn atom<'a>(&'a self, atom: &'a Atom) -> &'a Outcome {
        match atom {
            Atom::Constant(outcome) => outcome,
            Atom::Variable(variable) => self.of(*variable),
        }
    }

    /// A pool comes as its dice, or as its total if no more is known.
    pub fn value(&mut self, node: &Node) -> Evaluated<Outcome> {
        match &node.op {
            Op::Atom(atom) => Ok(self.atom(atom).clone()),
            Op::Whole(op) => self.whole_of(op, node.span).map(Outcome::Whole),
            Op::YesNo(op) => self.yes_no(op).map(Outcome::YesNo),
            Op::If(arms, otherwise) => {
                for (when, then) in arms {
                    if self.holds(when)? {
                        return self.value(then);
                    }
                }
                self.value(otherwise)
            }
            _ => self.other(node),
        }
    }

    #[inline(never)]
    fn other(&mut self, node: &Node) -> Evaluated<Outcome> {
        match &node.op {
            Op::Let { variable, value, body } => {
                self.value(value).and_then(|value| self.with(*variable, value, body))
            }
            Op::Fold(first, rest) => rest.iter().try_fold(self.value(first)?, |left, (operator, right)| {
                operator.apply(&left, &self.value(right)?, right.span, node.span)
            }),
            Op::Pure(op, operands) => op.apply(&self.all(operands)?, node.span),
            Op::Fraction(operation, operands) => {
                let values: Vec<_> = self.all(operands)?.iter().map(Outcome::number).collect();
                on_fractions(operation, operands, &values, node.span).map(Outcome::from)
            }
            Op::Dice(dice) => self.members(dice),
            Op::Each(each) => self.each(each, node.span),
            Op::Scan(scan) => {
                let pools = scan.pools.iter().map(|pool| self.dice(pool)).collect::<Evaluated<Vec<_>>>()?;
                let start = self.value(&scan.start)?;
                scanned(start, &pools, |state, die, counts| self.step(scan, state, die, counts, Self::value))
            }
            _ => unreachable!("only a settled node is worked out directly"),
        }
    }

    /// The value of a node while a variable has this one.
    fn with(&mut self, variable: Variable, value: Outcome, node: &Node) -> Evaluated<Outcome> {
        self.values.push((variable, value));
        let result = self.value(node);
        self.values.pop();
        result
    }

    fn all(&mut self, nodes: &[Node]) -> Evaluated<Vec<Outcome>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    pub fn whole(&mut self, node: &Node) -> Evaluated<i64> {
        match &node.op {
            Op::Atom(atom) => self.atom(atom).whole().map_err(at(node.span)),
            Op::Whole(op) => self.whole_of(op, node.span),
            _ => self.value(node)?.whole().map_err(at(node.span)),
        }
    }

    pub fn wholes(&mut self, nodes: &[Node]) -> Evaluated<Vec<i64>> {
        nodes.iter().map(|node| self.whole(node)).collect()
    }

    fn holds(&mut self, node: &Node) -> Evaluated<bool> {
        match &node.op {
            Op::YesNo(op) => self.yes_no(op),
            _ => Ok(self.value(node)? == Outcome::YesNo(true)),
        }
    }

    pub fn dice(&mut self, node: &Node) -> Evaluated<Arc<[Die]>> {
        self.value(node)?.dice().map_err(at(node.span))
    }

    fn whole_of(&mut self, op: &WholeOp, span: Span) -> Evaluated<i64> {
        let fits = |result: Option<i64>| result.ok_or_else(|| at(span)(Refusal::Overflow));
        match op {
            WholeOp::Total(inner) | WholeOp::From(inner) | WholeOp::Twice(_, inner) => self.whole(inner),
            WholeOp::Negate(inner) => fits(self.whole(inner)?.checked_neg()),
            WholeOp::Abs(inner) => fits(self.whole(inner)?.checked_abs()),
            WholeOp::Chain(first, rest) => {
                rest.iter().try_fold(self.whole(first)?, |left, (operator, term)| match self.whole(term)? {
                    0 if *operator == Arithmetic::Divide => Err(zero_divisor(term.span)),
                    right => operator.apply(left, right).map_err(at(span)),
                })
            }
            WholeOp::Extreme(end, values) => values[1..]
                .iter()
                .try_fold(self.whole(&values[0])?, |so_far, next| Ok(end.of(so_far, self.whole(next)?))),
            WholeOp::Ask(ask) => self.ask(ask, span),
            WholeOp::RollsToReach { .. } => unreachable!("only a settled node is worked out directly"),
        }
    }

    fn yes_no(&mut self, op: &YesNoOp) -> Evaluated<bool> {
        Ok(match op {
            YesNoOp::From(number) => self.whole(number)? != 0,
            YesNoOp::Compare(left, comparison, right) => {
                comparison.holds(self.whole(left)?, self.whole(right)?)
            }
            YesNoOp::Same(left, right) => self.value(left)? == self.value(right)?,
            YesNoOp::Not(inner) => !self.holds(inner)?,
            YesNoOp::Logic(junction, first, rest) => {
                let is_open = *junction == Junction::And;
                rest.iter().try_fold(self.holds(first)?, |so_far, next| {
                    if so_far == is_open { self.holds(next) } else { Ok(so_far) }
                })?
            }
        })
    }

    #[inline(never)]
    fn ask(&mut self, ask: &TypedAsk, span: Span) -> Evaluated<i64> {
        let question = Numbers(&self.wholes(&ask.arguments)?).question(ask, span)?;
        let pools = ask.pools.iter().map(|pool| Ok(self.dice(pool)?.to_vec())).collect::<Evaluated<_>>()?;
        answer(&question, pools).map_err(at(span))
    }

    #[inline(never)]
    fn members(&mut self, dice: &TypedDice) -> Evaluated<Outcome> {
        let numbers = self.wholes(&dice.arguments)?;
        let (members, modifiers) = BoundDice::new(dice, &numbers).members()?;
        let mut all = Vec::new();
        for member in members.iter() {
            all.extend(self.dice(member)?.iter().map(|die| Thrown {
                die: *die,
                dropped: false,
                events: Vec::new(),
            }));
        }
        let kept = modifiers.on_thrown(all).into_iter().filter(|thrown| !thrown.dropped);
        Ok(Outcome::pool(kept.map(|thrown| thrown.die).collect()))
    }

    #[inline(never)]
    fn each(&mut self, each: &Each, span: Span) -> Evaluated<Outcome> {
        let values = Numbers(&self.wholes(&each.range.arguments)?).values(&each.range.entries, span)?;
        self.rounds += values.len();
        if self.rounds > MOST_ROUNDS {
            return Err(Diagnostic::new(
                span,
                format!("This goes through more than the limit of {} values.", grouped(MOST_ROUNDS)),
            ));
        }
        let mut so_far = None;
        for value in values {
            let next =
                self.with(each.variable, value.into(), &each.body)?.with_dice(false).map_err(at(span))?;
            so_far =
                Some(so_far.map_or(Ok(next.clone()), |so_far| each.join.apply(&so_far, &next, span, span))?);
        }
        so_far.or(each.empty.clone()).ok_or_else(|| no_values(span))
    }

    /// The state of a scan after one more face. `value` works out its step.
    pub fn step(
        &mut self,
        scan: &Scan,
        state: Outcome,
        die: Die,
        counts: &[i64],
        value: impl FnOnce(&mut Self, &Node) -> Evaluated<Outcome>,
    ) -> Evaluated<Outcome> {
        let outside = self.values.len();
        let values = [state, die.face.into()].into_iter().chain(counts.iter().copied().map(Outcome::Whole));
        self.values.extend(scan.variables.iter().copied().zip(values));
        let next = value(self, &scan.step);
        self.values.truncate(outside);
        next?.with_dice(scan.step.ty.is_pool()).map_err(at(scan.step.span))
    }
}

/// The last state of a scan of these hands. A step takes the state, a face, and its count in each hand.
pub(super) fn scanned(
    start: Outcome,
    hands: &[Arc<[Die]>],
    mut step: impl FnMut(Outcome, Die, &[i64]) -> Evaluated<Outcome>,
) -> Evaluated<Outcome> {
    let mut dice: Vec<_> = hands.iter().flat_map(|hand| hand.iter().copied()).collect();
    dice.sort_unstable_by(|a, b| b.cmp(a));
    dice.dedup();
    dice.into_iter().try_fold(start, |state, die| {
        let counts: Vec<_> =
            hands.iter().map(|hand| hand.iter().filter(|own| **own == die).count() as i64).collect();
        step(state, die, &counts)
    })
}
