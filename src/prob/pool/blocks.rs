//! The total of a recipe, kind by kind wherever that is possible.
//!
//! Kinds whose faces do not overlap lie one after another in the sorted pool, so each is kept whole, dropped whole, or
//! has a keep of its own, and the total is a product of their sums. Only where a keep cuts through kinds that overlap is
//! the fold over faces needed.

use std::ops::Range;

use dashu_base::BitTest;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::die::{Die, Keep, Selection};
use super::effect::changed;
use super::keep::Best;
use super::payoff::PayoffFold;
use super::recipe::{DieKind, Makeup, Recipe};
use crate::prob::power::raise;
use crate::prob::{Distribution, Meter, Refusal, Tally, Tallying, Weight, limit};

/// The places, from the highest, that are kept of so many dice of one kind.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Factor {
    kind: usize,
    dice: u64,
    kept: Range<u64>,
}

/// One makeup: so many ways to a fixed number plus the sums of some factors.
struct Term {
    factors: Vec<usize>,
    fixed: i64,
    ways: Weight,
}

impl Recipe {
    /// The sum of the dice that it keeps.
    pub fn total(&self, meter: &Meter) -> Result<Distribution, Refusal> {
        if self.kinds.iter().any(|kind| kind.is_deck) {
            return self.by_fold(meter);
        }
        let (mut factors, mut terms, mut tangled) = (IndexSet::default(), Vec::new(), Vec::new());
        for makeup in &self.makeups {
            match self.factors(makeup) {
                Some(own) => terms.extend(self.term(own, &makeup.ways, &mut factors)?),
                None => tangled.push(makeup),
            }
        }
        meter.tick(100 * self.makeups.len(), 0, 1);
        let sum = |(done, factor)| meter.part(done, factors.len(), || self.sum_of(factor, meter));
        let sums = factors.iter().enumerate().map(sum).collect::<Result<Vec<_>, _>>()?;
        terms.sort_unstable_by(|a, b| a.factors.cmp(&b.factors));
        let mut total = by_horner(&terms, 0, &sums, meter)?;
        if !tangled.is_empty() {
            total = total.merged(self.with_only(&tangled).by_fold(meter)?.tally().clone());
        }
        Ok(Distribution::new(total, self.denominator.clone()))
    }

    fn by_fold(&self, meter: &Meter) -> Result<Distribution, Refusal> {
        let fold = PayoffFold {
            kinds: &self.kinds,
            payoff: &|die| Tally::single(self.worth(die), Weight::ONE),
            // The fold ends once the kept dice are placed.
            from_lowest: self.keeps_low_end(),
            bits: self.denominator.bit_len(),
            meter,
        };
        let windows = self.makeups.iter().map(|makeup| (makeup, makeup.window(&self.keeps)));
        Ok(Distribution::new(fold.total(windows)?, self.denominator.clone()))
    }

    /// The recipe with some of its makeups, and only the kinds that those use.
    fn with_only(&self, makeups: &[&Makeup]) -> Self {
        let used: Vec<_> = (0..self.kinds.len())
            .filter(|kind| makeups.iter().any(|makeup| makeup.dice[*kind] > 0))
            .collect();
        let makeup = |makeup: &&Makeup| Makeup {
            dice: used.iter().map(|kind| makeup.dice[*kind]).collect(),
            ways: makeup.ways.clone(),
        };
        Self {
            kinds: used.iter().map(|kind| self.kinds[*kind].clone()).collect(),
            makeups: makeups.iter().map(makeup).collect(),
            denominator: self.denominator.clone(),
            keeps: self.keeps.clone(),
            changes: self.changes.clone(),
        }
    }

