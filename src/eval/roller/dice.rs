//! Throwing one term: equal dice, cards, or a mixed pool.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Roller, Toss};
use crate::eval::Evaluated;
use crate::eval::bindings::Value;
use crate::eval::exact::evaluate_with;
use crate::eval::faults::{at, overdrawn};
use crate::eval::lower::{Bound, FaceList};
use crate::eval::pools::handed_down;
use crate::notation::{Diagnostic, Dice, Faces};
use crate::prob::format::grouped;
use crate::prob::pool::script::Script;
use crate::prob::pool::{self, Depth, Die, Rule, Rules, Thrower, Thrown};
use crate::prob::random::Source;
use crate::prob::{Meter, Refusal};

/// Terms with rolled arguments are prepared once for each set of values, up to this many.
const MOST_PREPARED: usize = 4096;

pub(super) struct Prepared {
    count: u64,
    faces: FaceList,
    sides: u64,
    thrower: Thrower,
    script: Option<Script>,
}

/// By the address of the term, and the values that it depends on.
pub(super) type Prepareds = HashMap<(usize, Vec<i64>), Rc<Prepared>>;

/// An error from inside a pool, which has no span until it comes out.
enum Mishap {
    Refused(Refusal),
    Diagnosed(Diagnostic),
}

impl From<Refusal> for Mishap {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

fn plain(die: Die) -> Thrown {
    Thrown { die, dropped: false, events: Vec::new() }
}

/// Whether the dice are only added up.
pub(super) fn is_plain(dice: &Dice) -> bool {
    dice.modifiers.is_empty() && matches!(dice.faces, Faces::Sides(_) | Faces::Fudge | Faces::Listed(_))
}

impl Roller<'_> {
    /// The total of [`Self::dice`] for plain dice, from the same draws, with no pool to hold them.
    #[inline(never)]
    pub(super) fn plain_sum(&mut self, dice: &Dice, source: &mut dyn Source) -> Evaluated<i64> {
        let values = self.values(&dice.arguments, source)?;
        let (prepared, mut sum) = (self.prepare(Bound::new(dice, &values))?, 0i128);
        for _ in 0..prepared.count {
            sum += i128::from(self.face(dice, &prepared.faces, source.below(prepared.sides))?);
        }
        sum.try_into().map_err(|_| at(dice.span)(Refusal::Overflow))
    }

    /// The dice that are kept.
    pub(super) fn dice(&mut self, dice: &Dice, source: &mut dyn Source) -> Evaluated<Vec<Die>> {
        let values = self.values(&dice.arguments, source)?;
        let bound = Bound::new(dice, &values);
        let thrown = if let Faces::Members(_) | Faces::Deck(_) = dice.faces {
            self.gathered(bound, source)?
        } else {
            self.equal(bound, source)?
        };
        let kept: Vec<_> = thrown.iter().filter(|thrown| !thrown.dropped).map(|thrown| thrown.die).collect();
        if let Some(tosses) = &mut self.tosses {
            tosses.push(Toss {
                span: dice.span,
                dice: thrown,
                total: pool::total(kept.iter().copied()).map_err(at(dice.span))?,
                discarded: false,
            });
        }
        Ok(kept)
    }

    fn equal(&mut self, bound: Bound, source: &mut dyn Source) -> Evaluated<Vec<Thrown>> {
        let (dice, prepared) = (bound.dice, self.prepare(bound)?);
        let tells = self.tosses.is_some();
        let mut face = || {
            match &dice.faces {
                Faces::Roll(roll) => self.value(roll, source),
                Faces::Known(die) => self.note(dice, die.draw(source)),
                _ => self.face(dice, &prepared.faces, source.below(prepared.sides)),
            }
            .map_err(Mishap::Diagnosed)
        };
        let thrown = match &prepared.script {
            Some(script) => script.throw(prepared.count, &mut face),
            None => prepared.thrower.throw(prepared.count, tells, &mut face),
        };
        thrown.map_err(|mishap| match mishap {
            Mishap::Refused(refusal) => at(dice.span)(refusal),
            Mishap::Diagnosed(error) => error,
        })
    }

