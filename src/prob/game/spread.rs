//! The distribution of a game with no choices, by pushing chances forward from its start.
//!
//! What flows is the chance of being at a state with a map still to apply to its result: "at square 40, with 12 turns
//! to add". A loop that changes no map is solved as equations, so nothing of it is cut off. One that does is followed
//! round until little is left in it.

use dashu_base::BitTest;
use dashu_int::Word;
use rustc_hash::FxHashMap;

use super::components::Component;
use super::effort::Effort;
use super::graph::Graph;
use super::scalar::Weighed;
use super::stages::{Layers, Stages};
use super::system::{Rows, System};
use super::{Components, END, Edge, Halt, Map, MapId, State, Tables};
use crate::prob::{Distribution, Fraction, Refusal, Weight, lcm, reserve};

/// In a result that is cut anyway, a chance is dropped if it is this many bits below what may be cut off in all.
const BITS_OF_A_TRICKLE: i32 = 24;

/// What is left in a loop is added up whenever each of its layers has been taken up this often.
const CHECKS_APART: usize = 4;

/// A number that is multiplied until it is this long is far past what an outcome can be.
const MOST_WORDS_OF_A_RESULT: usize = 16_384 / Word::BITS as usize;

pub(super) struct Spread {
    /// Each result is the map of an end.
    pub results: Distribution<MapId>,
    /// Where the chances were that were not followed.
    pub dropped: Vec<(State, MapId)>,
}

pub(super) fn spread<S: Weighed>(
    chain: &Graph,
    components: &Components,
    tables: &mut Tables,
    top: Option<i64>,
    bits: u32,
    effort: &Effort,
) -> Result<Spread, Halt> {
    let can_grow = chain.can_grow(components);
    let steady = can_grow.then(|| chain.components_along(components.order().iter().copied(), is_steady));
    let is_cut = can_grow || !S::IS_EXACT || chain.is_partial(components);
    let tolerance = 0.5f64.powi(bits as i32);
    // A total that has reached the top stays there, if nothing is ever taken from it.
    let only_adds = |edge: &Edge| {
        let (scale, offset) = tables.near_map(edge.map);
        (scale == 1.0 || edge.next == END) && offset >= 0.0 && tables.map(edge.map).offset.len() < 2
    };
    let is_usable = |top: &i64| {
        top.unsigned_abs() < 1 << 50
            && components.order().iter().flat_map(|state| chain.edges(*state)).all(only_adds)
    };
    let top = top
        .filter(is_usable)
        .map(|top| (top as f64, tables.add_map(Map { scale: Fraction::ZERO, offset: vec![top.into()] })));
    let mut flow = Flow {
        chain,
        top,
        can_grow,
        longest_chance: tables
            .chances()
            .max_by_key(|chance| chance.denominator())
            .map(S::of)
            .unwrap_or_default(),
        loops: steady.as_ref().unwrap_or(components),
        chances: tables.chances().map(S::of).collect(),
        tables,
        trickle: if is_cut { tolerance * 0.5f64.powi(BITS_OF_A_TRICKLE) } else { 0.0 },
        arriving: vec![Vec::new(); chain.states()],
        held: 1,
        results: FxHashMap::default(),
        dropped: Vec::new(),
        effort,
    };
    flow.arriving[0].push((MapId::SAME, S::of(&Fraction::ONE)));
    let growing = components
        .iter()
        .filter(|component| can_grow && growing_edges(chain, *component).next().is_some())
        .count();
    for component in components.iter().rev() {
        match component.states() {
            &[only] if chain.edges(only).iter().all(|edge| edge.next != only) => flow.through_state(only)?,
            _ => flow.through_loops(component, tolerance / growing.max(1) as f64)?,
        }
        effort.reach(components.order().len() - component.start as usize, components.order().len())?;
    }
    Ok(Spread { results: weighed(flow.results, effort)?, dropped: flow.dropped })
}

fn is_steady(edge: &Edge) -> bool {
    edge.map == MapId::SAME
}

fn growing_edges<'a>(chain: &'a Graph, component: Component<'a>) -> impl Iterator<Item = &'a Edge> {
    let edges = component.states().iter().flat_map(|state| chain.edges(*state));
    edges.filter(move |edge| !is_steady(edge) && component.place(edge.next).is_some())
}

/// Chances as weights over one denominator.
fn weighed<S: Weighed>(
    results: FxHashMap<MapId, S>,
    effort: &Effort,
) -> Result<Distribution<MapId>, Refusal> {
    let mut results: Vec<_> = results.into_iter().map(|(map, chance)| (map, chance.into_ways())).collect();
    results.sort_unstable_by_key(|(map, _)| *map);
    let longest = results.iter().map(|(_, (_, out_of))| out_of.bit_len()).max().unwrap_or(0);
    reserve(results.len() as f64, longest as f64)?;
    effort.spend(results.len().saturating_mul((longest / 64 + 8).saturating_pow(2) / 4))?;
    // Rounded chances come in long runs with one denominator.
    let runs = results.chunk_by(|(_, (_, a)), (_, (_, b))| a == b);
    let common = runs.fold(Weight::ONE, |common, run| lcm(&common, &run[0].1.1));
    reserve(results.len() as f64, common.bit_len() as f64)?;
    let weights = results
        .into_iter()
        .map(|(map, (ways, out_of))| (map, if out_of == common { ways } else { ways * (&common / out_of) }))
        .collect();
    let results = Distribution::new(weights, common);
    Ok(if S::IS_EXACT { results.reduced() } else { results })
}

