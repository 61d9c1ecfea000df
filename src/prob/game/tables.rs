//! The chances and the maps on a game's edges. Millions of edges share a few, so each is kept once and has a number.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::prob::Fraction;

/// What is done to a result on its way back along an edge: each of its numbers is scaled, and then has its own offset
/// added. At an end of the game the scale is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    pub scale: Fraction,
    /// Zeros at the end are left out.
    pub offset: Vec<Fraction>,
}

impl Map {
    pub fn offset_of(&self, part: usize) -> Fraction {
        self.offset.get(part).cloned().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MapId(pub(super) u32);

impl MapId {
    /// It changes nothing.
    pub const SAME: Self = Self(0);
    /// It takes the result from 1, which turns a yes into a no.
    pub const OPPOSITE: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ChanceId(pub(super) u32);

impl ChanceId {
    pub const CERTAIN: Self = Self(0);
}

pub(crate) struct Tables {
    maps: IndexSet<Map, FxBuildHasher>,
    /// The scale of each map and the sum of its offsets, as floats.
    near_maps: Vec<(f64, f64)>,
    chances: IndexSet<Fraction, FxBuildHasher>,
    compositions: FxHashMap<(MapId, MapId), MapId>,
    products: FxHashMap<(ChanceId, ChanceId), ChanceId>,
    sums: FxHashMap<(ChanceId, ChanceId), ChanceId>,
    /// The words in all the chances and maps.
    words: usize,
    /// The words in the longest number of any map.
    pub(super) longest: usize,
}

impl Default for Tables {
    fn default() -> Self {
        let same = Map { scale: Fraction::ONE, offset: Vec::new() };
        let opposite = Map { scale: Fraction::NEG_ONE, offset: vec![Fraction::ONE] };
        Self {
            maps: [same, opposite].into_iter().collect(),
            near_maps: vec![(1.0, 0.0), (-1.0, 1.0)],
            chances: [Fraction::ONE].into_iter().collect(),
            compositions: FxHashMap::default(),
            products: FxHashMap::default(),
            sums: FxHashMap::default(),
            words: 0,
            longest: 0,
        }
    }
}

/// Nearly every number of a map is a small whole one, which needs no division.
pub(super) fn near(number: &Fraction) -> f64 {
    i32::try_from(number.numerator())
        .ok()
        .filter(|_| number.is_int())
        .map_or_else(|| number.to_f64().value(), f64::from)
}

/// Whole numbers need no reducing.
fn plus(a: Fraction, b: Fraction) -> Fraction {
    if a.is_int() && b.is_int() { (a.into_parts().0 + b.into_parts().0).into() } else { a + b }
}

impl Tables {
    pub fn add_map(&mut self, mut map: Map) -> MapId {
        while map.offset.pop_if(|last| last.is_zero()).is_some() {}
        let length = |number: &Fraction| {
            number.numerator().as_sign_words().1.len() + number.denominator().as_words().len()
        };
        let lengths = || map.offset.iter().chain([&map.scale]).map(length);
        let words: usize = lengths().map(|length| length + 4).sum();
        self.longest = lengths().fold(self.longest, usize::max);
        let near_map = (near(&map.scale), map.offset.iter().map(near).sum());
        let (place, is_new) = self.maps.insert_full(map);
        self.near_maps.extend(is_new.then_some(near_map));
        self.words += if is_new { words } else { 0 };
        MapId(place as u32)
    }

    pub fn add_chance(&mut self, chance: Fraction) -> ChanceId {
        let words = 2 * chance.denominator().as_words().len();
        let (place, is_new) = self.chances.insert_full(chance);
        self.words += if is_new { words } else { 0 };
        ChanceId(place as u32)
    }

    pub fn map(&self, id: MapId) -> &Map {
        &self.maps[id.0 as usize]
    }

    /// The scale of a map and the sum of its offsets.
    pub(super) fn near_map(&self, id: MapId) -> (f64, f64) {
        self.near_maps[id.0 as usize]
    }

    pub fn chance(&self, id: ChanceId) -> &Fraction {
        &self.chances[id.0 as usize]
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        self.maps.iter()
    }

    pub(super) fn chances(&self) -> impl Iterator<Item = &Fraction> {
        self.chances.iter()
    }

    /// The map that applies `inner` and then `outer`.
    #[inline]
    pub fn compose(&mut self, outer: MapId, inner: MapId) -> MapId {
        match (outer, inner) {
            (MapId::SAME, only) | (only, MapId::SAME) => only,
            _ => self.compositions.get(&(outer, inner)).copied().unwrap_or_else(|| {
                let (a, b) = (self.map(outer), self.map(inner));
                let parts = 0..a.offset.len().max(b.offset.len());
                let scaled = |number: Fraction| if a.scale.is_one() { number } else { &a.scale * number };
                let offset = parts.map(|part| plus(a.offset_of(part), scaled(b.offset_of(part)))).collect();
                let composed = self.add_map(Map { scale: scaled(b.scale.clone()), offset });
                self.compositions.insert((outer, inner), composed);
                composed
            }),
        }
    }

    #[inline]
    pub fn product(&mut self, a: ChanceId, b: ChanceId) -> ChanceId {
        match (a, b) {
            (ChanceId::CERTAIN, only) | (only, ChanceId::CERTAIN) => only,
            _ => self.products.get(&(a, b)).copied().unwrap_or_else(|| {
                let product = self.add_chance(self.chance(a) * self.chance(b));
                self.products.insert((a, b), product);
                product
            }),
        }
    }

    pub fn sum(&mut self, a: ChanceId, b: ChanceId) -> ChanceId {
        self.sums.get(&(a, b)).copied().unwrap_or_else(|| {
            let sum = self.add_chance(self.chance(a) + self.chance(b));
            self.sums.insert((a, b), sum);
            sum
        })
    }

    /// An estimate of the memory that they take.
    pub(super) fn bytes(&self) -> f64 {
        let remembered = self.compositions.len() + self.products.len() + self.sums.len();
        160.0 * self.maps.len() as f64
            + 80.0 * self.chances.len() as f64
            + 8.0 * self.words as f64
            + 24.0 * remembered as f64
    }
}
