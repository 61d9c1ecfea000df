//! Bisection.

/// The point between `low` and `high` at which a test turns from false to true.
pub fn solve(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if middle <= low || middle >= high {
            break;
        }
        *if is_past(middle) { &mut high } else { &mut low } = middle;
    }
    high
}
