//! Takes names that are used together one at a time, so that their values are never listed as a product.
//!
//! After each name is rolled, all that can be worked out from the names so far is put in a tuple, and the names are
//! forgotten. Rolls that give the same tuple merge. For five attacks that share a bonus, the tuple is the damage so far
//! and whether any has hit. This is variable elimination (Holtzen, Van den Broeck and Millstein, "Scaling Exact
//! Inference for Discrete Probabilistic Programs", 2020).

mod place;
mod rest;
mod terms;

use rustc_hash::FxHashSet;

use self::place::Place;
use self::rest::{Rest, Takes};
use super::typed::{Atom, Join, Node, Op, Pure, Type, Variable, WholeOp};

/// The rewriting copies the tree and adds levels to it, so a larger one is left as it is.
const MOST_NODES: usize = 5000;
const MOST_NAMES: usize = 60;
pub(super) const MOST_LEVELS: usize = 200;

/// An explosion loses its exact mean in a tuple. So it stays where it is, and its names are listed as a product, while they
/// are no more than this many or have no more than this many cases.
const MOST_NAMES_OF_A_PRODUCT: usize = 3;
const MOST_CASES_OF_A_PRODUCT: f64 = 20_000.0;

/// Rewrites a node whose `let`s have sunk. `locals` is the number of the last variable that has been made.
pub(super) fn eliminate(node: &mut Node, are_dice_wanted: bool, locals: &mut usize) {
    let has_names = || node.walk().any(|node| matches!(node.op, Op::Let { .. }));
    if node.walk().nth(MOST_NODES).is_none() && has_names() {
        Eliminator { locals }.visit(node, are_dice_wanted);
    }
}

struct Eliminator<'a> {
    locals: &'a mut usize,
}

/// A tuple of all that is still needed from some names.
struct Gathered {
    variable: Variable,
    tuple: Node,
    parts: usize,
}

/// The names that have been taken so far, which the rest stands inside.
enum Taken {
    Tuple(Gathered),
    /// These `let`s have yet to be made into one tuple. At the start there are none.
    Names(Vec<(Variable, Node)>),
}

impl Gathered {
    fn into_let(self) -> (Variable, Node) {
        (self.variable, self.tuple)
    }
}

