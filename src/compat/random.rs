// A trait can have no alias, so it is offered again under its old name.
#[doc(hidden)]
pub use crate::prob::random::Randomness as Source;
