//! Colours, and the marks that tell series apart without them.

use plotters::style::RGBColor;
use serde::{Deserialize, Serialize};

/// The number of series colours; they repeat after that.
pub const SERIES: usize = 8;

/// The number of marker shapes and of dash patterns. It shares no factor with [`SERIES`], so forty
/// series all look different.
pub const MARKERS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub paper: RGBColor,
    pub text: RGBColor,
    pub muted: RGBColor,
    pub grid: RGBColor,
    pub series: [RGBColor; SERIES],
    /// The number of device pixels in a CSS pixel.
    pub scale: f64,
    /// Font sizes are multiplied by this, for a back end that would otherwise draw text too small.
    pub font_scale: f64,
}

/// A colour by its role, so that one chart serves every theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    Text,
    Muted,
    Series(usize),
}

impl Theme {
    /// Looks up `--paper`, `--text`, `--muted`, `--grid` and `--series-0` onward, each as `#rrggbb`.
    pub fn from_variables(lookup: impl Fn(&str) -> String, scale: f64) -> Self {
        let colour = |name: &str| {
            let [_, r, g, b] = u32::from_str_radix(lookup(name).trim().trim_start_matches('#'), 16)
                .unwrap_or(0x80_80_80)
                .to_be_bytes();
            RGBColor(r, g, b)
        };
        Self {
            paper: colour("--paper"),
            text: colour("--text"),
            muted: colour("--muted"),
            grid: colour("--grid"),
            series: std::array::from_fn(|index| colour(&format!("--series-{index}"))),
            scale,
            font_scale: 1.0,
        }
    }

    pub(super) fn colour(&self, ink: Ink) -> RGBColor {
        match ink {
            Ink::Text => self.text,
            Ink::Muted => self.muted,
            Ink::Series(index) => self.series[index % SERIES],
        }
    }

    /// An opaque colour that is `strength` of the way from the paper to the ink.
    pub(super) fn tint(&self, ink: Ink, strength: f64) -> RGBColor {
        let (paper, ink) = (self.paper, self.colour(ink));
        let mix =
            |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * strength).round() as u8;
        RGBColor(mix(paper.0, ink.0), mix(paper.1, ink.1), mix(paper.2, ink.2))
    }
}
