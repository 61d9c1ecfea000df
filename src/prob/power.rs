//! The sum of many equal dice, which is a power of their polynomial.
//!
//! For `Q = Pⁿ`, differentiating gives `P·Q′ = n·P′·Q`, so each coefficient of `Q` follows from the
//! few before it.

use dashu_int::IBig;

use super::tally::Lattice;
use super::{Meter, Refusal, Tally, Weight, limit};

/// The recurrence costs a product for each face, so past this many faces squaring is cheaper.
const MOST_FACES_FOR_RECURRENCE: usize = 64;

impl Tally {
    /// The ways to each sum of `count` independent outcomes of this tally.
    pub fn power(&self, count: u64, meter: &Meter) -> Result<Self, Refusal> {
        let faces = match (count, self.lattice()) {
            (0, _) => return Ok(Self::single(0, Weight::ONE)),
            (1, _) | (_, None) => return Ok(self.clone()),
            (_, Some(faces)) => faces,
        };
        let outcomes = self.sums_at_most(count);
        limit::reserve(outcomes + 1.0, count as f64 * limit::bits(&self.total()))?;
        let work = if self.is_uniform_on(faces) { 4 } else { self.len().min(MOST_FACES_FOR_RECURRENCE) };
        meter.afford(work as f64 * outcomes * (count as f64 * limit::bits(&self.total()) / 64.0 + 8.0))?;
        let times =
            |face: i64| i64::try_from(i128::from(face) * i128::from(count)).map_err(|_| Refusal::Overflow);
        let sums = Lattice { first: times(faces.first)?, last: times(faces.last)?, ..faces };
        if self.len() == 1 {
            return Ok(Self::single(sums.first, raise(&self[0].1, count)?));
        }

        let count = limit::as_index(count)?;
        let is_dense = sums.steps() as f64 <= 4.0 * outcomes;
        if self.is_uniform_on(faces) {
            Ok(sums.fill(uniform_power(self.len(), &self[0].1, count, meter)))
        } else if is_dense && self.len() <= MOST_FACES_FOR_RECURRENCE {
            Ok(sums.fill(self.by_recurrence(faces, count, meter)))
        } else if is_dense {
            self.by_squaring(count, meter)
        } else {
            // With few sums in common, a square has as many pairs as the result has outcomes, squared.
            (1..count).try_fold(self.clone(), |sum, _| sum.convolve(self, meter))
        }
    }

    /// A bound on the number of different sums of `count` outcomes: the points of their lattice, or
    /// the sorted rolls where those are fewer.
    pub(crate) fn sums_at_most(&self, count: u64) -> f64 {
        let Some(lattice) = self.lattice() else { return 1.0 };
        let count = count as f64;
        let points = lattice.steps() as f64 * count + 1.0;
        let mut sorted_rolls = 1.0;
        for face in 1..self.len() {
            sorted_rolls *= (count + face as f64) / face as f64;
            if sorted_rolls >= points {
                return points;
            }
        }
        sorted_rolls
    }

    /// `k·p₀·q(k) = Σ ((n+1)·i − k)·p(i)·q(k−i)`, over the faces `i` above the lowest.
    fn by_recurrence(&self, faces: Lattice, count: usize, meter: &Meter) -> Vec<Weight> {
        let last = faces.steps() as usize * count;
        let lowest = &self[0].1;
        let higher: Vec<_> = self[1..].iter().map(|(face, p)| (faces.step_of(*face) as usize, p)).collect();
        let mut q = Vec::with_capacity(last + 1);
        q.push(lowest.pow(count));
        for k in 1..=last {
            let mut sum = IBig::ZERO;
            for &(i, p) in higher.iter().take_while(|(i, _)| *i <= k) {
                let factor = (count as i64 + 1) * i as i64 - k as i64;
                sum += (IBig::from(factor) * p) * &q[k - i];
            }
            let next = sum.into_parts().1 / (lowest * k);
            meter.tick(higher.len().saturating_mul(limit::words(&next) + 4), k, last);
            q.push(next);
        }
        q
    }

    fn by_squaring(&self, count: usize, meter: &Meter) -> Result<Self, Refusal> {
        (0..count.ilog2()).rev().try_fold(self.clone(), |half, bit| {
            let square = half.convolve(&half, meter)?;
            if count >> bit & 1 == 1 { square.convolve(self, meter) } else { Ok(square) }
        })
    }
}

/// The least common multiple.
pub fn lcm(a: &Weight, b: &Weight) -> Weight {
    a / dashu_base::Gcd::gcd(a, b) * b
}

/// The ways to choose `k` of `n`.
pub fn binomial(n: usize, k: usize) -> Weight {
    n.checked_sub(k).map_or(Weight::ZERO, |rest| {
        (1..=k.min(rest)).fold(Weight::ONE, |ways, chosen| ways * (n + 1 - chosen) / chosen)
    })
}

/// `base` to the power of a count of dice.
pub(super) fn raise(base: &Weight, count: u64) -> Result<Weight, Refusal> {
    if base.is_one() {
        return Ok(Weight::ONE);
    }
    limit::reserve(2.0, count as f64 * limit::bits(base))?;
    Ok(base.pow(limit::as_index(count)?))
}

/// With `m` equal faces `P = (1 − xᵐ)/(1 − x)`, which leaves three terms:
/// `k·q(k) = (n+k−1)·q(k−1) + (n(m−1) + m + 1 − k)·q(k−m−1) − (nm + m − k)·q(k−m)`.
/// The second half mirrors the first.
fn uniform_power(m: usize, each: &Weight, n: usize, meter: &Meter) -> Vec<Weight> {
    let last = n * (m - 1);
    let mut q = Vec::with_capacity(last + 1);
    q.push(each.pow(n));
    for k in 1..=last / 2 {
        let mut next = &q[k - 1] * (n + k - 1);
        if k > m {
            next += &q[k - m - 1] * (last + m + 1 - k);
        }
        if k >= m {
            next -= &q[k - m] * (n * m + m - k);
        }
        next /= k;
        meter.tick(4 * limit::words(&next), k, last / 2);
        q.push(next);
    }
    for k in last / 2 + 1..=last {
        q.push(q[last - k].clone());
    }
    q
}
