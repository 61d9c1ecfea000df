//! A distribution together with what is known of the part of it that was cut off.

use super::{Distribution, Fraction, Interval, Moments, Unit};

#[derive(Clone, Debug)]
pub struct Odds {
    pub distribution: Distribution,
    /// Bounds on every outcome, cut off or not.
    pub reach: Interval,
    /// Bounds on the outcomes of the rolls that were cut off; `None` if there are none.
    pub cut: Option<Interval>,
    /// The exact moments of a distribution that is cut or has fractions, where they are known.
    pub closed_form: Option<Moments>,
    /// Only a finished result can have any but [`Unit::Whole`].
    pub unit: Unit,
}

/// For a distribution in which nothing is cut off.
impl From<Distribution> for Odds {
    fn from(distribution: Distribution) -> Self {
        let (low, high) = distribution.extremes().unzip();
        Self::within(distribution, Interval::new(low, high))
    }
}

impl Odds {
    /// For a distribution of whose cut-off part, if it has one, only the bounds on the whole are known.
    pub fn within(distribution: Distribution, reach: Interval) -> Self {
        let cut = distribution.is_cut().then_some(reach);
        Self { distribution, reach, cut, closed_form: None, unit: Unit::Whole }
    }

    pub fn exact_moments(&self) -> Option<Moments> {
        if self.distribution.is_cut() || self.unit != Unit::Whole {
            self.closed_form.clone()
        } else {
            Some(Moments::of(&self.distribution))
        }
    }

    /// The moments of the outcomes that have a weight.
    pub fn followed_moments(&self) -> Moments {
        Moments::of(&self.distribution).scaled(&Fraction::from_parts(1.into(), self.unit.steps().into()))
    }

    /// Whether an outcome is one of those at an end that goes on past the cut.
    pub fn is_at_open_end(&self, outcome: i64) -> bool {
        self.distribution.extremes().is_some_and(|(low, high)| {
            (outcome == low && self.reach.low() != Some(low))
                || (outcome == high && self.reach.high() != Some(high))
        })
    }
}
