//! How much memory the engine may plan to use. It belongs to the whole thread, as the heap does.

use std::cell::Cell;

use super::MAX_BYTES;

/// What a tab may take without asking. A phone ends a tab that takes much more, and says nothing.
pub const MODEST_MEGABYTES: usize = 300;

/// The part of that which is left for the worker's heap, beside its stack and the page.
pub const MODEST_HEAP: usize = 260_000_000;

/// A result is copied once or twice on its way, so it may only take this share of a modest heap.
const SHARE_OF_A_RESULT: f64 = 1.0 / 3.0;

thread_local! {
    static IS_MODEST: Cell<bool> = const { Cell::new(false) };
    static WAS_SHORT: Cell<bool> = const { Cell::new(false) };
}

/// Holds all that is counted from now on to [`MODEST_HEAP`], or lifts that limit.
pub fn set_modest(is_modest: bool) {
    IS_MODEST.set(is_modest);
}

pub(crate) fn is_modest() -> bool {
    IS_MODEST.get()
}

/// The most that one result may take.
pub(crate) fn most_bytes() -> f64 {
    if is_modest() { SHARE_OF_A_RESULT * MODEST_HEAP as f64 } else { MAX_BYTES }
}

/// The most for a method that counts all that it holds, copies included.
pub(crate) fn most_held_bytes() -> f64 {
    if is_modest() { MODEST_HEAP as f64 } else { MAX_BYTES }
}

/// Notes that something has been refused which might fit in the usual limit.
pub(crate) fn note_shortage() {
    WAS_SHORT.set(WAS_SHORT.get() || is_modest());
}

/// Runs a task, and says whether the modest limit refused it anything that the usual one allows. Whatever is watching
/// from further out is not told.
pub fn watching<T>(task: impl FnOnce() -> T) -> (T, bool) {
    let before = WAS_SHORT.replace(false);
    (task(), WAS_SHORT.replace(before))
}
