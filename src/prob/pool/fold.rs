//! A fold over the faces of a pool, from the highest down: "this face came up `c` times".
//!
//! Rolls that have the same dice left and the same notes are merged, so sorted rolls are never listed and
//! the cost is polynomial. The method is from Liu, "Icepool: Efficient Computation of Dice Pool
//! Probabilities", AIIDE 2022.

use dashu_base::BitTest;

use super::die::{Die, Keep};
use super::effect::changed;
use super::recipe::{DieKind, Recipe};
use crate::prob::ledger::Ledger;
use crate::prob::{Distribution, Meter, Refusal, Tally, Weight, binomial, limit};

/// The kept dice that show one face.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    pub die: Die,
    pub count: i64,
    /// Whether they belong to the second pool.
    pub is_rival: bool,
    /// For each pool, how many kept dice are still to come.
    pub lower: [i64; 2],
    /// Whether the face before it in the fold is the next number up.
    pub is_adjacent: bool,
}

/// Updates the notes at the end of a state. `None` is an overflow.
pub(super) trait Observe: Fn(&mut Vec<i64>, Showing) -> Option<()> {}

impl<F: Fn(&mut Vec<i64>, Showing) -> Option<()>> Observe for F {}

// A state is a list of numbers. For each pool it has the dice to pass over and the kept dice still to
// come; then the first pool's kept dice on the present face; for each kind its unplaced dice; and the notes.
const SKIP: usize = 0;
const TAKE: usize = 2;
const HERE: usize = 4;
const UNPLACED: usize = 5;

/// The distribution of the notes, which start as so many zeros.
pub(super) fn fold(
    pools: [&Recipe; 2],
    notes: usize,
    observe: impl Observe,
    meter: &Meter,
) -> Result<Distribution<Vec<i64>>, Refusal> {
    let (both, own_kinds) = (pools[0].clone().beside(pools[1])?, pools[0].kinds.len());
    let bits = both.denominator.bit_len();
    let mut fold = Fold {
        kinds: &both.kinds,
        to_come: ToCome::new(&both.kinds),
        states: Ledger::new(bits),
        next: Ledger::new(bits),
        finished: Ledger::new(bits),
        choices: WaysToShow::default(),
        observe,
        meter,
    };
    for makeup in &both.makeups {
        let mut state = vec![0; UNPLACED];
        for (side, dice) in <[_; 2]>::from(makeup.dice.split_at(own_kinds)).into_iter().enumerate() {
            let size = limit::as_index(dice.iter().sum())? as u64;
            let window = Keep::window(&pools[side].keeps, size);
            state[SKIP + side] = window.start as i64;
            state[TAKE + side] = (window.end - window.start) as i64;
        }
        state.extend(makeup.dice.iter().map(|dice| *dice as i64).chain(vec![0; notes]));
        fold.states.add(&state, makeup.ways.as_words(), &[1]);
    }

    let faces: Tally<Die> = both.kinds.iter().flat_map(|kind| kind.faces.iter().cloned()).collect();
    for done in 0..faces.len() {
        let place = faces.len() - 1 - done;
        let face = faces[place].0;
        let showing = Showing {
            die: changed(&pools[0].changes, face),
            count: 0,
            is_rival: false,
            lower: [0, 0],
            is_adjacent: faces.get(place + 1).is_some_and(|(above, _)| above.face - 1 == face.face),
        };
        for (is_rival, kinds) in [(true, own_kinds..both.kinds.len()), (false, 0..own_kinds)] {
            let groups = alike(&both.kinds, kinds, face, false);
            for (index, group) in groups.iter().enumerate() {
                let is_last = is_rival || index + 1 == groups.len();
                meter.part(done, faces.len(), || {
                    fold.place(group, face, Showing { is_rival, ..showing }, is_last)
                })?;
            }
        }
    }
    // Only a first pool with no dice at all has states left that are complete.
    let Fold { states, mut finished, .. } = fold;
    for row in 0..states.len() {
        let (unplaced, notes) = states.key(row)[UNPLACED..].split_at(both.kinds.len());
        if unplaced.iter().all(|dice| *dice == 0) {
            finished.add(notes, states.ways.row(row), &[1]);
        }
    }
    let notes = (0..finished.len()).map(|row| (finished.key(row).to_vec(), finished.ways.weight(row)));
    Ok(Distribution::new(notes.collect(), both.denominator))
}

