//! Checks the syntax tree into a typed program: looks up every name, and gives every part its type.
//!
//! A `def` becomes a function. Its parameters have no types in the text, so it is checked once for each list of types
//! that it is called with.

mod budget;
mod expressions;
mod names;
mod types;

use std::collections::{BTreeSet, HashMap};

pub(super) use self::budget::Budget;
use super::Evaluated;
use super::typed::{Frequency, Node, Op, Type, Variable};
use crate::notation::{Diagnostic, Expr};

/// A `let` or a `def` on a line of its own.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub name: &'a str,
    /// `None` for a `let`.
    pub parameters: Option<&'a [String]>,
    pub body: &'a Expr,
    /// The house rule on extra rolls at its line. A `def` takes that of the line that uses it instead.
    pub limit: Option<u32>,
    pub text: &'a str,
}

/// A line, a `let` or a function, checked.
pub(super) struct Body {
    pub node: Node,
    /// The position of its definition, unless it is a line.
    pub definition: Option<usize>,
    pub findings: Findings,
    /// What it does in the parts that are rolled exactly once, those of the functions that it calls included.
    pub up_front: UpFront,
    pub rolls_dice: bool,
}

/// What was noted while a body was checked.
#[derive(Default)]
pub(super) struct Findings {
    /// The bodies that it refers to directly.
    pub uses: Vec<usize>,
    /// Whether it depends on a `let` above, if only through a function.
    pub uses_shared: bool,
    /// The first clash of types. It is no error until a result depends on it, since a `def` may suit other arguments.
    pub clash: Option<Diagnostic>,
}

/// What a body has outside its branches and repeated parts. A call lifts those to the line or branch that it is in.
#[derive(Clone, Copy, Default)]
pub(super) struct UpFront {
    pub has_let: bool,
    pub has_given: bool,
}

/// One way in which a definition is used.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Instance {
    definition: usize,
    arguments: Vec<Type>,
    limit: Option<u32>,
}

/// What can be seen from some place in a body, and what has been noted in that body so far.
struct Scope<'a> {
    /// How many definitions are above it.
    visible: usize,
    /// Parameters and inner `let`s, the innermost last.
    locals: Vec<(&'a str, Variable, Type)>,
    limit: Option<u32>,
    /// The name that is being defined here.
    own_name: &'a str,
    findings: Findings,
}

/// Checks the lines of one program, from the top down.
#[derive(Default)]
pub(super) struct Checker<'a> {
    pub definitions: Vec<Definition<'a>>,
    /// A [`Variable::Shared`] or a call names its body by its position here.
    pub bodies: Vec<Body>,
    instances: HashMap<Instance, usize>,
    locals: usize,
    budget: Budget,
}

impl<'a> Checker<'a> {
    /// Checks the roll of a line below all the definitions so far. The names of its sweeps are its parameters.
    pub fn line(&mut self, roll: &'a Expr, sweeps: &[&'a str], limit: Option<u32>) -> Evaluated<Body> {
        self.budget = Budget::default();
        let parameters = sweeps.iter().map(|name| (*name, Type::Whole));
        let body = self.body(roll, Scope::new(self.definitions.len(), parameters, limit, ""), None)?;
        body.findings.clash.clone().map_or(Ok(body), Err)
    }

    /// Adds a definition, and checks it as if its arguments were whole numbers.
    pub fn define(&mut self, definition: Definition<'a>) -> Evaluated<usize> {
        self.budget = Budget::default();
        self.definitions.push(definition);
        let arguments = vec![Type::Whole; definition.parameters.map_or(0, <[_]>::len)];
        self.instance(Instance { definition: self.definitions.len() - 1, arguments, limit: definition.limit })
    }

    /// The position of every definition that a body depends on, however indirectly.
    pub fn dependencies(&self, body: &Body) -> BTreeSet<usize> {
        let (mut found, mut to_visit) = (BTreeSet::new(), body.findings.uses.clone());
        while let Some(next) = to_visit.pop() {
            if found.insert(next) {
                to_visit.extend(&self.bodies[next].findings.uses);
            }
        }
        found.into_iter().filter_map(|position| self.bodies[position].definition).collect()
    }

    /// The position of a definition's body, which is checked if it has not been used in this way before.
    fn instance(&mut self, instance: Instance) -> Evaluated<usize> {
        if let Some(known) = self.instances.get(&instance) {
            return Ok(*known);
        }
        let definition = self.definitions[instance.definition];
        let names = definition.parameters.unwrap_or_default().iter().map(String::as_str);
        let parameters = names.zip(instance.arguments.iter().copied());
        let scope = Scope::new(instance.definition, parameters, instance.limit, definition.name);
        let body = self.body(definition.body, scope, Some(instance.definition))?;
        self.bodies.push(body);
        self.instances.insert(instance, self.bodies.len() - 1);
        Ok(self.bodies.len() - 1)
    }

    fn body(&mut self, expr: &'a Expr, mut scope: Scope<'a>, definition: Option<usize>) -> Evaluated<Body> {
        let node = self.expr(expr, &mut scope)?;
        let (up_front, rolls_dice) = (self.up_front(&node), node.rolls_dice());
        Ok(Body { node, definition, findings: scope.findings, up_front, rolls_dice })
    }

    fn up_front(&self, body: &Node) -> UpFront {
        let (mut found, mut to_visit) = (UpFront::default(), vec![body]);
        while let Some(node) = to_visit.pop() {
            let called =
                if let Op::Call(call) = &node.op { self.bodies[call.function].up_front } else { found };
            found.has_let |= called.has_let || matches!(node.op, Op::Let { .. });
            found.has_given |= called.has_given || matches!(node.op, Op::Given { .. });
            for (position, child) in node.children().into_iter().enumerate() {
                if node.frequency(position) == Frequency::Once {
                    to_visit.push(child);
                }
            }
        }
        found
    }

    fn new_local(&mut self) -> Variable {
        self.locals += 1;
        Variable::Local(self.locals)
    }
}

impl<'a> Scope<'a> {
    fn new(
        visible: usize,
        parameters: impl Iterator<Item = (&'a str, Type)>,
        limit: Option<u32>,
        own_name: &'a str,
    ) -> Self {
        let local = |(position, (name, ty))| (name, Variable::Parameter(position), ty);
        let locals = parameters.enumerate().map(local).collect();
        Self { visible, locals, limit, own_name, findings: Findings::default() }
    }
}
