//! The guide: recipes to play with, and the notation. Both are read from the docs, so that the site and
//! the docs cannot disagree.

mod fields;
mod manual;
mod markdown;
mod recipes;
mod search;

use std::rc::Rc;

pub(super) use recipes::Listing;
pub use recipes::{Recipe, recipes};
pub(super) use search::{finds, is_named_in};

use self::fields::{VALUES, field};
use super::calculator::method::marked;
use super::calculator::{Plan, sweeps};
use super::prose::{literal, slug};
use super::rolls::chart;
use super::{Block, Control, Form, Panel, Report, Reported};
use crate::eval::{Output, Roll, Solver};
use crate::link::params::guide::*;
use crate::link::{PageLink, RollLink, Settings};
use crate::prob::{Meter, Summary, Tail, format};

/// The values of one recipe mean nothing in another.
pub(super) fn before_edit(settings: &mut Settings, name: &str) {
    if name == RECIPE.name {
        VALUES.iter().for_each(|value| settings.set(value.name, ""));
    }
}

pub(super) fn report(form: &Form, solver: &mut Solver, meter: &Meter) -> Reported<Report> {
    let recipes = recipes();
    let choices: Vec<_> = recipes.iter().map(|recipe| (recipe.key.as_str(), recipe.title, recipe)).collect();
    let recipe = *form.choice(RECIPE, &choices);
    let controls = recipe.controls();
    let (fields, values): (Vec<_>, Vec<_>) =
        controls.iter().zip(VALUES).map(|(control, param)| field(control, param, form)).unzip();
    let source = recipe
        .with_settings(controls.iter().zip(values).filter_map(|(control, value)| Some((control, value?))));

    let solved = solve_plain(&source, solver, meter)?;
    let figures: Vec<_> = solved
        .iter()
        .map(|(label, roll, result)| format!("{}: **{}**.", literal(label), literal(&figure(roll, result))))
        .collect();
    let mut answer = vec![
        Block::Lead(format!("{}. {}", recipe.title, figures.join(" "))),
        Block::Text(recipe.rule.clone()),
        Block::Controls(fields),
    ];
    let numbers = solved.iter().filter(|(_, roll, result)| !roll.is_yes_no && result.labels.is_empty());
    let numbers: Vec<_> =
        numbers.enumerate().map(|(series, (label, _, result))| (label.as_str(), series, &**result)).collect();
    answer.extend(
        (!numbers.is_empty()).then(|| chart("The odds of the recipe", &numbers, Tail::Exactly, None)),
    );
    answer.extend(sweeps::blocks(&source, solver, meter)?);
    for (label, roll, _) in &solved {
        let particulars = solver.solution(roll, meter)?.1;
        let decisions: Vec<_> =
            particulars.strategy.iter().flat_map(|strategy| strategy.decisions()).collect();
        let blocks = decisions.iter().flat_map(|decision| Plan::new(label, decision, &decisions).blocks);
        answer.extend(
            blocks.map(|block| if let Block::Lead(text) = block { Block::Text(text) } else { block }),
        );
    }
    answer.extend([
        Block::Code(source.clone()),
        Block::Link {
            text: "Open this recipe in the calculator".to_owned(),
            fragment: RollLink::of(recipe.headed(&source)).to_fragment(0),
        },
    ]);

    let search = form.text(SEARCH);
    let found = recipes.iter().filter(|recipe| !search.is_empty() && recipe.is_found_by(search));
    let button = |recipe: &Recipe| {
        let sets = [&[(RECIPE, recipe.key.as_str())][..], &VALUES.map(|value| (value, ""))].concat();
        Control::button(recipe.title, &sets).option()
    };
    let buttons: Vec<_> = found.map(button).collect();
    let all = format::counted(recipes.len() as u64, "recipe", "recipes");
    let count =
        Block::Note(if search.is_empty() { String::new() } else { format!("{} of {all}.", buttons.len()) });
    let panels = manual::chapters()?
        .into_iter()
        .map(|(title, blocks)| Panel::open(&slug(&title).replace('-', ""), title, blocks));
    Ok(Report {
        inputs: vec![
            Block::Controls(vec![
                Control::line(SEARCH, "Search the recipes"),
                Control::menu(RECIPE, "Recipe", &choices),
            ]),
            count,
            Block::Controls(buttons),
            Block::Link { text: format!("All {all}, by game"), fragment: "#/games".to_owned() },
        ],
        answer,
        panels: panels.collect(),
        errors: Vec::new(),
    })
}

/// The results of a source that are not steps of a sweep.
fn solve_plain(
    source: &str,
    solver: &mut Solver,
    meter: &Meter,
) -> Reported<Vec<(String, Roll, Rc<Summary>)>> {
    let planned = solver.plan(&source.into(), meter)?;
    let solve = |output: &Output| {
        let roll = output.roll.clone()?;
        let result = solver.solve(&roll, meter)?;
        Ok((marked(&output.label, result.is_rounded), roll, result))
    };
    planned
        .outputs
        .iter()
        .filter(|output| output.sweep.is_empty() || output.roll.is_err())
        .map(solve)
        .collect()
}

/// Puts a result in a few words.
fn figure(roll: &Roll, result: &Summary) -> String {
    if roll.is_tuple() {
        return format::counted(result.labels.len() as u64, "combination", "combinations");
    }
    if !result.labels.is_empty() {
        let each = (0..)
            .zip(&result.labels)
            .map(|(outcome, name)| format!("{name} {}", result.chance(Tail::Exactly, outcome).percent()));
        return each.collect::<Vec<_>>().join(", ");
    }
    if roll.is_yes_no {
        result.chance(Tail::AtLeast, 1).percent()
    } else {
        format!("mean {}", result.decimal_mean())
    }
}