/// The kinds that have a face, in groups whose faces are the same from there on: below 9, a d12 is a d8.
pub(super) fn alike(
    kinds: &[DieKind],
    among: std::ops::Range<usize>,
    face: Die,
    from_lowest: bool,
) -> Vec<Vec<usize>> {
    let rest = |kind: usize| {
        let faces = &kinds[kind].faces;
        let place = faces.binary_search_by(|(die, _)| die.cmp(&face)).ok()?;
        Some(if from_lowest { &faces[place..] } else { &faces[..=place] })
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for kind in among.filter(|kind| rest(*kind).is_some()) {
        let is_alike =
            |other: usize| !kinds[kind].is_deck && !kinds[other].is_deck && rest(kind) == rest(other);
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(kind),
            None => groups.push(vec![kind]),
        }
    }
    groups
}

struct Fold<'a, O> {
    kinds: &'a [DieKind],
    to_come: ToCome<'a>,
    states: Ledger,
    next: Ledger,
    /// The ways to each list of notes, among the rolls whose kept dice have all been placed.
    finished: Ledger,
    choices: WaysToShow,
    observe: O,
    meter: &'a Meter<'a>,
}

impl<O: Observe> Fold<'_, O> {
    /// Decides how many dice of a group of kinds show a face. After the last group, the notes are updated.
    fn place(&mut self, group: &[usize], face: Die, showing: Showing, is_last: bool) -> Result<(), Refusal> {
        let Self { kinds, to_come, states, next, finished, choices, observe, meter } = self;
        let (kind, side) = (group[0], usize::from(showing.is_rival));
        let weight = kinds[kind].faces.weight_of(&face);
        to_come.pass(group, weight);
        choices.prepare(weight, kinds[kind].is_deck, to_come.of(kind));

        let mut state = Vec::new();
        let settle = |state: &mut Vec<i64>, count| {
            state[HERE] = 0;
            let lower = [state[TAKE], state[TAKE + 1]];
            observe(state, Showing { count, lower, ..showing }).ok_or(Refusal::Overflow)
        };
        for row in 0..states.len() {
            let (before, ways) = (states.key(row), states.ways.row(row));
            let (skip, take) = (before[SKIP + side], before[TAKE + side]);
            let dice: i64 = group.iter().map(|kind| before[UNPLACED + kind]).sum();
            let after = |state: &mut Vec<i64>, count: i64, kept: i64| {
                state.clear();
                state.extend_from_slice(before);
                group.iter().for_each(|kind| state[UNPLACED + kind] = 0);
                state[UNPLACED + kind] = dice - count;
                (state[SKIP + side], state[TAKE + side]) = ((skip - count).max(0), take - kept);
                state[HERE] += kept;
            };
            // With this many, the first pool has all its kept dice, and the rest may show any face to come.
            let enough = match take {
                _ if showing.is_rival => i64::MAX,
                0 => 0,
                _ => skip + take,
            };
            let each = choices.ways(dice as usize);
            let mut count = if to_come.of(kind).is_zero() { dice } else { 0 };
            while count < enough && (count as usize) < each.len() {
                after(&mut state, count, (count - skip).max(0).min(take));
                if is_last {
                    let here = state[HERE];
                    settle(&mut state, here)?;
                }
                next.add(&state, ways, each[count as usize].as_words());
                count += 1;
            }
            if count >= enough && (count as usize) < each.len() {
                after(&mut state, dice, take);
                settle(&mut state, before[HERE] + take)?;
                let unplaced = state[UNPLACED..][..kinds.len()].iter().map(|dice| *dice as usize);
                let rest = to_come.ways(choices.at_least(dice as usize, count as usize).clone(), unplaced);
                finished.add(&state[UNPLACED + kinds.len()..], ways, rest.as_words());
            }
            meter.tick((count as usize + 1) * (32 + ways.len()), row, states.len());
            if row % 256 == 255 {
                limit::reserve(1.0, 8.0 * (2.0 * next.bytes() + states.bytes()))?;
                limit::reserve(2.0 * finished.len() as f64, 64.0 * (state.len() + ways.len()) as f64)?;
                meter.check_deadline()?;
            }
        }
        std::mem::swap(states, next);
        next.clear();
        Ok(())
    }
}

