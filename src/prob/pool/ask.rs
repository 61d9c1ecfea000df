//! Questions about a pool, answered side by side in one fold over its faces from the highest down.
//!
//! Each question keeps a small note of the faces so far, which [`super::fold`] carries along.

use super::die::{Die, Test, total};
use super::family::Hand;
use super::fold::{Showing, fold};
use super::joint::Seen;
use super::recipe::Recipe;
use crate::prob::{Distribution, Meter, Refusal};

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
    /// How many of a symbol are showing, given how many are on each face that has it.
    Symbols(Vec<(i64, i64)>),
}

/// How many of a symbol are on a die.
pub(crate) fn symbols_on(die: Die, faces: &[(i64, i64)]) -> i64 {
    faces.iter().find(|(face, _)| *face == die.face).map_or(0, |(_, symbols)| *symbols)
}

impl Question {
    /// Updates the note: the answer so far, and one number of working.
    fn observe(&self, note: &mut [i64], showing: Showing) -> Option<()> {
        let Showing { count, lower: [lower, their_lower], .. } = showing;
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
        if summed != 0 {
            note[0] = note[0].checked_add(showing.die.worth.checked_mul(summed)?)?;
        }
        match self {
            Self::Count(test) if test.passes(showing.die) => note[0] += count,
            Self::Symbols(faces) => note[0] += count * symbols_on(showing.die, faces),
            Self::LargestSet => note[0] = note[0].max(count),
            Self::Distinct => note[0] += i64::from(count > 0),
            Self::LongestStraight => {
                note[1] = if count == 0 { 0 } else { 1 + if showing.is_adjacent { seen } else { 0 } };
                note[0] = note[0].max(note[1]);
            }
            // The working is how many more of the first pool's dice have been placed than of the second's.
            // A tie goes to the second pool, so its dice are placed first.
            Self::Wins if showing.is_rival => note[1] -= count,
            Self::Wins => {
                note[0] += ((seen + count).min(their_lower) - seen.max(0)).max(0);
                note[1] += count;
            }
            _ => {}
        }
        Some(())
    }

    /// The length of its note in a fold over several pools, which cannot tell how many dice are still to come.
    pub(crate) fn note_length(&self) -> usize {
        if let Self::Lowest(wanted) = self { usize::try_from(*wanted).unwrap_or(usize::MAX) } else { 2 }
    }

    /// Updates that note, given how many dice of the pool and of its rival show a face.
    pub(crate) fn follow(
        &self,
        note: &mut [i64],
        seen: Seen,
        [count, rivals]: [i64; 2],
    ) -> Result<(), Refusal> {
        match self {
            // The note is the last dice so far.
            Self::Lowest(_) => {
                let new = note.len().min(count as usize);
                note.rotate_right(new);
                note[..new].fill(seen.die.worth);
            }
            // The working is how many more of the pool's dice have been placed than of its rival's.
            Self::Wins => {
                note[0] += note[1].clamp(0, rivals);
                note[1] += count - rivals;
            }
            _ => {
                let Seen { die, is_adjacent, .. } = seen;
                let showing = Showing { die, count, is_rival: false, lower: [0, 0], is_adjacent };
                self.observe(note, showing).ok_or(Refusal::Overflow)?;
            }
        }
        Ok(())
    }

    /// The answer that such a note ends with.
    pub(crate) fn followed(&self, note: &[i64]) -> Result<i64, Refusal> {
        if let Self::Lowest(_) = self { total(note.iter().copied().map(Die::showing)) } else { Ok(note[0]) }
    }

    /// What one die adds to a count, if this is one.
    fn score(&self, die: Die) -> Option<i64> {
        match self {
            Self::Count(test) => Some(test.passes(die).into()),
            Self::Symbols(faces) => Some(symbols_on(die, faces)),
            _ => None,
        }
    }
}

/// The joint distribution of the answers. `rival` is the second pool of [`Question::Wins`].
pub fn answers(
    pool: &Recipe,
    rival: Option<&Recipe>,
    questions: &[Question],
    meter: &Meter,
) -> Result<Distribution<Vec<i64>>, Refusal> {
    if questions == [Question::Sum] && rival.is_none() {
        return Ok(pool.total(meter)?.map(|total| vec![total]));
    }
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
    let observe = |state: &mut Vec<i64>, showing| {
        let first_note = state.len() - 2 * questions.len();
        let notes = state[first_note..].chunks_mut(2);
        questions.iter().zip(notes).try_for_each(|(question, note)| question.observe(note, showing))
    };
    let pools = [&prepare(pool)?, &rival.map_or(Ok(Recipe::of_hand(&[])), prepare)?];
    let notes = fold(pools, 2 * questions.len(), observe, meter)?;
    Ok(notes.map(|notes| notes.into_iter().step_by(2).collect()))
}

pub(super) fn hands(pool: &Recipe, meter: &Meter) -> Result<Distribution<Hand>, Refusal> {
    let observe = |state: &mut Vec<i64>, Showing { die, count, .. }| {
        state.extend((0..count).flat_map(|_| [die.face, die.worth]));
        Some(())
    };
    let notes = fold([pool, &Recipe::of_hand(&[])], 0, observe, meter)?;
    Ok(notes.map(|notes| notes.chunks(2).map(|die| Die { face: die[0], worth: die[1] }).collect()))
}

/// How many of the faces that count are shown by at least so many dice.
pub(super) fn sets(
    pool: Recipe,
    least: u64,
    counts: impl Fn(i64) -> bool,
    meter: &Meter,
) -> Result<Distribution, Refusal> {
    let observe = |state: &mut Vec<i64>, Showing { die, count, .. }| {
        *state.last_mut()? += i64::from(count.unsigned_abs() >= least && counts(die.face));
        Some(())
    };
    let pool = if pool.changes.is_empty() { pool } else { pool.settled(meter)? };
    Ok(fold([&pool, &Recipe::of_hand(&[])], 1, observe, meter)?.map(|notes| notes[0]))
}

/// If every question is a count, ten faces may be only two or three that matter.
fn merge_faces_that_count_alike(pool: &mut Recipe, questions: &[Question]) {
    if !pool.keeps.is_empty() || questions.iter().any(|question| question.score(Die::showing(0)).is_none()) {
        return;
    }
    let mut stand_ins = Vec::<Die>::new();
    for kind in &mut pool.kinds {
        let stand_in = |die| {
            let is_alike = |other: &&Die| {
                questions.iter().all(|question| question.score(die) == question.score(**other))
            };
            stand_ins.iter().find(is_alike).copied().unwrap_or_else(|| {
                stand_ins.push(die);
                die
            })
        };
        kind.faces = std::mem::take(&mut kind.faces).map(stand_in);
    }
}
