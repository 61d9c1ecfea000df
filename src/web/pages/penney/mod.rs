//! The coin game.

mod board;
mod coin;
mod referee;
mod scorekeeper;

use leptos::prelude::*;

use self::board::Board;
use self::referee::Referee;
use crate::report::board::{damaged_round, herald};
use crate::report::{Piece, Topic};
use crate::web::address::use_link;
use crate::web::components::{Removable, Shaped};
use crate::web::report::{LiveReport, ReportView};

#[component]
pub fn CoinGame() -> impl IntoView {
    let referee = Referee::new(use_link());
    // A shared round shows that round and nothing else, whoever opens it.
    let shows_trick = move || referee.score.has_earned_trick() && !referee.is_replay();
    let damage = move || referee.settings.with(damaged_round);
    view! {
        {move || damage().map(|text| view! { <p class="notice" role="alert">{text}</p> })}
        <Board referee />
        <Show when=shows_trick>
            <Removable><Trick referee /></Removable>
        </Show>
    }
}

/// The report that explains why the computer wins.
#[component]
fn Trick(referee: Referee) -> impl IntoView {
    let report = LiveReport::new(referee.settings, move || {
        let score = referee.score.shown.get();
        let round = referee.latest.get().or(score.last);
        Some(Topic::Trick(referee.settings.get(), score, round))
    });
    let words = move || referee.score.shown.with(herald);
    let coins =
        "THH".chars().map(|flip| view! { <Shaped piece=Piece::Coin text=flip.to_string() /> }).collect_view();
    view! {
        <section id="trick" aria-label="The trick">
            <header class="herald">
                <p aria-hidden="true">{coins}</p>
                <h2>{move || words().0}</h2>
                <p>{move || words().1}</p>
            </header>
            <ReportView report />
        </section>
    }
}
