//! What the pages are written in: Leptos's signals and renderer, behind types that are not generic.
//!
//! `view!`, `Memo<T>` and `Effect::new` are compiled anew for every tag, type and closure, which makes the site's views
//! about three times as large a download. Here each part of Leptos is compiled once.

mod element;
mod reactive;
mod view;

pub use element::{Element, el};
pub(crate) use reactive::field;
pub use reactive::{State, Stored, Value, effect, hold, on_change, untracked};
pub use view::{View, each, live, mount, switch, when};
