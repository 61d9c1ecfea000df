//! The typed program: a line with every name looked up, a type on every part, and each `def` as a function.
//!
//! A value changes its type only at a node that says so, with two exceptions that need no work: a pool serves as its
//! total and a whole number as a pool of one die, and a whole number serves as a fraction.

mod games;
mod harmless;
mod walk;

use std::rc::Rc;

pub(super) use self::games::{Best, Binary, Each, Game, Options, Parameter, Pure, Range, Scan, Survey};
pub(super) use self::harmless::MOST_LOWEST;
pub(super) use self::walk::Frequency;
use super::Outcome;
use super::symbols::Symbols;
use crate::notation::{Condition, Entry, Modifier, Number, Operation, Span};
use crate::prob::pool::Question;
use crate::prob::{Comparison, Cumulative};

#[derive(Clone, Debug)]
pub(super) struct TypedProgram {
    /// The body of each function. A [`Call`] names one by its position here.
    pub functions: Vec<Node>,
    /// The functions that repeat or choose. An [`Op::Play`] names one by its position here.
    pub games: Vec<Game>,
    pub main: Node,
    pub symbols: Rc<Symbols>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Type {
    Whole,
    /// Dice that can still be asked about one by one.
    Pool,
    Fraction,
    YesNo,
    Name,
    /// One die or card with symbols on it. From here on it is a pool, whose faces are the codes of [`Symbols`].
    Symbol,
    Symbols,
    /// `{}`, which can join numbers or symbols.
    NoDice,
    /// A tuple, with a position among the checker's shapes. A yes or no in one is held as 1 or 0.
    Tuple(usize),
    /// The result of a `def` that has not yet been seen to give any. It can stand for every type.
    Never,
}

impl Type {
    /// A tuple that arranging has made. It has no shape, since no result shows it.
    pub const INNER_TUPLE: Self = Self::Tuple(usize::MAX);

    /// Whether it is a whole number, or serves as one.
    pub fn is_whole(self) -> bool {
        self.is_pool() || matches!(self, Self::Whole | Self::Never)
    }

    pub fn is_pool(self) -> bool {
        self.is_symbols() || matches!(self, Self::Pool | Self::NoDice)
    }

    pub fn is_symbols(self) -> bool {
        matches!(self, Self::Symbol | Self::Symbols)
    }

