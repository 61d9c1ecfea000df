//! The output for people: a summary, and a table with text bars.

use std::io::{self, Write};

use crate::calculate::CountedLine;
use crate::eval::Decision;
use crate::prob::{Summary, Tail, format};
use crate::report::Block;
use crate::report::calculator::{Figures, Method, Plan, strategy};

const MOST_ROWS: usize = 200;
const LONGEST_BAR: f64 = 30.0;

/// The strategy of a choice is shown in no more rows than this.
const MOST_SITUATIONS: usize = 2000;

pub(super) fn write_outputs(
    out: &mut impl Write,
    outputs: Vec<CountedLine>,
    with_strategy: bool,
) -> io::Result<()> {
    for (index, output) in outputs.into_iter().enumerate() {
        let heading = printable(&format!("{}: {}", output.label, output.reading));
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, heading.trim_end())?;
        for note in &output.notes {
            writeln!(
                out,
                "note: {}",
                format!("{} {}", note.message, note.hint.as_deref().unwrap_or_default()).trim_end()
            )?;
        }
        let Some((roll, solution)) = output.odds else { continue };
        let (particulars, summary) = (solution.particulars.clone(), Summary::from(solution));
        let mut method = Method::default();
        method.add(index, &summary, &particulars);
        let sentence = method.sentence();
        if !sentence.is_empty() {
            writeln!(out, "{sentence}")?;
        }
        for part in &particulars.parts {
            let summary = particulars.summary_of(part);
            if summary.labels.is_empty() {
                writeln!(
                    out,
                    "{}: mean {}",
                    printable(&part.label),
                    Figures::new(&summary, &roll).mean.long()
                )?;
            }
        }
        write_odds(out, &summary, &Figures::new(&summary, &roll))?;
        let decisions =
            particulars.strategy.iter().filter(|_| with_strategy).flat_map(|strategy| strategy.decisions());
        write_strategy(out, &decisions.collect::<Vec<_>>())?;
    }
    Ok(())
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "")
}

fn write_odds(out: &mut impl Write, summary: &Summary, figures: &Figures) -> io::Result<()> {
    if !figures.names.is_empty() {
        figures
            .names
            .iter()
            .try_for_each(|(name, chance)| writeln!(out, "{}: {}", printable(name), chance.in_words()))?;
        return write_omission(out, figures.names.len(), summary.labels.len(), "outcomes");
    }
    if let Some(chance) = figures.yes {
        writeln!(out, "yes: {}", chance.in_words())?;
    }
    writeln!(out, "mean {}, standard deviation {}", figures.mean.long(), figures.standard_deviation)?;
    writeln!(out, "median {}, mode {}, range {}", figures.median, figures.mode, figures.range)?;
    if let Some(unresolved) = figures.unresolved.as_ref().filter(|_| !summary.is_rounded) {
        writeln!(out, "cut off: a chance of {unresolved}")?;
    }
    write_table(out, summary, figures)
}

fn write_omission(out: &mut impl Write, shown: usize, all: usize, noun: &str) -> io::Result<()> {
    if shown < all {
        writeln!(
            out,
            "{} of {} {noun} shown; --json gives them all",
            format::grouped(shown),
            format::grouped(all)
        )?;
    }
    Ok(())
}

fn write_strategy(out: &mut impl Write, decisions: &[Decision]) -> io::Result<()> {
    for (place, decision) in decisions.iter().enumerate() {
        let plan = Plan::new("", decision, decisions);
        writeln!(out, "strategy at choice {}", printable(&plan.choices[place]))?;
        let sentences = plan.blocks.into_iter().filter(|block| matches!(block, Block::Lead(_)));
        let table =
            Block::Table { label: String::new(), sheet: strategy::table(decision, "", 0..MOST_SITUATIONS) };
        sentences
            .chain([table])
            .flat_map(|block| block.plain_lines())
            .try_for_each(|line| writeln!(out, "{}", printable(&line)))?;
        write_omission(out, MOST_SITUATIONS, decision.len(), "situations")?;
    }
    Ok(())
}

fn write_table(out: &mut impl Write, summary: &Summary, figures: &Figures) -> io::Result<()> {
    let curve = summary.curve(Tail::Exactly, false, MOST_ROWS);
    let tallest = curve.points.iter().map(|(_, chance)| chance.value()).fold(0.0, f64::max);
    let mut rows = vec![(
        [
            "outcome".to_owned(),
            if summary.is_rounded { "ways".to_owned() } else { format!("ways of {}", figures.denominator) },
            "chance".into(),
            "at least".into(),
        ],
        0,
    )];
    rows.extend(curve.points.iter().map(|&(outcome, chance)| {
        let ways = if summary.is_rounded {
            "-".to_owned()
        } else {
            format::ways(summary.rows.tally().weight_of(&outcome), false)
        };
        let cells = [
            summary.unit.text(outcome),
            ways,
            chance.percent_to(4),
            summary.chance(Tail::AtLeast, outcome).percent_to(4),
        ];
        (cells, (chance.value() / tallest * LONGEST_BAR).round() as usize)
    }));
    let widths =
        [0, 1, 2, 3].map(|column| rows.iter().map(|(cells, _)| cells[column].len()).max().unwrap_or(0));
    for (cells, bar) in &rows {
        let cells: String =
            cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
        writeln!(out, "{}", format!("{cells}{}", "█".repeat(*bar)).trim_end())?;
    }
    write_omission(out, curve.points.len(), figures.rows, "outcomes")
}
