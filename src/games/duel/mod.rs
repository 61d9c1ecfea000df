//! Non-transitive dice: sets in which every die is beaten by another.

mod anneal;
mod design;
mod exhaust;
mod sets;
mod standings;

pub use design::{Brief, Design, Proof, design};
pub use sets::{SETS, Set};
pub use standings::{Standings, leads, links};
