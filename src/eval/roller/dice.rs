//! Throwing one term: equal dice, cards, or a mixed pool.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use super::{Move, RolledValue, Roller, Toss};
use crate::eval::Evaluated;
use crate::eval::bound::{BoundDice, FaceList};
use crate::eval::count::Surroundings;
use crate::eval::faults::{at, overdrawn};
use crate::eval::typed::{Node, Type, TypedDice, TypedFaces, Variable};
use crate::notation::{Diagnostic, Span};
use crate::prob::format::grouped;
use crate::prob::pool::{self, Die, Fitted, Thrown};
use crate::prob::random::Randomness;
use crate::prob::{Meter, Precision, Refusal};

/// Terms with rolled arguments are prepared once for each set of values, up to this many.
const MOST_PREPARED: usize = 4096;

/// What a term needs for every throw, worked out once.
pub(super) struct Prepared {
    count: u64,
    faces: FaceList,
    sides: u64,
    modifiers: Fitted,
}

/// Prepared terms, by their address, the values of their arguments, and those of the variables that their die uses.
pub(super) type PreparedTerms = HashMap<(usize, Vec<i64>, Vec<(Variable, RolledValue)>), Rc<Prepared>>;

/// An error from inside a pool, which has no span until it comes out.
enum ThrowError {
    Refused(Refusal),
    Diagnosed(Diagnostic),
}

impl From<Refusal> for ThrowError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub(super) fn plain(die: Die) -> Thrown {
    Thrown { die, dropped: false, events: Vec::new() }
}

/// Whether the dice are only added up.
pub(super) fn is_plain(dice: &TypedDice) -> bool {
    dice.modifiers.is_empty() && matches!(dice.faces, TypedFaces::Sides(_) | TypedFaces::Listed(_))
}

