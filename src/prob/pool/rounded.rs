//! Rounded totals of the pools whose exact weights are longest: keeps among very many dice or among dice that
//! compound, and dice that nearly always explode. Every weight is rounded down.

use super::chain::Chain;
use super::depth::{Allowance, Depth};
use super::die::{Die, Explosion, Keep};
use super::effect::{Effect, changed};
use super::keep::Best;
use super::single::Single;
use super::{Recipe, Rules, piles};
use crate::prob::power::raise;
use crate::prob::rounding::MOST_OUTCOMES;
use crate::prob::{
    Distribution, Interval, Meter, Odds, Refusal, Tally, Tallying, Weight, limit, rounding_bits,
};

/// A keep is only rounded if its exact weights would be longer than this.
const BITS_OF_A_LONG_KEEP: f64 = 500.0;

/// From this length on, a keep of a few dice rounds only the ways of those that it drops.
const BITS_OF_FEW_OF_MANY: f64 = 20_000.0;

/// Any other keep is rounded if it would take more work than this. The bar is lower for one that has no exact mean to lose.
const WORK_OF_A_LONG_KEEP: f64 = 3e8;
const WORK_OF_A_LONG_CUT_KEEP: f64 = 1e7;

/// The work of a rounded keep is estimated from the range of its die, but a die that compounds seldom gets far.
const SHARE_OF_WORK_FOR_THIN_TAILS: f64 = 0.06;

/// This is about a minute. A longer keep is better refused, and then estimated.
const MOST_WORK_OF_A_ROUNDED_KEEP: f64 = 3e10;

/// A pool is only rounded for its kinds if one has so many faces.
const FACES_OF_A_LONG_KIND: usize = 50;

/// A chain is only rounded if it takes more rolls than this to halve its chance, and has more totals than this.
const HALF_LIFE_OF_A_LONG_CHAIN: f64 = 2.2;
const TOTALS_OF_A_LONG_CHAIN: f64 = 1000.0;

impl Rules {
    pub(super) fn rounded_total(
        &self,
        base: &Distribution,
        dice: u64,
        bits: u32,
        meter: &Meter,
    ) -> Result<Option<Odds>, Refusal> {
        let allowance = Allowance { depth: Depth::Unlimited { bits }, dice, floor: self.floor };
        let is_plain = |effect: &Effect| matches!(effect, Effect::Reroll { .. } | Effect::Change(_));
        let (plain, rest) =
            self.effects.split_at(self.effects.iter().take_while(|effect| is_plain(effect)).count());
        if let [
            Effect::Explode { explosion: Explosion::Compound | Explosion::Penetrate, .. },
            Effect::Keep(keep),
        ] = rest
        {
            let die = Single::new(base, &self.effects[..=plain.len()], allowance, meter)?.die;
            return best_of_compounded(&die, base, dice, *keep, bits, meter);
        }
        if let Some(odds) = self.rounded_families(base, allowance, bits, meter)? {
            return Ok(Some(odds));
        }
        let die = || Ok::<_, Refusal>(Single::new(base, plain, allowance, meter)?.die);
        let Some(changes) =
            rest.get(1..).and_then(|later| later.iter().map(Effect::as_change).collect::<Option<Vec<_>>>())
        else {
            return Ok(None);
        };
        match &rest[0] {
            _ if dice == 0 || base.is_cut() => Ok(None),
            Effect::Keep(keep) if dice as f64 * limit::bits(base.denominator()) > BITS_OF_A_LONG_KEEP => {
                let die = die()?;
                let faces = die
                    .tally()
                    .iter()
                    .map(|(die, ways)| (changed(&changes, *die).worth, ways.clone()))
                    .collect();
                long_keep(faces, dice, *keep, bits, meter)
            }
            Effect::Explode { test, explosion }
                if changes.is_empty() || *explosion == Explosion::Separate =>
            {
                let chain = Chain::new(&die()?, test, &changes);
                let Some(odds) = long_chains(&chain, explosion.penalty(), allowance, bits, meter)? else {
                    return Ok(None);
                };
                Ok(Some(Odds { closed_form: self.closed_form(base, allowance, meter)?, ..odds }))
            }
            _ => Ok(None),
        }
    }

