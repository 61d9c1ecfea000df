//! A pool under any order of modifiers, as *piles*: so many dice of each kind, whose faces are still to be rolled.
//!
//! A modifier only needs to know how many dice it picks. So it splits each kind in two, and the faces within a kind stay
//! unknown until the end. Thirty dice under one test are 31 piles, where they would be millions of sorted hands.

mod compounding;
mod keeps;
mod layered;
mod rolling;
mod scripted;

use dashu_base::Gcd;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(super) use self::layered::layered;
pub(super) use self::scripted::scripted;
use super::die::{Die, Keep};
use super::recipe::{Makeup, Recipe};
use crate::prob::power::raise;
use crate::prob::{Distribution, Meter, Refusal, Tally, Weight, limit};

/// Making one pile takes about as long as this many operations on words.
const WORK_PER_PILE: usize = 400;

/// Kinds that overlap are only split into this many ranges of faces, since each multiplies the piles.
const MOST_RANGES: usize = 4;

/// Kinds in ascending order, each with a number of dice above zero.
type Pile = Vec<(usize, u64)>;

/// The ways to each pile, which leave out the faces of its dice.
type Ways<K = Pile> = IndexMap<K, Weight, FxBuildHasher>;

fn add(pile: &mut Pile, kind: usize, dice: u64) {
    match pile.binary_search_by_key(&kind, |(kind, _)| *kind) {
        Ok(place) => pile[place].1 += dice,
        Err(place) if dice > 0 => pile.insert(place, (kind, dice)),
        Err(_) => {}
    }
}

fn size(pile: &Pile) -> u64 {
    pile.iter().map(|(_, dice)| dice).sum()
}

/// How many dice of a pile are of the kinds that are picked.
fn count_of(pile: &Pile, picked: &[bool]) -> u64 {
    pile.iter().filter(|(kind, _)| picked[*kind]).map(|(_, dice)| dice).sum()
}

/// The faces of a kind, as the position of their lowest terms, and what those have been divided by.
type Scaled = (usize, Weight);

#[derive(Clone)]
pub(super) struct Piles<'a> {
    /// The faces of each kind, in lowest terms so that equal kinds merge.
    kinds: IndexSet<Tally<Die>, FxBuildHasher>,
    piles: Ways,
    denominator: Weight,
    /// The keeps that have yet to be carried out. A last one never is, since the fold over faces does that faster.
    keeps: Vec<Keep>,
    meter: &'a Meter<'a>,
}

impl<'a> Piles<'a> {
    fn of_dice(die: &Distribution<Die>, count: u64, meter: &'a Meter) -> Result<Self, Refusal> {
        Self::of_recipe(&Recipe::of_dice(die, count)?, meter)
    }

    /// The dice of a recipe that has no deck, before any changes to those that it keeps.
    pub fn of_recipe(recipe: &Recipe, meter: &'a Meter) -> Result<Self, Refusal> {
        let (denominator, keeps) = (recipe.denominator.clone(), recipe.keeps.clone());
        let mut piles =
            Self { kinds: IndexSet::default(), piles: Ways::default(), denominator, keeps, meter };
        let kinds: Vec<_> = recipe.kinds.iter().map(|kind| piles.kind(kind.faces.clone())).collect();
        for makeup in &recipe.makeups {
            let (mut pile, mut ways) = (Pile::new(), makeup.ways.clone());
            for ((kind, factor), dice) in kinds.iter().zip(&makeup.dice) {
                add(&mut pile, *kind, *dice);
                ways *= raise(factor, *dice)?;
            }
            *piles.piles.entry(pile).or_default() += ways;
        }
        piles.piles.retain(|_, ways| !ways.is_zero());
        Ok(piles)
    }

    pub fn into_recipe(self) -> Result<Recipe, Refusal> {
        let used: IndexSet<_, FxBuildHasher> = self.piles.keys().flatten().map(|(kind, _)| *kind).collect();
        limit::reserve(self.piles.len() as f64, 64.0 * used.len() as f64)?;
        let makeup = |(pile, ways): (Pile, Weight)| {
            let mut dice = vec![0; used.len()];
            pile.iter().for_each(|(kind, count)| dice[used.get_index_of(kind).unwrap_or(0)] = *count);
            Makeup { dice, ways }
        };
        let (kinds, makeups) =
            (used.iter().map(|kind| self.kinds[*kind].clone()), self.piles.into_iter().map(makeup));
        Ok(Recipe { keeps: self.keeps, ..Recipe::of_kinds(kinds, makeups.collect(), self.denominator) })
    }

