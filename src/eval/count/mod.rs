//! The exact odds of a typed program.
//!
//! A node is counted in one of three forms. A whole number is [`Odds`], which has the fast methods. Any other outcome
//! is [`OutcomeOdds`]. A pool whose dice are asked about is [`Pools`](pools::Pools). `let`, `if` and calls are written
//! once for all three, in `flow`.

mod arithmetic;
mod carried;
mod cases;
mod clamps;
mod depth;
mod dice;
mod facts;
mod flow;
mod fractions;
mod games;
mod given;
mod listing;
mod logic;
mod moments;
mod numbers;
mod outcomes;
mod pools;
mod result;
mod rounding;
mod surveys;
mod tails;
mod tuples;
mod values;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(super) use self::depth::Surroundings;
pub(super) use self::facts::Fact;
use self::facts::FactStack;
use self::flow::Memory;
pub(super) use self::games::advice_from;
use self::games::{GameOdds, Journal, OpenGames};
use self::outcomes::OutcomeOdds;
pub use self::result::{evaluate, solve};
use super::Evaluated;
use super::typed::{Node, Op, TypedProgram};
use crate::prob::{Distribution, Meter, Odds, Precision, Probe};

/// Counts nodes, with explosions followed to one depth.
struct Evaluator<'a> {
    program: &'a TypedProgram,
    precision: Precision,
    journal: Rc<Journal>,
    open_games: Rc<OpenGames>,
    /// About `2^-bits` may be cut off from each roll that has no limit.
    bits: u32,
    /// What is known of the variables around the node in hand.
    facts: RefCell<FactStack>,
    meter: &'a Meter<'a>,
    /// Set when something that matters may lie wholly in the part that was cut off.
    wants_deeper: Cell<bool>,
    called_numbers: Memory<Odds>,
    called_outcomes: Memory<OutcomeOdds>,
    played_games: Memory<Rc<GameOdds>>,
}

impl<'a> Evaluator<'a> {
    fn new(
        Surroundings { program, facts, precision, journal, open_games, meter }: Surroundings<'a>,
        bits: u32,
    ) -> Self {
        Self {
            program,
            precision,
            journal,
            open_games,
            bits,
            facts: facts.into(),
            meter,
            wants_deeper: Cell::new(false),
            called_numbers: Memory::default(),
            called_outcomes: Memory::default(),
            played_games: Memory::default(),
        }
    }

    /// The odds of a whole number, or of the total of a pool.
    fn number(&self, node: &Node) -> Evaluated<Odds> {
        let mut odds = match &node.op {
            Op::Atom(atom) => Ok(self.facts.borrow().of(atom).total()),
            _ if node.as_play().is_some() => self.played_number(node, None),
            Op::Let { variable, value, body } if node.condition().is_none() => {
                self.number_within(*variable, value, body)
            }
            Op::Let { .. } | Op::Given { .. } => self.conditioned(node)?.into_numbers(node),
            Op::If(arms, otherwise) => self.branches(arms, otherwise, node.span),
            Op::Call(call) => self.remembered_call(call, &self.called_numbers),
            Op::Remembered(part) => self.remembered_part(part, &self.called_numbers),
            Op::Dice(dice) => self.dice(dice),
            Op::Whole(op) => self.whole(op, node.span),
            Op::YesNo(_) | Op::Fraction(..) | Op::Chance(_) => self.converted(node),
            _ => self.other_number(node),
        };
        if let Ok(odds) = &mut odds {
            self.forget_guesses(odds);
        }
        odds
    }

    /// The odds of a node of any type.
    fn outcomes(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        match &node.op {
            _ if node.ty.is_whole() => self.number(node).map(OutcomeOdds::from),
            Op::Dice(_) | Op::Whole(_) => self.number(node).map(OutcomeOdds::from),
            Op::Atom(atom) => Ok(self.facts.borrow().of(atom).outcomes()),
            _ if node.as_play().is_some() => self.played_outcomes(node),
            Op::Let { variable, value, body } if node.condition().is_none() => {
                self.bind(*variable, value, body)
            }
            Op::Let { .. } | Op::Given { .. } => self.conditioned(node),
            Op::If(arms, otherwise) => self.branches(arms, otherwise, node.span),
            Op::Call(call) => self.remembered_call(call, &self.called_outcomes),
            Op::Remembered(part) => self.remembered_part(part, &self.called_outcomes),
            Op::YesNo(op) => self.yes_no(op, node.span),
            Op::Fraction(operation, operands) => self.fraction(operation, operands, node.span),
            _ => self.other_outcomes(node),
        }
    }

    /// Counts something, and again at a shallower depth if that is needed to tell which of its ends have no limit.
    fn probe<T: Ord>(&self, count: impl Fn(&Evaluator) -> Evaluated<Distribution<T>>) -> Evaluated<Probe<T>> {
        self.probe_beside(count(self)?, count)
    }

    /// The same, where the count at this depth has been made already.
    fn probe_beside<T: Ord>(
        &self,
        deep: Distribution<T>,
        count: impl Fn(&Evaluator) -> Evaluated<Distribution<T>>,
    ) -> Evaluated<Probe<T>> {
        // While a game is being approached step by step, both counts would lack the same outcomes.
        if self.open_games.are_any() {
            return Ok(Probe::new(deep, || Err(())));
        }
        Ok(Probe::beside(deep, self.bits, |bits| count(&self.at_depth(bits))))
    }

    /// An evaluator in the same place, whose notes are kept apart.
    fn at_depth(&self, bits: u32) -> Self {
        let around = Surroundings::new(self.program, self.facts.borrow().clone(), self.precision, self.meter);
        Self::new(Surroundings { open_games: self.open_games.clone(), ..around }, bits)
    }

    fn look_deeper_if(&self, is_in_doubt: bool) {
        self.wants_deeper.set(self.wants_deeper.get() || is_in_doubt);
    }
}
