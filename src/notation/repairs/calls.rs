//! A call of AnyDice's that lacks its square brackets, has others, or nearly exists.

use std::ops::Range;

use super::Patient;
use super::tokens::{Tokens, is_closing, is_opening};
use crate::notation::anydice::BUILT_IN_PATTERNS;
use crate::notation::{Span, nearest};

/// Words that people use for AnyDice's own.
const SYNONYMS: [(&str, &str); 19] = [
    ("best", "highest"),
    ("high", "highest"),
    ("higher", "highest"),
    ("top", "highest"),
    ("max", "highest"),
    ("greatest", "highest"),
    ("largest", "highest"),
    ("worst", "lowest"),
    ("low", "lowest"),
    ("lower", "lowest"),
    ("bottom", "lowest"),
    ("min", "lowest"),
    ("smallest", "lowest"),
    ("mid", "middle"),
    ("median", "middle"),
    ("exploding", "explode"),
    ("exploded", "explode"),
    ("explodes", "explode"),
    ("abs", "absolute"),
];

/// So many calls in a row are looked at, and so many of the program's own functions.
const MOST_CALLS: usize = 20;
const MOST_FUNCTIONS: usize = 50;

/// These only join the parts of a call, and are often left out or mixed up.
const JOINERS: [&str; 7] = ["of", "in", "from", "out", "on", "and", "or"];

/// The patterns of the built-in functions and of the program's own, with `_` for each argument.
fn patterns(tokens: &Tokens) -> Vec<Vec<String>> {
    let own = (0..tokens.len()).filter(|token| tokens.get(*token).eq_ignore_ascii_case("function")).map(
        |keyword| {
            let head = (keyword + 1..tokens.len()).take_while(|token| tokens.get(*token) != "{").take(40);
            let words = head.filter(|token| {
                tokens.is_word(*token) && (tokens.previous(*token) != ":" || *token == keyword + 2)
            });
            words
                .map(|token| {
                    if tokens.is_variable(token) { "_".to_owned() } else { tokens.get(token).to_lowercase() }
                })
                .collect()
        },
    );
    own.take(MOST_FUNCTIONS)
        .chain(BUILT_IN_PATTERNS.map(|pattern| pattern.split(' ').map(str::to_owned).collect()))
        .collect()
}

/// Every word of those patterns.
pub(super) fn known_words(tokens: &Tokens) -> Vec<String> {
    patterns(tokens).concat()
}

/// A word of a call, or an argument.
enum Part {
    Word(String),
    Argument(Range<usize>),
}

pub(super) fn offer(patient: &mut Patient) {
    let patterns = patterns(&patient.tokens);
    let tokens = &patient.tokens;
    let is_first_word = |token: &usize| {
        let word = meant(tokens.get(*token), &patterns);
        let follows_word = ["drop", "keep"].contains(&tokens.previous(*token));
        !follows_word
            && !tokens.is_variable(*token)
            && patterns.iter().any(|pattern| pattern.first() == Some(&word))
    };
    let row = tokens.row(patient.at).start.min(tokens.row(patient.at.saturating_sub(1)).start)
        ..tokens.row(patient.at).end;
    let firsts: Vec<_> = row
        .filter(is_first_word)
        .filter(|first| tokens.get(tokens.row(*first).start) != "function")
        .collect();
    for first in firsts.into_iter().take(MOST_CALLS) {
        rewrite(patient, first, &patterns);
    }
}

/// The word of some pattern that a word stands for, or else itself.
fn meant(word: &str, patterns: &[Vec<String>]) -> String {
    let (word, known) = (word.to_lowercase(), || patterns.iter().flatten().map(String::as_str));
    if known().any(|own| own == word) {
        return word;
    }
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word).map(|(_, own)| *own);
    // "Minimum" is two letters from "maximum", and no slip for it.
    let is_slip =
        |own: &&str| word.len() > 4 && own.chars().next() == word.chars().next() && word != "minimum";
    synonym.or(nearest(&word, known()).filter(is_slip)).map_or(word.clone(), str::to_owned)
}

