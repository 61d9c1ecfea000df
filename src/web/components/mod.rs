//! The parts that pages are made of.

mod chart;
mod chart_style;
mod controls;
mod drawing;
mod pieces;
mod removable;
mod sharing;
mod slider;
mod table;
mod text;

pub use chart::{Chart, Legend};
pub use chart_style::{Attribution, ChartStyles, use_chart_style};
pub use controls::{FilePicker, Fold, Segments, Select, TextArea, TextField, Toggle, TwoWay, named, two_way};
pub use drawing::Drawing;
pub use pieces::Shaped;
pub use removable::Removable;
pub use sharing::{CopyButton, ShareButton};
pub use slider::{Dial, Slider, Travel};
pub use table::{Scrolling, Table};
pub use text::{Alert, MarkedText, Prose, Swatch};
