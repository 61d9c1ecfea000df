//! A comment that makes a control of a value, as in `let bonus = 5  # Attack bonus, 0..20`.
//!
//! The text is the only state. A control knows where its value stands, and what to write there for whatever is typed.

use super::lines::{self, marks};
use super::scanner::{is_space, plain};
use super::statements;
use crate::notation::{Span, excerpt};
use crate::prob::parse;

/// A float holds so many digits exactly, of which a control's numbers can have [`MOST_PLACES`] after the point.
const MOST_DIGITS: usize = 15;
const MOST_PLACES: usize = 6;

/// A slider over no more percentage points than this moves in tenths.
const MOST_POINTS_IN_TENTHS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Control {
    /// The name that the line defines.
    pub name: String,
    pub label: String,
    pub kind: ControlKind,
    /// The value as it stands in the text, and its place there.
    pub value: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ControlKind {
    Number(Bounds),
    /// It is 1 or 0.
    YesNo,
    /// Each option as it is written: a name in quotes, or a number.
    Choice(Vec<String>),
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    pub least: f64,
    pub most: f64,
    /// The decimal places that a slider moves in. With none, and no percent sign, only whole numbers are taken.
    pub places: usize,
    pub is_percent: bool,
}

/// A number as it is written in a program.
struct Written {
    value: f64,
    places: usize,
    is_percent: bool,
}

impl Written {
    fn read(text: &str) -> Option<Self> {
        let text: String = text.chars().map(plain).filter(|c| *c != ' ').collect();
        let number = text.strip_suffix('%').unwrap_or(&text);
        let size = number.strip_prefix(['+', '-']).unwrap_or(number);
        let (whole, part) = size.split_once('.').unwrap_or((size, ""));
        let is_plain = whole.bytes().chain(part.bytes()).all(|byte| byte.is_ascii_digit())
            && whole.len() + part.len() <= MOST_DIGITS
            && part.len() <= MOST_PLACES;
        Some(Self {
            value: number.parse().ok().filter(|_| is_plain)?,
            places: part.len(),
            is_percent: number != text,
        })
    }
}

impl ControlKind {
    /// Reads the end of a comment, for a value. `None` is an ordinary comment, and an error says why one that looks like a
    /// control is none.
    pub(super) fn read(text: &str, value: &str) -> Option<Result<Self, String>> {
        let squeezed: String = text.chars().map(plain).filter(|c| *c != ' ').collect();
        let ends = |between: &str| {
            squeezed.split_once(between).map(|(least, most)| (Written::read(least), Written::read(most)))
        };
        Some(match (squeezed.as_str(), ends("..")) {
            ("dice", _) => Ok(Self::Dice),
            ("yes/no" | "no/yes", _) => match Written::read(value) {
                Some(_) => Ok(Self::YesNo),
                None => Err("A checkbox needs the value 1 or 0.".to_owned()),
            },
            ("y/n" | "n/y" | "on/off" | "true/false" | "checkbox", _) => {
                Err("A checkbox is written `yes/no`.".to_owned())
            }
            (_, Some((Some(least), Some(most)))) => Bounds::new(&least, &most, value).map(Self::Number),
            (_, Some((Some(_), None)))
                if squeezed.contains("...") && !squeezed.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                return None;
            }
            (_, Some((Some(_), None))) => {
                Err("A range needs a number at each end, as in `0..20`.".to_owned())
            }
            _ if ["to", "-"].into_iter().any(|between| matches!(ends(between), Some((Some(_), Some(_))))) => {
                Err("A range is written with two dots, as in `0..20`.".to_owned())
            }
            _ if marks(text).iter().any(|mark| mark.symbol == '|') => Self::choice(text, value),
            _ if text.rsplit_once(' ').is_some_and(|(_, last)| {
                last != "dice" && matches!(Self::read(last, value), Some(Ok(_)))
            }) =>
            {
                Err("Put a comma after the label, as in `# Bonus, 0..20`.".to_owned())
            }
            _ => return None,
        })
    }

    fn choice(text: &str, value: &str) -> Result<Self, String> {
        let bars = marks(text).into_iter().filter(|mark| mark.symbol == '|').map(|mark| mark.span);
        let mut start = 0;
        let option = |bar: Span| {
            text[std::mem::replace(&mut start, bar.end)..bar.start].trim_matches(is_space).to_owned()
        };
        let options: Vec<_> = bars.chain([Span::new(text.len(), text.len())]).map(option).collect();
        let all = || options.iter().map(String::as_str).chain([value]);
        if all().all(|option| quoted(option).is_some()) || all().all(|option| Written::read(option).is_some())
        {
            Ok(Self::Choice(options))
        } else {
            Err(r#"The value and the options of a choice must all be numbers, or all be in quotes, as in `"melee" | "ranged"`."#.to_owned())
        }
    }
}

impl Bounds {
    fn new(least: &Written, most: &Written, value: &str) -> Result<Self, String> {
        let value = Written::read(value)
            .ok_or("A slider needs a plain number as its value. For a roll, end the comment with `dice`.")?;
        if least.value >= most.value {
            return Err("A range goes from the lower number to the higher.".to_owned());
        }
        let is_percent = most.is_percent;
        if value.is_percent != is_percent || (least.is_percent && !is_percent) {
            return Err("The value and its range must both be percentages, or neither.".to_owned());
        }
        let tenths = usize::from(is_percent && most.value - least.value <= MOST_POINTS_IN_TENTHS);
        let places = value.places.max(least.places).max(most.places).max(tenths);
        Ok(Self { least: least.value, most: most.value, places, is_percent })
    }

    pub fn is_whole(self) -> bool {
        self.places == 0 && !self.is_percent
    }

    /// The distance between two positions of its slider.
    pub fn step(self) -> String {
        format!("{:.*}", self.places, 0.1f64.powi(self.places as i32))
    }

    fn sign(self) -> &'static str {
        if self.is_percent { "%" } else { "" }
    }

    fn in_words(self) -> String {
        format!("from {}{2} to {}{2}", self.least, self.most, self.sign())
    }

    /// A number keeps its decimal places, since they are what makes its slider move in fractions.
    fn written(self, typed: &str) -> Option<String> {
        let typed = typed.trim().strip_suffix('%').filter(|_| self.is_percent).unwrap_or(typed);
        let value = parse::fraction(typed)?.to_f64().value();
        let places = self.places..=if self.is_whole() { 0 } else { MOST_PLACES };
        let mut candidates = places.map(|places| format!("{value:.places$}{}", self.sign()));
        candidates.find(|text| Written::read(text).is_some_and(|written| written.value == value))
    }
}

