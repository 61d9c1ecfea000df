//! The mathematics and the rules behind the pages, with no thought of how they are shown.

pub mod audit;
pub mod duel;
pub(crate) mod find;
pub mod growth;
pub mod penney;
pub mod streaks;
