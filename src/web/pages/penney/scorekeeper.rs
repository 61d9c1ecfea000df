//! The score, in the browser's storage.

use leptos::prelude::*;

use crate::games::penney::{Round, Score};
use crate::web::browser::{load, store};

const KEY: &str = "dicewright.penney";

/// Keeps the score on screen and the score in storage.
#[derive(Clone, Copy)]
pub struct Scorekeeper {
    /// The score on screen, which leaves out a round until its last flip has been shown.
    pub shown: RwSignal<Score>,
    /// The true score, which carries on here if it cannot be stored.
    actual: StoredValue<Score>,
    pub is_unsaved: RwSignal<bool>,
}

impl Scorekeeper {
    pub fn load() -> Self {
        let score = Score::read(&load(KEY).unwrap_or_default());
        Self {
            shown: RwSignal::new(score.clone()),
            actual: StoredValue::new(score),
            is_unsaved: RwSignal::new(false),
        }
    }

    pub fn has_earned_trick(self) -> bool {
        self.shown.read().has_earned_trick()
    }

    /// Counts a round at once, before any of it is shown.
    pub fn commit(self, round: Round) {
        self.change(|score| score.record(round));
    }

    /// Brings the score on screen up to date.
    pub fn reveal(self) {
        self.change(|score| score.unseen = false);
        self.shown.set(self.actual.get_value());
    }

    pub fn reset(self) {
        self.change(|score| *score = Score::default());
        self.reveal();
    }

    fn change(self, change: impl FnOnce(&mut Score)) {
        // Another tab may have played since the score was last read.
        let stored = load(KEY).filter(|_| !self.is_unsaved.get_untracked());
        let mut score = stored.map_or_else(|| self.actual.get_value(), |stored| Score::read(&stored));
        change(&mut score);
        self.is_unsaved.set(!store(KEY, &score.write()));
        self.actual.set_value(score);
    }
}
