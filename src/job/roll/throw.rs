//! Rolling once, with every die shown.

use serde::{Deserialize, Serialize};

use crate::eval::{Roller, Table, Toss};
use crate::job::{Engine, Job, LineRef, Served};
use crate::notation::excerpt;
use crate::prob::Meter;
use crate::prob::pool::Event;
use crate::prob::random::Generator;

const MOST_TERMS_SHOWN: usize = 40;
const MOST_DICE_SHOWN: usize = 1000;

/// One throw of several lines, in order, from one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub lines: Vec<LineRef>,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    /// `None` if the throw does not meet the line's `given`.
    pub result: Option<i64>,
    pub tosses: Vec<ShownToss>,
    /// The dice that there was no room for.
    pub hidden: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownToss {
    pub text: String,
    pub dice: Vec<ShownDie>,
    pub total: i64,
    pub discarded: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownDie {
    pub face: i64,
    pub dropped: bool,
    pub events: Vec<Event>,
}

impl Job for Throw {
    type Reply = Vec<Rolled>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let (mut generator, mut table) = (Generator::new(self.seed), Table::default());
        let throw = |line: &LineRef| {
            let unit = engine.summary(line, meter)?.unit;
            let (result, tosses) = engine.with_roll(line, meter, |_, roll| {
                Roller::new(roll).in_unit(unit).tell(&mut table, &mut generator)
            })?;
            Ok(Rolled::new(result, tosses, &line.source.text))
        };
        self.lines.iter().map(throw).collect()
    }
}

impl Rolled {
    fn new(result: Option<i64>, tosses: Vec<Toss>, source: &str) -> Self {
        let all: usize = tosses.iter().map(|toss| toss.dice.len()).sum();
        let mut room = MOST_DICE_SHOWN;
        let show = |toss: Toss| {
            let dice = toss.dice.into_iter().take(room);
            let dice: Vec<_> = dice
                .map(|thrown| ShownDie {
                    face: thrown.die.face,
                    dropped: thrown.dropped,
                    events: thrown.events,
                })
                .collect();
            room -= dice.len();
            ShownToss {
                text: excerpt(toss.span.text(source), 40),
                dice,
                total: toss.total,
                discarded: toss.discarded,
            }
        };
        let tosses = tosses.into_iter().take(MOST_TERMS_SHOWN).map(show).collect();
        Self { result, tosses, hidden: all - (MOST_DICE_SHOWN - room) }
    }
}
