//! The body of a game, compiled to the steps that lead from one state to the next.
//!
//! That is possible where each call of the game is the whole result of its branch, or is only negated, added to or
//! multiplied. A call of another such game in the same kind of place becomes a state of this one.

use super::quick::Quick;
use crate::eval::Outcome;
use crate::eval::typed::{
    Arithmetic, Atom, Binary, Junction, Node, Op, Options, Type, TypedProgram, Variable, WholeOp, YesNoOp,
};
use crate::eval::uses::Uses;
use crate::notation::Span;

/// A node with no call of the game in it. Its variables are in a *frame*: those of the site, then those of the `let`s
/// that have been passed.
pub(super) struct Piece {
    /// No other piece has this number.
    pub number: usize,
    pub node: Node,
    /// Each of its variables, with its position in the frame. It is counted once for each list of their values.
    pub variables: Vec<(Variable, usize)>,
    pub quick: Option<Quick>,
    pub is_settled: bool,
    pub are_dice_wanted: bool,
    /// Whether its value is only added to the result, so that the game's mean and variance follow from its own.
    pub is_added: bool,
}

pub(super) enum Argument {
    Slot(usize),
    Constant(Outcome),
}

pub(super) enum Step {
    End(Piece),
    Call {
        function: usize,
        arguments: Vec<Argument>,
        span: Span,
    },
    /// The inner step, with the value of the piece added to the frame.
    Let(Piece, Box<Step>),
    If(Vec<(Piece, Step)>, Box<Step>),
    /// The result of the inner step, changed by the value of the piece.
    Changed(Change, Piece, Box<Step>),
    /// Whether the result of the inner step is not 0. That changes nothing, provided that every result is 0 or 1.
    AsYesNo(Box<Step>),
    /// The inner step, among the throws that do not lead to a [`Self::Fail`].
    Given(Box<Step>, Span),
    Fail,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Add,
    SubtractFrom,
    Multiply,
}

/// A place in the program at which there can be states, each with a frame of values.
pub(super) enum Site {
    Roll(Step),
    /// A step that rolls nothing, so that it can be taken on the way to a state and need not be one.
    Pass(Step),
    /// The body is a choice.
    Choose {
        /// The site of each option, and where its variables are in this frame. The value that an option is about comes last.
        options: Vec<(usize, Vec<usize>)>,
        /// If there is an option for each of some values, this has the variables that those depend on.
        values: Option<Piece>,
    },
}

pub(super) struct Steps {
    /// The first are those of the games, where those can be compiled.
    pub sites: Vec<Option<Site>>,
}

impl Steps {
    pub fn of(program: &TypedProgram, gives_dice: bool) -> Self {
        let mut compiler = Compiler {
            program,
            gives_dice,
            circle: 0,
            sites: program.games.iter().map(|_| None).collect(),
            frame: Vec::new(),
            pieces: 0,
            rolls: 0,
        };
        let mut order: Vec<_> = (0..program.games.len()).collect();
        order.sort_by_key(|game| program.games[*game].circle);
        for circle in order.chunk_by(|a, b| program.games[*a].circle == program.games[*b].circle) {
            compiler.circle = program.games[circle[0]].circle;
            let sites: Option<Vec<_>> = circle.iter().map(|game| compiler.game(*game)).collect();
            for (game, site) in circle.iter().zip(sites.into_iter().flatten()) {
                compiler.sites[*game] = Some(site);
            }
        }
        Self { sites: compiler.sites }
    }

    pub fn has(&self, function: usize) -> bool {
        self.sites[function].is_some()
    }

    pub fn site(&self, place: usize) -> &Site {
        self.sites[place].as_ref().expect("only a game that was compiled is called by a step")
    }
}

struct Compiler<'a> {
    program: &'a TypedProgram,
    gives_dice: bool,
    /// The circle that is being compiled. Those below it are done.
    circle: usize,
    sites: Vec<Option<Site>>,
    frame: Vec<Variable>,
    /// How many pieces have been numbered.
    pieces: usize,
    /// How many steps that roll have been compiled.
    rolls: usize,
}

