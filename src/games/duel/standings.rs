//! Who beats whom in a set of dice. One die *beats* another if it wins more often than it loses.

use crate::prob::{Contest, Distribution, Fraction, Meter, Refusal, Tally, Weight};

pub struct Standings {
    totals: Vec<Distribution>,
    contests: Vec<Vec<Contest>>,
}

impl Standings {
    /// Compares every pair of dice, for players who each roll `each` of their die and add them up.
    pub fn new(dice: &[Vec<i64>], each: u64, meter: &Meter) -> Result<Self, Refusal> {
        let die = |faces: &Vec<i64>| {
            Distribution::from(faces.iter().map(|face| (*face, Weight::ONE)).collect::<Tally>())
        };
        let totals: Vec<_> =
            dice.iter().map(|faces| die(faces).sum_of(each, meter)).collect::<Result<_, _>>()?;
        let contests = totals.iter().map(|a| totals.iter().map(|b| a.against(b, meter)).collect()).collect();
        Ok(Self { totals, contests })
    }

    pub fn dice(&self) -> std::ops::Range<usize> {
        0..self.totals.len()
    }

    pub fn contest(&self, a: usize, b: usize) -> &Contest {
        &self.contests[a][b]
    }

    pub fn wins(&self, a: usize, b: usize) -> Fraction {
        self.contest(a, b).share(&self.contest(a, b).wins)
    }

    pub fn beats(&self, a: usize, b: usize) -> bool {
        self.contest(a, b).wins > self.contest(a, b).losses
    }

    /// How much more often `a` wins than loses.
    pub fn edge(&self, a: usize, b: usize) -> Fraction {
        self.wins(a, b) - self.wins(b, a)
    }

    /// Picks the die, other than the rivals, whose worst match against them is best.
    pub fn reply_to(&self, rivals: &[usize]) -> Option<usize> {
        let others = self.dice().rev().filter(|die| !rivals.contains(die));
        others.max_by_key(|die| rivals.iter().map(|rival| self.edge(*die, *rival)).min())
    }

    /// The chance that `die` rolls higher than both of the others at once.
    pub fn wins_against_both(
        &self,
        die: usize,
        [a, b]: [usize; 2],
        meter: &Meter,
    ) -> Result<Fraction, Refusal> {
        let contest = self.totals[die].against(&self.totals[a].highest_with(&self.totals[b], meter)?, meter);
        Ok(contest.share(&contest.wins))
    }

    /// Lists every ring in which each die beats the next. The longest come first, and of those the strongest.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        let mut paths: Vec<Vec<usize>> = self.dice().rev().map(|start| vec![start]).collect();
        while let Some(path) = paths.pop() {
            let (start, end) = (path[0], path[path.len() - 1]);
            // Each ring is found once, from its first die.
            let onward = self
                .dice()
                .rev()
                .filter(|next| *next > start && !path.contains(next) && self.beats(end, *next));
            paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
            if self.beats(end, start) {
                found.push(((path.len(), links(&path).map(|(a, b)| self.wins(a, b)).min()), path));
            }
        }
        found.sort_by(|(a, _), (b, _)| b.cmp(a));
        found.into_iter().map(|(_, path)| path).collect()
    }

    /// Whether each die of the ring beats the next.
    pub fn keeps(&self, cycle: &[usize]) -> bool {
        links(cycle).all(|(a, b)| self.beats(a, b))
    }

    /// Whether each die of the ring is beaten by the next.
    pub fn reverses(&self, cycle: &[usize]) -> bool {
        links(cycle).all(|(a, b)| self.beats(b, a))
    }
}

/// Pairs each member of a ring with the one after it.
pub fn links<T: Copy>(cycle: &[T]) -> impl Iterator<Item = (T, T)> {
    cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1))
}

/// Counts, after each of the first `rolls` rolls, the ways to have won more of them than the opponent, as many, and
/// fewer.
pub fn leads(contest: &Contest, rolls: usize, meter: &Meter) -> Result<Vec<Contest>, Refusal> {
    let steps = [(1, contest.wins.clone()), (0, contest.ties.clone()), (-1, contest.losses.clone())];
    let (step, level) = (Distribution::from(steps.into_iter().collect::<Tally>()), Distribution::certain(0));
    let mut lead = level.clone();
    let after_one_more = |_| {
        lead = lead.plus(&step, meter)?;
        Ok(lead.against(&level, meter))
    };
    (0..rolls).map(after_one_more).collect()
}