    #[inline(never)]
    fn gathered(&mut self, bound: Bound, source: &mut dyn Source) -> Evaluated<Vec<Thrown>> {
        let (members, handed) = handed_down(bound.dice, bound.numbers.values)?;
        let mut thrown = Vec::new();
        for member in members.iter() {
            thrown.extend(self.pool(member, source)?.into_iter().map(plain));
        }
        if handed > 0 {
            // The members were copies, and their addresses will be used again.
            self.prepared.clear();
        }
        if let Faces::Deck(_) = bound.dice.faces {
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
        for request in &bound.requests()?[handed..] {
            match &request.rule {
                Rule::Keep(keep) => pool::drop_all_but(&[*keep], &mut thrown),
                Rule::Change(change) => {
                    thrown.iter_mut().for_each(|thrown| thrown.die = change.apply(thrown.die))
                }
                _ => {}
            }
        }
        Ok(if bound.dice.script().is_some() { Script::pick_among(&bound.steps(), thrown) } else { thrown })
    }

    /// What is on one side of a die.
    fn face(&mut self, dice: &Dice, faces: &FaceList, mut side: u64) -> Evaluated<i64> {
        let mut face = 0;
        for (range, copies) in faces {
            let (offset, length) = (side / copies, range.end().abs_diff(*range.start()) + 1);
            if offset < length {
                face = range.start().wrapping_add_unsigned(offset);
                break;
            }
            side -= length * copies;
        }
        self.note(dice, face)
    }

    /// Counts a die that was rolled.
    fn note(&mut self, dice: &Dice, face: i64) -> Evaluated<i64> {
        if self.faces.len() as u64 >= self.most_dice {
            return Err(Diagnostic::new(
                dice.span,
                format!("One roll is limited to {} dice.", grouped(self.most_dice)),
            ));
        }
        self.faces.push(face);
        Ok(face)
    }

    #[inline(never)]
    fn prepare(&mut self, bound: Bound) -> Evaluated<Rc<Prepared>> {
        let dice = bound.dice;
        let die = if let (Faces::Roll(die), [_, ..]) = (&dice.faces, &dice.modifiers[..]) {
            Some(die)
        } else {
            None
        };
        let named = || self.named.iter().filter(|(name, _)| die.is_some_and(|die| die.mentions(name)));
        let values = bound
            .numbers
            .values
            .iter()
            .copied()
            .chain(named().flat_map(|(_, dice)| dice.iter().flat_map(|die| [die.face, die.worth])));
        let key = (std::ptr::from_ref(dice).addr(), values.collect());
        if let Some(prepared) = self.prepared.get(&key) {
            return Ok(prepared.clone());
        }
        let (faces, meter) = (bound.faces()?, Meter::silent());
        let rules = match die {
            _ if dice.modifiers.is_empty() || dice.script().is_some() => Rules::default(),
            die => {
                let values: Vec<_> =
                    named().map(|(name, dice)| (name.clone(), Value::of_hand(dice.clone()))).collect();
                let die = die.map_or_else(|| bound.die(), |die| evaluate_with(die, &values, &meter))?;
                bound.rules(&die, dice.depth.map_or(Depth::Unlimited { bits: 0 }, Depth::Limited), &meter)?
            }
        };
        let sides = sides(&faces).map_err(at(dice.span))?;
        let prepared = Rc::new(Prepared {
            count: bound.count()?,
            faces,
            sides,
            thrower: Thrower::new(&rules, dice.depth),
            script: bound.script()?,
        });
        if self.prepared.len() >= MOST_PREPARED {
            self.prepared.clear();
        }
        self.prepared.insert(key, prepared.clone());
        Ok(prepared)
    }
}

fn sides(faces: &FaceList) -> Result<u64, Refusal> {
    let add = |sides: u64, (range, copies): &(std::ops::RangeInclusive<i64>, u64)| {
        range.end().abs_diff(*range.start()).checked_add(1)?.checked_mul(*copies)?.checked_add(sides)
    };
    faces.iter().try_fold(0, add).ok_or(Refusal::Overflow)
}