impl Roller<'_> {
    /// The total of [`Self::dice`] for plain dice, from the same draws, with no pool to hold them.
    #[inline(never)]
    pub(super) fn plain_sum(&mut self, dice: &TypedDice, source: &mut dyn Randomness) -> Evaluated<i64> {
        let values = self.numbers(&dice.arguments, source)?;
        let (prepared, mut sum) = (self.prepare(BoundDice::new(dice, &values))?, 0i128);
        for _ in 0..prepared.count {
            sum += i128::from(self.face(dice, &prepared.faces, source.below(prepared.sides))?);
        }
        sum.try_into().map_err(|_| at(dice.span)(Refusal::Overflow))
    }

    /// Throws a term, and gives the dice that it keeps.
    #[inline(never)]
    pub(super) fn dice(
        &mut self,
        dice: &TypedDice,
        ty: Type,
        source: &mut dyn Randomness,
    ) -> Evaluated<Vec<Die>> {
        let values = self.numbers(&dice.arguments, source)?;
        let bound = BoundDice::new(dice, &values);
        let thrown = if dice.is_deck_or_mixed() {
            self.deck_or_mixed(bound, source)?
        } else {
            self.equal(bound, source)?
        };
        let kept: Vec<_> = thrown.iter().filter(|thrown| !thrown.dropped).map(|thrown| thrown.die).collect();
        if let Some(tosses) = &mut self.tosses {
            if ty.is_symbols() {
                let faces = thrown.iter().map(|thrown| self.program.symbols.face(thrown.die.face).to_owned());
                self.games.moves.push((tosses.len(), Move::Faces(faces.collect())));
            }
            if matches!(dice.faces, TypedFaces::Sides(_))
                && let [(faces, _)] = &bound.faces()?[..]
            {
                self.games.moves.push((tosses.len(), Move::Sides(*faces.end())));
            }
            tosses.push(Toss {
                span: dice.span,
                dice: thrown,
                total: pool::total(kept.iter().copied()).map_err(at(dice.span))?,
                discarded: false,
            });
        }
        Ok(kept)
    }

    #[inline(never)]
    fn equal(&mut self, bound: BoundDice, source: &mut dyn Randomness) -> Evaluated<Vec<Thrown>> {
        let (dice, prepared) = (bound.dice, self.prepare(bound)?);
        let tells = self.tosses.is_some();
        let mut face = || {
            match &dice.faces {
                TypedFaces::Roll(roll) => self.number(roll, source),
                TypedFaces::Known(die) => self.note(dice.span, die.draw(source)),
                _ => self.face(dice, &prepared.faces, source.below(prepared.sides)),
            }
            .map_err(ThrowError::Diagnosed)
        };
        prepared.modifiers.throw(prepared.count, tells, &mut face).map_err(|mishap| match mishap {
            ThrowError::Refused(refusal) => at(dice.span)(refusal),
            ThrowError::Diagnosed(error) => error,
        })
    }

    #[inline(never)]
    fn deck_or_mixed(&mut self, bound: BoundDice, source: &mut dyn Randomness) -> Evaluated<Vec<Thrown>> {
        let (members, modifiers) = bound.members()?;
        let pools: Evaluated<Vec<_>> = members.iter().map(|member| self.pool(member, source)).collect();
        if let Cow::Owned(_) = members {
            // The members were copies, and their addresses will be used again, even if this throw has failed.
            self.prepared.clear();
        }
        let mut thrown: Vec<_> = pools?.into_iter().flatten().map(plain).collect();
        if let TypedFaces::Deck(_) = bound.dice.faces {
            let (cards, mut taken) = (bound.faces()?, Vec::new());
            let size = sides(&cards).map_err(at(bound.dice.span))?;
            for drawn in 0..bound.count()? {
                let left = size
                    .checked_sub(drawn)
                    .filter(|left| *left > 0)
                    .ok_or_else(|| overdrawn(bound.dice.span))?;
                let card =
                    taken.iter().fold(source.below(left), |card, gone| card + u64::from(*gone <= card));
                taken.insert(taken.partition_point(|gone| *gone < card), card);
                thrown.push(plain(Die::showing(self.face(bound.dice, &cards, card)?)));
            }
        }
        if let TypedFaces::Drawn(pool) = &bound.dice.faces {
            let mut cards = self.pool(pool, source)?;
            for _ in 0..bound.count()? {
                if cards.is_empty() {
                    return Err(overdrawn(bound.dice.span));
                }
                let card = cards.remove(source.below(cards.len() as u64) as usize);
                self.note(bound.dice.span, card.face)?;
                thrown.push(plain(card));
            }
        }
        Ok(modifiers.on_thrown(thrown))
    }

    /// What is on one side of a die.
    fn face(&mut self, dice: &TypedDice, faces: &FaceList, mut side: u64) -> Evaluated<i64> {
        let mut face = 0;
        for (range, copies) in faces {
            let (offset, length) = (side / copies, range.end().abs_diff(*range.start()) + 1);
            if offset < length {
                face = range.start().wrapping_add_unsigned(offset);
                break;
            }
            side -= length * copies;
        }
        self.note(dice.span, face)
    }

    /// Counts a die that was rolled.
    pub(super) fn note(&mut self, span: Span, face: i64) -> Evaluated<i64> {
        if self.faces.len() as u64 >= self.most_dice {
            return Err(Diagnostic::new(
                span,
                format!("One roll is limited to {} dice.", grouped(self.most_dice)),
            ));
        }
        self.faces.push(face);
        self.steps += 1;
        Ok(face)
    }

    #[inline(never)]
    fn prepare(&mut self, bound: BoundDice) -> Evaluated<Rc<Prepared>> {
        let dice = bound.dice;
        // Modifiers are checked against the odds of their die, which can depend on named rolls.
        let modified_roll = match &dice.faces {
            TypedFaces::Roll(die) if !dice.modifiers.is_empty() => Some(die),
            _ => None,
        };
        let is_used = |variable: Variable| modified_roll.is_some_and(|die| die.mentions(variable));
        let named = self.named.iter().filter(|(variable, _)| is_used(*variable)).cloned().collect();
        let key = (std::ptr::from_ref(dice).addr(), bound.numbers.0.to_vec(), named);
        if let Some(prepared) = self.prepared.get(&key) {
            return Ok(prepared.clone());
        }
        let (faces, modifiers) = (bound.faces()?, self.fitted(bound, modified_roll, &key.2)?);
        let sides = sides(&faces).map_err(at(dice.span))?;
        let prepared = Rc::new(Prepared { count: bound.count()?, faces, sides, modifiers });
        if self.prepared.len() >= MOST_PREPARED {
            self.prepared.clear();
        }
        self.prepared.insert(key, prepared.clone());
        Ok(prepared)
    }

    /// The modifiers of a term. `roll` is its die if that is a roll, and `named` has the variables that it uses.
    fn fitted(
        &self,
        bound: BoundDice,
        roll: Option<&Node>,
        named: &[(Variable, RolledValue)],
    ) -> Evaluated<Fitted> {
        if bound.dice.modifiers.is_empty() {
            return Ok(Fitted::none());
        }
        let meter = Meter::silent();
        let facts = named.iter().map(|(variable, value)| (*variable, value.clone().into())).collect();
        let surroundings = Surroundings::new(self.program, facts, Precision::Usual, &meter);
        bound.fitted(&roll.map_or_else(|| bound.die(), |roll| surroundings.count(roll))?, &meter)
    }
}

fn sides(faces: &FaceList) -> Result<u64, Refusal> {
    let add = |sides: u64, (range, copies): &(std::ops::RangeInclusive<i64>, u64)| {
        range.end().abs_diff(*range.start()).checked_add(1)?.checked_mul(*copies)?.checked_add(sides)
    };
    faces.iter().try_fold(0, add).ok_or(Refusal::Overflow)
}
