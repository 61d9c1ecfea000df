//! Rerolls and explosions on piles. New dice are brought one at a time, so that equal piles merge early.

use dashu_base::BitTest;

use super::{Pile, Piles, WORK_PER_PILE, Ways, add, count_of, size};
use crate::prob::pool::{Die, Rolling};
use crate::prob::power::raise;
use crate::prob::{Refusal, Weight, limit};

/// A pile is only dropped if its chance is this many bits below what may be cut off in all.
const BITS_OF_A_TRICKLE: f64 = 10.0;

/// A modifier that brings a new die for each that it picks.
pub(super) struct Bringing<'a> {
    pub picks: &'a dyn Fn(Die) -> bool,
    pub rolling: Rolling,
    /// Whether a picked die leaves the pool.
    pub replaces: bool,
    /// What a new die loses, once it has been picked or passed over.
    pub penalty: i64,
}

/// How far dice with no limit are followed.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// About `2^-bits` may be cut off.
    pub bits: u32,
    /// The dice that the pool starts with.
    pub dice: u64,
    /// So many extra rolls are followed however unlikely they are, so that an end of the total with a limit reaches it.
    pub floor: u64,
}

/// What one new die can turn out to be: its pile, how many of those dice are picked, and its ways.
type Newcomer = (Pile, u64, Weight);

impl Piles<'_> {
    /// `new` is what a new die is, or has become under earlier modifiers. A cap that leaves some picked dice must find only one kind of them.
    pub(super) fn bring(&mut self, bringing: &Bringing, new: &Self, horizon: Horizon) -> Result<(), Refusal> {
        let Bringing { picks, rolling, replaces, .. } = *bringing;
        self.settle()?;
        self.split(picks)?;
        let (cap, picked) = (rolling.cap.unwrap_or(u64::MAX), self.picked(picks));
        // Each pile has the new dice that are due, and how many more may come due.
        let mut going = Ways::<(Pile, u64, u64)>::default();
        for (mut pile, mut ways) in std::mem::take(&mut self.piles) {
            let owed = count_of(&pile, &picked).min(cap);
            if replaces {
                ways *= self.take_out(&mut pile, |kind| picked[kind], owed)?;
            }
            *going
                .entry((pile, owed, if rolling.again { spare_after(cap, owed) } else { 0 }))
                .or_default() += ways;
        }
        let newcomers = self.newcomers(bringing, new)?;
        let can_grow = newcomers.iter().any(|(pile, ..)| size(pile) > 1);
        let is_endless = rolling == Rolling::AGAIN;
        let most_owed = going.keys().map(|(_, owed, _)| *owed).max().unwrap_or(0);
        let (picked, mut finished, work_before) = (self.picked(picks), Vec::new(), self.meter.work());
        for rolls in 0.. {
            let sizes: Vec<_> = self.kinds.iter().map(|faces| limit::bits(&faces.total())).collect();
            let least = self.denominator.bit_len() as f64 - f64::from(horizon.bits) - BITS_OF_A_TRICKLE;
            let mut next = Ways::default();
            self.meter.tick(
                going.len() * newcomers.len() * (WORK_PER_PILE + limit::words(&self.denominator)),
                0,
                1,
            );
            self.meter.keep_pace(work_before, 1, 1)?;
            for ((pile, owed, spare), ways) in going {
                // The dice that are due will make it larger still.
                let is_far = size(&pile) + owed > 2 * horizon.dice + horizon.floor
                    || rolls > most_owed + horizon.floor;
                let faces = || pile.iter().map(|(kind, dice)| sizes[*kind] * *dice as f64).sum::<f64>();
                if (is_endless || can_grow) && is_far && ways.bit_len() as f64 + faces() < least {
                    continue;
                }
                if owed == 0 {
                    finished.push((pile, ways, rolls));
                    continue;
                }
                for (dice, met, more) in &newcomers {
                    let (mut dice, mut ways, due) = (dice.clone(), &ways * more, spare.min(*met));
                    if replaces && due > 0 {
                        ways *= self.take_out(&mut dice, |kind| picked[kind], due)?;
                    }
                    pile.iter().for_each(|(kind, count)| add(&mut dice, *kind, *count));
                    *next.entry((dice, owed - 1 + due, spare_after(spare, due))).or_default() += ways;
                }
                self.reserve(next.len() + finished.len())?;
            }
            if next.is_empty() {
                return self.gather(finished, rolls, &new.denominator);
            }
            self.denominator *= &new.denominator;
            going = next;
        }
        unreachable!("the piles run out, or else the memory does")
    }

    /// Adds the plain dice that are due to each pile. They take the places of its lowest dice, or of its highest, if
    /// `are_lowest` says which.
    pub(super) fn bring_by_place(
        &mut self,
        due: &dyn Fn(&Pile) -> u64,
        are_lowest: Option<bool>,
        new: &Self,
    ) -> Result<(), Refusal> {
        let ((kind, _), most) =
            (self.kind(new.kinds[0].clone()), self.piles.keys().map(due).max().unwrap_or(0));
        self.denominator *= raise(&new.denominator, most)?;
        self.change(|piles, pile| {
            let count = due(&pile);
            let ways = raise(&new.piles[0], count)? * raise(&new.denominator, most - count)?;
            let left = size(&pile) - are_lowest.map_or(0, |_| count);
            let mut all = piles.best(pile, left, are_lowest == Some(true))?;
            for (pile, own) in &mut all {
                add(pile, kind, count);
                *own *= &ways;
            }
            Ok(all)
        })
    }

    /// The piles of a new die, in the kinds of this pool.
    fn newcomers(&mut self, bringing: &Bringing, new: &Self) -> Result<Vec<Newcomer>, Refusal> {
        let mut new = new.clone();
        if bringing.rolling.again {
            new.split(bringing.picks)?;
        }
        let (picked, mut newcomers) = (new.picked(bringing.picks), Vec::new());
        for (theirs, ways) in new.piles {
            let (mut pile, mut met) = (Pile::new(), 0);
            for (kind, dice) in theirs {
                let faces =
                    new.kinds[kind].clone().try_map(|die| die.absorb(Die::showing(0), bringing.penalty))?;
                add(&mut pile, self.kind(faces).0, dice);
                met += if picked[kind] { dice } else { 0 };
            }
            newcomers.push((pile, met, ways));
        }
        Ok(newcomers)
    }

    /// Takes in the piles that were finished after each number of rolls. The later rolls may show anything.
    fn gather(
        &mut self,
        finished: Vec<(Pile, Weight, u64)>,
        mut rolls: u64,
        sides: &Weight,
    ) -> Result<(), Refusal> {
        let mut unrolled = Weight::ONE;
        for (pile, ways, own) in finished.into_iter().rev() {
            unrolled *= raise(sides, std::mem::replace(&mut rolls, own) - own)?;
            *self.piles.entry(pile).or_default() += ways * &unrolled;
        }
        Ok(())
    }
}

/// Where there is no cap, piles that have used different numbers of rolls can still merge.
fn spare_after(spare: u64, used: u64) -> u64 {
    if spare == u64::MAX { spare } else { spare - used }
}
