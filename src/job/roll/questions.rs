//! Questions about results: their chart, a target, which beats which.

use serde::{Deserialize, Serialize};

use super::AboutLines;
use super::labelled::label;
use crate::eval::{self, Grid};
use crate::job::{Engine, Job, LineRef, Priority, Served};
use crate::prob::{Chance, Comparison, Curve, Meter, Tail, Unit, Weight, parse};
use crate::report::calculator::{Combinations, Graph, HeadToHead, Labelled, Verdict, targets};

const MOST_POINTS_IN_A_CHART: usize = 4000;

/// Asks for the points of one chart of several lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    /// Whether to keep the thin tails, as a log scale needs.
    pub whole_range: bool,
    /// The width of the chart, which limits the number of points worth sending.
    pub pixels: usize,
}

impl Job for Curves {
    type Reply = Vec<Curve>;

    fn priority(&self) -> Priority {
        Priority::Picture
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let points = (MOST_POINTS_IN_A_CHART / self.lines.len().max(1)).min(self.pixels).max(20);
        Ok(engine
            .summaries(&self.lines, meter)?
            .iter()
            .map(|summary| summary.curve(self.tail, self.whole_range, points))
            .collect())
    }
}

impl Job for AboutLines<Curves> {
    type Reply = Graph;

    fn priority(&self) -> Priority {
        self.job.priority()
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Graph> {
        let Curves { tail, whole_range: log_scale, .. } = self.job;
        let is_yes_no = self.job.lines.iter().all(|line| is_yes_no(line, engine, meter));
        Ok(Graph { curves: label(self.subjects, self.job.run(engine, meter)?), tail, log_scale, is_yes_no })
    }
}

pub(super) fn is_yes_no(line: &LineRef, engine: &mut Engine, meter: &Meter) -> bool {
    engine.with_roll(line, meter, |_, roll| Ok(roll.is_yes_no)) == Ok(true)
}

/// Asks for each line's chance of meeting a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    /// The target as it was typed.
    pub target: String,
}

impl Job for Target {
    /// The reply has the target in words, and a chance for each line.
    type Reply = (String, Vec<Chance>);

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let summaries = engine.summaries(&self.lines, meter)?;
        let unit = summaries.first().map_or(Unit::Whole, |summary| summary.unit);
        let like = if unit == Unit::Whole { "a whole number, like 15" } else { "a number, like 3.5 or 7/3" };
        let target = unit.read(&self.target).ok_or(format!("A target is {like}."))?;
        Ok((
            unit.phrase(self.tail, target),
            summaries.iter().map(|summary| summary.chance(self.tail, target)).collect(),
        ))
    }
}

impl Job for AboutLines<Target> {
    /// Each line gets a sentence.
    type Reply = Vec<Labelled<String>>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let (target, chances) = self.job.run(engine, meter)?;
        Ok(label(self.subjects, chances.into_iter().map(|chance| targets::chance_of(&target, chance))))
    }
}

/// Asks for the target of each line that comes nearest a chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearest {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    /// The chance as it was typed.
    pub chance: String,
}

impl Job for Nearest {
    /// Each line has one target in words with its chance, or several if they are equally near.
    type Reply = Vec<Vec<(String, Chance)>>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let wanted = parse::chance(&self.chance)?;
        let nearest = |line| {
            let summary = engine.summary(line, meter)?;
            let targets = summary.nearest_targets(self.tail, &wanted).into_iter();
            Ok(targets
                .map(|target| (summary.unit.phrase(self.tail, target), summary.chance(self.tail, target)))
                .collect())
        };
        self.lines.iter().map(nearest).collect()
    }
}

impl Job for AboutLines<Nearest> {
    /// Each line gets a sentence.
    type Reply = Vec<Labelled<String>>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        Ok(label(self.subjects, self.job.run(engine, meter)?.iter().map(|found| targets::nearest(found))))
    }
}

/// Asks how often each line beats each other, when they are rolled independently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contests {
    pub lines: Vec<LineRef>,
}

impl Job for Contests {
    /// Each line has a row, with a verdict against every line but itself.
    type Reply = Vec<Vec<Option<Verdict>>>;

    fn priority(&self) -> Priority {
        Priority::Background
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let mut table = vec![vec![None; self.lines.len()]; self.lines.len()];
        let summaries = engine.summaries(&self.lines, meter)?;
        for (row, a) in summaries.iter().enumerate() {
            for (column, b) in summaries[..row].iter().enumerate() {
                let contest = a.rows.against(&b.rows, meter);
                let chance = |ways: &Weight, comparison| match a.reach.verdicts(comparison, b.reach) {
                    (false, _) => Chance::Never,
                    (_, false) => Chance::Always,
                    _ => Chance::with_cut(ways, &contest.unresolved(), &contest.denominator),
                };
                let ties = chance(&contest.ties, Comparison::Equal);
                table[row][column] = Some(Verdict { wins: chance(&contest.wins, Comparison::Greater), ties });
                table[column][row] = Some(Verdict { wins: chance(&contest.losses, Comparison::Less), ties });
            }
        }
        Ok(table)
    }
}

impl Job for AboutLines<Contests> {
    type Reply = HeadToHead;

    fn priority(&self) -> Priority {
        self.job.priority()
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<HeadToHead> {
        Ok(HeadToHead { rows: label(self.subjects, self.job.run(engine, meter)?) })
    }
}

/// Asks for the grid of the first of these lines that rolls exactly two dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TwoDice {
    pub lines: Vec<LineRef>,
}

impl Job for TwoDice {
    /// The reply has the position of that line among `lines`, and its grid.
    type Reply = Option<(usize, Grid)>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let grid = |(position, line)| {
            let unit = engine.summary(line, meter).ok()?.unit;
            Some((position, engine.with_roll(line, meter, |_, roll| Ok(eval::grid(roll, unit))).ok()??))
        };
        Ok(self.lines.iter().enumerate().find_map(grid))
    }
}

impl Job for AboutLines<TwoDice> {
    type Reply = Option<Combinations>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let Some((position, grid)) = self.job.run(engine, meter)? else { return Ok(None) };
        Ok(self.subjects.into_iter().nth(position).map(|subject| {
            let is_yes_no = is_yes_no(&LineRef::from(&subject), engine, meter);
            Combinations { subject, grid, is_yes_no }
        }))
    }
}
