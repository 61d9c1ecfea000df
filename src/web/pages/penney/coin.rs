//! The coin itself, which is tossed anew for each flip.

use leptos::prelude::*;

use super::referee::Referee;
use crate::link::params::penney::FAST;

const CROWN: &str = "M28 62 24 36 38 48 50 28 62 48 76 36 72 62ZM28 66H72V72H28Z";
const STAR: &str =
    "M50 24 56 39 70 32 63 46 78 50 63 56 70 70 56 63 50 78 44 63 30 70 37 56 22 50 37 46 30 32 44 39Z";

/// A click on it does what the main button does. That button serves keys and screen readers, so this is hidden from those.
#[component]
pub fn BigCoin(referee: Referee) -> impl IntoView {
    let Referee { play, settings, .. } = referee;
    let latest = move || {
        play.read().as_ref().and_then(|play| Some((play.shown, *play.flips.get(play.shown.checked_sub(1)?)?)))
    };
    let side = |class: &'static str, emblem: &'static str| {
        view! {
            <svg class=class viewBox="0 0 100 100">
                <circle class="rim" cx="50" cy="50" r="48" />
                <circle class="beads" cx="50" cy="50" r="40" />
                <path d=emblem />
            </svg>
        }
    };
    view! {
        <div
            class="big-coin"
            class:ready=move || referee.is_ready() && play.read().is_none()
            class:fast=move || settings.read().get(FAST) == "1"
            aria-hidden="true"
            on:click=move |_| referee.advance()
        >
            // With a key, each flip gets a new element, and so is tossed from the start.
            <For each=move || [latest()] key=|flip| *flip let:flip>
                <div class:tossed=flip.is_some() class:shows-tails=flip.is_some_and(|(_, heads)| !heads)>
                    {side("obverse", CROWN)}
                    {side("reverse", STAR)}
                </div>
            </For>
        </div>
    }
}
