//! Questions about results: their chart, a target, which beats which.

use serde::{Deserialize, Serialize};

use crate::eval::{self, Grid};
use crate::job::{Engine, Job, LineRef, Priority, Served};
use crate::prob::{Chance, Comparison, Curve, Meter, Tail, Unit, Weight, parse};

const MOST_POINTS_IN_A_CHART: usize = 4000;

/// The points of one chart of several lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    pub whole_range: bool,
    /// How wide the chart is.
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

/// Each line's chance of meeting a target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    /// As it was typed.
    pub target: String,
}

impl Job for Target {
    /// The target in words, and the chances.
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

/// For each line, the target that comes nearest a chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearest {
    pub lines: Vec<LineRef>,
    pub tail: Tail,
    /// As it was typed.
    pub chance: String,
}

impl Job for Nearest {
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

/// How often each line beats each other, when they are rolled independently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contests {
    pub lines: Vec<LineRef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub wins: Chance,
    pub ties: Chance,
}

impl Job for Contests {
    /// By row, then column; `None` on the diagonal.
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

/// The grid of the first of these lines that rolls exactly two dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TwoDice {
    pub lines: Vec<LineRef>,
}

impl Job for TwoDice {
    /// Which line it is, and its grid.
    type Reply = Option<(usize, Grid)>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let grid = |(position, line)| {
            let unit = engine.summary(line, meter).ok()?.unit;
            Some((position, engine.with_roll(line, meter, |_, roll| Ok(eval::grid(roll, unit))).ok()??))
        };
        Ok(self.lines.iter().enumerate().find_map(grid))
    }
}
