//! The exact odds of a typed program.
//!
//! A node is counted in one of three forms. A whole number is [`Odds`], which has the fast methods. Any other outcome
//! is [`OutcomeOdds`]. A pool whose dice are asked about is [`Pools`](pools::Pools). `let`, `if` and calls are written
//! once for all three, in `flow`.

mod arithmetic;
mod cases;
mod depth;
mod dice;
mod facts;
mod flow;
mod fractions;
mod given;
mod logic;
mod moments;
mod numbers;
mod outcomes;
mod pools;

use std::cell::{Cell, RefCell};

pub(super) use self::depth::Surroundings;
pub use self::depth::evaluate;
pub(super) use self::facts::Fact;
use self::facts::FactStack;
use self::flow::Memory;
use self::outcomes::OutcomeOdds;
use super::Evaluated;
use super::typed::{Node, Op};
use crate::prob::{Distribution, Meter, Odds, Probe};

/// Counts nodes, with explosions followed to one depth.
struct Evaluator<'a> {
    functions: &'a [Node],
    /// About `2^-bits` may be cut off from each roll that has no limit.
    bits: u32,
    /// What is known of the variables around the node in hand.
    facts: RefCell<FactStack>,
    meter: &'a Meter<'a>,
    /// Set when something that matters may lie wholly in the part that was cut off.
    wants_deeper: Cell<bool>,
    called_numbers: Memory<Odds>,
    called_outcomes: Memory<OutcomeOdds>,
}

impl<'a> Evaluator<'a> {
    fn new(Surroundings { functions, facts, meter }: Surroundings<'a>, bits: u32) -> Self {
        Self {
            functions,
            bits,
            facts: facts.into(),
            meter,
            wants_deeper: Cell::new(false),
            called_numbers: Memory::default(),
            called_outcomes: Memory::default(),
        }
    }

    /// The odds of a whole number, or of the total of a pool.
    fn number(&self, node: &Node) -> Evaluated<Odds> {
        match &node.op {
            Op::Atom(atom) => Ok(self.facts.borrow().of(atom).total()),
            Op::Let { variable, value, body } if node.condition().is_none() => {
                self.bind(*variable, value, body)
            }
            Op::Let { .. } | Op::Given { .. } => self.conditioned(node)?.into_numbers(node),
            Op::If(arms, otherwise) => self.branches(arms, otherwise, node.span),
            Op::Call(call) => self.remembered_call(call, &self.called_numbers),
            Op::Dice(dice) => self.dice(dice),
            Op::Whole(op) => self.whole(op, node.span),
            Op::YesNo(_) | Op::Fraction(..) => self.converted(node),
        }
    }

    /// The odds of a node of any type.
    fn outcomes(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        match &node.op {
            _ if node.ty.is_whole() => self.number(node).map(OutcomeOdds::from),
            Op::Dice(_) | Op::Whole(_) => self.number(node).map(OutcomeOdds::from),
            Op::Atom(atom) => Ok(self.facts.borrow().of(atom).outcomes()),
            Op::Let { variable, value, body } if node.condition().is_none() => {
                self.bind(*variable, value, body)
            }
            Op::Let { .. } | Op::Given { .. } => self.conditioned(node),
            Op::If(arms, otherwise) => self.branches(arms, otherwise, node.span),
            Op::Call(call) => self.remembered_call(call, &self.called_outcomes),
            Op::YesNo(op) => self.yes_no(op, node.span),
            Op::Fraction(operation, operands) => self.fraction(operation, operands, node.span),
        }
    }

    /// Counts something, and again at a shallower depth if that is needed to tell which of its ends have no limit.
    fn probe<T: Ord>(&self, count: impl Fn(&Evaluator) -> Evaluated<Distribution<T>>) -> Evaluated<Probe<T>> {
        Probe::run(self.bits, |bits| {
            if bits == self.bits {
                return count(self);
            }
            let (functions, facts, meter) = (self.functions, self.facts.borrow().clone(), self.meter);
            count(&Evaluator::new(Surroundings { functions, facts, meter }, bits))
        })
    }

    fn look_deeper_if(&self, is_in_doubt: bool) {
        self.wants_deeper.set(self.wants_deeper.get() || is_in_doubt);
    }
}
