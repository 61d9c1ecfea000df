//! The results that a program asks for: one for each roll, and one for each step of a sweep.

use super::lower::Numbers;
use super::resolve::{Definition, resolve};
use super::{Evaluated, Roll, evaluate};
use crate::notation::{Diagnostic, Expr, Line, Loop, MAX_RESULTS, Program, Statement, too_many_results};
use crate::prob::Meter;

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
    let (mut outputs, mut definitions, mut depth) = (Vec::new(), Vec::new(), None);
    for (number, line) in program.lines.iter().enumerate() {
        let this = |name, parameters, body| Definition {
            name,
            parameters,
            body,
            depth,
            text: line.span.text(source),
        };
        let mut output = |sweep: Vec<(String, i64)>, roll| {
            outputs.push(Output { line: number, label: label(line, &sweep), sweep, roll })
        };
        match &line.statement {
            Err(error) => output(Vec::new(), Err(error.clone())),
            Ok(Statement::SetDepth(rolls)) => depth = Some(*rolls),
            Ok(Statement::Let(name, body)) => definitions.push(this(name, None, body)),
            Ok(Statement::Def(name, parameters, body)) => {
                definitions.push(this(name, Some(parameters), body))
            }
            Ok(Statement::Empty) => {}
            Ok(Statement::Roll(body)) => {
                let roll = resolve(&definitions, this("", None, body), &[]);
                output(
                    Vec::new(),
                    roll.map(|roll| Roll { key: format!("{} {}", line.context, roll.key), ..roll }),
                )
            }
            Ok(Statement::Sweep(loops, body)) => {
                let roll = |body, sweep: &[(String, i64)]| resolve(&definitions, this("", None, body), sweep);
                match steps(loops, &roll) {
                    Ok(steps) => {
                        steps.into_iter().for_each(|sweep| output(sweep.clone(), roll(body, &sweep)))
                    }
                    Err(error) => output(Vec::new(), Err(error)),
                }
            }
        }
        // A definition is checked where it stands, so that a mistake shows before it is used.
        if let (Ok(Statement::Let(..) | Statement::Def(..)), Some((last, earlier))) =
            (&line.statement, definitions.split_last())
            && let Err(error) = super::resolve::check(earlier, *last)
        {
            outputs.push(Output {
                line: number,
                label: line.label.clone(),
                sweep: Vec::new(),
                roll: Err(error),
            });
        }
        if outputs.len() > MAX_RESULTS {
            return Err(too_many_results(line.span));
        }
    }
    Ok(outputs)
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

type Step = Vec<(String, i64)>;

/// Every combination of the loops' values, up to one more than the limit.
fn steps<'a>(
    loops: &'a [Loop],
    roll: &impl Fn(&'a Expr, &[(String, i64)]) -> Evaluated<Roll>,
) -> Evaluated<Vec<Step>> {
    let mut steps = vec![Vec::new()];
    for Loop { name, values, arguments } in loops {
        let mut longer = Vec::new();
        for step in &steps {
            let fixed = |argument: &'a Expr| {
                let roll = roll(argument, step)?;
                let value =
                    (!roll.expr.rolls_dice()).then(|| evaluate(&roll, &Meter::silent())).transpose()?;
                value
                    .and_then(|value| value.reach.low())
                    .ok_or_else(|| Diagnostic::new(argument.span, "A sweep needs fixed numbers, not rolls."))
            };
            let known: Vec<_> = arguments.iter().map(fixed).collect::<Evaluated<_>>()?;
            for entry in values {
                let range = Numbers { arguments, values: &known, span: entry.span }.range(entry)?;
                longer.extend(
                    range
                        .take(MAX_RESULTS + 1 - longer.len())
                        .map(|value| [&step[..], &[(name.clone(), value)]].concat()),
                );
            }
        }
        steps = longer;
    }
    Ok(steps)
}
