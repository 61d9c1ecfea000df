//! The engine's answers to the questions of a program that a form has written.

use std::rc::Rc;

use super::calculator::Method;
use super::prose::literal;
use super::written::Question;
use super::{Block, Failure, Reported};
use crate::eval::{Output, Particulars, Solver};
use crate::notation::{Dialect, Source};
use crate::prob::{Chance, Fraction, Meter, Summary, Tail};

type Solution = (Rc<Summary>, Rc<Particulars>);

/// Puts questions to the engine, and keeps note of any rounding.
pub(super) struct Counter<'a> {
    solver: &'a mut Solver,
    pub meter: &'a Meter<'a>,
    method: Method,
}

impl<'a> Counter<'a> {
    pub fn new(solver: &'a mut Solver, meter: &'a Meter<'a>) -> Self {
        Self { solver, meter, method: Method::default() }
    }

    /// Each result of a question, with the value of its step if it is a sweep.
    fn solve(&mut self, question: &Question) -> Reported<Vec<(i64, Solution)>> {
        let source = Source { chosen: Some(Dialect::Dicewright), ..question.0.as_str().into() };
        let planned = self.solver.plan(&source, self.meter)?;
        let step = |(done, Output { sweep, roll, .. }): (usize, &Output)| {
            let roll = roll.as_ref().map_err(Clone::clone)?;
            let solution =
                self.meter.part(done, planned.outputs.len(), || self.solver.solution(roll, self.meter))?;
            self.method.add(done, &solution.0, &solution.1);
            Ok((sweep.first().map_or(0, |(_, value)| *value), solution))
        };
        planned.outputs.iter().enumerate().map(step).collect()
    }

    pub fn sweep(&mut self, question: &Question) -> Reported<Vec<(i64, Rc<Summary>)>> {
        Ok(self.solve(question)?.into_iter().map(|(step, (odds, _))| (step, odds)).collect())
    }

    pub fn solution(&mut self, question: &Question) -> Reported<Solution> {
        Ok(self.solve(question)?.swap_remove(0).1)
    }

    pub fn odds(&mut self, question: &Question) -> Reported<Rc<Summary>> {
        self.solution(question).map(|(odds, _)| odds)
    }

    /// The chance of a yes.
    pub fn chance(&mut self, question: &Question) -> Reported<Chance> {
        self.odds(question).map(|odds| yes(&odds))
    }

    pub fn mean(&mut self, question: &Question) -> Reported<Fraction> {
        self.odds(question).map(|odds| odds.moments.mean.clone())
    }

    /// One part of a page, with a note if any of its figures is rounded. If the engine refuses it, it says why, and the
    /// rest of the page stands.
    pub fn part(&mut self, build: impl FnOnce(&mut Self) -> Reported<Vec<Block>>) -> Vec<Block> {
        let blocks = build(self);
        let rounding = Method { games: 0, ..std::mem::take(&mut self.method) }.sentence();
        match blocks {
            Ok(blocks) if rounding.is_empty() => blocks,
            Ok(blocks) => blocks.into_iter().chain([Block::Note(rounding)]).collect(),
            Err(Failure(cause)) => {
                vec![Block::Lead(format!("This could not be counted. {}", literal(&cause)))]
            }
        }
    }
}

pub(super) fn yes(odds: &Summary) -> Chance {
    odds.chance(Tail::AtLeast, 1)
}
