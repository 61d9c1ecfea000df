//! The output for people: a summary, and a table with text bars.

use std::io::{self, Write};

use crate::calculate::CountedLine;
use crate::job::roll::Figures;
use crate::prob::{Summary, Tail, format};

const MOST_ROWS: usize = 200;
const LONGEST_BAR: f64 = 30.0;

pub(super) fn write_outputs(out: &mut impl Write, outputs: Vec<CountedLine>) -> io::Result<()> {
    for (index, output) in outputs.into_iter().enumerate() {
        let heading = format!("{}: {}", output.label, output.reading).replace(char::is_control, "");
        let heading = heading.trim_end();
        writeln!(out, "{}{heading}", if index == 0 { "" } else { "\n" })?;
        for note in &output.notes {
            writeln!(out, "note: {} {}", note.message, note.hint.as_deref().unwrap_or_default())?;
        }
        let Some((roll, odds)) = output.odds else { continue };
        let summary = Summary::from(odds);
        let figures = Figures::new(&summary, &roll);
        if !figures.names.is_empty() {
            figures.names.iter().try_for_each(|(name, chance)| {
                writeln!(out, "{}: {}", name.replace(char::is_control, ""), chance.in_words())
            })?;
            continue;
        }
        if let Some(chance) = figures.yes {
            writeln!(out, "yes: {}", chance.in_words())?;
        }
        writeln!(out, "mean {}, standard deviation {}", figures.mean.long(), figures.standard_deviation)?;
        writeln!(out, "median {}, mode {}, range {}", figures.median, figures.mode, figures.range)?;
        if let Some(unresolved) = &figures.unresolved {
            writeln!(out, "cut off: a chance of {unresolved}")?;
        }
        write_table(out, &summary, &figures)?;
    }
    Ok(())
}

fn write_table(out: &mut impl Write, summary: &Summary, figures: &Figures) -> io::Result<()> {
    let curve = summary.curve(Tail::Exactly, false, MOST_ROWS);
    let tallest = curve.points.iter().map(|(_, chance)| chance.value()).fold(0.0, f64::max);
    let mut rows = vec![(
        [
            "outcome".to_owned(),
            format!("ways of {}", figures.denominator),
            "chance".into(),
            "at least".into(),
        ],
        0,
    )];
    rows.extend(curve.points.iter().map(|&(outcome, chance)| {
        let ways = format::ways(summary.rows.tally().weight_of(&outcome), false);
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
    if curve.points.len() < figures.rows {
        writeln!(
            out,
            "{} of {} outcomes shown; --json gives them all",
            curve.points.len(),
            format::grouped(figures.rows)
        )?;
    }
    Ok(())
}