/// Writes afresh the call whose first word is at `first`.
fn rewrite(patient: &mut Patient, first: usize, patterns: &[Vec<String>]) {
    let tokens = &patient.tokens;
    let opening = first.checked_sub(1).filter(|before| is_opening(tokens.get(*before)));
    let closing = opening.and_then(|opening| tokens.partner(opening));
    // `highest(3, 4d6)` and `highest [3 of 4d6]` have their brackets after the first word.
    let after_word = is_opening(tokens.get(first + 1))
        .then(|| tokens.partner(first + 1))
        .flatten()
        .filter(|end| closing.is_none() && !tokens.is_word(end + 1) || closing == Some(end + 1));
    let stretch =
        after_word.map_or(first..closing.unwrap_or(tokens.next_boundary(first)), |end| first + 2..end);
    let mut parts = parts(tokens, stretch, patterns);
    if after_word.is_some() {
        parts.insert(0, Part::Word(meant(tokens.get(first), patterns)));
    }
    // "Highest 3, 4d6" keeps three dice, but "max(3, 4d6)" compares two numbers.
    let is_of_a_pool =
        !["max", "min"].contains(&tokens.get(first)) && starts_with_count_and_pool(tokens, &parts);
    let mut offers = Vec::new();
    for pattern in patterns {
        for count in 1..=parts.len().min(2 * pattern.len()) {
            let Some((arguments, changes)) = fit(&parts[..count], pattern, is_of_a_pool) else { continue };
            let is_enclosed = closing.is_some() || after_word.is_some();
            for (last, doubt) in ends(tokens, pattern, &parts[count - 1], is_enclosed) {
                if count < parts.len()
                    && (is_enclosed
                        || matches!(&parts[count], Part::Word(word) if JOINERS.contains(&word.as_str())))
                {
                    continue;
                }
                let text = |argument: &Option<Range<usize>>| {
                    argument
                        .clone()
                        .map_or("1", |own| tokens.over(own.start..own.end.min(last)).text(patient.text))
                };
                let mut arguments = arguments.iter().map(text);
                let words: Vec<_> = pattern
                    .iter()
                    .map(|word| if word == "_" { arguments.next().unwrap_or_default() } else { word })
                    .collect();
                let spare = (!is_enclosed && tokens.get(last) == "]").then_some(last);
                let end = closing.or(after_word).or(spare).unwrap_or(last.max(first + 1) - 1);
                let start = opening
                    .filter(|opening| closing.is_some() || tokens.get(*opening) == "[")
                    .unwrap_or(first);
                let span: Span = tokens.over(start..end + 1);
                offers.push((2 + changes + doubt, span, format!("[{}]", words.join(" "))));
            }
        }
    }
    offers.into_iter().for_each(|(cost, span, call)| patient.offer(cost, [(span, call)]));
}

/// The words and the arguments of a stretch, up to a closing bracket that is not its own.
fn parts(tokens: &Tokens, stretch: Range<usize>, patterns: &[Vec<String>]) -> Vec<Part> {
    let (mut parts, mut token) = (Vec::new(), stretch.start);
    let mut may_go_on = false;
    while token < stretch.end && !is_closing(tokens.get(token)) {
        let (text, next) = (
            tokens.get(token),
            if is_opening(tokens.get(token)) { tokens.partner(token).unwrap_or(token) } else { token } + 1,
        );
        let is_dice = text.trim_matches(char::is_uppercase).eq_ignore_ascii_case("d") || text == "D";
        let is_new_term =
            !tokens.touches(token) && tokens.starts_term(token) && token > 0 && tokens.ends_term(token - 1);
        let is_word = tokens.is_word(token) && !is_dice && !tokens.is_variable(token);
        match parts.last_mut() {
            _ if is_word => parts.push(Part::Word(meant(text, patterns))),
            _ if text == "," => {}
            Some(Part::Argument(argument)) if may_go_on && !is_new_term => argument.end = next,
            _ => parts.push(Part::Argument(token..next)),
        }
        (may_go_on, token) = (!is_word && text != ",", next);
    }
    parts
}

