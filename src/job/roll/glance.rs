//! The quick lines of a text first, and the slow ones one at a time after them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::overview::{Looked, look_over};
use super::{AboutLines, Curves};
use crate::eval::Output;
use crate::job::{Engine, Job, LineRef, Priority, Served};
use crate::notation::{Source, Span};
use crate::prob::{Meter, Tail};
use crate::report::calculator::{Graph, LineReport, MOST_LINES, Results};

/// A line of a text, which may have several results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlowLine {
    /// It stays the same while other lines are edited.
    pub key: u64,
    outputs: Range<usize>,
    /// Whether no other line has a result.
    is_whole_text: bool,
}

impl SlowLine {
    pub(super) fn new(all: &[Output], outputs: Range<usize>) -> Self {
        let mut hasher = DefaultHasher::new();
        all[outputs.clone()]
            .iter()
            .flat_map(|output| &output.roll)
            .for_each(|roll| roll.key.hash(&mut hasher));
        Self { key: hasher.finish(), is_whole_text: outputs.len() == all.len(), outputs }
    }
}

/// Asks for a report on every line of a text that is quick, or has been worked out already.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glance {
    pub source: Source,
    /// The keys of the slow lines that have been worked out. They are reported even if they have been forgotten since.
    pub finished: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glanced {
    /// The text that the reports are about. While an exact count is slow, this is its twin that allows rounding.
    pub source: Source,
    pub reports: Vec<LineReport>,
    /// Where the line of each report is in the text.
    pub spans: Vec<Span>,
    /// The positions of the reports on lines that have no result yet.
    pub pending: Vec<usize>,
    /// The keys of all the lines that have yet to be worked out.
    pub slow: Vec<u64>,
    /// What to ask for before glancing again.
    pub next: Option<WorkOut>,
}

impl Job for Glance {
    type Reply = Glanced;

    fn priority(&self) -> Priority {
        Priority::Picture
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Glanced> {
        let Self { source, mut finished } = self;
        // There is no picture without a result, so the first is waited for.
        let is_first_and_only = |line: &SlowLine| line.is_whole_text && !source.wants_exact();
        let mut looked =
            look_over(&source, |line| is_first_and_only(line) || finished.contains(&line.key), engine, meter);
        let Some((_, first)) = looked.left.first() else { return Ok(glanced(source, looked)) };
        if source.wants_exact() {
            let next = WorkOut { source: source.clone(), line: first.clone() };
            let mut rounded = Self { source: source.allowing_rounding(), finished }.run(engine, meter)?;
            rounded.slow.extend(looked.left.iter().map(|(_, line)| line.key));
            return Ok(Glanced { next: rounded.next.or(Some(next)), ..rounded });
        }
        if !looked.reports.iter().any(|report| matches!(report.figures, Ok(Some(_)))) {
            finished.push(first.key);
            looked = look_over(&source, |line| finished.contains(&line.key), engine, meter);
        }
        Ok(glanced(source, looked))
    }
}

fn glanced(source: Source, Looked { reports, spans, left }: Looked) -> Glanced {
    let next = left.first().map(|(_, line)| WorkOut { source: source.clone(), line: line.clone() });
    let (pending, slow) = left.into_iter().map(|(report, line)| (report, line.key)).unzip();
    Glanced { source, reports, spans, pending, slow, next }
}

impl Glanced {
    /// What is then known. A line with a mistake keeps the result that it had `before`.
    pub fn results(&self, before: Option<&Results>) -> Results {
        Results::so_far(self.source.clone(), self.reports.clone(), &self.pending, before)
            .placed(self.spans.clone())
    }
}

/// How the page draws its chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChartView {
    pub tail: Tail,
    pub log_scale: bool,
    pub pixels: usize,
}

impl ChartView {
    /// The request for the chart of some results, if any of them belong on one.
    pub fn request(self, results: &Results) -> Option<AboutLines<Curves>> {
        let Self { tail, log_scale: whole_range, pixels } = self;
        AboutLines::new(results.comparable(MOST_LINES), |lines| Curves { lines, tail, whole_range, pixels })
    }
}

/// A glance together with the chart that the page is likely to want next, so that a key takes one trip to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GlanceAndChart {
    pub glance: Glance,
    pub view: ChartView,
    /// The numbers of the results that are hidden.
    pub hidden: Vec<usize>,
}

impl Job for GlanceAndChart {
    type Reply = (Glanced, Option<Graph>);

    fn priority(&self) -> Priority {
        Priority::Picture
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let glanced = self.glance.run(engine, meter)?;
        let chart = self.view.request(&glanced.results(None).hiding(self.hidden));
        Ok((glanced, chart.and_then(|chart| chart.run(engine, meter).ok())))
    }
}

/// Works out a slow line, so that the next [`Glance`] finds its results, or its error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorkOut {
    source: Source,
    pub line: SlowLine,
}

impl Job for WorkOut {
    type Reply = ();

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<()> {
        let (outputs, mut line) = (self.line.outputs, LineRef { source: self.source, line: 0 });
        for (done, output) in outputs.clone().enumerate() {
            line.line = output;
            meter.task(done, outputs.len(), |meter| engine.summary(&line, meter)).ok();
        }
        Ok(())
    }
}
