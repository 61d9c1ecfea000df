//! Which parts of a page a bad value stops. A part is a panel's id, [`INPUTS`] or [`ANSWER`].

use super::{Block, Panel, Report};
use crate::link::params::{
    advantage, attack, audit, cards, drops, duel, exploding, growth, guide, penney, streaks, symbols,
};
use crate::link::{Param, Route};

pub const INPUTS: &str = "inputs";
pub const ANSWER: &str = "answer";

/// The parts of a game's form that no value can stop.
const APART_IN_A_FORM: &[&str] = &[INPUTS, "rules", "method"];

/// Parameters, with the only parts that depend on them.
type Reach = (&'static [Param], &'static [&'static str]);

/// Gives the parameters that reach only some parts, and the parts that no other parameter reaches.
fn reaches(route: Route) -> (&'static [Reach], &'static [&'static str]) {
    match route {
        Route::Advantage => {
            use advantage::*;
            let reaches: &[Reach] = &[
                (&[MODIFIER, TARGET], &[ANSWER, "targets"]),
                (&[VIEW], &[ANSWER]),
                (&[KEEP], &["matrix", "one-die"]),
                (&[SEED], &["one-die"]),
            ];
            (reaches, &[INPUTS, "d6"])
        }
        Route::Exploding => {
            use exploding::*;
            (&[(&[KIND, SEED], &["chain"]), (&[WEAPONS, DAMAGE], &["weapons"])], &[INPUTS, "weapons"])
        }
        Route::Duel => {
            use duel::*;
            let reaches: &[Reach] = &[
                (&[EACH], &[ANSWER, "table", "more", "ahead", "three"]),
                (&[LEADER, RIVAL, ROLLS], &["ahead"]),
                (&[BEST_OF, PICK, DOUBLE_PICK, SEED], &["play"]),
                (&[ATTACKERS, DEFENDERS], &["fight"]),
                (&[SEARCH, DESIGN_DICE, DESIGN_FACES, LOWEST, HIGHEST, EQUAL_MEANS, REVERSES], &["design"]),
            ];
            (reaches, &["design"])
        }
        Route::Growth => {
            use growth::*;
            (&[(&[MINUTES], &["reroll"]), (&[RARITY], &["ranks"]), (&[DICE, TRIANGLE], &["bell"])], &[INPUTS])
        }
        Route::Streaks => {
            use streaks::*;
            let reaches: &[Reach] = &[
                (&[WINDOW], &[ANSWER, "exact", "simulated"]),
                (&[RUN, SWINGS, PLAYERS], &["runs"]),
                (&[SEED], &["runs", "simulated", "strips", "position", "deck"]),
                (&[DECK], &["deck"]),
            ];
            (reaches, &[])
        }
        Route::Audit => (&[(&[audit::PRECISION], &["sizes"])], &[INPUTS]),
        Route::Guide => {
            use guide::*;
            (&[(&[RECIPE, FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH, SEVENTH, EIGHTH], &[ANSWER])], &[])
        }
        Route::Penney => {
            use penney::*;
            (&[(&[FREE, FIRST, LENGTH, HEADS, SEED], &["free"])], &[])
        }
        Route::Attack => {
            use attack::*;
            let reaches: &[Reach] = &[
                (&[HP], &["rounds"]),
                (&[AC], &[ANSWER, "rounds", "sources1", "sources2", "sources3", "sources4"]),
            ];
            (reaches, APART_IN_A_FORM)
        }
        Route::Drops => {
            use drops::*;
            (&[(&[PULLS], &[ANSWER]), (&[COST], &["budget"]), (&[TOOK], &["luck"])], APART_IN_A_FORM)
        }
        Route::Cards => (&[(&[cards::VARY], &["copies"])], APART_IN_A_FORM),
        Route::Symbols => (&[(&[symbols::WANT, symbols::OWN_WANT], &[ANSWER, "more"])], APART_IN_A_FORM),
        Route::Wargame | Route::Find => (&[], APART_IN_A_FORM),
        Route::Roll | Route::Games => (&[], &[]),
    }
}

fn depends(route: Route, name: &str, part: &str) -> bool {
    let (reaches, apart) = reaches(route);
    if let Some((_, parts)) = reaches.iter().find(|(params, _)| params.iter().any(|param| param.name == name))
    {
        return parts.contains(&part);
    }
    !apart.contains(&part) && (route != Route::Attack || super::attack::is_of_same_build(name, part))
}

fn is_controls(block: &Block) -> bool {
    matches!(block, Block::Controls(_))
}

/// The latest controls among the earlier figures, or alone if there are no such figures to go with them.
fn held_over(latest: &[Block], earlier: &[Block]) -> Vec<Block> {
    let mut controls = latest.iter().filter(|block| is_controls(block));
    if controls.clone().count() != earlier.iter().filter(|block| is_controls(block)).count() {
        return controls.cloned().collect();
    }
    earlier
        .iter()
        .filter_map(|block| if is_controls(block) { controls.next() } else { Some(block) })
        .cloned()
        .collect()
}

impl Report {
    /// Whether a part depends on a bad value, and so rests on a stand-in.
    pub fn is_stopped(&self, route: Route, part: &str) -> bool {
        self.errors.iter().any(|(name, _)| depends(route, name, part))
    }

    /// The report to put on screen in place of `earlier`. A stopped part keeps its earlier figures, to be dimmed, and
    /// never shows those of the stand-in.
    pub fn without_stand_ins(&self, route: Route, earlier: &Self) -> Self {
        let part = |part: &str, latest: &[Block], earlier: &[Block]| {
            if self.is_stopped(route, part) { held_over(latest, earlier) } else { latest.to_vec() }
        };
        let panel = |panel: &Panel| {
            let earlier = earlier.panels.iter().find(|earlier| earlier.id == panel.id);
            let blocks = part(&panel.id, &panel.blocks, earlier.map_or(&[], |earlier| &earlier.blocks));
            Panel { blocks, ..panel.clone() }
        };
        Self {
            inputs: part(INPUTS, &self.inputs, &earlier.inputs),
            answer: part(ANSWER, &self.answer, &earlier.answer),
            panels: self.panels.iter().map(panel).filter(|panel| !panel.blocks.is_empty()).collect(),
            errors: self.errors.clone(),
        }
    }
}