/// Whether the first argument is a bare number, and the second starts with at least so many dice.
fn starts_with_count_and_pool(tokens: &Tokens, parts: &[Part]) -> bool {
    let mut arguments =
        parts.iter().filter_map(|part| if let Part::Argument(own) = part { Some(own) } else { None });
    let number = |token: usize| tokens.get(token).parse::<u32>().ok();
    arguments.next().zip(arguments.next()).is_some_and(|(count, pool)| {
        count.len() == 1
            && number(count.start).is_some_and(|count| Some(count) <= number(pool.start))
            && tokens.get(pool.start + 1).eq_ignore_ascii_case("d")
    })
}

/// The arguments of a pattern among some parts, and how much had to be changed to find them. An argument of `None` is a
/// count of 1 that was left out.
fn fit(parts: &[Part], pattern: &[String], is_of_a_pool: bool) -> Option<(Vec<Option<Range<usize>>>, u32)> {
    let is_joiner = |word: &str| JOINERS.contains(&word);
    let own_words: Vec<_> = parts
        .iter()
        .filter_map(|part| if let Part::Word(word) = part { Some(word.as_str()) } else { None })
        .collect();
    let words: Vec<_> = pattern.iter().map(String::as_str).filter(|word| *word != "_").collect();
    let mut arguments: Vec<_> = parts
        .iter()
        .filter_map(|part| if let Part::Argument(own) = part { Some(Some(own.clone())) } else { None })
        .collect();
    let is_alike =
        own_words.iter().filter(|word| !is_joiner(word)).eq(words.iter().filter(|word| !is_joiner(word)));
    if !is_alike || matches!(parts.last(), Some(Part::Word(word)) if is_joiner(word)) {
        return None;
    }
    let shape = parts.iter().map(|part| if let Part::Word(word) = part { word.as_str() } else { "_" });
    let (shape, wanted) = (shape.collect::<Vec<_>>().join(" "), pattern.join(" "));
    let is_keep = pattern.len() == 4 && pattern[1..] == ["_", "of", "_"];
    let has_count = pattern.get(1..3).is_some_and(|start| start == ["_", "of"]);
    let lacks_count = has_count
        && arguments.len() + 1 == pattern.len() - words.len()
        && (is_keep || shape.split(' ').nth(1) == Some("of"));
    if has_count && !lacks_count && !is_keep && shape.split(' ').nth(1) != Some("_") {
        return None;
    }
    if lacks_count {
        arguments.insert(0, None);
    }
    // "Highest of 2 and 4d6" is not "highest 2 of 4d6", though the two have the same words and arguments.
    let joins_two =
        |text: &str| text.contains("_ and _") || text.contains("_ or _") || text.contains("of _ _");
    let reads_as_keep = !joins_two(&shape) && (is_of_a_pool || lacks_count || shape.contains("_ of"));
    let is_as_joined = if is_keep { reads_as_keep } else { !joins_two(&wanted) || !reads_as_keep };
    (is_as_joined && arguments.len() == pattern.len() - words.len())
        .then_some((arguments, u32::from(shape != wanted) + u32::from(lacks_count && !is_keep)))
}

/// Where a call may end, as the token after it, each with how much less likely that is. With no bracket to say, a
/// function of dice ends with its dice, and any other may end there or take the rest too.
fn ends(tokens: &Tokens, pattern: &[String], last: &Part, is_enclosed: bool) -> Vec<(usize, u32)> {
    let Part::Argument(argument) = last else { return Vec::new() };
    let is_operator = |token: &usize| {
        *token > argument.start && ["+", "-", "*", "/", "<", ">", "=", "!"].contains(&tokens.get(*token))
    };
    let first_operator = tokens.outermost(argument.clone()).into_iter().find(is_operator);
    let is_of_dice = ["explode", "count"].contains(&pattern[0].as_str()) || pattern[1..] == ["_", "of", "_"];
    match first_operator.filter(|_| !is_enclosed) {
        Some(operator) if is_of_dice => vec![(operator, 0)],
        Some(operator) => vec![(operator, 0), (argument.end, 0)],
        None => vec![(argument.end, 0)],
    }
}