    pub fn is_tuple(self) -> bool {
        matches!(self, Self::Tuple(_))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub op: Op,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Op {
    Atom(Atom),
    /// The value is rolled once, and every use of the variable in the body is that roll.
    Let {
        variable: Variable,
        value: Box<Node>,
        body: Box<Node>,
    },
    /// Throws in which the condition fails do not count. That reaches out through the `let`s directly around it.
    Given {
        value: Box<Node>,
        condition: Box<Node>,
    },
    /// Conditions with their results, then the result if none holds.
    If(Vec<(Node, Node)>, Box<Node>),
    Call(Call),
    Dice(Box<TypedDice>),
    Whole(WholeOp),
    YesNo(YesNoOp),
    Fraction(Box<Operation>, Vec<Node>),
    /// Operators from the left, on values that have no faster way: fractions, tuples, remainders and powers.
    Fold(Box<Node>, Vec<(Binary, Node)>),
    /// An operation on the values of all its operands.
    Pure(Box<Pure>, Vec<Node>),
    /// A fresh yes or no, with the chance that the node gives.
    Chance(Box<Node>),
    Each(Box<Each>),
    Scan(Box<Scan>),
    Survey(Box<Survey>),
    /// A call of a function that repeats or chooses. Only an arranged program has these.
    Play(Call),
    /// A choice. It is always the whole body of a function, whose parameters are what the player sees.
    Best(Box<Best>),
    Join(Box<Join>),
    Remembered(Box<Remembered>),
}

/// Two independent tuples as one. Only a program that is arranged for counting has these.
#[derive(Clone, Debug)]
pub(super) struct Join {
    pub left: Node,
    pub right: Node,
    /// For each part on the right, the part on the left that it is joined with, and how. The others are put at the end.
    pub joins: Vec<Option<(usize, Binary)>>,
}

/// A roll that is counted once for each list of values of its variables. Only a program that is arranged for counting
/// has these.
#[derive(Clone, Debug)]
pub(super) struct Remembered {
    /// No other in the program has this number.
    pub number: usize,
    pub variables: Vec<Variable>,
    pub node: Node,
}

/// A value that takes no roll of its own.
#[derive(Clone, Debug)]
pub(super) enum Atom {
    Constant(Outcome),
    Variable(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    /// A `let` on a line of its own, which one throw shares between lines.
    Shared(usize),
    /// A `let` inside a roll, or an argument that has to be rolled.
    Local(usize),
    /// The parameter at this position in the function around it.
    Parameter(usize),
}

/// A fresh roll of a function. An argument that has to be rolled is named by a `let` around the call.
#[derive(Clone, Debug)]
pub(super) struct Call {
    /// A position among the checker's bodies, or once the program is arranged, among its functions.
    pub function: usize,
    pub arguments: Vec<Atom>,
    /// Whether the function has dice of its own.
    pub rolls_dice: bool,
}

/// What gives a whole number.
#[derive(Clone, Debug)]
pub(super) enum WholeOp {
    /// The sum of a pool, whose dice can then no longer be told apart.
    Total(Box<Node>),
    /// 1 for a yes and 0 for a no, or a fraction that is known to be whole.
    From(Box<Node>),
    Negate(Box<Node>),
    Abs(Box<Node>),
    /// Operators of one strength, applied from the left.
    Chain(Box<Node>, Vec<(Arithmetic, Node)>),
    /// The highest or lowest of several values.
    Extreme(End, Vec<Node>),
    /// The higher or lower of two rolls of one value: advantage or disadvantage.
    Twice(End, Box<Node>),
    RollsToReach {
        target: Box<Node>,
        step: Box<Node>,
    },
    Ask(Box<TypedAsk>),
}

/// What gives a yes or a no.
#[derive(Clone, Debug)]
pub(super) enum YesNoOp {
    /// Whether a number is anything but 0.
    From(Box<Node>),
    Compare(Box<Node>, Comparison, Box<Node>),
    /// Whether two names or two tuples are equal.
    Same(Box<Node>, Box<Node>),
    Not(Box<Node>),
    /// A run of `and` or of `or`, which is rolled from the left until one part settles it.
    Logic(Junction, Box<Node>, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward minus infinity.
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Junction {
    And,
    Or,
}

/// A question about the dice of a pool, or of two.
#[derive(Clone, Debug)]
pub(super) struct TypedAsk {
    pub question: Question<Number, Condition>,
    pub pools: Vec<Node>,
    /// What the question's [`Number::Computed`] refer to.
    pub arguments: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct TypedDice {
    pub count: Number,
    pub faces: TypedFaces,
    pub modifiers: Vec<Modifier>,
    /// How many of the last modifiers were written on a mixed pool that it is in. They may be meant for other members.
    pub handed_down: usize,
    /// What each [`Number::Computed`] here refers to. They are rolled once, before any die.
    pub arguments: Vec<Node>,
    /// The dice and their modifiers, without any brackets around them.
    pub span: Span,
    /// The house rule on extra rolls.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) enum TypedFaces {
    Sides(Number),
    Listed(Vec<Entry>),
    /// Each die is a fresh roll of the node.
    Roll(Node),
    /// A die that has been worked out already.
    Known(Rc<Cumulative>),
    /// Cards, drawn without replacement.
    Deck(Vec<Entry>),
    /// A mixed pool: all the dice of each member.
    Members(Vec<Node>),
    /// Members of a pool, drawn without replacement.
    Drawn(Node),
}
