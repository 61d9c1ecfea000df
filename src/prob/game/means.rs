//! The mean of every state, worked out backward from the ends, with the best option taken at each choice.
//!
//! Within a loop this is strategy iteration: solve for the present choices, change those that could be better, and
//! solve again.

use dashu_base::Abs;

use super::components::Component;
use super::effort::Effort;
use super::graph::Graph;
use super::scalar::Signed;
use super::system::{Rows, System};
use super::{Components, END, Edge, Halt, State, Tables, Turn};
use crate::prob::{Fraction, reserve};

/// Changing every choice at once is quick, but two players can then undo each other's changes for ever. After this
/// many rounds only the first is changed each time, which always ends (Murty's rule).
const MOST_BOLD_ROUNDS: usize = 40;

/// What is averaged: along an edge, it is a gain plus a multiple of the mean at the next state.
pub(super) struct Goal<'a, S> {
    chances: Vec<S>,
    /// The multiple, for each map.
    pub scales: Vec<S>,
    pub gain: Box<dyn Fn(&Edge) -> S + 'a>,
    /// Whether this is the chance of reaching an unknown state, which every choice then tries to raise.
    is_escape: bool,
    /// Means that differ by no more than this share count as equal.
    pub slack: f64,
}

impl Goal<'_, f64> {
    pub fn escape(tables: &Tables) -> Self {
        Self { is_escape: true, ..Self::scaled(tables, |_| Fraction::ONE) }
    }

    /// This has no solution if some way of playing makes the size of the result grow faster than the game ends.
    pub fn growth(tables: &Tables) -> Self {
        Self { is_escape: true, gain: Box::new(|_| 1.0), ..Self::scaled(tables, |scale| scale.clone().abs()) }
    }
}

impl<'a, S: Signed + 'a> Goal<'a, S> {
    /// One number of the result.
    pub fn mean(tables: &Tables, part: usize) -> Self {
        let offsets: Vec<_> = tables.maps().map(|map| S::of(&map.offset_of(part))).collect();
        Self {
            gain: Box::new(move |edge| offsets[edge.map.0 as usize].clone()),
            ..Self::scaled(tables, Clone::clone)
        }
    }

    /// A goal with no gains, whose multiples follow from those of the maps.
    pub fn scaled(tables: &Tables, scale: impl Fn(&Fraction) -> Fraction) -> Self {
        Self {
            chances: tables.chances().map(S::of).collect(),
            scales: tables.maps().map(|map| S::of(&scale(&map.scale))).collect(),
            gain: Box::new(|_| S::default()),
            is_escape: false,
            slack: 0.0,
        }
    }

    /// The mean along an edge, given that of every state.
    pub fn worth(&self, edge: &Edge, means: &[S]) -> S {
        let mut worth = (self.gain)(edge);
        if edge.next != END {
            worth.add_product(&self.scales[edge.map.0 as usize], &means[edge.next as usize]);
        }
        worth
    }

    /// The mean of every state. `takes` has the option to try first at each choice, and is left with the best.
    pub fn solve(
        &self,
        graph: &Graph,
        components: &Components,
        takes: &mut [u32],
        effort: &Effort,
    ) -> Result<Vec<S>, Halt> {
        let mut search =
            Search { goal: self, graph, takes, means: vec![S::default(); graph.states()], effort };
        let mut words = 0;
        for component in components.iter() {
            match component.states() {
                &[only] if graph.edges(only).iter().all(|edge| edge.next != only) => search.single(only)?,
                _ => search.in_loop(component)?,
            }
            words +=
                component.states().iter().map(|state| search.means[*state as usize].size()).sum::<usize>();
            reserve(1.0, 128.0 * words as f64)?;
            effort.reach(component.end as usize, components.order().len())?;
        }
        Ok(search.means)
    }
}

struct Search<'a, S> {
    goal: &'a Goal<'a, S>,
    graph: &'a Graph,
    takes: &'a mut [u32],
    means: Vec<S>,
    effort: &'a Effort<'a>,
}

