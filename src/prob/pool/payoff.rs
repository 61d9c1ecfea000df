//! A window of a sorted pool whose kept dice go on to roll again, so that each adds a payoff that is
//! itself a distribution. It is the method of [`super::fold`], with a whole tally of sums for each state.

use std::collections::HashMap;
use std::ops::Range;

use super::die::Die;
use super::recipe::Makeup;
use crate::prob::{Meter, Refusal, Tally, Weight, limit};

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
    /// The faces of each kind of die.
    pub kinds: &'a [&'a Tally<Die>],
    /// What a kept die adds to the total.
    pub payoffs: &'a HashMap<Die, Tally>,
    /// Whether windows count places from the lowest die, not the highest.
    pub from_lowest: bool,
}

impl PayoffFold<'_> {
    /// The ways to each total, over makeups that each come with their window.
    pub fn total(&self, makeups: Vec<(Makeup, Range<u64>)>, meter: &Meter) -> Result<Tally, Refusal> {
        let mut states = HashMap::<Placing, Tally>::new();
        for (Makeup { dice, ways }, window) in makeups {
            let unplaced = dice.into_iter().map(limit::as_index).collect::<Result<_, _>>()?;
            let (skip, take) = (limit::as_index(window.start)?, limit::as_index(window.end - window.start)?);
            add(states.entry(Placing { unplaced, skip, take }).or_default(), Tally::single(0, ways));
        }

        let faces = self.faces();
        let mut to_come: Vec<_> = self.kinds.iter().map(|kind| kind.total()).collect();
        let mut totals = Tally::default();
        for (done, &(die, kind, weight)) in faces.iter().enumerate() {
            to_come[kind] -= weight;
            let mut kept_sums = vec![Tally::single(0, Weight::ONE)];
            let mut next = HashMap::<Placing, Tally>::new();
            for (state, sums) in states {
                let dice = state.unplaced[kind];
                let mut filling = Weight::ZERO;
                let mut ways = Weight::ONE;
                for count in 0..=dice {
                    if count > 0 {
                        ways = ways * weight * (dice - count + 1) / count;
                    }
                    if count < dice && to_come[kind].is_zero() {
                        continue;
                    }
                    let kept = count.saturating_sub(state.skip).min(state.take);
                    while kept_sums.len() <= kept {
                        kept_sums.push(kept_sums[kept_sums.len() - 1].convolve(&self.payoffs[&die], meter)?);
                    }
                    let mut after = Placing {
                        skip: state.skip.saturating_sub(count),
                        take: state.take - kept,
                        ..state.clone()
                    };
                    after.unplaced[kind] -= count;
                    if after.take == 0 {
                        // The window is full, so the dice left may show any face still to come.
                        let free = to_come.iter().zip(&after.unplaced).map(|(faces, dice)| faces.pow(*dice));
                        filling += free.product::<Weight>() * &ways;
                    } else {
                        let placed = kept_sums[kept].clone().scaled(&ways);
                        add(next.entry(after).or_default(), sums.convolve(&placed, &Meter::silent())?);
                    }
                    meter.tick(sums.len().saturating_mul(8 + limit::words(&ways)), done, faces.len());
                }
                meter.afford(0.0)?;
                if !filling.is_zero() {
                    add(&mut totals, sums.convolve(&kept_sums[state.take].clone().scaled(&filling), meter)?);
                }
            }
            let widest = next.values().flat_map(|sums| sums.last()).map(|(_, ways)| limit::words(ways)).max();
            limit::reserve(
                next.values().map(|sums| sums.len() as f64).sum(),
                64.0 * widest.unwrap_or(0) as f64,
            )?;
            states = next;
        }
        Ok(totals)
    }

    /// Every face of every kind, in the order that places are counted in.
    fn faces(&self) -> Vec<(Die, usize, &Weight)> {
        let kinds = self.kinds.iter().enumerate();
        let faces =
            kinds.flat_map(|(kind, faces)| faces.iter().map(move |(die, weight)| (*die, kind, weight)));
        let mut faces: Vec<_> = faces.collect();
        faces.sort_by_key(|(die, ..)| *die);
        if !self.from_lowest {
            faces.reverse();
        }
        faces
    }
}

fn add(sums: &mut Tally, more: Tally) {
    *sums = std::mem::take(sums).merged(more);
}
