//! Penney's game: two players each name a run of flips, and the first run to come up wins.

mod odds;
mod pattern;
mod round;
mod score;

pub use odds::{best_reply, chance_first, cycle, mean_wait};
pub use pattern::{Coin, Pattern};
pub use round::Round;
pub use score::{LOSSES_TO_REVEAL, Score, WINS_TO_REVEAL};
