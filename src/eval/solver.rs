//! Where exact results live between questions about them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Evaluated, Particulars, Planned, Roll, Solution, solve};
use crate::notation::{self, Source};
use crate::prob::{Meter, Summary, memory};

/// The share of the limit on memory that earlier results may take.
const SHARE_REMEMBERED: f64 = 0.5;
const MOST_RESULTS: usize = 2 * notation::MAX_RESULTS;

/// The page asks about three texts: the one that is there, its rounded twin, and the last one that had no mistake.
const MOST_SOURCES: usize = 3;

type Solved = Evaluated<(Rc<Summary>, Rc<Particulars>)>;

struct Known {
    result: Solved,
    /// Whether it was refused only because memory was held to the modest limit.
    was_short: bool,
    work: u64,
    bytes: f64,
    last_use: u64,
}

/// Remembers the latest sources and, within a bound, recent results, so that typing in one line does
/// not recompute the others.
#[derive(Default)]
pub struct Solver {
    /// The sources that were planned last, the latest first, each with the work that it took.
    planned: Vec<(Source, Rc<Planned>, u64)>,
    /// Each result, by its [`Roll::key`].
    results: HashMap<String, Known>,
    /// The keys of the rolls that have been tried and were not quick.
    slow: HashSet<String>,
    bytes: f64,
    uses: u64,
    /// The most work that went into anything that has been looked up, since this was last taken.
    pub(crate) work_relied_on: u64,
}

impl Solver {
    pub fn plan(&mut self, source: &Source, meter: &Meter) -> Evaluated<Rc<Planned>> {
        let work_before = meter.work();
        let (planned, work) = match self.planned.iter().position(|(known, ..)| known == source) {
            Some(position) => {
                let (_, planned, work) = self.planned.remove(position);
                (planned, work)
            }
            None => (Rc::new(Planned::new(source, meter)?), meter.work() - work_before),
        };
        self.work_relied_on = self.work_relied_on.max(work);
        self.planned.truncate(MOST_SOURCES - 1);
        self.planned.insert(0, (source.clone(), planned.clone(), work));
        Ok(planned)
    }

    /// The odds of a roll, rounded wherever that saves real time, unless its source forbids that.
    pub fn solve(&mut self, roll: &Roll, meter: &Meter) -> Evaluated<Rc<Summary>> {
        self.solution(roll, meter).map(|(summary, _)| summary)
    }

    /// The same, with all else that is known of the result.
    pub fn solution(&mut self, roll: &Roll, meter: &Meter) -> Solved {
        self.within(roll, f64::INFINITY, meter).expect("work with no limit is never given up")
    }

    /// The same, unless the result is not yet known and takes more than so much work.
    pub(crate) fn within(&mut self, roll: &Roll, work: f64, meter: &Meter) -> Option<Solved> {
        if let Some(known) = self.look_up(roll) {
            return Some(known);
        }
        if work.is_finite() && self.slow.contains(&roll.key) {
            return None;
        }
        self.make_room();
        let work_before = meter.work();
        let (solution, was_short) =
            memory::watching(|| meter.trial(work, || solve(roll, roll.precision, meter)));
        let Some(solution) = solution else {
            self.slow.insert(roll.key.clone());
            return None;
        };
        let split = |solution: Solution| {
            let particulars = Rc::new(solution.particulars.clone());
            (Rc::new(Summary::from(solution)), particulars)
        };
        let (result, work) = (solution.map(split), meter.work() - work_before);
        let bytes = roll.key.len() as f64
            + result.as_ref().map_or(0.0, |(summary, particulars)| bytes(summary, particulars));
        self.bytes += bytes;
        let known = Known { was_short: was_short && result.is_err(), result, work, bytes, last_use: 0 };
        self.bytes -= self.results.insert(roll.key.clone(), known).map_or(0.0, |old| old.bytes);
        self.look_up(roll)
    }

    /// A result that could have been rounded, but was not, serves as the exact one too.
    fn look_up(&mut self, roll: &Roll) -> Option<Solved> {
        let is_exact = |key: &&str| {
            self.results
                .get(*key)
                .is_some_and(|known| matches!(&known.result, Ok((summary, _)) if !summary.is_rounded))
        };
        let key = roll.key_if_rounded().filter(is_exact).unwrap_or(&roll.key);
        let known = self.results.get_mut(key).filter(|known| !known.was_short || memory::is_modest())?;
        self.uses += 1;
        (known.last_use, self.work_relied_on) = (self.uses, self.work_relied_on.max(known.work));
        if known.was_short {
            memory::note_shortage();
        }
        Some(known.result.clone())
    }

    fn make_room(&mut self) {
        if self.slow.len() >= MOST_RESULTS {
            self.slow.clear();
        }
        while self.bytes > SHARE_REMEMBERED * memory::most_bytes() || self.results.len() >= MOST_RESULTS {
            let Some(oldest) = self.results.values().map(|known| known.last_use).min() else { return };
            self.results.retain(|_, known| {
                self.bytes -= if known.last_use == oldest { known.bytes } else { 0.0 };
                known.last_use != oldest
            });
        }
    }
}

fn bytes(summary: &Summary, particulars: &Particulars) -> f64 {
    let strategy = particulars.strategy.as_ref().map_or(0.0, |strategy| strategy.bytes());
    summary.rows.bytes() + 200.0 * summary.labels.len() as f64 + strategy
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve_all(solver: &mut Solver, source: &str) -> Vec<Rc<Summary>> {
        let outputs = &solver.plan(&source.into(), &Meter::silent()).unwrap().outputs;
        outputs
            .iter()
            .map(|output| solver.solve(output.roll.as_ref().unwrap(), &Meter::silent()).unwrap())
            .collect()
    }

    #[test]
    fn only_changed_lines_are_worked_out_again() {
        let solver = &mut Solver::default();
        let before = solve_all(solver, "def hit = d8\n3d6\nhit + 1\nd4");
        let after = solve_all(solver, "def hit = d10\n3d6\nhit + 1\nd4 + 1");
        let is_same: Vec<_> = before.iter().zip(&after).map(|(a, b)| Rc::ptr_eq(a, b)).collect();
        assert_eq!(is_same, [true, false, false]);
    }

    #[test]
    fn the_results_that_went_longest_unused_are_forgotten() {
        let solver = &mut Solver::default();
        let (used, unused) = (solve_all(solver, "d6"), solve_all(solver, "d8"));
        for die in 2..5 {
            solve_all(solver, &format!("d6\nfor n in 1..999: d{die} + n"));
        }
        assert_eq!(solver.results.len(), MOST_RESULTS);
        assert!(Rc::ptr_eq(&used[0], &solve_all(solver, "d6")[0]));
        assert!(!Rc::ptr_eq(&unused[0], &solve_all(solver, "d8")[0]));
    }
}
