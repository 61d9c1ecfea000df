//! The parts of a typed program that whole games add: operations on any value, loops, choices, and the functions that
//! repeat.

use std::rc::Rc;

use super::{End, Node, Type, Variable};
use crate::eval::Outcome;
use crate::eval::symbols::Symbols;
use crate::notation::{Aim, Condition, Entry};

/// An operator on two values. Tuples are added and subtracted part by part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward minus infinity.
    Divide,
    DivideExactly,
    Remainder,
    Power,
    Extreme(End),
}

#[derive(Clone, Debug)]
pub(in crate::eval) enum Pure {
    Tuple,
    Part(usize),
    /// Its operand, which is an error with this hint unless it is whole.
    Whole(String),
    /// Its operand, which is an error if it is negative.
    Count,
    /// The face of a single die or card, as a name.
    Face(Rc<Symbols>),
    /// A pool of these cards. The operands are what their numbers refer to.
    Cards(Vec<Entry>),
    /// The dice of the first operand that meet a condition. The others are what its numbers refer to.
    Only(Condition),
    Without,
    Sets,
}

impl Pure {
    pub fn takes_dice(&self, operand: usize) -> bool {
        match self {
            Self::Face(_) | Self::Only(_) | Self::Sets => operand == 0,
            Self::Without => true,
            Self::Tuple | Self::Part(_) | Self::Whole(_) | Self::Count | Self::Cards(_) => false,
        }
    }
}

/// Whole numbers to go through.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Range {
    pub entries: Vec<Entry>,
    /// What their computed numbers refer to. They are rolled once, before anything else.
    pub arguments: Vec<Node>,
}

/// A fresh roll of the body for each value of a variable, with the results joined by an operator.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Each {
    pub join: Binary,
    /// The result if there are no values. Without one, that is an error.
    pub empty: Option<Outcome>,
    pub variable: Variable,
    pub range: Range,
    pub body: Node,
}

/// A state that is changed once for each face that shows in some pools, from the highest down.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Scan {
    pub pools: Vec<Node>,
    pub start: Node,
    /// The state, the face, and its count in each pool.
    pub variables: Vec<Variable>,
    /// The next state, which follows from those without any roll.
    pub step: Node,
}

/// A tuple of readings of one throw of some named pools. Only a program that is arranged for counting has these.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Survey {
    /// The name of each pool within the readings, and then that of each inner reading.
    pub variables: Vec<Variable>,
    pub pools: Vec<Node>,
    /// Each is a question or a scan. The first may be *inner* ones, which are not in the tuple, but are numbers in the
    /// others: `highest(p)` in `count(p, highest(p))`.
    pub readings: Vec<Node>,
}

impl Survey {
    /// The names of the inner readings.
    pub fn inner_names(&self) -> &[Variable] {
        &self.variables[self.pools.len()..]
    }
}

#[derive(Clone, Debug)]
pub(in crate::eval) struct Best {
    pub aim: Aim,
    pub options: Options,
}

#[derive(Clone, Debug)]
pub(in crate::eval) enum Options {
    /// Each with its name.
    Listed(Vec<(String, Node)>),
    /// One for each value of a variable: a number of the range, or a selection from the pool with a size in the range.
    /// No entries means every size. Nothing but the option rolls dice.
    Over { variable: Variable, name: String, pool: Option<Box<Node>>, range: Range, option: Node },
}

/// A function that can reach itself, or that is a choice.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Game {
    pub node: Node,
    /// The position of its body in the checker, which is the same however the program is arranged.
    pub origin: usize,
    /// The name of its `def`, or of the `def` that the choice is in.
    pub name: String,
    /// Its own, and then the `let`s from above that it depends on.
    pub parameters: Vec<Parameter>,
    pub own_parameters: usize,
    /// The functions that can reach each other share this number, which is higher than that of any other that they use.
    pub circle: usize,
    /// Whether anything looks at the dice of its result, and not just at their total.
    pub gives_dice: bool,
    /// How many levels it has.
    pub height: usize,
}

#[derive(Clone, Debug)]
pub(in crate::eval) struct Parameter {
    pub name: String,
    pub ty: Type,
    /// Whether it is a pool whose dice are looked at. Any other pool is only its total, which makes fewer states.
    pub takes_dice: bool,
}
