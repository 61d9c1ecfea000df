//! Testing a log against what the game claims.

mod die;
mod order;
mod players;
mod printed;
mod rate;

pub use die::{padded, stated_sides};
pub use players::table_of;
pub(super) use printed::before_edit;
pub use printed::deck_chance;
use serde::{Deserialize, Serialize};

use super::{Block, Control, Form, Input, Keys, Panel, Report, Reported};
use crate::games::audit::{Facts, Law, Swings};
use crate::games::streaks::{Deck, Rate};
use crate::link::params::audit::*;
use crate::link::{PageLink, Route, Settings};
use crate::logs::{MAX_LOG_BYTES, Record};
use crate::prob::Meter;
use crate::prob::format::grouped;
use crate::prob::normal::Normal;

/// These are the claims that can be tested. The last part of each says whether its deck is bucketed, if it has one.
const MODELS: [(&str, &str, Option<bool>); 3] = [
    ("plain", "Plain rolls", None),
    ("deck", "A deck", Some(false)),
    ("bucketed", "A bucketed deck", Some(true)),
];

const CONFIDENCES: [(&str, &str, f64); 7] = [
    ("80", "80%", 0.8),
    ("85", "85%", 0.85),
    ("90", "90%", 0.9),
    ("95", "95%", 0.95),
    ("99", "99%", 0.99),
    ("99.5", "99.5%", 0.995),
    ("99.9", "99.9%", 0.999),
];

/// A deck with a fractional chance adds one coin flip for each deck dealt, and these are counted exactly.
const MOST_SWINGS_OF_A_FRACTIONAL_DECK: u64 = 500_000;

const EXAMPLE_FACES: &str = "9 12 8 11 10 10";

/// A log as the page holds it: what may go in the link, and what is too long to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// Parameters with their values. They never hold a name.
    pub settings: Vec<(String, String)>,
    pub facts: Option<Facts>,
}

impl Evidence {
    pub fn of(record: &Record, claimed: Rate, meter: &Meter) -> Self {
        let (facts, values) = match record {
            Record::Faces(counts) => (None, [None, None, None, None, Some(die::write_counts(counts))]),
            Record::Swings { swings, printed } => {
                let counts = [swings.len(), swings.misses()].map(|count| Some(count.to_string()));
                let ([all, misses], facts) =
                    (counts, swings.is_ordered().then(|| swings.facts(claimed, meter)));
                (facts, [all, misses, swings.packed(), Some(printed::write(printed)), None])
            }
        };
        let params = [SWINGS, MISSES, SEQUENCE, PRINTED, FACES].into_iter().zip(values);
        Self {
            settings: params
                .map(|(param, value)| (param.name.to_owned(), value.unwrap_or(param.default.to_owned())))
                .collect(),
            facts,
        }
    }

    /// Adds each player's counts, as [`table_of`] gives them.
    pub fn with_players(mut self, counts: String) -> Self {
        self.settings.push((PLAYERS.name.to_owned(), counts));
        self
    }

    /// The page for this log, as if it had just been opened there.
    pub fn page(&self) -> Settings {
        let mut settings = Settings::opening(Route::Audit);
        for (name, value) in &self.settings {
            settings.set(name, value);
        }
        settings
    }
}

/// The counts, and what is claimed of them.
struct Case {
    swings: u64,
    misses: u64,
    /// The chance of a deck: see [`deck_chance`].
    claimed: Rate,
    /// Whether a deck is claimed, and if so whether it is bucketed.
    deck: Option<bool>,
    /// Each chance that applies to plain rolls, with its swings.
    groups: Vec<(Rate, u64)>,
    has_printed_chances: bool,
    confidence: f64,
}

impl Case {
    fn law(&self, meter: &Meter) -> Reported<Law> {
        Ok(match self.deck {
            Some(is_bucketed) => {
                Law::of_exact(&Deck::new(self.claimed, is_bucketed).window(self.swings, meter)?)
            }
            None => Law::of_independent(
                &self.groups.iter().map(|(chance, swings)| (chance.value(), *swings)).collect::<Vec<_>>(),
            ),
        })
    }

    /// The miss chance over all the swings.
    fn chance(&self) -> f64 {
        self.groups.iter().map(|(chance, swings)| chance.value() * *swings as f64).sum::<f64>()
            / self.swings as f64
    }

    /// The standard deviations that the confidence level takes in.
    fn z(&self) -> f64 {
        Normal::STANDARD.exceeded_by((1.0 - self.confidence) / 2.0)
    }
}

/// A float as a percentage.
fn percent(share: f64) -> String {
    format!("{}%", crate::prob::format::float(100.0 * share, if share > 0.99 { 6 } else { 3 }))
}

fn confidence_menu() -> Control {
    Control::menu(CONFIDENCE, "Confidence", &CONFIDENCES)
}

