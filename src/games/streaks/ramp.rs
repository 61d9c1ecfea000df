//! The ramp: an event's chance on the n-th try since the last one is `C·n`. The constant is
//! irrational, so these figures are floats, each a sum of positive terms.

use crate::prob::{Chance, solve};

#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    pub constant: f64,
    /// Whether the event is a miss, rather than a hit.
    pub of_misses: bool,
    /// The long-run share of events.
    rate: f64,
}

impl Ramp {
    pub(super) fn new(miss: f64, of_misses: bool) -> Self {
        let rate = if of_misses { miss } else { 1.0 - miss };
        let with = |constant| Self { constant, of_misses, rate };
        let rate_with =
            |constant| 1.0 / with(constant).survivals().take_while(|survival| *survival > 1e-18).sum::<f64>();
        // The constant is between the square of the rate and the rate itself.
        with(solve(rate * rate, rate, |constant| rate_with(constant) >= rate))
    }

    /// The chance of the event after `since` tries without it.
    pub fn hazard(self, since: usize) -> f64 {
        (self.constant * (since + 1) as f64).min(1.0)
    }

    /// The chance of 0, 1, 2… tries in a row without the event, from a fresh start.
    fn survivals(self) -> impl Iterator<Item = f64> {
        (0..).scan(1.0, move |survival, since| {
            Some(std::mem::replace(survival, *survival * (1.0 - self.hazard(since))))
        })
    }

    /// The chance of each number of misses in a window, from a fresh start or from a random point.
    pub fn window(self, swings: usize, is_fresh: bool) -> Vec<f64> {
        let survivals: Vec<_> = self.survivals().take(swings + 1).collect();
        let gap = |tries: usize| survivals[tries - 1] * self.hazard(tries - 1);
        // From a random point, the first event is at try t in proportion to the gaps that last that long.
        let first = |tries: usize| if is_fresh { gap(tries) } else { self.rate * survivals[tries - 1] };
        let longer_gaps =
            self.survivals().skip(swings).take_while(|survival| *survival > 1e-18 * survivals[swings]);
        let mut chances =
            vec![if is_fresh { survivals[swings] } else { self.rate * longer_gaps.sum::<f64>() }];

        // `at[t]` is the chance that the latest event so far falls on try t.
        let mut at: Vec<_> = (0..=swings).map(|tries| if tries == 0 { 0.0 } else { first(tries) }).collect();
        for _ in 0..swings {
            chances.push((1..=swings).map(|tries| at[tries] * survivals[swings - tries]).sum());
            at = (0..=swings)
                .map(|tries| (1..tries).map(|before| at[before] * gap(tries - before)).sum())
                .collect();
        }
        if !self.of_misses {
            chances.reverse();
        }
        chances
    }

    pub(super) fn by_position(self, swings: usize) -> Vec<f64> {
        let mut since = vec![1.0];
        let next = |_| {
            let event = self.step(&mut since);
            since[0] = event;
            if self.of_misses { event } else { 1.0 - event }
        };
        (0..swings).map(next).collect()
    }

    /// Moves the chances of each count of tries on by one try, and takes out the chance of the event.
    fn step(self, since: &mut Vec<f64>) -> f64 {
        let event = since.iter().enumerate().map(|(tries, chance)| chance * self.hazard(tries)).sum();
        for (tries, chance) in since.iter_mut().enumerate() {
            *chance *= 1.0 - self.hazard(tries);
        }
        since.pop_if(|chance| *chance == 0.0);
        since.insert(0, 0.0);
        event
    }

    pub(super) fn run_within(self, run: usize, swings: usize) -> Chance {
        let (mut since, mut done) = (vec![1.0], 0.0);
        // Where misses ramp, these are the chances of having just had 1, 2… of them in a row.
        let mut streaks = vec![0.0; if self.of_misses { run } else { 0 }];
        for _ in 0..swings {
            let event = self.step(&mut since);
            if self.of_misses {
                since.resize(since.len().max(2), 0.0);
                since[1] += streaks.iter().sum::<f64>() * (1.0 - self.constant);
                streaks.rotate_right(1);
                for chance in &mut streaks {
                    *chance *= self.constant;
                }
                streaks[0] = event;
                done += std::mem::take(&mut streaks[run - 1]);
            } else {
                since[0] = event;
                done += since.drain(run.min(since.len())..).sum::<f64>();
            }
        }
        let is_forced = self.of_misses && run == 1 && self.hazard(swings - 1) == 1.0;
        if is_forced { Chance::Always } else { Chance::uncertain(done, since.iter().chain(&streaks).sum()) }
    }

    /// Gives the most misses that can come in a row. Hits that ramp become certain in the end, but misses that ramp
    /// have no limit.
    pub(super) fn longest_run(self) -> Option<usize> {
        (!self.of_misses).then(|| (1.0 / self.constant).ceil() as usize - 1)
    }
}
