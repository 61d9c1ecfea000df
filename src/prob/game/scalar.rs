//! The kinds of number that a game is solved in.
//!
//! [`Share`] is exact, and a plain float is near. [`Lowered`] and [`Fine`] are never above the true value: every
//! operation on them rounds down, a pivot rounds up, and pushing chances forward only adds, multiplies and divides by
//! pivots. That is the proof of a rounded result.

use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::IBig;

use super::Mean;
use crate::prob::limit::words;
use crate::prob::{Fraction, Magnitude, Weight};

pub(super) trait Scalar: Clone + Default {
    const IS_EXACT: bool = false;

    fn of(value: &Fraction) -> Self;

    fn add_product(&mut self, a: &Self, b: &Self);

    /// What this leaves of 1, unless that is nothing.
    fn pivot(&self) -> Option<Self>;

    /// The pivot of a row that has this on its diagonal, and those entries to the right of it.
    fn pivot_before(&self, _later: &[(usize, Self)]) -> Option<Self> {
        self.pivot()
    }

    fn over(&self, pivot: &Self) -> Self;

    fn near(&self) -> f64;

    /// Makes it as short as it can be.
    fn tidy(&mut self) {}

    /// The machine words in it.
    fn size(&self) -> usize {
        1
    }

    /// The work of multiplying it by another, and adding that to a third.
    fn work_with(&self, _other: &Self) -> usize {
        4
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        product.add_product(self, other);
        product
    }
}

/// A scalar for means, which can be negative and are compared.
pub(super) trait Signed: Scalar {
    /// Whether it is higher by more than rounding could explain.
    fn exceeds(&self, other: &Self) -> bool;

    fn near_to(value: f64) -> Self;

    fn into_mean(self) -> Mean;
}

/// A scalar for chances, which become weights.
pub(super) trait Weighed: Scalar {
    /// So many ways out of so many.
    fn into_ways(self) -> (Weight, Weight);

    /// Its value to within a factor of two, which can be far quicker to find.
    fn rough(&self) -> f64 {
        self.near()
    }
}

/// A fraction that is not reduced. The chances in a game share most of their denominators, which makes their least
/// common multiple cheap, whereas lowest terms would take a full gcd at every step.
#[derive(Clone)]
pub(super) struct Share {
    ways: IBig,
    out_of: Weight,
}

impl Default for Share {
    fn default() -> Self {
        Self { ways: IBig::ZERO, out_of: Weight::ONE }
    }
}

impl From<Share> for Fraction {
    fn from(share: Share) -> Self {
        Self::from_parts(share.ways, share.out_of)
    }
}

impl Scalar for Share {
    const IS_EXACT: bool = true;

    fn of(value: &Fraction) -> Self {
        Self { ways: value.numerator().clone(), out_of: value.denominator().clone() }
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        if a.ways.is_zero() || b.ways.is_zero() {
            return;
        }
        let (ways, out_of) = (&a.ways * &b.ways, &a.out_of * &b.out_of);
        if self.ways.is_zero() {
            *self = Self { ways, out_of };
        } else if self.out_of == out_of {
            self.ways += ways;
        } else {
            let shared = (&self.out_of).gcd(&out_of);
            let widening = out_of / &shared;
            self.ways = &self.ways * &widening + ways * (&self.out_of / shared);
            self.out_of *= widening;
        }
    }

    fn pivot(&self) -> Option<Self> {
        let ways = self.out_of.as_ibig() - &self.ways;
        (ways > IBig::ZERO).then(|| Self { ways, out_of: self.out_of.clone() })
    }

    fn over(&self, pivot: &Self) -> Self {
        Self { ways: &self.ways * &pivot.out_of, out_of: &self.out_of * (&pivot.ways).unsigned_abs() }
    }

    fn near(&self) -> f64 {
        let size = Magnitude::ratio(&(&self.ways).unsigned_abs(), &self.out_of).map_or(0.0, Magnitude::value);
        if self.ways < IBig::ZERO { -size } else { size }
    }

    fn tidy(&mut self) {
        (self.ways, self.out_of) = Fraction::from(std::mem::take(self)).into_parts();
    }

    fn size(&self) -> usize {
        words(&self.out_of)
    }

    fn work_with(&self, other: &Self) -> usize {
        (self.size() + 8).saturating_mul(other.size() + 8).saturating_mul(2)
    }
}

