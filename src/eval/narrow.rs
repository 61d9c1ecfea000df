//! Replaces a pool in the state of a game by the answers to the questions that are asked of it.
//!
//! If only `size(p)` matters, six dice are seven states and not hundreds.

use super::sink::sink;
use super::typed::{Atom, Game, Node, Op, Parameter, Pure, Type, TypedAsk, Variable, WholeOp};
use super::uses::{Use, Uses};
use crate::notation::{Condition, Number};
use crate::prob::pool::Question;

type Questions = Vec<Question<Number, Condition>>;

/// `others` are the bodies that are not games, and `locals` is the number of the last variable that has been made.
pub(super) fn narrow(games: &mut [Game], others: &mut [&mut Node], locals: &mut usize) {
    for function in 0..games.len() {
        for position in 0..games[function].parameters.len() {
            let Some(questions) = questions(games, function, position) else { continue };
            let ty = if questions.len() == 1 { Type::Whole } else { Type::INNER_TUPLE };
            let Game { node, parameters, .. } = &mut games[function];
            answer(node, Variable::Parameter(position), &questions);
            let name = format!("what is asked of {}", parameters[position].name);
            let pool =
                std::mem::replace(&mut parameters[position], Parameter { name, ty, takes_dice: false }).ty;
            for body in
                games.iter_mut().map(|game| &mut game.node).chain(others.iter_mut().map(|body| &mut **body))
            {
                let mut ask = |argument: &mut Atom, span| {
                    *locals += 1;
                    let pool = Node {
                        op: Op::Atom(std::mem::replace(argument, Atom::Variable(Variable::Local(*locals)))),
                        ty: pool,
                        span,
                    };
                    let mut answers: Vec<_> =
                        questions.iter().map(|question| pool.clone().asking(question.clone())).collect();
                    let answers = if ty == Type::Whole {
                        answers.remove(0)
                    } else {
                        Node::pure(Pure::Tuple, answers, ty, span)
                    };
                    (Variable::Local(*locals), answers)
                };
                let mut to_visit = vec![&mut *body];
                while let Some(node) = to_visit.pop() {
                    match &mut node.op {
                        Op::Play(call) if call.function == function => {
                            let (name, answers) = ask(&mut call.arguments[position], node.span);
                            *node = node.take().within_let(name, answers);
                        }
                        _ => to_visit.extend(node.children_mut()),
                    }
                }
                sink(body);
            }
        }
    }
}

/// All that a game asks of a parameter, if that is a pool of which it needs no more. A choice shows the player its dice.
fn questions(games: &[Game], function: usize, position: usize) -> Option<Questions> {
    let (game, parameter) = (&games[function], Variable::Parameter(position));
    let passes_it_on = |node: &Node| matches!(node.op, Op::Play(_) | Op::Call(_)) && node.mentions(parameter);
    if !game.parameters[position].takes_dice
        || matches!(game.node.op, Op::Best(_))
        || game.node.walk().any(passes_it_on)
    {
        return None;
    }
    let mut questions = Questions::new();
    for how in Uses::of(&game.node, game.gives_dice, games).of_variable(parameter) {
        let question = match how {
            Use::Total => Question::Sum,
            Use::Asked(ask) if is_plain(ask) => ask.question.clone(),
            Use::Asked(_) | Use::Dice => return None,
        };
        questions.extend((!questions.contains(&question)).then_some(question));
    }
    Some(questions).filter(|questions| !questions.is_empty())
}

/// Whether a question can be asked before it is reached: it has no computed numbers, and can raise no error.
fn is_plain(ask: &TypedAsk) -> bool {
    ask.arguments.is_empty() && ask.is_harmless()
}

/// Replaces each question about a parameter by its answer.
fn answer(body: &mut Node, parameter: Variable, questions: &Questions) {
    let mut to_visit = vec![body];
    while let Some(node) = to_visit.pop() {
        let question = match &node.op {
            Op::Whole(WholeOp::Ask(ask)) if ask.pools[0].as_variable() == Some(parameter) => &ask.question,
            _ if node.as_variable() == Some(parameter) => &Question::Sum,
            _ => {
                to_visit.extend(node.children_mut());
                continue;
            }
        };
        let (place, span) = (questions.iter().position(|asked| asked == question).unwrap_or(0), node.span);
        *node = match questions.len() {
            1 => Node::variable(parameter, Type::Whole, span),
            _ => Node::pure(
                Pure::Part(place),
                vec![Node::variable(parameter, Type::INNER_TUPLE, span)],
                Type::Whole,
                span,
            ),
        };
    }
}
