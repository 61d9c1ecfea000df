//! The exact mean and variance of a die that explodes without limit.
//!
//! A reroll or explosion makes the total refer to itself, `X = F(X)`, and `F` is linear in each
//! moment of `X`, so the moments are the solutions of two linear equations.

use super::die::{Die, Explosion, Test};
use super::effect::Effect;
use crate::prob::{Comparison, Distribution, Fraction, Moments, Refusal};

/// Each effect that refers to itself triples the work.
const MOST_EFFECTS: usize = 6;

/// What a die that ends up on the table adds to the total.
type Payoff<'a> = &'a dyn Fn(Die) -> Moments;

/// The moments of the total of `die` under `effects`, which start with an explosion and have no keep.
/// There are none if a later effect looks at a compounded total.
pub(super) fn moments(die: &Distribution<Die>, effects: &[Effect]) -> Result<Option<Moments>, Refusal> {
    let compounds = |effect: &Effect| matches!(effect, Effect::Explode { .. }) && !effect.adds_dice();
    let is_solvable = match effects.iter().position(compounds) {
        None => true,
        Some(position) => {
            position + 1 == effects.len() || (position == 0 && leave_chains_alone(die, effects))
        }
    };
    if !is_solvable || effects.len() > MOST_EFFECTS || die.is_cut() {
        return Ok(None);
    }
    expect(die, effects, &worth).map(Some)
}

fn worth(die: Die) -> Moments {
    Moments::certain(die.worth)
}

/// Whether the effects after a first, compounding one touch only faces below every compounded total.
fn leave_chains_alone(die: &Distribution<Die>, effects: &[Effect]) -> bool {
    let [Effect::Explode { test, explosion }, later @ ..] = effects else { return false };
    let mut dice = die.tally().outcomes();
    let (Some(lowest), Some(going)) = (dice.clone().next(), dice.find(|die| test.passes(**die))) else {
        return false;
    };
    let Ok(least) = going.absorb(*lowest, explosion.penalty()) else { return false };
    let is_below = |test: &Test| {
        let reaches_up = matches!(
            test,
            Test::Compare(Comparison::AtLeast | Comparison::Greater | Comparison::NotEqual, _)
        );
        !reaches_up
            && !test.passes(least)
            && test.thresholds().iter().all(|threshold| *threshold <= least.face)
    };
    going.face >= explosion.penalty()
        && later.iter().all(|effect| match effect {
            Effect::Reroll { test, .. } => is_below(test),
            Effect::Change(change) => change.spares_from(least.face),
            _ => false,
        })
}

/// The moments of the summed payoffs of everything that a new die becomes under the effects.
fn expect(die: &Distribution<Die>, effects: &[Effect], payoff: Payoff) -> Result<Moments, Refusal> {
    let Some((effect, earlier)) = effects.split_last() else {
        return Ok(Moments::of_choice(
            die.tally().iter().map(|(die, ways)| (ways, payoff(*die))),
            die.denominator(),
        ));
    };
    let either = |test: &Test, met: Payoff, unmet: Payoff| {
        expect(die, earlier, &|die| if test.passes(die) { met(die) } else { unmet(die) })
    };
    match effect {
        Effect::Keep(_) => expect(die, earlier, payoff),
        Effect::Change(change) => expect(die, earlier, &|die| payoff(change.apply(die))),
        Effect::Reroll { test, once: true } => {
            let again = expect(die, earlier, payoff)?;
            either(test, &|_| again.clone(), payoff)
        }
        Effect::Reroll { test, once: false } => solve(|again| either(test, &|_| again.clone(), payoff)),
        Effect::Explode { test, explosion: Explosion::Separate } => {
            solve(|extra| either(test, &|die| payoff(die).plus(extra), payoff))
        }
        Effect::Explode { test, explosion } => {
            let penalty = Moments::certain(-explosion.penalty());
            let grown = |die, extra: &Moments| worth(die).plus(extra).plus(&penalty);
            let extra = solve(|extra| either(test, &|die| grown(die, extra), &worth))?;
            either(test, &|die| grown(die, &extra), payoff)
        }
    }
}

/// The `X` with `X = f(X)`. The slope in both moments is the mean number of new rolls that one roll
/// causes; from 1 up, the rolling has no finite mean.
fn solve(f: impl Fn(&Moments) -> Result<Moments, Refusal>) -> Result<Moments, Refusal> {
    let at_zero = f(&Moments::default())?.mean;
    let slack = Fraction::ONE - (f(&Moments::certain(1))?.mean - &at_zero);
    if slack <= Fraction::ZERO {
        return Err(Refusal::Endless);
    }
    let mean = at_zero / &slack;
    let mean_square = f(&Moments { mean: mean.clone(), mean_square: Fraction::ZERO })?.mean_square / slack;
    Ok(Moments { mean, mean_square })
}
