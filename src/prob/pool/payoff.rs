//! The total of a window of a sorted pool, where each kept die adds a payoff that may itself be a distribution.
//!
//! It is the method of [`super::fold`], with all the sums of a state held together. A state in which no die shows the
//! present face then stays as it is, and the ways of a choice are worked out once for all its sums.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::die::Die;
use super::fold::{ToCome, WaysToShow, alike};
use super::recipe::{DieKind, Makeup};
use crate::prob::ledger::Ledger;
use crate::prob::{Meter, Refusal, Tally, Weight, limit};

/// Looking up the state that a choice leads to takes about as long as this many operations on words.
const WORK_PER_CHOICE: usize = 100;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Placing {
    /// For each kind, the dice whose faces are still to come.
    unplaced: Vec<usize>,
    /// The dice to pass over before the window starts.
    skip: usize,
    /// The dice of the window that are still to come.
    take: usize,
}

pub(super) struct PayoffFold<'a> {
    pub kinds: &'a [DieKind],
    /// What a kept die adds to the total.
    pub payoff: &'a dyn Fn(Die) -> Tally,
    /// Whether windows count places from the lowest die, not the highest.
    pub from_lowest: bool,
    /// No total has more ways than this many bits can hold.
    pub bits: usize,
    pub meter: &'a Meter<'a>,
}

struct Progress<'a> {
    /// The ways to each sum of the dice that have been kept so far.
    states: IndexMap<Placing, Ledger, FxBuildHasher>,
    /// The same, for the rolls whose windows are full.
    totals: Ledger,
    to_come: ToCome<'a>,
    choices: WaysToShow,
    /// The payoff of none, one and more kept dice that show the present face, as far as those have been needed.
    payoffs: Vec<Tally>,
}

