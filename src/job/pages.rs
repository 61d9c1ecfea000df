//! What the pages other than the calculator ask for.

use serde::{Deserialize, Serialize};

use super::{Engine, Job, Served};
use crate::games::penney::{Coin, Pattern, best_reply};
use crate::prob::Meter;
use crate::report::Report;
pub use crate::report::Topic;

impl Job for Topic {
    type Reply = Report;

    fn is_background(&self) -> bool {
        self.is_slow()
    }

    fn run(self, _: &mut Engine, meter: &Meter) -> Served<Report> {
        self.report(meter).map_err(|failure| failure.0)
    }
}

/// The computer's pick in free play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestReply {
    pub pick: Pattern,
    pub coin: Coin,
}

impl Job for BestReply {
    type Reply = Pattern;

    fn run(self, _: &mut Engine, _: &Meter) -> Served<Pattern> {
        Ok(best_reply(self.pick, self.coin).0)
    }
}
