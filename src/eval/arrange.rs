//! Lays a checked line out as a program that stands alone.
//!
//! Every `let` is lifted to the start of its *section*: the line, or the nearest part of it that is not rolled exactly
//! once. That is where a player would roll it. So is every `given`, which is how it comes to condition the whole line.
//!
//! A call stays a call if no roll passes into it or out of it, apart from its result. Any other function is written
//! out in place, so that its `let`s and conditions can move.
//!
//! A function that repeats or chooses is neither: it becomes a *game*, and each `let` from above that it depends on
//! becomes one more parameter. So its arguments are all that it can see.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::Evaluated;
use super::check::{Body, Budget, Checker, Role};
use super::eliminate::{MOST_LEVELS, eliminate};
use super::narrow::narrow;
use super::remember::remember;
use super::sink::sink;
use super::surveys::Surveyor;
use super::typed::{
    Atom, Call, Frequency, Game, Junction, Node, Op, Options, Parameter, Type, TypedProgram, Variable,
    WholeOp, YesNoOp,
};
use super::uses::mark_dice;
use crate::notation::{Diagnostic, MAX_NESTING, Span};
use crate::prob::game::Components;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The `let`s stay at the start of their sections. A seed depends on the order in which they are rolled.
    Rolling,
    /// Each `let` then sinks to just around its uses.
    Counting,
}

/// `arguments` are the values of the body's parameters.
pub(super) fn arrange(
    body: &Body,
    arguments: &[i64],
    checker: &Checker,
    purpose: Purpose,
) -> Evaluated<TypedProgram> {
    let mut arranger = Arranger {
        bodies: &checker.bodies,
        purpose,
        sections: Vec::new(),
        shared: HashMap::new(),
        kept_functions: HashMap::new(),
        functions: Vec::new(),
        heights: Vec::new(),
        games: Vec::new(),
        constants: Vec::new(),
        captures: HashMap::new(),
        locals: 0,
        budget: Budget::default(),
    };
    let arguments = arguments.iter().map(|number| Atom::Constant((*number).into()));
    let mut main = arranger.whole_body(body, &mut parameters(arguments), false)?;
    arranger.game_bodies()?;
    let Arranger { mut functions, mut games, mut locals, .. } = arranger;
    let others = functions.iter().map(|function| (function, function.ty.is_pool())).chain([(&main, false)]);
    mark_dice(&mut games, &others.collect::<Vec<_>>());
    mark_circles(&mut games, &functions);
    if purpose == Purpose::Counting {
        narrow(&mut games, &mut functions.iter_mut().chain([&mut main]).collect::<Vec<_>>(), &mut locals);
        let marks = &mut 0;
        functions.iter_mut().for_each(|function| remember(function, function.ty.is_pool(), &games, marks));
        remember(&mut main, false, &games, marks);
    }
    Ok(TypedProgram { functions, games, main, symbols: checker.symbols.clone() })
}

/// Finds which games can reach each other.
fn mark_circles(games: &mut [Game], functions: &[Node]) {
    let bodies: Vec<_> = games.iter().map(|game| &game.node).chain(functions).collect();
    let called = |node: &Node| match &node.op {
        Op::Play(call) => Some(call.function as u32),
        Op::Call(call) => Some((games.len() + call.function) as u32),
        _ => None,
    };
    let circles = Components::of(bodies.len(), 0..games.len() as u32, |body| {
        bodies[body as usize].walk().filter_map(called)
    });
    for (place, game) in games.iter_mut().enumerate() {
        game.circle = circles.around(place as u32).start as usize;
    }
}

/// What the variables of a checked body have become, the innermost last.
type Renaming = Vec<(Variable, Atom)>;

fn parameters(arguments: impl IntoIterator<Item = Atom>) -> Renaming {
    (0..).map(Variable::Parameter).zip(arguments).collect()
}

/// What has been lifted to the start of a section.
#[derive(Default)]
struct Section {
    bindings: Vec<(Variable, Node)>,
    conditions: Vec<Node>,
}

/// A function whose calls can stay calls.
#[derive(Clone, Copy)]
struct KeptFunction {
    function: usize,
    /// How many parts it would add if it were written out.
    parts: usize,
}

