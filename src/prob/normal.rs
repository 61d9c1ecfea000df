//! The bell curve that sums of many dice approach.

use std::f64::consts::{LOG10_E, SQRT_2, TAU};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Normal {
    pub mean: f64,
    pub sigma: f64,
}

impl Normal {
    pub const STANDARD: Self = Self { mean: 0.0, sigma: 1.0 };

    /// The logarithm of the height of the curve, which stays finite far into the tails.
    pub fn log10_density(self, x: f64) -> f64 {
        -0.5 * self.score(x).powi(2) * LOG10_E - (self.sigma * TAU.sqrt()).log10()
    }

    /// The area to the left of `x`.
    pub fn below(self, x: f64) -> f64 {
        libm::erfc(-self.score(x) / SQRT_2) / 2.0
    }

    /// The area to the right of `x`, accurate where `1 - below(x)` is not.
    pub fn above(self, x: f64) -> f64 {
        libm::erfc(self.score(x) / SQRT_2) / 2.0
    }

    /// The area within so many standard deviations of the mean.
    pub fn within(sigmas: f64) -> f64 {
        libm::erf(sigmas / SQRT_2)
    }

    /// The point that has this area to its right.
    pub fn exceeded_by(self, area: f64) -> f64 {
        self.mean + self.sigma * super::solve(-40.0, 40.0, |score| Self::STANDARD.above(score) <= area)
    }

    fn score(self, x: f64) -> f64 {
        (x - self.mean) / self.sigma
    }
}
