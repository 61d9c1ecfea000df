//! `docs/notation.md` as blocks. It uses only headings, paragraphs and tables, and every row of a table
//! headed "Example" is worked out.

use super::{figure, solve_plain};
use crate::link::{PageLink, RollLink};
use crate::prob::Meter;
use crate::report::{Block, Example, Reported, Sheet};
use crate::{eval, notation};

const MANUAL: &str = include_str!("../../../docs/notation.md");

pub(super) fn sections(meter: &Meter) -> Reported<Vec<(&'static str, Vec<Block>)>> {
    let section = |text: &'static str| {
        let mut paragraphs = text.split("\n\n");
        let title = paragraphs.next().unwrap_or_default().trim_start_matches("# ");
        Ok((title, paragraphs.map(|paragraph| block(paragraph.trim(), meter)).collect::<Reported<_>>()?))
    };
    MANUAL.split("\n## ").map(section).collect()
}

fn block(paragraph: &str, meter: &Meter) -> Reported<Block> {
    if !paragraph.starts_with('|') {
        let text = paragraph.lines().collect::<Vec<_>>().join(" ");
        return Ok(Block::Text(
            text.strip_prefix("### ").map_or(text.clone(), |heading| format!("**{heading}**")),
        ));
    }
    let rows: Vec<Vec<_>> =
        paragraph.lines().map(|line| line.trim_matches('|').split('|').map(str::trim).collect()).collect();
    if rows[0][0] != "Example" {
        let body = rows[2..].iter().map(|row| {
            (row[0].replace('`', "").into(), row[1..].iter().map(|cell| (*cell).to_owned()).collect())
        });
        return Ok(Block::table(rows[0][0], Sheet::new(rows[0].iter().copied(), body)));
    }
    let example = |row: &Vec<&str>| {
        let source = row[0].trim_matches('`');
        let default = row
            .get(2)
            .filter(|cell| !cell.is_empty())
            .map_or(String::new(), |cell| format!(" ({}: {cell})", rows[0][2].to_lowercase()));
        let figures: Vec<_> =
            solve_plain(source, meter)?.iter().map(|(_, roll, result)| figure(roll, result)).collect();
        Ok(Example {
            source: source.to_owned(),
            fragment: RollLink::of(source).to_fragment(0),
            meaning: format!("{}{default}", row[1]),
            figure: if figures.is_empty() { sweep_ends(source, meter)? } else { figures.join("; ") },
        })
    };
    Ok(Block::Examples(rows[2..].iter().map(example).collect::<Reported<_>>()?))
}

/// The figures of a sweep's first and last steps.
fn sweep_ends(source: &str, meter: &Meter) -> Reported<String> {
    let steps = eval::plan(&notation::parse(source)?, source)?;
    let end = |step: &eval::Output| {
        let roll = step.roll.clone()?;
        Ok(figure(&roll, &eval::evaluate(&roll, meter)?.into()))
    };
    let ends = steps.first().into_iter().chain(steps.last()).map(end);
    Ok(ends.collect::<Reported<Vec<_>>>()?.join(" to "))
}
