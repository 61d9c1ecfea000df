//! A compiled program: instructions for a stack of values. Variables and functions are numbered.

use crate::notation::Span;
use crate::prob::Comparison;

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<(Instruction, Span)>,
    pub variables: Vec<String>,
    /// The words of each function with `_` for its arguments, as in `highest _ of _`.
    pub patterns: Vec<String>,
}

impl Code {
    pub fn has_output(&self) -> bool {
        self.instructions.iter().any(|(instruction, _)| matches!(instruction, Instruction::Output(_)))
    }
}

pub enum Instruction {
    Number(i64),
    Load(usize),
    Store(usize),
    Prefix(Prefix),
    Binary(Binary),
    NewSequence,
    /// Takes an item, then the end of its range and its count if it has them, and adds them to the sequence below.
    Append {
        is_range: bool,
        is_repeated: bool,
    },
    Call {
        pattern: usize,
        arguments: usize,
    },
    /// With the value on the stack, or else with the empty die.
    Return {
        has_value: bool,
    },
    Jump(usize),
    JumpUnless(usize),
    StartLoop,
    /// Stores the loop's next element, or leaves the loop.
    Next {
        variable: usize,
        exit: usize,
    },
    Define(FunctionCode),
    Output(Option<Vec<LabelPart>>),
    Set(SetOption),
}

pub struct FunctionCode {
    pub pattern: usize,
    pub parameters: Vec<(usize, Parameter)>,
    /// Where its instructions start.
    pub body: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Any,
    Number,
    Sequence,
    Dice,
}

pub enum LabelPart {
    Text(String),
    Variable(usize),
}

#[derive(Clone, Copy)]
pub enum SetOption {
    LowestFirst(bool),
    /// Takes its value from the stack.
    ExplodeDepth,
    /// Takes its value from the stack.
    FunctionDepth,
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Minus,
    Not,
    Length,
    Die,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Dice,
    At,
    Power,
    Multiply,
    Divide,
    Add,
    Subtract,
    Compare(Comparison),
    And,
    Or,
}