    /// The total of dice that end by compounding after they have added dice, as in `3d8!8!!8`.
    fn rounded_families(
        &self,
        base: &Distribution,
        allowance: Allowance,
        bits: u32,
        meter: &Meter,
    ) -> Result<Option<Odds>, Refusal> {
        let top = base.extremes().map_or(0, |(_, top)| top);
        let leaves_it_endless =
            |effect: &&Effect| effect.as_change().is_some_and(|change| change.spares_from(top));
        let mut effects = self.effects.iter().rev().skip_while(leaves_it_endless);
        let compounds =
            effects.next().is_some_and(|last| matches!(last, Effect::Explode { .. }) && !last.adds_dice());
        if !compounds || !effects.any(Effect::adds_dice) || base.is_cut() || allowance.dice == 0 {
            return Ok(None);
        }
        let Some(recipe) = piles::layered(base, &self.effects, allowance, meter)? else { return Ok(None) };
        let Some((total, lowest)) = recipe.rounded_sum(rounding_bits(bits), meter)? else { return Ok(None) };
        let closed_form = self.closed_form(base, allowance, meter)?;
        Ok(Some(Odds { closed_form, ..Odds::within(total, Interval::new(Some(lowest), None)) }))
    }
}

impl Recipe {
    /// The sum of a pool that has no keep, and the least that it can be. `None` if its kinds have so few faces that the exact
    /// sum is short.
    fn rounded_sum(&self, scale: usize, meter: &Meter) -> Result<Option<(Distribution, i64)>, Refusal> {
        if self.kinds.iter().all(|kind| kind.faces.len() < FACES_OF_A_LONG_KIND) {
            return Ok(None);
        }
        let dice: Vec<Distribution> = self
            .kinds
            .iter()
            .map(|kind| kind.faces.clone().map(|die| changed(&self.changes, die).worth).into())
            .collect();
        // For each kind, the sums of none, one and more of its dice.
        let mut sums = vec![vec![Distribution::certain(0)]; dice.len()];
        let (mut total, mut lowest) = (Tallying::default(), i64::MAX);
        for (done, makeup) in self.makeups.iter().enumerate() {
            let kinds = || dice.iter().zip(&makeup.dice);
            let ways = kinds().try_fold(makeup.ways.clone(), |ways, (die, count)| {
                Ok(ways * raise(die.denominator(), *count)?)
            })?;
            let least = kinds().map(|(die, count)| {
                i128::from(die.extremes().map_or(0, |(low, _)| low)) * i128::from(*count)
            });
            lowest = lowest.min(least.sum::<i128>().try_into().map_err(|_| Refusal::Overflow)?);
            let mut sum =
                Distribution::new(Tally::single(0, ways), self.denominator.clone()).rounded_to(scale);
            for ((die, count), sums) in kinds().zip(&mut sums) {
                while sums.len() <= *count as usize && !sum.tally().is_empty() {
                    sums.push(sums[sums.len() - 1].plus(&die.clone().rounded(scale), meter)?.rounded(scale));
                }
                if let Some(own) = sums.get(*count as usize) {
                    sum = sum.plus(own, meter)?.rounded_to(scale);
                }
            }
            sum.tally().iter().for_each(|(outcome, ways)| total.add(*outcome, ways.clone()));
            meter.tick(100 * sum.tally().len(), done, self.makeups.len());
            meter.check_deadline()?;
        }
        Ok(Some((Distribution::new(total.finish(), Weight::ONE << scale), lowest)))
    }
}

/// `faces` are the worths of a die from its lowest face up.
fn long_keep(
    mut faces: Vec<(i64, Weight)>,
    dice: u64,
    keep: Keep,
    bits: u32,
    meter: &Meter,
) -> Result<Option<Odds>, Refusal> {
    let worths = Tally::from_iter(faces.clone());
    let Some(best) = Best::of(&mut faces, dice, Keep::window(&[keep], dice), meter)? else { return Ok(None) };
    let (kept, sides, length) = (best.k, worths.total(), dice as f64 * limit::bits(&worths.total()));
    // The differences that are taken cancel this many leading bits.
    let scale = rounding_bits(bits) as f64 + (kept + 2) as f64 * (limit::bits(&sides) + (dice as f64).log2());
    let total = if length > BITS_OF_FEW_OF_MANY && 4.0 * scale <= length {
        limit::reserve(worths.sums_at_most(kept as u64), 2.0 * scale)?;
        let tally = Best { scale: Some(scale as usize), ..best }.total()?;
        Distribution::new(tally, sides.pow(kept) << scale as usize).rounded(rounding_bits(bits))
    } else if rounding_pays(&best, best.work_if_rounded(&sides, bits), WORK_OF_A_LONG_KEEP) {
        limit::reserve(2.0 * kept as f64, length)?;
        best.rounded(&sides, bits, rounding_bits(bits))?
    } else {
        return Ok(None);
    };
    let reach =
        Odds::from(Distribution::from(worths)).reach.times(Interval::closed(kept as i64, kept as i64));
    Ok(Some(Odds::within(total, reach)))
}

