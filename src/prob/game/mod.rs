//! Games: graphs of states in which dice are rolled and choices are made until there is a result.
//!
//! The result at a state is a [`Map`] of the result at the next: the same, its opposite, or so much more. A game is
//! solved in stages:
//!
//! 1. `explore` lists the states, and leaves out those of an endless game that are too unlikely to matter.
//! 2. `ending` checks that the game ends however it is played.
//! 3. `means` works backward from the ends, and finds the best choices.
//! 4. `spread` pushes chances forward from the start, along those choices, to give the distribution.
//!
//! The last two are written once over a `Scalar`. They are tried in exact fractions, and if that is too much work, in
//! numbers that are rounded.

mod components;
mod effort;
mod ending;
mod explore;
mod extent;
mod graph;
mod means;
mod moments;
mod scalar;
mod spread;
mod stages;
mod system;
mod tables;

pub(crate) use components::Components;
pub(crate) use graph::{END, Edge, State, Turn};
pub(crate) use tables::{ChanceId, Map, MapId, Tables};

use self::effort::Effort;
use self::explore::BITS_OF_A_SURE_CHOICE;
use self::extent::Extent;
use self::graph::{Graph, UNDECIDED};
use self::means::Goal;
use self::scalar::{Fine, Lowered, Share, Signed};
use self::spread::{Spread, spread};
use super::{Distribution, Fraction, Infinite, Interval, Meter, Moments, Precision, Refusal};

/// The chance that may be cut off is held in a float, which ends near 2^-1074.
pub(crate) const MOST_BITS: u32 = 900;

/// Where parts of a game are cut off, means that differ by less than this share count as equal.
const SLACK_OF_A_CUT: f64 = 1e-10;

/// Rounding may lose this many bits more than is cut off, since its bound is 1e-9 and not 1e-12.
const BITS_FOR_ROUNDING: u32 = 10;

/// What the solver needs to know of a game. State 0 is its start.
pub(crate) trait Rules {
    type Mistake;

    /// How many states have been met so far.
    fn states(&self) -> usize;

    /// An estimate of the memory that they take.
    fn bytes(&self) -> f64;

    /// Adds the edges that leave a state. The chances of a roll add up to less than 1 if part of it is cut off.
    fn expand(
        &mut self,
        state: State,
        tables: &mut Tables,
        edges: &mut Vec<Edge>,
    ) -> Result<Turn, Self::Mistake>;

    /// Takes note of a choice that best play can reach: the option to take, and the mean of each.
    fn advise(&mut self, _state: State, _take: usize, _means: Vec<Mean>) {}
}

/// Why a game has no result.
#[derive(Debug)]
pub(crate) enum Halt {
    Refused(Refusal),
    /// There is a way of playing that never ends once it has reached this state.
    Stuck(State),
    /// The mean at this state is infinite.
    Diverges(State),
    /// It is still likely to go on past this many states.
    Endless(usize),
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// The mean of an option.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mean {
    Exact(Box<Fraction>),
    Near(f64),
}

impl Mean {
    pub fn value(&self) -> f64 {
        match self {
            Self::Exact(mean) => mean.to_f64().value(),
            Self::Near(mean) => *mean,
        }
    }
}

/// A game that has been solved.
pub(crate) struct Played {
    /// A result is a list of numbers, without any zeros at its end.
    pub results: Distribution<Vec<Fraction>>,
    /// Bounds on the first number of every result, and of those that were cut off.
    pub reach: Interval,
    pub cut: Interval,
    /// Whether states or rolls were left out, of which those bounds know nothing.
    pub is_partial: bool,
    /// The exact moments of each number of a result that is cut, if they are known.
    pub moments: Vec<Moments>,
    pub infinite: Infinite,
    pub is_rounded: bool,
}

/// Solves a game, with about `2^-bits` cut off if it has no limit. A result of `top` or more may be given as
/// any other such. A mistake in its rules is the outer error.
pub(crate) fn play<R: Rules>(
    rules: &mut R,
    tables: &mut Tables,
    top: Option<i64>,
    bits: u32,
    precision: Precision,
    meter: &Meter,
) -> Result<Result<Played, Halt>, R::Mistake> {
    let bits = bits.min(MOST_BITS);
    let graph = meter.part(0, 2, || explore::explore(rules, tables, bits, meter))?;
    let advise = &mut |state, take, means| rules.advise(state, take, means);
    let mut solver = Solver { tables, top, bits, precision, is_cut: false, is_rounded: false, meter };
    Ok(graph.and_then(|graph| meter.part(1, 2, || solver.solve(graph, advise))))
}

/// The exact moments of a small game with no choices, and which are infinite. Its chances need not be positive. `states`
/// is about how many it has.
pub(crate) fn moments_alone<R: Rules>(
    rules: &mut R,
    states: usize,
    precision: Precision,
    meter: &Meter,
) -> Option<(Vec<Moments>, Infinite)> {
    let tables = &mut Tables::default();
    let graph = (states < explore::FIRST_CHECK)
        .then(|| explore::explore(rules, tables, MOST_BITS, meter))?
        .ok()?
        .ok()?;
    let (components, effort) = (graph.components(), Effort::to_stay_exact(precision, false, meter));
    let is_whole = !graph.is_partial(&components) && !graph.has_choices();
    is_whole.then(|| moments::solve(&graph, &components, tables, &|_| false, &effort))
}

struct Solver<'a> {
    tables: &'a mut Tables,
    top: Option<i64>,
    bits: u32,
    precision: Precision,
    /// Whether the result will have a part that is cut off, even if it is not rounded.
    is_cut: bool,
    is_rounded: bool,
    meter: &'a Meter<'a>,
}

type Advise<'a> = &'a mut dyn FnMut(State, usize, Vec<Mean>);

