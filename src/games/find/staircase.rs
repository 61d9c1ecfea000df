//! A roll's running totals as floats, which is enough to rank it. Nothing is called exact on their word.

use crate::prob::{Distribution, Magnitude};

pub(crate) struct Staircase {
    /// Each outcome, with the chance of that or less.
    steps: Vec<(i64, f64)>,
    pub mean: f64,
    pub sigma: f64,
}

impl From<&Distribution> for Staircase {
    fn from(roll: &Distribution) -> Self {
        let chance = |ways| Magnitude::ratio(ways, roll.denominator()).map_or(0.0, Magnitude::value);
        let mut steps: Vec<_> = roll.tally().iter().map(|(outcome, ways)| (*outcome, chance(ways))).collect();
        let mean: f64 = steps.iter().map(|(outcome, chance)| *outcome as f64 * chance).sum();
        let variance: f64 =
            steps.iter().map(|(outcome, chance)| (*outcome as f64 - mean).powi(2) * chance).sum();
        for step in 1..steps.len() {
            steps[step].1 += steps[step - 1].1;
        }
        Self { steps, mean, sigma: variance.sqrt() }
    }
}

impl Staircase {
    /// The difference in height from another staircase that is moved by `offset`, for each stretch on which neither rises,
    /// with the length of that stretch.
    fn gaps(&self, other: &Self, offset: i64) -> impl Iterator<Item = (f64, f64)> {
        let (mut ours, mut theirs) = (
            self.steps.iter().copied().peekable(),
            other.steps.iter().map(move |(at, height)| (at + offset, *height)).peekable(),
        );
        let (mut our_height, mut their_height) = (0.0, 0.0);
        std::iter::from_fn(move || {
            let here = ours.peek().into_iter().chain(theirs.peek()).map(|(at, _)| *at).min()?;
            our_height = ours.next_if(|(at, _)| *at == here).map_or(our_height, |(_, height)| height);
            their_height = theirs.next_if(|(at, _)| *at == here).map_or(their_height, |(_, height)| height);
            let next = ours.peek().into_iter().chain(theirs.peek()).map(|(at, _)| *at).min();
            Some(((our_height - their_height).abs(), next.map_or(0.0, |next| (next - here) as f64)))
        })
    }

    /// The most by which the two differ in the chance to reach any target: the Kolmogorov distance.
    pub fn widest_gap(&self, other: &Self, offset: i64) -> f64 {
        self.gaps(other, offset).map(|(gap, _)| gap).fold(0.0, f64::max)
    }

    /// The squares of those differences over every target, added up. Unlike the widest, it shows every small gain.
    pub fn squared_gaps(&self, other: &Self) -> f64 {
        self.gaps(other, 0).map(|(gap, length)| gap * gap * length).sum()
    }

    /// The number to add to another roll that brings it nearest, with the widest gap that is left.
    pub fn nearest_shift(&self, other: &Self) -> (f64, i64) {
        let centred = (self.mean - other.mean).round() as i64;
        let shifts =
            [centred, centred - 1, centred + 1].map(|offset| (self.widest_gap(other, offset), offset));
        shifts
            .into_iter()
            .reduce(|best, next| if next.0 + 1e-12 < best.0 { next } else { best })
            .unwrap_or_default()
    }

    /// The lowest outcome that has at least this share of the rolls at or below it.
    pub fn quantile(&self, share: f64) -> i64 {
        let step = self.steps.partition_point(|(_, height)| *height < share - 1e-12);
        self.steps[step.min(self.steps.len() - 1)].0
    }

    /// Cuts the outcomes into bands, from the lowest, each ending as near as it can to where the wanted one does. It gives
    /// the highest outcome of each, and the most by which any band's chance is off. `None` if there are too few outcomes.
    pub fn bands(&self, wanted: &[f64]) -> Option<(Vec<i64>, f64)> {
        let spare = self.steps.len().checked_sub(wanted.len())?;
        let (mut tops, mut miss) = (Vec::new(), 0.0f64);
        let (mut first, mut below, mut goal) = (0, 0.0, 0.0);
        for (band, chance) in wanted.iter().enumerate() {
            goal += chance;
            let (last, distance) = (spare + band, |step: &usize| (self.steps[*step].1 - goal).abs());
            let choices = if band + 1 == wanted.len() { last..=last } else { first..=last };
            let step = choices.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            let (top, height) = self.steps[step];
            tops.push(top);
            miss = miss.max((height - below - chance).abs());
            (first, below) = (step + 1, height);
        }
        Some((tops, miss))
    }
}
