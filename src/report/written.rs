//! The program that a form writes, and the engine's answers to its questions.
//!
//! A page that is built on this has no probability code of its own, so "Open as a program" always gives its figures.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::calculator::Method;
use super::prose::literal;
use super::{Block, Failure, Reported};
use crate::eval::{Output, Particulars, Solver};
use crate::notation::{Dialect, Source, excerpt};
use crate::prob::{Chance, Fraction, Meter, Summary, Tail, format};

/// A name that the visitor has typed is cut to this many characters.
const LONGEST_NAME: usize = 30;

#[derive(Clone)]
pub(super) struct Written {
    text: String,
    /// The text without its comments and its questions.
    definitions: String,
}

/// A line of the program that has a result, or a result for each step of a sweep, after the definitions above it.
#[derive(Clone)]
pub(super) struct Question(String);

impl Written {
    pub fn titled(title: &str) -> Self {
        Self { text: format!("## {title}\n"), definitions: String::new() }
    }

    pub fn heading(&mut self, heading: &str) {
        self.text += &format!("\n## {}\n", plain_name(heading));
    }

    pub fn comment(&mut self, comment: &str) {
        self.text += &format!("# {comment}\n");
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    /// Adds a `let` or a `def`.
    pub fn define(&mut self, definition: impl Display) {
        self.text += &format!("{definition}\n");
        self.definitions += &format!("{definition}\n");
    }

    /// Adds a number that has a slider in the calculator.
    pub fn number(&mut self, name: &str, value: i64, label: &str, range: RangeInclusive<i64>) {
        let (least, most) = (value.min(*range.start()), value.max(*range.end()));
        self.define(format_args!("let {name} = {value}  # {label}, {least}..{most}"));
    }

    /// Names a chance, and gives what to write for it inside `chance(…)`. Only a percentage can have a name, since a
    /// division elsewhere would be rounded down.
    pub fn chance(&mut self, name: &str, chance: &Fraction, label: &str) -> String {
        let percent = chance * Fraction::from(100);
        let millionths = &percent * Fraction::from(1_000_000);
        if !millionths.is_int() {
            return chance.to_string();
        }
        self.define(format_args!("let {name} = {}%  # {label}, 0%..100%", percent.to_f64().value()));
        name.to_owned()
    }

    pub fn ask(&mut self, label: &str, roll: impl Display) -> Question {
        self.text += &format!("{label}: {roll}\n");
        self.aside(roll)
    }

    /// A question that is not in the program's text, such as one of the many that a search asks.
    pub fn aside(&self, roll: impl Display) -> Question {
        Question(format!("{}{roll}", self.definitions))
    }

    /// Writes a part whose definitions nothing after it uses, so that later questions are quicker to read.
    pub fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.definitions.len();
        let written = write(self);
        self.definitions.truncate(before);
        written
    }

    pub fn link(&self, text: &str) -> Block {
        Block::calculator(text, self.text.trim_end())
    }
}

/// What can stand in a label, a heading or a symbol of a name that the visitor has typed.
pub(super) fn plain_name(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric() && !"-’".contains(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The name that the visitor has typed, or else the usual one.
pub(super) fn name_or(typed: &str, usual: impl Display) -> String {
    if typed.is_empty() { usual.to_string() } else { excerpt(typed, LONGEST_NAME) }
}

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

/// A chance for a headline or a table.
pub(super) fn percent(chance: Chance) -> String {
    chance.percent_to(4)
}

/// A mean for a headline: two decimal places, or three significant digits if it is below 1.
pub(super) fn two_places(mean: &Fraction) -> String {
    match mean.to_f64().value() {
        mean if mean != 0.0 && mean.abs() < 0.1 => format::float(mean, 3),
        mean if mean.abs() < 1.0 => format!("{mean:.3}"),
        mean => {
            let text = format!("{mean:.2}");
            let (whole, part) = text.split_at(text.len() - 3);
            format!("{}{part}", format::grouped(whole))
        }
    }
}
