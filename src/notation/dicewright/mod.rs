//! Dicewright's own notation. `docs/notation.md` is its manual.

pub mod compose;
mod dice;
mod lines;
mod parser;
mod scanner;

use super::{Line, Program};

pub(super) fn parse(source: &str) -> Program {
    let line = |part: lines::Part| Line {
        span: part.body,
        label: part.label(source),
        statement: parser::statement(source, part.body),
    };
    Program { lines: lines::split(source).into_iter().map(line).collect() }
}
