//! A distribution together with what is known of the part of it that was cut off.

use super::{Distribution, Interval, Moments};

#[derive(Clone, Debug)]
pub struct Odds {
    pub distribution: Distribution,
    /// Bounds on every outcome, cut off or not.
    pub reach: Interval,
    /// Bounds on the outcomes of the rolls that were cut off; `None` if there are none.
    pub cut: Option<Interval>,
    /// The exact moments of a distribution that is cut, where a formula gives them.
    pub closed_form: Option<Moments>,
}

/// For a distribution in which nothing is cut off.
impl From<Distribution> for Odds {
    fn from(distribution: Distribution) -> Self {
        let (low, high) = distribution.extremes().unzip();
        Self { distribution, reach: Interval::new(low, high), cut: None, closed_form: None }
    }
}

impl Odds {
    pub fn exact_moments(&self) -> Option<Moments> {
        if self.distribution.is_cut() {
            self.closed_form.clone()
        } else {
            Some(Moments::of(&self.distribution))
        }
    }

    /// Whether an outcome is one of those at an end that goes on past the cut.
    pub fn is_at_open_end(&self, outcome: i64) -> bool {
        self.distribution.extremes().is_some_and(|(low, high)| {
            (outcome == low && self.reach.low() != Some(low))
                || (outcome == high && self.reach.high() != Some(high))
        })
    }
}
