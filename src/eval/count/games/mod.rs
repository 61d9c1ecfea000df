//! The odds of a function that repeats or chooses.
//!
//! Most such functions only pass on the result of a call, perhaps added to or multiplied. `steps` recognises those, and
//! `rules` hands them to the solver of `prob::game` as a graph of states. Any other, such as one that calls itself
//! twice, is counted state by state in a `table`.

mod pieces;
mod quick;
mod results;
mod rules;
mod steps;
mod table;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use self::steps::Steps;
use self::table::Table;
use super::facts::FactStack;
use super::flow::Counted;
use super::outcomes::{Bounds, OutcomeOdds};
use super::values::Values;
use super::{Evaluator, Surroundings};
use crate::eval::check::Budget;
use crate::eval::faults::at;
use crate::eval::states::States;
use crate::eval::strategy::Advice;
use crate::eval::typed::{Atom, Call, Node, Op, Type, TypedProgram};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::game::State;
use crate::prob::{
    Distribution, Infinite, Interval, Meter, Mixture, Moments, Odds, Precision, Probe, Refusal, Weight,
};

/// Solving a game takes about as much of the stack as this many levels of a node.
const LEVELS_PER_GAME: usize = 40;

/// What is noted while a result is counted, beside its odds.
#[derive(Default)]
pub(in crate::eval::count) struct Journal {
    pub is_rounded: Cell<bool>,
    /// The states of all its games.
    pub states: Cell<usize>,
    pub advice: RefCell<Advice>,
    /// The moments that are infinite in any of its games.
    pub infinite: Cell<Infinite>,
    /// The exact moments of each part of the game that was solved last, if its result is cut and they are known.
    pub last_moments: RefCell<Vec<Moments>>,
}

impl Journal {
    pub fn note_rounding(&self, is_rounded: bool) {
        self.is_rounded.set(self.is_rounded.get() || is_rounded);
    }
}

/// The games that are being solved around the node in hand.
#[derive(Default)]
pub(in crate::eval::count) struct OpenGames {
    /// Those that are counted in tables, the innermost last.
    tables: RefCell<Vec<Table>>,
    level: Cell<usize>,
    /// The steps of every game, without and with the dice of its result.
    steps: [OnceCell<Steps>; 2],
}

impl OpenGames {
    /// Whether any is being counted in a table, whose entries may still lack much of their weight.
    pub fn are_any(&self) -> bool {
        !self.tables.borrow().is_empty()
    }
}

/// The result of a game.
pub(in crate::eval::count) struct GameOdds {
    pub results: Values,
    /// Bounds on every result that is a number, and on those that were cut off.
    reach: Interval,
    cut: Interval,
    /// Whether those bounds are only what was seen, since parts of the game were left out.
    is_partial: bool,
    moments: Vec<Moments>,
}

/// The arguments that a game starts with.
type Starts = Distribution<Vec<Outcome>>;

impl Counted for Starts {
    fn count(evaluator: &Evaluator, node: &Node) -> Evaluated<Self> {
        match &node.op {
            Op::Let { variable, value, body } => evaluator.bind(*variable, value, body),
            _ => evaluator.arguments(node),
        }
    }

    fn choose(choices: Vec<(&Weight, Self)>, total: &Weight) -> Result<Self, Refusal> {
        let mut mixture = Mixture::default();
        choices.iter().try_for_each(|(ways, choice)| mixture.add(ways, choice))?;
        Ok(mixture.out_of(total))
    }

    fn unknown() -> Self {
        Self::cut_off()
    }

    fn bytes(&self) -> f64 {
        4.0 * self.bytes()
    }
}

