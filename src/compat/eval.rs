#[doc(hidden)]
#[deprecated(note = "use `SharedRolls`")]
pub type Table = crate::eval::SharedRolls;
