//! Foundry's "Export Chat Log". A message starts with `[3/4/2025, 8:00:00 PM] Name`, and each of its rolls is a line such
//! as `1d20 + 5 = 8 + 5 = 13`, where a term of dice is shown as its total.

use super::{Chat, Snag, dice_term};

const TOTALS: &str = "terms such as 2d6 or 2d20kh, of which Foundry exports only the total";

pub(super) fn recognises(sample: &[String]) -> bool {
    sample.iter().skip_while(|line| speaker(line).is_none()).any(|line| roll(line).is_some())
}

pub(super) fn read(lines: impl Iterator<Item = Result<String, Snag>>, chat: &mut Chat) -> Result<(), Snag> {
    let mut name = String::new();
    for line in lines {
        let line = line?;
        if let Some(speaker) = speaker(&line) {
            speaker.clone_into(&mut name);
        } else if let Some((formula, shown)) = roll(&line) {
            take(&name, &terms(formula), &terms(shown), chat);
        }
    }
    Ok(())
}

/// The name after a date and a time, which are written as the exporter's language has them.
fn speaker(line: &str) -> Option<&str> {
    let (stamp, name) = line.trim_start().strip_prefix('[')?.split_once(']')?;
    let numbers = stamp.split(|c: char| !c.is_numeric()).filter(|number| !number.is_empty());
    (stamp.len() < 60 && numbers.count() >= 5).then_some(name)
}

/// The formula of a roll of dice, and the same with a number for each term.
fn roll(line: &str) -> Option<(&str, &str)> {
    let (rest, total) = line.rsplit_once(" = ")?;
    let (formula, shown) = rest.rsplit_once(" = ")?;
    (total.trim().parse::<f64>().is_ok() && has_dice(formula)).then_some((formula, shown))
}

fn has_dice(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| dice_term(word).is_some())
}

/// What lies between the operators that are outside all brackets.
fn terms(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_operator = |c: char| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        depth == 0 && "+-*/%".contains(c)
    };
    text.split(is_operator).map(str::trim).filter(|term| !term.is_empty()).collect()
}

fn take(name: &str, formula: &[&str], shown: &[&str], chat: &mut Chat) {
    if formula.len() != shown.len() {
        return chat.skipped.add("rolls whose figures do not match their formula", 1);
    }
    for (term, total) in formula.iter().zip(shown) {
        // A label follows its term in square brackets, as in `1d6[fire]`.
        let term = term.split('[').next().unwrap_or_default().trim();
        match dice_term(term) {
            Some((1, sides, "")) => chat.roll(name, sides, total.parse().ok()),
            _ if has_dice(term) => chat.skipped.add(TOTALS, 1),
            _ => {}
        }
    }
}
