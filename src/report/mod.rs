//! What a page says, as plain data: its fields, sentences, tables and charts.
//!
//! The worker turns a page's settings into a [`Report`], and one view draws any report. So the pages
//! are tested natively.

pub mod about;
mod advantage;
mod attack;
mod audit;
mod block;
pub mod board;
pub mod calculator;
mod cards;
mod counter;
mod dice_field;
mod drops;
mod duel;
pub mod edits;
pub mod estimate;
mod exploding;
pub mod export;
mod find;
mod form;
mod gallery;
mod growth;
mod guide;
pub mod intake;
mod penney;
mod piece;
pub mod prose;
mod rolls;
pub mod scope;
mod sheet;
mod streaks;
mod symbols;
mod wargame;
mod written;

pub use audit::{Evidence, deck_chance, padded, stated_sides, table_of};
pub use block::{Action, Block, Chip, Control, Example, Input, Keys, Sequence, lit_cells};
pub use gallery::{Shelf, Tile};
pub use guide::{Recipe, recipes};
pub use piece::Piece;
use serde::{Deserialize, Serialize};
pub use sheet::{Heading, Sheet};

use self::counter::Counter;
use self::find::Effort;
use self::form::Form;
use crate::eval::Solver;
use crate::games::audit::Facts;
use crate::games::duel::Brief;
use crate::games::penney::{Round, Score};
use crate::games::streaks::Rules;
use crate::link::{PageLink, Route, Settings};
use crate::prob::{Meter, Refusal};
use crate::{eval, notation};

/// Something to report on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Page(Settings),
    /// The coin game's secret, with the player's record and the latest round on the board.
    Trick(Settings, Score, Option<Round>),
    /// Ten thousand rounds with the picks, coin and seed of this one.
    QuickRounds(Round),
    Design(Brief),
    /// The sweeps and named outcomes of a program.
    Results(String),
    /// A simulation of windows of so many swings.
    Windows {
        rules: Rules,
        swings: usize,
        seed: u64,
    },
    Runs(streaks::RunQuestion),
    /// The log tester, with what is known of the log that is open.
    Audit(Settings, Option<Facts>),
    /// The sweeps and named outcomes that are on the calculator's page.
    Charts(Vec<calculator::Charted>),
    /// A part of a form's page that is worked out after the rest, by its name.
    Part(Settings, String),
    /// The page that finds a roll, once it has searched thoroughly.
    Search(Settings),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The fields that the whole page depends on.
    pub inputs: Vec<Block>,
    /// The answer as a sentence, then its chart.
    pub answer: Vec<Block>,
    pub panels: Vec<Panel>,
    /// Parameters whose values are bad, each with the cause. The parts that depend on them use stand-in values, and
    /// are good only for their fields: see [`scope`].
    pub errors: Vec<(String, String)>,
}

/// A part of a page that folds away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// The name of the panel in links.
    pub id: String,
    pub title: String,
    pub starts_open: bool,
    pub blocks: Vec<Block>,
}

impl Report {
    /// Names the parameters that the report has fields for.
    pub fn fields(&self) -> Vec<&str> {
        let in_panels = self.panels.iter().flat_map(|panel| &panel.blocks);
        self.inputs.iter().chain(&self.answer).chain(in_panels).flat_map(Block::fields).collect()
    }

    /// The report that is to take its place, if it only gives the best so far.
    pub fn sequel(&self) -> Option<&Topic> {
        self.answer
            .iter()
            .find_map(|block| if let Block::Sequel(topic) = block { Some(&**topic) } else { None })
    }

    /// A notice for each bad value whose own field cannot show it: there is none, or its panel is closed.
    pub fn stray_errors(&self, settings: &Settings) -> Vec<String> {
        let all = self.panels.iter().chain(self.inputs.iter().flat_map(Block::groups));
        let closed = all.filter(|panel| !settings.is_open(&panel.id, panel.starts_open));
        let (fields, hidden) = (self.fields(), closed.flat_map(Panel::fields).collect::<Vec<_>>());
        let is_in_view = |name: &str| fields.contains(&name) && !hidden.contains(&name);
        let stray = self.errors.iter().filter(|(name, _)| !is_in_view(name));
        stray.map(|(name, message)| format!("The setting “{name}” is not valid. {message}")).collect()
    }
}

impl Panel {
    pub fn fields(&self) -> Vec<&str> {
        self.blocks.iter().flat_map(Block::fields).collect()
    }

    fn open(id: &str, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { id: id.to_owned(), title: title.into(), starts_open: true, blocks }
    }

