//! Gathers all that is asked of some named pools into one survey, which is counted by a fold over their faces.
//!
//! `let a = 12d6; let b = 11d6; wins(a, b) - wins(b, a)` becomes `let t = survey in t.0 - t.1`. That has some hundred
//! cases, where the two hands have 27 million. If any use of the pools cannot be foreseen, they are left as they are.

use rustc_hash::FxHashSet;

use super::typed::{Node, Op, Pure, Survey, Type, TypedFaces, Variable, WholeOp};
use crate::prob::pool::Question;

/// A pool that follows from named ones is written out at its uses if it has no more nodes than this.
const MOST_NODES_COPIED: usize = 12;

pub(super) struct Surveyor<'a> {
    /// Whether a pool gets a survey even for questions about it alone. A game needs that, since the case of a `let` in
    /// it is a value.
    pub takes_every_pool: bool,
    /// The number of the last variable that has been made.
    pub locals: &'a mut usize,
}

/// A run of `let`s, and what is inside them.
#[derive(Clone)]
struct Section {
    bindings: Vec<(Variable, Node)>,
    inner: Node,
}

impl Surveyor<'_> {
    /// Rewrites a node whose `let`s are still at the starts of their sections.
    pub fn rewrite(&mut self, node: &mut Node, are_dice_wanted: bool) {
        let mut to_visit = vec![(node, are_dice_wanted, false)];
        while let Some((node, is_wanted, is_in_run)) = to_visit.pop() {
            let is_let = matches!(node.op, Op::Let { .. });
            if is_let && !is_in_run {
                *node = self.section(node.take(), is_wanted);
            }
            // The step of a scan rolls nothing, and a survey has been made already.
            if !matches!(node.op, Op::Scan(_) | Op::Survey(_)) {
                let children = children_wanted(node, is_wanted).into_iter().enumerate();
                to_visit.extend(
                    children.map(|(place, (child, is_wanted))| (child, is_wanted, is_let && place == 1)),
                );
            }
        }
    }

    fn section(&mut self, mut inner: Node, are_dice_wanted: bool) -> Node {
        let mut bindings = Vec::new();
        while let Op::Let { variable, value, body } = inner.op {
            bindings.push((variable, *value));
            inner = *body;
        }
        let mut section = Section { bindings, inner };
        section.write_out_views();
        let mut pools: Vec<_> = section.rolled_pools();
        let links = if pools.is_empty() { Vec::new() } else { section.links(&pools) };
        while let Some(first) = pools.pop() {
            let (group, is_tangled) = linked(first, &links);
            pools.retain(|pool| !group.contains(pool));
            let is_asked = links.iter().any(|(linked, _)| linked.contains(&first));
            let uses =
                || section.parts().flat_map(Node::variables).filter(|used| group.contains(used)).count();
            if (is_tangled || (is_asked && self.takes_every_pool)) && uses() > group.len() {
                section = section.surveyed(&group, self.locals, are_dice_wanted).unwrap_or(section);
            }
        }
        section
            .bindings
            .into_iter()
            .rfold(section.inner, |body, (variable, value)| body.within_let(variable, value))
    }
}

fn children_wanted(node: &mut Node, is_wanted: bool) -> Vec<(&mut Node, bool)> {
    let wanted: Vec<_> =
        (0..node.children().len()).map(|child| node.wants_dice_of(child, is_wanted)).collect();
    node.children_mut().into_iter().zip(wanted).collect()
}

/// The pools that a question, a scan or a view is about.
fn pools_of(node: &Node) -> Option<&[Node]> {
    match &node.op {
        Op::Whole(WholeOp::Ask(ask)) => Some(&ask.pools),
        Op::Scan(scan) => Some(&scan.pools),
        _ => node.viewed_pools(),
    }
}

/// What those are made from in the end.
fn leaves(node: &Node) -> Vec<&Node> {
    let (mut leaves, mut to_visit) = (Vec::new(), Vec::from_iter(pools_of(node).unwrap_or_default()));
    while let Some(pool) = to_visit.pop() {
        match pool.viewed_pools() {
            Some(pools) => to_visit.extend(pools),
            None => leaves.push(pool),
        }
    }
    leaves
}

/// Replaces those leaves that are in a group by a 0.
fn blank_leaves(node: &mut Node, group: &[Variable]) {
    let pools: &mut [Node] = match (node.viewed_pools().map(<[_]>::len), &mut node.op) {
        (_, Op::Whole(WholeOp::Ask(ask))) => &mut ask.pools,
        (_, Op::Scan(scan)) => &mut scan.pools,
        (Some(count), Op::Pure(_, operands)) => &mut operands[..count],
        (Some(_), Op::Dice(dice)) => {
            if let TypedFaces::Members(members) = &mut dice.faces {
                members
            } else {
                &mut []
            }
        }
        _ => &mut [],
    };
    for pool in pools {
        if pool.as_variable().is_some_and(|variable| group.contains(&variable)) {
            pool.take();
        } else if pool.viewed_pools().is_some() {
            blank_leaves(pool, group);
        }
    }
}

