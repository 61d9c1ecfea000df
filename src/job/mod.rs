//! Requests and replies. The page sends them to the worker as JSON; the command line and the tests
//! run them directly.
//!
//! Every request carries its source, so that a new worker can answer it from nothing.

pub mod audit;
pub mod bench;
mod engine;
pub mod pages;
pub mod roll;

pub use engine::{Engine, LineRef};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::prob::Meter;

/// Identifies the source that a binary was built from. The page only talks to a worker with its own.
pub const BUILD: &str = match option_env!("DICEWRIGHT_BUILD") {
    Some(build) => build,
    None => "unnamed",
};

/// A reply, or a message that says why there is none.
pub type Served<T> = Result<T, String>;

/// The order in which waiting requests are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// On the way from a key to the picture.
    Picture,
    Detail,
    /// It can take long, so any other request may interrupt it.
    Background,
}

pub trait Job: Into<Request> {
    type Reply: Serialize + DeserializeOwned;

    fn priority(&self) -> Priority {
        Priority::Detail
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply>;
}

macro_rules! requests {
    ($($module:ident::$job:ident),* $(,)?) => {
        #[derive(Serialize, Deserialize)]
        pub enum Request {
            $($job($module::$job),)*
        }

        $(impl From<$module::$job> for Request {
            fn from(job: $module::$job) -> Self {
                Self::$job(job)
            }
        })*

        /// Answers a request in JSON with the JSON of its [`Served`] reply.
        pub fn serve(request: &str, engine: &mut Engine, meter: &Meter) -> String {
            let reply = match serde_json::from_str(request) {
                $(Ok(Request::$job(job)) => serde_json::to_string(&job.run(engine, meter)),)*
                Err(error) => serde_json::to_string(&Served::<()>::Err(format!("The request could not be read: {error}"))),
            };
            reply.expect("replies hold only types that JSON can carry")
        }
    };
}

requests![
    audit::ReadLog,
    pages::Topic,
    pages::BestReply,
    roll::Overview,
    roll::Elsewhere,
    roll::Curves,
    roll::Rows,
    roll::Target,
    roll::Nearest,
    roll::Contests,
    roll::TwoDice,
    roll::Throw,
    roll::Trials,
    roll::Estimating,
];
