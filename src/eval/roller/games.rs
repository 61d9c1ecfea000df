//! Playing a game out, with best play at every choice.
//!
//! A game can be a million calls deep, so its calls are kept on the heap. When a body comes to a call, rolling it is
//! abandoned. Once the call has its result, the body is rolled again from the start, with the same dice and results as
//! before, and so gets one call further.

use std::rc::Rc;

use super::{RolledValue, Roller};
use crate::eval::count::advice_from;
use crate::eval::faults::at;
use crate::eval::settled::Known;
use crate::eval::strategy::{Advice, Strategy};
use crate::eval::typed::{Call, Game, Node, Op, Variable};
use crate::eval::{Evaluated, Outcome};
use crate::notation::{Diagnostic, Span};
use crate::prob::Meter;
use crate::prob::random::Randomness;

/// The story of a game tells no more than this many of its calls and choices.
const MOST_MOVES_TOLD: usize = 1000;

/// What the story of a throw has beside its terms.
pub(crate) enum Move {
    /// The game has reached this state.
    State(String),
    /// In this situation, this option is taken.
    Choice(String, String),
    /// The next term shows these faces, which are not numbers.
    Faces(Vec<String>),
    /// The next term is of dice that are numbered from 1 to this.
    Sides(i64),
}

#[derive(Default)]
pub(super) struct Games {
    pub strategy: Option<Rc<Strategy>>,
    /// What has been worked out for situations that the strategy lacks.
    advice: Vec<Advice>,
    /// The story of the latest roll, if it is being told. Each move has the number of terms before it.
    pub moves: Vec<(usize, Move)>,
    /// The body that is being rolled.
    current: Option<Attempt>,
}

/// A call that has not finished.
struct Frame<'a> {
    /// The body of the function, or the option that was taken.
    node: &'a Node,
    named: Vec<(Variable, RolledValue)>,
    draws: Vec<u64>,
    /// The results of the calls that it has made so far.
    results: Vec<RolledValue>,
}

/// One rolling of a frame's body.
struct Attempt {
    results: Vec<RolledValue>,
    /// How many of those it has come to again.
    used: usize,
    /// How many faces, terms and moves there were when it began. What it repeats is taken out again.
    marks: [usize; 3],
    /// The call that it was abandoned at.
    wanted: Option<(usize, Vec<RolledValue>)>,
}

/// Gives the draws that a body has had before, and then new ones.
struct Replay<'a> {
    draws: &'a mut Vec<u64>,
    used: usize,
    source: &'a mut dyn Randomness,
}

impl Randomness for Replay<'_> {
    fn below(&mut self, bound: u64) -> u64 {
        if self.used == self.draws.len() {
            self.draws.push(self.source.below(bound));
        }
        self.used += 1;
        self.draws[self.used - 1]
    }
}

impl<'a> Roller<'a> {
    /// The moves of the latest throw that was told.
    pub(crate) fn moves(&mut self) -> Vec<(usize, Move)> {
        std::mem::take(&mut self.games.moves)
    }

    #[inline(never)]
    pub(super) fn play(
        &mut self,
        call: &Call,
        span: Span,
        source: &mut dyn Randomness,
    ) -> Evaluated<RolledValue> {
        let arguments: Vec<_> = call.arguments.iter().map(|argument| self.atom(argument)).collect();
        self.step(span)?;
        let Some(attempt) = &mut self.games.current else {
            let outside = std::mem::take(&mut self.named);
            let result = self.play_out(call.function, arguments, source);
            self.named = outside;
            return result;
        };
        let Some(result) = attempt.results.get(attempt.used).cloned() else {
            attempt.wanted = Some((call.function, arguments));
            // This error only ends the attempt, and is never shown.
            return Err(Diagnostic::new(span, ""));
        };
        attempt.used += 1;
        let [faces, tosses, moves] = attempt.marks;
        self.faces.truncate(faces);
        self.tosses.iter_mut().for_each(|told| told.truncate(tosses));
        self.games.moves.truncate(moves);
        Ok(result)
    }