struct Arranger<'a> {
    bodies: &'a [Body],
    purpose: Purpose,
    /// The sections around the node in hand, the line's own first.
    sections: Vec<Section>,
    /// What each `let` above has become, by the position of its body.
    shared: HashMap<usize, Atom>,
    /// What has been decided about each function, by the position of its body.
    kept_functions: HashMap<usize, Option<KeptFunction>>,
    functions: Vec<Node>,
    /// How many levels each of the functions has.
    heights: Vec<usize>,
    /// Their bodies are arranged last, each on its own.
    games: Vec<Game>,
    /// For each game, what the `let`s from above are within it.
    constants: Vec<HashMap<usize, Atom>>,
    /// The `let`s from above that each body depends on, by its position.
    captures: HashMap<usize, Rc<BTreeSet<usize>>>,
    locals: usize,
    budget: Budget,
}

impl Arranger<'_> {
    fn whole_body(&mut self, body: &Body, renaming: &mut Renaming, is_game: bool) -> Evaluated<Node> {
        let mut node = body.node.clone();
        self.section(&mut node, renaming)?;
        if self.purpose == Purpose::Counting {
            let may_give_dice = body.role != Role::Line && node.ty.is_pool();
            Surveyor { takes_every_pool: is_game, locals: &mut self.locals }
                .rewrite(&mut node, may_give_dice);
            sink(&mut node);
            let level = self.height(&node);
            Budget { parts: 0, level }.check(node.span)?;
            // The names in a game are its states, which merge by themselves.
            if !is_game && level <= MOST_LEVELS {
                eliminate(&mut node, may_give_dice, &mut self.locals);
            }
        }
        Ok(node)
    }

    /// Lifts the `let`s and conditions of a node, and puts them around that node.
    fn section(&mut self, node: &mut Node, renaming: &mut Renaming) -> Evaluated<()> {
        self.sections.push(Section::default());
        self.lift(node, renaming)?;
        *node = self.sections.pop().unwrap_or_default().around(node.take())?;
        Ok(())
    }

    /// Moves the `let`s and conditions of a node to the section around it.
    fn lift(&mut self, node: &mut Node, renaming: &mut Renaming) -> Evaluated<()> {
        let (outer_names, outer_level) = (renaming.len(), self.budget.level);
        if !node.is_conversion() {
            self.budget.enter(node.span)?;
        }
        while let Op::Let { variable, value, body } = &mut node.op {
            self.lift(value, renaming)?;
            self.locals += 1;
            renaming.push((*variable, self.bind(Variable::Local(self.locals), value.take())));
            node.op = body.take().op;
        }
        match &mut node.op {
            Op::Atom(atom) => *atom = self.renamed(atom, renaming)?,
            Op::Call(call) => node.op = self.call(call, node.span, renaming)?,
            Op::Given { value, condition } => {
                self.lift(value, renaming)?;
                self.lift(condition, renaming)?;
                self.innermost().conditions.push(condition.take());
                node.op = value.take().op;
            }
            _ => self.lift_children(node, renaming)?,
        }
        renaming.truncate(outer_names);
        self.budget.level = outer_level;
        Ok(())
    }

    fn lift_children(&mut self, node: &mut Node, renaming: &mut Renaming) -> Evaluated<()> {
        self.rename_binders(node, renaming);
        let frequencies: Vec<_> = (0..node.children().len()).map(|child| node.frequency(child)).collect();
        for (child, frequency) in node.children_mut().into_iter().zip(frequencies) {
            match frequency {
                Frequency::Once => self.lift(child, renaming)?,
                Frequency::AtMostOnce | Frequency::Repeated => self.section(child, renaming)?,
            }
        }
        match &node.op {
            Op::Scan(scan) if !scan.step.is_certain() => {
                Err(Diagnostic::new(scan.step.span, "The step of a `scan` cannot roll dice.")
                    .hint("Roll before the `scan`, and name the roll with `let`."))
            }
            _ => Ok(()),
        }
    }

    /// Gives a loop variables of its own, since its function may be written out more than once.
    #[inline(never)]
    fn rename_binders(&mut self, node: &mut Node, renaming: &mut Renaming) {
        let mut rename = |variable: &mut Variable, new: Variable| {
            renaming.push((std::mem::replace(variable, new), Atom::Variable(new)));
        };
        let variables = match &mut node.op {
            Op::Each(each) => std::slice::from_mut(&mut each.variable),
            Op::Scan(scan) => &mut scan.variables,
            Op::Best(best) => {
                // No roll decides it, so it is a parameter, and one that no function has.
                if let Options::Over { variable, .. } = &mut best.options {
                    rename(variable, Variable::Parameter(usize::MAX));
                }
                return;
            }
            _ => return,
        };
        for variable in variables {
            self.locals += 1;
            rename(variable, Variable::Local(self.locals));
        }
    }

    fn innermost(&mut self) -> &mut Section {
        self.sections.last_mut().expect("every node is in a section")
    }

    /// What stands for a value from here on. A number or another variable needs no binding.
    fn bind(&mut self, variable: Variable, value: Node) -> Atom {
        if let Some(atom) = value.as_inline_atom() {
            return atom;
        }
        self.innermost().bindings.push((variable, value));
        Atom::Variable(variable)
    }

    #[inline(never)]
    fn renamed(&mut self, atom: &Atom, renaming: &Renaming) -> Evaluated<Atom> {
        match atom {
            Atom::Variable(Variable::Shared(body)) => self.share(*body),
            Atom::Variable(variable) => {
                Ok(renaming.iter().rfind(|(old, _)| old == variable).map_or(atom, |(_, new)| new).clone())
            }
            Atom::Constant(_) => Ok(atom.clone()),
        }
    }

    /// A `let` above belongs to the whole line, wherever it is first used.
    fn share(&mut self, body: usize) -> Evaluated<Atom> {
        if let Some(known) = self.shared.get(&body) {
            return Ok(known.clone());
        }
        let inner_sections = self.sections.split_off(1);
        let value = self.written_out(body, Vec::new())?;
        let atom = self.bind(Variable::Shared(body), value);
        self.sections.extend(inner_sections);
        self.shared.insert(body, atom.clone());
        Ok(atom)
    }

    fn written_out(&mut self, body: usize, arguments: Vec<Atom>) -> Evaluated<Node> {
        let mut node = self.bodies[body].node.clone();
        self.budget.level += Budget::LEVELS_PER_NAME;
        self.lift(&mut node, &mut parameters(arguments))?;
        self.budget.level -= Budget::LEVELS_PER_NAME;
        Ok(node)
    }

    #[inline(never)]
    fn call(&mut self, call: &Call, span: Span, renaming: &Renaming) -> Evaluated<Op> {
        let arguments = call.arguments.iter().map(|atom| self.renamed(atom, renaming));
        let arguments = arguments.collect::<Evaluated<Vec<_>>>()?;
        if self.bodies[call.function].role.is_game() {
            return self.play(call, arguments);
        }
        let kept_function =
            if arguments.iter().all(Atom::is_fixed) { self.kept_function(call.function)? } else { None };
        let Some(KeptFunction { function, parts }) = kept_function else {
            return Ok(self.written_out(call.function, arguments)?.op);
        };
        // The roller walks the function at every call, so it counts in full every time.
        self.budget.parts += parts;
        Budget { level: self.budget.level + self.heights[function], ..self.budget }.check(span)?;
        Ok(Op::Call(Call { function, arguments, rolls_dice: true }))
    }

    #[inline(never)]
    fn play(&mut self, call: &Call, mut arguments: Vec<Atom>) -> Evaluated<Op> {
        let parameter =
            |name: &str, ty: Type| Parameter { name: name.to_owned(), ty, takes_dice: ty.is_symbols() };
        let body = &self.bodies[call.function];
        let mut parameters: Vec<_> =
            body.parameters.iter().map(|(name, _, ty)| parameter(name, *ty)).collect();
        let mut within = HashMap::new();
        for shared in self.captured(call.function).iter() {
            let mut atom = self.share(*shared)?;
            if atom.as_variable().is_some() {
                arguments.push(std::mem::replace(
                    &mut atom,
                    Atom::Variable(Variable::Parameter(parameters.len())),
                ));
                parameters.push(parameter(&self.bodies[*shared].name, self.bodies[*shared].node.ty));
            }
            within.insert(*shared, atom);
        }
        let function = self.games.iter().position(|game| game.origin == call.function).unwrap_or_else(|| {
            self.constants.push(within);
            self.games.push(Game {
                node: Node::constant(0, body.node.span),
                origin: call.function,
                name: body.name.clone(),
                parameters,
                own_parameters: body.parameters.len(),
                circle: 0,
                gives_dice: false,
                height: 0,
            });
            self.games.len() - 1
        });
        Ok(Op::Play(Call { function, arguments, rolls_dice: body.rolls_dice }))
    }

    /// Arranges the body of each game that has been met, which may meet more.
    fn game_bodies(&mut self) -> Evaluated<()> {
        let mut place = 0;
        while let Some(game) = self.games.get(place) {
            let body = &self.bodies[game.origin];
            let own = body
                .parameters
                .iter()
                .zip(0..)
                .map(|((_, own, _), place)| (*own, Atom::Variable(Variable::Parameter(place))));
            self.shared = std::mem::take(&mut self.constants[place]);
            let node = self.whole_body(body, &mut own.collect(), true)?;
            (self.games[place].height, self.games[place].node) = (self.height(&node), node);
            place += 1;
        }
        Ok(())
    }

    /// The `let`s from above that a function uses, if only through other functions.
    fn captured(&mut self, function: usize) -> Rc<BTreeSet<usize>> {
        let bodies = self.bodies;
        let find = || {
            let (mut reached, mut to_visit) = (BTreeSet::new(), vec![function]);
            while let Some(next) = to_visit.pop() {
                if reached.insert(next) && bodies[next].role != Role::Let {
                    to_visit.extend(&bodies[next].findings.uses);
                }
            }
            Rc::new(reached.into_iter().filter(|body| bodies[*body].role == Role::Let).collect())
        };
        self.captures.entry(function).or_insert_with(find).clone()
    }

    /// The function that a body becomes, if its calls with fixed arguments can stay calls.
    fn kept_function(&mut self, position: usize) -> Evaluated<Option<KeptFunction>> {
        if let Some(known) = self.kept_functions.get(&position) {
            return Ok(*known);
        }
        let body = &self.bodies[position];
        let lifts_out =
            body.up_front.has_given || (body.up_front.has_let && self.purpose == Purpose::Rolling);
        if lifts_out || !body.rolls_dice || !self.captured(position).is_empty() {
            return Ok(None);
        }
        let before = self.budget;
        self.budget.level += Budget::LEVELS_PER_NAME;
        let node = self.whole_body(body, &mut Renaming::new(), false)?;
        let parts = std::mem::replace(&mut self.budget, before).parts - before.parts;
        // A bare term of dice is written out, so that a modifier or a question around it can reach its dice.
        let kept_function = (node.rolls_dice() && !matches!(node.inside_lets().op, Op::Dice(_))).then(|| {
            self.heights.push(self.height(&node) + Budget::LEVELS_PER_NAME);
            self.functions.push(node);
            KeptFunction { function: self.functions.len() - 1, parts }
        });
        self.kept_functions.insert(position, kept_function);
        Ok(kept_function)
    }

    /// How many levels there are below an arranged node, those of the functions that it calls included.
    fn height(&self, node: &Node) -> usize {
        let (mut height, mut to_visit) = (0, vec![(node, 0)]);
        while let Some((node, level)) = to_visit.pop() {
            let called = if let Op::Call(call) = &node.op { self.heights[call.function] } else { 0 };
            height = height.max(level + called);
            let below = level + usize::from(!node.is_conversion());
            to_visit.extend(node.children().into_iter().map(|child| (child, below)));
        }
        height
    }
}

