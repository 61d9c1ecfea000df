//! The lowest and highest results that each state of a game can lead to.

use super::components::Component;
use super::graph::Graph;
use super::tables::near;
use super::{Components, END, MapId, State, Tables};
use crate::prob::Interval;

/// An end of a loop's results that still moves after this many sweeps is taken to have no limit.
const MOST_SWEEPS: usize = 32;

/// Floats hold whole numbers exactly up to here.
const LARGEST: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy, PartialEq)]
struct Ends {
    low: f64,
    high: f64,
}

impl Ends {
    const NONE: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// The bounds on the first number of the result, from each state.
pub(super) struct Extent {
    /// The scale and the offset of each map.
    maps: Vec<(f64, f64)>,
    ends: Vec<Ends>,
}

impl Extent {
    pub fn of(chain: &Graph, components: &Components, tables: &Tables) -> Self {
        let maps = tables.maps().map(|map| (near(&map.scale), near(&map.offset_of(0))));
        let mut extent = Self { maps: maps.collect(), ends: vec![Ends::NONE; chain.states()] };
        components.iter().for_each(|component| extent.settle(chain, component));
        extent
    }

    fn along(&self, next: State, map: MapId) -> Ends {
        let (scale, offset) = self.maps[map.0 as usize];
        if next == END || scale == 0.0 {
            return Ends { low: offset, high: offset };
        }
        let Ends { low, high } = self.ends[next as usize];
        let (low, high) = if scale < 0.0 { (high, low) } else { (low, high) };
        Ends { low: scale * low + offset, high: scale * high + offset }
    }

    fn from(&self, chain: &Graph, state: State) -> Ends {
        let each = chain.edges(state).iter().map(|edge| self.along(edge.next, edge.map));
        each.fold(self.ends[state as usize], Ends::hull)
    }

    fn settle(&mut self, chain: &Graph, component: Component) {
        let states = component.states();
        let mut edges = states.iter().flat_map(|state| chain.edges(*state));
        // Where nothing changes on the way round, every state can lead to every result.
        if edges.all(|edge| edge.map == MapId::SAME || component.place(edge.next).is_none()) {
            let all = states.iter().map(|state| self.from(chain, *state)).fold(Ends::NONE, Ends::hull);
            return states.iter().for_each(|state| self.ends[*state as usize] = all);
        }
        for sweep in 0.. {
            let (mut falls, mut rises) = (false, false);
            for state in states {
                let (before, after) = (self.ends[*state as usize], self.from(chain, *state));
                (falls, rises) = (falls || after.low < before.low, rises || after.high > before.high);
                self.ends[*state as usize] = after;
            }
            if !falls && !rises {
                return;
            }
            if sweep >= MOST_SWEEPS {
                // An end that has a limit may need more sweeps than one that has been opened, so it gets them.
                let falls = falls && (!rises || sweep >= 8 * MOST_SWEEPS);
                let low = if falls { f64::NEG_INFINITY } else { f64::INFINITY };
                let open = Ends { low, high: if rises { f64::INFINITY } else { f64::NEG_INFINITY } };
                states
                    .iter()
                    .for_each(|state| self.ends[*state as usize] = self.ends[*state as usize].hull(open));
            }
        }
    }

    pub fn is_bounded(&self, state: State) -> bool {
        let Ends { low, high } = self.ends[state as usize];
        low.is_finite() && high.is_finite()
    }

    /// Whole numbers around the results from some states, each under a map.
    pub fn around(&self, places: impl IntoIterator<Item = (State, MapId)>) -> Interval {
        let Ends { low, high } =
            places.into_iter().map(|(state, map)| self.along(state, map)).fold(Ends::NONE, Ends::hull);
        let whole = |end: f64| (end.abs() < LARGEST).then_some(end as i64);
        Interval::new(whole(low.floor()), whole(high.ceil()))
    }
}