struct Flow<'a, S> {
    chain: &'a Graph,
    /// The components along the edges that change no map.
    loops: &'a Components,
    tables: &'a mut Tables,
    chances: Vec<S>,
    longest_chance: S,
    can_grow: bool,
    /// The total from which results need not be told apart, and the end that gives it.
    top: Option<(f64, MapId)>,
    /// A chance below this is dropped.
    trickle: f64,
    /// For each state, the chance of arriving from an earlier component with each map, in the order of the maps.
    arriving: Vec<Vec<(MapId, S)>>,
    /// How many chances those are.
    held: usize,
    results: FxHashMap<MapId, S>,
    dropped: Vec<(State, MapId)>,
    effort: &'a Effort<'a>,
}

/// States that lead to each other without changing the map, or one state that does not lead to itself so.
struct Cycle<'a, S> {
    states: Component<'a>,
    is_loop: bool,
    system: Option<System<S>>,
}

/// The taking up of one layer of a component.
struct Round<'a, S> {
    component: Component<'a>,
    stages: Stages,
    stage: i64,
    map: MapId,
    layer: usize,
    layers: &'a mut Layers<S>,
    /// The layer that each map of an edge leads to, unless that is past the top.
    targets: FxHashMap<MapId, Option<usize>>,
}

impl<'a, S: Weighed> Flow<'a, S> {
    /// The result that stands for all that a map can lead to, if it has reached the top.
    fn end_at_top(&self, map: MapId) -> Option<MapId> {
        self.top.filter(|(top, _)| self.tables.near_map(map).1 >= *top).map(|(_, end)| end)
    }

    fn take_arriving(&mut self, state: State) -> Vec<(MapId, S)> {
        self.held -= self.arriving[state as usize].len();
        std::mem::take(&mut self.arriving[state as usize])
    }

    /// Whether a chance is worth following. If not, its place is noted.
    fn is_followed(&mut self, state: State, map: MapId, chance: &S) -> bool {
        let is_followed = self.trickle == 0.0 || chance.rough() >= self.trickle;
        self.dropped.extend((!is_followed && S::IS_EXACT).then_some((state, map)));
        is_followed
    }

    /// Sends a chance along an edge that leaves its component.
    fn send(&mut self, map: MapId, chance: &S, edge: &Edge) {
        let map = self.tables.compose(map, edge.map);
        let end = if edge.next == END { Some(map) } else { self.end_at_top(map) };
        let sum = if let Some(end) = end {
            self.results.entry(end).or_default()
        } else {
            let arriving = &mut self.arriving[edge.next as usize];
            // The maps that count turns are numbered one after another, which gives their places at once.
            let likely = arriving.first().map_or(0, |(first, _)| map.0.wrapping_sub(first.0) as usize);
            let found = match arriving.get(likely) {
                Some((known, _)) if *known == map => Ok(likely),
                _ => arriving.binary_search_by_key(&map, |(map, _)| *map),
            };
            let place = found.unwrap_or_else(|place| {
                arriving.reserve_exact(usize::from(arriving.is_empty()));
                arriving.insert(place, (map, S::default()));
                self.held += 1;
                place
            });
            &mut arriving[place].1
        };
        sum.add_product(chance, &self.chances[edge.chance.0 as usize]);
    }

    fn pay_for(&self, state: State, chance: &S, waiting: usize) -> Result<(), Refusal> {
        self.effort.spend(
            (self.chain.edges(state).len() + 1).saturating_mul(chance.work_with(&self.longest_chance)),
        )?;
        if self.tables.longest > MOST_WORDS_OF_A_RESULT {
            return Err(Refusal::Overflow);
        }
        let held = (self.held + self.results.len() + waiting) as f64;
        reserve(held, 128.0 * chance.size() as f64)?;
        reserve(1.0, 16.0 * self.tables.bytes())
    }

    fn through_state(&mut self, state: State) -> Result<(), Refusal> {
        for (map, chance) in self.take_arriving(state) {
            if self.is_followed(state, map, &chance) {
                self.chain.edges(state).iter().for_each(|edge| self.send(map, &chance, edge));
                self.pay_for(state, &chance, 0)?;
            }
        }
        Ok(())
    }

