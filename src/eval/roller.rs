//! Actually rolling an expression, one die at a time.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::arithmetic::apply;
use super::faults::{at, zero_divisor};
use super::lower::{Bound, FaceList};
use super::{Evaluated, Roll, evaluate};
use crate::notation::{Diagnostic, Dice, Expr, Faces, Function, Kind, Operator, Span};
use crate::prob::format::grouped;
use crate::prob::pool::{self, Depth, Thrower, Thrown};
use crate::prob::random::Source;
use crate::prob::{Meter, Refusal};

/// The most dice in one roll.
const MOST_DICE: u64 = 1_000_000;

/// Terms with rolled arguments are prepared once for each set of values, up to this many.
const MOST_PREPARED: usize = 4096;

/// The dice of one term, as they fell.
#[derive(Clone, Debug)]
pub struct Toss {
    pub span: Span,
    pub dice: Vec<Thrown>,
    pub total: i64,
    /// Whether it was the roll that advantage or disadvantage passed over.
    pub discarded: bool,
}

struct Prepared {
    count: u64,
    faces: FaceList,
    sides: u64,
    thrower: Thrower,
}

pub struct Roller<'a> {
    roll: Roll<'a>,
    prepared: BTreeMap<(Span, Vec<i64>), Rc<Prepared>>,
    most_dice: u64,
    /// Every face drawn in the latest roll.
    faces: Vec<i64>,
    /// The terms of the latest roll, if its story is being told.
    tosses: Option<Vec<Toss>>,
}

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

impl<'a> Roller<'a> {
    pub fn new(roll: Roll<'a>) -> Self {
        Self::with_most_dice(roll, MOST_DICE)
    }

    /// A roller that fails rather than roll more than so many dice at a time.
    pub fn with_most_dice(roll: Roll<'a>, most_dice: u64) -> Self {
        Self { roll, prepared: BTreeMap::new(), most_dice, faces: Vec::new(), tosses: None }
    }

    pub fn roll(&mut self, source: &mut dyn Source) -> Evaluated<i64> {
        self.faces.clear();
        self.value(self.roll.expr, source)
    }

    /// One roll, with every term in the order that it was finished.
    pub fn tell(&mut self, source: &mut dyn Source) -> Evaluated<(i64, Vec<Toss>)> {
        self.tosses = Some(Vec::new());
        let result = self.roll(source);
        let tosses = self.tosses.take().unwrap_or_default();
        Ok((result?, tosses))
    }

    /// The face of every die in the latest roll, in the order rolled.
    pub fn faces(&self) -> &[i64] {
        &self.faces
    }

    fn value(&mut self, expr: &Expr, source: &mut dyn Source) -> Evaluated<i64> {
        match &expr.kind {
            Kind::Number(number) => Ok(*number),
            Kind::Dice(dice) => self.dice(dice, source),
            Kind::Negate(inner) => {
                apply(Operator::Subtract, 0, self.value(inner, source)?).map_err(at(expr.span))
            }
            Kind::Not(inner) => Ok((self.value(inner, source)? == 0).into()),
            Kind::Compare(left, comparison, right) => {
                Ok(comparison.holds(self.value(left, source)?, self.value(right, source)?).into())
            }
            Kind::Chain(first, rest) => {
                rest.iter().try_fold(self.value(first, source)?, |left, (operator, right)| {
                    let is_settled =
                        matches!((operator, left != 0), (Operator::And, false) | (Operator::Or, true));
                    match if is_settled { 0 } else { self.value(right, source)? } {
                        0 if *operator == Operator::Divide => Err(zero_divisor(right.span)),
                        value => apply(*operator, left, value).map_err(at(expr.span)),
                    }
                })
            }
            Kind::If(arms, otherwise) => {
                for (when, then) in arms {
                    if self.value(when, source)? != 0 {
                        return self.value(then, source);
                    }
                }
                self.value(otherwise, source)
            }
            Kind::Call(function, arguments) => self.call(*function, arguments, expr.span, source),
        }
    }