/// Builds the log tester's page. `loaded` is what is known of a log that is open there.
pub(super) fn report(form: &Form, loaded: Option<&Facts>, meter: &Meter) -> Reported<Report> {
    let confidence = *form.choice(CONFIDENCE, &CONFIDENCES);
    let mut report = if !form.text(PLAYERS).is_empty() {
        players::report(form, confidence)
    } else if !form.text(FACES).is_empty() {
        die::report(form, confidence)
    } else {
        of_swings(form, loaded, confidence, meter)?
    };
    report.inputs.insert(0, Block::Controls(kinds_of_log(form)));
    Ok(report)
}

/// The choice between hits and misses and rolls of a die. The page is about a die while it has counts of faces.
fn kinds_of_log(form: &Form) -> Vec<Control> {
    let counts = if form.text(PLAYERS).is_empty() { FACES } else { PLAYERS };
    let rolls =
        Some(form.settings().get(counts)).filter(|counts| !counts.trim().is_empty()).unwrap_or(EXAMPLE_FACES);
    vec![
        Control::button("Hits and misses", &[counts, FACES, SIDES, NAMES].map(|param| (param, ""))).option(),
        Control::button("Rolls of a die", &[(counts, rolls)]).option(),
    ]
}

fn of_swings(form: &Form, loaded: Option<&Facts>, confidence: f64, meter: &Meter) -> Reported<Report> {
    let (typed, mut deck) = (form.rate(CHANCE)?, *form.choice(MODEL, &MODELS));
    let claimed = Rate::parse(&deck_chance(form.settings())).unwrap_or(typed);
    let swings = form.whole(SWINGS, 1..=MAX_LOG_BYTES as i64) as u64;
    let misses = form.whole(MISSES, 0..=MAX_LOG_BYTES as i64) as u64;
    if misses > swings {
        form.reject(MISSES, format!("There cannot be more misses than the {} swings.", grouped(swings)));
    }
    if Deck::new(claimed, false).is_fractional()
        && swings > MOST_SWINGS_OF_A_FRACTIONAL_DECK
        && deck.take().is_some()
    {
        form.reject(
            MODEL,
            format!(
                "A deck with a fractional chance can be tested on up to {} swings.",
                grouped(MOST_SWINGS_OF_A_FRACTIONAL_DECK)
            ),
        );
    }

    // A log speaks only for its own counts, not for others that were typed over them.
    let unpack = |text: &str| {
        if text.is_empty() {
            Ok(None)
        } else {
            Swings::unpack(text).map(Some).ok_or("The link’s sequence of swings is damaged.".to_owned())
        }
    };
    let linked = form.read(SEQUENCE, unpack)?.map(|sequence| sequence.facts(claimed, meter));
    let facts = linked.as_ref().or(loaded).filter(|facts| (facts.swings, facts.misses) == (swings, misses));
    let printed = form.read(PRINTED, printed::read)?;
    let unprinted = swings
        .checked_sub(printed.iter().map(|(_, swings)| swings).sum())
        .filter(|_| !printed.is_empty() && (facts.is_some() || linked.is_none()));
    let has_printed_chances =
        unprinted.is_some() && form.flag(USE_PRINTED) && (deck.is_none() || claimed != typed);
    let mut groups = if has_printed_chances { printed } else { Vec::new() };
    groups.extend(
        Some(if has_printed_chances { unprinted.unwrap_or(0) } else { swings })
            .filter(|rest| *rest > 0)
            .map(|rest| (typed, rest)),
    );
    let case =
        Case { swings, misses: misses.min(swings), claimed, deck, groups, has_printed_chances, confidence };

    let law = case.law(meter)?;
    let mut inputs = vec![
        Block::Controls(vec![
            Control::number(MISSES, "Misses", Keys::Digits),
            Control::number(SWINGS, "Swings", Keys::Digits),
        ]),
        Block::Controls(vec![
            Control::number(CHANCE, "Claimed miss chance", Keys::Percentage),
            Control::menu(MODEL, "The game claims", &MODELS),
        ]),
        Block::Controls(vec![confidence_menu()]),
    ];
    inputs.extend(unprinted.map(|_| {
        Block::Controls(vec![Control::new(USE_PRINTED, "Use the chances that the log prints", Input::Toggle)])
    }));
    let mut panels = vec![
        Panel::open("numbers", "The numbers", rate::numbers(&case, &law)),
        Panel::open("funnel", "The rate so far", rate::funnel(&case, facts)),
    ];
    panels
        .extend(facts.map(|facts| Panel::open("order", "Streaks and clumps", order::streaks(&case, facts))));
    panels.extend(
        facts.map(|facts| Panel::open("deck", "Does it fit a bucketed deck?", order::bucketed(&case, facts))),
    );
    panels.push(Panel::open("sizes", "How many swings do you need?", rate::sample_sizes(form, &case)));
    Ok(Report { inputs, answer: rate::verdict(&case, &law, facts), panels, errors: Vec::new() })
}
