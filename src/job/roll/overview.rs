//! Every line of a source: how it was read, and its summary or its error.

use serde::{Deserialize, Serialize};

use super::SlowLine;
use crate::job::{Engine, Job, Priority, Served};
use crate::notation::{self, Source, Span};
use crate::prob::Meter;
use crate::report::calculator::method::marked;
use crate::report::calculator::{Figures, LineReport};

/// Asks for a report on every line of a text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub source: Source,
}

impl Job for Overview {
    type Reply = Vec<LineReport>;

    fn priority(&self) -> Priority {
        Priority::Picture
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        Ok(look_over(&self.source, |_| true, engine, meter).reports)
    }
}

/// A line that takes more work than this does not hold back the others. It is some tens of milliseconds.
const WORK_OF_A_QUICK_LINE: f64 = 1e7;

/// The reports on a text, some of whose lines may have been left for later.
#[derive(Default)]
pub(super) struct Looked {
    pub reports: Vec<LineReport>,
    /// Where the line of each report is in the text.
    pub spans: Vec<Span>,
    /// Each line that was left, with the position of its report.
    pub left: Vec<(usize, SlowLine)>,
}

/// A line that is not quick is only worked out if `is_awaited` says so.
pub(super) fn look_over(
    source: &Source,
    is_awaited: impl Fn(&SlowLine) -> bool,
    engine: &mut Engine,
    meter: &Meter,
) -> Looked {
    let report = |label: &str, figures| LineReport {
        label: notation::excerpt(label, 80),
        output: 0,
        is_swept: false,
        reading: None,
        advice: Vec::new(),
        figures,
    };
    let planned = match engine.solver.plan(source, meter) {
        Ok(planned) => planned,
        Err(error) => return Looked { reports: vec![report("", Err(error))], ..Looked::default() },
    };
    let (mut looked, mut first) = (Looked::default(), 0);
    for (number, line) in planned.program.lines.iter().enumerate() {
        let outputs =
            first..first + planned.outputs[first..].iter().take_while(|output| output.line == number).count();
        first = outputs.end;
        let slow = SlowLine::new(&planned.outputs, outputs.clone());
        let deadline =
            if is_awaited(&slow) { f64::INFINITY } else { meter.work() as f64 + WORK_OF_A_QUICK_LINE };
        let mut own = Vec::<LineReport>::new();
        for position in outputs {
            let (output, work) = (&planned.outputs[position], deadline - meter.work() as f64);
            let solved = match &output.roll {
                Ok(roll) => meter
                    .task(position, planned.outputs.len(), |meter| engine.solver.within(roll, work, meter))
                    .map(|solved| {
                        solved.map(|(summary, _)| (Figures::new(&summary, roll), summary.is_rounded))
                    }),
                Err(error) => Some(Err(error.clone())),
            };
            let Some(solved) = solved else {
                looked.left.push((looked.reports.len(), slow));
                own.clear();
                break;
            };
            // A mistake in a sweep is told once, not at every step.
            if solved.is_ok() || own.iter().all(|report| report.figures.is_ok()) {
                let is_rounded = matches!(solved, Ok((_, true)));
                let report = report(&output.label, solved.map(|(figures, _)| Some(figures)));
                let (label, is_swept) = (marked(&report.label, is_rounded), !output.sweep.is_empty());
                own.push(LineReport { label, output: position, is_swept, ..report });
            }
        }
        if own.is_empty() {
            own.push(report(&line.label, Ok(None)));
        }
        (own[0].reading, own[0].advice) = (line.reading.clone(), line.advice.clone());
        looked.reports.append(&mut own);
        looked.spans.resize(looked.reports.len(), line.span);
    }
    looked
}
