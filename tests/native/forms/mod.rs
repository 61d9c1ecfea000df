//! The pages that are forms. Each rule is checked against a plain enumeration in floats, which shares nothing with the
//! programs that the forms write.

mod attack;
mod cards;
mod drops;
mod fields;
mod find;
mod symbols;
mod wargame;

use std::collections::BTreeMap;
use std::rc::Rc;

use dicewright::eval::Solver;
use dicewright::link::{PageLink, RollLink, Route, Settings};
use dicewright::prob::{Meter, Summary, Tail};
use dicewright::report::{Block, Report, Topic};

use crate::support::run;

/// Outcomes with their chances.
type Odds<T = i64> = BTreeMap<T, f64>;

fn certain<T: Ord>(outcome: T) -> Odds<T> {
    Odds::from([(outcome, 1.0)])
}

fn die(sides: i64) -> Odds {
    (1..=sides).map(|face| (face, 1.0 / sides as f64)).collect()
}

fn then<T, U: Ord>(odds: &Odds<T>, next: impl Fn(&T) -> Odds<U>) -> Odds<U> {
    let mut all = Odds::new();
    for (outcome, chance) in odds {
        next(outcome).into_iter().for_each(|(after, own)| *all.entry(after).or_default() += chance * own);
    }
    all
}

fn map<T, U: Ord>(odds: &Odds<T>, change: impl Fn(&T) -> U) -> Odds<U> {
    then(odds, |outcome| certain(change(outcome)))
}

fn plus(a: &Odds, b: &Odds) -> Odds {
    then(a, |a| map(b, |b| a + b))
}

fn times(count: i64, one: &Odds) -> Odds {
    (0..count).fold(certain(0), |sum, _| plus(&sum, one))
}

fn mean(odds: &Odds) -> f64 {
    odds.iter().map(|(outcome, chance)| *outcome as f64 * chance).sum()
}

fn chance<T>(odds: &Odds<T>, holds: impl Fn(&T) -> bool) -> f64 {
    odds.iter().filter(|(outcome, _)| holds(outcome)).map(|(_, chance)| chance).sum()
}

/// So many dice of so many sides, and a number.
#[derive(Clone, Copy, Debug)]
struct Dice(i64, i64, i64);

impl Dice {
    fn text(self) -> String {
        if self.0 == 0 { self.2.to_string() } else { format!("{}D{}{:+}", self.0, self.1, self.2) }
    }

    fn odds(self) -> Odds {
        map(&times(self.0, &die(self.1)), |sum| sum + self.2)
    }
}

fn flag(is_on: bool) -> String {
    u8::from(is_on).to_string()
}

/// The report of a page with these parameters, which must all be valid.
fn filled_in(route: Route, values: &[(impl AsRef<str>, String)]) -> Report {
    let mut settings = Settings::opening(route);
    for (name, value) in values {
        assert!(route.params().any(|param| param.name == name.as_ref()), "there is no {}", name.as_ref());
        settings.set(name.as_ref(), value);
    }
    let report = run(Topic::Page(settings));
    assert_eq!(report.errors, []);
    report
}

/// What the calculator makes of a link.
struct Opened {
    source: String,
    solver: Solver,
}

impl Opened {
    /// Follows the first link among some blocks.
    fn from(blocks: &[Block]) -> Self {
        let link = blocks
            .iter()
            .find_map(|block| if let Block::Link { fragment, .. } = block { Some(fragment) } else { None });
        let source =
            RollLink::from_fragment(link.unwrap_or_else(|| panic!("no link in {blocks:?}"))).0.source;
        let mut solver = Solver::default();
        let planned = solver.plan(&source.as_str().into(), &Meter::silent()).unwrap();
        let mistakes = planned.outputs.iter().filter_map(|output| output.roll.as_ref().err());
        if let Some(diagnostic) =
            mistakes.chain(planned.program.lines.iter().flat_map(|line| &line.advice)).next()
        {
            panic!("{}\nin\n{source}", diagnostic.render(&source));
        }
        Self { source, solver }
    }

    /// Each result of the line that has a label.
    fn steps(&mut self, label: &str) -> Vec<Rc<Summary>> {
        let planned = self.solver.plan(&self.source.as_str().into(), &Meter::silent()).unwrap();
        let line = planned.program.lines.iter().position(|line| line.label == label);
        let line = line.unwrap_or_else(|| panic!("“{label}” is not in\n{}", self.source));
        let outputs = planned.outputs.iter().filter(|output| output.line == line);
        outputs
            .map(|output| self.solver.solve(output.roll.as_ref().unwrap(), &Meter::silent()).unwrap())
            .collect()
    }

    fn result(&mut self, label: &str) -> Rc<Summary> {
        self.steps(label).remove(0)
    }

    fn mean(&mut self, label: &str) -> f64 {
        self.result(label).moments.mean.to_f64().value()
    }

    /// The chance of a yes, as a page writes it.
    fn percent(&mut self, label: &str) -> String {
        self.result(label).chance(Tail::AtLeast, 1).percent_to(4)
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-8 * expected.abs().max(1.0), "{found} is not {expected}");
}

#[track_caller]
fn assert_same(found: &Summary, expected: &Odds) {
    for outcome in expected.keys().chain(found.rows.tally().outcomes()) {
        assert_near(
            found.chance(Tail::Exactly, *outcome).value(),
            expected.get(outcome).copied().unwrap_or(0.0),
        );
    }
}
