//! The mathematics and the rules behind the pages, with no thought of how they are shown.

pub mod duel;
pub mod penney;
