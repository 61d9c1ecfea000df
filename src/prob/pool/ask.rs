//! Questions about a pool, answered side by side in one fold over its faces from the highest down.
//!
//! Each question keeps a small note of the faces so far. Rolls with the same notes and the same dice
//! left are merged, so sorted rolls are never listed. [`super::fold`] is the same idea, tuned for a sum.

use std::collections::BTreeMap;

use super::family::Hand;
use super::recipe::Recipe;
use super::rule::{Die, Keep, Test};
use crate::prob::{Distribution, Meter, Refusal, Tally, Weight, binomial, limit};

/// In the syntax tree its numbers and its test are still to be worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question<N = u64, T = Test> {
    Sum,
    Highest(N),
    Lowest(N),
    /// From the top and from 1; 0 if there is no such die.
    Nth(N),
    Count(T),
    LargestSet,
    LongestStraight,
    Distinct,
    /// The pairs, from the highest down, in which the first pool is strictly above the second.
    Wins,
}

/// The kept dice that show one face.
#[derive(Clone, Copy)]
struct Showing {
    die: Die,
    /// For each pool: how many show it, and how many kept dice are lower.
    count: [i64; 2],
    lower: [i64; 2],
    /// Whether the face before it in the fold is the next number up.
    is_adjacent: bool,
}

impl Question {
    /// Updates the note: the answer so far, and one number of working.
    fn observe(&self, note: &mut [i64], showing: Showing) -> Option<()> {
        let ([count, theirs], [lower, their_lower]) = (showing.count, showing.lower);
        let bounded = |number: &u64| i64::try_from(*number).unwrap_or(i64::MAX);
        let seen = note[1];
        let summed = match self {
            Self::Sum => count,
            Self::Lowest(wanted) => (bounded(wanted) - lower).clamp(0, count),
            Self::Highest(wanted) | Self::Nth(wanted) => {
                note[1] = (seen + count).min(bounded(wanted));
                if matches!(self, Self::Highest(_)) {
                    note[1] - seen
                } else {
                    i64::from(seen < note[1] && note[1] == bounded(wanted))
                }
            }
            _ => 0,
        };
        note[0] = note[0].checked_add(showing.die.worth.checked_mul(summed)?)?;
        match self {
            Self::Count(test) if test.passes(showing.die) => note[0] += count,
            Self::LargestSet => note[0] = note[0].max(count),
            Self::Distinct => note[0] += i64::from(count > 0),
            Self::LongestStraight => {
                note[1] = if count == 0 { 0 } else { 1 + if showing.is_adjacent { seen } else { 0 } };
                note[0] = note[0].max(note[1]);
            }
            // The working is how many more of the first pool's dice have been placed than of the second's.
            Self::Wins => {
                note[0] += ((seen + count).min(theirs + their_lower) - seen.max(theirs)).max(0);
                note[1] += count - theirs;
            }
            _ => {}
        }
        Some(())
    }
}

/// The joint distribution of the answers. `rival` is the second pool of [`Question::Wins`].
pub fn answers(
    pool: &Recipe,
    rival: Option<&Recipe>,
    questions: &[Question],
    meter: &Meter,
) -> Result<Distribution<Vec<i64>>, Refusal> {
    let prepare = |pool: &Recipe| {
        let mut pool = pool.clone();
        // Raising or lowering kept dice makes different faces equal, which the fold could not see.
        if !pool.changes.is_empty()
            && questions.iter().any(|question| {
                matches!(
                    question,
                    Question::LargestSet | Question::LongestStraight | Question::Distinct | Question::Wins
                )
            })
        {
            pool = pool.settled(meter)?;
        }
        merge_faces_that_count_alike(&mut pool, questions);
        Ok(pool)
    };
    let observe = |notes: &mut Vec<i64>, showing| {
        questions
            .iter()
            .zip(notes.chunks_mut(2))
            .try_for_each(|(question, note)| question.observe(note, showing))
    };
    let notes = fold(
        [&prepare(pool)?, &rival.map_or(Ok(Recipe::of_hand(&[])), prepare)?],
        vec![0; 2 * questions.len()],
        &observe,
        meter,
    )?;
    Ok(notes.map(|notes| notes.into_iter().step_by(2).collect()))
}

pub(super) fn hands(pool: &Recipe, meter: &Meter) -> Result<Distribution<Hand>, Refusal> {
    let observe = |notes: &mut Vec<i64>, Showing { die, count, .. }| {
        notes.extend((0..count[0]).flat_map(|_| [die.face, die.worth]));
        Some(())
    };
    let notes = fold([pool, &Recipe::of_hand(&[])], Vec::new(), &observe, meter)?;
    Ok(notes.map(|notes| notes.chunks(2).map(|die| Die { face: die[0], worth: die[1] }).collect()))
}

