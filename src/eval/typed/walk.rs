//! Building nodes, and going through them.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::*;

/// How often a node is rolled when the one around it is rolled once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::eval) enum Frequency {
    Once,
    /// It is in a branch, and so is rolled once or not at all.
    AtMostOnce,
    /// It is rolled afresh, any number of times.
    Repeated,
}

/// The nodes directly inside one, in the order of the text. It is a macro so that one list serves both shared and
/// mutable references.
macro_rules! children {
    ($op:expr, $iter:ident, $($borrow:tt)+) => {
        match $op {
            Op::Atom(_) | Op::Call(_) | Op::Play(_) => [].into_iter().collect(),
            Op::Whole(
                WholeOp::Total(only) | WholeOp::From(only) | WholeOp::Negate(only) | WholeOp::Abs(only) | WholeOp::Twice(_, only),
            )
            | Op::YesNo(YesNoOp::From(only) | YesNoOp::Not(only))
            | Op::Chance(only) => [$($borrow)+ **only].into_iter().collect(),
            Op::Let { value: first, body: second, .. }
            | Op::Given { value: first, condition: second }
            | Op::Whole(WholeOp::RollsToReach { target: first, step: second })
            | Op::YesNo(YesNoOp::Compare(first, _, second) | YesNoOp::Same(first, second)) => [$($borrow)+ **first, $($borrow)+ **second].into_iter().collect(),
            Op::Whole(WholeOp::Extreme(_, all)) | Op::Fraction(_, all) | Op::Pure(_, all) => all.$iter().collect(),
            Op::Whole(WholeOp::Chain(first, rest)) => {
                [$($borrow)+ **first].into_iter().chain(rest.$iter().map(|(_, next)| next)).collect()
            }
            Op::Fold(first, rest) => [$($borrow)+ **first].into_iter().chain(rest.$iter().map(|(_, next)| next)).collect(),
            Op::Join(join) => [$($borrow)+ join.left, $($borrow)+ join.right].into_iter().collect(),
            Op::Remembered(remembered) => [$($borrow)+ remembered.node].into_iter().collect(),
            Op::Each(each) => each.range.arguments.$iter().chain([$($borrow)+ each.body]).collect(),
            Op::Scan(scan) => scan.pools.$iter().chain([$($borrow)+ scan.start, $($borrow)+ scan.step]).collect(),
            Op::Survey(survey) => survey.pools.$iter().chain($($borrow)+ survey.readings).collect(),
            Op::Best(best) => match $($borrow)+ best.options {
                Options::Listed(options) => options.$iter().map(|(_, option)| option).collect(),
                Options::Over { pool, range, option, .. } => {
                    pool.$iter().map(|pool| $($borrow)+ **pool).chain($($borrow)+ range.arguments).chain([option]).collect()
                }
            },
            Op::YesNo(YesNoOp::Logic(_, first, rest)) => [$($borrow)+ **first].into_iter().chain(rest).collect(),
            Op::If(arms, otherwise) => {
                arms.$iter().flat_map(|(when, then)| [when, then]).chain([$($borrow)+ **otherwise]).collect()
            }
            Op::Whole(WholeOp::Ask(ask)) => ask.pools.$iter().chain($($borrow)+ ask.arguments).collect(),
            Op::Dice(dice) => match $($borrow)+ dice.faces {
                TypedFaces::Roll(die) | TypedFaces::Drawn(die) => dice.arguments.$iter().chain([die]).collect(),
                TypedFaces::Members(members) => dice.arguments.$iter().chain(members).collect(),
                _ => dice.arguments.$iter().collect(),
            },
        }
    };
}

impl Node {
    pub fn constant(number: i64, span: Span) -> Self {
        Self { op: Op::Atom(Atom::Constant(number.into())), ty: Type::Whole, span }
    }

    pub fn whole(op: WholeOp, span: Span) -> Self {
        Self { op: Op::Whole(op), ty: Type::Whole, span }
    }

    pub fn yes_no(op: YesNoOp, span: Span) -> Self {
        Self { op: Op::YesNo(op), ty: Type::YesNo, span }
    }

    pub fn dice(dice: TypedDice, span: Span) -> Self {
        Self { op: Op::Dice(Box::new(dice)), ty: Type::Pool, span }
    }

    pub fn variable(variable: Variable, ty: Type, span: Span) -> Self {
        Self { op: Op::Atom(Atom::Variable(variable)), ty, span }
    }

    pub fn pure(op: Pure, operands: Vec<Self>, ty: Type, span: Span) -> Self {
        Self { op: Op::Pure(Box::new(op), operands), ty, span }
    }

