//! Arithmetic on whole numbers, compiled to read the values of a state by their positions.
//!
//! Most of a game's step is this, and it is done for every edge. It only ever says that it cannot give a value, and the
//! general method then finds the value or the error.

use crate::eval::Outcome;
use crate::eval::states::States;
use crate::eval::typed::{Atom, Binary, End, Junction, Node, Op, Type, Variable, WholeOp, YesNoOp};
use crate::prob::Comparison;

/// A yes is 1 here, and a no is 0.
pub(super) enum Quick {
    Number(i64),
    /// The value at this position of the frame.
    Slot(usize),
    Chain(Box<Quick>, Vec<(Binary, Quick)>),
    Compare(Box<Quick>, Comparison, Box<Quick>),
    If(Vec<(Quick, Quick)>, Box<Quick>),
}

impl Quick {
    /// `frame` has the variable at each position.
    pub fn of(node: &Node, frame: &[Variable]) -> Option<Self> {
        let boxed = |node: &Node| Self::of(node, frame).map(Box::new);
        let zero = || Box::new(Self::Number(0));
        let terms = |operator: &dyn Fn(usize) -> Binary| {
            let terms = node.children();
            let rest = terms[1..]
                .iter()
                .enumerate()
                .map(|(place, term)| Some((operator(place), Self::of(term, frame)?)));
            Some(Self::Chain(boxed(terms[0])?, rest.collect::<Option<_>>()?))
        };
        match &node.op {
            _ if !node.ty.is_whole() && node.ty != Type::YesNo => None,
            Op::Atom(Atom::Constant(Outcome::Name(_))) => None,
            Op::Atom(Atom::Constant(value)) => value.whole().ok().map(Self::Number),
            Op::Atom(Atom::Variable(variable)) => {
                frame.iter().rposition(|own| own == variable).map(Self::Slot)
            }
            Op::Whole(WholeOp::Total(inner) | WholeOp::From(inner)) => Self::of(inner, frame),
            Op::Whole(WholeOp::Negate(inner)) => {
                Some(Self::Chain(zero(), vec![(Binary::Subtract, *boxed(inner)?)]))
            }
            Op::Whole(WholeOp::Chain(_, rest)) => terms(&|place| rest[place].0.into()),
            Op::Whole(WholeOp::Extreme(end, _)) => terms(&|_| Binary::Extreme(*end)),
            Op::Fold(_, rest) => terms(&|place| rest[place].0),
            Op::YesNo(YesNoOp::Logic(Junction::And, ..)) => terms(&|_| Binary::Extreme(End::Lowest)),
            Op::YesNo(YesNoOp::Logic(Junction::Or, ..)) => terms(&|_| Binary::Extreme(End::Highest)),
            Op::YesNo(YesNoOp::From(inner)) => {
                Some(Self::Compare(boxed(inner)?, Comparison::NotEqual, zero()))
            }
            Op::YesNo(YesNoOp::Not(inner)) => Some(Self::Compare(boxed(inner)?, Comparison::Equal, zero())),
            Op::YesNo(YesNoOp::Compare(left, comparison, right)) => {
                Some(Self::Compare(boxed(left)?, *comparison, boxed(right)?))
            }
            Op::If(arms, otherwise) => {
                let arms = arms.iter().map(|(when, then)| Some((*boxed(when)?, *boxed(then)?)));
                Some(Self::If(arms.collect::<Option<_>>()?, boxed(otherwise)?))
            }
            _ => None,
        }
    }

    /// `frame` has the code of each value.
    #[inline]
    pub fn value(&self, frame: &[i64], states: &States) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Slot(place) => states.whole(frame[*place]),
            _ => self.worked_out(frame, states),
        }
    }

    fn worked_out(&self, frame: &[i64], states: &States) -> Option<i64> {
        match self {
            Self::Chain(first, rest) => {
                rest.iter().try_fold(first.value(frame, states)?, |left, (operator, term)| {
                    operator.checked(left, term.value(frame, states)?)
                })
            }
            Self::Compare(left, comparison, right) => {
                Some(comparison.holds(left.value(frame, states)?, right.value(frame, states)?).into())
            }
            Self::If(arms, otherwise) => {
                for (when, then) in arms {
                    if when.value(frame, states)? != 0 {
                        return then.value(frame, states);
                    }
                }
                otherwise.value(frame, states)
            }
            Self::Number(_) | Self::Slot(_) => self.value(frame, states),
        }
    }
}
