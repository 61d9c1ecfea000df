//! A compounding explosion that follows one that adds dice, as in `d8!8!!8`.
//!
//! The extra roll is then a whole pile of dice, of which any may compound in turn. If `Aₘ` is the total of the piles in which
//! `m` dice compound, the extra roll's total is `T = Σ Aₘ·Tᵐ`. Where every die adds something, the ways to each total follow
//! from those to the lower ones.

use dashu_base::BitTest;

use super::rolling::Horizon;
use super::{Piles, count_of};
use crate::prob::pool::Die;
use crate::prob::{Distribution, Refusal, Tally, Weight, limit};

/// The denominator is this many bits finer than what may be cut off. Totals that take more rolls than it has room for lose
/// their last fraction of a way, which is cut off with the rest.
const SPARE_BITS: usize = 40;

/// Every total is visited, which is a waste if the highest face is this far above the number of faces.
const MOST_MISSING_FACES: usize = 100;

impl Piles<'_> {
    /// The extra roll of a compounding explosion, where these piles are one new die. `None` unless every die is worth its
    /// face, which is above the penalty, and the faces are close together.
    pub(super) fn compounded(
        mut self,
        picks: &dyn Fn(Die) -> bool,
        penalty: i64,
        horizon: Horizon,
    ) -> Result<Option<Distribution<Die>>, Refusal> {
        let faces = || self.kinds.iter().flat_map(Tally::outcomes);
        let highest = faces().map(|die| die.face as usize).max().unwrap_or(0);
        if !faces().all(|die| die.face == die.worth && die.face > penalty)
            || highest > MOST_MISSING_FACES + faces().count()
        {
            return Ok(None);
        }
        let terms = self.totals_by_picked(picks, penalty)?;
        let (sides, meter) = (&self.denominator, self.meter);
        let offspring: Weight = terms.iter().enumerate().map(|(picked, term)| term.total() * picked).sum();
        if &offspring * 1000u32 >= sides * 999u32 {
            return Err(Refusal::Endless);
        }
        let bits = horizon.bits as usize + 1 + horizon.dice.max(1).ilog2() as usize;
        let scale = sides.pow((bits + SPARE_BITS).div_ceil(sides.bit_len().max(2) - 1));
        let unit = &scale / sides;
        // What one pile has cut off is lost once for each pile that is rolled, on average.
        let cut_from_piles =
            &scale * (sides - terms.iter().map(Tally::total).sum::<Weight>()) / (sides - &offspring);
        let allowed = cut_from_piles + (&scale >> bits);
        let shortest = highest.saturating_mul(horizon.floor as usize + 1);

        // By Horner's rule `Hₘ = Aₘ + T·Hₘ₊₁`, and `T = H₀`. Each has its ways by total, out of `scale`.
        let (mut sums, mut found) = (vec![vec![Weight::ZERO]; terms.len()], Weight::ZERO);
        for total in 1.. {
            let least = shortest.max(total) as f64;
            limit::reserve(terms.len() as f64 * least, scale.bit_len() as f64)?;
            meter.afford_so_far(15.0 * least * least * terms.len() as f64)?;
            for (picked, term) in terms.iter().enumerate() {
                let pairs = sums
                    .get(picked + 1)
                    .into_iter()
                    .flat_map(|inner| sums[0][..total].iter().rev().zip(&inner[1..]));
                let mut nested = Weight::ZERO;
                pairs
                    .filter(|(_, inner)| !inner.is_zero())
                    .for_each(|(outer, inner)| nested += outer * inner);
                sums[picked].push(nested / &scale + term.weight_of(&(total as i64)) * &unit);
            }
            found += &sums[0][total];
            meter.tick(30 * total * terms.len(), 0, 1);
            if total >= shortest && &found + &allowed >= scale {
                break;
            }
        }
        let totals = (0..).map(Die::showing).zip(sums.swap_remove(0));
        Ok(Some(Distribution::new(totals.collect(), scale)))
    }

    /// For each number of picked dice, the ways to each total of the piles that have so many, less their penalties.
    fn totals_by_picked(&mut self, picks: &dyn Fn(Die) -> bool, penalty: i64) -> Result<Vec<Tally>, Refusal> {
        self.split(picks)?;
        let (picked, mut terms) = (self.picked(picks), vec![Tally::default()]);
        for (pile, ways) in &self.piles {
            let count = count_of(pile, &picked) as usize;
            let mut total = Tally::single(-penalty * count as i64, ways.clone());
            for (kind, dice) in pile {
                let sum = self.kinds[*kind].clone().map(|die| die.face).power(*dice, self.meter)?;
                total = total.convolve(&sum, self.meter)?;
            }
            terms.resize(terms.len().max(count + 1), Tally::default());
            terms[count] = std::mem::take(&mut terms[count]).merged(total);
        }
        Ok(terms)
    }
}
