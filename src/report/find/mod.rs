//! The calculator backwards: from what a roll should do, to rolls that do it.
//!
//! A search ranks its candidates in floats. Every find that it shows is then written as a program and counted by the engine,
//! and only that count can call it exact.

mod bands;
mod catalogue;
mod likeness;
mod moments;
mod owned;
mod table;

use std::rc::Rc;

use self::owned::Owned;
use super::counter::Counter;
use super::prose::literal;
use super::written::Written;
use super::{Block, Control, Form, Input, Panel, Report, Reported, Topic};
use crate::link::Settings;
use crate::link::params::find::{BANDS, DICE, FACES, LIKE, WISH};
use crate::prob::{Summary, format};

/// The height of the chart of any find but the first, in CSS pixels.
const SMALL_CHART: u16 = 150;

/// A find whose chances are further off than this is only shown if there is no better.
const TOLERABLE_GAP: f64 = 0.125;

const METHOD: &str = "The search tries sums of up to 12 dice in up to three terms, with a number added. A term can keep its highest, lowest \
    or middle dice, reroll ones, count successes, be multiplied, or be one die divided. It does not try every roll that there is, so \
    a better one may exist.\n\nFinds are ranked by fit, and then by how easy they are at the table: few dice, of few kinds, with few \
    steps. A harder roll is only shown if it fits clearly better, and an easier one is shown even if it fits worse. A miss in the mean \
    counts three times as much as one in the spread, and no find leaves the range. To imitate a roll, its own dice are left out if \
    you have others.\n\nExact new faces come from sharing out the factors of the roll in another way. Where there are none, faces \
    are changed one step at a time until nothing helps.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Moments,
    Bands,
    Likeness,
}

const KINDS: [(&str, &str, Kind); 3] = [
    ("mean", "A mean", Kind::Moments),
    ("bands", "Chances", Kind::Bands),
    ("like", "Another roll", Kind::Likeness),
];

/// A page first shows what a quick search finds, and then what a thorough one does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Quick,
    Thorough,
}

struct Search<'a, 'b> {
    owned: Owned,
    effort: Effort,
    counter: &'a mut Counter<'b>,
}

struct Find {
    name: String,
    is_exact: bool,
    /// What it has, and how far that is from the wish, in sentences.
    miss: String,
    chart: Block,
    program: Written,
}

impl Search<'_, '_> {
    fn count(&mut self, roll: &str) -> Reported<(Written, Rc<Summary>)> {
        let mut program = Written::titled("A roll that was found");
        let question = program.ask(roll, roll);
        self.counter.odds(&question).map(|odds| (program, odds))
    }
}

/// A difference between two chances. It is rounded up, so that "at most" and "within" stay true, and it is never 0.
fn points(gap: f64) -> String {
    let scale = 10f64.powi(2 - (100.0 * gap).max(1e-9).log10().floor() as i32);
    format!("{} percentage points", format::float((100.0 * gap * scale - 1e-6).ceil().max(1.0) / scale, 3))
}

/// The kind of wish. A link need not name it, since its other parameters say which is meant.
pub(super) fn wish(settings: &Settings) -> &str {
    let is_given = |param| !["", "none"].contains(&settings.get(param).trim());
    match settings.get(WISH) {
        "" if is_given(LIKE) || settings.get(FACES) == "1" => "like",
        "" if is_given(BANDS) => "bands",
        "" => "mean",
        named => named,
    }
}

/// Emptying a field must not change the kind of wish.
pub(super) fn before_edit(settings: &mut Settings, name: &str) {
    if [BANDS.name, LIKE.name, FACES.name].contains(&name) {
        settings.set(WISH.name, wish(settings).to_owned());
    }
}

pub(super) fn report(form: &Form, effort: Effort, counter: &mut Counter) -> Reported<Report> {
    let kind = KINDS
        .iter()
        .find(|(name, ..)| *name == wish(form.settings()))
        .map_or_else(|| *form.choice(WISH, &KINDS), |kind| kind.2);
    let search = &mut Search { owned: form.read(DICE, owned::read)?, effort, counter };
    let mut inputs = vec![Block::Controls(vec![Control::segments(WISH, "I want", &KINDS)])];
    let mut panels = Vec::new();
    let finds = match kind {
        Kind::Moments => {
            inputs.extend(moments::fields());
            moments::Wish::read(form).finds(search)?
        }
        Kind::Bands => {
            inputs.extend(bands::fields());
            bands::Wish::read(form).finds(search)?
        }
        Kind::Likeness => {
            inputs.extend(likeness::fields(form));
            let wish = likeness::Wish::read(form)?;
            if form.flag(FACES) {
                wish.new_faces(form, search)?
            } else {
                panels.push(Panel::open("table", "An exact table", table::blocks(&wish, search)?));
                wish.finds(search)?
            }
        }
    };
    inputs.push(Block::Controls(vec![Control::new(DICE, "The dice that I have", Input::WideLine)]));
    inputs.push(Block::Note(
        "`d6` stands for as many as are needed, and `2d6` for no more than two.".to_owned(),
    ));

    let mut finds = finds.into_iter();
    let mut answer = finds.next().map_or_else(
        || {
            vec![Block::Lead(
                "No roll of these dice was found that can do that. Try other dice, or ask for less."
                    .to_owned(),
            )]
        },
        best_find,
    );
    if effort == Effort::Quick && !form.has_errors() {
        answer.push(Block::Sequel(Box::new(Topic::Search(form.settings().clone()))));
    }
    panels.push(Panel::open("others", "Other finds", finds.flat_map(other_find).collect()));
    panels.retain(|panel| !panel.blocks.is_empty());
    panels.push(Panel::closed("method", "How it searches", Block::paragraphs(METHOD)));
    Ok(Report { inputs, answer, panels, errors: Vec::new() })
}

/// Says in words how to roll whatever in a find is more than plain dice.
fn key_to(roll: &str) -> String {
    const MEANINGS: [(&str, &str); 6] = [
        ("ceil(", "`ceil` rounds a die up after dividing it"),
        ("kh", "`kh` keeps so many of the highest dice"),
        ("kl", "`kl` keeps so many of the lowest dice"),
        ("km", "`km1` keeps the middle die"),
        ("ro1", "`ro1` rerolls each 1 once"),
        ("cs>=", "`cs>=` counts the dice that show that number or more"),
    ];
    let used = MEANINGS.iter().filter(|(sign, _)| roll.contains(sign));
    used.map(|(_, meaning)| format!(" Here {meaning}.")).collect()
}

fn best_find(Find { name, is_exact, miss, chart, program }: Find) -> Vec<Block> {
    let (key, name) = (key_to(&name), literal(&name));
    let lead = if is_exact {
        format!("An exact fit is **{name}**.")
    } else {
        format!("The nearest found is **{name}**.")
    };
    vec![Block::Lead(lead), Block::Text(miss + &key), chart, program.link("Open in the calculator")]
}

fn other_find(Find { name, is_exact, miss, chart, program }: Find) -> Vec<Block> {
    let verdict = if is_exact { "an exact fit" } else { "a near fit" };
    vec![
        Block::Text(format!("**{}** is {verdict}. {miss}{}", literal(&name), key_to(&name))),
        chart.with_height(SMALL_CHART),
        program.link("Open it in the calculator"),
    ]
}