impl Solver<'_> {
    fn solve(&mut self, graph: Graph, advise: Advise) -> Result<Played, Halt> {
        let components = graph.components();
        ending::check(&graph, &components)?;
        // What has been left out of a game may take away from a total that has reached the top.
        let is_partial = graph.is_partial(&components);
        self.top = self.top.filter(|_| !is_partial);
        // Taking turns is a loop that seems to grow, until the game is split by whose turn it is.
        self.is_cut =
            self.top.is_none() && !graph.has_opposites && (is_partial || graph.can_grow(&components));
        let (chain, components) = if graph.has_choices() || graph.has_opposites {
            let chain = self.meter.part(0, 2, || self.best_play(&graph, &components, advise))?;
            drop((graph, components));
            let components = chain.components();
            (chain, components)
        } else {
            (graph, components)
        };
        let has_near_choices = self.is_rounded;
        let Spread { results, dropped } = self.meter.part(1, 2, || self.spread(&chain, &components))?;
        let mut played = Played {
            results: results.map(|map| self.tables.map(map).offset.clone()),
            reach: Interval::ANY,
            cut: Interval::ANY,
            is_partial: chain.is_partial(&components),
            moments: Vec::new(),
            infinite: Infinite::Nothing,
            is_rounded: self.is_rounded,
        };
        if played.results.is_cut() {
            let extent = Extent::of(&chain, &components, self.tables);
            played.reach = extent.around([(0, MapId::SAME)]);
            played.cut =
                if played.is_partial || self.is_rounded { played.reach } else { extent.around(dropped) };
            // A result with bounds is only cut by rounding, and its moments would cost what its exact odds do.
            if !played.is_partial && self.top.is_none() && chain.can_grow(&components) {
                // Where exact choices were too much work, so are exact moments.
                let effort = Effort::to_stay_exact(self.precision, has_near_choices, self.meter);
                let is_bounded = |state| extent.is_bounded(state);
                (played.moments, played.infinite) =
                    moments::solve(&chain, &components, self.tables, &is_bounded, &effort);
            }
        }
        Ok(played)
    }

    /// What an exact attempt gave, or `None` if it was too much work and the game goes on in rounded numbers.
    fn exactly<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self, &Effort) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        if self.is_rounded {
            return Ok(None);
        }
        let effort = Effort::to_stay_exact(self.precision, self.is_cut, self.meter);
        match attempt(self, &effort) {
            Err(Halt::Refused(_)) if self.precision != Precision::Exact => {
                self.is_rounded = true;
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    /// The game with every choice made.
    fn best_play(&mut self, graph: &Graph, components: &Components, advise: Advise) -> Result<Graph, Halt> {
        let mut takes = vec![0; graph.states()];
        if !graph.has_choices() {
            return Ok(graph.played(&takes, self.tables).0);
        }
        let (full, is_partial) = (Effort::full(self.meter), graph.is_partial(components));
        // Terms of both signs can seem to have a sum that they do not have.
        if self.tables.maps().any(|map| map.scale < Fraction::NEG_ONE) {
            Goal::growth(self.tables).solve(graph, components, &mut takes.clone(), &full)?;
        }
        // Floats find the choices quickly, and exact numbers then seldom have to change any.
        let mut goal = Goal::<f64>::mean(self.tables, 0);
        goal.slack = if is_partial { SLACK_OF_A_CUT } else { 0.0 };
        let near = goal.solve(graph, components, &mut takes, &full)?;
        drop(goal);
        let exact = if is_partial {
            let escapes = explore::escapes(graph, components, self.tables, self.meter)?;
            let unsure = takes
                .iter_mut()
                .zip(escapes)
                .filter(|(_, escape)| *escape > 0.5f64.powi(BITS_OF_A_SURE_CHOICE));
            unsure.for_each(|(take, _)| *take = UNDECIDED);
            None
        } else {
            self.exactly(|solver, effort| {
                let mut exact_takes = takes.clone();
                let means = Goal::<Share>::mean(solver.tables, 0).solve(
                    graph,
                    components,
                    &mut exact_takes,
                    effort,
                )?;
                takes = exact_takes;
                Ok(means)
            })?
        };
        let (chain, choices) = graph.played(&takes, self.tables);
        match exact {
            Some(exact) => self.report(graph, &choices, &takes, &exact, advise),
            None => self.report(graph, &choices, &takes, &near, advise),
        }
        Ok(chain)
    }

    fn report<S: Signed>(
        &self,
        graph: &Graph,
        choices: &[State],
        takes: &[u32],
        means: &[S],
        advise: Advise,
    ) {
        let goal = Goal::<S>::mean(self.tables, 0);
        for state in choices {
            let options = graph.edges(*state).iter().map(|edge| goal.worth(edge, means).into_mean());
            advise(*state, takes[*state as usize] as usize, options.collect());
        }
    }

    fn spread(&mut self, chain: &Graph, components: &Components) -> Result<Spread, Halt> {
        let (top, bits, full) = (self.top, self.bits, Effort::full(self.meter));
        let exact = |solver: &mut Self, effort: &Effort| {
            spread::<Share>(chain, components, solver.tables, top, bits, effort)
        };
        if let Some(exact) = self.exactly(exact)? {
            return Ok(exact);
        }
        // Floats lose a little at every step, which is too much in a game of millions of steps.
        let is_close = |spread: &Spread| {
            let results = &spread.results;
            results.unresolved() << bits.saturating_sub(BITS_FOR_ROUNDING) as usize <= *results.denominator()
        };
        match spread::<Lowered>(chain, components, self.tables, top, bits, &full)? {
            quick if is_close(&quick) => Ok(quick),
            _ => spread::<Fine>(chain, components, self.tables, top, bits, &full),
        }
    }
}