    /// Follows a component until no more than `tolerance` is left in it.
    fn through_loops(&mut self, component: Component, tolerance: f64) -> Result<(), Halt> {
        let stages = Stages::of(growing_edges(self.chain, component).filter(|_| self.can_grow), self.tables);
        let mut cycles = self.cycles(component);
        let mut layers = Layers::new(component.states().len());
        for (place, state) in component.states().iter().enumerate() {
            for (map, chance) in self.take_arriving(*state) {
                let layer = layers.find(stages.after(0, map, self.tables), map);
                layers.all[layer][place] = Some(chance);
            }
        }
        let (mut until_check, mut is_enough) = (0, false);
        while let Some(((stage, map), layer)) = layers.next() {
            // Adding up what is left costs as much as taking it all up once, so it is done less often than that.
            if until_check == 0 && stages != Stages::None && !is_enough {
                is_enough = layers.all.iter().flatten().flatten().map(S::near).sum::<f64>() <= tolerance;
                until_check = CHECKS_APART * (layers.len() + 1);
            }
            until_check = until_check.saturating_sub(1);
            if is_enough {
                let waiting =
                    component.states().iter().zip(&layers.all[layer]).filter(|(_, chance)| chance.is_some());
                self.dropped.extend(waiting.map(|(state, _)| (*state, map)));
                continue;
            }
            let mut round = Round {
                component,
                stages,
                stage,
                map,
                layer,
                layers: &mut layers,
                targets: FxHashMap::default(),
            };
            cycles.iter_mut().try_for_each(|cycle| self.through_cycle(cycle, &mut round))?;
            layers.give_back(layer);
            self.effort.spend(cycles.len())?;
        }
        Ok(())
    }

    /// The cycles of a component, each before all those that it leads to.
    fn cycles(&self, component: Component) -> Vec<Cycle<'a, S>> {
        let mut states: Vec<_> = component.states().iter().map(|state| self.loops.around(*state)).collect();
        states.sort_unstable_by_key(|cycle| std::cmp::Reverse(cycle.start));
        states.dedup_by_key(|cycle| cycle.start);
        let cycle = |states: Component<'a>| {
            let mut edges = self.chain.edges(states.states()[0]).iter();
            Cycle {
                states,
                is_loop: edges.any(|edge| is_steady(edge) && states.place(edge.next).is_some()),
                system: None,
            }
        };
        states.into_iter().map(cycle).collect()
    }

    fn through_cycle(&mut self, cycle: &mut Cycle<S>, round: &mut Round<S>) -> Result<(), Halt> {
        let (states, component) = (cycle.states.states(), round.component);
        let mut entering =
            states.iter().map(|state| round.layers.all[round.layer][component.place(*state)?].take());
        if !cycle.is_loop {
            let Some(chance) = entering.next().flatten() else { return Ok(()) };
            return self.leave(states[0], &chance, cycle.states, round);
        }
        let entering: Vec<_> = entering.collect();
        if entering.iter().all(Option::is_none) {
            return Ok(());
        }
        let system = match &mut cycle.system {
            Some(system) => system,
            none => none.insert(self.system(cycle.states)?),
        };
        let visits =
            system.visits(entering.into_iter().map(Option::unwrap_or_default).collect(), self.effort)?;
        states
            .iter()
            .zip(visits)
            .try_for_each(|(state, chance)| self.leave(*state, &chance, cycle.states, round))
    }

    /// Sends the visits of a state along all the edges that leave its cycle or change the map.
    fn leave(
        &mut self,
        state: State,
        chance: &S,
        cycle: Component,
        round: &mut Round<S>,
    ) -> Result<(), Halt> {
        if !self.is_followed(state, round.map, chance) {
            return Ok(());
        }
        for edge in self.chain.edges(state) {
            let Some(place) = round.component.place(edge.next) else {
                self.send(round.map, chance, edge);
                continue;
            };
            let layer = match is_steady(edge) {
                true if cycle.place(edge.next).is_some() => continue,
                true => Some(round.layer),
                false => *round.targets.entry(edge.map).or_insert_with(|| {
                    let map = self.tables.compose(round.map, edge.map);
                    let stage = round.stages.after(round.stage, map, self.tables);
                    self.end_at_top(map).is_none().then(|| round.layers.find(stage, map))
                }),
            };
            match layer {
                Some(layer) => {
                    let sum = round.layers.all[layer][place].get_or_insert_default();
                    sum.add_product(chance, &self.chances[edge.chance.0 as usize]);
                }
                None => self.send(round.map, chance, edge),
            }
        }
        Ok(self.pay_for(state, chance, round.layers.all.len() * round.component.states().len())?)
    }

    fn system(&self, cycle: Component) -> Result<System<S>, Halt> {
        let mut matrix = Rows::default();
        for state in cycle.states() {
            for edge in self.chain.edges(*state).iter().filter(|edge| is_steady(edge)) {
                if let Some(column) = cycle.place(edge.next) {
                    matrix.push(column, self.chances[edge.chance.0 as usize].clone());
                }
            }
            matrix.end_row();
        }
        System::new(matrix, self.effort)?.ok_or(Halt::Stuck(cycle.states()[0]))
    }
}
