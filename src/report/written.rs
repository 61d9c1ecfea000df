//! The program that a form writes.
//!
//! A page that is built on this has no probability code of its own, so "Open as a program" always gives its figures.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Block;
use crate::notation::excerpt;
use crate::prob::Fraction;

/// A name that the visitor has typed is cut to this many characters.
const LONGEST_NAME: usize = 30;

#[derive(Clone)]
pub(super) struct Written {
    text: String,
    /// The text without its comments and its questions.
    definitions: String,
}

/// A line of the program that has a result, or a result for each step of a sweep, after the definitions above it.
#[derive(Clone)]
pub(super) struct Question(pub String);

impl Written {
    pub fn titled(title: &str) -> Self {
        Self { text: format!("## {title}\n"), definitions: String::new() }
    }

    pub fn heading(&mut self, heading: &str) {
        self.text += &format!("\n## {}\n", plain_name(heading));
    }

    pub fn comment(&mut self, comment: &str) {
        self.text += &format!("# {comment}\n");
    }

    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    /// Adds a `let` or a `def`.
    pub fn define(&mut self, definition: impl Display) {
        self.text += &format!("{definition}\n");
        self.definitions += &format!("{definition}\n");
    }

    /// Adds a number that has a slider in the calculator.
    pub fn number(&mut self, name: &str, value: i64, label: &str, range: RangeInclusive<i64>) {
        let (least, most) = (value.min(*range.start()), value.max(*range.end()));
        self.define(format_args!("let {name} = {value}  # {label}, {least}..{most}"));
    }

    /// Names a chance, and gives what to write for it inside `chance(…)`. Only a percentage can have a name, since a
    /// division elsewhere would be rounded down.
    pub fn chance(&mut self, name: &str, chance: &Fraction, label: &str) -> String {
        let percent = chance * Fraction::from(100);
        let millionths = &percent * Fraction::from(1_000_000);
        if !millionths.is_int() {
            return chance.to_string();
        }
        self.define(format_args!("let {name} = {}%  # {label}, 0%..100%", percent.to_f64().value()));
        name.to_owned()
    }

    pub fn ask(&mut self, label: &str, roll: impl Display) -> Question {
        self.text += &format!("{label}: {roll}\n");
        self.aside(roll)
    }

    /// A question that is not in the program's text, such as one of the many that a search asks.
    pub fn aside(&self, roll: impl Display) -> Question {
        Question(format!("{}{roll}", self.definitions))
    }

    /// Writes a part whose definitions nothing after it uses, so that later questions are quicker to read.
    pub fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.definitions.len();
        let written = write(self);
        self.definitions.truncate(before);
        written
    }

    pub fn link(&self, text: &str) -> Block {
        Block::calculator(text, self.text.trim_end())
    }
}

/// What can stand in a label, a heading or a symbol of a name that the visitor has typed.
pub(super) fn plain_name(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric() && !"-’".contains(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The name that the visitor has typed, or else the usual one.
pub(super) fn name_or(typed: &str, usual: impl Display) -> String {
    if typed.is_empty() { usual.to_string() } else { excerpt(typed, LONGEST_NAME) }
}
