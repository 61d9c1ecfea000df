//! New faces for blank dice, whose sum is to imitate a roll.
//!
//! A die is a polynomial with a term x^f for each face f, and a sum of dice is their product. So an exact imitation shares
//! out the factors of the roll's polynomial in another way. For ordinary dice, those factors are cyclotomic.

use super::Staircase;
use crate::prob::{Distribution, Meter, Refusal, Weight};

/// The faces of each die, ascending.
pub(crate) type Faces = Vec<Vec<i64>>;

/// Coefficients, from that of x^0.
type Polynomial = Vec<i64>;

const MOST_DEGREE: u64 = 400;
const MOST_ORDER: usize = 100;
const MOST_SOLUTIONS: usize = 50;
const MOST_ROUNDS: usize = 100;

/// With more faces than this in all, moving two at a time is too slow.
const MOST_FACES_TO_PAIR: usize = 16;

fn product(a: &[i64], b: &[i64]) -> Option<Polynomial> {
    let mut product = vec![0i64; a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            product[i + j] = product[i + j].checked_add(a.checked_mul(*b)?)?;
        }
    }
    Some(product)
}

/// `None` unless the divisor, whose highest coefficient is 1, leaves nothing over.
fn quotient(dividend: &[i64], divisor: &[i64]) -> Option<Polynomial> {
    let mut rest = dividend.to_vec();
    let mut quotient = vec![0; (dividend.len() + 1).checked_sub(divisor.len())?];
    for power in (0..quotient.len()).rev() {
        quotient[power] = rest[power + divisor.len() - 1];
        for (own, coefficient) in rest[power..].iter_mut().zip(divisor) {
            *own = own.checked_sub(coefficient.checked_mul(quotient[power])?)?;
        }
    }
    rest.iter().all(|coefficient| *coefficient == 0).then_some(quotient)
}

/// The cyclotomic factors of a polynomial, with equal ones together, and last whatever is left of it.
fn factors(mut rest: Polynomial) -> Vec<Polynomial> {
    let (mut cyclotomic, mut factors) = (Vec::<Polynomial>::new(), Vec::new());
    for order in 2..=MOST_ORDER {
        // 1 + x + … + x^(n − 1) is the product of the cyclotomic polynomials of all the divisors of n but 1.
        let divisors = cyclotomic.iter().zip(2..).filter(|(_, divisor)| order % divisor == 0);
        let own = divisors.fold(vec![1; order], |rest, (factor, _)| quotient(&rest, factor).unwrap_or(rest));
        while let Some(smaller) = quotient(&rest, &own) {
            rest = smaller;
            factors.push(own.clone());
        }
        cyclotomic.push(own);
    }
    factors.extend((rest.len() > 1).then_some(rest));
    factors
}

/// Ways to number dice with these sides so that their sum has exactly the chances of `wish`. Every die but the last starts
/// at 1. A factor that is not cyclotomic is never split, so a way may be missed where the wish is not a sum of plain dice.
pub(crate) fn exact(wish: &Distribution, sides: &[i64]) -> Vec<Faces> {
    let wish = wish.clone().reduced();
    let fits =
        (Weight::from(sides.iter().product::<i64>() as u64) % wish.denominator()).is_zero() && !wish.is_cut();
    let Some((low, high)) = wish.extremes().filter(|(low, high)| fits && high.abs_diff(*low) <= MOST_DEGREE)
    else {
        return Vec::new();
    };
    let ways = |outcome| i64::try_from(wish.tally().weight_of(&outcome)).unwrap_or_default();
    let mut sharing =
        Sharing { sides, low, factors: &factors((low..=high).map(ways).collect()), solutions: Vec::new() };
    sharing.share(0, 0, &vec![vec![1]; sides.len()]);
    sharing.solutions
}

struct Sharing<'a> {
    sides: &'a [i64],
    low: i64,
    factors: &'a [Polynomial],
    solutions: Vec<Faces>,
}

