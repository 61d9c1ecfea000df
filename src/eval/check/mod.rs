//! Checks the syntax tree into a typed program: looks up every name, and gives every part its type.
//!
//! A `def` becomes a function. Its parameters have no types in the text, so it is checked once for each list of types
//! that it is called with.

mod arithmetic;
mod budget;
mod choices;
mod expressions;
mod instances;
mod names;
mod pools;
mod tuples;
mod types;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexSet;

pub(super) use self::budget::Budget;
use self::instances::{Guess, Instance};
pub(super) use self::tuples::Shape;
use super::Evaluated;
use super::symbols::Symbols;
use super::typed::{Frequency, Node, Op, Type, Variable};
use crate::notation::{Diagnostic, Expr};

/// A `let` or a `def` on a line of its own.
#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    pub name: &'a str,
    /// `None` for a `let`.
    pub parameters: Option<&'a [String]>,
    pub body: &'a Expr,
    /// For a name of `let (a, b) = …`, which part it is of how many. The tuple is the `let` before the first.
    pub part: Option<(usize, usize)>,
    /// The house rule on extra rolls at its line. A `def` takes that of the line that uses it instead.
    pub limit: Option<u32>,
    pub text: &'a str,
}

/// A line, a `let` or a function, checked.
pub(super) struct Body {
    pub node: Node,
    pub role: Role,
    /// The position of its definition, unless it is a line or a choice.
    pub definition: Option<usize>,
    /// The name of that definition, or of the one that the choice is in.
    pub name: String,
    /// The name of each, the variable that stands for it in the node, and its type.
    pub parameters: Vec<(String, Variable, Type)>,
    pub findings: Findings,
    /// What it does in the parts that are rolled exactly once, those of the functions that it calls included.
    pub up_front: UpFront,
    pub rolls_dice: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Line,
    Let,
    Def,
    /// A `def` that can reach itself.
    Repeating,
    /// A `best` or a `worst`, as a function of the names that it depends on.
    Choice,
}

impl Role {
    pub fn is_game(self) -> bool {
        matches!(self, Self::Repeating | Self::Choice)
    }
}

/// What was noted while a body was checked.
#[derive(Default)]
pub(super) struct Findings {
    /// The bodies that it refers to directly.
    pub uses: Vec<usize>,
    /// The code of each face of symbols that it lists.
    faces: Vec<i64>,
    /// The first clash of types. It is no error until a result depends on it, since a `def` may suit other arguments.
    pub clash: Option<Diagnostic>,
}

/// What a body has outside its branches and repeated parts. A call lifts those to the line or branch that it is in.
#[derive(Clone, Copy, Default)]
pub(super) struct UpFront {
    pub has_let: bool,
    pub has_given: bool,
}

/// What can be seen from some place in a body, and what has been noted in that body so far.
struct Scope<'a> {
    /// How many definitions are above it.
    visible: usize,
    /// Whether it is in a `def`, which also sees itself and the `def`s below it.
    looks_down: bool,
    /// Parameters and inner `let`s, the innermost last.
    locals: Vec<(&'a str, Variable, Type)>,
    limit: Option<u32>,
    /// The name that is being defined here.
    own_name: &'a str,
    findings: Findings,
}

/// Checks the lines of one program, from the top down.
pub(super) struct Checker<'a> {
    source: &'a str,
    /// All those of the program.
    pub definitions: Vec<Definition<'a>>,
    /// How many of them are above the next line.
    defined: usize,
    /// The mistake in each definition above that could not be read, by its name.
    pub unread: HashMap<String, Diagnostic>,
    pub symbols: Rc<Symbols>,
    pub shapes: IndexSet<Shape>,
    /// A [`Variable::Shared`] or a call names its body by its position here.
    pub bodies: Vec<Body>,
    instances: HashMap<Instance, usize>,
    /// The bodies that are being checked, the innermost last, each with whether it has been referred to meanwhile.
    open: Vec<(usize, bool)>,
    /// What each function that refers to itself was last found to give.
    guesses: HashMap<Instance, Guess>,
    locals: usize,
    budget: Budget,
}

