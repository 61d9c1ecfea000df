//! The results of earlier runs of functions.
//!
//! Scope is dynamic, so a run depends on more than its arguments: on every variable from outside that it reads, if only
//! in a call of its own, and on how much deeper it may call. All of that is noted while it runs.

use rustc_hash::FxHashMap;

use super::outputs::Limits;
use super::value::Value;
use crate::prob::most_bytes;

/// The share of the limit on memory that the results may take.
const SHARE_REMEMBERED: f64 = 1.0 / 8.0;

/// So many runs are kept for one list of arguments. They differ in the variables that they read, or in their depth.
const MOST_VARIANTS: usize = 16;

/// A function that has had this many different arguments, and none twice, is no longer remembered.
const MOST_RUNS_OF_NO_USE: usize = 5000;

/// What a run has depended on so far.
#[derive(Clone, Default)]
pub(super) struct Trace {
    /// The variables that it has read before setting them, with their values.
    pub reads: Vec<(usize, Value, Limits)>,
    /// The most calls that were open within it.
    pub height: u64,
    /// Whether the limit on depth stopped any call.
    pub was_stopped: bool,
}

impl Trace {
    /// Adds the variables that have not been read before.
    pub fn note(&mut self, reads: impl IntoIterator<Item = (usize, Value, Limits)>) {
        for read in reads {
            if !self.reads.iter().any(|(variable, ..)| *variable == read.0) {
                self.reads.push(read);
            }
        }
    }
}

/// A finished run.
#[derive(Clone)]
pub(super) struct Run {
    pub trace: Trace,
    /// How much deeper it could have called.
    pub room: u64,
    /// What it left in variables, which the next run of the same call can see.
    pub writes: Vec<(usize, Value)>,
    pub limits: Limits,
    pub result: Value,
}

#[derive(Default)]
pub(super) struct Memo {
    /// By the start of the function's body.
    runs: FxHashMap<usize, Runs>,
    bytes: f64,
}

/// The runs of one function.
#[derive(Default)]
struct Runs {
    by_arguments: FxHashMap<Vec<Value>, Vec<Run>>,
    has_been_of_use: bool,
}

impl Memo {
    /// `holds` says whether a variable still has a value.
    pub fn find(
        &mut self,
        body: usize,
        arguments: &[Value],
        room: u64,
        holds: impl Fn(&(usize, Value, Limits)) -> bool,
    ) -> Option<&Run> {
        let has_room =
            |run: &Run| if run.trace.was_stopped { run.room == room } else { run.trace.height <= room };
        let runs = self.runs.get_mut(&body)?;
        let found = runs
            .by_arguments
            .get(arguments)?
            .iter()
            .find(|run| has_room(run) && run.trace.reads.iter().all(&holds));
        runs.has_been_of_use |= found.is_some();
        found
    }

    pub fn is_wanted_for(&self, body: usize) -> bool {
        self.runs
            .get(&body)
            .is_none_or(|runs| runs.has_been_of_use || runs.by_arguments.len() < MOST_RUNS_OF_NO_USE)
    }

    pub fn keep(&mut self, body: usize, arguments: &[Value], run: Run) {
        let read = run.trace.reads.iter().map(|(_, value, _)| value);
        let values =
            read.chain(run.writes.iter().map(|(_, value)| value)).chain(arguments).chain([&run.result]);
        let bytes = (size_of::<Run>() + values.map(|value| 64 + value.bytes()).sum::<usize>()) as f64;
        if self.bytes + bytes > SHARE_REMEMBERED * most_bytes() {
            *self = Self::default();
        }
        if bytes <= SHARE_REMEMBERED * most_bytes() {
            let variants =
                self.runs.entry(body).or_default().by_arguments.entry(arguments.to_vec()).or_default();
            variants.truncate(MOST_VARIANTS - 1);
            variants.insert(0, run);
            self.bytes += bytes;
        }
    }
}