    fn play_out(
        &mut self,
        function: usize,
        arguments: Vec<RolledValue>,
        source: &mut dyn Randomness,
    ) -> Evaluated<RolledValue> {
        let mut frames = vec![self.frame(function, arguments)?];
        while let Some(Frame { node, named, draws, results }) = frames.last_mut() {
            let marks = [self.faces.len(), self.told(), self.games.moves.len()];
            self.games.current =
                Some(Attempt { results: std::mem::take(results), used: 0, marks, wanted: None });
            self.named.clone_from(named);
            let result = self.value(node, &mut Replay { draws, used: 0, source });
            let Attempt { results: so_far, wanted, .. } =
                self.games.current.take().expect("an attempt is under way");
            *results = so_far;
            if let Some((function, arguments)) = wanted {
                frames.push(self.frame(function, arguments)?);
                continue;
            }
            frames.pop();
            match frames.last_mut() {
                Some(caller) => caller.results.push(result?),
                None => return result,
            }
        }
        unreachable!("the last frame gives the result")
    }

    fn frame(&mut self, function: usize, arguments: Vec<RolledValue>) -> Evaluated<Frame<'a>> {
        let game = &self.program.games[function];
        let mut frame = Frame {
            node: &game.node,
            named: (0..).map(Variable::Parameter).zip(arguments).collect(),
            draws: Vec::new(),
            results: Vec::new(),
        };
        let is_told = self.tosses.is_some() && self.games.moves.len() < MOST_MOVES_TOLD;
        if !is_told && !matches!(game.node.op, Op::Best(_)) {
            return Ok(frame);
        }
        // The count knows which pools matter only by their totals.
        let counting = &self.roll.for_counting;
        let counted = counting.games.iter().position(|counted| counted.origin == game.origin);
        let as_counted = counted.map_or(game, |place| &counting.games[place]);
        let values = frame
            .named
            .iter()
            .zip(&as_counted.parameters)
            .map(|((_, value), parameter)| value.clone().sorted().with_dice(parameter.takes_dice));
        let situation = values.collect::<Result<Vec<_>, _>>().map_err(at(game.node.span))?;
        let words = is_told.then(|| counting.describe(game, &situation));
        let told = match &game.node.op {
            Op::Best(best) => {
                let take = counted.map_or(Ok(0), |choice| self.advised(choice, &situation))?;
                let mut known: Known =
                    frame.named.iter().map(|(variable, value)| (*variable, value.clone().sorted())).collect();
                let choice = best.choices(&mut known, game.node.span)?.swap_remove(take);
                frame.node = choice.node;
                frame.named.extend(choice.value.map(|(variable, value)| (variable, value.into())));
                words.map(|words| Move::Choice(words, self.option_name(as_counted, &situation, take)))
            }
            _ => words.map(Move::State),
        };
        self.games.moves.extend(told.map(|told| (self.tosses.as_ref().map_or(0, Vec::len), told)));
        Ok(frame)
    }

    fn option_name(&self, game: &Game, situation: &[Outcome], take: usize) -> String {
        self.roll.for_counting.option_names(game, situation).into_iter().nth(take).unwrap_or_default()
    }

    /// The option that best play takes.
    fn advised(&mut self, choice: usize, situation: &[Outcome]) -> Evaluated<usize> {
        let Games { strategy, advice, .. } = &mut self.games;
        let mut known = strategy.iter().map(|strategy| &strategy.advice).chain(advice.iter());
        if let Some(take) = known.find_map(|advice| advice.take(choice, situation)) {
            return Ok(take);
        }
        advice.push(advice_from(&self.roll.for_counting, choice, situation, &Meter::silent())?);
        Ok(advice.last().and_then(|advice| advice.take(choice, situation)).unwrap_or(0))
    }
}