    fn closed(id: &str, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { starts_open: false, ..Self::open(id, title, blocks) }
    }

    /// Says which rules a form follows. The text has an empty line between its paragraphs.
    fn of_rules(text: &str) -> Self {
        Self::open("rules", "The rules that it follows", Block::paragraphs(text))
    }
}

/// Why there is no report. Bad input is not such a cause: that is in [`Report::errors`].
#[derive(Clone, Debug)]
pub struct Failure(pub String);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(eval::explain(refusal).into())
    }
}

impl From<notation::Diagnostic> for Failure {
    fn from(error: notation::Diagnostic) -> Self {
        Self(error.into())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self(message)
    }
}

type Reported<T> = Result<T, Failure>;

impl Topic {
    /// Whether it is the whole page that has these settings.
    pub fn is_of(&self, settings: &Settings) -> bool {
        matches!(self, Self::Page(own) | Self::Search(own) if own == settings)
    }

    /// Whether it can take long enough that it should give way to other work.
    pub fn is_slow(&self) -> bool {
        matches!(
            self,
            Self::QuickRounds(_)
                | Self::Design(_)
                | Self::Windows { .. }
                | Self::Runs(_)
                | Self::Part(..)
                | Self::Search(_)
        )
    }

    pub fn report(&self, solver: &mut Solver, meter: &Meter) -> Reported<Report> {
        let answer_only = |answer| Report { answer, ..Report::default() };
        match self {
            Self::Page(settings) => with_form(settings, |form| match settings.route() {
                Route::Advantage => advantage::report(form, meter),
                Route::Exploding => exploding::report(form, meter),
                Route::Duel => duel::report(form, meter),
                Route::Guide => guide::report(form, solver, meter),
                Route::Games => Ok(gallery::report(form)),
                Route::Growth => growth::report(form, meter),
                Route::Streaks => streaks::report(form, meter),
                Route::Audit => audit::report(form, None, meter),
                Route::Attack => Ok(attack::report(form, &mut Counter::new(solver, meter))),
                Route::Wargame => Ok(wargame::report(form, &mut Counter::new(solver, meter))),
                Route::Drops => Ok(drops::report(form, &mut Counter::new(solver, meter))),
                Route::Cards => Ok(cards::report(form, &mut Counter::new(solver, meter))),
                Route::Symbols => symbols::report(form, &mut Counter::new(solver, meter)),
                Route::Find => find::report(form, Effort::Quick, &mut Counter::new(solver, meter)),
                Route::Roll | Route::Penney => Err(Failure("This page draws itself.".to_owned())),
            }),
            Self::Part(settings, part) => Ok(answer_only(
                Counter::new(solver, meter).part(|counter| deferred(&Form::new(settings), part, counter)),
            )),
            Self::Search(settings) => with_form(settings, |form| {
                find::report(form, Effort::Thorough, &mut Counter::new(solver, meter))
            }),
            Self::Trick(settings, score, round) => {
                with_form(settings, |form| Ok(penney::trick(form, score, *round)))
            }
            Self::QuickRounds(round) => Ok(answer_only(penney::quick_rounds(*round, meter))),
            Self::Windows { rules, swings, seed } => {
                Ok(answer_only(streaks::windows(*rules, *swings, *seed, meter)))
            }
            Self::Runs(question) => streaks::runs(*question, meter).map(answer_only),
            Self::Audit(settings, facts) => {
                with_form(settings, |form| audit::report(form, facts.as_ref(), meter))
            }
            Self::Results(source) => calculator::sweeps::blocks(source, solver, meter).map(answer_only),
            Self::Charts(all) => calculator::sweeps::blocks_of(all, solver, meter).map(answer_only),
            Self::Design(brief) => duel::designed(*brief, meter).map(answer_only),
        }
    }
}

/// Builds a report from a page's settings, and adds the errors that were met in reading them.
fn with_form(settings: &Settings, build: impl FnOnce(&Form) -> Reported<Report>) -> Reported<Report> {
    let form = Form::new(settings);
    build(&form).map(|report| Report { errors: form.errors(), ..report })
}

fn deferred(form: &Form, part: &str, counter: &mut Counter) -> Reported<Vec<Block>> {
    match form.settings().route() {
        Route::Attack => attack::deferred(form, counter),
        Route::Wargame => wargame::deferred(form, counter),
        Route::Cards => cards::deferred(form, part, counter),
        Route::Symbols => symbols::deferred(form, part, counter),
        _ => Err(Failure("This page has no such part.".to_owned())),
    }
}