impl Control {
    /// What to write in the text for what was typed or picked, or why there is nothing to write.
    pub fn value_for(&self, typed: &str) -> Result<String, String> {
        match &self.kind {
            ControlKind::Number(bounds) => bounds.written(typed).ok_or_else(|| {
                format!(
                    "Enter a {}number {}.",
                    if bounds.is_whole() { "whole " } else { "" },
                    bounds.in_words()
                )
            }),
            ControlKind::Dice => check_roll(typed).map(|()| typed.trim_matches(is_space).to_owned()),
            ControlKind::YesNo | ControlKind::Choice(_) => Ok(typed.to_owned()),
        }
    }

    /// A text with another value in this control's place.
    pub fn set_in(&self, text: &str, value: &str) -> String {
        [&text[..self.span.start], value, &text[self.span.end..]].concat()
    }

    /// Its value, if that is a number. A percentage is given without its sign.
    pub fn number(&self) -> Option<f64> {
        Written::read(&self.value).map(|written| written.value)
    }

    /// Its value as a visitor would say it.
    pub fn shown(&self) -> &str {
        match (&self.kind, self.number()) {
            (ControlKind::YesNo, Some(0.0)) => "no",
            (ControlKind::YesNo, Some(1.0)) => "yes",
            _ => option_name(&self.value),
        }
    }

    /// What is amiss with its value. One that is only out of range is used all the same.
    pub fn complaint(&self) -> Option<String> {
        let (value, number) = (excerpt(&self.value, 40), self.number());
        match &self.kind {
            ControlKind::Number(bounds)
                if number.is_some_and(|number| !(bounds.least..=bounds.most).contains(&number)) =>
            {
                Some(format!(
                    "{value} is outside the range, which is {}. It is used all the same.",
                    bounds.in_words()
                ))
            }
            ControlKind::YesNo if !matches!(number, Some(0.0 | 1.0)) => {
                Some(format!("{value} is neither 1 for yes nor 0 for no. It is used all the same."))
            }
            ControlKind::Choice(options)
                if !options.iter().any(|option| option_name(option) == self.shown()) =>
            {
                Some("The value is not one of the choices. It is used all the same.".to_owned())
            }
            _ => None,
        }
    }
}

/// An option of a choice without its quotes.
pub fn option_name(option: &str) -> &str {
    quoted(option).unwrap_or(option)
}

fn quoted(text: &str) -> Option<&str> {
    let is_quote = |c: char| plain(c) == '"';
    text.strip_prefix(is_quote)?.strip_suffix(is_quote).filter(|inside| !inside.contains(is_quote))
}

/// Only a whole roll is written into a program, since anything less could run on into the lines around it.
fn check_roll(typed: &str) -> Result<(), String> {
    let text = format!("def roll = {typed}");
    let is_apart = |symbol: char| matches!(symbol, '#' | ';' | '\n');
    if typed.trim_matches(is_space).is_empty() || marks(typed).iter().any(|mark| is_apart(mark.symbol)) {
        return Err("Enter one roll, such as `2d6 + 3`.".to_owned());
    }
    statements::statement(&text, Span::new(0, text.len()), &Default::default())?;
    let has_label = lines::split(&text).iter().any(|line| line.label.is_some());
    if has_label { Err("Enter the roll without a label.".to_owned()) } else { Ok(()) }
}
