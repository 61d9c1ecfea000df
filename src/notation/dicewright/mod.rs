//! Dicewright's own notation. `docs/notation.md` is its manual.

mod advice;
pub mod assist;
mod calls;
pub mod compose;
mod dice;
mod lines;
mod parser;
mod scanner;
mod statements;

pub use calls::FUNCTION_NAMES;
pub use parser::KEYWORDS;

use super::{Line, MAX_RESULTS, Program};

pub(super) fn parse(source: &str) -> Program {
    let line = |part: lines::RawLine| Line {
        has_label: part.label.is_some(),
        ..Line::new(part.body, part.label(source), statements::statement(source, part.body))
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
    program
}
