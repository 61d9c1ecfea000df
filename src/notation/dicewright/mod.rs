//! Dicewright's own notation. `docs/notation.md` is its manual.

mod advice;
pub mod assist;
mod calls;
pub mod compose;
mod controls;
mod dice;
mod games;
mod lines;
mod outline;
mod parser;
mod scanner;
mod statements;
mod tuples;

pub use calls::FUNCTION_NAMES;
pub use controls::{Bounds, Control, ControlKind, option_name};
pub use outline::{Outline, Section};
pub use parser::KEYWORDS;
pub(crate) use statements::{defined_name, is_definition};

use std::collections::HashSet;

use super::{Line, MAX_RESULTS, Program, Statement};

/// The name of every built-in function.
pub(crate) fn function_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    FUNCTION_NAMES.into_iter().chain(games::NAMES)
}

pub(super) fn parse(source: &str) -> Program {
    let mut own_functions = HashSet::new();
    let line = |part: lines::RawLine| {
        let statement = statements::statement(source, part.body, &own_functions);
        if let Ok(Statement::Def(name, parameters, _)) = &statement {
            own_functions.extend((!parameters.is_empty()).then(|| name.clone()));
        }
        Line { has_label: part.label.is_some(), ..Line::new(part.body, part.label(source), statement) }
    };
    let mut program = Program { lines: lines::split(source).into_iter().map(line).collect() };
    // A text with more lines than this is refused, unless nearly all are definitions.
    for number in 0..program.lines.len().min(2 * MAX_RESULTS) {
        let advice = program.lines[number]
            .statement
            .as_ref()
            .map(|statement| advice::advise(statement, &program, source));
        program.lines[number].advice = advice.unwrap_or_default();
    }
    for advice in Outline::of(source).advice {
        let after = program.lines.partition_point(|line| line.span.start <= advice.span.start);
        if let Some(line) = program.lines[..after].last_mut() {
            line.advice.push(advice);
        }
    }
    program
}
