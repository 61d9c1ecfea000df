//! The best ring over a small range of values, by trying every die against every other.

use super::design::{Brief, FoundRing};
use crate::prob::Meter;

/// This is the number of six-sided dice with nine values, which make nine million pairs.
const MOST_DICE: usize = 3003;
const MOST_VALUES: usize = 16;

/// The widest range of values for which all the dice can be listed.
pub(super) fn most_values(faces: usize) -> usize {
    let dice_with =
        |values: usize| (1..values).fold(1.0, |dice, value| dice * (faces + value) as f64 / value as f64);
    (1..=MOST_VALUES).take_while(|values| dice_with(*values).round() <= MOST_DICE as f64).last().unwrap_or(1)
}

/// A die as the number of ways to each value. These are counted by the million, so they are machine
/// words; the figures that are shown for the result come from the engine.
#[derive(Clone)]
pub(super) struct Histogram(Vec<u32>);

impl Histogram {
    pub fn of(faces: &[usize], values: usize) -> Self {
        let mut counts = vec![0; values];
        for &face in faces {
            counts[face] += 1;
        }
        Self(counts)
    }

    pub fn doubled(faces: &[usize], values: usize) -> Self {
        Self::of(
            &faces.iter().flat_map(|a| faces.iter().map(move |b| a + b)).collect::<Vec<_>>(),
            2 * values - 1,
        )
    }

    /// Counts the ways to win and the ways to lose against another die.
    pub fn against(&self, other: &Self) -> (usize, usize) {
        let (mut ours_below, mut theirs_below, mut wins, mut losses) = (0, 0, 0, 0);
        for (ours, theirs) in self.0.iter().zip(&other.0) {
            wins += ours * theirs_below;
            losses += theirs * ours_below;
            ours_below += ours;
            theirs_below += theirs;
        }
        (wins as usize, losses as usize)
    }
}

/// Finds the best ring. It lowers the wins that a link must have from the ceiling, until the links that qualify close
/// a ring.
pub(super) fn best_ring(brief: Brief, values: usize, ceiling: usize, meter: &Meter) -> Option<FoundRing> {
    let dice = all_dice(brief.faces, values);
    let by_wins = links_by_wins(brief, &dice, values, ceiling, meter);
    let mut beaten = vec![BitSet::new(dice.len()); dice.len()];
    (1..=ceiling).rev().filter(|wins| !by_wins[*wins].is_empty()).find_map(|weakest| {
        for &(winner, loser) in &by_wins[weakest] {
            beaten[usize::from(winner)].insert(usize::from(loser));
        }
        let ring = find_ring(&beaten, brief.dice, meter)?;
        Some(FoundRing { dice: ring.into_iter().map(|die| dice[die].clone()).collect(), weakest })
    })
}

fn all_dice(faces: usize, values: usize) -> Vec<Vec<usize>> {
    let extend = |die: Vec<usize>| {
        (die.last().copied().unwrap_or(0)..values).map(move |face| [&die[..], &[face]].concat())
    };
    (0..faces).fold(vec![Vec::new()], |dice, _| dice.into_iter().flat_map(extend).collect())
}

/// Lists the pairs in which the first die beats the second as the brief requires. A pair's place in the list is its
/// wins, up to the ceiling.
fn links_by_wins(
    brief: Brief,
    dice: &[Vec<usize>],
    values: usize,
    ceiling: usize,
    meter: &Meter,
) -> Vec<Vec<(u16, u16)>> {
    let tally = |die: &Vec<usize>| {
        (Histogram::of(die, values), Histogram::doubled(die, values), die.iter().sum::<usize>())
    };
    let dice: Vec<_> = dice.iter().map(tally).collect();
    let mut by_wins = vec![Vec::new(); ceiling + 1];
    for (a, (single, double, sum)) in dice.iter().enumerate() {
        for (b, other) in
            dice[..a].iter().enumerate().filter(|(_, other)| !brief.equal_means || other.2 == *sum)
        {
            let (wins, losses) = single.against(&other.0);
            let reverses = || {
                let (double_wins, double_losses) = double.against(&other.1);
                double_losses.cmp(&double_wins) == wins.cmp(&losses)
            };
            if wins != losses && (!brief.reverses || reverses()) {
                let link = if wins > losses { (a as u16, b as u16) } else { (b as u16, a as u16) };
                by_wins[wins.max(losses).min(ceiling)].push(link);
            }
        }
        meter.tick(a * values, a, dice.len());
    }
    by_wins
}

/// Finds `length` dice that each beat the next and lead back to the first. A long ring may use a die twice.
fn find_ring(beaten: &[BitSet], length: usize, meter: &Meter) -> Option<Vec<usize>> {
    let mut candidates = BitSet::new(beaten.len());
    for die in 0..beaten.len() {
        candidates.insert(die);
    }
    // A die that beats no candidate, or that none beats, is in no ring.
    loop {
        let mut kept = candidates.successors(beaten, &candidates);
        for die in candidates.members().filter(|die| !beaten[*die].meets(&candidates)) {
            kept.remove(die);
        }
        if kept == candidates {
            break;
        }
        candidates = kept;
    }
    for start in candidates.clone().members() {
        let mut layers = vec![BitSet::new(beaten.len())];
        layers[0].insert(start);
        for step in 1..length {
            layers.push(layers[step - 1].successors(beaten, &candidates));
        }
        let mut next = start;
        let ring: Option<Vec<_>> = layers
            .iter()
            .rev()
            .map(|layer| layer.members().find(|die| beaten[*die].contains(next)).inspect(|die| next = *die))
            .collect();
        if let Some(ring) = ring {
            return Some(ring.into_iter().rev().collect());
        }
        candidates.remove(start);
        meter.tick(length * beaten.len() * 16, start, beaten.len());
    }
    None
}

/// A set of dice, one bit for each.
#[derive(Clone, PartialEq)]
struct BitSet(Vec<u64>);

impl BitSet {
    fn new(dice: usize) -> Self {
        Self(vec![0; dice.div_ceil(64)])
    }

    fn insert(&mut self, die: usize) {
        self.0[die / 64] |= 1 << (die % 64);
    }

    fn remove(&mut self, die: usize) {
        self.0[die / 64] &= !(1 << (die % 64));
    }

    fn contains(&self, die: usize) -> bool {
        self.0[die / 64] >> (die % 64) & 1 == 1
    }

    fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|die| self.contains(*die))
    }

    /// The candidates that a member beats.
    fn successors(&self, beaten: &[Self], candidates: &Self) -> Self {
        let mut next = Self(vec![0; self.0.len()]);
        for die in self.members() {
            for ((next, beaten), allowed) in next.0.iter_mut().zip(&beaten[die].0).zip(&candidates.0) {
                *next |= beaten & allowed;
            }
        }
        next
    }
}
