//! `docs/notation.md` as blocks. It uses only headings, paragraphs and tables, and every row of a table
//! headed "Example" is worked out.

use std::sync::LazyLock;

use super::figure;
use crate::link::{PageLink, RollLink};
use crate::prob::Meter;
use crate::report::{Block, Example, Reported, Sheet};
use crate::{eval, notation};

const MANUAL: &str = include_str!("../../../docs/notation.md");

type Sections = Vec<(&'static str, Vec<Block>)>;

/// Worked out once, since no setting of the guide changes them.
pub(super) fn sections() -> Reported<Sections> {
    static SECTIONS: LazyLock<Reported<Sections>> = LazyLock::new(read);
    SECTIONS.clone()
}

fn read() -> Reported<Sections> {
    let section = |text: &'static str| {
        let mut paragraphs = text.split("\n\n");
        let title = paragraphs.next().unwrap_or_default().trim_start_matches("# ");
        Ok((title, paragraphs.map(|paragraph| block(paragraph.trim())).collect::<Reported<_>>()?))
    };
    MANUAL.split("\n## ").map(section).collect()
}

fn block(paragraph: &str) -> Reported<Block> {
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
        Ok(Example {
            source: source.to_owned(),
            fragment: RollLink::of(source).to_fragment(0),
            meaning: format!("{}{default}", row[1]),
            figure: figures(source)?,
        })
    };
    Ok(Block::Examples(rows[2..].iter().map(example).collect::<Reported<_>>()?))
}

/// The figure of each result or, for a sweep, of its first and last steps.
fn figures(source: &str) -> Reported<String> {
    let outputs = eval::plan(&notation::parse(source)?, source)?;
    let (shown, between) = match &outputs[..] {
        [first, .., last] if !first.sweep.is_empty() => (vec![first, last], " to "),
        all => (all.iter().collect(), "; "),
    };
    let work_out = |output: &eval::Output| {
        let roll = output.roll.clone()?;
        Ok(figure(&roll, &eval::evaluate(&roll, &Meter::silent())?.into()))
    };
    Ok(shown.into_iter().map(work_out).collect::<Reported<Vec<_>>>()?.join(between))
}