/// Whether the exact keep would take more work than `long`, and much more than `rounded`.
fn rounding_pays(best: &Best, rounded: f64, long: f64) -> bool {
    best.work() > Some(long.max(3.0 * rounded)) && rounded < MOST_WORK_OF_A_ROUNDED_KEEP
}

/// `die` is what the `base` has become by compounding.
fn best_of_compounded(
    die: &Distribution<Die>,
    base: &Distribution,
    dice: u64,
    keep: Keep,
    bits: u32,
    meter: &Meter,
) -> Result<Option<Odds>, Refusal> {
    let mut faces: Vec<_> = die.tally().iter().map(|(die, ways)| (die.worth, ways.clone())).collect();
    // Only then is it plain that the total has a least value and no greatest.
    let only_rises = |(low, high): (i64, i64)| {
        low > 0 && faces.is_sorted() && faces.last().is_some_and(|(top, _)| *top / 2 > high)
    };
    let Some(&(lowest, _)) =
        faces.first().filter(|_| !base.is_cut() && base.extremes().is_some_and(only_rises))
    else {
        return Ok(None);
    };
    let best = Best::of(&mut faces, dice, Keep::window(&[keep], dice), meter)?;
    let Some(best) = best.filter(|best| {
        rounding_pays(
            best,
            SHARE_OF_WORK_FOR_THIN_TAILS * best.work_if_rounded(die.denominator(), bits),
            WORK_OF_A_LONG_CUT_KEEP,
        )
    }) else {
        return Ok(None);
    };
    limit::reserve(2.0 * best.k as f64, dice as f64 * limit::bits(die.denominator()))?;
    let total = best.rounded(die.denominator(), bits, rounding_bits(bits))?;
    Ok(Some(Odds::within(total, Interval::new(lowest.checked_mul(best.k as i64), None))))
}

/// The chance of each total of one chain is that of stopping there at once, plus that of a first roll that explodes and
/// a whole chain for the rest. A run of equally likely faces adds a difference of two running totals.
fn long_chains(
    chain: &Chain,
    penalty: i64,
    allowance: Allowance,
    bits: u32,
    meter: &Meter,
) -> Result<Option<Odds>, Refusal> {
    let going = chain.going.clone().map(|die| die.worth).shifted(-penalty)?;
    let stopping = chain.stopping.clone().map(|die| die.worth);
    let (Some((1.., _)), Some((gain, _)), Some((lowest, _)), Some((highest, _))) =
        (going.first(), going.last(), stopping.first(), stopping.last())
    else {
        return Ok(None);
    };
    let sides = going.total() + stopping.total();
    let rolls =
        -f64::from(bits + allowance.dice.ilog2() + 1) / (limit::bits(&going.total()) - limit::bits(&sides));
    let totals = rolls.ceil() * *gain as f64 + highest.abs_diff(*lowest) as f64;
    let is_long = rolls > HALF_LIFE_OF_A_LONG_CHAIN * f64::from(bits + allowance.dice.ilog2() + 1)
        && totals > TOTALS_OF_A_LONG_CHAIN;
    if !is_long || !(1.0..=MOST_OUTCOMES).contains(&totals) || lowest.checked_add(totals as i64).is_none() {
        return Ok(None);
    }
    let runs: Vec<_> = going.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).collect();
    meter.afford(40.0 * totals * runs.len() as f64)?;
    limit::reserve(2.0 * totals, 0.0)?;
    let scale = rounding_bits(bits + allowance.dice.ilog2());
    let enough =
        (Weight::ONE << scale) - (Weight::ONE << (scale - (bits + allowance.dice.ilog2() + 1) as usize));
    // The ways to all the totals below each.
    let (mut below, mut weights) = (vec![Weight::ZERO], Vec::new());
    for place in 0..=totals as usize {
        let up_to = |gain: i64| &below[(place + 1).saturating_sub(gain as usize)];
        let mut ways = stopping.weight_of(&(lowest + place as i64)) << scale;
        for run in &runs {
            ways += (up_to(run[0].0) - up_to(run[run.len() - 1].0 + 1)) * &run[0].1;
        }
        ways /= &sides;
        below.push(&below[place] + &ways);
        weights.push((lowest + place as i64, ways));
        meter.tick(40 * runs.len(), place, totals as usize);
        if below[place + 1] >= enough {
            break;
        }
    }
    let one = Distribution::new(weights.into_iter().collect(), Weight::ONE << scale);
    let all = if allowance.dice == 1 {
        one
    } else {
        one.rounded_sum_of(allowance.dice, rounding_bits(bits), meter)?
    };
    let least =
        i64::try_from(i128::from(*lowest) * i128::from(allowance.dice)).map_err(|_| Refusal::Overflow)?;
    Ok(Some(Odds::within(all, Interval::new(Some(least), None))))
}
