//! What the worker keeps between requests.

use std::io::Read;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Served;
use crate::eval::{Particulars, Roll, Sample, Solver};
use crate::notation::{Diagnostic, Source};
use crate::prob::{Meter, Summary, Unit};

/// One result of a source: `line` counts results, not lines of text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineRef {
    pub source: Source,
    pub line: usize,
}

impl From<&str> for LineRef {
    /// The first line.
    fn from(source: &str) -> Self {
        Self { source: source.into(), line: 0 }
    }
}

#[derive(Default)]
pub struct Engine {
    /// A file that came with the request, and its size.
    pub attachment: Option<(Box<dyn Read>, u64)>,
    pub solver: Solver,
    /// The rolls of the latest estimate.
    pub(super) sample: Option<Sample>,
}

impl Engine {
    /// The most work that went into any result that has been looked up since this was last asked.
    pub fn take_work_relied_on(&mut self) -> u64 {
        std::mem::take(&mut self.solver.work_relied_on)
    }

    pub fn summary(&mut self, line: &LineRef, meter: &Meter) -> Served<Rc<Summary>> {
        self.with_roll(line, meter, |engine, roll| engine.solver.solve(roll, meter))
    }

    pub(super) fn solution(
        &mut self,
        line: &LineRef,
        meter: &Meter,
    ) -> Served<(Rc<Summary>, Rc<Particulars>)> {
        self.with_roll(line, meter, |engine, roll| engine.solver.solution(roll, meter))
    }

    /// Several results, all in one unit.
    pub fn summaries(&mut self, lines: &[LineRef], meter: &Meter) -> Served<Vec<Rc<Summary>>> {
        let all: Vec<_> = lines.iter().map(|line| self.summary(line, meter)).collect::<Served<_>>()?;
        let unit = all.iter().map(|summary| summary.unit).max().unwrap_or(Unit::Whole);
        let in_unit = |summary: Rc<Summary>| {
            if summary.unit == unit { Some(summary) } else { summary.refined().map(Rc::new) }
        };
        all.into_iter()
            .map(in_unit)
            .collect::<Option<_>>()
            .ok_or("Results over 1,000,000,000 cannot be set beside fractions.".to_owned())
    }

    pub fn with_roll<T>(
        &mut self,
        line: &LineRef,
        meter: &Meter,
        task: impl FnOnce(&mut Self, &Roll) -> Result<T, Diagnostic>,
    ) -> Served<T> {
        let planned = self.solver.plan(&line.source, meter)?;
        let roll = planned
            .outputs
            .get(line.line)
            .ok_or("There is no roll to work out.")?
            .roll
            .as_ref()
            .map_err(|error| error.message.clone())?;
        task(self, roll).map_err(String::from)
    }
}
