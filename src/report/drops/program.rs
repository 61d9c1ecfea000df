//! The program for a drop, and the questions that are put to it.

use std::rc::Rc;

use super::banner::Banner;
use crate::prob::format::grouped;
use crate::prob::{Chance, Fraction, Summary, Tail};
use crate::report::Reported;
use crate::report::counter::Counter;
use crate::report::written::{Question, Written};

/// A chance that is rounded down by no more than this is taken to have reached its mark.
const SLACK: f64 = 1e-11;

/// The pulls that it takes to get every copy.
pub(super) struct Wait {
    pub program: Written,
    pub mean: Fraction,
    /// With pity, the whole distribution is known. With none, it can run to millions of pulls, so the program is asked about
    /// one number of pulls at a time.
    pulls: Option<Rc<Summary>>,
}

impl Wait {
    pub fn of(banner: &Banner, counter: &mut Counter) -> Reported<Self> {
        let mut program = Written::titled("Pulls for a drop");
        program.number("copies", banner.copies, "Copies wanted", 1..=10);
        let rate = program.chance("rate", &banner.rate, "Drop rate");
        let featured = program.chance("featured", &banner.featured, "Wins that are featured");
        let (mean, pulls) = if banner.certain_pull().is_some() {
            let pulls = with_pity(&mut program, banner, &rate, &featured);
            let pulls = counter.odds(&pulls)?;
            (pulls.moments.mean.clone(), Some(pulls))
        } else {
            let wins = without_pity(&mut program, banner, &rate, &featured);
            (counter.mean(&wins)? / &banner.rate, None)
        };
        Ok(Self { program, mean, pulls })
    }

    /// Adds a line to the program for a number of pulls that the page tells of.
    pub fn mention(&mut self, pulls: i64) {
        self.program.ask(&format!("Within {} pulls", grouped(pulls)), format_args!("within({pulls})"));
    }

    pub fn within(&self, pulls: i64, counter: &mut Counter) -> Reported<Chance> {
        match &self.pulls {
            Some(all) => Ok(all.chance(Tail::AtMost, pulls)),
            None => counter.chance(&self.program.aside(format_args!("within({pulls})"))),
        }
    }

    /// The fewest pulls that give at least this chance, which is less than 1.
    pub fn pulls_for(&self, chance: f64, counter: &mut Counter) -> Reported<i64> {
        // By Markov's inequality, so many pulls are enough.
        let (mut too_few, mut enough) = (0, (self.mean.to_f64().value() / (1.0 - chance)) as i64 + 1);
        while enough - too_few > 1 {
            let middle = i64::midpoint(too_few, enough);
            if self.within(middle, counter)?.value() + SLACK >= chance {
                enough = middle
            } else {
                too_few = middle
            }
        }
        Ok(enough)
    }

    /// The most pulls that it can ever take, if there is a limit.
    pub fn worst(&self) -> Option<i64> {
        self.pulls.as_ref()?.reach.high()
    }
}

fn with_pity(program: &mut Written, banner: &Banner, rate: &str, featured: &str) -> Question {
    let mut is_win = format!("chance({rate})");
    if let Some((soft, step)) = &banner.soft {
        program.number("soft", *soft, "Soft pity from pull", 1..=200);
        let step = program.chance("step", step, "Rise on each pull");
        is_win = format!("chance({rate} + {step} * max(0, pull - soft + 1))");
    }
    if let Some(hard) = banner.hard {
        program.number("hard", hard, "Hard pity at pull", 1..=200);
        is_win = format!("pull >= hard or {is_win}");
    }
    program.number("pity", banner.pity, "Pulls since the last win", 0..=200);
    program.define(format_args!("def is_win(pull) = {is_win}"));
    if banner.has_guarantee {
        program.comment("These are the pulls to the next win, and to the next copy. `sure` is 1 if that win is guaranteed.");
        program.define("def win(since) = 1 + (if is_win(since + 1) then 0 else win(since + 1))");
        program.define(format_args!(
            "def copy(since, sure) = win(since) + (if sure or chance({featured}) then 0 else win(0))"
        ));
        program.define(format_args!(
            "def pulls = copy(pity, {}) + (copies - 1)d(copy(0, 0))",
            i64::from(banner.is_guaranteed)
        ));
    } else {
        program
            .comment("These are the pulls to the next copy, when so many have been made since the last win.");
        program.define(format_args!(
            "def copy(since) = 1 + (if not is_win(since + 1) then copy(since + 1) else if chance({featured}) then 0 else copy(0))"
        ));
        program.define("def pulls = copy(pity) + (copies - 1)d(copy(0))");
    }
    program.define("def within(most) = pulls <= most");
    program.ask("Pulls needed", "pulls")
}

/// Gives the question of how many wins are needed.
fn without_pity(program: &mut Written, banner: &Banner, rate: &str, featured: &str) -> Question {
    program.comment("The mean number of pulls is that of the wins needed, divided by the rate.");
    if banner.has_guarantee {
        let at_risk = if banner.is_guaranteed { "copies - 1" } else { "copies" };
        program.define(format_args!("def needed = copies + ({at_risk})d(not chance({featured}))"));
        program.define(format_args!("def within(most) = (most)d(chance({rate})) >= needed"));
    } else {
        program.define(format_args!("def needed = rolls_to_reach(copies, chance({featured}))"));
        program.define(format_args!("def within(most) = (most)d(chance({rate} * {featured})) >= copies"));
    }
    program.ask("Wins needed", "needed")
}
