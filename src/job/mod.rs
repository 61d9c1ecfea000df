//! Requests and replies. The page sends them to the worker in the compact form of `postcard`; the command line and the tests
//! run them directly.
//!
//! Every request carries its source, so that a new worker can answer it from nothing.

pub mod audit;
pub mod bench;
mod engine;
pub mod pages;
pub mod roll;

pub use engine::{Engine, LineRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::roll::{AboutLine, AboutLines};
use crate::prob::Meter;

/// A reply, or a message that says why there is none.
pub type Served<T> = Result<T, String>;

/// The order in which waiting requests are served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// On the way from a key to the picture.
    Picture,
    Detail,
    /// It can take long, so any other request runs beside it, or else interrupts it.
    Background,
}

/// A request, with the type of its reply and the work that leads from one to the other.
pub trait Job: Listed + Serialize + DeserializeOwned {
    type Reply: Serialize + DeserializeOwned;

    fn priority(&self) -> Priority {
        Priority::Detail
    }

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply>;
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

/// The bytes that [`serve`] takes: the number of the job, and then the job itself.
pub fn request<J: Job>(job: &J) -> Vec<u8> {
    encode(&(J::KIND, job))
}

/// Reads the bytes that [`serve`] gave for a job of this type.
pub fn decode<J: Job>(reply: &[u8]) -> Served<J::Reply> {
    postcard::from_bytes(reply).unwrap_or_else(|_| Err("The answer could not be read.".to_owned()))
}

fn reply_to<J: Job>(job: &[u8], engine: &mut Engine, meter: &Meter) -> Vec<u8> {
    let job = postcard::from_bytes::<J>(job).map_err(|_| "The request could not be read.".to_owned());
    encode(&job.and_then(|job| job.run(engine, meter)))
}

/// A job that [`serve`] knows.
pub trait Listed {
    /// The number that its requests start with.
    const KIND: u8;
}

/// Numbers the jobs and writes [`serve`]. A number that is used twice is an unreachable pattern.
macro_rules! jobs {
    ($($number:literal => $job:ty),* $(,)?) => {
        $(impl Listed for $job {
            const KIND: u8 = $number;
        })*

        /// Answers a [`request`] with its encoded [`Served`] reply.
        pub fn serve(request: &[u8], engine: &mut Engine, meter: &Meter) -> Vec<u8> {
            match request {
                $([$number, job @ ..] => reply_to::<$job>(job, engine, meter),)*
                _ => encode(&Served::<()>::Err("There is no such job.".to_owned())),
            }
        }
    };
}

jobs! {
    0 => audit::ReadLog,
    1 => pages::Topic,
    2 => pages::BestReply,
    3 => roll::Overview,
    4 => roll::Elsewhere,
    5 => roll::Curves,
    6 => roll::Rows,
    7 => roll::EveryRow,
    8 => roll::Target,
    9 => roll::Nearest,
    10 => roll::Contests,
    11 => roll::TwoDice,
    12 => roll::Throw,
    13 => roll::Trials,
    14 => roll::Estimating,
    15 => AboutLines<roll::Curves>,
    16 => AboutLines<roll::Target>,
    17 => AboutLines<roll::Nearest>,
    18 => AboutLines<roll::Contests>,
    19 => AboutLines<roll::TwoDice>,
    20 => AboutLines<roll::Throw>,
    21 => AboutLine<roll::Rows>,
    22 => AboutLine<roll::EveryRow>,
    23 => AboutLine<roll::Trials>,
    24 => audit::ExamineLog,
    25 => AboutLines<roll::Play>,
    26 => roll::Methods,
    27 => roll::Explain,
    28 => roll::Advise,
    29 => roll::Situations,
    30 => roll::StrategyFile,
    31 => roll::Glance,
    32 => roll::WorkOut,
    33 => roll::GlanceAndChart,
    34 => roll::RowsToPlaces,
    35 => AboutLines<roll::Compare>,
    36 => roll::ComparisonFile,
    37 => roll::Mend,
}
