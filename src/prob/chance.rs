//! Chances in a form that can be drawn and printed, however small they are.

use dashu_base::BitTest;
use serde::{Deserialize, Serialize};

use super::{Fraction, Weight};

/// A cut-off part this many times smaller than a chance does not change its first three digits.
const CUT_IS_NEGLIGIBLE: u32 = 10_000;

/// A positive number of any size, as `scaled · 2^exponent`. A float alone ends near 1e-308,
/// and `1000d6` reaches 1e-778.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Magnitude {
    scaled: f64,
    exponent: i64,
}

impl Magnitude {
    /// `part / whole`, unless either is zero.
    pub fn ratio(part: &Weight, whole: &Weight) -> Option<Self> {
        let leading = |weight: &Weight| {
            let dropped = weight.bit_len().saturating_sub(64);
            (!weight.is_zero()).then(|| ((weight >> dropped).to_f64().value(), dropped as i64))
        };
        let ((part, up), (whole, down)) = (leading(part)?, leading(whole)?);
        Some(Self { scaled: part / whole, exponent: up - down })
    }

    /// A float, unless it is not positive and finite.
    pub fn of(value: f64) -> Option<Self> {
        let (scaled, exponent) = libm::frexp(value);
        (value > 0.0 && value.is_finite()).then_some(Self { scaled, exponent: exponent.into() })
    }

    pub fn from_log10(log10: f64) -> Self {
        let log2 = log10 * std::f64::consts::LOG2_10;
        Self { scaled: (log2 - log2.floor()).exp2(), exponent: log2.floor() as i64 }
    }

    /// The nearest float, which may be 0 or infinite.
    pub fn value(self) -> f64 {
        libm::ldexp(self.scaled, self.exponent.clamp(-5000, 5000) as i32)
    }

    pub fn log10(self) -> f64 {
        self.scaled.log10() + self.exponent as f64 * std::f64::consts::LOG10_2
    }

    pub fn times(self, factor: f64) -> Self {
        Self { scaled: self.scaled * factor, ..self }
    }

    pub fn inverse(self) -> Self {
        Self { scaled: 1.0 / self.scaled, exponent: -self.exponent }
    }
}

/// A probability, with both it and its complement held to full precision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chance {
    Never,
    Always,
    Between {
        yes: Magnitude,
        no: Magnitude,
    },
    /// Lost in the cut-off part: only this upper bound is known.
    Under(Magnitude),
    /// The complement is lost in the cut-off part, and is under this bound.
    AllButUnder(Magnitude),
}

/// For a fraction from 0 to 1.
impl From<&Fraction> for Chance {
    fn from(chance: &Fraction) -> Self {
        Self::of(&chance.numerator().clone().into_parts().1, chance.denominator())
    }
}

impl Chance {
    /// So many ways out of a total.
    pub fn of(ways: &Weight, total: &Weight) -> Self {
        Self::with_cut(ways, &Weight::ZERO, total)
    }

    /// So many ways out of a total, of which `unresolved` others may or may not count.
    pub fn with_cut(ways: &Weight, unresolved: &Weight, total: &Weight) -> Self {
        let against = total - ways - unresolved;
        let is_lost = |side: &Weight| *side < unresolved * CUT_IS_NEGLIGIBLE;
        match (Magnitude::ratio(&(total - &against), total), Magnitude::ratio(&(total - ways), total)) {
            (None, _) => Self::Never,
            (_, None) => Self::Always,
            (Some(most), _) if is_lost(ways) => Self::Under(most),
            (_, Some(most)) if is_lost(&against) => Self::AllButUnder(most),
            (Some(yes), Some(no)) => Self::Between { yes: Magnitude::ratio(ways, total).unwrap_or(yes), no },
        }
    }

    /// A chance that is only known as a float.
    pub fn from_float(chance: f64) -> Self {
        match (Magnitude::of(chance), Magnitude::of(1.0 - chance)) {
            (None, _) => Self::Never,
            (_, None) => Self::Always,
            (Some(yes), Some(no)) => Self::Between { yes, no },
        }
    }

    /// From the floats of a chance and its complement, neither of which is truly 0.
    pub fn uncertain(yes: f64, no: f64) -> Self {
        let underflow = Magnitude::from_log10(-300.0);
        match (Magnitude::of(yes), Magnitude::of(no)) {
            (Some(yes), Some(no)) => Self::Between { yes, no },
            (None, _) => Self::Under(underflow),
            (_, None) => Self::AllButUnder(underflow),
        }
    }

    /// From the logarithm of a chance that is not 0.
    pub fn from_log10(log10: f64) -> Self {
        let no = Magnitude::of(-(log10 * std::f64::consts::LN_10).exp_m1());
        no.map_or(Self::Always, |no| Self::Between { yes: Magnitude::from_log10(log10), no })
    }

    /// The chance that it does not happen.
    pub fn complement(self) -> Self {
        match self {
            Self::Never => Self::Always,
            Self::Always => Self::Never,
            Self::Between { yes, no } => Self::Between { yes: no, no: yes },
            Self::Under(bound) => Self::AllButUnder(bound),
            Self::AllButUnder(bound) => Self::Under(bound),
        }
    }

    /// The nearest float.
    pub fn value(self) -> f64 {
        match self {
            Self::Never | Self::Under(_) => 0.0,
            Self::Always | Self::AllButUnder(_) => 1.0,
            Self::Between { yes, .. } => yes.value(),
        }
    }

    /// The logarithm, unless the chance is 0 or unknown.
    pub fn log10(self) -> Option<f64> {
        match self {
            Self::Never | Self::Under(_) => None,
            Self::Always | Self::AllButUnder(_) => Some(0.0),
            Self::Between { yes, .. } => Some(yes.log10()),
        }
    }
}
