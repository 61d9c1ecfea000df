//! The search for the ring of dice whose weakest link wins most often.

use serde::{Deserialize, Serialize};

use super::anneal::improve;
use super::exhaust::{best_ring, most_values};
use crate::prob::Meter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    pub dice: usize,
    pub faces: usize,
    pub lowest: i64,
    pub highest: i64,
    pub equal_means: bool,
    /// Whether the ring must run the other way when two of each die are rolled.
    pub reverses: bool,
}

/// Dice with faces from 0, each of which beats the next. `weakest` is the fewest wins of any link, out of `faces²`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FoundRing {
    pub dice: Vec<Vec<usize>>,
    pub weakest: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Every set in the range was considered.
    Exhaustion,
    /// No ring of dice with this many faces can do better, whatever their values.
    Ceiling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    /// Each die beats the next, and the last beats the first. It is `None` if no ring was found.
    pub dice: Option<Vec<Vec<i64>>>,
    /// Why nothing is better, if that is known.
    pub proof: Option<Proof>,
}

/// Tries every set over as much of the range as is affordable, then searches the rest at random.
pub fn design(brief: Brief, meter: &Meter) -> Design {
    let values = brief.highest.abs_diff(brief.lowest) as usize + 1;
    let (affordable, ceiling) = (most_values(brief.faces).min(values), ceiling(brief.dice, brief.faces));
    let mut best = best_ring(brief, affordable, ceiling, meter);
    if affordable < values {
        best = improve(brief, values, best, ceiling, meter);
    }
    let proof = match &best {
        Some(ring) if ring.weakest == ceiling => Some(Proof::Ceiling),
        _ => (affordable == values).then_some(Proof::Exhaustion),
    };
    let shift = |die: Vec<usize>| die.into_iter().map(|face| brief.lowest + face as i64).collect();
    Design { dice: best.map(|ring| ring.dice.into_iter().map(shift).collect()), proof }
}

/// A bound on the wins of the weakest link.
///
/// With faces in ascending order from 1, if face `i` of a die is not above face `j` of the next, it
/// fails to win in at least `i·(faces − j + 1)` ways. So few failures force face `i` above some face
/// `j`; if following that round the ring puts a face above itself, there is no such ring.
fn ceiling(dice: usize, faces: usize) -> usize {
    let is_impossible = |failures: usize| {
        let forced_below = |i: usize| (1..=faces).rfind(|j| i * (faces - j + 1) > failures);
        (1..=faces)
            .any(|start| (0..dice).try_fold(start, |i, _| forced_below(i)).is_some_and(|end| end >= start))
    };
    faces * faces - (0..).find(|failures| !is_impossible(*failures)).unwrap_or(0)
}
