//! The results that a program asks for: one for each roll, and one for each step of a sweep.

use std::collections::HashMap;

use super::arrange::{Purpose, arrange};
use super::bound::Numbers;
use super::check::{Checker, Definition};
use super::symbols::Symbols;
use super::typed::Type;
use super::{Evaluated, Roll, anydice, evaluate};
use crate::notation::dicewright::defined_name;
use crate::notation::{
    Diagnostic, Expr, Line, Loop, MAX_RESULTS, Program, Source, Statement, Syntax, too_many_results,
};
use crate::prob::{Meter, Precision, Unit};

/// A source, read and checked.
pub struct Planned {
    pub program: Program,
    pub outputs: Vec<Output>,
}

impl Planned {
    pub fn new(source: &Source, meter: &Meter) -> Evaluated<Self> {
        Self::with_precision(
            source,
            if source.wants_exact() { Precision::Exact } else { Precision::Rounded },
            meter,
        )
    }

    /// An AnyDice program is run while it is read, so that needs to know how far it may be rounded.
    pub(crate) fn with_precision(source: &Source, precision: Precision, meter: &Meter) -> Evaluated<Self> {
        let program = read(source, precision, meter)?;
        let mut outputs = plan(&program, &source.text)?;
        if source.wants_exact() {
            outputs.iter_mut().filter_map(|output| output.roll.as_mut().ok()).for_each(Roll::forbid_rounding);
        }
        Ok(Self { outputs, program })
    }
}

/// The lines of a source. An AnyDice program has to be run to find them, and fails as a whole.
pub(crate) fn read(source: &Source, precision: Precision, meter: &Meter) -> Evaluated<Program> {
    match source.parse()? {
        Syntax::Lines(program) => Ok(program),
        Syntax::Code(code) => anydice::run(&code, &source.text, precision, meter),
    }
}

#[derive(Clone, Debug)]
pub struct Output {
    /// A position in the program's lines.
    pub line: usize,
    pub label: String,
    /// The value of each loop's name, from the outermost.
    pub sweep: Vec<(String, i64)>,
    /// A line with a mistake is an output too, whatever kind of line it is.
    pub roll: Evaluated<Roll>,
}

/// Fails as a whole only if there are too many results.
pub fn plan(program: &Program, source: &str) -> Evaluated<Vec<Output>> {
    let checker = Checker::new(source, definitions(program, source), Symbols::of(program));
    let mut planner = Planner { source, checker, limit: None, faulty: HashMap::new() };
    let mut outputs = Vec::new();
    for (number, line) in program.lines.iter().enumerate() {
        let rolls = planner.line(line).unwrap_or_else(|error| vec![(Vec::new(), Err(error))]);
        for (sweep, roll) in rolls {
            outputs.push(Output { line: number, label: label(line, &sweep), sweep, roll });
        }
        if outputs.len() > MAX_RESULTS {
            return Err(too_many_results(line.span));
        }
    }
    Ok(outputs)
}

/// The definitions of a program, in order. Taking a tuple apart is one for the tuple, and then one for each part.
fn definitions<'a>(program: &'a Program, source: &'a str) -> Vec<Definition<'a>> {
    let (mut definitions, mut limit) = (Vec::new(), None);
    for line in &program.lines {
        let text = line.span.text(source);
        let named = |name, body| Definition { name, parameters: None, body, part: None, limit, text };
        match &line.statement {
            Ok(Statement::Let(name, body)) => definitions.push(named(name, body)),
            Ok(Statement::Def(name, parameters, body)) => {
                definitions.push(Definition { parameters: Some(parameters), ..named(name, body) });
            }
            Ok(Statement::Unpack(names, body)) => {
                definitions.push(named("", body));
                let part = |(place, name): (usize, &'a String)| Definition {
                    part: Some((place, names.len())),
                    ..named(name, body)
                };
                definitions.extend(names.iter().enumerate().map(part));
            }
            Ok(Statement::SetDepth(rolls)) => limit = Some(*rolls),
            _ => {}
        }
    }
    definitions
}

/// "Axe, ac = 14" for a sweep with a label, and "ac = 14" for one without.
fn label(line: &Line, sweep: &[(String, i64)]) -> String {
    match (sweep.is_empty(), line.has_label) {
        (true, _) => line.label.clone(),
        (false, true) => format!("{}, {}", line.label, step_label(sweep)),
        (false, false) => step_label(sweep),
    }
}

