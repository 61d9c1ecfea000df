//! The smallest edit that makes a text with a mistake run, if there is one and no other is as likely.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::eval::{Planned, solve};
use crate::job::{Engine, Job, Priority, Served};
use crate::notation::repairs::{Candidate, candidates, looks_like_anydice};
use crate::notation::{Diagnostic, Dialect, Source, Span, Statement};
use crate::prob::{Meter, Precision, Summary};
use crate::report::calculator::Mending;

// A repair is only looked for where that is quick.
const MOST_BYTES: usize = 20_000;
const MOST_TRIALS: usize = 600;
const MOST_WORK_OF_A_TRIAL: f64 = 1e8;
const MOST_WORK: u64 = 400_000_000;

/// Asks what can be offered for a text with a mistake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub source: Source,
    /// Where its first mistake is.
    pub mistake: Span,
}

impl Job for Mend {
    type Reply = Mending;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Mending> {
        let repaired = repair(&self.source, meter).map(|text| Source { text, ..self.source.clone() });
        Ok(Mending::new(&self.source, self.mistake, repaired, &mut engine.solver, meter))
    }
}

/// The whole text as repaired. It runs, in the same dialect if one was chosen.
pub(crate) fn repair(source: &Source, meter: &Meter) -> Option<String> {
    let may_translate = source.chosen.is_none();
    let dialects = match source.dialect() {
        Dialect::Dicewright if may_translate && looks_like_anydice(&source.text) => {
            vec![Dialect::AnyDice, Dialect::Dicewright]
        }
        dialect => vec![dialect],
    };
    let search =
        |dialect| Search { source, dialect, meter, work_before: meter.work(), tried: HashSet::new() }.run();
    let is_sound = |text: &String| {
        matches!(run(&Source { text: text.clone(), ..source.clone() }, meter), Trial::Runs(_))
    };
    dialects.into_iter().filter(|_| source.text.len() <= MOST_BYTES).find_map(search).filter(is_sound)
}

/// How a text went wrong. Of two, the lesser is nearer to running.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_unreadable: bool,
    /// The bytes from the mistake to the end.
    bytes_left: usize,
}

/// The mean and the mean square of each result, by which two repairs are seen to agree.
type Results = Vec<[f64; 2]>;

/// What came of running a text.
enum Trial {
    Runs(Results),
    Stops(Distance, Diagnostic),
    /// It is too slow to try, has no result, or passes over some of its words.
    Useless,
}

fn run(source: &Source, meter: &Meter) -> Trial {
    let stopped = |is_unreadable, error: Diagnostic| match error.is_past_limits {
        true => Trial::Useless,
        false => {
            Trial::Stops(Distance { is_unreadable, bytes_left: source.text.len() - error.span.start }, error)
        }
    };
    if let Err(error) = source.parse() {
        return stopped(true, error);
    }
    let count = || {
        let planned = Planned::new(source, meter)?;
        let moments = planned.outputs.into_iter().map(|output| {
            let summary = Summary::from(solve(&output.roll?, Precision::Rounded, meter)?);
            Ok([&summary.moments.mean, &summary.moments.mean_square].map(|moment| moment.to_f64().value()))
        });
        let is_whole = planned
            .program
            .lines
            .iter()
            .all(|line| !line.ignores_text && line.statement != Ok(Statement::Empty));
        Ok((moments.collect::<Result<Results, Diagnostic>>()?, is_whole))
    };
    match meter.trial(MOST_WORK_OF_A_TRIAL, count) {
        Some(Ok((results, true))) if !results.is_empty() => Trial::Runs(results),
        Some(Err(error)) => stopped(false, error),
        _ => Trial::Useless,
    }
}

struct Search<'a> {
    source: &'a Source,
    dialect: Dialect,
    meter: &'a Meter<'a>,
    work_before: u64,
    tried: HashSet<String>,
}

/// A text on the way to a repair.
struct Attempt {
    text: String,
    cost: u32,
    distance: Distance,
    error: Diagnostic,
}

impl Search<'_> {
    fn try_out(&self, text: &str, dialect: Dialect) -> Trial {
        run(
            &Source { text: text.to_owned(), chosen: Some(dialect), values: self.source.values.clone() },
            self.meter,
        )
    }

    fn is_spent(&self) -> bool {
        self.tried.len() >= MOST_TRIALS || self.meter.work() - self.work_before > MOST_WORK
    }

    /// It follows whichever attempt has got furthest, and once it has a repair, only those that could still match its cost.
    fn run(mut self) -> Option<String> {
        let Trial::Stops(distance, error) = self.try_out(&self.source.text, self.dialect) else {
            return None;
        };
        let mut open = vec![Attempt { text: self.source.text.clone(), cost: 0, distance, error }];
        let mut repairs: Vec<(u32, String, Results)> = Vec::new();
        let least = |repairs: &[(u32, String, Results)]| {
            repairs.iter().map(|(cost, ..)| *cost).min().unwrap_or(u32::MAX)
        };
        while let Some(next) = (0..open.len())
            .min_by_key(|place| (open[*place].distance, open[*place].cost))
            .filter(|_| !self.is_spent())
        {
            let before = open.swap_remove(next);
            let mut edits =
                candidates(&before.text, &before.error, self.dialect, self.source.chosen.is_none());
            edits.sort_by_key(|edit| edit.cost);
            for Candidate { text, cost, is_translated } in edits {
                let cost = before.cost + cost;
                if cost > least(&repairs) || self.is_spent() || !self.tried.insert(format!("{cost} {text}")) {
                    continue;
                }
                match self.try_out(&text, if is_translated { Dialect::Dicewright } else { self.dialect }) {
                    Trial::Runs(results) => repairs.push((cost, text, results)),
                    Trial::Stops(distance, error)
                        if !is_translated
                            && (distance < before.distance || error.message != before.error.message) =>
                    {
                        open.push(Attempt { text, cost, distance, error });
                    }
                    _ => {}
                }
            }
        }
        let cost = least(&repairs);
        repairs.retain(|(own, ..)| *own == cost);
        let (_, text, results) = repairs.first()?;
        repairs.iter().all(|(.., own)| own == results).then(|| text.clone())
    }
}
