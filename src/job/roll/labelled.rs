//! Jobs whose replies say which results they are about.
//!
//! By the time a reply arrives, the text may have changed and its lines may have moved. So the request takes each
//! result's [`Subject`] along, and the reply carries it back beside the figures that belong to it.

use serde::{Deserialize, Serialize};

use crate::job::{Engine, LineRef, Served};
use crate::notation::Source;
use crate::prob::Meter;
use crate::report::calculator::{Figures, Labelled, Subject};

/// A job about one result, with that result's subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AboutLine<J> {
    pub(super) subject: Subject,
    pub(super) job: J,
}

/// A job about several results, with their subjects in the order of the job's lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AboutLines<J> {
    pub(super) subjects: Vec<Subject>,
    pub(super) job: J,
}

impl<J> AboutLine<J> {
    /// `job` makes the job from the subject's line.
    pub fn new(subject: Subject, job: impl FnOnce(LineRef) -> J) -> Self {
        Self { job: job(LineRef::from(&subject)), subject }
    }
}

impl<J> AboutLines<J> {
    /// `job` makes the job from the subjects' lines. With no subjects there is nothing to ask.
    pub fn new(subjects: Vec<Subject>, job: impl FnOnce(Vec<LineRef>) -> J) -> Option<Self> {
        let lines: Vec<_> = subjects.iter().map(LineRef::from).collect();
        (!lines.is_empty()).then(|| Self { job: job(lines), subjects })
    }
}

impl From<&Subject> for LineRef {
    fn from(subject: &Subject) -> Self {
        Self { source: Source::clone(&subject.source), line: subject.output }
    }
}

/// Pairs each subject with the value that the job gave for its line.
pub(super) fn label<T>(subjects: Vec<Subject>, values: impl IntoIterator<Item = T>) -> Vec<Labelled<T>> {
    subjects.into_iter().zip(values).map(|(subject, value)| Labelled { subject, value }).collect()
}

pub(super) fn figures_of(line: &LineRef, engine: &mut Engine, meter: &Meter) -> Served<Figures> {
    engine.with_roll(line, meter, |engine, roll| Ok(Figures::new(&*engine.solver.solve(roll, meter)?, roll)))
}
