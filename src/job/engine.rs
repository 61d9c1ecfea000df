//! Where exact results live between requests.

use std::collections::VecDeque;
use std::io::Read;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Served;
use crate::eval::{self, Output, Roll};
use crate::notation::{self, Diagnostic, Program};
use crate::prob::{MAX_BYTES, Meter, Summary};

const MOST_CACHED_BYTES: f64 = MAX_BYTES / 2.0;
const MOST_CACHED_LINES: usize = 2 * notation::MAX_RESULTS;

/// One result of a source: `line` counts results, not lines of text.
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

/// A source, read and looked up.
pub struct Planned {
    pub program: Program,
    pub outputs: Vec<Output>,
}

/// Remembers the latest source and, within a bound, recent results, so that typing in one line does
/// not recompute the others.
#[derive(Default)]
pub struct Engine {
    /// A file that came with the request, and its size.
    pub attachment: Option<(Box<dyn Read>, u64)>,
    planned: Option<(String, Rc<Planned>)>,
    /// The most recently used first.
    results: VecDeque<(String, Rc<Summary>)>,
}

impl Engine {
    pub fn plan(&mut self, source: &str) -> Result<Rc<Planned>, Diagnostic> {
        if let Some((_, planned)) = self.planned.as_ref().filter(|(known, _)| known == source) {
            return Ok(planned.clone());
        }
        let program = notation::parse(source)?;
        let planned = Rc::new(Planned { outputs: eval::plan(&program, source)?, program });
        self.planned = Some((source.to_owned(), planned.clone()));
        Ok(planned)
    }

    pub fn solve(&mut self, roll: &Roll, meter: &Meter) -> Result<Rc<Summary>, Diagnostic> {
        let key = roll.key.clone();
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
        self.with_roll(line, |engine, roll| engine.solve(roll, meter))
    }

    pub fn with_roll<T>(
        &mut self,
        line: &LineRef,
        task: impl FnOnce(&mut Self, &Roll) -> Result<T, Diagnostic>,
    ) -> Served<T> {
        let planned = self.plan(&line.source).map_err(|error| error.message)?;
        let roll = planned
            .outputs
            .get(line.line)
            .ok_or("There is no roll to work out.")?
            .roll
            .as_ref()
            .map_err(|error| error.message.clone())?;
        task(self, roll).map_err(|error| error.message)
    }

    fn make_room(&mut self) {
        let mut bytes = 0.0;
        let fits = |(_, summary): &&(String, Rc<Summary>)| {
            bytes += summary.rows.bytes();
            bytes <= MOST_CACHED_BYTES
        };
        let kept = self.results.iter().take(MOST_CACHED_LINES).take_while(fits).count();
        self.results.truncate(kept);
    }
}