impl Evaluator<'_> {
    fn arguments(&self, node: &Node) -> Evaluated<Starts> {
        let call = node.as_play().expect("only a game has starts");
        let mut values = Vec::new();
        for (argument, parameter) in call.arguments.iter().zip(&self.program.games[call.function].parameters)
        {
            let Some(value) = self.facts.borrow().of(argument).value() else { return Ok(Starts::cut_off()) };
            values.push(value.with_dice(parameter.takes_dice).map_err(at(node.span))?);
        }
        Ok(Starts::certain(values))
    }

    #[inline(never)]
    pub(super) fn played_number(&self, node: &Node, top: Option<i64>) -> Evaluated<Odds> {
        let game = self.played_up_to(node, top)?;
        let totals =
            |game: &GameOdds| game.results.clone().try_map(|result| result.whole()).map_err(at(node.span));
        let distribution = totals(&game)?;
        let (reach, cut) = match node.ty {
            _ if !distribution.is_cut() => return Ok(distribution.into()),
            Type::Pool if self.program.games[node.as_play().map_or(0, |call| call.function)].gives_dice => {
                (Interval::ANY, Interval::ANY)
            }
            _ if game.is_partial => {
                let probe: Probe = self.probe_beside(distribution.clone(), |shallow| {
                    totals(&*shallow.played_up_to(node, top)?)
                })?;
                let reach = probe.reach(|total| *total).hull(game.reach);
                (reach, reach)
            }
            _ => (game.reach, game.cut),
        };
        Ok(match reach.only() {
            Some(only) if !game.is_partial => Distribution::certain(only).into(),
            _ => Odds {
                cut: Some(cut),
                closed_form: game.moments.first().cloned(),
                ..Odds::within(distribution, reach)
            },
        })
    }

    #[inline(never)]
    pub(super) fn played_outcomes(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        let game = self.played(node)?;
        let cut = match node.ty {
            Type::YesNo if !game.is_partial => {
                Bounds::of_verdicts((game.cut.contains(1), game.cut.contains(0)))
            }
            _ => Bounds::Anything,
        };
        Ok(OutcomeOdds::new(game.results.clone(), cut))
    }

    /// The result of a game with the `let`s around it. Those decide where it starts, so it is solved only once.
    pub(super) fn played(&self, node: &Node) -> Evaluated<Rc<GameOdds>> {
        self.played_up_to(node, None)
    }

    /// The same, where a result of `top` or more may be any other such.
    fn played_up_to(&self, node: &Node, top: Option<i64>) -> Evaluated<Rc<GameOdds>> {
        let (starts, function) =
            (Starts::count(self, node)?, node.as_play().expect("only a game is played").function);
        if let Some(results) = self.looked_up(function, &starts, node.span)? {
            return Ok(Rc::new(GameOdds::of_unknown_reach(results)));
        }
        let key = match &starts.tally()[..] {
            [] => return Ok(Rc::new(GameOdds::of_unknown_reach(Values::cut_off()))),
            [(only, _)] if !starts.is_cut() => {
                Some((function, only.iter().cloned().chain(top.map(Outcome::Whole)).collect()))
            }
            _ => None,
        };
        if let Some(known) = key.as_ref().and_then(|key| self.played_games.get(key)) {
            return Ok(known);
        }
        let outside = self.open_games.level.get();
        let level = outside + LEVELS_PER_GAME + self.program.games[function].height;
        Budget { parts: 0, level }.check(node.span)?;
        self.open_games.level.set(level);
        let facts = self.facts.take();
        let game = self.solved(function, &starts, top, node);
        self.facts.replace(facts);
        self.open_games.level.set(outside);
        let game = Rc::new(game?);
        self.journal.last_moments.replace(game.moments.clone());
        if let Some(key) = key {
            self.played_games.keep(key, &game, 4.0 * game.results.bytes());
        }
        Ok(game)
    }

    #[inline(never)]
    fn solved(&self, function: usize, starts: &Starts, top: Option<i64>, node: &Node) -> Evaluated<GameOdds> {
        let gives_dice = self.program.games[function].gives_dice;
        let steps = self.open_games.steps[usize::from(gives_dice)]
            .get_or_init(|| Steps::of(self.program, gives_dice));
        if steps.has(function)
            && let Some(game) = rules::solve(self, steps, (function, starts), top, node.span)?
        {
            return Ok(game);
        }
        let results = self.tabulated(function, starts, node.span)?;
        let seen = results
            .tally()
            .outcomes()
            .filter_map(|result| if let Outcome::Whole(whole) = result { Some(*whole) } else { None });
        let reach = Interval::new(seen.clone().min(), seen.max());
        Ok(GameOdds { reach, ..GameOdds::of_unknown_reach(results) })
    }

    /// A state in words, and its place in the text, if it or one just before it is a call or a choice.
    fn described(&self, states: &States, state: State) -> (String, Option<Span>) {
        let named = (0..=state as usize)
            .rev()
            .find_map(|state| Some((state, self.program.games.get(states.place(state))?)));
        named.map_or(("some state".to_owned(), None), |(state, game)| {
            (self.program.describe(game, &states.values(state).collect::<Vec<_>>()), Some(game.node.span))
        })
    }

    /// The values of a node in which only these variables are known.
    pub(super) fn values_given(
        &self,
        facts: FactStack,
        node: &Node,
        are_dice_wanted: bool,
    ) -> Evaluated<Values> {
        self.with_facts(facts, |evaluator| evaluator.values(node, are_dice_wanted))
    }
}

impl GameOdds {
    fn of_unknown_reach(results: Values) -> Self {
        Self { results, reach: Interval::ANY, cut: Interval::ANY, is_partial: true, moments: Vec::new() }
    }
}

/// The choices that best play makes from one situation of a choice on, that one included.
pub(in crate::eval) fn advice_from(
    program: &TypedProgram,
    choice: usize,
    situation: &[Outcome],
    meter: &Meter,
) -> Evaluated<Advice> {
    let Node { ty, span, .. } = program.games[choice].node;
    let arguments = situation.iter().cloned().map(Atom::Constant).collect();
    let node = Node { op: Op::Play(Call { function: choice, arguments, rolls_dice: true }), ty, span };
    let around = Surroundings::new(program, FactStack::default(), Precision::Rounded, meter);
    Evaluator::new(around.clone(), super::depth::FIRST_BITS).played(&node)?;
    Ok(around.journal.advice.take())
}
