//! An order of functions in which each has much in common with those just before it.

use std::collections::{HashMap, VecDeque};

/// Likeness is counted in runs of this many bytes.
const RUN: usize = 6;

/// How far back a function is compared: about as far as gzip sees.
const WINDOW: usize = 30_000;

/// A run that more functions share than this is always near, whatever the order.
const MOST_SHARERS: usize = 1000;

/// Greedy: next comes the function with the greatest share of its runs in the window, rare runs counting most.
pub fn by_likeness(bodies: &[Vec<u8>]) -> Vec<usize> {
    let mut likeness = Likeness::new(bodies);
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut window, mut window_bytes) = (VecDeque::new(), 0);
    while let Some(place) = (0..left.len()).rev().max_by_key(|place| likeness.of(left[*place])) {
        let next = left.remove(place);
        order.push(next);
        window.push_back(next);
        window_bytes += bodies[next].len();
        likeness.count(next, 1);
        while window_bytes > WINDOW
            && window.len() > 1
            && let Some(oldest) = window.pop_front()
        {
            window_bytes -= bodies[oldest].len();
            likeness.count(oldest, -1);
        }
    }
    order
}

/// How much each function has in common with the window.
struct Likeness {
    /// For each function, the numbers of its different runs.
    runs: Vec<Vec<usize>>,
    /// For each run, the functions that have it.
    sharers: Vec<Vec<usize>>,
    /// For each run, how many of those are in the window.
    in_window: Vec<i64>,
    scores: Vec<i64>,
}

impl Likeness {
    fn new(bodies: &[Vec<u8>]) -> Self {
        let (mut numbers, mut sharers) = (HashMap::new(), Vec::<Vec<usize>>::new());
        let mut runs = vec![Vec::new(); bodies.len()];
        for (function, body) in bodies.iter().enumerate() {
            for run in body.windows(RUN) {
                let number = *numbers.entry(run).or_insert_with(|| {
                    sharers.push(Vec::new());
                    sharers.len() - 1
                });
                if sharers[number].last() != Some(&function) {
                    sharers[number].push(function);
                    runs[function].push(number);
                }
            }
        }
        Self { runs, in_window: vec![0; sharers.len()], sharers, scores: vec![0; bodies.len()] }
    }

    fn of(&self, function: usize) -> i64 {
        self.scores[function]
    }

    /// A function enters the window with a `change` of 1, and leaves it with −1.
    fn count(&mut self, function: usize, change: i64) {
        for &run in &self.runs[function] {
            let (sharers, was_absent) = (&self.sharers[run], self.in_window[run] == 0);
            self.in_window[run] += change;
            if sharers.len() <= MOST_SHARERS && (was_absent || self.in_window[run] == 0) {
                let worth = (1e9 / (sharers.len() as f64).sqrt()) as i64;
                for &other in sharers {
                    self.scores[other] += change * worth / self.runs[other].len() as i64;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_functions_come_together_and_none_is_lost() {
        let bodies = ["the first kind, one", "ANOTHER SORT: A", "", "the first kind, two", "ANOTHER SORT: B"];
        assert_eq!(by_likeness(&bodies.map(Vec::from)), [0, 3, 1, 4, 2]);
    }
}
