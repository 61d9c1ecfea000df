#[doc(hidden)]
#[deprecated(note = "use `report::calculator::Statistic`")]
pub type Figure = crate::report::calculator::Statistic;
