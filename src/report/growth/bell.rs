//! Why a sum of rolls is a bell: dice as polynomials, and Pascal's triangle.

use super::character::GrownStat;
use super::rarity::marked_bell;
use crate::link::params::growth::{DICE, TRIANGLE};
use crate::prob::format::{self, counted};
use crate::prob::{Distribution, Meter, Tally};
use crate::report::rolls::solve;
use crate::report::{Block, Control, Form, Input, Reported};

const MOST_DICE: i64 = 30;

/// A longer polynomial is shown by its two ends and its middle.
const MOST_TERMS: usize = 23;

pub(super) fn blocks(form: &Form, focus: &GrownStat, meter: &Meter) -> Reported<Vec<Block>> {
    let (dice, sides) = (form.whole(DICE, 1..=MOST_DICE), form.whole(TRIANGLE, 2..=12));
    // A stat that never varies has no bell to explain.
    let die = if focus.gain.rows.rows() > 1 && !focus.gain.rows.is_cut() { &focus.stat.die } else { "d6" };
    let (one, sum) = (solve(die, meter)?, solve(&format!("{dice}{die}"), meter)?);
    let faces = Distribution::of_faces(&[(1..=sides, 1)])?;
    let row =
        |dice: u64| Ok(faces.sum_of(dice, meter)?.tally().iter().map(|(_, ways)| ways.to_string()).collect());
    let rows = (0..=(12 / (sides as u64 - 1)).clamp(2, 8)).map(row).collect::<Reported<_>>()?;
    Ok(vec![
        Block::Controls(vec![Control::new(DICE, "Rolls added up", Input::Slider(1, MOST_DICE))]),
        Block::chart(
            format!("The sum of {}", counted(dice as u64, "roll", "rolls")),
            marked_bell(&sum, None),
            Vec::new(),
            Some(220),
        ),
        Block::Text(format!(
            "An extreme total needs every roll of `{die}` to be extreme, while a middling one can be made in many ways. To count them, write the die as a polynomial, with a power of x for each face, and multiply:"
        )),
        Block::Text(format!(
            "`({}){} = {}`",
            polynomial(one.rows.tally()),
            superscript(dice),
            polynomial(sum.rows.tally())
        )),
        Block::Text(format!(
            "Each coefficient is the ways to roll its power. For a coin, such rows make Pascal’s triangle. Any die has one like it; here each number is the sum of the **{sides}** nearest above it."
        )),
        Block::Controls(vec![Control::new(TRIANGLE, "Sides in the triangle", Input::Slider(2, 12))]),
        Block::Triangle(rows),
    ])
}

fn polynomial(tally: &Tally) -> String {
    let term = |index: usize| {
        let (power, ways) = &tally[index];
        let coefficient =
            if ways.is_one() && *power != 0 { String::new() } else { format::ways(ways, false) };
        format!(
            "{coefficient}{}{}",
            if *power == 0 { "" } else { "x" },
            if *power == 0 { String::new() } else { superscript(*power) }
        )
    };
    let (count, gap) = (tally.len(), || ["…".to_owned()]);
    let terms: Vec<_> = match count <= MOST_TERMS {
        true => (0..count).map(term).collect(),
        false => (0..5)
            .map(term)
            .chain(gap())
            .chain((count / 2 - 1..count / 2 + 2).map(term))
            .chain(gap())
            .chain((count - 3..count).map(term))
            .collect(),
    };
    terms.join(" + ")
}

/// Writes a power in raised digits, or nothing for a power of 1.
fn superscript(power: i64) -> String {
    let raised = |digit: char| {
        digit.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
    };
    power.to_string().chars().filter(|_| power != 1).map(raised).collect()
}
