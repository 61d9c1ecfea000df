//! The pages that draw themselves. Every other page is a report.

mod audit;
mod guide;
mod penney;
mod roll;

use super::address::use_link;
use super::report::Live;
use super::ui::View;
use crate::link::Route;

pub struct About {
    pub title: &'static str,
    /// What a visitor comes to the page to find out.
    pub question: &'static str,
}

pub fn about(route: Route) -> About {
    let (title, question) = match route {
        Route::Roll => ("Dice calculator", "What are my odds?"),
        Route::Advantage => ("Advantage and disadvantage", "Advantage or +5?"),
        Route::Exploding => ("Exploding dice", "What if it explodes?"),
        Route::Penney => ("The coin game", "Can I win the toss?"),
        Route::Duel => ("Non-transitive dice", "Which die is best?"),
        Route::Growth => ("Level-up rolls", "How rare is my roll?"),
        Route::Streaks => ("Streaks and decks", "Why this streak?"),
        Route::Audit => ("Test your log", "Is it rigged?"),
        Route::Guide => ("Guide and recipes", "Guide"),
    };
    About { title, question }
}

pub fn view(route: Route) -> View {
    match route {
        Route::Roll => roll::calculator(),
        Route::Penney => penney::coin_game(),
        Route::Audit => audit::log_tester(),
        Route::Guide => guide::guide(),
        _ => Live::page(use_link()).view(View::default()),
    }
}
