//! The states of a game and the edges between them, in flat arrays.

use super::{ChanceId, Components, MapId, Tables};

pub(crate) type State = u32;

/// Where an edge leads when the game is over. Its map then gives the result.
pub(crate) const END: State = State::MAX;

/// It stands for the option to take at a choice that too little is known about. Play is cut off there.
pub(super) const UNDECIDED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub next: State,
    pub map: MapId,
    /// An option is certain, once it is taken.
    pub chance: ChanceId,
}

/// What happens at a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Roll,
    /// A roll of which a part is cut off.
    CutRoll,
    /// The edge with the highest mean is taken.
    Best,
    Worst,
    /// The state has not been looked into.
    Unknown,
}

impl Turn {
    pub fn is_choice(self) -> bool {
        matches!(self, Self::Best | Self::Worst)
    }
}

pub(super) struct Graph {
    /// The first states are those that have been expanded, and these are their turns.
    turns: Vec<Turn>,
    /// The block that has the edges of each of those, and where in it they start and end.
    spans: Vec<[u32; 3]>,
    /// The edges are held in blocks, since one array would need twice its size whenever it grew.
    blocks: Vec<Vec<Edge>>,
    edges: usize,
    states: usize,
    /// Whether any edge to a state has a map that changes the result, and whether any has [`MapId::OPPOSITE`].
    has_changes: bool,
    pub has_opposites: bool,
}

/// A new block has room for as many edges as there are so far, up to this many.
const MOST_EDGES_IN_A_BLOCK: usize = 1 << 16;

impl Default for Graph {
    fn default() -> Self {
        Self {
            turns: Vec::new(),
            spans: Vec::new(),
            blocks: Vec::new(),
            edges: 0,
            states: 1,
            has_changes: false,
            has_opposites: false,
        }
    }
}

impl Graph {
    pub fn states(&self) -> usize {
        self.states
    }

    pub fn expanded(&self) -> usize {
        self.turns.len()
    }

    pub fn turn(&self, state: State) -> Turn {
        self.turns.get(state as usize).copied().unwrap_or(Turn::Unknown)
    }

    pub fn edges(&self, state: State) -> &[Edge] {
        self.spans
            .get(state as usize)
            .map_or(&[], |&[block, start, end]| &self.blocks[block as usize][start as usize..end as usize])
    }

    /// Expands the next state, after which the game has so many.
    pub fn push(&mut self, turn: Turn, edges: &[Edge], states: usize) {
        if self.blocks.last().is_none_or(|block| block.len() + edges.len() > block.capacity()) {
            self.blocks.push(Vec::with_capacity(self.edges.min(MOST_EDGES_IN_A_BLOCK).max(edges.len())));
        }
        let last = self.blocks.len() - 1;
        let block = &mut self.blocks[last];
        self.spans.push([last, block.len(), block.len() + edges.len()].map(|place| place as u32));
        block.extend_from_slice(edges);
        self.turns.push(turn);
        (self.edges, self.states) = (self.edges + edges.len(), states);
        for edge in edges.iter().filter(|edge| edge.map != MapId::SAME) {
            self.has_changes |= edge.next != END;
            self.has_opposites |= edge.map == MapId::OPPOSITE;
        }
    }

    /// The game as it was when only so many states had been expanded.
    pub fn first(&self, expanded: usize) -> Self {
        let mut first = Self::default();
        (0..expanded as State).for_each(|state| first.push(self.turn(state), self.edges(state), self.states));
        first
    }

    /// An estimate of the memory that it takes to solve.
    pub fn bytes(&self) -> f64 {
        1.25 * (self.edges * size_of::<Edge>()) as f64 + 64.0 * self.states as f64
    }

    pub fn components(&self) -> Components {
        self.components_along(0..1, |_| true)
    }

    /// The components that can be reached from some states along some of the edges.
    pub fn components_along(
        &self,
        roots: impl Iterator<Item = State>,
        is_open: impl Fn(&Edge) -> bool,
    ) -> Components {
        Components::of(self.states, roots, |state| {
            self.edges(state).iter().filter(|edge| edge.next != END && is_open(edge)).map(|edge| edge.next)
        })
    }

    pub fn has_choices(&self) -> bool {
        self.turns.iter().any(|turn| turn.is_choice())
    }

    /// Whether any of it is left out: a state that was not looked into, or a part of a roll.
    pub fn is_partial(&self, components: &Components) -> bool {
        components.order().iter().any(|state| matches!(self.turn(*state), Turn::Unknown | Turn::CutRoll))
    }

    /// Whether some loop changes the result each time round, so that there is no last result.
    pub fn can_grow(&self, components: &Components) -> bool {
        self.has_changes
            && components.iter().any(|component| {
                let mut edges = component.states().iter().flat_map(|state| self.edges(*state));
                edges.any(|edge| edge.map != MapId::SAME && component.place(edge.next).is_some())
            })
    }

    /// The game with the given option taken at each choice, and the choices that it then reaches.
    ///
    /// A state is split in two by whether its result is to be turned into its opposite. Taking turns is then a loop that
    /// changes nothing, and can be solved exactly.
    pub fn played(&self, takes: &[u32], tables: &mut Tables) -> (Self, Vec<State>) {
        let (mut chain, mut edges) = (Self::default(), Vec::new());
        let (mut met, mut numbers) = (vec![(0, MapId::SAME)], vec![[END; 2]; self.states]);
        let mut is_reached = vec![false; self.states];
        while let Some(&(state, side)) = met.get(chain.expanded()) {
            edges.clear();
            if self.turn(state).is_choice() {
                chain.push(Turn::Unknown, &[], met.len());
                continue;
            }
            for edge in self.edges(state) {
                let (mut next, mut map) = (edge.next, tables.compose(side, edge.map));
                while self.turn(next).is_choice() && takes[next as usize] != UNDECIDED {
                    is_reached[next as usize] = true;
                    let taken = self.edges(next)[takes[next as usize] as usize];
                    (next, map) = (taken.next, tables.compose(map, taken.map));
                }
                if next != END {
                    let is_opposite = map == MapId::OPPOSITE;
                    let side =
                        if is_opposite { std::mem::replace(&mut map, MapId::SAME) } else { MapId::SAME };
                    let number = &mut numbers[next as usize][usize::from(is_opposite)];
                    if *number == END {
                        *number = met.len() as State;
                        met.push((next, side));
                    }
                    next = *number;
                }
                edges.push(Edge { next, map, ..*edge });
            }
            chain.push(self.turn(state), &edges, met.len());
        }
        (chain, (0..self.states as State).filter(|state| is_reached[*state as usize]).collect())
    }
}