    fn call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        span: Span,
        source: &mut dyn Source,
    ) -> Evaluated<i64> {
        let best = if matches!(function, Function::Max | Function::Advantage) { i64::max } else { i64::min };
        let start = self.told();
        let first = self.value(&arguments[0], source)?;
        match function {
            Function::Abs => first.checked_abs().ok_or(Refusal::Overflow).map_err(at(span)),
            Function::Max | Function::Min => arguments[1..]
                .iter()
                .try_fold(first, |so_far, next| Ok(best(so_far, self.value(next, source)?))),
            Function::Advantage | Function::Disadvantage => {
                let middle = self.told();
                let taken = best(first, self.value(&arguments[0], source)?);
                let passed_over = if taken == first { middle..self.told() } else { start..middle };
                self.tosses
                    .iter_mut()
                    .flat_map(|tosses| &mut tosses[passed_over.clone()])
                    .for_each(|toss| toss.discarded = true);
                Ok(taken)
            }
        }
    }

    fn told(&self) -> usize {
        self.tosses.as_ref().map_or(0, Vec::len)
    }

    fn dice(&mut self, dice: &Dice, source: &mut dyn Source) -> Evaluated<i64> {
        let values =
            dice.arguments.iter().map(|argument| self.value(argument, source)).collect::<Evaluated<_>>()?;
        let prepared = self.prepare(dice, values)?;
        let thrown = prepared.thrower.throw(prepared.count, self.tosses.is_some(), &mut || {
            self.face(dice, &prepared, source).map_err(Mishap::Diagnosed)
        });
        let thrown = thrown.map_err(|mishap| match mishap {
            Mishap::Refused(refusal) => at(dice.span)(refusal),
            Mishap::Diagnosed(error) => error,
        })?;
        let total = pool::total(thrown.iter().filter(|thrown| !thrown.dropped).map(|thrown| thrown.die))
            .map_err(at(dice.span))?;
        if let Some(tosses) = &mut self.tosses {
            tosses.push(Toss { span: dice.span, dice: thrown, total, discarded: false });
        }
        Ok(total)
    }

    fn face(&mut self, dice: &Dice, prepared: &Prepared, source: &mut dyn Source) -> Evaluated<i64> {
        if self.faces.len() as u64 >= self.most_dice {
            return Err(Diagnostic::new(
                dice.span,
                format!("One roll is limited to {} dice.", grouped(self.most_dice)),
            ));
        }
        if let Faces::Roll(roll) = &dice.faces {
            return self.value(roll, source);
        }
        let mut side = source.below(prepared.sides);
        for (range, copies) in &prepared.faces {
            let (offset, length) = (side / copies, range.end().abs_diff(*range.start()) + 1);
            if offset < length {
                self.faces.push(range.start().wrapping_add_unsigned(offset));
                break;
            }
            side -= length * copies;
        }
        Ok(self.faces[self.faces.len() - 1])
    }

    fn prepare(&mut self, dice: &Dice, values: Vec<i64>) -> Evaluated<Rc<Prepared>> {
        let key = (dice.span, values);
        if let Some(prepared) = self.prepared.get(&key) {
            return Ok(prepared.clone());
        }
        let (bound, meter) = (Bound { dice, values: &key.1 }, Meter::silent());
        let faces = bound.faces()?;
        let sides = faces.iter().try_fold(0u64, |sides, (range, copies)| {
            range.end().abs_diff(*range.start()).checked_add(1)?.checked_mul(*copies)?.checked_add(sides)
        });
        let sides = sides.ok_or(Refusal::Overflow).map_err(at(dice.span))?;
        let rules = match &dice.faces {
            _ if dice.modifiers.is_empty() => pool::Rules::default(),
            faces => {
                let die = if let Faces::Roll(expr) = faces {
                    evaluate(Roll { expr, ..self.roll }, &meter)?
                } else {
                    bound.die()?
                };
                bound.rules(
                    &die,
                    self.roll.depth.map_or(Depth::Unlimited { bits: 0 }, Depth::Limited),
                    &meter,
                )?
            }
        };
        let prepared = Rc::new(Prepared {
            count: bound.count()?,
            faces,
            sides,
            thrower: Thrower::new(&rules, self.roll.depth),
        });
        if self.prepared.len() >= MOST_PREPARED {
            self.prepared.clear();
        }
        self.prepared.insert(key, prepared.clone());
        Ok(prepared)
    }
}
