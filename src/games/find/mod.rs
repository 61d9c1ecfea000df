//! The mathematics of finding a roll: how near one curve is to another, new faces for blank dice, and tables.

pub(crate) mod faces;
mod ranking;
mod staircase;
mod table;

pub(crate) use ranking::{Scored, best};
pub(crate) use staircase::Staircase;
pub(crate) use table::{Lookup, handfuls};
