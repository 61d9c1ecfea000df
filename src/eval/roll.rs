//! One result of a program, ready to be counted or rolled.

use std::collections::BTreeSet;

use super::arrange::{Purpose, arrange};
use super::check::{Body, Checker};
use super::typed::{Type, TypedProgram};
use super::{Evaluated, Scale};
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
        let dependencies = checker.dependencies(line);
        for position in dependencies.iter().filter_map(|body| body.definition).collect::<BTreeSet<_>>() {
            let definition = &checker.definitions[position];
            key += &format!("\n{position} {:?} {}", definition.limit, definition.text);
        }
        let names = if line.node.ty == Type::Name { names(line, &dependencies) } else { Vec::new() };
        Ok(Self { for_rolling, for_counting, names, is_yes_no: line.node.ty == Type::YesNo, key })
    }

    /// Whether it divides without rounding at the end.
    pub fn may_have_fractions(&self) -> bool {
        self.for_counting.main.ty == Type::Fraction
    }

    /// The axis of its result. `unit` is that of its odds, which is only fine if they have a fraction.
    pub(crate) fn scale(&self, unit: Unit) -> Scale {
        match self.for_counting.main.ty {
            Type::Whole | Type::Pool => Scale::Numbers(Unit::Whole),
            Type::Fraction => Scale::Numbers(unit),
            Type::YesNo => Scale::YesNo,
            Type::Name => Scale::Names(self.names.clone()),
        }
    }
}

/// The different named outcomes of a line and of all that it uses, in the order of the text.
fn names(line: &Body, dependencies: &[&Body]) -> Vec<String> {
    let bodies = dependencies.iter().copied().chain([line]);
    let in_order: BTreeSet<_> = bodies.flat_map(|body| &body.findings.names).collect();
    let mut seen = BTreeSet::new();
    in_order.into_iter().filter(|(_, name)| seen.insert(name)).map(|(_, name)| name.to_string()).collect()
}
