//! Slips in the statements of an AnyDice program.

use std::collections::HashSet;

use super::Patient;
use super::calls::known_words;
use super::tokens::Tokens;
use crate::notation::anydice::KEYWORDS;
use crate::notation::{Span, nearest};

/// Words of other languages, each with AnyDice's.
const FOREIGN: [(&str, &str); 11] = [
    ("roll", "output"),
    ("print", "output"),
    ("input", "output"),
    ("out", "output"),
    ("return", "result"),
    ("name", "named"),
    ("as", "named"),
    ("for", "loop"),
    ("in", "over"),
    ("elif", "else if"),
    ("elseif", "else if"),
];

pub(super) fn offer(patient: &mut Patient) {
    capitals(patient);
    keywords(patient);
    outputs(patient);
    names(patient);
    variables(patient);
    punctuation(patient);
    comments(patient);
}

/// The words that the program gives a value, as variables or parameters.
fn assigned<'a>(tokens: &Tokens<'a>) -> HashSet<&'a str> {
    let is_assigned = |token: &usize| {
        tokens.get(token + 1) == ":"
            || tokens.previous(*token) == "loop"
            || tokens.get(tokens.row(*token).start) == "function"
    };
    (0..tokens.len()).filter(is_assigned).map(|token| tokens.get(token)).collect()
}

/// Every word of the language that has capitals is put in lower case at once.
fn capitals(patient: &mut Patient) {
    let (tokens, known) = (&patient.tokens, known_words(&patient.tokens));
    let assigned = assigned(tokens);
    let lowered = (0..tokens.len()).filter_map(|token| {
        let (word, lower) = (tokens.get(token), tokens.get(token).to_lowercase());
        let is_keyword = KEYWORDS.contains(&lower.as_str());
        let is_known = lower == "d" || is_keyword || known.contains(&lower);
        let is_variable =
            tokens.is_variable(token) && !(is_keyword && tokens.starts_row(token)) && assigned.contains(word);
        (word != lower && is_known && !is_variable).then(|| (tokens.span(token), lower))
    });
    let lowered: Vec<_> = lowered.collect();
    patient.offer(1, lowered);
}

fn keywords(patient: &mut Patient) {
    let (word, at) = (patient.tokens.get(patient.at).to_lowercase(), patient.at);
    let foreign = FOREIGN.iter().find(|(foreign, _)| *foreign == word).map(|(_, own)| *own);
    if let Some(keyword) = foreign.or(nearest(&word, KEYWORDS).filter(|_| word.len() > 3)) {
        patient.replace(2, at, keyword);
    }
    if let Some(rest) = word.strip_prefix("output").filter(|rest| !rest.is_empty()) {
        patient.replace(2, at, &format!("output {rest}"));
    }
    if ["and", "or"].contains(&word.as_str()) && patient.tokens.get(patient.tokens.row(at).start) == "if" {
        patient.replace(2, at, if word == "and" { "&" } else { "|" });
    }
    if word == "then" {
        patient.delete(2, at);
    }
}

/// A roll that lacks its `output`, a list of rolls, and an `output` with nothing to show.
fn outputs(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let row = tokens.row(at);
    let (own, first) = (tokens.get(at).to_lowercase(), tokens.get(row.start).to_lowercase());
    let is_list = [",", ";", "vs", "or"].contains(&own.as_str())
        && first == "output"
        && tokens.outermost(row.clone()).contains(&at)
        && tokens.has_dice(row.start..at)
        && tokens.has_dice(at..row.end);
    let is_empty =
        |token: usize| tokens.get(token) == "output" && ["", "output"].contains(&tokens.get(token + 1));
    let is_inside =
        own == "output" && ["+", "-", "(", "*"].contains(&tokens.previous(at)) && !tokens.starts_row(at);
    let start = tokens.before(row.start);
    if is_list {
        let rest = if tokens.get(at + 1) == "output" { "\n" } else { "\noutput " };
        patient.offer(3, [(tokens.after(at - 1).to(tokens.before(at + 1)), rest)]);
    } else if let Some(empty) = [at, at.saturating_sub(1)].into_iter().find(|token| is_empty(*token)) {
        patient.delete(2, empty);
    } else if is_inside {
        patient.offer(2, [(tokens.span(at).to(tokens.before(at + 1)), "")]);
    } else if at <= row.start + 1
        && !KEYWORDS.contains(&first.as_str())
        && (tokens.has_dice(row) || first == "[")
    {
        patient.offer(2, [(start, "output ")]);
    }
}

