//! Dicewright: exact dice odds.
//!
//! ```
//! use dicewright::{eval, notation, prob::Meter};
//!
//! let program = notation::parse("4d6kh3").unwrap();
//! let roll = eval::plan(&program, "4d6kh3").unwrap().remove(0).roll.unwrap();
//! let odds = eval::evaluate(&roll, &Meter::silent()).unwrap();
//! assert_eq!(odds.distribution.tally().weight_of(&18).to_string(), "21");
//! assert_eq!(odds.distribution.denominator().to_string(), "1296");
//! ```
//!
//! Imports point one way: `web` → `job` → `report` → `chart`, `link` → `eval`, `games` → `notation` → `prob`.

pub mod chart;
#[cfg(feature = "cli")]
pub mod cli;
mod compat;
pub mod eval;
pub mod games;
pub mod job;
pub mod link;
pub mod logs;
pub mod notation;
pub mod prob;
pub mod report;
#[cfg(feature = "app")]
pub mod web;
#[cfg(feature = "worker")]
#[doc(hidden)]
pub mod worker;
