// An alias cannot stand for an enum in a `use` of its variants, so those are offered again as they are.
#[doc(hidden)]
pub use crate::prob::pool::{By, Score, Verb};

#[doc(hidden)]
#[deprecated(note = "use `pool::Step`")]
pub type Step<N = i64> = crate::prob::pool::Step<N>;

#[doc(hidden)]
#[deprecated(note = "use `pool::Rolling`")]
pub type Rolling = crate::prob::pool::Rolling;