impl<'a, S: Signed> Search<'a, S> {
    /// The edges that play follows from a state.
    fn followed(&self, state: State) -> &'a [Edge] {
        let (edges, take) = (self.graph.edges(state), self.takes[state as usize] as usize);
        if self.graph.turn(state).is_choice() { &edges[take..=take] } else { edges }
    }

    /// The first of the best options of a choice, and whether it is better than the one that is taken.
    fn best(&self, state: State) -> Result<(u32, bool), Halt> {
        let wants_most = self.goal.is_escape || self.graph.turn(state) == Turn::Best;
        let is_better = |a: &S, b: &S| match (self.goal.is_escape, wants_most) {
            // Chances of escape are tiny, and must still be told apart.
            (true, _) => a.near() > b.near() * (1.0 + 1e-9),
            _ if self.goal.slack > 0.0 && (a.near() - b.near()).abs() <= self.goal.slack * a.near().abs() => {
                false
            }
            (_, true) => a.exceeds(b),
            _ => b.exceeds(a),
        };
        let (edges, mut work) = (self.graph.edges(state), 0usize);
        let mut best = (0, self.goal.worth(&edges[0], &self.means));
        // Many options in a row can lead to the same end.
        for (place, pair) in (1..).zip(edges.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
            let worth = self.goal.worth(&pair[1], &self.means);
            work = work.saturating_add(worth.work_with(&worth));
            if is_better(&worth, &best.1) {
                best = (place, worth);
            }
        }
        self.effort.spend(work)?;
        let taken = self.takes[state as usize];
        Ok((
            best.0,
            best.0 != taken && is_better(&best.1, &self.goal.worth(&edges[taken as usize], &self.means)),
        ))
    }

    /// The mean of a state, as far as the means of the states that it leads to have been filled in.
    fn average(&self, state: State) -> Result<S, Halt> {
        let is_escaped = self.goal.is_escape && self.graph.turn(state) == Turn::Unknown;
        let (mut mean, mut work) = (if is_escaped { S::of(&Fraction::ONE) } else { S::default() }, 0usize);
        for edge in self.followed(state) {
            let (chance, worth) =
                (&self.goal.chances[edge.chance.0 as usize], self.goal.worth(edge, &self.means));
            mean.add_product(chance, &worth);
            work = work.saturating_add(chance.work_with(&worth));
        }
        self.effort.spend(work)?;
        Ok(mean)
    }

    fn single(&mut self, state: State) -> Result<(), Halt> {
        if self.graph.turn(state).is_choice() {
            self.takes[state as usize] = self.best(state)?.0;
        }
        self.means[state as usize] = self.average(state)?;
        Ok(())
    }

    fn in_loop(&mut self, component: Component) -> Result<(), Halt> {
        let choices =
            || component.states().iter().copied().filter(|state| self.graph.turn(*state).is_choice());
        let choices: Vec<_> = choices().collect();
        for round in 0.. {
            self.solve_loop(component)?;
            let bests = choices.iter().map(|state| self.best(*state)).collect::<Result<Vec<_>, _>>()?;
            let is_settled = bests.iter().all(|(_, is_better)| !is_better);
            // Once no choice can be bettered, ties go to the first option.
            let changes = choices.iter().zip(bests).filter(|(_, (_, is_better))| *is_better || is_settled);
            for (state, (best, _)) in
                changes.take(if is_settled || round < MOST_BOLD_ROUNDS { usize::MAX } else { 1 })
            {
                self.takes[*state as usize] = best;
            }
            if is_settled {
                break;
            }
        }
        Ok(())
    }

    /// What the row of a state in a loop lacks of 1, found without taking it from 1.
    fn way_out(&self, state: State, component: Component) -> f64 {
        let chance = |edge: &Edge| self.goal.chances[edge.chance.0 as usize].near();
        let kept = |edge: &Edge| {
            component.place(edge.next).map_or(0.0, |_| self.goal.scales[edge.map.0 as usize].near())
        };
        let edges = || self.followed(state).iter();
        let cut = if self.graph.turn(state) == Turn::CutRoll {
            1.0 - edges().map(chance).sum::<f64>()
        } else {
            0.0
        };
        cut.max(0.0) + edges().map(|edge| chance(edge) * (1.0 - kept(edge))).sum::<f64>()
    }

    /// Fills in the means of a loop, with the choices as they are.
    fn solve_loop(&mut self, component: Component) -> Result<(), Halt> {
        let states = component.states();
        states.iter().for_each(|state| self.means[*state as usize] = S::default());
        let (mut matrix, mut gains) = (Rows::default(), Vec::with_capacity(states.len()));
        for state in states {
            gains.push(self.average(*state)?);
            for edge in self.followed(*state) {
                if let Some(column) = component.place(edge.next) {
                    let chance = &self.goal.chances[edge.chance.0 as usize];
                    matrix.push(column, chance.times(&self.goal.scales[edge.map.0 as usize]));
                }
            }
            if !S::IS_EXACT {
                matrix.push(states.len(), S::near_to(self.way_out(*state, component)));
            }
            matrix.end_row();
        }
        let system = System::new(matrix, self.effort)?.ok_or(Halt::Diverges(states[states.len() - 1]))?;
        for (state, mean) in states.iter().zip(system.values(gains, self.effort)?) {
            self.means[*state as usize] = mean;
        }
        Ok(())
    }
}