impl Eliminator<'_> {
    fn visit(&mut self, node: &mut Node, are_dice_wanted: bool) {
        let is_start = matches!(node.op, Op::Let { .. }) && node.as_play().is_none();
        if let Some(staged) = is_start.then(|| self.staged(node, are_dice_wanted)).flatten() {
            *node = staged;
        } else if !matches!(node.op, Op::Scan(_) | Op::Survey(_)) {
            for (child, place) in Place::root(are_dice_wanted).children(node) {
                self.visit(child, place.are_dice_wanted);
            }
        }
    }

    fn new_variable(&mut self) -> Variable {
        *self.locals += 1;
        Variable::Local(*self.locals)
    }

    /// A `let` and those that are tangled with it, one at a time. `None` if that would not help, or if a pool is needed
    /// die by die after its turn.
    fn staged(&mut self, node: &Node, are_dice_wanted: bool) -> Option<Node> {
        let mut rest = Rest::new(node, are_dice_wanted);
        self.untangle(&mut rest);
        // Two names and plain arithmetic are listed faster than they are rewritten.
        let asks = |node: &Node| matches!(node.op, Op::Whole(WholeOp::Ask(_)) | Op::Scan(_));
        let fewest = if rest.inner.is_settled() && !rest.inner.walk().any(asks) { 3 } else { 2 };
        if !(fewest..=MOST_NAMES).contains(&rest.names.len()) {
            return None;
        }
        let is_large = rest.names.len() > MOST_NAMES_OF_A_PRODUCT && rest.cases() > MOST_CASES_OF_A_PRODUCT;
        rest.takes = if is_large { Takes::All } else { Takes::Uncut };
        rest.roots().into_iter().for_each(|(root, place)| self.visit(root, place.are_dice_wanted));
        rest.roots().into_iter().for_each(|(root, _)| terms::flatten(root));
        rest.sort_names();

        let mut taken = Taken::Names(Vec::new());
        while !rest.names.is_empty() {
            let earlier = match taken {
                Taken::Names(names) if names.is_empty() => None,
                Taken::Names(names) => Some(self.close(names, &mut rest)?),
                Taken::Tuple(earlier) if rest.can_reduce(earlier.variable) => {
                    Some(self.close(vec![earlier.into_let()], &mut rest)?)
                }
                Taken::Tuple(earlier) => Some(earlier),
            };
            let (name, value) = rest.names.pop_front()?;
            let is_independent = earlier.as_ref().is_none_or(|earlier| !value.mentions(earlier.variable));
            let own = is_independent.then(|| self.alone(name, &value, &mut rest)).flatten();
            taken = match (earlier, own) {
                (Some(earlier), Some(own)) => joined(earlier, own, &mut rest),
                (None, Some(own)) => Taken::Tuple(own),
                (earlier, None) => {
                    Taken::Names(earlier.map(Gathered::into_let).into_iter().chain([(name, value)]).collect())
                }
            };
        }
        Some(match taken {
            Taken::Tuple(all) => rest.inner.within_let(all.variable, all.tuple),
            Taken::Names(names) => within(names, rest.inner),
        })
    }

    /// Brings up the `let`s further in that use these names, and names the rolled numbers of questions about them.
    fn untangle(&mut self, rest: &mut Rest) {
        let Rest { names, inner, are_dice_wanted, .. } = rest;
        let mut named: FxHashSet<_> = names.iter().map(|(name, _)| *name).collect();
        let mut to_visit = vec![(inner, Place::root(*are_dice_wanted))];
        while let Some((node, place)) = to_visit.pop() {
            // A name in a branch is only listed in the cases that reach it, which is better still.
            if !place.is_always_reached()
                || !node.variables().any(|used| named.contains(&used))
                || node.as_play().is_some()
            {
                continue;
            }
            while let Op::Let { variable, value, body } = &mut node.op {
                named.insert(*variable);
                names.push_back((*variable, value.take()));
                *node = body.take();
            }
            if let Op::Whole(WholeOp::Ask(ask)) = &mut node.op {
                for number in ask.arguments.iter_mut().filter(|number| number.rolls_dice()) {
                    let variable = self.new_variable();
                    let name = Node::variable(variable, number.ty, number.span);
                    names.push_back((variable, std::mem::replace(number, name)));
                }
            }
            // Whatever is further in may depend on a variable that is bound here.
            if node.binders().is_empty() {
                to_visit.extend(place.children(node));
            }
        }
    }

    /// All that is needed from one name, if that can be worked out without the others.
    fn alone(&mut self, name: Variable, value: &Node, rest: &mut Rest) -> Option<Gathered> {
        let mut tried = rest.clone();
        let own = self.close(vec![(name, value.clone())], &mut tried)?;
        *rest = tried;
        Some(Gathered { tuple: self.merged(own.tuple), ..own })
    }

    /// A `let` around some rolls, which are then counted once for all the values that they cannot tell apart. A d20 that
    /// is only compared with 9 and 20 has three.
    fn merged(&mut self, node: Node) -> Node {
        let mut rest = Rest::new(&node, false);
        let names = std::mem::take(&mut rest.names).into();
        match (!rest.inner.is_settled()).then(|| self.close(names, &mut rest)).flatten() {
            Some(cases) => rest.inner.within_let(cases.variable, cases.tuple),
            None => node,
        }
    }

    /// All that is needed from some names, which the rest then no longer uses.
    fn close(&mut self, names: Vec<(Variable, Node)>, rest: &mut Rest) -> Option<Gathered> {
        let (variables, variable): (Vec<_>, _) =
            (names.iter().map(|(name, _)| *name).collect(), self.new_variable());
        let parts = rest.take_parts(&variables, variable)?;
        let count = parts.len();
        let tuple = Node::pure(Pure::Tuple, parts, Type::INNER_TUPLE, rest.inner.span);
        Some(Gathered { variable, tuple: within(names, tuple), parts: count })
    }
}

/// Two independent tuples. They become one if a part of each is a term of the same sum, `max` or the like.
fn joined(left: Gathered, right: Gathered, rest: &mut Rest) -> Taken {
    let mut fused = rest.clone();
    let joins = fused.fuse(left.variable, right.variable, right.parts);
    // The cases of the last name need not be held at all, so it is only joined if that merges them.
    let is_apart = |join: &Option<_>| join.is_none();
    if joins.iter().all(is_apart)
        || (rest.names.is_empty() && joins.iter().any(is_apart) && right.tuple.inside_lets().is_settled())
    {
        return Taken::Names(vec![left.into_let(), right.into_let()]);
    }
    *rest = fused;
    let place = |part: usize| left.parts + joins[..part].iter().filter(|join| join.is_none()).count();
    let mut to_visit: Vec<_> = rest.roots().into_iter().map(|(root, _)| root).collect();
    while let Some(node) = to_visit.pop() {
        match (node.as_part(), &mut node.op) {
            (Some((tuple, part)), Op::Pure(op, operands)) if tuple == right.variable => {
                (**op, operands[0].op) = (Pure::Part(place(part)), Op::Atom(Atom::Variable(left.variable)));
            }
            _ => to_visit.extend(node.children_mut()),
        }
    }
    let (parts, span) = (place(right.parts), left.tuple.span);
    let join = Join { left: left.tuple, right: right.tuple, joins };
    let tuple = Node { op: Op::Join(Box::new(join)), ty: Type::INNER_TUPLE, span };
    Taken::Tuple(Gathered { variable: left.variable, tuple, parts })
}

fn within(names: Vec<(Variable, Node)>, inner: Node) -> Node {
    names.into_iter().rfold(inner, |body, (name, value)| body.within_let(name, value))
}