impl Section {
    /// The `let`s, then the conditions, then the node.
    #[inline(never)]
    fn around(self, node: Node) -> Evaluated<Node> {
        if self.bindings.len() > MAX_NESTING {
            let message = format!("This uses more than the limit of {MAX_NESTING} named rolls.");
            return Err(Diagnostic::new(node.span, message));
        }
        let first_condition = self.conditions.first().map(|first| first.span);
        let inner = conditioned(node, self.conditions);
        let whole = self
            .bindings
            .into_iter()
            .rfold(inner, |body, (variable, value)| body.within_let(variable, value));
        let uses_outer_roll =
            || whole.free_variables().into_iter().any(|free| !Atom::Variable(free).is_fixed());
        if let Some(span) = first_condition.filter(|_| uses_outer_roll()) {
            return Err(Diagnostic::new(
                span,
                "Inside a branch or a die, `given` can only be about rolls made there.",
            )
            .hint("Move it to the end of the line."));
        }
        Ok(whole)
    }
}

/// A value among the throws in which all the conditions hold. A pool is then only its total.
fn conditioned(value: Node, mut conditions: Vec<Node>) -> Node {
    if conditions.is_empty() {
        return value;
    }
    let (first, span) = (conditions.remove(0), value.span);
    let condition = match first.span {
        _ if conditions.is_empty() => first,
        span => Node::yes_no(YesNoOp::Logic(Junction::And, Box::new(first), conditions), span),
    };
    let value = if value.ty == Type::Pool || value.ty == Type::NoDice {
        Node::whole(WholeOp::Total(Box::new(value)), span)
    } else {
        value
    };
    Node { ty: value.ty, span, op: Op::Given { value: Box::new(value), condition: Box::new(condition) } }
}
