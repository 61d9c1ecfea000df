//! What the engine refuses to do, and how it reports on long work.

use std::cell::{Cell, RefCell};

use dashu_base::BitTest;

pub(super) use super::memory::most_bytes;
use super::{Magnitude, Weight, memory};

/// The largest result the engine will try to hold: 1 GiB.
pub const MAX_BYTES: f64 = (1u64 << 30) as f64;

/// The most operations on 64-bit words that one step may be estimated to take: a quarter of an hour or more.
pub const MAX_WORK: f64 = 1e12;

/// Where rounding is allowed, a step whose exact result would take more than this is rounded.
pub(crate) const BYTES_WORTH_ROUNDING: f64 = 16e6;

/// The same for a result that takes products of long weights, which are far slower for their size.
pub(crate) const BYTES_OF_PRODUCTS_WORTH_ROUNDING: f64 = 4e5;

/// An outcome and the header of its weight.
const BYTES_PER_OUTCOME: f64 = 32.0;

/// Word operations between two progress reports: a few milliseconds.
const WORK_PER_REPORT: u64 = 1 << 20;

/// A shorter run says too little about the rest: some tens of milliseconds.
const WORK_TO_JUDGE_PACE: u64 = 20_000_000;

/// Why a calculation was not carried out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The estimated size of the result passes [`MAX_BYTES`].
    TooLarge { bytes: f64 },
    /// The estimated work passes [`MAX_WORK`].
    TooSlow { work: f64 },
    /// An outcome does not fit in 64 bits.
    Overflow,
    /// Rerolls or explosions would go on for ever.
    Endless,
}

/// The memory taken by so many outcomes with weights of so many bits.
pub(crate) fn bytes(outcomes: f64, bits: f64) -> f64 {
    outcomes * (BYTES_PER_OUTCOME + bits / 8.0)
}

/// Refuses a step before it is taken if its result would be too large.
pub fn reserve(outcomes: f64, bits: f64) -> Result<(), Refusal> {
    let bytes = bytes(outcomes, bits);
    if bytes <= most_bytes() { Ok(()) } else { Err(too_large(bytes)) }
}

pub(crate) fn too_large(bytes: f64) -> Refusal {
    if bytes <= MAX_BYTES {
        memory::note_shortage();
    }
    Refusal::TooLarge { bytes }
}

/// A count of dice as an index. Only a count whose weights would be too large anyway fails.
pub(super) fn as_index(count: u64) -> Result<usize, Refusal> {
    u32::try_from(count).map(|count| count as usize).map_err(|_| Refusal::TooLarge { bytes: count as f64 })
}

/// The bits that a weight adds to a product: its logarithm, which is 0 for a weight of 1.
pub(crate) fn bits(weight: &Weight) -> f64 {
    Magnitude::ratio(weight, &Weight::ONE).map_or(0.0, |size| size.log10() * std::f64::consts::LOG2_10)
}

/// The machine words in a weight, as a measure of the work done on it.
pub(super) fn words(weight: &Weight) -> usize {
    weight.bit_len() / 64 + 1
}

/// Counts the work done, and now and then tells a listener how far it has got.
pub struct Meter<'a> {
    work: Cell<u64>,
    budget: f64,
    /// The work at which a trial is given up, and whether it has been.
    deadline: Cell<f64>,
    has_given_up: Cell<bool>,
    /// The steps under way, each within the one before.
    parts: RefCell<Vec<Part>>,
    listener: &'a dyn Fn(f32),
}

/// Part number `done` of a step that has `count` parts.
struct Part {
    done: usize,
    count: usize,
    work_before: u64,
}

impl Part {
    /// The finished share of the step, given that of this part.
    fn share(&self, own: f64) -> f64 {
        (self.done as f64 + own) / self.count.max(1) as f64
    }
}

