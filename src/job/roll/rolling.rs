//! Rolling for real: once, with every die shown, or many times over.

use serde::{Deserialize, Serialize};

use crate::eval::{Roller, Sample, Table, Toss};
use crate::job::{Engine, Job, LineRef, Priority, Served};
use crate::notation::excerpt;
use crate::prob::pool::Event;
use crate::prob::random::Generator;
use crate::prob::{Curve, Meter, RunningAverage, Summary, Tail};
use crate::report::Block;
use crate::report::estimate::Estimate;

const MOST_TERMS_SHOWN: usize = 40;
const MOST_DICE_SHOWN: usize = 1000;
const MOST_POINTS: usize = 300;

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

/// Many rolls of one line, to set beside its exact odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    pub line: LineRef,
    pub seed: u64,
    pub trials: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialsReport {
    pub exact: Curve,
    /// The share of the trials at each point of the exact curve.
    pub observed: Vec<f64>,
    /// The average after so many rolls, at steps that grow with the count.
    pub averages: Vec<(u64, f64)>,
    pub mean: f64,
}

impl Job for Trials {
    type Reply = TrialsReport;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let summary = engine.summary(&self.line, meter)?;
        let exact = summary.curve(Tail::Exactly, false, MOST_POINTS);
        let bins = bins(&exact);
        let mut counts = vec![0u32; bins.len()];
        let mut running = RunningAverage::default();
        engine.with_roll(&self.line, meter, |_, roll| {
            let (mut roller, mut generator) =
                (Roller::new(roll).in_unit(summary.unit), Generator::new(self.seed));

            for done in 1..=self.trials {
                let result = roller.roll(&mut generator)?;
                running.add(result);
                let bin = bins.partition_point(|(_, high)| *high < result);
                if bins.get(bin).is_some_and(|(low, _)| *low <= result) {
                    counts[bin] += 1;
                }
                meter.tick(64 + 16 * roller.faces().len(), done as usize, self.trials as usize);
            }
            Ok(())
        })?;
        let observed =
            bins.iter().zip(counts).map(|(bin, count)| self.share(&summary, *bin, count)).collect();
        Ok(TrialsReport {
            exact,
            observed,
            averages: running
                .points()
                .into_iter()
                .map(|(rolls, average)| (rolls, average / summary.unit.steps() as f64))
                .collect(),
            mean: summary.moments.mean.to_f64().value(),
        })
    }
}

impl Trials {
    /// The share of the trials for each outcome in a bin.
    fn share(&self, summary: &Summary, (low, high): (i64, i64), count: u32) -> f64 {
        f64::from(count) / f64::from(self.trials.max(1)) / summary.rows.rows_within(low, high).len() as f64
    }
}

/// The outcomes that each point stands for: those nearer to it than to its neighbours.
fn bins(curve: &Curve) -> Vec<(i64, i64)> {
    let outcome = |index: usize| curve.points[index.min(curve.points.len() - 1)].0;
    let boundary =
        |index: usize| outcome(index).wrapping_add_unsigned(outcome(index + 1).abs_diff(outcome(index)) / 2);
    (0..curve.points.len())
        .map(|index| (if index == 0 { outcome(0) } else { boundary(index - 1) + 1 }, boundary(index)))
        .collect()
}

/// One more batch of rolls of a line that is too costly to count. A new worker starts over, with the same rolls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimating {
    pub line: LineRef,
    pub label: String,
    pub seed: u64,
    /// Until there are more rolls than this, a batch is added.
    pub rolls_seen: u64,
    pub view: Tail,
    pub target: Option<(Tail, i64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimated {
    pub rolls: u64,
    pub is_complete: bool,
    pub blocks: Vec<Block>,
}

impl Job for Estimating {
    type Reply = Estimated;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        engine.with_roll(&self.line, meter, |engine, roll| {
            let earlier = engine.sample.take().filter(|sample| sample.is_of(roll, self.seed));
            let mut sample = earlier.unwrap_or_else(|| Sample::new(roll, self.seed));
            if sample.rolls <= self.rolls_seen {
                sample.grow(roll, meter)?;
            }
            let estimate =
                Estimate { label: &self.label, roll, sample: &sample, view: self.view, target: self.target };
            let reply = Estimated {
                rolls: sample.rolls,
                is_complete: sample.is_complete(),
                blocks: estimate.blocks(),
            };
            engine.sample = Some(sample);
            Ok(reply)
        })
    }
}
