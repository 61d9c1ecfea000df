//! A program's outputs as lines. A pool is left for the evaluator to total, and for the roller to throw die by die.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::value::Pool;
use crate::notation::{Diagnostic, Dice, Expr, Faces, Kind, Line, Number, Program, Span, Statement, excerpt};
use crate::prob::Distribution;
use crate::prob::format::counted;

/// The settings that cut something short on the way to a value.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Limits {
    pub explode_depth: Option<u32>,
    pub function_depth: Option<u64>,
}

impl Limits {
    pub fn with(self, other: Self) -> Self {
        Self {
            explode_depth: self.explode_depth.or(other.explode_depth),
            function_depth: self.function_depth.or(other.function_depth),
        }
    }

    fn notes(self, span: Span) -> Vec<Diagnostic> {
        let exploded = self.explode_depth.map(|depth| {
            let rolls = counted(depth.into(), "extra roll", "extra rolls");
            Diagnostic::new(
                span,
                format!("The explode depth shaped this: dice stop after {rolls}, as in AnyDice."),
            )
            .hint("Raise it with `set \"explode depth\" to 10`.")
        });
        let recursed = self.function_depth.map(|depth| {
            Diagnostic::new(
                span,
                format!("The recursion limit shaped this: calls deeper than {depth} gave the empty die."),
            )
            .hint(format!("Raise it with `set \"maximum function depth\" to {}`.", depth.saturating_mul(2)))
        });
        exploded.into_iter().chain(recursed).collect()
    }
}

/// What one `output` statement gave.
pub(super) struct Finished {
    pub label: Option<String>,
    pub span: Span,
    pub pool: Rc<Pool>,
    pub limits: Limits,
}

pub(super) fn program(text: &str, outputs: Vec<Finished>) -> Program {
    // Any statement can change any later output, so each depends on the whole text.
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let (mut noted, mut worded) = (Vec::<Diagnostic>::new(), Vec::new());
    let line = |(number, Finished { label, span, pool, limits }): (usize, Finished)| {
        let label = label.unwrap_or_else(|| format!("output {number}"));
        let written = excerpt(&span.text(text).split_whitespace().collect::<Vec<_>>().join(" "), 80);
        let mut line = Line::new(span, label, Ok(statement(&pool, span)));
        line.reading = Some(
            match line.reading.filter(|_| {
                pool.is_empty() || (pool.sides().is_some() && !written.contains(char::is_uppercase))
            }) {
                Some(reading) => format!("{written} ({reading})"),
                None => written,
            },
        );
        // An output in a loop is worded and noted once.
        line.reading.take_if(|_| worded.contains(&span) && !pool.is_empty());
        worded.push(span);
        line.advice = limits.notes(span).into_iter().filter(|note| !noted.contains(note)).collect();
        noted.extend(line.advice.iter().cloned());
        Line {
            has_label: true,
            context: format!("AnyDice {} {number} {}", hasher.finish(), pool.die.is_cut()),
            ..line
        }
    };
    Program { lines: (1..).zip(outputs).map(line).collect() }
}

fn statement(pool: &Pool, span: Span) -> Statement {
    let faces = match pool.sides() {
        _ if pool.is_empty() => return Statement::Empty,
        Some(sides) => Faces::Sides(Number::Literal(sides)),
        None => Faces::Known(Rc::new(Distribution::clone(&pool.die).into())),
    };
    let count = Number::Literal(pool.count as i64);
    Statement::Roll(Expr { kind: Kind::Dice(Box::new(Dice::new(count, faces, span))), span })
}