/// The computed numbers of a question or a view, and those of the views within it.
fn numbers_of(node: &mut Node) -> Vec<&mut Node> {
    let (mut numbers, mut to_visit) = (Vec::new(), vec![node]);
    while let Some(node) = to_visit.pop() {
        let Some(pools) =
            pools_of(node).map(<[_]>::len).filter(|_| !matches!(node.op, Op::Dice(_) | Op::Scan(_)))
        else {
            continue;
        };
        let mut children = node.children_mut();
        numbers.extend(children.drain(pools..));
        to_visit.extend(children);
    }
    numbers
}

/// The questions that are, or are within, the computed numbers of a question or a view.
fn inner_questions(node: &Node) -> impl Iterator<Item = &Node> {
    let pools = pools_of(node).filter(|_| !matches!(node.op, Op::Scan(_))).map_or(usize::MAX, <[_]>::len);
    let numbers = node.children().into_iter().skip(pools);
    numbers.flat_map(Node::walk).filter(|node| matches!(node.op, Op::Whole(WholeOp::Ask(_))))
}

/// Finds what can be read from a group of pools in one fold.
struct Reader<'a> {
    group: &'a [Variable],
    /// The variables that are bound further in than the survey will be.
    inner_names: FxHashSet<Variable>,
    locals: &'a mut usize,
    inner_readings: Vec<(Variable, Node)>,
}

impl Reader<'_> {
    /// A node as a reading, if it is one. Any readings among its numbers are given names.
    fn reading(&mut self, node: &Node, is_wanted: bool, may_nest: bool) -> Option<Node> {
        let is_in_group =
            |node: &Node| node.as_variable().is_some_and(|variable| self.group.contains(&variable));
        let is_pool = is_in_group(node) || node.viewed_pools().is_some();
        if !(is_in_group(node) || leaves(node).into_iter().any(is_in_group)) || (is_pool && is_wanted) {
            return None;
        }
        let mut reading = if is_pool { node.clone().asking(Question::Sum) } else { node.clone() };
        let before = self.inner_readings.len();
        let mut to_visit = if may_nest { numbers_of(&mut reading) } else { Vec::new() };
        while let Some(number) = to_visit.pop() {
            let is_question = matches!(number.op, Op::Whole(WholeOp::Ask(_)));
            match is_question.then(|| self.reading(number, false, false)).flatten() {
                Some(inner) => {
                    *self.locals += 1;
                    *number = Node::variable(Variable::Local(*self.locals), inner.ty, inner.span);
                    self.inner_readings.push((Variable::Local(*self.locals), inner));
                }
                None => to_visit.extend(number.children_mut()),
            }
        }
        let mut rest = reading.clone();
        blank_leaves(&mut rest, self.group);
        let is_foreseen = !rest.free_variables().iter().any(|used| self.inner_names.contains(used));
        if is_foreseen && rest.is_settled() && rest.is_harmless() {
            return Some(reading);
        }
        self.inner_readings.truncate(before);
        None
    }
}

/// The pools that are read together with one, and whether any reading is more than a question about one pool.
fn linked(first: Variable, links: &[(Vec<Variable>, bool)]) -> (Vec<Variable>, bool) {
    let (mut group, mut is_tangled, mut done) = (vec![first], false, 0);
    while let Some(&next) = group.get(done) {
        for (pools, is_more) in links.iter().filter(|(pools, _)| pools.contains(&next)) {
            is_tangled |= is_more;
            for pool in pools {
                group.extend((!group.contains(pool)).then_some(*pool));
            }
        }
        done += 1;
    }
    (group, is_tangled)
}

impl Section {
    fn parts(&self) -> impl Iterator<Item = &Node> {
        self.bindings.iter().map(|(_, value)| value).chain([&self.inner])
    }

    fn rolled_pools(&self) -> Vec<Variable> {
        let rolled = self
            .bindings
            .iter()
            .filter(|(_, value)| value.ty.is_pool() && value.rolls_dice() && !value.is_settled());
        rolled.map(|(variable, _)| *variable).collect()
    }

    /// Whether a name stands for a question about a named pool, and is a number in another question.
    fn is_inner_question(&self, name: Variable, value: &Node) -> bool {
        let has_it = |node: &Node| match &node.op {
            Op::Whole(WholeOp::Ask(ask)) => ask.arguments.iter().any(|number| number.mentions(name)),
            Op::Pure(op, operands) => {
                matches!(**op, Pure::Only(_)) && operands[1..].iter().any(|number| number.mentions(name))
            }
            _ => false,
        };
        matches!(value.op, Op::Whole(WholeOp::Ask(_)))
            && value.is_harmless()
            && self.parts().flat_map(Node::walk).any(has_it)
    }

