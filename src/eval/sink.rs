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
        let children = around.children();
        let users: Vec<_> = (0..children.len()).filter(|child| children[*child].mentions(variable)).collect();
        match users[..] {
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

/// In a sum, a `max` or a `min`, groups the terms that use a variable, so that the other rolls stay outside its `let`.
fn group_users(node: &mut Node, variable: Variable) {
    let (span, terms) = (node.span, node.children());
    let is_fixed = |term: &Node| matches!(&term.op, Op::Atom(atom) if atom.is_fixed());
    let users = terms.iter().filter(|term| term.mentions(variable)).count();
    if users < 2 || terms.iter().all(|term| is_fixed(term) || term.mentions(variable)) {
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
