//! Moves each `let` in to the smallest node that holds all its uses, since counting a `let` means counting its body
//! once for each of its values. A variable that is used once disappears.

use super::typed::{Arithmetic, Frequency, Node, Op, Variable, WholeOp};

pub(super) fn sink(node: &mut Node) {
    node.children_mut().into_iter().for_each(sink);
    if let Op::Let { variable, value, body } = &mut node.op {
        let (variable, value) = (*variable, value.take());
        *node = body.take();
        place(variable, value, node);
    }
}

#[inline(never)]
fn place(variable: Variable, value: Node, mut around: &mut Node) {
    if !around.mentions(variable) {
        return;
    }
    while around.as_variable() != Some(variable) {
        group_users(around, variable);
        split_arms(around, variable);
        match users(around, variable)[..] {
            [only] if around.frequency(only) != Frequency::Repeated => {
                around = around.children_mut().swap_remove(only)
            }
            _ => {
                *around = around.take().within_let(variable, value);
                return;
            }
        }
    }
    *around = value;
}

/// The positions of the children that use a variable.
fn users(node: &Node, variable: Variable) -> Vec<usize> {
    node.children()
        .iter()
        .enumerate()
        .filter(|(_, child)| child.mentions(variable))
        .map(|(place, _)| place)
        .collect()
}

/// Makes an `if` of its own of the arms from the first that uses a variable, so that the earlier ones stay outside its
/// `let`.
fn split_arms(node: &mut Node, variable: Variable) {
    let (ty, span) = (node.ty, node.span);
    if matches!(node.op, Op::If(..))
        && let [first, _, ..] = users(node, variable)[..]
        && first >= 2
        && let Op::If(arms, otherwise) = &mut node.op
    {
        **otherwise = Node { op: Op::If(arms.split_off(first / 2), Box::new(otherwise.take())), ty, span };
    }
}

/// In a sum, a `max` or a `min`, groups the terms that use a variable, so that the other rolls stay outside its `let`.
fn group_users(node: &mut Node, variable: Variable) {
    let is_fixed = |term: &Node| matches!(&term.op, Op::Atom(atom) if atom.is_fixed());
    let (span, users) = (node.span, users(node, variable).len());
    if users < 2
        || users + node.children().into_iter().filter(|term| is_fixed(term)).count() == node.children().len()
    {
        return;
    }
    match &mut node.op {
        Op::Whole(WholeOp::Chain(first, rest)) if rest.iter().all(|(operator, _)| is_additive(*operator)) => {
            let first_span = first.span;
            let terms = [(Arithmetic::Add, first.take())].into_iter().chain(std::mem::take(rest));
            let (users, others) = terms.partition(|(_, term)| term.mentions(variable));
            **first = Node::whole(WholeOp::Chain(Box::new(Node::constant(0, span)), users), first_span);
            *rest = others;
        }
        Op::Whole(WholeOp::Extreme(end, values)) => {
            let (users, others) =
                std::mem::take(values).into_iter().partition(|term| term.mentions(variable));
            *values = others;
            values.push(Node::whole(WholeOp::Extreme(*end, users), span));
        }
        _ => {}
    }
}

fn is_additive(operator: Arithmetic) -> bool {
    matches!(operator, Arithmetic::Add | Arithmetic::Subtract)
}
