use std::cmp::Ordering;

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
