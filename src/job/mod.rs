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

use crate::prob::Meter;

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

pub fn request<J: Job>(job: &J) -> Vec<u8> {
    encode(&(J::KIND, job))
}

pub fn decode<J: Job>(reply: &[u8]) -> Served<J::Reply> {
    postcard::from_bytes(reply).unwrap_or_else(|_| Err("The answer could not be read.".to_owned()))
}

const UNREADABLE: &str = "The request could not be read.";

fn reply_to<J: Job>(job: &[u8], engine: &mut Engine, meter: &Meter) -> Vec<u8> {
    let job = postcard::from_bytes::<J>(job).map_err(|_| UNREADABLE.to_owned());
    encode(&job.and_then(|job| job.run(engine, meter)))
}

/// A job that [`serve`] knows.
pub trait Listed {
    const KIND: u8;
}

macro_rules! requests {
    ($($module:ident::$job:ident),* $(,)?) => {
        enum Kind {
            $($job,)*
        }

        $(impl Listed for $module::$job {
            const KIND: u8 = Kind::$job as u8;
        })*

        /// Answers a [`request`] with its encoded [`Served`] reply.
        pub fn serve(request: &[u8], engine: &mut Engine, meter: &Meter) -> Vec<u8> {
            match request {
                $([$module::$job::KIND, job @ ..] => reply_to::<$module::$job>(job, engine, meter),)*
                _ => encode(&Served::<()>::Err(UNREADABLE.to_owned())),
            }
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
    roll::EveryRow,
    roll::Target,
    roll::Nearest,
    roll::Contests,
    roll::TwoDice,
    roll::Throw,
    roll::Trials,
    roll::Estimating,
];
