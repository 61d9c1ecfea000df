//! The markup of sentences: `backticks` for code, **stars** for the figures that matter, and a
//! backslash before a character that is meant as itself.

use crate::prob::{Chance, Fraction, format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Code,
}

/// Makes a user's text safe to put in a sentence.
pub fn literal(text: &str) -> String {
    text.replace('\\', "\\\\").replace('*', "\\*").replace('`', "\\`")
}

pub fn spans(markup: &str) -> Vec<(Style, String)> {
    let mut spans = vec![(Style::Plain, String::new())];
    let mut characters = markup.chars().peekable();
    while let Some(character) = characters.next() {
        let last = spans.len() - 1;
        let style = spans[last].0;
        let toggled = |to| (if style == to { Style::Plain } else { to }, String::new());
        match character {
            '`' => spans.push(toggled(Style::Code)),
            '*' if style != Style::Code && characters.next_if_eq(&'*').is_some() => {
                spans.push(toggled(Style::Strong))
            }
            '\\' if style != Style::Code => spans[last].1.extend(characters.next()),
            _ => spans[last].1.push(character),
        }
    }
    spans
}

/// The words without their markup.
pub fn plain(markup: &str) -> String {
    spans(markup).into_iter().map(|(_, text)| text).collect()
}

/// Writes a chance like `58.3%`.
pub(super) fn percent(chance: &Fraction) -> String {
    Chance::from(chance).percent()
}

/// Writes a chance like `7/12 (58.3%)`, or as the percentage alone if the fraction would not help.
pub(super) fn odds(chance: &Fraction) -> String {
    match chance.to_string() {
        fraction if fraction.len() <= 15 && !chance.is_int() => format!("{fraction} ({})", percent(chance)),
        _ => percent(chance),
    }
}

/// Writes a chance to four figures, like `58.33%`.
pub(super) fn four_figures(chance: Chance) -> String {
    chance.percent_to(4)
}

/// Writes a number with its sign, like `+5` or `−2.5`.
pub(super) fn signed(number: &Fraction) -> String {
    let text = format::decimal(number);
    text.strip_prefix('-').map_or_else(|| format!("+{text}"), |size| format!("−{size}"))
}

/// Ascending numbers, with each run of them shortened: "10 to 14 and 25".
pub(super) fn runs(numbers: &[i64]) -> String {
    let run = |run: &[i64]| {
        if run.len() == 1 { run[0].to_string() } else { format!("{} to {}", run[0], run[run.len() - 1]) }
    };
    format::listed(&numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>(), "and")
}

/// A title as a name for a link or a file.
pub fn slug(title: &str) -> String {
    title
        .to_lowercase()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_comes_out_as_it_went_in() {
        let name = r"**a** `b` \ <i>";
        assert_eq!(
            spans(&format!("{} wins **5%**", literal(name)))[..2],
            [(Style::Plain, format!("{name} wins ")), (Style::Strong, "5%".to_owned())]
        );
        assert_eq!(plain("use `2**3`"), "use 2**3");
    }
}
