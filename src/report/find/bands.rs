//! The wish for the chances of ranked results, such as a miss, a partial success and a full one.

use super::catalogue::{self, Candidate};
use super::{Find, Search, TOLERABLE_GAP, points};
use crate::games::find::Staircase;
use crate::link::params::find::BANDS;
use crate::prob::format::{self, listed};
use crate::prob::{Chance, Fraction, Tail, parse};
use crate::report::calculator::names::{self, Named};
use crate::report::written::Written;
use crate::report::{Block, Control, Form, Input, Reported};

const EXAMPLE: &str = "25/50/25";
const MOST_BANDS: usize = 10;

/// The chance of each band, from that of the lowest results.
pub(super) struct Wish(Vec<Fraction>);

pub(super) fn fields() -> Vec<Block> {
    vec![
        Block::Controls(vec![
            Control::new(BANDS, "Chances, from the worst result to the best", Input::WideLine)
                .or_else(EXAMPLE),
        ]),
        Block::Note("Write percentages like `25/50/25`, or a ratio like `1:1:1`.".to_owned()),
    ]
}

fn parse(text: &str) -> Result<Vec<Fraction>, String> {
    // A comma is a decimal point if there is another separator.
    let separator = [':', '/', ';'].into_iter().find(|separator| text.contains(*separator));
    let text = text.replace('%', " ");
    let parts: Vec<_> = match separator {
        Some(separator) => text.split(separator).collect(),
        None => text.split(|character: char| character == ',' || character.is_whitespace()).collect(),
    };
    let parts: Vec<_> = parts.into_iter().map(str::trim).filter(|part| !part.is_empty()).collect();
    if !(2..=MOST_BANDS).contains(&parts.len()) {
        return Err(format!("Give from 2 to {MOST_BANDS} chances, like `{EXAMPLE}`."));
    }
    let shares = parts
        .into_iter()
        .map(|part| parse::decimal(part).filter(|share| !share.is_zero()))
        .collect::<Option<Vec<_>>>();
    let shares = shares.ok_or(format!("Each chance must be a number above 0, as in `{EXAMPLE}`."))?;
    let total = shares.iter().fold(Fraction::ZERO, |total, share| total + share);
    // Chances that were rounded, as in 33/33/33, may be a point out.
    if separator != Some(':') && !(Fraction::from(99)..=Fraction::from(101)).contains(&total) {
        return Err(format!(
            "These add up to {}%, not 100%. For shares of the whole, write a ratio like `1:1:1`.",
            format::decimal(&total)
        ));
    }
    Ok(shares.into_iter().map(|share| share / &total).collect())
}

impl Wish {
    pub fn read(form: &Form) -> Self {
        Self(form.read_or_else(BANDS, EXAMPLE, parse).unwrap_or_default())
    }

    pub fn finds(&self, search: &mut Search) -> Reported<Vec<Find>> {
        let wanted: Vec<_> = self.0.iter().map(|chance| chance.to_f64().value()).collect();
        let fit = |candidate: &Candidate| {
            Some((Some(candidate).filter(|own| !own.is_only_stretched())?.staircase()?.bands(&wanted)?.1, 0))
        };
        let rolls = catalogue::search(search, TOLERABLE_GAP, fit)?;
        rolls.into_iter().map(|roll| self.find(roll, &wanted, search)).collect()
    }

    fn find(&self, roll: String, wanted: &[f64], search: &mut Search) -> Reported<Find> {
        let (_, odds) = search.count(&roll)?;
        let (tops, miss) = Staircase::from(&*odds.rows).bands(wanted).unwrap_or_default();
        let bottoms = [i64::MIN].into_iter().chain(tops.iter().map(|top| top + 1));
        let name = |(bottom, top): (i64, &i64)| match odds.outcome(odds.rows.rows_within(bottom, *top).start)
        {
            only if only == *top => only.to_string(),
            bottom => format!("{bottom} to {top}"),
        };
        let names: Vec<_> = bottoms.zip(&tops).map(name).collect();

        let mut program = Written::titled("A roll with ranked results");
        program.define(format_args!("let roll = {roll}"));
        let arms = tops.iter().zip(&names).rev().map(|(top, name)| (top, format!("\"{name}\"")));
        let arms = arms.reduce(|(_, otherwise), (top, name)| {
            (top, format!("if roll <= {top} then {name} else {otherwise}"))
        });
        let question = program.ask("Result", arms.map(|(_, arms)| arms).unwrap_or_default());
        let bands = search.counter.odds(&question)?;

        let chances: Vec<_> = (0..names.len() as i64).map(|band| bands.chance(Tail::Exactly, band)).collect();
        let is_exact =
            self.0.iter().zip(0..).all(|(wanted, band)| bands.share(Tail::Exactly, band) == *wanted);
        let each: Vec<_> = names
            .iter()
            .zip(&chances)
            .map(|(name, chance)| format!("{name} ({})", chance.percent()))
            .collect();
        let off = if is_exact { String::new() } else { format!(" It is off by at most {}.", points(miss)) };
        let series = |label: &str, series, chances: Vec<Chance>| Named {
            label: label.to_owned(),
            series,
            is_stale: false,
            chances: names.iter().cloned().zip(chances).collect(),
        };
        let both =
            [series(&roll, 0, chances), series("The wish", 1, self.0.iter().map(Chance::from).collect())];
        Ok(Find {
            miss: format!("Its results are {}.{off}", listed(&each, "and")),
            chart: names::side_by_side(&format!("The find over the wish: {roll}"), &both, &both[0]),
            name: roll,
            is_exact,
            program,
        })
    }
}