/// "ac = 14, bonus = 2".
pub fn step_label(sweep: &[(String, i64)]) -> String {
    sweep.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// The name and the value of each loop, from the outermost.
type SweepStep = Vec<(String, i64)>;

struct Planner<'a> {
    source: &'a str,
    checker: Checker<'a>,
    /// The house rule on extra rolls, as the lines so far have set it.
    limit: Option<u32>,
    /// The mistake in each definition that could not be laid out, by the position of its body.
    faulty: HashMap<usize, Diagnostic>,
}

impl<'a> Planner<'a> {
    /// The results of the next line, of which a setting or a definition has none.
    fn line(&mut self, line: &'a Line) -> Evaluated<Vec<(SweepStep, Evaluated<Roll>)>> {
        if let Err(mistake) = &line.statement {
            self.checker
                .unread
                .extend(defined_name(line.span.text(self.source)).map(|name| (name, mistake.clone())));
        }
        match line.statement.as_ref().map_err(Clone::clone)? {
            Statement::Roll(roll) => return self.rolls(line, &[], roll),
            Statement::Sweep(loops, roll) => return self.rolls(line, loops, roll),
            Statement::Let(..) | Statement::Def(..) => self.define()?,
            Statement::Unpack(names, _) => {
                // Every name is passed, even after a mistake.
                let each: Vec<_> = (0..=names.len()).map(|_| self.define()).collect();
                each.into_iter().collect::<Evaluated<()>>()?;
            }
            Statement::SetDepth(rolls) => self.limit = Some(*rolls),
            Statement::Empty => {}
        }
        Ok(Vec::new())
    }

    /// A definition is tried where it stands, so that a mistake shows before it is used.
    fn define(&mut self) -> Evaluated<()> {
        let position = self.checker.define()?;
        let body = &self.checker.bodies[position];
        // A body that uses one which is too large is too large as well, and would take as long to prove it.
        let inherited = body.findings.uses.iter().find_map(|used| self.faulty.get(used)).cloned();
        let arranged =
            inherited.map_or_else(|| arrange(body, &[], &self.checker, Purpose::Rolling).map(drop), Err);
        arranged.inspect_err(|error| drop(self.faulty.insert(position, error.clone())))
    }

    fn rolls(
        &mut self,
        line: &Line,
        loops: &'a [Loop],
        roll: &'a Expr,
    ) -> Evaluated<Vec<(SweepStep, Evaluated<Roll>)>> {
        let steps = self.steps(loops)?;
        let names: Vec<_> = loops.iter().map(|each| each.name.as_str()).collect();
        let body = self.checker.line(roll, &names, self.limit);
        let result = |values: Vec<i64>| {
            let key = format!("{} {:?} {values:?} {}", line.context, self.limit, line.span.text(self.source));
            let roll = body
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|body| Roll::new(&self.checker, body, &values, key));
            (names.iter().map(|name| name.to_string()).zip(values).collect(), roll)
        };
        Ok(steps.into_iter().map(result).collect())
    }

    /// Every combination of the loops' values, up to one more than the limit on results.
    fn steps(&mut self, loops: &'a [Loop]) -> Evaluated<Vec<Vec<i64>>> {
        let (mut steps, mut names) = (vec![Vec::new()], Vec::new());
        for Loop { name, values: entries, arguments } in loops {
            let mut longer = Vec::new();
            for step in &steps {
                let values = arguments.iter().map(|argument| self.fixed_number(argument, &names, step));
                let values = values.collect::<Evaluated<Vec<_>>>()?;
                for entry in entries {
                    let range = Numbers(&values).range(entry)?.take(MAX_RESULTS + 1 - longer.len());
                    longer.extend(range.map(|value| [&step[..], &[value]].concat()));
                }
            }
            steps = longer;
            names.push(name.as_str());
        }
        Ok(steps)
    }

    /// An end of a loop's range, which can use the values of the loops before it.
    fn fixed_number(&mut self, number: &'a Expr, names: &[&'a str], values: &[i64]) -> Evaluated<i64> {
        let body = self.checker.line(number, names, self.limit)?;
        let roll = Roll::new(&self.checker, &body, values, String::new())?;
        let main = &roll.for_counting.main;
        let odds = (main.ty != Type::Name && !main.ty.is_tuple() && !main.rolls_dice())
            .then(|| evaluate(&roll, &Meter::silent()))
            .transpose()?;
        if odds.as_ref().is_some_and(|odds| odds.unit != Unit::Whole) {
            return Err(Diagnostic::new(number.span, "A sweep needs whole numbers."));
        }
        odds.and_then(|odds| odds.reach.low())
            .ok_or_else(|| Diagnostic::new(number.span, "A sweep needs fixed numbers, not rolls."))
    }
}
