//! Rounded totals of the pools whose exact weights are longest: a few of very many dice, and dice that nearly always
//! explode. Every weight is rounded down.

use super::Rules;
use super::chain::Chain;
use super::depth::{Allowance, Depth};
use super::die::{Explosion, Keep};
use super::effect::Effect;
use super::keep::Best;
use super::single::Single;
use crate::prob::rounding::MOST_OUTCOMES;
use crate::prob::{Distribution, Interval, Meter, Odds, Refusal, Tally, Weight, limit, rounding_bits};

/// A keep is only rounded if its exact weights would be longer than this.
const BITS_OF_A_LONG_KEEP: f64 = 20_000.0;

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
        let die = || Ok(Single::new(base, plain, allowance, meter)?.die);
        let Some(changes) =
            rest.get(1..).and_then(|later| later.iter().map(Effect::as_change).collect::<Option<Vec<_>>>())
        else {
            return Ok(None);
        };
        match &rest[0] {
            _ if dice == 0 || base.is_cut() => Ok(None),
            Effect::Keep(keep) if dice as f64 * limit::bits(base.denominator()) > BITS_OF_A_LONG_KEEP => {
                let worth = |die| changes.iter().fold(die, |die, change| change.apply(die)).worth;
                let faces = die()?.tally().iter().map(|(die, ways)| (worth(*die), ways.clone())).collect();
                few_of_many(faces, dice, *keep, rounding_bits(bits), meter)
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
}

/// `faces` are the worths of a die from its lowest face up.
fn few_of_many(
    mut faces: Vec<(i64, Weight)>,
    dice: u64,
    keep: Keep,
    bits: usize,
    meter: &Meter,
) -> Result<Option<Odds>, Refusal> {
    let (window, worths) = (Keep::window(&[keep], dice), Tally::from_iter(faces.clone()));
    let (kept, sides) = (window.end - window.start, worths.total());
    // The differences that are taken cancel this many leading bits.
    let scale = bits as f64 + (kept + 2) as f64 * (limit::bits(&sides) + (dice as f64).log2());
    let is_at_an_end = window.start == 0 || window.end == dice;
    if kept == 0 || !is_at_an_end || 4.0 * scale > dice as f64 * limit::bits(&sides) {
        return Ok(None);
    }
    if window.start == 0 {
        faces.reverse();
    }
    limit::reserve(worths.sums_at_most(kept), 2.0 * scale)?;
    let (k, scale) = (kept as usize, scale as usize);
    let tally = Best { faces: &faces, n: limit::as_index(dice)?, k, scale: Some(scale), meter }.total()?;
    let reach =
        Odds::from(Distribution::from(worths)).reach.times(Interval::closed(kept as i64, kept as i64));
    Ok(Some(Odds::within(Distribution::new(tally, sides.pow(k) << scale).rounded(bits), reach)))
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
