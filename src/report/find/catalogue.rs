//! The rolls that a search tries: sums of a few terms that people do roll at a table.

use std::collections::HashSet;

use super::owned::{Owned, PLENTY};
use super::{Effort, Search};
use crate::games::find::{Scored, Staircase, best};
use crate::prob::{Distribution, Meter};
use crate::report::dice_field::signed_sum;
use crate::report::{Reported, rolls};

const FACTORS: [i64; 11] = [2, 3, 4, 5, 6, 10, 20, 25, 50, 100, 1000];

/// A term with more outcomes than this is not tried.
const MOST_OUTCOMES: i64 = 400;

/// Dice of one kind, perhaps with a modifier.
pub(super) struct Term {
    text: String,
    dice: i64,
    sides: i64,
    is_plain: bool,
    /// Whether it counts its dice, which seldom goes with adding others.
    is_count: bool,
    distribution: Distribution,
    mean: f64,
    sigma: f64,
}

/// A sum of terms, each with its factor.
#[derive(Clone)]
pub(super) struct Candidate<'a>(Vec<(i64, &'a Term)>);

/// Every term that can be made of the dice. The engine counts each from its text.
pub(super) fn terms(owned: &Owned, meter: &Meter) -> Reported<Vec<Term>> {
    let mut terms = Vec::new();
    // A die is only divided to make one that is not to be had already.
    let mut made: HashSet<_> = owned.iter().map(|(sides, _)| *sides).collect();
    let owns_a_d3 = made.contains(&3);
    for &(sides, most) in owned {
        for dice in 1..=most.min(MOST_OUTCOMES / sides) {
            let plain = if dice == 1 { format!("d{sides}") } else { format!("{dice}d{sides}") };
            let mut texts = vec![plain.clone()];
            if dice == 1 {
                let divisors = (2..sides).filter(|divisor| sides % divisor == 0);
                let divisors = divisors.filter(|divisor| made.insert(sides / divisor));
                texts.extend(divisors.map(|divisor| format!("ceil({plain} / {divisor})")));
            } else if sides == 6 && !owns_a_d3 {
                texts.push(format!("{dice}d(ceil(d6 / 2))"));
            }
            if dice <= 5 {
                texts.extend(
                    (1..dice).flat_map(|kept| [format!("{plain}kh{kept}"), format!("{plain}kl{kept}")]),
                );
                texts.extend((dice == 3).then(|| format!("{plain}km1")));
                texts.extend((sides > 2).then(|| format!("{plain}ro1")));
            }
            if (2..=8).contains(&dice) && sides <= 12 {
                texts.extend((2..=sides).map(|target| format!("{plain}cs>={target}")));
            }
            for text in texts {
                let distribution = Distribution::clone(&rolls::solve(&text, meter)?.rows);
                let Staircase { mean, sigma, .. } = (&distribution).into();
                let (is_plain, is_count) = (text == plain, text.contains("cs"));
                terms.push(Term { text, dice, sides, is_plain, is_count, distribution, mean, sigma });
            }
        }
    }
    Ok(terms)
}

fn candidates<'a>(terms: &'a [Term], owned: &Owned, effort: Effort) -> Vec<Candidate<'a>> {
    let plain = |most: i64| terms.iter().filter(move |term| term.is_plain && term.dice <= most);
    let is_thorough = effort == Effort::Thorough;
    let mut all: Vec<Vec<_>> = terms.iter().map(|term| vec![(1, term)]).collect();
    all.extend(plain(PLENTY).flat_map(|term| FACTORS.map(|factor| vec![(factor, term)])));
    for first in plain(if is_thorough { 6 } else { 3 }) {
        for second in plain(if is_thorough { 6 } else { 3 }) {
            all.extend((first.sides < second.sides).then(|| vec![(1, first), (1, second)]));
            all.extend(
                (first.sides != second.sides && first.dice + second.dice <= 3)
                    .then(|| vec![(1, first), (-1, second)]),
            );
            if first.dice + second.dice <= if is_thorough { 4 } else { 2 } {
                all.extend(FACTORS.map(|factor| vec![(factor, first), (1, second)]));
            }
            if is_thorough && first.sides < second.sides && first.dice.max(second.dice) <= 3 {
                all.extend(
                    plain(3)
                        .filter(|third| second.sides < third.sides)
                        .map(|third| vec![(1, first), (1, second), (1, third)]),
                );
            }
        }
    }
    for special in terms.iter().filter(|term| is_thorough && !term.is_plain && !term.is_count) {
        all.extend(plain(3).map(|other| vec![(1, special), (1, other)]));
        // A divided die serves as a digit, as the d6 does that turns a d10 into a d20.
        for other in plain(1).filter(|_| special.dice == 1) {
            all.extend(FACTORS.into_iter().flat_map(|factor| {
                [vec![(factor, special), (1, other)], vec![(factor, other), (1, special)]]
            }));
        }
    }
    let is_owned = |candidate: &Candidate| {
        owned.iter().all(|(sides, most)| candidate.dice_with(|own| own == *sides) <= *most)
    };
    all.into_iter()
        .map(Candidate)
        .filter(is_owned)
        .filter(|candidate| candidate.dice_with(|_| true) <= PLENTY)
        .collect()
}

