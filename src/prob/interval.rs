//! Bounds on what a roll can give, including the part of it that was cut off.

use super::Comparison;

/// Stands for "no limit". It is past every outcome, and its square still fits an `i128`.
const UNBOUNDED: i128 = (1 << 63) + 1;

/// The lowest and highest possible outcomes, either of which may be unbounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    low: i128,
    high: i128,
}

impl Interval {
    /// `None` is an end with no limit.
    pub fn new(low: Option<i64>, high: Option<i64>) -> Self {
        Self { low: low.map_or(-UNBOUNDED, i128::from), high: high.map_or(UNBOUNDED, i128::from) }
    }

    /// The interval that says nothing: it has no limit at either end.
    pub(crate) const ANY: Self = Self { low: -UNBOUNDED, high: UNBOUNDED };

    pub fn closed(low: i64, high: i64) -> Self {
        Self::new(Some(low), Some(high))
    }

    /// Removes the limit at each end that is not where it was in an `earlier` interval.
    pub(crate) fn opened_past(self, earlier: Self) -> Self {
        self.opened(self.low != earlier.low, self.high != earlier.high)
    }

    pub fn low(self) -> Option<i64> {
        self.low.try_into().ok()
    }

    pub fn high(self) -> Option<i64> {
        self.high.try_into().ok()
    }

    /// The number that it holds, if it holds just one.
    pub(crate) fn only(self) -> Option<i64> {
        self.low().filter(|_| self.low == self.high)
    }

    pub fn contains(self, outcome: i64) -> bool {
        (self.low..=self.high).contains(&outcome.into())
    }

    /// The smallest interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Removes the limit at either end, or at both.
    pub fn opened(self, below: bool, above: bool) -> Self {
        Self {
            low: if below { -UNBOUNDED } else { self.low },
            high: if above { UNBOUNDED } else { self.high },
        }
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = Self::spanning([self.low + other.low, self.high + other.high]);
        sum.opened(self.low.min(other.low) == -UNBOUNDED, self.high.max(other.high) == UNBOUNDED)
    }

    pub fn times(self, other: Self) -> Self {
        Self::spanning([self.low, self.high].into_iter().flat_map(|a| [a * other.low, a * other.high]))
    }

    /// Bounds on a quotient rounded down, for divisors that all have one sign.
    pub fn over(self, divisors: Self) -> Self {
        if divisors.high < 0 {
            return self.negated().over(divisors.negated());
        }
        let divide = |a: i128, b: i128| if a.abs() == UNBOUNDED { a } else { a.div_euclid(b.max(1)) };
        Self::spanning(
            [self.low, self.high]
                .into_iter()
                .flat_map(|a| [divide(a, divisors.low), divide(a, divisors.high)]),
        )
    }

    pub fn highest_with(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    pub fn lowest_with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    /// Whether the comparison could hold between a number of this interval and one of the other,
    /// and whether it could fail.
    pub fn verdicts(self, comparison: Comparison, other: Self) -> (bool, bool) {
        let can_tie = self.low <= other.high && other.low <= self.high;
        let signs = [(-1, self.low < other.high), (0, can_tie), (1, self.high > other.low)];
        let can =
            |verdict| signs.iter().any(|&(sign, possible)| possible && comparison.holds(sign, 0) == verdict);
        (can(true), can(false))
    }

    fn spanning(ends: impl IntoIterator<Item = i128>) -> Self {
        let ends = ends.into_iter().map(|end| end.clamp(-UNBOUNDED, UNBOUNDED));
        ends.fold(Self { low: UNBOUNDED, high: -UNBOUNDED }, |hull, end| {
            hull.hull(Self { low: end, high: end })
        })
    }
}
