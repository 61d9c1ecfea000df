//! The parts that pages are made of.

mod chart;
mod controls;
mod sharing;
mod table;
mod text;

pub use chart::{Chart, Legend};
pub use controls::{Field, Fold, Segments, Select, Slider, Toggle};
pub use sharing::{CopyButton, ShareButton};
pub use table::{Scrolling, Table};
pub use text::{Prose, Swatch};
