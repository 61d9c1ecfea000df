//! The score, in the browser's storage.

use crate::games::penney::{Round, Score};
use crate::web::browser::{load, store};
use crate::web::ui::{State, Stored, untracked};

const KEY: &str = "dicewright.penney";

#[derive(Clone, Copy)]
pub struct Record {
    /// The score on screen, which leaves out a round until its last flip has been shown.
    pub shown: State<Score>,
    /// The true score, which carries on here if it cannot be stored.
    actual: Stored<Score>,
    pub is_unsaved: State<bool>,
}

impl Record {
    pub fn load() -> Self {
        let score = Score::read(&load(KEY).unwrap_or_default());
        Self { shown: State::new(score.clone()), actual: Stored::new(score), is_unsaved: State::new(false) }
    }

    pub fn has_earned_trick(self) -> bool {
        self.shown.read().has_earned_trick()
    }

    /// Counts a round at once, before any of it is shown.
    pub fn commit(self, round: Round) {
        self.change(&|score| score.record(round));
    }

    /// Brings the score on screen up to date.
    pub fn reveal(self) {
        self.change(&|score| score.unseen = false);
        self.shown.set(self.actual.get());
    }

    pub fn reset(self) {
        self.change(&|score| *score = Score::default());
        self.reveal();
    }

    fn change(self, change: &dyn Fn(&mut Score)) {
        // Another tab may have played since.
        let stored = load(KEY).filter(|_| !untracked(|| self.is_unsaved.get()));
        let mut score = stored.map_or_else(|| self.actual.get(), |stored| Score::read(&stored));
        change(&mut score);
        self.is_unsaved.set(!store(KEY, &score.write()));
        self.actual.replace(score);
    }
}