/// Tries every candidate. `fit` gives the miss of one and the number to add to it, unless it will not do at all.
pub(super) fn scored<'a>(
    terms: &'a [Term],
    owned: &Owned,
    effort: Effort,
    meter: &Meter,
    fit: impl Fn(&Candidate) -> Option<(f64, i64)>,
) -> Vec<Scored<(Candidate<'a>, i64)>> {
    let all = candidates(terms, owned, effort);
    let count = all.len();
    let score = |(done, candidate): (usize, Candidate<'a>)| {
        meter.tick(10_000, done, count);
        let (miss, offset) = fit(&candidate)?;
        Some(Scored { miss, effort: candidate.effort() + u32::from(offset != 0), item: (candidate, offset) })
    };
    all.into_iter().enumerate().filter_map(score).collect()
}

/// The best few rolls, in the notation.
pub(super) fn search(
    search: &Search,
    tolerable: f64,
    fit: impl Fn(&Candidate) -> Option<(f64, i64)>,
) -> Reported<Vec<String>> {
    let terms = terms(&search.owned, search.counter.meter)?;
    let all = scored(&terms, &search.owned, search.effort, search.counter.meter, fit);
    Ok(best(all, tolerable).iter().map(|find| find.item.0.text(find.item.1)).collect())
}

impl Candidate<'_> {
    fn dice_with(&self, has_sides: impl Fn(i64) -> bool) -> i64 {
        self.0.iter().filter(|(_, term)| has_sides(term.sides)).map(|(_, term)| term.dice).sum()
    }

    /// A point for each die, and two for each further term, modifier, multiplication or subtraction.
    pub fn effort(&self) -> u32 {
        let of_term = |(factor, term): &(i64, &Term)| {
            term.dice as u32 + 2 * (1 + u32::from(!term.is_plain) + u32::from(*factor != 1))
        };
        self.0.iter().map(of_term).sum::<u32>() - 2
    }

    /// Whether it only adds plain dice.
    pub fn is_plain_sum(&self) -> bool {
        self.0.iter().all(|(factor, term)| *factor == 1 && term.is_plain)
    }

    /// Whether multiplying changes only the names of its outcomes, or of those of a candidate with a smaller factor.
    pub fn is_only_stretched(&self) -> bool {
        match self.0[..] {
            [(factor, _)] => factor != 1,
            [(factor, _), (_, last)] => factor > last.dice * last.sides,
            _ => false,
        }
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|(factor, term)| *factor as f64 * term.mean).sum()
    }

    pub fn sigma(&self) -> f64 {
        self.0.iter().map(|(factor, term)| (*factor as f64 * term.sigma).powi(2)).sum::<f64>().sqrt()
    }

    pub fn extremes(&self) -> (i64, i64) {
        self.0.iter().fold((0, 0), |(lowest, highest), (factor, term)| {
            let (low, high) = term.distribution.extremes().unwrap_or_default();
            (lowest + (factor * low).min(factor * high), highest + (factor * low).max(factor * high))
        })
    }

    pub fn staircase(&self) -> Option<Staircase> {
        let mut terms =
            self.0.iter().map(|(factor, term)| term.distribution.clone().map(|outcome| factor * outcome));
        let first = terms.next()?;
        Some((&terms.try_fold(first, |sum, term| sum.plus(&term, &Meter::silent())).ok()?).into())
    }

    pub fn text(&self, offset: i64) -> String {
        let terms = self.0.iter().map(|(factor, term)| match factor.abs() {
            1 => (*factor, term.text.clone()),
            size => (*factor, format!("{size} * {}", term.text)),
        });
        signed_sum(terms.chain((offset != 0).then(|| (offset, offset.abs().to_string()))))
    }
}