impl<'a> Meter<'a> {
    /// The listener is given the finished share of the work, from 0 to 1.
    pub fn new(listener: &'a dyn Fn(f32)) -> Self {
        Self {
            work: Cell::new(0),
            budget: MAX_WORK,
            deadline: Cell::new(f64::INFINITY),
            has_given_up: Cell::new(false),
            parts: RefCell::default(),
            listener,
        }
    }

    /// For work that is only worth doing if it is quick. The loops that can run longest look at the budget.
    pub fn with_budget(self, budget: f64) -> Self {
        Self { budget, ..self }
    }

    /// Refuses a step that would take so much work, if that is more than the budget.
    pub fn afford(&self, work: f64) -> Result<(), Refusal> {
        let is_late = work <= self.budget && self.work() as f64 + work > self.deadline.get();
        self.has_given_up.set(self.has_given_up.get() || is_late);
        if work <= self.budget && !self.has_given_up.get() { Ok(()) } else { Err(Refusal::TooSlow { work }) }
    }

    /// Refuses to go on if a trial has run out of work.
    pub(crate) fn check_deadline(&self) -> Result<(), Refusal> {
        self.afford(0.0)
    }

    /// The same as [`Self::afford`], for a step that has already taken so much work.
    pub(crate) fn afford_so_far(&self, work: f64) -> Result<(), Refusal> {
        self.afford(if work <= self.budget { 0.0 } else { work })
    }

    /// Runs a task, unless it turns out to take more than so much work.
    pub(crate) fn trial<T>(&self, work: f64, task: impl FnOnce() -> T) -> Option<T> {
        self.deadline.set(self.work() as f64 + work);
        let result = task();
        self.deadline.set(f64::INFINITY);
        (!self.has_given_up.replace(false)).then_some(result)
    }

    pub fn silent() -> Meter<'static> {
        Meter::new(&|_| {})
    }

    /// Roughly the word operations carried out so far. Unlike time, it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Runs part number `done` of a step with `count` parts, so that its own progress counts toward the step's.
    pub fn part<T>(&self, done: usize, count: usize, task: impl FnOnce() -> T) -> T {
        self.parts.borrow_mut().push(Part { done, count, work_before: self.work() });
        let result = task();
        self.parts.borrow_mut().pop();
        result
    }

    /// Runs part number `done` of a step with `count` parts, on a meter of its own. The limit on work then applies to
    /// each part, and not to all of them together.
    pub fn task<T>(&self, done: usize, count: usize, task: impl FnOnce(&Meter) -> T) -> T {
        let listener = |share: f32| self.report(share.into());
        let own = Meter::new(&listener);
        let result = self.part(done, count, || task(&own));
        self.tick(own.work().try_into().unwrap_or(usize::MAX), done + 1, count);
        result
    }

    /// Refuses to go on with a step that started at `work_before` and has finished `done` of its `count`
    /// parts, if at the pace so far it, or any step around it, would pass [`MAX_WORK`].
    pub fn keep_pace(&self, work_before: u64, done: usize, count: usize) -> Result<(), Refusal> {
        let project = |work_before: u64, parts: f64| match self.work() - work_before {
            work if work < WORK_TO_JUDGE_PACE => self.check_deadline(),
            work => self.afford(work as f64 * parts),
        };
        let mut share = done as f64 / count as f64;
        project(work_before, 1.0 / share)?;
        self.parts.borrow().iter().rev().try_for_each(|part| {
            project(part.work_before, (part.count - part.done) as f64 / share)?;
            share = part.share(share);
            Ok(())
        })
    }

    /// Records `work` for part number `done` of a step with `count` parts.
    pub fn tick(&self, work: usize, done: usize, count: usize) {
        let before = self.work.get();
        let after = before.saturating_add(work as u64);
        self.work.set(after);
        if before / WORK_PER_REPORT != after / WORK_PER_REPORT {
            self.report(done as f64 / count.max(1) as f64);
        }
    }

    fn report(&self, share: f64) {
        (self.listener)(self.parts.borrow().iter().rfold(share, |share, part| part.share(share)) as f32);
    }
}