    /// A die with no faces is divided by 0, so that no pile with it has any ways.
    fn kind(&mut self, faces: Tally<Die>) -> Scaled {
        let shared =
            faces.iter().fold(
                Weight::ZERO,
                |shared, (_, weight)| if shared.is_one() { shared } else { shared.gcd(weight) },
            );
        let faces = faces.into_iter().map(|(die, weight)| (die, weight / &shared));
        (self.kinds.insert_full(faces.collect()).0, shared)
    }

    /// Replaces each pile by those that `change` gives, with its ways multiplied by theirs.
    fn change(
        &mut self,
        mut change: impl FnMut(&mut Self, Pile) -> Result<Vec<(Pile, Weight)>, Refusal>,
    ) -> Result<(), Refusal> {
        let (before, mut after, work_before) =
            (std::mem::take(&mut self.piles), Ways::default(), self.meter.work());
        let count = before.len();
        for (done, (pile, ways)) in before.into_iter().enumerate() {
            let changed = change(self, pile)?;
            self.meter.tick(changed.len() * (WORK_PER_PILE + limit::words(&ways)), done, count);
            for (pile, factor) in changed.into_iter().filter(|(_, factor)| !factor.is_zero()) {
                *after.entry(pile).or_default() += factor * &ways;
            }
            self.meter.keep_pace(work_before, done + 1, count)?;
            self.reserve(after.len())?;
        }
        self.piles = after;
        Ok(())
    }

    fn reserve(&self, piles: usize) -> Result<(), Refusal> {
        limit::reserve(2.0 * piles as f64, 1000.0 + 64.0 * limit::words(&self.denominator) as f64)
    }

    /// The faces of a kind, parted by the group that each is in.
    fn parts<G: Ord>(&mut self, kind: usize, group: impl Fn(Die) -> G) -> Vec<Scaled> {
        let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
        self.kinds[kind].iter().for_each(|face| groups.entry(group(face.0)).or_default().push(face.clone()));
        groups.into_values().map(|faces| self.kind(Tally::of_sorted(faces))).collect()
    }

    /// Every way to share the dice of each kind in a pile among its parts.
    fn shared_out(
        &self,
        pile: &Pile,
        parts: impl Fn(usize) -> Vec<Scaled>,
    ) -> Result<Vec<(Pile, Weight)>, Refusal> {
        let mut all = vec![(Pile::new(), Weight::ONE, 0)];
        for (kind, dice) in pile {
            all.iter_mut().for_each(|(_, _, left)| *left = *dice);
            let mut parts = parts(*kind);
            let Some((last, last_factor)) = parts.pop() else { return Ok(Vec::new()) };
            for (part, factor) in parts {
                self.reserve(all.len().saturating_mul(limit::as_index(*dice)?))?;
                for (pile, mut ways, left) in std::mem::take(&mut all) {
                    for here in 0..=left {
                        let mut pile = pile.clone();
                        add(&mut pile, part, here);
                        all.push((pile, ways.clone(), left - here));
                        ways = ways * &factor * (left - here) / (here + 1);
                    }
                }
            }
            for (pile, ways, left) in &mut all {
                add(pile, last, *left);
                *ways *= raise(&last_factor, *left)?;
            }
        }
        Ok(all.into_iter().map(|(pile, ways, _)| (pile, ways)).collect())
    }

    /// Splits the kinds, so that a test picks all the faces of each or none.
    fn split(&mut self, picks: &dyn Fn(Die) -> bool) -> Result<(), Refusal> {
        let parts: Vec<_> = (0..self.kinds.len()).map(|kind| self.parts(kind, picks)).collect();
        self.change(|piles, pile| piles.shared_out(&pile, |kind| parts[kind].clone()))
    }