impl<'a> Checker<'a> {
    pub fn new(source: &'a str, definitions: Vec<Definition<'a>>, symbols: Symbols) -> Self {
        Self {
            source,
            definitions,
            defined: 0,
            unread: HashMap::new(),
            symbols: Rc::new(symbols),
            shapes: IndexSet::new(),
            bodies: Vec::new(),
            instances: HashMap::new(),
            open: Vec::new(),
            guesses: HashMap::new(),
            locals: 0,
            budget: Budget::default(),
        }
    }

    /// Checks the roll of a line below all the definitions so far. The names of its sweeps are its parameters.
    pub fn line(&mut self, roll: &'a Expr, sweeps: &[&'a str], limit: Option<u32>) -> Evaluated<Body> {
        self.budget = Budget::default();
        let mut scope = Scope::new(self.defined, sweeps.iter().map(|name| (*name, Type::Whole)), limit, "");
        let node = self.expr(roll, &mut scope)?;
        let node = self.as_result(node, &mut scope);
        let body = self.body(node, Role::Line, scope);
        self.check_lets(&body, self.defined)?;
        let reached = self.reached(&body.findings);
        let clash = body
            .findings
            .clash
            .as_ref()
            .or_else(|| reached.iter().find_map(|body| self.bodies[*body].findings.clash.as_ref()));
        clash.cloned().map_or(Ok(body), Err)
    }

    /// Passes the next definition, and checks it as if its arguments were whole numbers.
    pub fn define(&mut self) -> Evaluated<usize> {
        let (position, definition) = (self.defined, self.definitions[self.defined]);
        (self.budget, self.defined) = (Budget::default(), position + 1);
        let arguments = vec![Type::Whole; definition.parameters.map_or(0, <[_]>::len)];
        let body = self.instance(Instance { definition: position, arguments, limit: definition.limit })?;
        if definition.parameters.is_none() {
            self.check_lets(&self.bodies[body], position)?;
        }
        Ok(body)
    }

    /// Refuses a body that reaches a `let` which is not among the first so many definitions.
    fn check_lets(&self, body: &Body, above: usize) -> Evaluated<()> {
        let is_let = |position: &usize| self.definitions[*position].parameters.is_none();
        let Some(below) =
            self.dependencies(body).into_iter().rfind(|position| *position >= above && is_let(position))
        else {
            return Ok(());
        };
        let message = format!(
            "This depends on `{}`, which is not rolled until a line below.",
            self.definitions[below].name
        );
        Err(Diagnostic::new(body.node.span, message).hint("Move that `let` above this line."))
    }

    /// The position of every body that some findings lead to, however indirectly.
    fn reached(&self, findings: &Findings) -> BTreeSet<usize> {
        let (mut found, mut to_visit) = (BTreeSet::new(), findings.uses.clone());
        while let Some(next) = to_visit.pop() {
            if found.insert(next) {
                to_visit.extend(&self.bodies[next].findings.uses);
            }
        }
        found
    }

    /// The position of every definition that a body depends on.
    pub fn dependencies(&self, body: &Body) -> BTreeSet<usize> {
        self.reached(&body.findings)
            .into_iter()
            .filter_map(|position| self.bodies[position].definition)
            .collect()
    }

    /// The codes of the faces of symbols that some findings lead to, in the order of the text.
    pub fn faces(&self, findings: &Findings) -> Vec<i64> {
        let theirs = self.reached(findings).into_iter().flat_map(|body| &self.bodies[body].findings.faces);
        findings.faces.iter().chain(theirs).copied().collect::<BTreeSet<_>>().into_iter().rev().collect()
    }

    /// A body whose parameters are all the names that its scope has left.
    fn body(&self, node: Node, role: Role, scope: Scope) -> Body {
        Body {
            up_front: self.up_front(&node),
            rolls_dice: node.rolls_dice(),
            node,
            role,
            definition: None,
            name: scope.own_name.to_owned(),
            parameters: scope
                .locals
                .iter()
                .map(|(name, variable, ty)| ((*name).to_owned(), *variable, *ty))
                .collect(),
            findings: scope.findings,
        }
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
        Self { visible, looks_down: false, locals, limit, own_name, findings: Findings::default() }
    }

    /// Notes a clash of types, unless there is one already.
    #[inline(never)]
    fn clash(&mut self, span: crate::notation::Span, message: &str, hint: &str) {
        self.findings.clash.get_or_insert_with(|| Diagnostic::new(span, message).hint(hint));
    }
}
