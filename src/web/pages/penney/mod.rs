//! The coin game.

mod board;
mod game;
mod record;

use leptos::prelude::*;

use self::game::Game;
use crate::link::Settings;
use crate::report::Topic;
use crate::web::address::use_link;
use crate::web::report::{Live, ReportView};

#[component]
pub fn CoinGame() -> impl IntoView {
    let settings = use_link::<Settings>();
    let game = Game::new(settings);
    // A shared round shows that round and nothing else, whoever opens it.
    let shows_trick =
        Memo::new(move |_| game.record.shown.with(|score| score.has_earned_trick()) && !game.is_replay());
    let trick = move || {
        let live = Live::new(settings, move || {
            let score = game.record.shown.get();
            let round = game.latest.get().or(score.last);
            Some(Topic::Trick(settings.get(), score, round))
        });
        view! { <section id="trick" aria-label="The trick"><ReportView live /></section> }
    };
    view! {
        <board::Board game />
        {move || shows_trick.get().then(trick)}
    }
}