impl Signed for Share {
    fn exceeds(&self, other: &Self) -> bool {
        &self.ways * &other.out_of > &other.ways * &self.out_of
    }

    fn near_to(value: f64) -> Self {
        Self::of(&Fraction::try_from(value).unwrap_or_default())
    }

    fn into_mean(self) -> Mean {
        Mean::Exact(Box::new(self.into()))
    }
}

impl Weighed for Share {
    fn rough(&self) -> f64 {
        libm::ldexp(1.0, self.ways.bit_len() as i32 - self.out_of.bit_len() as i32)
    }

    fn into_ways(self) -> (Weight, Weight) {
        (self.ways.unsigned_abs(), self.out_of)
    }
}

impl Scalar for f64 {
    fn of(value: &Fraction) -> Self {
        value.to_f64().value()
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    fn pivot(&self) -> Option<Self> {
        Some(1.0 - self).filter(|pivot| *pivot > 4.0 * Self::EPSILON)
    }

    /// Taking the diagonal from 1 would lose every digit in a loop that is seldom left. A row of floats has an entry for
    /// its way out, so it adds up to 1, and the pivot is the sum of the rest (Grassmann, Taksar and Heyman).
    fn pivot_before(&self, later: &[(usize, Self)]) -> Option<Self> {
        let entries = || later.iter().map(|(_, entry)| *entry);
        Some(entries().sum())
            .filter(|pivot| *pivot > 4.0 * Self::EPSILON * entries().map(Self::abs).sum::<Self>())
    }

    fn over(&self, pivot: &Self) -> Self {
        self / pivot
    }

    fn near(&self) -> f64 {
        *self
    }
}

impl Signed for f64 {
    fn exceeds(&self, other: &Self) -> bool {
        self - other > 1e-13 * self.abs().max(other.abs()) + 1e-15
    }

    fn near_to(value: f64) -> Self {
        value
    }

    fn into_mean(self) -> Mean {
        Mean::Near(self)
    }
}

/// A float that is never above the true value. An operation is off by at most half a step, so one step down is enough.
#[derive(Clone, Default)]
pub(super) struct Lowered(f64);

/// The weights of a result in [`Lowered`] numbers are out of 2 to this power.
const BITS_OF_LOWERED: usize = 96;

/// The next float toward 0, for one that is not negative.
fn lowered(value: f64) -> f64 {
    f64::from_bits(value.to_bits().saturating_sub(1))
}

impl Scalar for Lowered {
    fn of(value: &Fraction) -> Self {
        Self(lowered(value.to_f64().value()))
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        self.0 = lowered(self.0 + lowered(a.0 * b.0));
    }

    fn pivot(&self) -> Option<Self> {
        (self.0 < 1.0).then(|| Self((1.0 - self.0).next_up()))
    }

    fn over(&self, pivot: &Self) -> Self {
        Self(lowered(self.0 / pivot.0))
    }

    fn near(&self) -> f64 {
        self.0
    }
}

impl Weighed for Lowered {
    fn into_ways(self) -> (Weight, Weight) {
        ((libm::ldexp(self.0, BITS_OF_LOWERED as i32) as u128).into(), Weight::ONE << BITS_OF_LOWERED)
    }
}

/// A whole number of tiny steps that is never above the true value. It is slower than a float, and far finer.
#[derive(Clone, Default)]
pub(super) struct Fine(Weight);

const BITS_OF_FINE: usize = 127;

impl Scalar for Fine {
    fn of(value: &Fraction) -> Self {
        Self((value.numerator().unsigned_abs() << BITS_OF_FINE) / value.denominator())
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        self.0 += (&a.0 * &b.0) >> BITS_OF_FINE;
    }

    fn pivot(&self) -> Option<Self> {
        let one = Weight::ONE << BITS_OF_FINE;
        (self.0 < one).then(|| Self(one - &self.0))
    }

    fn over(&self, pivot: &Self) -> Self {
        Self((&self.0 << BITS_OF_FINE) / &pivot.0)
    }

    fn near(&self) -> f64 {
        libm::ldexp(self.0.to_f64().value(), -(BITS_OF_FINE as i32))
    }

    fn work_with(&self, _other: &Self) -> usize {
        64
    }
}

impl Weighed for Fine {
    fn into_ways(self) -> (Weight, Weight) {
        (self.0, Weight::ONE << BITS_OF_FINE)
    }
}