impl Sharing<'_> {
    /// Gives the factors from `next` on to the dice in every way. The one before went to the die `last`.
    fn share(&mut self, next: usize, last: usize, dice: &[Polynomial]) {
        let Some(factor) = self.factors.get(next) else { return self.finish(dice) };
        let first = if next > 0 && self.factors[next - 1] == *factor { last } else { 0 };
        for die in first..dice.len() {
            let grown =
                product(&dice[die], factor).filter(|grown| self.sides[die] % grown.iter().sum::<i64>() == 0);
            if let Some(grown) = grown.filter(|_| self.solutions.len() < MOST_SOLUTIONS) {
                let mut dice = dice.to_vec();
                dice[die] = grown;
                self.share(next + 1, die, &dice);
            }
        }
    }

    fn finish(&mut self, dice: &[Polynomial]) {
        if dice.iter().flatten().any(|coefficient| *coefficient < 0) {
            return;
        }
        let faces = |(die, sides): (&Polynomial, &i64)| {
            let copies = sides / die.iter().sum::<i64>();
            die.iter().zip(1..).flat_map(|(ways, face)| vec![face; (ways * copies) as usize]).collect()
        };
        let faces = in_order(dice.iter().zip(self.sides).map(faces).collect(), self.low - dice.len() as i64);
        if !self.solutions.contains(&faces) {
            self.solutions.push(faces);
        }
    }
}

/// The same dice in a fixed order, with every one but the last starting at 1, and with `offset` added to their sum.
fn in_order(mut dice: Faces, mut offset: i64) -> Faces {
    for die in &mut dice {
        die.sort_unstable();
        let shift = die[0] - 1;
        die.iter_mut().for_each(|face| *face -= shift);
        offset += shift;
    }
    dice.sort_by_key(|die| (die.len(), die.last().copied(), die.clone()));
    dice.last_mut().into_iter().flatten().for_each(|face| *face += offset);
    dice
}

pub(crate) fn sum(dice: &Faces, meter: &Meter) -> Result<Distribution, Refusal> {
    dice.iter().try_fold(Distribution::certain(0), |sum, die| {
        sum.plus(
            &Distribution::from(die.iter().map(|face| (*face, Weight::ONE)).collect::<crate::prob::Tally>()),
            meter,
        )
    })
}

/// Faces whose sum is near the wish, and has its mean if it can. They are improved until no small change helps, from
/// dice that all have the shape of the wish, and from one such die beside others that are blank.
pub(crate) fn near(wish: &Staircase, sides: &[i64], meter: &Meter) -> Result<Vec<Faces>, Refusal> {
    let count = sides.len() as f64;
    let shaped = |sides: i64, mean: f64, scale: f64| {
        let face =
            |face| mean + scale * (wish.quantile((face as f64 + 0.5) / sides as f64) as f64 - wish.mean);
        (0..sides).map(|place| face(place).round() as i64).collect::<Vec<_>>()
    };
    let alike = sides.iter().map(|sides| shaped(*sides, wish.mean / count, count.sqrt().recip()));
    let one = sides
        .iter()
        .enumerate()
        .map(|(die, sides)| if die == 0 { shaped(*sides, wish.mean, 1.0) } else { shaped(*sides, 0.0, 0.0) });
    let mut found = Vec::new();
    for start in [alike.collect(), one.collect()] {
        // A mean that counts for much from the start would hold every face in place.
        let rough = improved(start, wish, 0.0, meter)?;
        found.push(in_order(improved(rough, wish, 10.0, meter)?, 0));
    }
    found.dedup();
    Ok(found)
}

fn improved(mut dice: Faces, wish: &Staircase, weight_of_mean: f64, meter: &Meter) -> Result<Faces, Refusal> {
    let miss = |dice: &Faces| {
        let own = Staircase::from(&sum(dice, meter)?);
        Ok(wish.squared_gaps(&own) + weight_of_mean * (own.mean - wish.mean).abs())
    };
    let places: Vec<_> = dice
        .iter()
        .enumerate()
        .flat_map(|(die, faces)| (0..faces.len()).map(move |face| (die, face)))
        .collect();
    let mut moves: Vec<Vec<_>> =
        places.iter().flat_map(|place| [vec![(*place, 1)], vec![(*place, -1)]]).collect();
    if places.len() <= MOST_FACES_TO_PAIR {
        moves.extend(places.iter().flat_map(|up| places.iter().map(|down| vec![(*up, 1), (*down, -1)])));
    }
    let mut least = miss(&dice)?;
    for _ in 0..MOST_ROUNDS {
        let before = least;
        for steps in &moves {
            let mut changed = dice.clone();
            steps.iter().for_each(|((die, face), step)| changed[*die][*face] += step);
            let own = miss(&changed)?;
            if own < least - 1e-12 {
                (dice, least) = (changed, own);
            }
        }
        if least == before {
            break;
        }
    }
    Ok(dice)
}
