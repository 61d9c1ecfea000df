//! Dicewright's own notation. `docs/notation.md` is its manual.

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

use super::{Line, Program};

pub(super) fn parse(source: &str) -> Program {
    let line = |part: lines::Part| Line {
        span: part.body,
        label: part.label(source),
        has_label: part.label.is_some(),
        statement: statements::statement(source, part.body),
    };
    Program { lines: lines::split(source).into_iter().map(line).collect() }
}
