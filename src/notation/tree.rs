//! The syntax tree that every dialect produces.

use super::{Diagnostic, Span};
use crate::prob::pool::{Explosion, Selection};
use crate::prob::{Comparison, sorted_by};

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The statement, without its label.
    pub span: Span,
    /// The label given, or else the text of the line.
    pub label: String,
    pub statement: Result<Statement, Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Roll(Expr),
    /// The house rule on extra rolls, for the lines below.
    SetDepth(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: Kind,
    pub span: Span,
}

/// Runs of operators and of `else if` are lists, so the tree is only as deep as the text is nested.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(i64),
    Dice(Box<Dice>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one strength, applied from the left.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Comparison, Box<Expr>),
    /// Conditions with their results, then the result if none holds.
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward minus infinity.
    Divide,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Max,
    Min,
    Abs,
    Advantage,
    Disadvantage,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    pub count: Number,
    pub faces: Faces,
    pub modifiers: Vec<Modifier>,
    /// The bracketed expressions among the numbers. Each is rolled once, before any die.
    pub arguments: Vec<Expr>,
    /// The dice and their modifiers, without any brackets around them.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Literal(i64),
    /// An index into [`Dice::arguments`].
    Computed(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    Sides(Number),
    Fudge,
    Listed(Vec<Entry>),
    /// Each die is a fresh roll of the expression.
    Roll(Expr),
}

/// `3`, `1..6` or `0:82` between braces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub first: Number,
    pub last: Number,
    pub copies: Number,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Reroll { condition: Option<Condition>, once: bool },
    Explode { condition: Option<Condition>, explosion: Explosion },
    RaiseTo(Number),
    LowerTo(Number),
    Keep(Selection, Number),
    Count { success: Condition, failure: Option<Condition> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Compare(Comparison, Number),
    Among(Vec<Entry>),
}

impl Expr {
    /// The expressions directly inside this one, in the order they are written.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Number(_) => Vec::new(),
            Kind::Dice(dice) => {
                let die = if let Faces::Roll(die) = &dice.faces { Some(die) } else { None };
                sorted_by(dice.arguments.iter().chain(die), |a, b| a.span.cmp(&b.span))
            }
            Kind::Negate(inner) | Kind::Not(inner) => vec![inner],
            Kind::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, next)| next)).collect()
            }
            Kind::Compare(left, _, right) => vec![left, right],
            Kind::If(arms, otherwise) => {
                arms.iter().flat_map(|(when, then)| [when, then]).chain([&**otherwise]).collect()
            }
            Kind::Call(_, arguments) => arguments.iter().collect(),
        }
    }

    /// This expression and all those within it, outer ones first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            stack.pop().inspect(|expr| stack.extend(expr.children().into_iter().rev()))
        })
    }

    pub fn rolls_dice(&self) -> bool {
        self.walk().any(|expr| matches!(expr.kind, Kind::Dice(_)))
    }

    /// Whether the result is a yes or a no, and so is shown as a chance.
    pub fn is_yes_no(&self) -> bool {
        match &self.kind {
            Kind::Not(_) | Kind::Compare(..) => true,
            Kind::Chain(_, rest) => matches!(rest.first(), Some((Operator::And | Operator::Or, _))),
            Kind::If(arms, otherwise) => {
                otherwise.is_yes_no() && arms.iter().all(|(_, then)| then.is_yes_no())
            }
            Kind::Call(function, arguments) => {
                *function != Function::Abs && arguments.iter().all(Self::is_yes_no)
            }
            Kind::Number(_) | Kind::Dice(_) | Kind::Negate(_) => false,
        }
    }
}
