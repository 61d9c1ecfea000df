//! Lists the states of a game, nearest the start first.
//!
//! A game may have no last state. So now and then the chance is worked out that any way of playing gets past the states
//! so far, and if that is small enough, the rest are left unknown.

use super::effort::Effort;
use super::graph::Graph;
use super::means::Goal;
use super::{Components, Edge, Halt, Rules, State, Tables, Turn, ending};
use crate::prob::{MAX_BYTES, Meter, most_held_bytes};

/// A game with fewer states than this is always listed whole.
pub(super) const FIRST_CHECK: usize = 20_000;
/// So is one whose different chances take less than this. They take more where the rolls grow with the state.
const FIRST_CHECK_OF_BYTES: f64 = 3e6;
const GROWTH_BETWEEN_CHECKS: usize = 8;

/// A game that fills this much has most likely missed its end, and more states would only delay the error.
const MOST_BYTES: f64 = MAX_BYTES / 2.0;

/// A choice is only made if less than `2^-this` of what follows it is unknown. So a game with choices is listed that
/// much further.
pub(super) const BITS_OF_A_SURE_CHOICE: i32 = 42;

/// Finding an edge takes about as long as this many operations on words.
const WORK_PER_EDGE: usize = 60;

pub(super) fn explore<R: Rules>(
    rules: &mut R,
    tables: &mut Tables,
    bits: u32,
    meter: &Meter,
) -> Result<Result<Graph, Halt>, R::Mistake> {
    let (mut graph, mut edges, effort) = (Graph::default(), Vec::new(), Effort::full(meter));
    let (mut next_check, mut next_bytes, mut has_unknown) = (FIRST_CHECK, FIRST_CHECK_OF_BYTES, false);
    let most_bytes = MOST_BYTES.min(most_held_bytes());
    while graph.expanded() < rules.states() {
        edges.clear();
        let bytes_before = tables.bytes();
        let turn = rules.expand(graph.expanded() as State, tables, &mut edges)?;
        if !turn.is_choice() {
            merge(&mut edges, tables);
        }
        graph.push(turn, &edges, rules.states());
        has_unknown |= turn == Turn::Unknown;
        // A new chance or map costs far more than an edge, in proportion to its size.
        let work = WORK_PER_EDGE * edges.len() + 4 * (tables.bytes() - bytes_before) as usize;
        let paced = effort.reach(graph.expanded(), graph.states());
        if let Err(refusal) = paced.and_then(|()| effort.spend(work)) {
            return Ok(Err(refusal.into()));
        }
        let is_full = graph.bytes() + tables.bytes() + rules.bytes() > most_bytes;
        let is_due = graph.expanded() == next_check || tables.bytes() > next_bytes;
        if is_full || (is_due && graph.states() > graph.expanded()) {
            next_check = next_check.max(graph.expanded() * GROWTH_BETWEEN_CHECKS);
            next_bytes = next_bytes.max(tables.bytes() * GROWTH_BETWEEN_CHECKS as f64);
            match enough_of(&graph, tables, bits, meter) {
                Err(Halt::Endless(_)) if !is_full => {}
                result => return Ok(result),
            }
        }
    }
    Ok(if has_unknown { enough_of(&graph, tables, bits, meter) } else { Ok(graph) })
}

/// Makes one edge of those that differ only in their chance.
fn merge(edges: &mut Vec<Edge>, tables: &mut Tables) {
    edges.sort_unstable_by_key(|edge| u64::from(edge.next) << 32 | u64::from(edge.map.0));
    edges.dedup_by(|later, kept| {
        let is_same = (later.next, later.map) == (kept.next, kept.map);
        if is_same {
            kept.chance = tables.sum(kept.chance, later.chance);
        }
        is_same
    });
}

/// For each state, the highest chance with which any way of playing goes on from it to a state that is unknown.
pub(super) fn escapes(
    graph: &Graph,
    components: &Components,
    tables: &Tables,
    meter: &Meter,
) -> Result<Vec<f64>, Halt> {
    Goal::escape(tables).solve(graph, components, &mut vec![0; graph.states()], &Effort::full(meter))
}

/// As few of the first states as hold nearly every play of the game.
fn enough_of(graph: &Graph, tables: &Tables, bits: u32, meter: &Meter) -> Result<Graph, Halt> {
    let is_enough = |graph: &Graph| -> Result<bool, Halt> {
        let components = graph.components();
        ending::check(graph, &components)?;
        let margin = if graph.has_choices() { BITS_OF_A_SURE_CHOICE + 4 } else { 2 };
        Ok(escapes(graph, &components, tables, meter)?[0] <= 0.5f64.powi(bits as i32 + margin))
    };
    if !is_enough(graph)? {
        return Err(Halt::Endless(graph.states()));
    }
    for expanded in (5..graph.expanded().ilog2()).map(|power| 1 << power) {
        let fewer = graph.first(expanded);
        if is_enough(&fewer)? {
            return Ok(fewer);
        }
    }
    Ok(graph.first(graph.expanded()))
}
