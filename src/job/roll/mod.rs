//! What the calculator asks for.

mod elsewhere;
mod estimating;
mod export;
mod overview;
mod questions;
mod rows;
mod throw;
mod trials;

pub use elsewhere::{Elsewhere, OtherReading};
pub use estimating::{Estimated, Estimating};
pub use export::EveryRow;
pub use overview::{Band, Figure, Figures, LineReport, Overview, PERCENTILES};
pub use questions::{Contests, Curves, Nearest, Target, TwoDice, Verdict};
pub use rows::{Row, Rows};
pub use throw::{Rolled, ShownDie, ShownToss, Throw};
pub use trials::{Trials, TrialsReport};
