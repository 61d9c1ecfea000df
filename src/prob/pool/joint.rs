//! One fold over the faces of several pools, from the highest down.
//!
//! At each face it knows how many dice of each pool show it. A pool that is made from those, by a [`View`], has a
//! number of that face too, and so can be asked about without listing any hand.

use std::ops::Range;

use dashu_base::BitTest;

use super::die::{Die, Keep, Test};
use super::fold::{WaysToShow, alike};
use super::recipe::{Makeup, Recipe};
use crate::prob::ledger::Ledger;
use crate::prob::{Comparison, Distribution, Meter, Refusal, Tally, Weight, limit};

/// A pool that follows from others, face by face.
pub(crate) enum View {
    /// One of the pools of the fold.
    Pool(usize),
    Only(Box<View>, Test),
    Without(Box<View>, Box<View>),
    /// The dice whose face shows at least so often.
    Sets(Box<View>, i64),
    Together(Vec<View>),
}

impl View {
    /// How many of its dice show a face, given how many of each pool do.
    pub fn count(&self, die: Die, counts: &[i64]) -> i64 {
        match self {
            Self::Pool(pool) => counts[*pool],
            Self::Only(view, test) => view.count(die, counts) * i64::from(test.passes(die)),
            Self::Without(view, other) => (view.count(die, counts) - other.count(die, counts)).max(0),
            Self::Sets(view, least) => {
                Some(view.count(die, counts)).filter(|count| count >= least).unwrap_or(0)
            }
            Self::Together(views) => views.iter().map(|view| view.count(die, counts)).sum(),
        }
    }
}

/// A face of the fold, and how many dice of each pool show it.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub die: Die,
    pub counts: &'a [i64],
    /// Whether the face before it in the fold is the next number up.
    pub is_adjacent: bool,
}

/// How many dice of a pool compare in some way with one die of a rival, which may be the pool itself.
#[derive(Clone, Copy)]
pub(crate) struct Against {
    pub comparison: Comparison,
    /// The rival's die, counted from 1 and from the top. `None` is its lowest.
    pub place: Option<i64>,
}

impl Against {
    /// Whether a rival always has such a die. Both pools must be [plain](Recipe::is_plain).
    pub fn suits(self, rival: &Recipe) -> bool {
        let has_enough = |makeup: &Makeup| {
            let kept = Keep::window(&rival.keeps, makeup.dice.iter().sum());
            kept.end - kept.start >= self.place.unwrap_or(1).unsigned_abs()
        };
        rival.is_plain() && rival.makeups.iter().all(has_enough)
    }

    /// Updates a note of two numbers, the first of which is the answer, given how many dice of each pool show a face.
    pub fn follow(self, note: &mut [i64], [count, rivals]: [i64; 2]) {
        let if_holds = |sign: i8, dice: i64| if self.comparison.holds(sign, 0) { dice } else { 0 };
        match self.place {
            // The working is how many of the rival's dice have been placed.
            Some(place) => {
                let sign = if note[1] == place { -1 } else { i8::from(note[1] + rivals < place) };
                (note[0], note[1]) = (note[0] + if_holds(sign, count), place.min(note[1] + rivals));
            }
            // The answer is for the rival's latest die, and the working is what it will be for any lower one.
            None => {
                note[0] =
                    if rivals > 0 { note[1] + if_holds(0, count) } else { note[0] + if_holds(-1, count) };
                note[1] += if_holds(1, count);
            }
        }
    }
}

type Observer<'a, E> = dyn FnMut(Seen, &mut [i64]) -> Result<(), E> + 'a;

/// The distribution of some notes, which start as zeros and which `observe` updates at each face. Its errors are the
/// inner ones.
pub(crate) fn fold_together<E>(
    pools: &[Recipe],
    notes: usize,
    observe: &mut Observer<E>,
    meter: &Meter,
) -> Result<Result<Distribution<Vec<i64>>, E>, Refusal> {
    let (mut all, mut kinds_of_pools) = (Recipe::of_hand(&[]), Vec::<Range<usize>>::new());
    for pool in pools {
        let first = all.kinds.len();
        all = all.beside(&pool.clone().settled(meter)?)?;
        kinds_of_pools.push(first..all.kinds.len());
    }
    // A state has the unplaced dice of each kind, then each pool's dice on the present face, and then the notes.
    let (counts, first_note, bits) =
        (all.kinds.len(), all.kinds.len() + pools.len(), all.denominator.bit_len());
    let (mut states, mut next, mut state) = (Ledger::new(bits), Ledger::new(bits), Vec::new());
    for makeup in &all.makeups {
        let dice = makeup.dice.iter().map(|dice| Ok(limit::as_index(*dice)? as i64));
        state = dice.collect::<Result<_, Refusal>>()?;
        state.resize(first_note + notes, 0);
        states.add(&state, makeup.ways.as_words(), &[1]);
    }

    let mut to_come: Vec<Weight> = all.kinds.iter().map(|kind| kind.faces.total()).collect();
    let faces: Tally<Die> = all.kinds.iter().flat_map(|kind| kind.faces.iter().cloned()).collect();
    let mut choices = WaysToShow::default();
    for (place, (die, _)) in faces.iter().enumerate().rev() {
        let is_adjacent = faces.get(place + 1).is_some_and(|(above, _)| above.face - 1 == die.face);
        let of_pool = |(pool, kinds): (usize, &Range<usize>)| {
            alike(&all.kinds, kinds.clone(), *die, false).into_iter().map(move |group| (pool, group))
        };
        let groups: Vec<_> = kinds_of_pools.iter().enumerate().flat_map(of_pool).collect();
        for (index, (pool, group)) in groups.iter().enumerate() {
            let (kind, weight) = (group[0], all.kinds[group[0]].faces.weight_of(die));
            group.iter().for_each(|kind| to_come[*kind] -= weight);
            choices.prepare(weight, all.kinds[kind].is_deck, &to_come[kind]);
            for row in 0..states.len() {
                let (before, ways) = (states.key(row), states.ways.row(row));
                let dice: i64 = group.iter().map(|kind| before[*kind]).sum();
                let (each, fewest) =
                    (choices.ways(dice as usize), if to_come[kind].is_zero() { dice } else { 0 });
                for (count, ways_to_show) in (0..).zip(each).skip(fewest as usize) {
                    state.clear();
                    state.extend_from_slice(before);
                    group.iter().for_each(|kind| state[*kind] = 0);
                    state[kind] = dice - count;
                    state[counts + pool] += count;
                    if index + 1 == groups.len() {
                        let (counts, notes) = state[counts..].split_at_mut(pools.len());
                        if let Err(error) = observe(Seen { die: *die, counts, is_adjacent }, notes) {
                            return Ok(Err(error));
                        }
                        counts.fill(0);
                    }
                    next.add(&state, ways, ways_to_show.as_words());
                }
                meter.tick(each.len() * (32 + ways.len()), faces.len() - 1 - place, faces.len());
                if row % 256 == 255 {
                    limit::reserve(1.0, 8.0 * (2.0 * next.bytes() + states.bytes()))?;
                    meter.check_deadline()?;
                }
            }
            std::mem::swap(&mut states, &mut next);
            next.clear();
        }
    }
    // Dice that were cut off have no face, and are left unplaced.
    let complete = (0..states.len()).filter(|row| states.key(*row)[..counts].iter().all(|dice| *dice == 0));
    let notes = complete.map(|row| (states.key(row)[first_note..].to_vec(), states.ways.weight(row)));
    Ok(Ok(Distribution::new(notes.collect(), all.denominator)))
}
