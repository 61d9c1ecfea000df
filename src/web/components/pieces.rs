//! Dice, coins and cards, drawn in their own shapes.

use leptos::prelude::*;

use crate::report::Piece;

/// Its class, its outline and the edges within that, in a square of 40 units.
fn drawing(piece: Piece) -> (&'static str, &'static str, &'static str) {
    match piece {
        Piece::D4 => ("d4", "M20 2 39 36H1Z", ""),
        Piece::D6 => ("d6", "M10 3H30Q37 3 37 10V30Q37 37 30 37H10Q3 37 3 30V10Q3 3 10 3Z", ""),
        Piece::D8 => ("d8", "M20 1 38 20 20 39 2 20Z", "M20 1 32 27H8ZM2 20 8 27 20 39 32 27 38 20"),
        Piece::D10 => {
            ("d10", "M20 1 39 18V24L20 39 1 24V18Z", "M20 1 32 24 20 31 8 24ZM1 24H8M32 24H39M20 31V39")
        }
        Piece::D12 => (
            "d12",
            "M20 1 31 4.5 38 14V26L31 35.5 20 39 9 35.5 2 26V14L9 4.5Z",
            "M20 7 32.5 16 28 30.5H12L7.5 16ZM20 1V7M38 14 32.5 16M31 35.5 28 30.5M9 35.5 12 30.5M2 14 7.5 16",
        ),
        Piece::D20 => (
            "d20",
            "M20 1 37 10.5V29.5L20 39 3 29.5V10.5Z",
            "M20 6 33 29H7ZM20 1V6M3 10.5 20 6 37 10.5 33 29 20 39 7 29ZM3 29.5 7 29M37 29.5 33 29",
        ),
        Piece::Coin => (
            "round",
            "M20 2A18 18 0 1 1 20 38 18 18 0 1 1 20 2Z",
            "M20 6A14 14 0 1 1 20 34 14 14 0 1 1 20 6Z",
        ),
        Piece::Card => (
            "playing",
            "M10 1H30Q34 1 34 5V35Q34 39 30 39H10Q6 39 6 35V5Q6 1 10 1Z",
            "M11 4 13 7 11 10 9 7ZM29 30 31 33 29 36 27 33Z",
        ),
    }
}

/// A piece with what it shows. One that shows a long text is stretched to hold it.
#[component]
pub fn Shaped(piece: Piece, text: String) -> impl IntoView {
    let (class, outline, edges) = drawing(piece);
    view! {
        <span class=format!("piece {class}")>
            <svg viewBox="0 0 40 40" preserveAspectRatio="none" aria-hidden="true">
                <path class="outline" d=outline />
                <path class="edges" d=edges />
            </svg>
            <b>{text}</b>
        </span>
    }
}
