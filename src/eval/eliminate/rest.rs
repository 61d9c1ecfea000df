//! What is left of a roll while its names are taken one at a time.

use std::collections::VecDeque;

use super::place::Place;
use super::terms::Run;
use crate::eval::typed::{Binary, Node, Op, Pure, Type, TypedFaces, Variable, WholeOp};
use crate::notation::{Action, Number};

/// A roll that has not been counted yet is taken to have this many values.
const USUAL_VALUES: f64 = 20.0;

/// Which rolls can go into a tuple.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Nothing,
    Uncut,
    All,
}

#[derive(Clone)]
pub(super) struct Rest {
    /// The names that have yet to be taken, with their values.
    pub names: VecDeque<(Variable, Node)>,
    pub inner: Node,
    pub are_dice_wanted: bool,
    pub takes: Takes,
    /// The variables that are bound further out.
    outer: Vec<Variable>,
}

impl Rest {
    pub fn new(node: &Node, are_dice_wanted: bool) -> Self {
        let (mut names, mut inner) = (VecDeque::new(), node.clone());
        while let Op::Let { variable, value, body } = inner.op {
            names.push_back((variable, *value));
            inner = *body;
        }
        Self { names, inner, are_dice_wanted, takes: Takes::Nothing, outer: node.free_variables() }
    }

    pub fn roots(&mut self) -> Vec<(&mut Node, Place)> {
        let values = self.names.iter_mut().map(|(_, value)| (Place::root(value.ty.is_pool()), value));
        let values = values.map(|(place, value)| (value, place));
        values.chain([(&mut self.inner, Place::root(self.are_dice_wanted))]).collect()
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.names.iter().map(|(_, value)| value).chain([&self.inner])
    }

    /// A rough count of the cases in the product of its names.
    pub fn cases(&self) -> f64 {
        let values = |value: &Node| match &value.op {
            Op::Dice(dice) if dice.modifiers.is_empty() => match (dice.count, &dice.faces) {
                (Number::Literal(count), TypedFaces::Sides(Number::Literal(sides))) => {
                    count as f64 * (*sides as f64 - 1.0) + 1.0
                }
                _ => USUAL_VALUES,
            },
            _ if value.is_settled() => 1.0,
            _ if value.ty == Type::YesNo => 2.0,
            _ => USUAL_VALUES,
        };
        self.names.iter().map(|(_, value)| values(value)).product()
    }

    /// Puts the names in the order of their first use, since neighbours in the text tend to be used together. A name
    /// still comes after those that its value uses, and a pool after the numbers in the questions about it.
    pub fn sort_names(&mut self) {
        let questions = self.nodes().flat_map(Node::walk).filter_map(|node| match &node.op {
            Op::Whole(WholeOp::Ask(ask)) => Some((ask.pools[0].as_variable()?, &ask.arguments)),
            _ => None,
        });
        let numbers = questions.flat_map(|(pool, numbers)| {
            numbers.iter().flat_map(Node::variables).map(move |number| (pool, number))
        });
        let numbers: Vec<_> = numbers.filter(|(pool, number)| pool != number).collect();
        let uses: Vec<_> = self.inner.variables().collect();
        let mut waiting = Vec::from(std::mem::take(&mut self.names));
        waiting.sort_by_cached_key(|(name, _)| uses.iter().position(|used| used == name));
        while !waiting.is_empty() {
            let is_waiting = |variable: Variable| waiting.iter().any(|(name, _)| *name == variable);
            let can_be_rolled = |(_, value): &(Variable, Node)| !value.variables().any(is_waiting);
            let can_be_asked =
                |name: Variable| !numbers.iter().any(|(pool, number)| *pool == name && is_waiting(*number));
            let next = waiting.iter().position(|next| can_be_rolled(next) && can_be_asked(next.0));
            let next = next.or_else(|| waiting.iter().position(can_be_rolled)).unwrap_or(0);
            self.names.push_back(waiting.remove(next));
        }
    }

    /// Whether some parts of a tuple can be worked into fewer, or into ones with fewer values.
    pub fn can_reduce(&self, tuple: Variable) -> bool {
        let parts = self.clone().take_parts(&[tuple], Variable::Local(0));
        parts.is_none_or(|parts| parts.iter().any(|part| part.as_part().is_none()))
    }

