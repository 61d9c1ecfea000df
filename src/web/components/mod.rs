//! The parts that pages are made of.

mod chart;
mod controls;
mod removable;
mod sharing;
mod table;
mod text;

pub use chart::{Chart, Legend};
pub use controls::{
    FilePicker, Fold, RangeInput, Segments, Select, Slider, TextArea, TextField, Toggle, TwoWay, named,
    two_way,
};
pub use removable::Removable;
pub use sharing::{CopyButton, ShareButton};
pub use table::{Scrolling, Table};
pub use text::{Alert, MarkedText, Prose, Swatch};
