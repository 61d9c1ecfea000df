//! One result of a program, ready to be counted or rolled.

use std::collections::HashSet;

use super::arrange::{Purpose, arrange};
use super::check::{Body, Checker};
use super::typed::{Atom, Node, Op, Type, TypedProgram};
use super::{Evaluated, Outcome, OutcomeScale};
use crate::prob::Unit;

/// One result's roll, with all that it needs from the lines above it.
#[derive(Clone, Debug)]
pub struct Roll {
    pub(super) for_rolling: TypedProgram,
    pub(super) for_counting: TypedProgram,
    /// The named outcomes in the order of the text, if the result is one of them. The first is at place 0.
    pub names: Vec<String>,
    /// Whether the result is a yes or a no, and so is shown as a chance.
    pub is_yes_no: bool,
    /// All the text that the result depends on.
    pub key: String,
}

impl Roll {
    /// `key` tells the line and its arguments from any other, and the definitions that it uses are added to it.
    pub(super) fn new(checker: &Checker, line: &Body, arguments: &[i64], mut key: String) -> Evaluated<Self> {
        let for_rolling = arrange(line, arguments, &checker.bodies, Purpose::Rolling)?;
        let for_counting = arrange(line, arguments, &checker.bodies, Purpose::Counting)?;
        for position in checker.dependencies(line) {
            let definition = &checker.definitions[position];
            key += &format!("\n{position} {:?} {}", definition.limit, definition.text);
        }
        let names = if line.node.ty == Type::Name { names(&for_rolling) } else { Vec::new() };
        Ok(Self { for_rolling, for_counting, names, is_yes_no: line.node.ty == Type::YesNo, key })
    }

    /// Whether it divides without rounding at the end.
    pub fn may_have_fractions(&self) -> bool {
        self.for_counting.main.ty == Type::Fraction
    }

    /// The axis of its result. `unit` is that of its odds, which is only fine if they have a fraction.
    pub(crate) fn scale(&self, unit: Unit) -> OutcomeScale {
        match self.for_counting.main.ty {
            Type::Whole | Type::Pool => OutcomeScale::Numbers(Unit::Whole),
            Type::Fraction => OutcomeScale::Numbers(unit),
            Type::YesNo => OutcomeScale::YesNo,
            Type::Name => OutcomeScale::Names(self.names.clone()),
        }
    }
}

/// The different named outcomes of a program, in the order of the text.
fn names(program: &TypedProgram) -> Vec<String> {
    let nodes = program.functions.iter().chain([&program.main]).flat_map(Node::walk);
    let mut names = Vec::new();
    for node in nodes {
        if let Op::Atom(Atom::Constant(Outcome::Name(name))) = &node.op {
            names.push((node.span.start, name));
        }
    }
    names.sort_by_key(|(start, _)| *start);
    let mut seen = HashSet::new();
    names.into_iter().filter(|(_, name)| seen.insert(*name)).map(|(_, name)| name.to_string()).collect()
}
