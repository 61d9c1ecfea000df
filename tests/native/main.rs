//! Every test that needs no browser, in one binary so that it links once.

mod anydice;
mod arithmetic;
mod audit;
mod cases;
mod charts;
mod command;
mod duel;
mod estimates;
mod explosions;
mod growth;
mod guide;
mod imports;
mod jobs;
mod links;
mod logs;
mod messages;
mod pages;
mod penney;
mod programs;
mod reading;
mod robustness;
mod roller;
mod streaks;
mod support;
mod tabletops;