impl Compiler<'_> {
    fn game(&mut self, function: usize) -> Option<Site> {
        let game = &self.program.games[function];
        let mut frame: Vec<_> = (0..game.parameters.len()).map(Variable::Parameter).collect();
        let Op::Best(best) = &game.node.op else { return self.site(&game.node, frame) };
        let (nodes, values) = match &best.options {
            Options::Listed(options) => (options.iter().map(|(_, option)| option).collect(), None),
            Options::Over { variable, option, .. } => {
                let mut values = game.node.clone();
                values.children_mut().pop()?.take();
                self.frame.clone_from(&frame);
                frame.push(*variable);
                (vec![option], Some(self.piece_of(values, false)))
            }
        };
        let mut options = Vec::new();
        for option in nodes {
            let variables = option.free_variables();
            let slots = variables.iter().map(|variable| slot(&frame, *variable)).collect();
            let site = self.site(option, variables)?;
            options.push((self.sites.len(), slots));
            self.sites.push(Some(site));
        }
        Some(Site::Choose { options, values })
    }

    fn site(&mut self, node: &Node, frame: Vec<Variable>) -> Option<Site> {
        self.frame = frame;
        let (rolls, step) = (self.rolls, self.step(node, false)?);
        Some(if self.rolls == rolls { Site::Pass(step) } else { Site::Roll(step) })
    }

    fn plays(&self, node: &Node, is_wanted: impl Fn(usize) -> bool) -> bool {
        node.walk().any(|node| matches!(&node.op, Op::Play(call) if is_wanted(call.function)))
    }

    fn is_own(&self, function: usize) -> bool {
        self.program.games[function].circle == self.circle
    }

    fn can_join(&self, function: usize) -> bool {
        self.is_own(function) || self.sites[function].is_some()
    }

    fn piece(&mut self, node: &Node, are_dice_wanted: bool) -> Option<Piece> {
        let is_own = self.plays(node, |function| self.is_own(function));
        (!is_own).then(|| self.piece_of(node.clone(), are_dice_wanted))
    }

    fn piece_of(&mut self, node: Node, are_dice_wanted: bool) -> Piece {
        let is_settled = node.is_settled();
        (self.pieces, self.rolls) = (self.pieces + 1, self.rolls + usize::from(!is_settled));
        let variables = node
            .free_variables()
            .into_iter()
            .map(|variable| (variable, slot(&self.frame, variable)))
            .collect();
        let quick = Quick::of(&node, &self.frame).filter(|_| !node.ty.is_pool() || !are_dice_wanted);
        Piece { number: self.pieces, node, variables, quick, is_settled, are_dice_wanted, is_added: false }
    }

    /// The step that `using` makes with the piece of a node. In a sum or a product with only one rolled term, that term
    /// gets a `let` of its own. It seldom depends on the whole state, and so is counted far less often than the sum.
    fn with_piece(
        &mut self,
        node: &Node,
        (are_dice_wanted, is_added): (bool, bool),
        using: &mut dyn FnMut(&mut Self, Piece) -> Option<Step>,
    ) -> Option<Step> {
        let is_one_to_one = matches!(&node.op, Op::Whole(WholeOp::Chain(_, rest))
            if rest.iter().all(|(operator, _)| *operator != Arithmetic::Divide));
        let mut node = node.clone();
        let mut rolled: Vec<_> =
            node.children_mut().into_iter().filter(|child| is_one_to_one && !child.is_settled()).collect();
        let [term] = &mut rolled[..] else {
            let piece = Piece { is_added, ..self.piece(&node, are_dice_wanted)? };
            return using(self, piece);
        };
        // The arranger's variables are numbered upward from 1, so these cannot be among them.
        self.pieces += 1;
        let variable = Variable::Local(usize::MAX - self.pieces);
        let term = std::mem::replace(&mut **term, Node::variable(variable, Type::Whole, Span::default()));
        self.with_piece(&term, (false, is_added), &mut |compiler, term| {
            compiler.within_let(variable, term, |compiler| {
                let piece = compiler.piece(&node, false)?;
                using(compiler, piece)
            })
        })
    }

    fn within_let(
        &mut self,
        variable: Variable,
        value: Piece,
        body: impl FnOnce(&mut Self) -> Option<Step>,
    ) -> Option<Step> {
        self.frame.push(variable);
        let body = body(self);
        self.frame.pop();
        Some(Step::Let(value, Box::new(body?)))
    }

    /// `is_given` says whether the `let`s around the node have been seen to lead to a `given`.
    fn step(&mut self, node: &Node, is_given: bool) -> Option<Step> {
        let joins = self.plays(node, |function| self.can_join(function));
        match (joins || is_given).then(|| self.joined(node, is_given)).flatten() {
            None if !is_given => {
                self.with_piece(node, (self.gives_dice, true), &mut |_, piece| Some(Step::End(piece)))
            }
            step => step,
        }
    }

    fn boxed(&mut self, node: &Node) -> Option<Box<Step>> {
        self.step(node, false).map(Box::new)
    }

    fn joined(&mut self, node: &Node, is_given: bool) -> Option<Step> {
        Some(match &node.op {
            _ if !is_given && node.condition().is_some() => {
                // Whether the condition holds can differ from throw to throw, so this is no step to pass through.
                self.rolls += 1;
                Step::Given(Box::new(self.step(node, true)?), node.condition()?.span)
            }
            Op::Play(call) => {
                let argument = |atom: &Atom| match atom {
                    Atom::Variable(variable) => Argument::Slot(slot(&self.frame, *variable)),
                    Atom::Constant(value) => Argument::Constant(value.clone()),
                };
                Step::Call {
                    function: call.function,
                    arguments: call.arguments.iter().map(argument).collect(),
                    span: node.span,
                }
            }
            Op::Let { variable, value, body } => {
                let are_dice_wanted = value.ty.is_pool()
                    && Uses::of(body, self.gives_dice, &self.program.games).looks_at(*variable);
                self.with_piece(value, (are_dice_wanted, false), &mut |compiler, value| {
                    compiler.within_let(*variable, value, |compiler| compiler.step(body, is_given))
                })?
            }
            Op::Given { value, condition } => {
                Step::If(vec![(self.piece(condition, false)?, *self.boxed(value)?)], Box::new(Step::Fail))
            }
            Op::If(arms, otherwise) => {
                let arms =
                    arms.iter().map(|(when, then)| Some((self.piece(when, false)?, self.step(then, false)?)));
                Step::If(arms.collect::<Option<_>>()?, self.boxed(otherwise)?)
            }
            // A number that is worked out from a pool has none of its dice.
            _ if self.gives_dice => return None,
            _ => self.changed(node)?,
        })
    }

    #[inline(never)]
    fn changed(&mut self, node: &Node) -> Option<Step> {
        let constant =
            |compiler: &mut Self, number: i64| compiler.piece_of(Node::constant(number, node.span), false);
        Some(match &node.op {
            Op::Whole(WholeOp::Total(inner)) => *self.boxed(inner)?,
            Op::Whole(WholeOp::From(inner)) if inner.ty == Type::YesNo => *self.boxed(inner)?,
            Op::Whole(WholeOp::Negate(inner)) => {
                Step::Changed(Change::SubtractFrom, constant(self, 0), self.boxed(inner)?)
            }
            Op::YesNo(YesNoOp::Not(inner)) => {
                Step::Changed(Change::SubtractFrom, constant(self, 1), self.boxed(inner)?)
            }
            Op::YesNo(YesNoOp::From(inner)) if inner.as_play().is_some() => Step::AsYesNo(self.boxed(inner)?),
            Op::YesNo(YesNoOp::Logic(junction, first, rest)) => {
                let (last, earlier) = rest.split_last()?;
                let before =
                    Node::yes_no(YesNoOp::Logic(*junction, first.clone(), earlier.to_vec()), node.span);
                let (before, last) = (self.piece(&before, false)?, *self.boxed(last)?);
                match junction {
                    Junction::And => Step::If(vec![(before, last)], Box::new(Step::End(constant(self, 0)))),
                    Junction::Or => Step::If(vec![(before, Step::End(constant(self, 1)))], Box::new(last)),
                }
            }
            Op::Whole(WholeOp::Chain(_, rest)) => {
                self.term_of(node, rest.iter().map(|(operator, _)| (*operator).into()).collect())?
            }
            Op::Fold(_, rest) => self.term_of(node, rest.iter().map(|(operator, _)| *operator).collect())?,
            _ => return None,
        })
    }

    /// A run of operators as a change to the one term that goes on with the game. The change is what the run gives with
    /// a 0 or a 1 in that term's place.
    fn term_of(&mut self, node: &Node, operators: Vec<Binary>) -> Option<Step> {
        let terms = node.children();
        let own = terms.iter().position(|term| self.plays(term, |function| self.is_own(function)));
        let place = own.or_else(|| {
            terms.iter().rposition(|term| self.plays(term, |function| self.can_join(function)))
        })?;
        let from_there = &operators[place.saturating_sub(1)..];
        let (change, neutral) = match place.checked_sub(1).map(|before| operators[before]) {
            _ if from_there.iter().all(|operator| *operator == Binary::Multiply) => (Change::Multiply, 1),
            _ if !from_there.iter().all(|operator| matches!(operator, Binary::Add | Binary::Subtract)) => {
                return None;
            }
            Some(Binary::Subtract) => (Change::SubtractFrom, 0),
            _ => (Change::Add, 0),
        };
        let mut rest = node.clone();
        *rest.children_mut()[place] = Node::constant(neutral, node.span);
        self.with_piece(&rest, (false, change != Change::Multiply), &mut |compiler, by| {
            Some(Step::Changed(change, by, compiler.boxed(terms[place])?))
        })
    }
}

fn slot(frame: &[Variable], variable: Variable) -> usize {
    frame
        .iter()
        .rposition(|own| *own == variable)
        .expect("a variable is only used within its `let` or its function")
}
