//! Moves each `let` in to the smallest expression that holds all its uses, since counting a `let`
//! means evaluating its body once for each of its values. A name that is used once disappears.

use super::Evaluated;
use super::resolve::{DEEPEST_TREE, too_long};
use crate::notation::{Expr, Function, Kind, Operator, Role};

pub(super) fn sink(mut roll: Expr) -> Evaluated<Expr> {
    sink_within(&mut roll);
    let mut stack = vec![(&roll, 0)];
    while let Some((expr, level)) = stack.pop() {
        if level > DEEPEST_TREE {
            return Err(too_long(roll.span, 0));
        }
        stack.extend(expr.children().into_iter().map(|child| (child, level + 1)));
    }
    Ok(roll)
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr { kind: Kind::Number(0), span: expr.span })
}

fn sink_within(expr: &mut Expr) {
    expr.children_mut().into_iter().for_each(sink_within);
    if let Kind::Let(name, value, body) = &mut expr.kind {
        let (name, value, mut body) = (std::mem::take(name), take(value), take(body));
        place(name, value, &mut body);
        *expr = body;
    }
}

#[inline(never)]
fn place(name: String, value: Expr, mut around: &mut Expr) {
    if !around.mentions(&name) {
        return;
    }
    loop {
        if around.is_name(&name) {
            return *around = value;
        }
        gather(around, &name);
        let users: Vec<_> = around
            .children()
            .iter()
            .enumerate()
            .filter(|(_, child)| child.mentions(&name))
            .map(|(position, _)| position)
            .collect();
        match users[..] {
            [only] if around.role(only) != Role::Repeated => around = around.children_mut().swap_remove(only),
            _ => break,
        }
    }
    around.kind = Kind::Let(name, Box::new(value), Box::new(take(around)));
}

/// In a sum, a `max` or a `min`, groups the terms that use a name, so that the others stay outside it.
fn gather(expr: &mut Expr, name: &str) {
    let (span, terms) = (expr.span, expr.children());
    let users = terms.iter().filter(|term| term.mentions(name)).count();
    let has_other_rolls =
        terms.iter().any(|term| !matches!(term.kind, Kind::Number(_)) && !term.mentions(name));
    if users < 2 || !has_other_rolls {
        return;
    }
    let zero = || Box::new(Expr { kind: Kind::Number(0), span });
    match &mut expr.kind {
        Kind::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
            let terms = [(Operator::Add, take(first))].into_iter().chain(std::mem::take(rest));
            let (users, others) = terms.partition(|(_, term)| term.mentions(name));
            (first.kind, *rest) = (Kind::Chain(zero(), users), others);
        }
        Kind::Call(function @ (Function::Max | Function::Min), arguments) => {
            let (users, others) = std::mem::take(arguments).into_iter().partition(|term| term.mentions(name));
            *arguments = others;
            arguments.push(Expr { kind: Kind::Call(*function, users), span });
        }
        _ => {}
    }
}