    /// A question with no computed numbers about one pool.
    pub fn asking(self, question: Question<Number, Condition>) -> Self {
        let span = self.span;
        Self::whole(
            WholeOp::Ask(Box::new(TypedAsk { question, pools: vec![self], arguments: Vec::new() })),
            span,
        )
    }

    /// Puts a `let` around this node.
    pub fn within_let(self, variable: Variable, value: Self) -> Self {
        let (ty, span) = (self.ty, self.span);
        Self { op: Op::Let { variable, value: Box::new(value), body: Box::new(self) }, ty, span }
    }

    /// Moves the node out of its tree, and leaves a 0 in its place.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::constant(0, self.span))
    }

    pub fn children(&self) -> SmallVec<[&Self; 6]> {
        children!(&self.op, iter, &)
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        children!(&mut self.op, iter_mut, &mut)
    }

    /// How often the child at a position in [`Self::children`] is rolled. This decides where a `let` may move, so every
    /// operation is listed: a roll that sinks into a child is only made when that child is.
    pub fn frequency(&self, child: usize) -> Frequency {
        let (is_repeated, is_branch) = match &self.op {
            Op::Dice(dice) => {
                (child == dice.arguments.len() && matches!(dice.faces, TypedFaces::Roll(_)), false)
            }
            Op::Whole(WholeOp::Twice(..)) => (true, false),
            Op::Whole(WholeOp::RollsToReach { .. }) => (child == 1, false),
            Op::Each(each) => (child == each.range.arguments.len(), false),
            Op::Scan(scan) => (child > scan.pools.len(), false),
            // What the player sees, and what a survey reads, must have been rolled before.
            Op::Best(_) => (true, false),
            Op::Survey(survey) => (child >= survey.pools.len(), false),
            Op::If(..) | Op::YesNo(YesNoOp::Logic(..)) => (false, child > 0),
            Op::Atom(_)
            | Op::Let { .. }
            | Op::Given { .. }
            | Op::Call(_)
            | Op::Play(_)
            | Op::Fraction(..)
            | Op::Fold(..)
            | Op::Pure(..)
            | Op::Join(_)
            | Op::Remembered(_)
            | Op::Chance(_)
            | Op::Whole(WholeOp::Total(_) | WholeOp::From(_) | WholeOp::Negate(_) | WholeOp::Abs(_))
            | Op::Whole(WholeOp::Chain(..) | WholeOp::Extreme(..) | WholeOp::Ask(_))
            | Op::YesNo(YesNoOp::From(_) | YesNoOp::Compare(..) | YesNoOp::Same(..) | YesNoOp::Not(_)) => {
                (false, false)
            }
        };
        match (is_repeated, is_branch) {
            (true, _) => Frequency::Repeated,
            (_, true) => Frequency::AtMostOnce,
            _ => Frequency::Once,
        }
    }

    /// This node and all those within it, outer ones first. It does not go into the functions that they call.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut stack: SmallVec<[_; 16]> = smallvec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            if !matches!(node.op, Op::Atom(_)) {
                node.children().iter().rev().for_each(|child| stack.push(*child));
            }
            Some(node)
        })
    }

    pub fn rolls_dice(&self) -> bool {
        self.walk().any(|node| match &node.op {
            Op::Call(call) | Op::Play(call) => call.rolls_dice,
            other => matches!(other, Op::Dice(_) | Op::Chance(_)),
        })
    }

    /// Whether the dice of the child at a position matter, and not just their total. `are_wanted` says whether those of
    /// this node do. For the value of a `let` that depends on its body, and is taken to be so.
    pub fn wants_dice_of(&self, child: usize, are_wanted: bool) -> bool {
        match &self.op {
            Op::Let { .. } => child == 0 || are_wanted,
            Op::Given { .. } => child == 0 && self.ty.is_symbols(),
            Op::If(arms, _) => are_wanted && (child % 2 == 1 || child == 2 * arms.len()),
            Op::Whole(WholeOp::Ask(ask)) => child < ask.pools.len(),
            Op::Dice(dice) if child >= dice.arguments.len() => match dice.faces {
                TypedFaces::Members(_) => are_wanted || !dice.modifiers.is_empty(),
                TypedFaces::Drawn(_) => true,
                _ => false,
            },
            Op::Pure(op, _) => op.takes_dice(child),
            Op::Scan(scan) => child < scan.pools.len() || self.ty.is_pool(),
            Op::Survey(survey) => child < survey.pools.len(),
            Op::Best(best) => match &best.options {
                Options::Listed(_) => are_wanted,
                Options::Over { pool, range, .. } => {
                    let pools = usize::from(pool.is_some());
                    child < pools || (are_wanted && child == pools + range.arguments.len())
                }
            },
            _ => false,
        }
    }

    /// The variables that it binds for the nodes within it.
    pub fn binders(&self) -> &[Variable] {
        match &self.op {
            Op::Let { variable, .. } => std::slice::from_ref(variable),
            Op::Each(each) => std::slice::from_ref(&each.variable),
            Op::Scan(scan) => &scan.variables,
            Op::Survey(survey) => &survey.variables,
            Op::Best(best) => match &best.options {
                Options::Over { variable, .. } => std::slice::from_ref(variable),
                Options::Listed(_) => &[],
            },
            _ => &[],
        }
    }

    /// The call, if this plays a game with no more than `let`s around it.
    pub fn as_play(&self) -> Option<&Call> {
        if let Op::Play(call) = &self.inside_lets().op { Some(call) } else { None }
    }

    /// The pools that it is made from face by face, if it is such a pool.
    pub fn viewed_pools(&self) -> Option<&[Self]> {
        match &self.op {
            Op::Pure(op, operands) => match **op {
                Pure::Only(_) | Pure::Sets => Some(&operands[..1]),
                Pure::Without => Some(operands),
                _ => None,
            },
            Op::Dice(dice) => match &dice.faces {
                TypedFaces::Members(members) if dice.modifiers.is_empty() => Some(members),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether it is a pool that picks among the dice of others: by `only`, `without` or `sets`.
    pub fn picks_dice(&self) -> bool {
        self.viewed_pools()
            .is_some_and(|pools| matches!(self.op, Op::Pure(..)) || pools.iter().any(Self::picks_dice))
    }

    /// Whether it only changes the type of its child, and so stands for no text.
    pub fn is_conversion(&self) -> bool {
        matches!(self.op, Op::Whole(WholeOp::From(_)) | Op::YesNo(YesNoOp::From(_)))
    }

    /// What is left when the `let`s at the top of a node are passed over.
    pub fn inside_lets(&self) -> &Self {
        let mut node = self;
        while let Op::Let { body, .. } = &node.op {
            node = body;
        }
        node
    }

    /// The condition, if this is a `given` or `let`s that lead to one.
    pub fn condition(&self) -> Option<&Self> {
        if let Op::Given { condition, .. } = &self.inside_lets().op { Some(condition) } else { None }
    }

    /// The atom, if it can be copied to wherever its value is used. A named outcome cannot, since a result lists its
    /// names by where they stand.
    pub fn as_inline_atom(&self) -> Option<Atom> {
        match &self.op {
            Op::Atom(Atom::Constant(Outcome::Name(_))) => None,
            Op::Atom(atom) => Some(atom.clone()),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<Variable> {
        if let Op::Atom(atom) = &self.op { atom.as_variable() } else { None }
    }

    /// The tuple and the position, if it is a part of a named tuple.
    pub fn as_part(&self) -> Option<(Variable, usize)> {
        let Op::Pure(op, operands) = &self.op else { return None };
        if let Pure::Part(place) = **op { Some((operands[0].as_variable()?, place)) } else { None }
    }

    /// Every use of a variable within it.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        let atoms = self.walk().flat_map(|node| match &node.op {
            Op::Atom(atom) => std::slice::from_ref(atom),
            Op::Call(call) | Op::Play(call) => &call.arguments,
            _ => &[],
        });
        atoms.filter_map(Atom::as_variable)
    }

    pub fn mentions(&self, variable: Variable) -> bool {
        self.variables().any(|used| used == variable)
    }

    /// The variables that it uses and that nothing within it binds, each once. No variable is bound in two places.
    pub fn free_variables(&self) -> Vec<Variable> {
        let mut seen: FxHashSet<_> = self.walk().flat_map(Self::binders).copied().collect();
        self.variables().filter(|used| seen.insert(*used)).collect()
    }
}

impl Atom {
    pub fn as_variable(&self) -> Option<Variable> {
        if let Self::Variable(variable) = self { Some(*variable) } else { None }
    }

    /// Whether no roll decides it. Once a program is arranged, its functions only ever get such arguments.
    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Variable(Variable::Parameter(_)))
    }
}

impl TypedDice {
    /// Whether it is cards or a mixed pool, and so not a number of equal dice.
    pub fn is_deck_or_mixed(&self) -> bool {
        matches!(self.faces, TypedFaces::Deck(_) | TypedFaces::Members(_) | TypedFaces::Drawn(_))
    }
}
