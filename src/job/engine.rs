//! Where exact results live between requests.

use std::collections::VecDeque;
use std::io::Read;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Served;
use crate::eval::{self, Roll};
use crate::notation::{self, Diagnostic, Program};
use crate::prob::{MAX_BYTES, Meter, Summary};

const MOST_CACHED_BYTES: f64 = MAX_BYTES / 2.0;
const MOST_CACHED_LINES: usize = 2 * notation::MAX_RESULTS;

/// One line of a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineRef {
    pub source: String,
    pub line: usize,
}

impl From<&str> for LineRef {
    /// The first line.
    fn from(source: &str) -> Self {
        Self { source: source.to_owned(), line: 0 }
    }
}

/// All that a line's result depends on.
#[derive(PartialEq)]
struct Key {
    text: String,
    depth: Option<u32>,
}

/// Remembers the latest source and, within a bound, recent results, so that typing in one line does
/// not recompute the others.
#[derive(Default)]
pub struct Engine {
    /// A file that came with the request, and its size.
    pub attachment: Option<(Box<dyn Read>, u64)>,
    parsed: Option<(String, Rc<Program>)>,
    /// The most recently used first.
    results: VecDeque<(Key, Rc<Summary>)>,
}

impl Engine {
    pub fn parse(&mut self, source: &str) -> Result<Rc<Program>, Diagnostic> {
        match &self.parsed {
            Some((known, program)) if known == source => Ok(program.clone()),
            _ => Ok(self.parsed.insert((source.to_owned(), Rc::new(notation::parse(source)?))).1.clone()),
        }
    }

    pub fn solve(&mut self, roll: Roll, source: &str, meter: &Meter) -> Result<Rc<Summary>, Diagnostic> {
        let key = Key { text: roll.expr.span.text(source).to_owned(), depth: roll.depth };
        let known = self
            .results
            .iter()
            .position(|(known, _)| *known == key)
            .and_then(|index| self.results.remove(index));
        let summary = match known {
            Some((_, summary)) => summary,
            None => {
                self.make_room();
                Rc::new(eval::evaluate(roll, meter)?.into())
            }
        };
        self.results.push_front((key, summary.clone()));
        Ok(summary)
    }

    pub fn summary(&mut self, line: &LineRef, meter: &Meter) -> Served<Rc<Summary>> {
        self.with_roll(line, |engine, roll| engine.solve(roll, &line.source, meter))
    }

    pub fn with_roll<T>(
        &mut self,
        line: &LineRef,
        task: impl FnOnce(&mut Self, Roll) -> Result<T, Diagnostic>,
    ) -> Served<T> {
        let program = self.parse(&line.source).map_err(|error| error.message)?;
        if let Some(Err(error)) = program.lines.get(line.line).map(|line| &line.statement) {
            return Err(error.message.clone());
        }
        let roll = eval::rolls(&program).nth(line.line).flatten().ok_or("There is no roll to work out.")?;
        task(self, roll).map_err(|error| error.message)
    }

    fn make_room(&mut self) {
        let mut bytes = 0.0;
        let fits = |(_, summary): &&(Key, Rc<Summary>)| {
            bytes += summary.rows.bytes();
            bytes <= MOST_CACHED_BYTES
        };
        let kept = self.results.iter().take(MOST_CACHED_LINES).take_while(fits).count();
        self.results.truncate(kept);
    }
}
