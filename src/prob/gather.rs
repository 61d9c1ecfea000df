//! One loop to collect any iterator. `collect` compiles its own for each chain of adapters, which comes to 25 KB of
//! the site's download. It is still the one to use in the loops that add and multiply weights.

pub trait Gather: Iterator + Sized {
    /// Like [`Iterator::collect`].
    fn gather<B: FromIterator<Self::Item>>(mut self) -> B {
        drain(&mut self)
    }
}

impl<I: Iterator> Gather for I {}

/// `dyn Iterator` would bring more methods than this.
trait Next<T> {
    fn next_item(&mut self) -> Option<T>;
}

impl<I: Iterator> Next<I::Item> for I {
    fn next_item(&mut self) -> Option<I::Item> {
        self.next()
    }
}

fn drain<T, B: FromIterator<T>>(items: &mut dyn Next<T>) -> B {
    std::iter::from_fn(|| items.next_item()).collect()
}
