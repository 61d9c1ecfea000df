//! The player's record, as it is stored between visits. `docs/links.md` gives the format.

use serde::{Deserialize, Serialize};

use super::Round;

pub const WINS_TO_REVEAL: u32 = 10;
pub const LOSSES_TO_REVEAL: u32 = 20;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    version: u32,
    pub wins: u32,
    pub losses: u32,
    /// How often each three-flip pattern was picked, from HHH to TTT.
    pub picks: [u32; 8],
    pub last: Option<Round>,
    /// Whether the last round was scored, but left before its end was shown.
    pub unseen: bool,
}

impl Default for Score {
    fn default() -> Self {
        Self { version: VERSION, wins: 0, losses: 0, picks: [0; 8], last: None, unseen: false }
    }
}

impl Score {
    /// A score that is damaged, or does not add up, is a new game.
    pub fn read(stored: &str) -> Self {
        let is_sound = |score: &Self| {
            let picks: u64 = score.picks.iter().map(|count| u64::from(*count)).sum();
            let has_last = score.last.is_some_and(|round| round.player.len() == 3);
            score.version == VERSION && picks == score.rounds() && has_last == (picks > 0)
        };
        serde_json::from_str(stored).ok().filter(is_sound).unwrap_or_default()
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Scores a round of three flips before it is shown, so that leaving cannot dodge a loss.
    pub fn record(&mut self, round: Round) {
        let tally = if round.player_wins() { &mut self.wins } else { &mut self.losses };
        *tally = tally.saturating_add(1);
        self.picks[round.player.index()] = self.picks[round.player.index()].saturating_add(1);
        (self.last, self.unseen) = (Some(round), true);
    }

    pub fn rounds(&self) -> u64 {
        u64::from(self.wins) + u64::from(self.losses)
    }

    pub fn has_earned_trick(&self) -> bool {
        self.wins >= WINS_TO_REVEAL || self.losses >= LOSSES_TO_REVEAL
    }
}
