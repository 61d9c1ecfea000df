//! Tests of one player's rolls of a die.

use super::{ChiSquare, oddest_face};
use crate::prob::Chance;

/// A total is counted exactly up to so many rolls, and so many rolls times sides. Beyond, its law is as good as normal.
const MOST_EXACT_ROLLS: u64 = 150;
const MOST_EXACT_SPAN: u64 = 4000;

/// With fewer rolls than this expected of each face, Pearson's statistic is far from its limiting law.
pub(crate) const LEAST_EXPECTED: u64 = 5;

/// How far some rolls are from those of a fair die, in three ways. Each chance is that of a fair die being as far out.
pub(crate) struct Luck {
    pub rolls: u64,
    pub mean: f64,
    /// For a mean as low or as high.
    pub of_mean: Chance,
    /// For faces as uneven, unless there are too few rolls to say.
    pub of_spread: Option<Chance>,
    /// The face, from 1, whose count is the least likely.
    pub oddest_face: usize,
    /// At most this, for any face being as rare or as common.
    pub of_face: f64,
}

impl Luck {
    /// `counts` has one for every side, and they are not all 0.
    pub fn of(counts: &[u64]) -> Self {
        let (rolls, sides) = (counts.iter().sum::<u64>(), counts.len() as u64);
        let total: u64 = (1..).zip(counts).map(|(face, count)| face * count).sum();
        let (face, chance) = oddest_face(counts);
        Self {
            rolls,
            mean: total as f64 / rolls as f64,
            of_mean: total_as_far_out(rolls, sides, total),
            of_spread: (rolls >= LEAST_EXPECTED * sides).then(|| ChiSquare::of_faces(counts).upper_tail()),
            oddest_face: face + 1,
            of_face: (chance.value() * 2.0 * sides as f64).min(1.0),
        }
    }
}

/// The chance that fair dice come to a total at least as far from the middle, on either side.
fn total_as_far_out(rolls: u64, sides: u64, total: u64) -> Chance {
    let span = rolls * (sides - 1);
    let from_end = (total - rolls).min(rolls * sides - total);
    if 2 * from_end + 1 >= span {
        return Chance::Always;
    }
    if rolls > MOST_EXACT_ROLLS || rolls * sides > MOST_EXACT_SPAN {
        let (gap, variance) =
            ((span - 2 * from_end - 1) as f64 / 2.0, (rolls * (sides * sides - 1)) as f64 / 12.0);
        return ChiSquare { statistic: gap * gap / variance, freedom: 1 }.upper_tail();
    }
    let mut chances = vec![0.0; from_end as usize + 1];
    chances[0] = 1.0;
    for _ in 0..rolls {
        for sum in (0..chances.len()).rev() {
            chances[sum] =
                chances[(sum + 1).saturating_sub(sides as usize)..=sum].iter().sum::<f64>() / sides as f64;
        }
    }
    Chance::from_float(2.0 * chances.iter().sum::<f64>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_is_as_far_out_as_counting_every_throw_says() {
        for (rolls, sides) in [(1, 2), (1, 20), (2, 6), (3, 5), (5, 4), (4, 7)] {
            let total_of =
                |throw: u64| (0..rolls).map(|die| throw / u64::pow(sides, die) % sides + 1).sum::<u64>();
            let totals: Vec<_> = (0..sides.pow(rolls)).map(total_of).collect();
            let gap = |total: u64| (2 * total).abs_diff(u64::from(rolls) * (sides + 1));
            for total in u64::from(rolls)..=u64::from(rolls) * sides {
                let share = totals.iter().filter(|other| gap(**other) >= gap(total)).count() as f64
                    / totals.len() as f64;
                assert!(
                    (total_as_far_out(rolls.into(), sides, total).value() - share).abs() < 1e-12,
                    "{rolls}d{sides}: {total}"
                );
            }
        }
    }

    #[test]
    fn the_bell_curve_takes_over_smoothly() {
        // Both totals are two standard deviations below the middle.
        let (exact, normal) =
            (total_as_far_out(150, 20, 1434).value(), total_as_far_out(151, 20, 1444).value());
        assert!((exact / normal - 1.0).abs() < 0.01, "{exact} and {normal}");
    }
}
