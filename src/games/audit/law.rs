//! How many misses a claim leads one to expect.

use crate::prob::{Chance, Distribution, Magnitude, solve};

/// Counts that are this much less likely than the likeliest are left out of a binomial law.
const NEGLIGIBLE: f64 = 1e-290;

/// This looser cut-off serves where a law is built many times over, or multiplied by others.
const ROUGHLY_NEGLIGIBLE: f64 = 1e-30;

/// Two counts are equally likely if their chances differ by less than this share.
const TIE: f64 = 1e-7;

/// The chance of each count from `first`.
#[derive(Clone, Debug)]
pub struct Law {
    first: u64,
    chances: Vec<f64>,
    /// The lowest and highest counts that can happen at all.
    pub possible: (u64, u64),
}

impl Law {
    /// Gives the law for independent swings. Each group has a chance strictly between 0 and 1, and a number of
    /// swings.
    pub fn of_independent(groups: &[(f64, u64)]) -> Self {
        let cutoff = if groups.len() == 1 { NEGLIGIBLE } else { ROUGHLY_NEGLIGIBLE };
        let laws = groups.iter().map(|(p, n)| Self::binomial(*n, *p, cutoff));
        laws.reduce(|a, b| a.plus(&b)).unwrap_or(Self { first: 0, chances: vec![1.0], possible: (0, 0) })
    }

    pub fn of_exact(misses: &Distribution) -> Self {
        let (low, high) = misses.extremes().unwrap_or_default();
        let chance = |count| Chance::of(misses.tally().weight_of(&count), misses.denominator()).value();
        Self {
            first: low as u64,
            chances: (low..=high).map(chance).collect(),
            possible: (low as u64, high as u64),
        }
    }

    /// Builds the law outward from its mode by the ratios of neighbours, which loses no digits at any size.
    fn binomial(n: u64, p: f64, cutoff: f64) -> Self {
        let (mode, odds) = ((((n + 1) as f64 * p) as u64).min(n), p / (1.0 - p));
        let step_up = |count: u64| (n - count) as f64 / (count + 1) as f64 * odds;
        let walk = |ratios: &mut dyn Iterator<Item = f64>| {
            let terms = ratios.scan(1.0, |term, ratio| {
                *term *= ratio;
                Some(*term)
            });
            terms.take_while(|term| *term > cutoff).collect::<Vec<_>>()
        };
        let (below, above) =
            (walk(&mut (0..mode).rev().map(|count| 1.0 / step_up(count))), walk(&mut (mode..n).map(step_up)));
        let terms = below.iter().rev().chain(&[1.0]).chain(&above);
        let total: f64 = terms.clone().sum();
        Self {
            first: mode - below.len() as u64,
            chances: terms.map(|term| term / total).collect(),
            possible: (0, n),
        }
    }

    fn plus(&self, other: &Self) -> Self {
        let mut sums = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (offset, a) in other.chances.iter().enumerate() {
            for (sum, b) in sums[offset..].iter_mut().zip(&self.chances) {
                *sum += a * b;
            }
        }
        let thin = sums.iter().take_while(|sum| **sum < ROUGHLY_NEGLIGIBLE).count();
        let chances = sums[thin..].iter().copied().take_while(|sum| *sum >= ROUGHLY_NEGLIGIBLE).collect();
        Self {
            first: self.first + other.first + thin as u64,
            chances,
            possible: (0, self.possible.1 + other.possible.1),
        }
    }

    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (u64, f64)> + Clone {
        self.chances.iter().enumerate().map(|(index, chance)| (self.first + index as u64, *chance))
    }

    pub fn mean(&self) -> f64 {
        self.counts().map(|(count, chance)| count as f64 * chance).sum()
    }

    pub fn allows(&self, count: u64) -> bool {
        (self.possible.0..=self.possible.1).contains(&count)
    }

    /// The two-sided p-value: the chance of all the counts that are no likelier than this one.
    pub fn p_value(&self, count: u64) -> Chance {
        let own = self.counts().find(|(other, _)| *other == count).map_or(0.0, |(_, chance)| chance);
        if self.allows(count) {
            self.chance_where(|_, chance| chance <= own * (1.0 + TIE))
        } else {
            Chance::Never
        }
    }

    pub fn at_least(&self, count: u64) -> Chance {
        match count {
            _ if count <= self.possible.0 => Chance::Always,
            _ if count > self.possible.1 => Chance::Never,
            _ => self.chance_where(|other, _| other >= count),
        }
    }

    /// The counts that are left when each tail loses up to half of `1 − confidence`.
    pub fn central_range(&self, confidence: f64) -> (u64, u64) {
        let edge = |counts: &mut dyn Iterator<Item = (u64, f64)>| {
            let mut tail = 0.0;
            let mut inside = counts.filter(|(_, chance)| {
                tail += chance;
                tail > (1.0 - confidence) / 2.0
            });
            inside.next().map_or(self.first, |(count, _)| count)
        };
        (edge(&mut self.counts()), edge(&mut self.counts().rev()))
    }

    /// The lowest and highest counts that pass the two-sided test at a confidence level.
    pub fn accepted_range(&self, confidence: f64) -> (u64, u64) {
        let mut tail = 0.0;
        let mut rarest_first = self.chances.clone();
        rarest_first.sort_by(f64::total_cmp);
        let least = rarest_first.into_iter().find(|chance| {
            tail += chance;
            tail >= 1.0 - confidence
        });
        let mut accepted =
            self.counts().filter(|(_, chance)| Some(chance * (1.0 + TIE)) >= least).map(|(count, _)| count);
        let low = accepted.next().unwrap_or(self.first);
        (low, accepted.next_back().unwrap_or(low))
    }

    fn chance_where(&self, test: impl Fn(u64, f64) -> bool) -> Chance {
        let sum = |wanted| {
            self.counts()
                .filter(|(count, chance)| test(*count, *chance) == wanted)
                .map(|(_, chance)| chance)
                .sum::<f64>()
        };
        match (Magnitude::of(sum(true)), Magnitude::of(sum(false))) {
            (Some(yes), Some(no)) => Chance::Between { yes, no },
            (None, _) => Chance::Under(Magnitude::from_log10(-25.0)),
            (_, None) => Chance::Always,
        }
    }
}

/// Gives the lowest and highest rates at which so many misses are neither too few nor too many at this confidence.
pub fn clopper_pearson(misses: u64, swings: u64, confidence: f64) -> (f64, f64) {
    let tail = (1.0 - confidence) / 2.0;
    let lower = |count: u64| match count {
        0 => 0.0,
        _ => {
            solve(0.0, 1.0, |p| Law::binomial(swings, p, ROUGHLY_NEGLIGIBLE).at_least(count).value() >= tail)
        }
    };
    (lower(misses), 1.0 - lower(swings - misses))
}
