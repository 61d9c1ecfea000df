//! What waits within a loop that changes the result, and the order in which it is taken up.

use std::collections::BTreeMap;

use super::{Edge, MapId, Tables};
use crate::prob::Fraction;

/// For each state of a component, the chance of being there with one map still to apply.
pub(super) type Layer<S> = Vec<Option<S>>;

/// The layers that are waiting, by their stage and their map.
pub(super) struct Layers<S> {
    order: BTreeMap<(i64, MapId), usize>,
    pub all: Vec<Layer<S>>,
    unused: Vec<usize>,
    states: usize,
}

impl<S: Clone> Layers<S> {
    pub fn new(states: usize) -> Self {
        Self { order: BTreeMap::new(), all: Vec::new(), unused: Vec::new(), states }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The position of a layer among [`Self::all`].
    pub fn find(&mut self, stage: i64, map: MapId) -> usize {
        *self.order.entry((stage, map)).or_insert_with(|| {
            self.unused.pop().unwrap_or_else(|| {
                self.all.push(vec![None; self.states]);
                self.all.len() - 1
            })
        })
    }

    /// The stage, the map and the position of the next layer. Once it has been emptied, it must be given back.
    pub fn next(&mut self) -> Option<((i64, MapId), usize)> {
        self.order.pop_first()
    }

    pub fn give_back(&mut self, layer: usize) {
        self.unused.push(layer);
    }
}

/// The order in which the maps of a component are taken up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stages {
    /// Nothing in it changes a map.
    None,
    /// Every change adds, or every change takes away, so a total that has been passed never comes again.
    ByTotal { is_rising: bool },
    /// Maps are taken in the order of how many changes led to them.
    ByRound,
}

impl Stages {
    pub fn of<'a>(growing: impl Iterator<Item = &'a Edge>, tables: &Tables) -> Self {
        let stages = |edge: &Edge| {
            let map = tables.map(edge.map);
            let is_rising = map.offset.iter().all(|offset| *offset >= Fraction::ZERO);
            let is_one_way = is_rising || map.offset.iter().all(|offset| *offset <= Fraction::ZERO);
            if map.scale.is_one() && is_one_way { Self::ByTotal { is_rising } } else { Self::ByRound }
        };
        growing.map(stages).reduce(|a, b| if a == b { a } else { Self::ByRound }).unwrap_or(Self::None)
    }

    /// The stage of a map that has just been changed at the given stage.
    pub fn after(self, stage: i64, map: MapId, tables: &Tables) -> i64 {
        let (scale, offset) = tables.near_map(map);
        match self {
            Self::None => 0,
            Self::ByTotal { is_rising } if scale != 0.0 => {
                // Only speed depends on the order, so totals need not be told apart more finely than this.
                (if is_rising { 1024.0 } else { -1024.0 } * offset / scale) as i64
            }
            _ => stage.saturating_add(1),
        }
    }
}