impl PayoffFold<'_> {
    /// The ways to each total, over makeups that each come with their window, counted from the highest die.
    pub fn total<'m>(
        &self,
        makeups: impl Iterator<Item = (&'m Makeup, Range<u64>)>,
    ) -> Result<Tally, Refusal> {
        let mut progress = Progress {
            states: IndexMap::default(),
            totals: Ledger::new(self.bits),
            to_come: ToCome::new(self.kinds),
            choices: WaysToShow::default(),
            payoffs: Vec::new(),
        };
        for (Makeup { dice, ways }, window) in makeups {
            let unplaced: Vec<_> = dice.iter().copied().map(limit::as_index).collect::<Result<_, _>>()?;
            let skip = if self.from_lowest { dice.iter().sum::<u64>() - window.end } else { window.start };
            let (skip, take) = (limit::as_index(skip)?, limit::as_index(window.end - window.start)?);
            if take == 0 {
                let free = progress.to_come.ways(Weight::ONE, unplaced);
                progress.totals.add(&[0], ways.as_words(), free.as_words());
            } else {
                let sums = progress.states.entry(Placing { unplaced, skip, take });
                sums.or_insert_with(|| Ledger::new(self.bits)).add(&[0], ways.as_words(), &[1]);
            }
        }

        let faces: Tally<Die> = self.kinds.iter().flat_map(|kind| kind.faces.iter().cloned()).collect();
        for done in 0..faces.len() {
            let face = faces[if self.from_lowest { done } else { faces.len() - 1 - done }].0;
            progress.payoffs = vec![Tally::single(0, Weight::ONE), (self.payoff)(face)];
            for group in alike(self.kinds, 0..self.kinds.len(), face, self.from_lowest) {
                progress.merge(&group)?;
                self.meter.part(done, faces.len(), || self.place(&mut progress, &group, face))?;
            }
        }
        let totals = &progress.totals;
        Ok((0..totals.len()).map(|row| (totals.key(row)[0], totals.ways.weight(row))).collect())
    }

    /// Decides how many dice show a face, of a group of kinds whose dice are all counted under its first.
    fn place(&self, progress: &mut Progress, group: &[usize], face: Die) -> Result<(), Refusal> {
        let Progress { states, totals, to_come, choices, payoffs } = progress;
        let (kind, weight) = (group[0], self.kinds[group[0]].faces.weight_of(&face));
        to_come.pass(group, weight);
        choices.prepare(weight, self.kinds[kind].is_deck, to_come.of(kind));
        let is_last_face = to_come.of(kind).is_zero();

        // A state leads to states with fewer dice. Those come first, so each is read before it is added to.
        let mut order: Vec<_> = states.keys().map(|state| state.unplaced[kind]).zip(0..).collect();
        order.retain(|(dice, _)| *dice > 0);
        order.sort_unstable();
        let mut held: f64 = states.values().map(Ledger::bytes).sum();
        let (mut sums, mut after) =
            (Ledger::new(self.bits), Placing { unplaced: Vec::new(), skip: 0, take: 0 });
        for (done, &(dice, row)) in order.iter().enumerate() {
            let (state, own) = states.get_index_mut(row).expect("states are only added at the end");
            let (skip, take) = (state.skip, state.take);
            after.unplaced.clone_from(&state.unplaced);
            std::mem::swap(own, &mut sums);
            let each = choices.ways(dice);
            while payoffs.len() <= take.min(dice.saturating_sub(skip)) {
                payoffs.push(payoffs[payoffs.len() - 1].convolve(&payoffs[1], self.meter)?);
            }
            let mut work = 0;
            for (count, ways) in
                each.iter().enumerate().take(skip + take).skip(if is_last_face { dice } else { 1 })
            {
                let kept = count.saturating_sub(skip);
                (after.unplaced[kind], after.skip, after.take) =
                    (dice - count, skip.saturating_sub(count), take - kept);
                let target = states.get_index_of(&after);
                let target =
                    target.unwrap_or_else(|| states.insert_full(after.clone(), Ledger::new(self.bits)).0);
                held -= states[target].bytes();
                work += WORK_PER_CHOICE + add_sums(&mut states[target], &sums, &payoffs[kept], ways)?;
                held += states[target].bytes();
            }
            // With this many or more the window is full, and the dice left may show any face still to come.
            if skip + take < each.len() {
                after.unplaced[kind] = 0;
                let ways =
                    to_come.ways(choices.at_least(dice, skip + take).clone(), after.unplaced.iter().copied());
                work += WORK_PER_CHOICE + add_sums(totals, &sums, &payoffs[take], &ways)?;
            }
            std::mem::swap(&mut states[row], &mut sums);
            self.meter.tick(work, done, order.len());
            self.meter.check_deadline()?;
            // A list that grows holds up to twice what it needs.
            limit::reserve(8.0 * states.len() as f64, 2.0 * (held + totals.bytes()) / states.len() as f64)?;
        }
        if is_last_face {
            states.retain(|state, _| state.unplaced[kind] == 0);
        }
        Ok(())
    }
}

impl Progress<'_> {
    /// Counts the dice of some kinds that are alike from here on under the first of them.
    fn merge(&mut self, group: &[usize]) -> Result<(), Refusal> {
        if self.states.keys().all(|state| group[1..].iter().all(|kind| state.unplaced[*kind] == 0)) {
            return Ok(());
        }
        for (mut state, sums) in std::mem::take(&mut self.states) {
            state.unplaced[group[0]] =
                group.iter().map(|kind| std::mem::take(&mut state.unplaced[*kind])).sum();
            match self.states.get_mut(&state) {
                Some(known) => drop(add_sums(known, &sums, &self.payoffs[0], &Weight::ONE)?),
                None => drop(self.states.insert(state, sums)),
            }
        }
        Ok(())
    }
}

/// Adds so many ways to each sum of one of `sums` and a payoff. Gives the work that it took.
fn add_sums(target: &mut Ledger, sums: &Ledger, payoff: &Tally, ways: &Weight) -> Result<usize, Refusal> {
    for (worth, own_ways) in payoff.iter().filter(|_| !ways.is_zero()) {
        let product = (!own_ways.is_one()).then(|| own_ways * ways);
        let factor = product.as_ref().unwrap_or(ways).as_words();
        for row in 0..sums.len() {
            let sum = sums.key(row)[0].checked_add(*worth).ok_or(Refusal::Overflow)?;
            target.add(&[sum], sums.ways.row(row), factor);
        }
    }
    Ok((sums.len() * payoff.len()).saturating_mul(16 + 2 * limit::words(ways)))
}
