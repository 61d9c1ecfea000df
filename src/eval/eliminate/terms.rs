//! Runs of terms that can be taken in any order: sums, `max`, `min`, `and` and `or`.

use crate::eval::typed::{Arithmetic, Binary, End, Junction, Node, Op, WholeOp, YesNoOp};
use crate::notation::Span;
use crate::prob::Comparison;

/// The terms of a run are the children of its node.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    Sum,
    Extreme(End),
    Logic(Junction),
}

impl Run {
    pub fn of(node: &Node) -> Option<Self> {
        match &node.op {
            Op::Whole(WholeOp::Chain(_, rest)) => {
                rest.iter().all(|(operator, _)| *operator == Arithmetic::Add).then_some(Self::Sum)
            }
            Op::Whole(WholeOp::Extreme(end, _)) => Some(Self::Extreme(*end)),
            // An earlier term may be there to guard a later one.
            Op::YesNo(YesNoOp::Logic(junction, _, rest)) => {
                rest.iter().all(Node::is_harmless).then_some(Self::Logic(*junction))
            }
            _ => None,
        }
    }

    /// What joins two terms. A yes is above a no.
    pub fn operator(self) -> Binary {
        match self {
            Self::Sum => Binary::Add,
            Self::Extreme(end) => Binary::Extreme(end),
            Self::Logic(Junction::And) => Binary::Extreme(End::Lowest),
            Self::Logic(Junction::Or) => Binary::Extreme(End::Highest),
        }
    }

    /// The run of some terms, of which there is at least one.
    pub fn node(self, mut terms: Vec<Node>, span: Span) -> Node {
        match self {
            _ if terms.len() == 1 && !terms[0].ty.is_pool() => terms.remove(0),
            Self::Extreme(end) => Node::whole(WholeOp::Extreme(end, terms), span),
            Self::Logic(junction) => {
                Node::yes_no(YesNoOp::Logic(junction, Box::new(terms.remove(0)), terms), span)
            }
            Self::Sum => {
                let first = Box::new(terms.remove(0));
                Node::whole(
                    WholeOp::Chain(first, terms.into_iter().map(|term| (Arithmetic::Add, term)).collect()),
                    span,
                )
            }
        }
    }
}

/// Makes every run as long as it can be. A difference becomes a sum, and `max(a, b) >= 9` becomes `a >= 9 or b >= 9`,
/// which has only two values to remember.
pub(super) fn flatten(node: &mut Node) {
    node.children_mut().into_iter().for_each(flatten);
    let span = node.span;
    match &mut node.op {
        Op::Whole(WholeOp::Chain(_, rest))
            if rest
                .iter()
                .all(|(operator, _)| matches!(operator, Arithmetic::Add | Arithmetic::Subtract)) =>
        {
            for (operator, term) in rest.iter_mut().filter(|(operator, _)| *operator == Arithmetic::Subtract)
            {
                let span = term.span;
                (*operator, *term) =
                    (Arithmetic::Add, Node::whole(WholeOp::Negate(Box::new(term.take())), span));
            }
        }
        Op::YesNo(YesNoOp::Compare(left, comparison, target))
            if matches!(&target.op, Op::Atom(atom) if atom.is_fixed())
                && left.is_settled()
                && left.is_harmless() =>
        {
            if let Op::Whole(WholeOp::Extreme(end, terms)) = &mut left.op
                && let Some(junction) = junction(*end, *comparison)
            {
                let compared = |term: Node| {
                    Node::yes_no(YesNoOp::Compare(Box::new(term), *comparison, target.clone()), span)
                };
                let terms = std::mem::take(terms).into_iter().map(compared).collect();
                *node = Run::Logic(junction).node(terms, span);
            }
        }
        _ => {}
    }
    let Some(run) = Run::of(node) else { return };
    let mut terms = Vec::new();
    for term in node.children_mut() {
        match Run::of(term) {
            Some(inner) if inner == run && (!matches!(run, Run::Logic(_)) || term.is_harmless()) => {
                terms.extend(term.children_mut().into_iter().map(Node::take));
            }
            _ => terms.push(term.take()),
        }
    }
    *node = run.node(terms, span);
}

/// Whether a comparison with the highest or lowest of some values is one with any of them, or with all.
fn junction(end: End, comparison: Comparison) -> Option<Junction> {
    let is_upward = match comparison {
        Comparison::AtLeast | Comparison::Greater => true,
        Comparison::AtMost | Comparison::Less => false,
        Comparison::Equal | Comparison::NotEqual => return None,
    };
    Some(if is_upward == (end == End::Highest) { Junction::Or } else { Junction::And })
}
