//! What each page is called.

use crate::link::Route;

#[non_exhaustive]
pub struct About {
    pub title: &'static str,
    /// Its name in the menu.
    pub name: &'static str,
}

pub fn about(route: Route) -> About {
    let (title, name) = match route {
        Route::Roll => ("Dice calculator", "Calculator"),
        Route::Games => ("Games and questions", "All games"),
        Route::Penney => ("The coin game", "Coin game"),
        Route::Guide => ("Guide and recipes", "Guide"),
        Route::Advantage => ("Advantage and disadvantage", "D&D advantage"),
        Route::Exploding => ("Exploding dice", "Exploding dice"),
        Route::Duel => ("Non-transitive dice", "Non-transitive dice"),
        Route::Growth => ("Level-up rolls", "RotMG level-ups"),
        Route::Streaks => ("Streaks and decks", "Miss streaks"),
        Route::Audit => ("Test your log", "Are my dice cursed?"),
        Route::Attack => ("D&D and Pathfinder attacks", "D&D attacks"),
        Route::Wargame => ("Warhammer 40,000 attacks", "Warhammer"),
        Route::Drops => ("Drops and pity", "Drops"),
        Route::Cards => ("Cards and mulligans", "Cards"),
        Route::Symbols => ("Symbol dice", "Symbol dice"),
        Route::Find => ("Find me a roll", "Find a roll"),
    };
    About { title, name }
}

/// The pages that the menu puts first, and those on one subject each, which it puts below them.
pub const MAIN_PAGES: [Route; 4] = [Route::Roll, Route::Games, Route::Penney, Route::Guide];
pub const SUBJECT_PAGES: &[Route] =
    &[Route::Advantage, Route::Exploding, Route::Duel, Route::Growth, Route::Streaks, Route::Audit];

/// The pages that are forms, and write a program.
pub const FORM_PAGES: &[Route] =
    &[Route::Attack, Route::Wargame, Route::Drops, Route::Cards, Route::Symbols, Route::Find];