/// The faces of each kind that a fold has yet to reach.
pub(super) struct ToCome<'a> {
    kinds: &'a [DieKind],
    weights: Vec<Weight>,
    /// For each kind and number of dice, their ways to show those faces, if that has been needed.
    known: Vec<Vec<Option<Weight>>>,
}

impl<'a> ToCome<'a> {
    pub fn new(kinds: &'a [DieKind]) -> Self {
        let weights = kinds.iter().map(|kind| kind.faces.total()).collect();
        Self { kinds, weights, known: vec![Vec::new(); kinds.len()] }
    }

    pub fn of(&self, kind: usize) -> &Weight {
        &self.weights[kind]
    }

    /// Leaves behind a face of some kinds.
    pub fn pass(&mut self, group: &[usize], weight: &Weight) {
        for kind in group {
            self.weights[*kind] -= weight;
            self.known[*kind].clear();
        }
    }

    /// Multiplies some ways by those for so many dice of each kind to show any of these faces.
    pub fn ways(&mut self, mut ways: Weight, dice: impl IntoIterator<Item = usize>) -> Weight {
        for (kind, dice) in dice.into_iter().enumerate().filter(|(_, dice)| *dice > 0) {
            let known = &mut self.known[kind];
            known.resize(known.len().max(dice + 1), None);
            ways *= &*known[dice]
                .get_or_insert_with(|| free(self.kinds[kind].is_deck, &self.weights[kind], dice));
        }
        ways
    }
}

/// The ways for so many dice to show any of the faces still to come.
fn free(is_deck: bool, to_come: &Weight, dice: usize) -> Weight {
    match usize::try_from(to_come) {
        Ok(cards) if is_deck => binomial(cards, dice),
        _ => to_come.pow(dice),
    }
}

/// The ways for some of the unplaced dice to show the present face, worked out as they are needed.
#[derive(Default)]
pub(super) struct WaysToShow {
    weight: Weight,
    is_deck: bool,
    to_come: Weight,
    /// By the number of dice, then by how many of them show it. Faces of equal weight share these.
    exactly: Vec<Vec<Weight>>,
    /// By the number of dice, then by how many of them at most show another face.
    mostly: Vec<Vec<Weight>>,
}

impl WaysToShow {
    pub fn prepare(&mut self, weight: &Weight, is_deck: bool, to_come: &Weight) {
        if (weight, is_deck) != (&self.weight, self.is_deck) {
            *self = Self { weight: weight.clone(), is_deck, ..Self::default() };
        }
        self.to_come = to_come.clone();
        self.mostly.clear();
    }

    pub fn ways(&mut self, dice: usize) -> &[Weight] {
        let Self { weight, is_deck, .. } = &*self;
        if self.exactly.get(dice).is_none_or(Vec::is_empty) {
            let most = if *is_deck { dice.min(weight.try_into().unwrap_or(usize::MAX)) } else { dice };
            let mut each = vec![Weight::ONE];
            for count in 0..most {
                let more = if *is_deck { weight - count } else { weight * (dice - count) };
                each.push(&each[count] * more / (count + 1));
            }
            self.exactly.resize(self.exactly.len().max(dice + 1), Vec::new());
            self.exactly[dice] = each;
        }
        &self.exactly[dice]
    }

    /// The ways for `count` or more to show it while the others show faces still to come.
    pub fn at_least(&mut self, dice: usize, count: usize) -> &Weight {
        self.mostly.resize(self.mostly.len().max(dice + 1), Vec::new());
        let sums = &mut self.mostly[dice];
        while sums.len() <= dice - count {
            let others = sums.len();
            let ways = self.exactly[dice]
                .get(dice - others)
                .map(|ways| ways * free(self.is_deck, &self.to_come, others));
            sums.push(ways.unwrap_or_default() + sums.last().unwrap_or(&Weight::ZERO));
        }
        &sums[dice - count]
    }
}
