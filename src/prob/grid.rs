//! The results of a roll of two dice, as plain data.

use serde::{Deserialize, Serialize};

use super::Unit;

/// The result of every combination of two dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// The faces of the first die, one for each row.
    pub first: Vec<i64>,
    /// The faces of the second die, one for each column.
    pub second: Vec<i64>,
    pub results: Vec<Vec<i64>>,
    /// The unit that the results are counted in.
    pub unit: Unit,
}