    /// Splits the kinds of each pile into a few ranges of faces that do not overlap, where that can be done. A keep then
    /// cuts through only one of them.
    fn separate(&mut self) -> Result<(), Refusal> {
        let mut known = FxHashMap::<Vec<usize>, FxHashMap<usize, Vec<Scaled>>>::default();
        self.change(|piles, pile| {
            let parts =
                known.entry(pile.iter().map(|(kind, _)| *kind).collect()).or_insert_with_key(|kinds| {
                    let starts = piles.range_starts(kinds);
                    let range = |die: Die| starts.partition_point(|start| *start <= die);
                    kinds.iter().map(|kind| (*kind, piles.parts(*kind, range))).collect()
                });
            piles.shared_out(&pile, |kind| parts[&kind].clone())
        })
    }

    /// The faces at which the proportions between some kinds change. There are none if they would be too many.
    fn range_starts(&self, kinds: &[usize]) -> Vec<Die> {
        let faces: Tally<Die> = kinds.iter().flat_map(|kind| self.kinds[*kind].iter().cloned()).collect();
        let is_change = |pair: &&[(Die, Weight)]| {
            let [(below, all_below), (die, all)] = pair else { return false };
            let mut each = kinds.iter().map(|kind| &self.kinds[*kind]);
            each.any(|kind| kind.weight_of(below) * all != kind.weight_of(die) * all_below)
        };
        let starts: Vec<_> = faces.windows(2).filter(is_change).map(|pair| pair[1].0).collect();
        if starts.len() < MOST_RANGES { starts } else { Vec::new() }
    }

    /// Changes every die on its own. `change` leaves a denominator as it is, or multiplies it by one and the same factor.
    fn each_die(
        &mut self,
        change: impl Fn(Distribution<Die>) -> Result<Distribution<Die>, Refusal>,
    ) -> Result<(), Refusal> {
        self.settle()?;
        let (mut factor, mut changed) = (Weight::ONE, FxHashMap::default());
        for kind in self.piles.keys().flatten().map(|(kind, _)| *kind).collect::<IndexSet<_, FxBuildHasher>>()
        {
            let before = Distribution::from(self.kinds[kind].clone());
            let (sides, after) = (before.denominator().clone(), change(before)?);
            let has_rolled = *after.denominator() != sides;
            if has_rolled {
                factor = after.denominator() / sides;
            }
            changed.insert(kind, (self.kind(after.tally().clone()), has_rolled));
        }
        let rolled =
            |pile: &Pile| pile.iter().filter(|(kind, _)| changed[kind].1).map(|(_, dice)| dice).sum::<u64>();
        let most = self.piles.keys().map(rolled).max().unwrap_or(0);
        self.denominator *= raise(&factor, most)?;
        self.change(|_, before| {
            // The rolls that this pile does not make may show anything.
            let (mut pile, mut ways) = (Pile::new(), raise(&factor, most - rolled(&before))?);
            for (kind, dice) in &before {
                let ((kind, factor), _) = &changed[kind];
                add(&mut pile, *kind, *dice);
                ways *= raise(factor, *dice)?;
            }
            Ok(vec![(pile, ways)])
        })
    }

    /// Takes up to so many dice out of a pile, from the kinds that a test picks, and gives the ways of their faces.
    fn take_out(
        &self,
        pile: &mut Pile,
        is_picked: impl Fn(usize) -> bool,
        mut most: u64,
    ) -> Result<Weight, Refusal> {
        let mut ways = Weight::ONE;
        for (kind, dice) in pile.iter_mut().filter(|(kind, _)| is_picked(*kind)) {
            let taken = most.min(*dice);
            (*dice, most) = (*dice - taken, most - taken);
            ways *= raise(&self.kinds[*kind].total(), taken)?;
        }
        pile.retain(|(_, dice)| *dice > 0);
        Ok(ways)
    }

    /// For each kind, whether a test picks it. The kinds in use must have been split by that test.
    fn picked(&self, picks: &dyn Fn(Die) -> bool) -> Vec<bool> {
        self.kinds.iter().map(|faces| faces.outcomes().copied().any(picks)).collect()
    }

    fn discard(&mut self, picks: &dyn Fn(Die) -> bool) -> Result<(), Refusal> {
        self.settle()?;
        self.split(picks)?;
        let picked = self.picked(picks);
        self.change(|piles, mut pile| {
            let ways = piles.take_out(&mut pile, |kind| picked[kind], u64::MAX)?;
            Ok(vec![(pile, ways)])
        })
    }
}
