//! The parts that pages are made of.

mod chart;
mod controls;
mod copy_link;
mod table;
mod text;

pub use chart::Chart;
pub use controls::{Field, Fold, Segments, Select, Slider, Toggle};
pub use copy_link::CopyLink;
pub use table::{Scrolling, Table};
pub use text::{Prose, Swatch};
