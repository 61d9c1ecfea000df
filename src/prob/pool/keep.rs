//! The best `k` of `n` equal dice.
//!
//! Suppose the `k`-th best die shows `t`, and `j` dice are better. Then the kept sum is `(k−j)·t`
//! plus `j` dice from the faces better than `t`, so each `t` is one Horner pass over `j`.

use crate::prob::{Meter, Refusal, Tally, Weight, limit};

/// `faces` are worths with their weights, from the face kept first to the face kept last.
pub(super) fn best_of(faces: &[(i64, Weight)], n: usize, k: usize, meter: &Meter) -> Result<Tally, Refusal> {
    let mut worse: Weight = faces.iter().map(|(_, weight)| weight).sum();
    let mut better = Tally::default();
    let mut totals = std::collections::BTreeMap::<i64, Weight>::new();
    for (done, (worth, weight)) in faces.iter().enumerate() {
        worse -= weight;
        let mut sums = Tally::default();
        for (j, ways) in placings(n, k, weight, &worse).into_iter().enumerate().rev() {
            let level = worth.checked_mul((k - j) as i64).ok_or(Refusal::Overflow)?;
            let work = (sums.len() + 1).saturating_mul(limit::words(&ways));
            sums = sums.convolve(&better, &Meter::silent())?.merged(Tally::single(level, ways));
            meter.tick(work, done, faces.len());
        }
        for (sum, ways) in sums {
            *totals.entry(sum).or_default() += ways;
        }
        if k > 1 {
            better = better.merged(Tally::single(*worth, weight.clone()));
        }
    }
    Ok(totals.into_iter().collect())
}

/// For each `j < k`: the ways to choose `j` better dice while the others are level or worse, with no
/// more than `d = n − k` worse. That is `C(n, j)·F(n − j)`, where `F(d) = (level + worse)ᵈ` and
/// `F(m+1) = (level + worse)·F(m) − C(m, d)·worseᵈ⁺¹·levelᵐ⁻ᵈ`.
fn placings(n: usize, k: usize, level: &Weight, worse: &Weight) -> Vec<Weight> {
    let d = n - k;
    let either = level + worse;
    let mut allowed = either.pow(d);
    let mut one_too_many = worse.pow(d + 1);
    let mut ways = Vec::with_capacity(k);
    for m in d..n {
        allowed = allowed * &either - &one_too_many;
        one_too_many = one_too_many * level * (m + 1) / (m + 1 - d);
        ways.push(allowed.clone());
    }
    ways.reverse();
    let mut choices = Weight::ONE;
    for (j, ways) in ways.iter_mut().enumerate() {
        *ways *= &choices;
        choices = choices * (n - j) / (j + 1);
    }
    ways
}