    /// Takes out the largest nodes that follow from some variables, and leaves parts of `tuple` in their places. `None`
    /// if those variables are still needed after that.
    pub fn take_parts(&mut self, known: &[Variable], tuple: Variable) -> Option<Vec<Node>> {
        let (outer, takes, mut parts) = (self.outer.clone(), self.takes, Vec::new());
        let takes_roll = |node: &Node| takes == Takes::All || (takes == Takes::Uncut && !may_be_cut(node));
        let uses_known = |node: &Node| node.variables().any(|used| known.contains(&used));
        // A roll has more outcomes than the names that it uses, so it is only taken as a term, which can be merged.
        let is_ready = |node: &Node, place: Place, is_term: bool| {
            let is_dice = place.are_dice_wanted && (node.ty.is_pool() || node.as_variable().is_some());
            !is_dice
                && !node.ty.is_tuple()
                && node.free_variables().iter().all(|used| known.contains(used) || outer.contains(used))
                && (node.is_settled() || (is_term && takes_roll(node)))
                && place.can_give_up(node)
        };
        let mut to_visit = self.roots();
        while let Some((node, place)) = to_visit.pop() {
            if !uses_known(node) {
                continue;
            }
            if is_ready(node, place, false) {
                *node = as_part(node.take(), tuple, &mut parts);
                continue;
            }
            if let Some(run) = Run::of(node) {
                let terms = place.children(node).into_iter();
                let are_ready: Vec<_> =
                    terms.map(|(term, place)| uses_known(term) && is_ready(term, place, true)).collect();
                if are_ready.contains(&true) {
                    let terms = node.children_mut().into_iter().map(Node::take).zip(are_ready);
                    let (mut ready, mut others) = (Vec::new(), Vec::new());
                    terms.for_each(|(term, is_ready)| {
                        if is_ready { &mut ready } else { &mut others }.push(term)
                    });
                    others.insert(0, as_part(run.node(ready, node.span), tuple, &mut parts));
                    *node = run.node(others, node.span);
                }
            }
            to_visit.extend(place.children(node));
        }
        (!self.nodes().any(uses_known)).then_some(parts)
    }

    /// Takes out each part of the right tuple that stands in one run with a part of the left. Gives, for each of the
    /// right tuple's parts, which part of the left it is to be joined with instead, and how.
    pub fn fuse(&mut self, left: Variable, right: Variable, parts: usize) -> Vec<Option<(usize, Binary)>> {
        let mut joins = vec![None; parts];
        let mut to_visit: Vec<_> = self.roots().into_iter().map(|(root, _)| root).collect();
        while let Some(node) = to_visit.pop() {
            let find = |tuple: Variable| {
                let mut terms = node.children().into_iter().map(Node::as_part).enumerate();
                terms.find_map(|(term, part)| {
                    part.filter(|(own, _)| *own == tuple).map(|(_, part)| (term, part))
                })
            };
            if let Some(run) = Run::of(node)
                && let (Some((_, kept)), Some((term, part))) = (find(left), find(right))
            {
                joins[part] = Some((kept, run.operator()));
                let mut terms: Vec<_> = node.children_mut().into_iter().map(Node::take).collect();
                terms.remove(term);
                *node = run.node(terms, node.span);
            }
            to_visit.extend(node.children_mut());
        }
        joins
    }
}

/// Adds a node to the parts of a tuple, and gives what stands for it. A pool is only its total there.
fn as_part(node: Node, tuple: Variable, parts: &mut Vec<Node>) -> Node {
    let span = node.span;
    let value = if node.ty.is_pool() { Node::whole(WholeOp::Total(Box::new(node)), span) } else { node };
    let part = Node::pure(
        Pure::Part(parts.len()),
        vec![Node::variable(tuple, Type::INNER_TUPLE, span)],
        value.ty,
        span,
    );
    parts.push(value);
    part
}

fn may_be_cut(node: &Node) -> bool {
    node.walk().any(|node| match &node.op {
        Op::Dice(dice) => {
            dice.modifiers.iter().any(|modifier| matches!(modifier.action, Action::Explode { .. }))
        }
        other => matches!(other, Op::Call(_) | Op::Play(_) | Op::Whole(WholeOp::RollsToReach { .. })),
    })
}
