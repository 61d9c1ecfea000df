//! What is offered for a text with a mistake: a repair with its results, or a page about what it speaks of.

use serde::{Deserialize, Serialize};

use super::Figures;
use crate::eval::Solver;
use crate::notation::dicewright::compose::Edit;
use crate::notation::{Source, Span, excerpt};
use crate::prob::format::counted;
use crate::prob::{Meter, Tail, Unit};
use crate::report::prose::literal;
use crate::report::{Block, gallery, rolls};

/// No more rows or results than this are shown of a repair.
const MOST_SHOWN: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mending {
    /// The whole text as repaired.
    pub repaired: Option<String>,
    /// The rows that the repair changes and its results, or else a link.
    pub blocks: Vec<Block>,
}

impl Mending {
    pub(crate) fn new(
        source: &Source,
        mistake: Span,
        repaired: Option<Source>,
        solver: &mut Solver,
        meter: &Meter,
    ) -> Self {
        let Some(repaired) = repaired else {
            let start = source
                .text
                .get(..mistake.start)
                .and_then(|before| before.rfind('\n'))
                .map_or(0, |end| end + 1);
            let link = gallery::about(source.text[start..].lines().next().unwrap_or_default());
            return Self { repaired: None, blocks: link.into_iter().collect() };
        };
        let changed: Vec<_> =
            repaired.text.lines().filter(|row| source.text.lines().all(|old| old != *row)).collect();
        let mut rows: Vec<_> = changed.iter().take(MOST_SHOWN).map(|row| excerpt(row.trim(), 200)).collect();
        rows.extend((changed.len() > MOST_SHOWN).then(|| "…".to_owned()));
        let mut blocks =
            vec![Block::Code(if rows.is_empty() { excerpt(&repaired.text, 200) } else { rows.join("\n") })];
        blocks.extend(results(&repaired, solver, meter).unwrap_or_default());
        Self { repaired: Some(repaired.text), blocks }
    }

    /// The smallest edit that turns a text into the repair.
    pub fn edit(&self, text: &str) -> Option<Edit> {
        let repaired = self.repaired.as_deref()?;
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(own, _)| own.len_utf8()).sum()
        };
        let head: usize = shared(&mut text.chars().zip(repaired.chars()));
        let tail: usize = shared(&mut text[head..].chars().rev().zip(repaired[head..].chars().rev()));
        Some(Edit {
            span: Span::new(head, text.len() - tail),
            text: repaired[head..repaired.len() - tail].to_owned(),
        })
    }
}

fn results(repaired: &Source, solver: &mut Solver, meter: &Meter) -> Option<Vec<Block>> {
    let outputs = &solver.plan(repaired, meter).ok()?.outputs;
    let (mut blocks, mut charted) = (Vec::new(), Vec::new());
    for output in outputs.iter().take(MOST_SHOWN) {
        let (roll, label) = (output.roll.as_ref().ok()?, excerpt(&output.label, 60));
        let odds = solver.solve(roll, meter).ok()?;
        blocks.push(Block::Text(format!("{}{}", literal(&label), Figures::new(&odds, roll).predicate())));
        charted.extend(
            (odds.labels.is_empty() && !roll.is_yes_no && odds.unit == Unit::Whole).then_some((label, odds)),
        );
    }
    let more = outputs.len().saturating_sub(MOST_SHOWN) as u64;
    blocks.extend(
        (more > 0).then(|| Block::Note(format!("It has {}.", counted(more, "more result", "more results")))),
    );
    let charted: Vec<_> =
        charted.iter().enumerate().map(|(series, (label, odds))| (label.as_str(), series, &**odds)).collect();
    if !charted.is_empty() {
        blocks.push(
            rolls::chart("The odds of the repaired text", &charted, Tail::Exactly, None).with_height(130),
        );
    }
    Some(blocks)
}
