//! The charts of a tuple: its joint odds as a heat map, and each part on its own.

use std::collections::HashMap;

use super::names::name_bars;
use crate::chart::{Cell, HeatMap, Picture};
use crate::eval::{Outcome, OutcomeScale, Part, Particulars};
use crate::prob::{Chance, Summary, Tail, format};
use crate::report::prose::literal;
use crate::report::{Block, Heading, rolls};

/// A heat map has no more rows or columns than this.
const MOST_MAPPED: usize = 60;

/// A row or a column of the heat map is left out if it has less chance than this, and so could not be seen.
const LEAST_MAPPED: f64 = 1e-5;

pub(super) fn blocks(label: &str, joint: &Summary, particulars: &Particulars) -> Vec<Block> {
    let parts = parts_of(particulars);
    let means: Vec<_> = parts.iter().filter_map(|(part, summary)| mean(part, summary)).collect();
    let colon = if means.is_empty() { "" } else { ": " };
    let mut blocks =
        vec![Block::Text(format!("**{}**{colon}{}.", literal(label), format::listed(&means, "and")))];
    if let [first, second] = &parts[..] {
        blocks.extend(heat_map(
            label,
            joint,
            &particulars.scale,
            [first, second],
            [name(first.0), name(second.0)],
        ));
    }
    for (series, (part, summary)) in parts.iter().enumerate() {
        let (name, title) = (name(part), format!("{label}: {}", name(part)));
        blocks.push(match &part.scale {
            OutcomeScale::Numbers(_) => {
                let plot = rolls::plot(&[(&name, series, summary)], Tail::Exactly, None);
                Block::chart(title, plot, vec![Heading::of_series(name, series)], Some(180))
            }
            _ => name_bars(
                &title,
                &outcomes(part, summary)
                    .map(|(_, text, chance)| (format!("{name}: {text}"), chance))
                    .collect::<Vec<_>>(),
                160,
            ),
        });
    }
    blocks
}

fn parts_of(particulars: &Particulars) -> Vec<(&Part, Summary)> {
    particulars.parts.iter().map(|part| (part, particulars.summary_of(part))).collect()
}

/// The heat map of a pair alone, with these titles for its rows and its columns.
pub(in crate::report) fn joint_map(
    label: &str,
    joint: &Summary,
    particulars: &Particulars,
    titles: [String; 2],
) -> Vec<Block> {
    let parts = parts_of(particulars);
    heat_map(label, joint, &particulars.scale, [&parts[0], &parts[1]], titles)
}

fn name(part: &Part) -> String {
    if part.has_name() { part.label.clone() } else { format!("part {}", part.label) }
}

fn mean(part: &Part, summary: &Summary) -> Option<String> {
    let name = literal(&name(part));
    match part.scale {
        OutcomeScale::Numbers(_) => Some(format!("{name} averages **{}**", summary.decimal_mean())),
        OutcomeScale::YesNo => {
            Some(format!("{name} has a chance of **{}**", summary.chance(Tail::AtLeast, 1).percent()))
        }
        _ => None,
    }
}

/// The place, the text and the chance of each outcome of a part.
fn outcomes(part: &Part, summary: &Summary) -> impl Iterator<Item = (i64, String, Chance)> {
    summary.rows.tally().outcomes().map(|place| {
        let number = || summary.unit.text_or_verdict(*place, matches!(part.scale, OutcomeScale::YesNo));
        (
            *place,
            summary.labels.get(*place as usize).cloned().unwrap_or_else(number),
            summary.chance(Tail::Exactly, *place),
        )
    })
}

fn heat_map(
    label: &str,
    joint: &Summary,
    scale: &OutcomeScale,
    parts: [&(&Part, Summary); 2],
    [row_title, column_title]: [String; 2],
) -> Vec<Block> {
    let likely = |(part, summary): &(&Part, Summary)| {
        let is_short = summary.rows.rows() <= MOST_MAPPED / 2;
        outcomes(part, summary)
            .filter(|(.., chance)| is_short || chance.value() >= LEAST_MAPPED)
            .collect::<Vec<_>>()
    };
    let ([rows, columns], OutcomeScale::Listed(tuples)) = (parts.map(likely), scale) else {
        return Vec::new();
    };
    if [&rows, &columns].iter().any(|side| !(1..=MOST_MAPPED).contains(&side.len())) {
        return vec![Block::Note(
            "There are too many combinations for a heat map. The table has them all.".to_owned(),
        )];
    }
    let placed = |(place, tuple): (i64, &Outcome)| {
        let Outcome::Tuple(values) = tuple else { return None };
        Some((
            (parts[0].0.scale.place(&values[0])?, parts[1].0.scale.place(&values[1])?),
            joint.chance(Tail::Exactly, place),
        ))
    };
    let chances: HashMap<_, _> = (0..).zip(tuples.iter()).filter_map(placed).collect();
    let most = chances.values().map(|chance| chance.value()).fold(f64::MIN_POSITIVE, f64::max);
    let cell = |row: i64, column: i64| {
        let chance = chances.get(&(row, column));
        Cell {
            key: 0,
            heat: chance.map_or(0.0, |chance| chance.value() / most),
            text: chance.map_or(String::new(), |chance| chance.percent()),
            is_lit: false,
        }
    };
    let labels = |side: &[(i64, String, Chance)]| side.iter().map(|(_, text, _)| text.clone()).collect();
    let heat = HeatMap {
        row_title,
        column_title,
        rows: labels(&rows),
        columns: labels(&columns),
        cells: rows.iter().map(|row| columns.iter().map(|column| cell(row.0, column.0)).collect()).collect(),
    };
    let height = (40 + 36 * rows.len()).min(440) as u16;
    let is_whole = [rows.len(), columns.len()] == parts.map(|(_, summary)| summary.rows.rows());
    let note = (!is_whole).then(|| {
        Block::Note("The rarest values are left out of the map. The table has them all.".to_owned())
    });
    [Block::chart(format!("Joint odds: {label}"), Picture::Heat(heat), Vec::new(), Some(height))]
        .into_iter()
        .chain(note)
        .collect()
}
