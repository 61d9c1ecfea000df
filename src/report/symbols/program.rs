//! The program for a pool of dice with symbols.
//!
//! Each die is first turned into a tuple of *tallies*, and the tuples are added. A tally is the count of a symbol, less that of
//! whatever cancels it first. A question has only the tallies that it needs, so the pool has few outcomes.

use super::pool::Pool;
use super::reading::{Cancelling, Condition};
use crate::report::written::{Question, Written, plain_name};

pub(super) struct Writer<'a> {
    pool: &'a Pool,
    pub program: Written,
    /// The lists of tallies for which a throw has been defined.
    throws: Vec<Vec<&'a str>>,
}

impl<'a> Writer<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        let mut program = Written::titled("Dice with symbols");
        for ((die, count), number) in pool.dice.iter().zip(1..) {
            let faces: Vec<_> = die.faces.iter().map(|face| format!("\"{}\"", face.join("+"))).collect();
            program.number(
                &format!("dice_{number}"),
                *count,
                &format!("Dice for {}", plain_name(&die.name)),
                0..=8,
            );
            program.define(format_args!("def die_{number} = d{{{}}}", faces.join(", ")));
        }
        Self { pool, program, throws: Vec::new() }
    }

    fn rule_of(&self, symbol: &str) -> Option<&'a Cancelling> {
        self.pool
            .cancellings
            .iter()
            .find(|rule| rule.canceller == symbol || rule.victims.iter().any(|own| own == symbol))
    }

    /// The symbols whose tallies decide how many of this one are left.
    fn tallies_for(&self, symbol: &'a str) -> Vec<&'a str> {
        let Some(Cancelling { victims, .. }) = self.rule_of(symbol) else { return vec![symbol] };
        let last = victims.iter().position(|victim| victim == symbol).unwrap_or(victims.len() - 1);
        victims[..=last].iter().map(String::as_str).collect()
    }

    /// Each tally once: first those of some symbols, and then those of every other.
    pub fn tallies_from(&self, first: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        self.tallies(first.chain(self.pool.symbols.iter().map(String::as_str)))
    }

    fn tallies(&self, symbols: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let all: indexmap::IndexSet<_> = symbols.flat_map(|symbol| self.tallies_for(symbol)).collect();
        all.into_iter().collect()
    }

    /// The symbol that is taken from a tally.
    pub fn taken_from(&self, tally: &str) -> Option<&'a str> {
        self.rule_of(tally).filter(|rule| rule.victims[0] == tally).map(|rule| rule.canceller.as_str())
    }

    /// The name of a tally in the program. A symbol may be any word, so it is not used as it is.
    fn name(&self, tally: &str) -> String {
        match tally.bytes().all(|letter| letter.is_ascii_alphabetic()) {
            true => format!("net_{tally}"),
            false => {
                format!("net_{}", self.pool.symbols.iter().position(|own| own == tally).unwrap_or(0) + 1)
            }
        }
    }

    /// A throw of the pool, perhaps with one more die of a kind, as a tuple of tallies or as the only one.
    fn throw(&mut self, tallies: &[&'a str], one_more: Option<usize>) -> String {
        let known = self.throws.iter().position(|known| known == tallies);
        let number = known.unwrap_or(self.throws.len()) + 1;
        if known.is_none() {
            self.throws.push(tallies.to_vec());
            let count = |tally: &str| match self.taken_from(tally) {
                Some(canceller) => format!("count(die, \"{tally}\") - count(die, \"{canceller}\")"),
                None => format!("count(die, \"{tally}\")"),
            };
            let parts: Vec<_> =
                tallies.iter().map(|tally| format!("{}: {}", self.name(tally), count(tally))).collect();
            let tally = if let [only] = tallies { count(only) } else { format!("({})", parts.join(",\n  ")) };
            let kinds: Vec<_> = (1..=self.pool.dice.len())
                .map(|kind| format!("(dice_{kind})d(tally_{number}(die_{kind}))"))
                .collect();
            self.program.gap();
            self.program.define(format_args!("def tally_{number}(die) = {tally}"));
            self.program.define(format_args!("def throw_{number} = {}", kinds.join(" +\n  ")));
        }
        match one_more {
            Some(kind) => format!("throw_{number} + tally_{number}(die_{})", kind + 1),
            None => format!("throw_{number}"),
        }
    }

    /// How many of a symbol are left, in terms of the tallies.
    fn left(&self, symbol: &'a str) -> String {
        let names: Vec<_> = self.tallies_for(symbol).into_iter().map(|tally| self.name(tally)).collect();
        match (self.rule_of(symbol), names.split_last()) {
            (Some(rule), _) if rule.canceller == symbol => format!("max(0, -({}))", names.join(" + ")),
            (Some(_), Some((own, []))) => format!("max(0, {own})"),
            (Some(_), Some((own, earlier))) => format!("max(0, {own} + min(0, {}))", earlier.join(" + ")),
            _ => names.concat(),
        }
    }

    /// Asks for the chance that all of some conditions hold, perhaps with one more die of a kind.
    pub fn ask(&mut self, label: &str, conditions: &'a [Condition], one_more: Option<usize>) -> Question {
        let tallies =
            self.tallies(conditions.iter().flat_map(|condition| &condition.symbols).map(String::as_str));
        let names = tallies.iter().map(|tally| self.name(tally)).collect::<Vec<_>>().join(", ");
        let names = if tallies.len() > 1 { format!("({names})") } else { names };
        let test = |Condition { symbols, comparison, count, .. }: &'a Condition| {
            let left: Vec<_> = symbols.iter().map(|symbol| self.left(symbol)).collect();
            format!("{} {comparison} {count}", left.join(" + "))
        };
        let tests = conditions.iter().map(test).collect::<Vec<_>>().join(" and ");
        let throw = self.throw(&tallies, one_more);
        self.program.ask(label, format_args!("let {names} = {throw} in {tests}"))
    }

    pub fn ask_jointly(&mut self, tallies: &[&'a str]) -> Question {
        let throw = self.throw(tallies, None);
        self.program.ask("After cancelling", throw)
    }
}
