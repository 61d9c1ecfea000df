use std::cmp::Ordering;

use crate::prob::Interval;

#[doc(hidden)]
#[deprecated(note = "use `Iterator::collect`")]
pub trait Gather: Iterator + Sized {
    fn gather<B: FromIterator<Self::Item>>(self) -> B {
        self.collect()
    }
}

impl<I: Iterator> Gather for I {}

#[doc(hidden)]
#[deprecated(note = "use `slice::sort_by`")]
pub fn sorted_by<T>(items: impl IntoIterator<Item = T>, compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_by(compare);
    items
}

#[doc(hidden)]
impl Interval {
    #[deprecated(note = "use `Interval::opened`")]
    pub fn grown(extremes: Option<(i64, i64)>, earlier: Option<(i64, i64)>) -> Self {
        let ((low, high), (low_before, high_before)) = (extremes.unzip(), earlier.unzip());
        Self::new(low, high).opened(low != low_before, high != high_before)
    }
}
