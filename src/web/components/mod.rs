//! The parts that pages are made of.

mod chart;
mod controls;
mod sharing;
mod table;
mod text;

pub use chart::{Chart, legend};
pub use controls::{
    button, file_picker, fold, range, segments, select, slider, text_area, text_field, toggle, verbatim,
};
pub use sharing::{copy_button, share_button};
pub use table::{Scrolling, Table, table};
pub use text::{alert, alerts, label, marked_text, note, prose, swatch};
