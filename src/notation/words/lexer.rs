//! The words, numbers and dice of a phrase.

use super::vocabulary;
use crate::notation::Span;
use crate::notation::characters::untypeset;

const SYMBOLS: [&str; 14] = [">=", "<=", ">", "<", "=", "+", "-", "*", "/", "(", ")", ",", ".", "?"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lexeme {
    /// In digits or as a word.
    Number(i64),
    /// "6s" or "sixes".
    Plural(i64),
    /// The count if one is written, the sides, and any modifiers that touch them.
    Dice(Option<i64>, String, String),
    /// In lower case.
    Word(String),
    Symbol(&'static str),
    Other,
}

/// Comments and remarks in square brackets are left out.
pub(super) fn lexemes(source: &str, span: Span) -> Vec<(Span, Lexeme)> {
    let plain =
        |character: char| if character == '’' { '\'' } else { untypeset(character).to_ascii_lowercase() };
    let (starts, characters): (Vec<_>, Vec<_>) =
        span.text(source).char_indices().map(|(at, own)| (span.start + at, plain(own))).unzip();
    let (mut lexemes, mut at) = (Vec::new(), 0);
    while let Some(first) = characters.get(at) {
        let rest = &characters[at..];
        let until = |end: char| rest.iter().position(|own| *own == end).map(|length| length + 1);
        let skipped = match first {
            ' ' | '\n' => Some(1),
            '#' => until('\n').or(Some(rest.len())),
            '[' => until(']').filter(|length| is_remark(&rest[..*length])),
            _ => None,
        };
        if let Some(length) = skipped {
            at += length;
            continue;
        }
        let (length, lexeme) =
            dice(rest).or_else(|| number(rest)).or_else(|| word(rest)).unwrap_or_else(|| symbol(rest));
        lexemes.push((Span::new(starts[at], starts.get(at + length).copied().unwrap_or(span.end)), lexeme));
        at += length;
    }
    lexemes
}

/// "[fire]" is a remark, but "[drop lowest]" would change the roll.
fn is_remark(text: &[char]) -> bool {
    let is_idle = |word: &str| {
        vocabulary::KINDS_OF_DAMAGE.contains(&word) || word == "damage" || !vocabulary::is_telling(word)
    };
    String::from_iter(text).split(|own: char| !own.is_alphabetic()).all(is_idle)
}

fn run(text: &[char], is_part: impl Fn(char) -> bool) -> String {
    text.iter().copied().take_while(|own| is_part(*own)).collect()
}

fn digits(text: &[char]) -> String {
    run(text, |own| own.is_ascii_digit())
}

/// The length of the ending of "6s" or "6's", or 0.
fn plural_ending(text: &[char]) -> usize {
    let ending = run(text, |own| own.is_alphabetic() || own == '\'');
    if ["s", "'s"].contains(&ending.as_str()) { ending.len() } else { 0 }
}

/// German writes `3W6`.
fn dice(text: &[char]) -> Option<(usize, Lexeme)> {
    let count = digits(text);
    let rest = text[count.len()..].strip_prefix(&['d']).or(text[count.len()..].strip_prefix(&['w']))?;
    let sides = match rest {
        ['%', ..] => "%".to_owned(),
        ['f', after @ ..] if !after.first().is_some_and(|next| next.is_alphabetic()) => "F".to_owned(),
        _ => Some(digits(rest)).filter(|sides| !sides.is_empty())?,
    };
    let rest = &rest[sides.len()..];
    let (ending, mut modifiers) =
        (plural_ending(rest), run(rest, |own| own.is_ascii_alphanumeric() || "!<>=".contains(own)));
    // A comparison or an `x` straight after the dice is no modifier, and nor is a word that lacks its space.
    let is_word = run(rest, char::is_alphabetic).len() > 3 || modifiers.starts_with("vs");
    if ending > 0 || is_word || modifiers.starts_with(['<', '>', '=', 'x']) {
        modifiers.clear();
    }
    let length = count.len() + 1 + sides.len() + ending + modifiers.len();
    let count = if count.is_empty() { None } else { Some(count.parse().ok()?) };
    Some((length, Lexeme::Dice(count, sides, modifiers)))
}

fn number(text: &[char]) -> Option<(usize, Lexeme)> {
    let written = digits(text);
    let (number, rest) = (written.parse().ok()?, &text[written.len()..]);
    Some(match plural_ending(rest) {
        // A decimal or a thousand must not fall into two numbers.
        _ if matches!(rest, ['.', '0'..='9', ..] | [',', '0'..='9', '0'..='9', '0'..='9', ..]) => {
            (written.len() + 2, Lexeme::Other)
        }
        0 => (written.len(), Lexeme::Number(number)),
        ending => (written.len() + ending, Lexeme::Plural(number)),
    })
}

fn word(text: &[char]) -> Option<(usize, Lexeme)> {
    let word = run(text, |own| own.is_alphabetic() || "_'".contains(own));
    let length = Some(word.chars().count()).filter(|length| *length > 0)?;
    let Some(number) = vocabulary::number(&word) else {
        return Some((length, vocabulary::plural(&word).map_or(Lexeme::Word(word), Lexeme::Plural)));
    };
    // "Twenty-one" and "one hundred" are one number each.
    let next = text[length..]
        .strip_prefix(&['-'])
        .or(text[length..].strip_prefix(&[' ']))
        .map(|rest| run(rest, char::is_alphabetic));
    let joined = next.and_then(|next| match (number, vocabulary::number(&next)?) {
        (20..100, units @ 1..10) if text[length] == '-' => Some((next.len(), number + units)),
        (1..10, 100) => Some((next.len(), number * 100)),
        _ => None,
    });
    Some(joined.map_or((length, Lexeme::Number(number)), |(more, number)| {
        (length + 1 + more, Lexeme::Number(number))
    }))
}

fn symbol(text: &[char]) -> (usize, Lexeme) {
    let typeset = [('≥', ">="), ('≤', "<=")]
        .into_iter()
        .find(|(own, _)| *own == text[0])
        .map(|(_, symbol)| (1, symbol));
    let plain = || {
        SYMBOLS
            .into_iter()
            .find(|symbol| symbol.chars().eq(text.iter().copied().take(symbol.len())))
            .map(|symbol| (symbol.len(), symbol))
    };
    typeset.or_else(plain).map_or((1, Lexeme::Other), |(length, symbol)| (length, Lexeme::Symbol(symbol)))
}