/// A name without its quotation marks or without `named`, and a setting without them.
fn names(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let end =
        (at..tokens.row(at).end).find(|token| tokens.get(*token) == "output").unwrap_or(tokens.row(at).end);
    let quoted = |span: Span| {
        format!(
            "\"{}\"",
            span.text(patient.text).trim_matches(|c: char| "\"'`“”‘’:= ".contains(c)).replace('"', "'")
        )
    };
    if tokens.previous(at) == "named" && at < end {
        let is_in_block = tokens.get(end - 1) == "}" && end - 1 > at;
        let span = tokens.over(at..end - usize::from(is_in_block));
        patient.offer(2, [(span, quoted(span))]);
    } else if tokens.get(at) == "named" && tokens.is_boundary(at + 1) {
        patient.delete(2, at);
    } else if tokens.get(at).len() > 1
        && tokens.get(at).starts_with('"')
        && at > 0
        && tokens.ends_term(at - 1)
    {
        patient.offer(2, [(tokens.before(at), if tokens.touches(at) { " named " } else { "named " })]);
    } else if let Some(to) =
        (at + 1..end).find(|token| tokens.previous(at) == "set" && tokens.get(*token) == "to")
    {
        let span = tokens.over(at..to);
        patient.offer(2, [(span, quoted(span))]);
    }
}

/// A variable in lower case, or given its value by `=`.
fn variables(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    if tokens.get(at) == "=" && at > 0 && tokens.is_variable(at - 1) && tokens.starts_row(at - 1) {
        return patient.offer(2, [(tokens.after(at - 1).to(tokens.span(at)), ":")]);
    }
    let word = tokens.get(at).to_uppercase();
    let is_named = |token: usize| tokens.get(token).to_uppercase() == word;
    let is_given = |token: usize| {
        tokens.get(token + 1) == ":"
            || (tokens.get(token + 1) == "=" && tokens.starts_row(token))
            || tokens.previous(token) == "loop"
    };
    let is_reserved = word == "D" || KEYWORDS.contains(&word.to_lowercase().as_str());
    if tokens.is_word(at) && !is_reserved && (0..tokens.len()).any(|token| is_named(token) && is_given(token))
    {
        // The letter after a parameter's colon is its type.
        let is_type = |token: &usize| {
            tokens.previous(*token) == ":" && tokens.get(tokens.row(*token).start) == "function"
        };
        let uses = (0..tokens.len()).filter(|token| is_named(*token) && !is_type(token));
        let changes: Vec<_> = uses.map(|token| (tokens.span(token), word.clone())).collect();
        patient.offer(2, changes);
    }
}

fn punctuation(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let (own, before, row) = (tokens.get(at), tokens.previous(at), tokens.row(at));
    let is_in_braces = (row.start..at)
        .any(|open| tokens.get(open) == "{" && tokens.partner(open).is_some_and(|close| close > at));
    let range = (row.start + 1..at).find(|over| tokens.get(*over - 1) == "over").filter(|_| own == ".");
    let is_past_block = ["cannot be used inside a function", "`result` ends its block"]
        .iter()
        .any(|words| patient.error.message.contains(words));
    if ["result", "function"].contains(&before) && own != ":" {
        patient.offer(
            2,
            [(tokens.after(at - 1).to(if own == "=" { tokens.span(at) } else { tokens.after(at - 1) }), ":")],
        );
    } else if ["output", "named"].contains(&before) && [":", "=", ","].contains(&own)
        || (own == "," && tokens.get(at + 1) == "named")
    {
        patient.delete(2, at);
    } else if is_in_braces && tokens.is_number(at) && at > 0 && tokens.is_number(at - 1) {
        patient.offer(2, [(tokens.after(at - 1), ",")]);
    } else if is_in_braces && own == ";" {
        patient.replace(2, at, ",");
    } else if let Some(first) = range.filter(|_| tokens.get(at + 1) == ".") {
        patient.offer(2, [(tokens.before(first), "{"), (tokens.after(at + 2), "}")]);
    } else if is_past_block && tokens.starts_row(at) {
        patient.offer(3, [(tokens.before(at), "}\n")]);
    } else if own == "result"
        && tokens.get(row.start) != "result"
        && !(row.start..at).any(|token| tokens.get(token) == "{")
    {
        patient.offer(3, [(tokens.before(at), "{ "), (tokens.after(row.end - 1), " }")]);
    }
}

/// A comment in another language's style, one that is never closed, or a title with no marks at all.
fn comments(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let row = tokens.row(at);
    let rest = |token: usize| &patient.text[tokens.span(token).start..tokens.span(row.end - 1).end];
    // In `3d6 // 2`, the slashes divide.
    let divides = |token: usize| {
        !tokens.starts_row(token) && !rest(token).contains(|c: char| c.is_alphabetic() && c != 'd')
    };
    let is_marked = |token: &usize| {
        ["//", "/*", "\\"].iter().any(|mark| rest(*token).starts_with(mark) && !divides(*token))
            || (rest(*token).starts_with('#') && tokens.starts_row(*token))
    };
    let is_prose = |token: usize| {
        tokens.is_word(token)
            && tokens.get(token) != "d"
            && !KEYWORDS.contains(&tokens.get(token).to_lowercase().as_str())
    };
    let is_title =
        row.len() > 1 && row.clone().all(is_prose) && row.clone().any(|token| !tokens.is_variable(token));
    if let Some(start) = (row.start..=at).find(is_marked).or(is_title.then_some(row.start)) {
        let text = rest(start).trim_matches(|c: char| "/*#\\ ".contains(c)).replace('\\', "/");
        let new = if text.is_empty() { String::new() } else { format!("\\ {text} \\") };
        patient.offer(if is_title { 5 } else { 2 }, [(tokens.over(start..row.end), new)]);
    }
}
