//! Marks the rolls inside a `let` or a loop that do not depend on its variable, so that they are counted only once.

use super::typed::{Game, Node, Op, Remembered, Variable};
use super::uses::Uses;

/// `marks` is how many nodes of the program have been marked so far.
pub(super) fn remember(root: &mut Node, are_dice_wanted: bool, games: &[Game], marks: &mut usize) {
    if root.walk().all(|node| node.binders().is_empty()) {
        return;
    }
    let pools = Uses::of(root, are_dice_wanted, games).into_looked_at();
    // Each node comes with the variables that make it be counted again, and with whether it must stay as it is.
    let mut to_visit = vec![(root, Vec::<Variable>::new(), are_dice_wanted, true)];
    while let Some((mut node, mut varying, is_wanted, must_stay)) = to_visit.pop() {
        if !varying.is_empty() {
            if node.is_settled() {
                continue;
            }
            let variables = node.free_variables();
            if !must_stay && !is_wanted && varying.iter().any(|variable| !variables.contains(variable)) {
                varying.retain(|variable| variables.contains(variable));
                *marks += 1;
                let (ty, span) = (node.ty, node.span);
                let marked = Remembered { number: *marks, variables, node: node.take() };
                *node = Node { op: Op::Remembered(Box::new(marked)), ty, span };
                node = node.children_mut().remove(0);
            }
        }
        // A `given` and a game look through the `let`s around them.
        let is_looked_through = node.condition().is_some() || node.as_play().is_some();
        let (bound, is_let) = (node.binders().to_vec(), matches!(node.op, Op::Let { .. }));
        let wanted = |child: usize| match child {
            0 if is_let => pools.contains(&bound[0]),
            _ => node.wants_dice_of(child, is_wanted),
        };
        let wanted: Vec<_> = (0..node.children().len()).map(wanted).collect();
        if matches!(node.op, Op::Scan(_) | Op::Survey(_)) {
            continue;
        }
        let last = wanted.len().wrapping_sub(1);
        for (place, (child, is_wanted)) in node.children_mut().into_iter().zip(wanted).enumerate() {
            let is_body = place == last && !bound.is_empty();
            let varying = if is_body { [&varying[..], &bound].concat() } else { varying.clone() };
            to_visit.push((child, varying, is_wanted, is_body && is_looked_through));
        }
    }
}