/// If every question is a count, ten faces may be only two or three that matter.
fn merge_faces_that_count_alike(pool: &mut Recipe, questions: &[Question]) {
    let tests: Option<Vec<_>> = questions
        .iter()
        .map(|question| if let Question::Count(test) = question { Some(test) } else { None })
        .collect();
    let Some(tests) = tests.filter(|_| pool.keeps.is_empty()) else { return };
    let mut stand_ins = BTreeMap::new();
    for kind in &mut pool.kinds {
        let stand_in = |die| {
            *stand_ins.entry(tests.iter().map(|test| test.passes(die)).collect::<Vec<_>>()).or_insert(die)
        };
        kind.faces = std::mem::take(&mut kind.faces).map(stand_in);
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// For each kind, the dice whose faces are still to come.
    unplaced: Vec<u64>,
    /// For each pool: the dice to pass over, the kept dice still to come, and those on the present face.
    skip: [u64; 2],
    take: [u64; 2],
    here: [u64; 2],
    notes: Vec<i64>,
}

type Observe<'a> = &'a dyn Fn(&mut Vec<i64>, Showing) -> Option<()>;

fn fold(
    pools: [&Recipe; 2],
    notes: Vec<i64>,
    observe: Observe,
    meter: &Meter,
) -> Result<Distribution<Vec<i64>>, Refusal> {
    let (both, first_kinds) = (pools[0].clone().beside(pools[1])?, pools[0].kinds.len());
    let start = |dice: &Vec<u64>| {
        let (ours, theirs) = dice.split_at(first_kinds);
        let windows = [
            Keep::window(&pools[0].keeps, ours.iter().sum()),
            Keep::window(&pools[1].keeps, theirs.iter().sum()),
        ];
        let (skip, take) =
            (windows.clone().map(|window| window.start), windows.map(|window| window.end - window.start));
        State { unplaced: dice.clone(), skip, take, here: [0, 0], notes: notes.clone() }
    };
    let mut states: Vec<_> =
        both.makeups.iter().map(|makeup| (start(&makeup.dice), makeup.ways.clone())).collect();
    let faces: Tally<Die> = both.kinds.iter().flat_map(|kind| kind.faces.iter().cloned()).collect();
    let mut to_come: Vec<_> = both.kinds.iter().map(|kind| kind.faces.total()).collect();
    let mut finished = BTreeMap::<Vec<i64>, Weight>::new();

    for (done, die) in faces.outcomes().rev().enumerate() {
        for (index, kind) in
            both.kinds.iter().enumerate().filter(|(_, kind)| !kind.faces.weight_of(die).is_zero())
        {
            let (weight, side) = (kind.faces.weight_of(die), usize::from(index >= first_kinds));
            to_come[index] -= weight;
            let mut next = BTreeMap::<State, Weight>::new();
            for (state, mut ways) in states {
                let dice = state.unplaced[index];
                let most = if kind.is_deck { dice.min(weight.try_into().unwrap_or(u64::MAX)) } else { dice };
                for count in 0..=most {
                    if count > 0 {
                        ways = if kind.is_deck {
                            ways * (weight - (count - 1))
                        } else {
                            ways * weight * (dice - count + 1)
                        } / count;
                    }
                    if count == dice || !to_come[index].is_zero() {
                        let (mut after, kept) =
                            (state.clone(), count.saturating_sub(state.skip[side]).min(state.take[side]));
                        after.unplaced[index] -= count;
                        after.skip[side] = after.skip[side].saturating_sub(count);
                        after.take[side] -= kept;
                        after.here[side] += kept;
                        *next.entry(after).or_default() += &ways;
                    }
                }
                meter.tick((most as usize + 1).saturating_mul(64 + limit::words(&ways)), done, faces.len());
                limit::reserve(
                    next.len() as f64,
                    64.0 * (24 + state.unplaced.len() + state.notes.len() + limit::words(&ways)) as f64,
                )?;
            }
            states = next.into_iter().collect();
        }

        let is_adjacent = done > 0 && faces[faces.len() - done].0.face.checked_sub(1) == Some(die.face);
        let die = pools[0].changes.iter().fold(*die, |die, change| change.apply(die));
        let mut next = BTreeMap::<State, Weight>::new();
        for (mut state, ways) in states {
            let (count, lower) = (
                std::mem::take(&mut state.here).map(|count| count as i64),
                state.take.map(|take| take as i64),
            );
            observe(&mut state.notes, Showing { die, count, lower, is_adjacent }).ok_or(Refusal::Overflow)?;
            if state.take == [0, 0] {
                // No more dice are kept, so those left may show any face still to come.
                let free =
                    both.kinds.iter().zip(&to_come).zip(&state.unplaced).map(|((kind, faces), dice)| {
                        match usize::try_from(faces) {
                            Ok(cards) if kind.is_deck => binomial(cards, *dice as usize),
                            _ => faces.pow(*dice as usize),
                        }
                    });
                *finished.entry(state.notes).or_default() += free.product::<Weight>() * ways;
            } else {
                *next.entry(state).or_default() += ways;
            }
        }
        states = next.into_iter().collect();
    }
    // Only a pool with no dice at all has states left that are complete.
    let empty = states
        .into_iter()
        .filter(|(state, _)| state.unplaced.iter().all(|dice| *dice == 0))
        .map(|(state, ways)| (state.notes, ways));
    Ok(Distribution::new(finished.into_iter().chain(empty).collect(), both.denominator))
}