    /// Replaces each name such as that of `let kept = sets(p, 2)` or `let top = highest(p)` by what it stands for.
    fn write_out_views(&mut self) {
        for place in 0..self.bindings.len() {
            let (variable, view) = &self.bindings[place];
            let is_small = || {
                view.walk().nth(MOST_NODES_COPIED).is_none()
                    && view.walk().all(|node| node.binders().is_empty())
            };
            if !(view.picks_dice() || self.is_inner_question(*variable, view))
                || !is_small()
                || !view.is_settled()
            {
                continue;
            }
            // An argument of a call must stay a name, so the `let` stays too, and goes if it is no longer used.
            let (variable, view) = (*variable, view.clone());
            let later = self.bindings[place + 1..].iter_mut().map(|(_, value)| value);
            let mut to_visit: Vec<_> = later.chain([&mut self.inner]).collect();
            while let Some(node) = to_visit.pop() {
                if node.as_variable() == Some(variable) {
                    node.op = view.op.clone();
                } else {
                    to_visit.extend(node.children_mut());
                }
            }
        }
        for place in (0..self.bindings.len()).rev() {
            let (variable, value) = &self.bindings[place];
            if (value.picks_dice() || matches!(value.op, Op::Whole(WholeOp::Ask(_))))
                && !self.parts().any(|part| part.mentions(*variable))
            {
                self.bindings.remove(place);
            }
        }
    }

    /// For each reading, which of these pools it reads, and whether it is more than a question about one.
    fn links(&self, pools: &[Variable]) -> Vec<(Vec<Variable>, bool)> {
        let readings = self
            .parts()
            .flat_map(Node::walk)
            .filter(|node| pools_of(node).is_some() && !matches!(node.op, Op::Dice(_)));
        let link = |reading: &Node| {
            let read: Vec<_> = [reading]
                .into_iter()
                .chain(inner_questions(reading))
                .flat_map(leaves)
                .filter_map(Node::as_variable)
                .filter(|leaf| pools.contains(leaf))
                .collect();
            let is_more = read.len() > 1 || !matches!(reading.op, Op::Whole(_));
            (read, is_more)
        };
        readings.map(link).collect()
    }

    /// The section with the pools of a group replaced by one survey, if all their uses allow that.
    fn surveyed(&self, group: &[Variable], locals: &mut usize, are_dice_wanted: bool) -> Option<Self> {
        *locals += 1;
        let survey = Variable::Local(*locals);
        let mut inner_names: FxHashSet<_> =
            self.parts().flat_map(Node::walk).flat_map(Node::binders).copied().collect();
        inner_names.extend(group);
        let mut reader = Reader { group, inner_names, locals, inner_readings: Vec::new() };
        let first = self.bindings.iter().position(|(variable, _)| group.contains(variable))?;
        let (named, mut bindings): (Vec<_>, Vec<_>) =
            self.bindings.iter().cloned().partition(|(variable, _)| group.contains(variable));
        let (mut inner, mut readings) = (self.inner.clone(), Vec::new());

        let values = bindings.iter_mut().map(|(_, value)| (value, true));
        let mut to_visit: Vec<_> = values.chain([(&mut inner, are_dice_wanted)]).collect();
        while let Some((node, is_wanted)) = to_visit.pop() {
            if let Some(reading) = reader.reading(node, is_wanted, true) {
                let whole = Node::variable(survey, Type::INNER_TUPLE, node.span);
                *node = Node::pure(Pure::Part(readings.len()), vec![whole], reading.ty, node.span);
                readings.push(reading);
                continue;
            }
            to_visit.extend(children_wanted(node, is_wanted));
        }

        let ((mut variables, pools), span): ((Vec<_>, Vec<_>), _) =
            (named.into_iter().unzip(), self.bindings[first].1.span);
        let is_left = |part: &Node| part.variables().any(|used| group.contains(&used));
        if bindings.iter().map(|(_, value)| value).chain([&inner]).chain(&pools).any(is_left) {
            return None;
        }
        variables.extend(reader.inner_readings.iter().map(|(name, _)| *name));
        readings.splice(0..0, reader.inner_readings.into_iter().map(|(_, reading)| reading));
        // The survey stands after all that it depends on, and nothing before it may depend on it.
        let value = Node {
            op: Op::Survey(Box::new(Survey { variables, pools, readings })),
            ty: Type::INNER_TUPLE,
            span,
        };
        let needed = value.free_variables();
        let place = bindings
            .iter()
            .rposition(|(variable, _)| needed.contains(variable))
            .map_or(0, |last| last + 1)
            .max(first);
        if bindings[..place].iter().any(|(_, value)| value.mentions(survey)) {
            return None;
        }
        bindings.insert(place, (survey, value));
        Some(Self { bindings, inner })
    }
}
