//! Exact odds, by Conway's rule.

use super::{Coin, Pattern};
use crate::prob::Fraction;

/// Gives Conway's number for two patterns. For each way in which the end of `x` is the start of `y`, it adds one over
/// the chance of those flips.
fn overlap(x: Pattern, y: Pattern, coin: Coin) -> Fraction {
    let shared = (1..=x.len().min(y.len())).filter(|count| x.last(*count) == y.first(*count));
    let rarity =
        |count| y.first(count).flips().fold(Fraction::ONE, |rarity, heads| rarity / coin.chance(heads));
    shared.map(rarity).fold(Fraction::ZERO, |sum, rarity| sum + rarity)
}

/// The mean number of flips until a pattern comes up, with no rival.
pub fn mean_wait(pattern: Pattern, coin: Coin) -> Fraction {
    overlap(pattern, pattern, coin)
}

/// The chance that `b` comes up before `a`, a different pattern of the same length.
/// The odds are `(aa − ab) : (bb − ba)`.
pub fn chance_first(b: Pattern, a: Pattern, coin: Coin) -> Fraction {
    let favour = overlap(a, a, coin) - overlap(a, b, coin);
    let against = overlap(b, b, coin) - overlap(b, a, coin);
    &favour / (&favour + against)
}

/// The reply that wins most often, found by trying them all, and its chance.
pub fn best_reply(pick: Pattern, coin: Coin) -> (Pattern, Fraction) {
    let replies = Pattern::all(pick.len())
        .filter(|reply| *reply != pick)
        .map(|reply| (reply, chance_first(reply, pick, coin)));
    replies.fold((pick, Fraction::ZERO), |best, next| if next.1 > best.1 { next } else { best })
}

/// The patterns that best replies end up going round, each beaten by the next.
pub fn cycle(len: usize, coin: Coin) -> Vec<Pattern> {
    let mut seen: Vec<_> = Pattern::all(len).take(1).collect();
    loop {
        let reply = best_reply(seen[seen.len() - 1], coin).0;
        match seen.iter().position(|pattern| *pattern == reply) {
            Some(start) => return seen.split_off(start),
            None => seen.push(reply),
        }
    }
}
