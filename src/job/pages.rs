//! What the pages other than the calculator ask for.

use serde::{Deserialize, Serialize};

use super::{Engine, Job, Priority, Served};
use crate::games::penney::{Coin, Pattern, best_reply};
use crate::prob::Meter;
use crate::report::Report;
pub use crate::report::Topic;

impl Job for Topic {
    type Reply = Report;

    fn priority(&self) -> Priority {
        if self.is_slow() { Priority::Background } else { Priority::Detail }
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Report> {
        self.report(&mut engine.solver, meter).map_err(|failure| failure.0)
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
