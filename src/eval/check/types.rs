//! Where one type may stand for another, and what is said where it may not.

use super::Findings;
use crate::eval::typed::{Node, Type, WholeOp, YesNoOp};
use crate::notation::Diagnostic;

impl Findings {
    /// A node where a whole number or a pool is needed.
    pub(super) fn as_number(&mut self, node: Node) -> Node {
        let span = node.span;
        match node.ty {
            Type::Whole | Type::Pool => node,
            Type::YesNo | Type::Fraction => Node::whole(WholeOp::From(Box::new(node)), span),
            Type::Name => {
                self.clash.get_or_insert_with(|| {
                    Diagnostic::new(span, "A named outcome is not a number.")
                        .hint("It can only be a result, or be compared with another by `=` or `!=`.")
                });
                node
            }
        }
    }

    /// A node where a yes or a no is needed.
    pub(super) fn as_condition(&mut self, node: Node) -> Node {
        let span = node.span;
        match node.ty {
            Type::YesNo => node,
            _ => Node::yes_no(YesNoOp::From(Box::new(self.as_number(node))), span),
        }
    }

    /// Gives one type to nodes that can stand in for each other, such as the branches of an `if`, and says which.
    pub(super) fn unify(&mut self, mut nodes: Vec<&mut Node>) -> Type {
        let first = nodes[0].ty;
        if let Some(odd) = nodes.iter().find(|node| (node.ty == Type::Name) != (first == Type::Name)) {
            self.clash.get_or_insert_with(|| {
                Diagnostic::new(odd.span, "Named outcomes cannot be mixed with numbers.")
                    .hint("Put this in quotes too, or use numbers throughout.")
            });
            return first;
        }
        if nodes.iter().all(|node| node.ty == first) {
            return first;
        }
        for node in &mut nodes {
            **node = self.as_number(node.take());
        }
        if nodes.iter().any(|node| node.ty == Type::Pool) { Type::Pool } else { Type::Whole }
    }
}
