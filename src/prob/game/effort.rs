//! How much work a stage of a game may take.

use std::cell::Cell;

use crate::prob::{MAX_WORK, Meter, Precision, Refusal};

/// A game stays exact while it takes no more operations on words than this, which is about a second.
const CHEAP: f64 = 1e9;

/// Where rounding may save any real time, it stays exact for only this many.
const QUICK: f64 = 6e7;

/// A result that is cut anyway loses little by being rounded too, so it gets only this share of those.
const SHARE_IF_CUT: f64 = 1.0 / 16.0;

/// An attempt is given up early if this share of its allowance shows that the whole would be far over.
const SHARE_TO_JUDGE_PACE: f64 = 1.0 / 32.0;

pub(super) struct Effort<'a> {
    meter: &'a Meter<'a>,
    most: f64,
    spent: Cell<f64>,
    /// How many of how many states are done.
    progress: Cell<(usize, usize)>,
}

impl<'a> Effort<'a> {
    pub fn full(meter: &'a Meter<'a>) -> Self {
        Self { meter, most: MAX_WORK, spent: Cell::new(0.0), progress: Cell::new((0, 1)) }
    }

    /// What an exact attempt may take before the game is rounded instead.
    pub fn to_stay_exact(precision: Precision, is_cut: bool, meter: &'a Meter<'a>) -> Self {
        let most = match precision {
            Precision::Exact => MAX_WORK,
            Precision::Usual => CHEAP,
            Precision::Rounded => QUICK * if is_cut { SHARE_IF_CUT } else { 1.0 },
        };
        Self { most, ..Self::full(meter) }
    }

    /// A full allowance on the same meter.
    pub fn renewed(&self) -> Self {
        Self::full(self.meter)
    }

    pub fn spend(&self, work: usize) -> Result<(), Refusal> {
        let (spent, (done, count)) = (self.spent.get() + work as f64, self.progress.get());
        self.spent.set(spent);
        self.meter.tick(work, done, count);
        if spent > self.most {
            Err(Refusal::TooSlow { work: spent })
        } else {
            self.meter.afford_so_far(spent)
        }
    }

    /// Notes that so many states are done. Weights only grow, so the pace so far is the best that can be hoped for.
    pub fn reach(&self, done: usize, count: usize) -> Result<(), Refusal> {
        self.progress.set((done, count));
        let (spent, has_a_pace) = (self.spent.get(), done >= 1000);
        let work = spent * count as f64 / done as f64;
        let is_hopeless = has_a_pace && spent > self.most * SHARE_TO_JUDGE_PACE && work > self.most;
        if is_hopeless { Err(Refusal::TooSlow { work }) } else { Ok(()) }
    }
}