    /// `None` if the keeps cut through kinds that overlap.
    fn factors(&self, makeup: &Makeup) -> Option<Vec<Factor>> {
        let ends = |kind: usize| {
            self.kinds[kind]
                .faces
                .first()
                .zip(self.kinds[kind].faces.last())
                .map(|(low, high)| (high.0, low.0))
        };
        let mut kinds: Vec<_> = (0..self.kinds.len()).filter(|kind| makeup.dice[*kind] > 0).collect();
        kinds.sort_unstable_by_key(|kind| std::cmp::Reverse(ends(*kind)));
        let window = makeup.window(&self.keeps);
        let (mut factors, mut rest, mut above) = (Vec::new(), &kinds[..], 0);
        while let Some(first) = rest.first() {
            let mut lowest = ends(*first).map(|(_, low)| low);
            let overlaps = |kind: &&usize| {
                let (high, low) = ends(**kind).unzip();
                high > lowest && {
                    lowest = lowest.min(low);
                    true
                }
            };
            let block;
            (block, rest) = rest.split_at(1 + rest[1..].iter().take_while(overlaps).count());
            let dice: u64 = block.iter().map(|kind| makeup.dice[*kind]).sum();
            let [start, end] = [window.start, window.end].map(|place| place.saturating_sub(above).min(dice));
            for kind in block {
                let kept = match end - start {
                    _ if block.len() == 1 => start..end,
                    0 => 0..0,
                    all if all == dice => 0..makeup.dice[*kind],
                    _ => return None,
                };
                factors.push(Factor { kind: *kind, dice: makeup.dice[*kind], kept });
            }
            above += dice;
        }
        Some(factors)
    }

    /// `None` if it has no ways.
    fn term(
        &self,
        mut own: Vec<Factor>,
        ways: &Weight,
        known: &mut IndexSet<Factor, FxBuildHasher>,
    ) -> Result<Option<Term>, Refusal> {
        // The longest sums come first, and so are multiplied least often.
        own.sort_unstable_by_key(|factor| {
            (std::cmp::Reverse(self.kinds[factor.kind].faces.len()), factor.kind)
        });
        let mut term = Term { factors: Vec::new(), fixed: 0, ways: ways.clone() };
        for factor in own {
            let (faces, kept) = (&self.kinds[factor.kind].faces, factor.kept.end - factor.kept.start);
            if faces.len() > 1 && kept > 0 {
                term.factors.push(known.insert_full(factor).0);
                continue;
            }
            let worth = faces.first().map_or(0, |(die, _)| self.worth(*die));
            term.fixed = i64::try_from(i128::from(term.fixed) + i128::from(worth) * i128::from(kept))
                .map_err(|_| Refusal::Overflow)?;
            term.ways *= raise(&faces.total(), factor.dice)?;
        }
        Ok(Some(term).filter(|term| !term.ways.is_zero()))
    }

    fn worth(&self, die: Die) -> i64 {
        changed(&self.changes, die).worth
    }

    fn sum_of(&self, Factor { kind, dice, kept }: &Factor, meter: &Meter) -> Result<Tally, Refusal> {
        let (DieKind { faces, .. }, count) = (&self.kinds[*kind], kept.end - kept.start);
        let mut worths: Vec<_> = faces.iter().map(|(die, ways)| (self.worth(*die), ways.clone())).collect();
        if count == *dice {
            return Tally::from_iter(worths).power(count, meter);
        }
        let sums = Tally::from_iter(worths.clone()).sums_at_most(count);
        if let Some(best) = Best::of(&mut worths, *dice, kept.clone(), meter)? {
            limit::reserve(sums, *dice as f64 * limit::bits(&faces.total()))?;
            return best.total();
        }
        let keeps = [(Selection::DropHighest, kept.start), (Selection::KeepHighest, count)];
        let keeps = keeps.map(|(selection, count)| Keep { selection, count }).into();
        let alone =
            Self { keeps, changes: self.changes.clone(), ..Self::of_dice(&faces.clone().into(), *dice)? };
        Ok(alone.by_fold(meter)?.tally().clone())
    }
}

/// The sum of some terms, which are in order and share their first `done` factors, without those factors.
fn by_horner(terms: &[Term], done: usize, sums: &[Tally], meter: &Meter) -> Result<Tally, Refusal> {
    if let [only] = terms {
        let fixed = Tally::single(only.fixed, only.ways.clone());
        return only.factors[done..]
            .iter()
            .try_rfold(fixed, |so_far, factor| so_far.convolve(&sums[*factor], meter));
    }
    let mut total = Tallying::default();
    for group in terms.chunk_by(|a, b| a.factors.get(done) == b.factors.get(done)) {
        match group[0].factors.get(done) {
            None => group.iter().for_each(|term| total.add(term.fixed, term.ways.clone())),
            Some(factor) => {
                let product = by_horner(group, done + 1, sums, meter)?.convolve(&sums[*factor], meter)?;
                meter.tick(40 * product.len(), 0, 1);
                product.into_iter().for_each(|(sum, ways)| total.add(sum, ways));
            }
        }
    }
    Ok(total.finish())
}
