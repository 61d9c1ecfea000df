//! Taking a part off the page without a race.

use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;

/// Goes inside a `Show`, a `For` or a closure whose contents make signals or memos of their own.
///
/// When Leptos removes a view it disposes of the view's signals at once, but drops the effects nested in it one
/// level at a time. An effect that was already due can run in between, and panics when it reads one of those
/// signals. This stops all the effects first.
#[component]
pub fn Removable(children: Children) -> impl IntoView {
    // An owner lets go of its children before it calls `on_cleanup`, so the contents belong to its parent.
    let parent =
        Owner::current().and_then(|owner| owner.parent()).expect("a removable part is inside a view");
    let owner = parent.child();
    let contents = OwnedView::new_with_owner(owner.with(children), owner.clone());
    on_cleanup(move || {
        owner.pause();
        owner.cleanup();
    });
    contents
}
