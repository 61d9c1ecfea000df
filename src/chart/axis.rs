//! An axis: its range, and round ticks that fit it.

use serde::{Deserialize, Serialize};

use crate::prob::format;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    low: f64,
    high: f64,
    pub scale: Scale,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    /// Whole numbers, measured from `origin`, since a float cannot tell large ones apart.
    Whole {
        origin: i64,
    },
    Number,
    /// Chances from 0 to 1.
    Percent,
    /// Logarithms of chances.
    LogPercent,
    /// Logarithms of counts.
    LogCount,
    /// A name for each whole number from 0.
    Names(Vec<String>),
}

impl Axis {
    /// An empty or undefined range is widened, so that any data can be drawn.
    pub fn new(scale: Scale, low: f64, high: f64) -> Self {
        let low = if low.is_finite() { low } else { 0.0 };
        let margin = (low.abs() * 1e-9).max(0.5);
        let (low, high) =
            if high.is_finite() && high > low { (low, high) } else { (low - margin, low + margin) };
        Self { low, high, scale, title: String::new() }
    }

    /// Makes an axis that runs from 0 to a little over the greatest of the chances.
    pub fn chances(chances: impl IntoIterator<Item = f64>) -> Self {
        let greatest = chances.into_iter().fold(0.0, f64::max);
        Self::new(Scale::Percent, 0.0, if greatest > 0.0 { greatest * 1.06 } else { 1.0 })
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub fn low(&self) -> f64 {
        self.low
    }

    pub fn high(&self) -> f64 {
        self.high
    }

    /// How far along the axis a value is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Gives round values to mark, each with its label, and no more than about `most` of them.
    pub(super) fn ticks(&self, most: f64) -> Vec<(f64, String)> {
        let is_whole = !matches!(self.scale, Scale::Number | Scale::Percent);
        let step = round_step((self.high - self.low) / most.max(1.0)).max(if is_whole { 1.0 } else { 0.0 });
        // Values are measured from the origin, but it is the outcomes themselves that should be round numbers.
        let phase = if let Scale::Whole { origin } = self.scale {
            -(i128::from(origin).rem_euclid(step as i128) as f64)
        } else {
            0.0
        };
        let first = ((self.low - phase) / step - 1e-9).ceil();
        let values = (0..=most as usize + 1).map(|index| phase + (first + index as f64) * step);
        values
            .filter(|value| *value <= self.high + step * 1e-9)
            .filter_map(|value| Some((value, self.label(value, step)?)))
            .collect()
    }

    fn label(&self, value: f64, step: f64) -> Option<String> {
        Some(match &self.scale {
            Scale::Whole { origin } => {
                format::outcome((i128::from(*origin) + value as i128).try_into().ok()?)
            }
            Scale::Number => {
                format::float(value, ((value.abs() / step).max(1.0).log10() as usize + 2).min(15))
            }
            Scale::Percent => format!("{}%", format::float(value * 100.0, 4)),
            Scale::LogPercent if value > 0.0 => return None,
            Scale::LogPercent if value >= -5.0 => format!("{}%", format::float(10f64.powf(value + 2.0), 1)),
            Scale::LogPercent => format!("1e{}%", value as i64 + 2),
            Scale::LogCount => format::float(10f64.powf(value), 1),
            Scale::Names(names) => names.get(usize::try_from(value as i64).ok()?)?.clone(),
        })
    }
}

/// The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let unit = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit).find(|step| *step >= least).unwrap_or(10.0 * unit)
}
