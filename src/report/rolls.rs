//! Rolls in the notation, for pages that are built on them.

use super::form::Complaint;
use super::{Block, Heading};
use crate::chart::odds::{OddsChart, Series};
use crate::chart::{Picture, Plot};
use crate::eval;
use crate::notation::{self, Diagnostic, Expr, Span, Statement};
use crate::prob::format::counted;
use crate::prob::{Chance, Meter, Summary, Tail};

pub(super) const MOST_POINTS: usize = 400;

/// Each roll of a text, with its label.
pub(super) fn solve_all(
    source: &str,
    most: usize,
    meter: &Meter,
) -> Result<Vec<(String, Summary)>, Diagnostic> {
    let program = notation::parse(source)?;
    let mut solved = Vec::new();
    for output in eval::plan(&program, source)? {
        let (roll, span) = (output.roll?, program.lines[output.line].span);
        if solved.len() == most || !roll.names.is_empty() || roll.is_tuple() {
            return Err(Diagnostic::new(
                span,
                format!(
                    "There is room here for {} with numbers for results.",
                    counted(most as u64, "roll", "rolls")
                ),
            ));
        }
        solved.push((notation::excerpt(&output.label, 40), eval::evaluate(&roll, meter)?.into()));
    }
    if solved.is_empty() {
        Err(Diagnostic::new(Span::default(), "Type a roll, like `2d6`."))
    } else {
        Ok(solved)
    }
}

/// The one roll of a field in the notation, with its tree. Plain words are first put into notation. `otherwise` is the
/// message for anything but one roll.
pub(super) fn single(text: &str, otherwise: &str) -> Result<(String, Expr), String> {
    let [line] = &notation::parse(text).map_err(|error| error.complaint())?.lines[..] else {
        return Err(otherwise.to_owned());
    };
    let Statement::Roll(roll) = line.statement.as_ref().map_err(Complaint::complaint)? else {
        return Err(otherwise.to_owned());
    };
    match line.translation() {
        Some(notation) => single(notation, otherwise),
        None if line.span.text(text) != text => single(line.span.text(text), otherwise),
        None => Ok((text.to_owned(), roll.clone())),
    }
}

/// The result of one roll.
pub(super) fn solve(source: &str, meter: &Meter) -> Result<Summary, Diagnostic> {
    Ok(solve_all(source, 1, meter)?.swap_remove(0).1)
}

/// The result of the roll in a field, or the field's message. `too_large` gives that for a roll past `most_work` or any limit.
pub(super) fn solve_field(
    source: &str,
    most_work: f64,
    too_large: impl Fn() -> String,
) -> Result<Summary, String> {
    solve(source, &Meter::silent().with_budget(most_work))
        .map_err(|error| if error.is_past_limits { too_large() } else { error.complaint() })
}

/// One plot of several results, each given with its label and its series.
pub(super) fn plot(results: &[(&str, usize, &Summary)], tail: Tail, target: Option<(Tail, i64)>) -> Plot {
    let curves: Vec<_> =
        results.iter().map(|(.., summary)| summary.curve(tail, false, MOST_POINTS)).collect();
    let series =
        results.iter().zip(&curves).map(|(&(label, index, _), curve)| Series { label, curve, index });
    OddsChart { series: series.collect(), tail, target, ..OddsChart::default() }.plot()
}

/// That plot with its legend.
pub(super) fn chart(
    title: &str,
    results: &[(&str, usize, &Summary)],
    tail: Tail,
    target: Option<(Tail, i64)>,
) -> Block {
    let legend = results.iter().map(|&(label, series, _)| Heading::of_series(label, series)).collect();
    Block::Chart {
        label: title.to_owned(),
        picture: Picture::Plot(plot(results, tail, target)),
        legend,
        height: None,
    }
}

/// That chart, with a title for the axis of its outcomes.
pub(super) fn titled_chart(
    title: &str,
    results: &[(&str, usize, &Summary)],
    tail: Tail,
    outcomes: &str,
) -> Block {
    let mut plot = plot(results, tail, None);
    plot.x.title = outcomes.to_owned();
    plot.y.title = if tail == Tail::AtLeast { "chance of this or more" } else { "chance" }.to_owned();
    let legend = results
        .iter()
        .filter(|_| results.len() > 1)
        .map(|&(label, series, _)| Heading::of_series(label, series));
    Block::chart(title, plot, legend.collect(), None)
}

/// The chance of a named outcome.
pub(super) fn chance_of_name(result: &Summary, name: &str) -> Chance {
    let place = result.labels.iter().position(|own| own == name);
    place.map_or(Chance::Never, |place| result.chance(Tail::Exactly, place as i64))
}
