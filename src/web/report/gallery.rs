//! The shelves of the gallery.

use leptos::prelude::*;

use crate::chart::SERIES;
use crate::report::{Shelf, Tile};
use crate::web::components::Shaped;

#[component]
pub(super) fn Gallery(shelves: Memo<Vec<Shelf>>) -> impl IntoView {
    let tile = |Tile { title, blurb, pieces, fragment }| {
        let pieces = pieces.into_iter().map(|(piece, text)| view! { <Shaped piece text /> }).collect_view();
        view! {
            <li>
                <a href=fragment>
                    <span class="emblem" aria-hidden="true">{pieces}</span>
                    <h3>{title}</h3>
                    <p>{blurb}</p>
                </a>
            </li>
        }
    };
    let shelf = move |(place, Shelf { title, tiles })| {
        view! {
            <section class=format!("shelf ink-{}", place % SERIES)>
                <h2>{title}</h2>
                <ul>{tiles.into_iter().map(tile).collect_view()}</ul>
            </section>
        }
    };
    view! { <div class="gallery">{move || shelves.get().into_iter().enumerate().map(shelf).collect_view()}</div> }
}
