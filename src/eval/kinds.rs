//! What kind of thing each part of a roll is, so that names and numbers are never mixed.

use super::Evaluated;
use crate::notation::{Diagnostic, Expr, Function, Kind, Span};
use crate::prob::Comparison;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Number,
    YesNo,
    Name,
}

/// Checks a resolved roll and numbers its named outcomes in the order of the text. Gives those
/// names, if the result is one of them, and whether the result is a yes or a no.
pub(super) fn settle(roll: &mut Expr) -> Evaluated<(Vec<String>, bool)> {
    let sort = sort_of(roll, &mut Vec::new())?;
    let mut names: Vec<String> = Vec::new();
    let texts = roll.walk().filter_map(|expr| {
        if let Kind::Text(text) = &expr.kind { Some((expr.span.start, text)) } else { None }
    });
    let mut texts: Vec<_> = texts.collect();
    texts.sort();
    for (_, text) in texts {
        if !names.contains(text) {
            names.push(text.clone());
        }
    }
    let mut stack = vec![roll];
    while let Some(expr) = stack.pop() {
        if let Kind::Text(text) = &expr.kind {
            expr.kind = Kind::Number(names.iter().take_while(|name| *name != text).count() as i64);
        }
        stack.extend(expr.children_mut());
    }
    Ok((if sort == Sort::Name { names } else { Vec::new() }, sort == Sort::YesNo))
}

fn sort_of<'a>(expr: &'a Expr, known: &mut Vec<(&'a str, Sort)>) -> Evaluated<Sort> {
    let mut sorts = Vec::new();
    for child in expr.children() {
        sorts.push((sort_of(child, known)?, child.span));
        if let (Kind::Let(name, ..), [(sort, _)]) = (&expr.kind, &sorts[..]) {
            known.push((name, *sort));
        }
    }
    combine(expr, &sorts, known)
}

#[inline(never)]
fn combine(expr: &Expr, children: &[(Sort, Span)], known: &[(&str, Sort)]) -> Evaluated<Sort> {
    let numbers = |parts: &[(Sort, Span)]| match parts.iter().find(|(sort, _)| *sort == Sort::Name) {
        Some((_, span)) => Err(Diagnostic::new(*span, "A named outcome is not a number.")
            .hint("It can only be a result, or be compared with another by `=` or `!=`.")),
        None => Ok(()),
    };
    let alike = |parts: &[(Sort, Span)]| match parts
        .iter()
        .find(|(sort, _)| (*sort == Sort::Name) != (parts[0].0 == Sort::Name))
    {
        Some((_, span)) => Err(Diagnostic::new(*span, "Named outcomes cannot be mixed with numbers.")
            .hint("Put this in quotes too, or use numbers throughout.")),
        None => Ok(if parts.iter().all(|(sort, _)| *sort == parts[0].0) { parts[0].0 } else { Sort::Number }),
    };
    match &expr.kind {
        Kind::Text(_) => Ok(Sort::Name),
        Kind::Name(name) => {
            Ok(known.iter().rfind(|(own, _)| own == name).map_or(Sort::Number, |(_, sort)| *sort))
        }
        Kind::Let(..) | Kind::Total(_) => Ok(children[children.len() - 1].0),
        Kind::Given(..) => numbers(&children[1..]).map(|()| children[0].0),
        Kind::If(..) => {
            let part = |is_result: bool| {
                children
                    .iter()
                    .enumerate()
                    .filter(|(place, _)| (place % 2 == 1 || place + 1 == children.len()) == is_result)
                    .map(|(_, part)| *part)
                    .collect::<Vec<_>>()
            };
            numbers(&part(false)).and_then(|()| alike(&part(true)))
        }
        Kind::Compare(_, Comparison::Equal | Comparison::NotEqual, _) => alike(children).map(|_| Sort::YesNo),
        Kind::Call(Function::Max | Function::Min | Function::Advantage | Function::Disadvantage, _) => {
            numbers(children).and_then(|()| alike(children))
        }
        kind => numbers(children).map(|()| {
            if expr.is_logic() || matches!(kind, Kind::Compare(..) | Kind::Not(_)) {
                Sort::YesNo
            } else {
                Sort::Number
            }
        }),
    }
}
