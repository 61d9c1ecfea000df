//! The guide's manual, which is four pages of the docs as blocks. Every row of a table headed "Example" is worked out.

use std::sync::LazyLock;

use super::figure;
use super::markdown::{self, ManualSection, Passage};
use crate::link::{PageLink, RollLink};
use crate::prob::{Meter, Precision};
use crate::report::prose::plain;
use crate::report::{Block, Example, Reported, Sheet};
use crate::{eval, notation};

const MANUALS: [&str; 4] = [
    include_str!("../../../docs/notation.md"),
    include_str!("../../../docs/games.md"),
    include_str!("../../../docs/calculators.md"),
    include_str!("../../../docs/dialects.md"),
];

/// A section's title and its blocks.
type Chapter = (String, Vec<Block>);

/// The examples are worked out only once, since no setting of the guide changes them.
pub(super) fn chapters() -> Reported<Vec<Chapter>> {
    static CHAPTERS: LazyLock<Reported<Vec<Chapter>>> =
        LazyLock::new(|| MANUALS.into_iter().flat_map(markdown::sections).map(chapter).collect());
    CHAPTERS.clone()
}

fn chapter(section: ManualSection) -> Reported<Chapter> {
    let mut blocks = Vec::new();
    for passage in section.passages {
        let link = if let Passage::Code(code) = &passage {
            Some(Block::calculator("Open this in the calculator", code))
        } else {
            None
        };
        blocks.extend([block(passage)?].into_iter().chain(link));
    }
    Ok((section.title, blocks))
}

fn block(passage: Passage) -> Reported<Block> {
    Ok(match passage {
        Passage::Subheading(text) => Block::Text(format!("**{text}**")),
        Passage::Paragraph(text) => Block::Text(text),
        Passage::Code(code) => Block::Code(code),
        Passage::Table { head, rows } if head[0] == "Example" => {
            Block::Examples(rows.iter().map(|row| example(&head, row)).collect::<Reported<_>>()?)
        }
        Passage::Table { head, rows } => {
            let rows = rows
                .iter()
                .map(|row| (plain(&row[0]).into(), row[1..].iter().map(|cell| plain(cell)).collect()));
            Block::table(&head[0], Sheet::new(head.iter().map(String::as_str), rows))
        }
    })
}

/// A row has a roll, its meaning, and perhaps a third cell, which is added to the meaning under its heading.
fn example(head: &[String], row: &[String]) -> Reported<Example> {
    let source = plain(&row[0]);
    let meaning = match row.get(2) {
        Some(cell) if !cell.is_empty() => format!("{} ({}: {cell})", row[1], head[2].to_lowercase()),
        _ => row[1].clone(),
    };
    Ok(Example { fragment: RollLink::of(&source).to_fragment(0), figure: figures(&source)?, meaning, source })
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
        Ok(figure(&roll, &eval::solve(&roll, Precision::Usual, &Meter::silent())?.into()))
    };
    Ok(shown.into_iter().map(work_out).collect::<Reported<Vec<_>>>()?.join(between))
}
