//! A seeded random search, for ranges too wide to try whole.

use super::design::{Brief, FoundRing};
use super::exhaust::Histogram;
use crate::prob::Meter;
use crate::prob::random::{Generator, Randomness};

const RESTARTS: usize = 24;

/// The machine steps allowed for each restart; the whole search takes a few seconds.
const WORK_PER_RESTART: usize = 12_000_000;

#[derive(Clone)]
struct TrialDie {
    faces: Vec<usize>,
    single: Histogram,
    /// The totals of two of this die, which are kept only if the brief asks for a reversal.
    double: Option<Histogram>,
}

struct Search {
    brief: Brief,
    values: usize,
    generator: Generator,
}

/// Looks for rings that are better than `best`, and returns the best of all.
pub(super) fn improve(
    brief: Brief,
    values: usize,
    mut best: Option<FoundRing>,
    ceiling: usize,
    meter: &Meter,
) -> Option<FoundRing> {
    let mut search = Search { brief, values, generator: Generator::new(0) };
    let work_per_move =
        60 + 3 * values + if brief.reverses { 6 * values + 2 * brief.faces.pow(2) } else { 0 };
    let moves = WORK_PER_RESTART / work_per_move;
    let floor = best.as_ref().map_or(1, |ring| ring.weakest + 1);
    best = (floor..=ceiling).rev().find_map(|goal| search.staircase(goal)).or(best);
    for restart in 0..RESTARTS {
        // Every other restart begins from the best so far, spread over the whole range.
        let mut dice: Vec<_> = match best.as_ref().filter(|_| restart % 2 == 0) {
            Some(ring) => {
                let stretch = (values - 1) / ring.dice.iter().flatten().copied().max().unwrap_or(1).max(1);
                ring.dice
                    .iter()
                    .map(|faces| search.die(faces.iter().map(|face| face * stretch).collect()))
                    .collect()
            }
            None => vec![search.die(vec![values / 2; brief.faces]); brief.dice],
        };
        for step in 0..moves {
            let goal = best.as_ref().map_or(1, |ring| ring.weakest + 1);
            if goal > ceiling {
                return best;
            }
            let heat = 0.15 + 0.12 * brief.faces as f64 * (1.0 - step as f64 / moves as f64);
            if search.try_move(&mut dice, goal, heat) {
                best = search.ring(&dice, goal).or(best);
            }
            meter.tick(work_per_move, restart * moves + step, RESTARTS * moves);
        }
    }
    best
}

impl Search {
    fn die(&self, faces: Vec<usize>) -> TrialDie {
        let double = self.brief.reverses.then(|| Histogram::doubled(&faces, self.values));
        TrialDie { single: Histogram::of(&faces, self.values), double, faces }
    }

    /// Builds a ring of two-valued dice, each with as few high faces as lets it beat the one before. Where the brief
    /// asks for nothing more, these are very hard to improve on.
    fn staircase(&self, goal: usize) -> Option<FoundRing> {
        let Brief { dice, faces, equal_means, .. } = self.brief;
        let next = |high: &usize| {
            Some((faces * faces - goal).checked_div(*high).map_or(0, |low| faces.saturating_sub(low)))
        };
        let highs = std::iter::successors(Some(goal.div_ceil(faces)), next).take(dice).enumerate();
        let steps: Vec<Vec<_>> = highs
            .map(|(step, high)| {
                (0..faces).map(|face| if face < faces - high { step } else { step + dice }).collect()
            })
            .collect();
        let fits = !equal_means && steps.iter().flatten().all(|face| *face < self.values);
        fits.then(|| {
            self.ring(&steps.into_iter().rev().map(|faces| self.die(faces)).collect::<Vec<_>>(), goal)
        })?
    }

    fn below(&mut self, bound: usize) -> usize {
        self.generator.below(bound as u64) as usize
    }

    /// How far a link is from winning `goal` times while meeting the brief.
    fn shortfall(&self, a: &TrialDie, b: &TrialDie, goal: usize) -> f64 {
        let (wins, losses) = a.single.against(&b.single);
        let unreversed = a.double.as_ref().zip(b.double.as_ref()).map_or(0, |(a, b)| {
            let (wins, losses) = a.against(b);
            (wins + 1).saturating_sub(losses)
        });
        goal.max(losses + 1).saturating_sub(wins) as f64 + unreversed as f64 / self.brief.faces.pow(2) as f64
    }

    /// Changes one die by the Metropolis rule, and says whether both of its links now meet the goal.
    fn try_move(&mut self, dice: &mut [TrialDie], goal: usize, heat: f64) -> bool {
        let which = self.below(dice.len());
        let mut faces = dice[which].faces.clone();
        let (face, value) = (self.below(faces.len()), self.below(self.values));
        let old = std::mem::replace(&mut faces[face], value);
        if self.brief.equal_means {
            let other = self.below(faces.len());
            let Some(balancing) =
                (faces[other] + old).checked_sub(value).filter(|value| *value < self.values)
            else {
                return false;
            };
            faces[other] = balancing;
        }
        let changed = self.die(faces);
        let (before, after) = (&dice[(which + dice.len() - 1) % dice.len()], &dice[(which + 1) % dice.len()]);
        let cost = |die: &TrialDie| self.shortfall(before, die, goal) + self.shortfall(die, after, goal);
        let (old_cost, new_cost) = (cost(&dice[which]), cost(&changed));
        if new_cost > old_cost
            && self.below(1 << 20) as f64 >= ((old_cost - new_cost) / heat).exp() * f64::from(1 << 20)
        {
            return false;
        }
        dice[which] = changed;
        new_cost == 0.0
    }

    fn ring(&self, dice: &[TrialDie], goal: usize) -> Option<FoundRing> {
        let links = || dice.iter().zip(dice.iter().cycle().skip(1));
        let weakest = links()
            .map(|(a, b)| (self.shortfall(a, b, goal) == 0.0).then(|| a.single.against(&b.single).0))
            .min()??;
        let mut dice: Vec<_> = dice.iter().map(|die| die.faces.clone()).collect();
        for faces in &mut dice {
            faces.sort_unstable();
        }
        Some(FoundRing { dice, weakest })
    }
}
