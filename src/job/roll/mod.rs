//! What the calculator asks for.

mod elsewhere;
mod overview;
mod questions;
mod rolling;
mod rows;

pub use elsewhere::{Elsewhere, OtherReading};
pub use overview::{Band, Figure, Figures, LineReport, Overview, PERCENTILES};
pub use questions::{Contests, Curves, Nearest, Target, TwoDice, Verdict};
pub use rolling::{Estimated, Estimating, Rolled, ShownDie, ShownToss, Throw, Trials, TrialsReport};
pub use rows::{Row, Rows};
