//! Which of many finds to show: the closest, and any that is easier to roll though it fits less well.

/// A roll that takes more effort than another is only worth it if it leaves no more than this share of that one's miss.
const WORTHWHILE: f64 = 0.75;

/// Misses that differ by less than this are equal.
const SAME: f64 = 1e-9;

const CLOSEST: usize = 3;
const MOST_FINDS: usize = 6;

#[derive(Clone)]
pub(crate) struct Scored<T> {
    pub miss: f64,
    /// How much there is to do at the table.
    pub effort: u32,
    pub item: T,
}

impl<T> Scored<T> {
    /// Its place in a ranking by fit, and then by ease.
    pub fn rank(&self) -> (u64, u32) {
        ((self.miss / SAME).round() as u64, self.effort)
    }
}

/// The best few, ranked by fit and then by ease. Of equals, the one that was given first comes first. Only the very
/// best may miss by more than `tolerable`.
pub(crate) fn best<T>(mut all: Vec<Scored<T>>, tolerable: f64) -> Vec<Scored<T>> {
    all.sort_by_key(|find| (find.effort, find.rank()));
    let (mut to_beat, mut most_effort) = (f64::INFINITY, 0);
    let mut marked = Vec::new();
    for find in all {
        let is_worthwhile = find.miss < to_beat;
        if is_worthwhile {
            to_beat = if find.miss < SAME { 0.0 } else { WORTHWHILE * find.miss };
            most_effort = find.effort;
        }
        marked.push((is_worthwhile, find));
    }
    // A harder roll that is exact cannot displace an easier one that is, so it does no harm.
    marked.retain(|(_, find)| find.effort <= most_effort || find.miss < SAME);
    marked.sort_by_key(|(_, find)| find.rank());
    let is_kept = |(place, (is_worthwhile, find)): &(usize, (bool, Scored<T>))| {
        *place == 0 || (find.miss <= tolerable && (*place < CLOSEST || *is_worthwhile))
    };
    let kept = marked.into_iter().enumerate().filter(is_kept);
    kept.map(|(_, (_, find))| find).take(MOST_FINDS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn effort_must_buy_a_clearly_better_fit() {
        let all = [(0.5, 1, 'a'), (0.1, 3, 'b'), (0.09, 9, 'c'), (0.2, 2, 'd'), (0.3, 3, 'e'), (0.4, 3, 'f')];
        let ranked = best(all.map(|(miss, effort, item)| Scored { miss, effort, item }).into(), 0.4);
        assert_eq!(ranked.iter().map(|find| find.item).collect::<String>(), "bde");
    }
}
