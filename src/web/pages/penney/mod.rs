//! The coin game.

mod board;
mod game;
mod record;

use self::game::Game;
use crate::link::Settings;
use crate::report::Topic;
use crate::web::address::use_link;
use crate::web::report::Live;
use crate::web::ui::{View, el, when};

pub fn coin_game() -> View {
    let settings = use_link::<Settings>();
    let game = Game::new(settings);
    // A shared round shows that round and nothing else, whoever opens it.
    let shows_trick = move || game.record.has_earned_trick() && !game.is_replay();
    let topic = move || {
        let score = game.record.shown.get();
        let round = game.latest.get().or(score.last);
        Some(Topic::Trick(settings.get(), score, round))
    };
    let trick = move || {
        let report = Live::new(settings, topic).view(View::default());
        el("section").attr("id", "trick").attr("aria-label", "The trick").child(report)
    };
    board::board(game).then(when(shows_trick, trick))
}
