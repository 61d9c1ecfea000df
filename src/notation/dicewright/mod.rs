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
mod phrases;
mod scanner;
mod statements;
mod tuples;

pub use calls::FUNCTION_NAMES;
pub use controls::{Bounds, Control, ControlKind, option_name};
pub use outline::{Outline, Section};
pub use parser::KEYWORDS;
pub(crate) use statements::{defined_name, is_definition};

use std::collections::{HashSet, VecDeque};

use super::{Diagnostic, Line, MAX_RESULTS, Program, Statement};

/// The name of every built-in function.
pub(crate) fn function_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    FUNCTION_NAMES.into_iter().chain(games::NAMES)
}

/// Reads a part as plain words, and gives whatever is left of it. The error is as for [`phrases::lines`].
fn as_phrase(
    source: &str,
    part: &lines::RawLine,
    names: &HashSet<String>,
) -> Result<(Vec<Line>, Option<lines::RawLine>), Option<Diagnostic>> {
    let phrase = |span| phrases::lines(source, span, part.label.map(|label| label.text(source)), names);
    // A phrase that ends in `8+` looks as if it went on in the next row.
    if let (first, Some(rest)) = part.first_row(source)
        && let Ok(lines) = phrase(first)
    {
        return Ok((lines, Some(rest)));
    }
    Ok((phrase(part.body)?, None))
}

pub(super) fn parse(source: &str) -> Program {
    let (mut own_functions, mut names) = (HashSet::new(), HashSet::new());
    let (mut program, mut parts) = (Program { lines: Vec::new() }, VecDeque::from(lines::split(source)));
    while let Some(part) = parts.pop_front() {
        let mut statement = statements::statement(source, part.body, &own_functions);
        match &statement {
            Ok(Statement::Def(name, parameters, _)) if !parameters.is_empty() => {
                _ = own_functions.insert(name.clone())
            }
            Ok(Statement::Def(name, ..) | Statement::Let(name, _)) => _ = names.insert(name.clone()),
            Err(_) if !is_definition(part.body.text(source)) => match as_phrase(source, &part, &names) {
                Ok((lines, rest)) => {
                    program.lines.extend(lines);
                    rest.into_iter().for_each(|rest| parts.push_front(rest));
                    continue;
                }
                Err(Some(error)) => statement = Err(error),
                Err(None) => {}
            },
            _ => {}
        }
        program.lines.push(Line {
            has_label: part.label.is_some(),
            ..Line::new(part.body, part.label(source), statement)
        });
    }
    // A text with more lines than this is refused, unless nearly all are definitions.
    for number in 0..program.lines.len().min(2 * MAX_RESULTS) {
        let line = &program.lines[number];
        if let (Ok(statement), None) = (&line.statement, line.translation()) {
            program.lines[number].advice = advice::advise(statement, &program, source);
        }
    }
    for advice in Outline::of(source).advice {
        let after = program.lines.partition_point(|line| line.span.start <= advice.span.start);
        if let Some(line) = program.lines[..after].last_mut() {
            line.advice.push(advice);
        }
    }
    program
}
