//! What the calculator asks for.
//!
//! A job about particular results gives bare figures when it is run by itself. The page wraps it in [`AboutLine`] or
//! [`AboutLines`], and the reply is then a part of [`crate::report::calculator`] that names what it is about.

mod comparing;
mod elsewhere;
mod estimating;
mod export;
mod games;
mod glance;
mod labelled;
mod overview;
mod play;
mod questions;
mod repair;
mod rows;
mod throw;
mod trials;

pub use comparing::{Compare, ComparisonFile};
pub use elsewhere::Elsewhere;
pub use estimating::{Estimated, Estimating};
pub use export::EveryRow;
pub use games::{Advise, Explain, Methods, Situations, StrategyFile};
pub use glance::{ChartView, Glance, GlanceAndChart, Glanced, SlowLine, WorkOut};
pub use labelled::{AboutLine, AboutLines};
pub use overview::Overview;
pub use play::Play;
pub use questions::{Contests, Curves, Nearest, Target, TwoDice};
pub use rows::{Rows, RowsToPlaces};
pub use throw::Throw;
pub use trials::Trials;

pub use crate::compat::job::*;
// The bare replies are made of these.
pub use crate::report::calculator::{
    Band, Figures, LineReport, OtherReading, PERCENTILES, Rolled, Row, ShownDie, ShownToss, TrialsReport,
    Verdict,
};
pub use repair::Mend;
#[cfg(feature = "cli")]
pub(crate) use repair::repair;
