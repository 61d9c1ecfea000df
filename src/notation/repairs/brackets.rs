//! A bracket that is missing, spare, or of the wrong kind.

use std::ops::Range;

use super::Patient;
use super::tokens::{Tokens, is_closing, is_opening};

const PAIRS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

const MOST_UNCLOSED: usize = 4;

pub(super) fn offer(patient: &mut Patient, is_anydice: bool) {
    // A bracket that is never closed may only be noticed in the next row.
    let tokens = &patient.tokens;
    let start = if tokens.is_boundary(patient.at) {
        tokens.row(patient.at.saturating_sub(1)).start
    } else {
        tokens.row(patient.at).start
    };
    let (stretch, mut open) = (start..tokens.row(patient.at).end, Vec::new());
    for token in stretch {
        if is_opening(patient.tokens.get(token)) {
            open.push(token);
        } else if is_closing(patient.tokens.get(token)) {
            match open.pop() {
                Some(opening) => paired(patient, opening, token, is_anydice),
                None => return unopened(patient, token),
            }
        }
    }
    if open.len() <= MOST_UNCLOSED {
        open.into_iter().for_each(|opening| unclosed(patient, opening));
    }
    if is_anydice && patient.error.message.starts_with("This `{` is never closed") {
        unclosed_block(patient);
    }
}

fn pair_of(bracket: &str) -> (&'static str, &'static str) {
    PAIRS.into_iter().find(|(opening, closing)| [*opening, *closing].contains(&bracket)).unwrap_or(PAIRS[0])
}

fn paired(patient: &mut Patient, opening: usize, closing: usize, is_anydice: bool) {
    let tokens = &patient.tokens;
    let (first, last) = (pair_of(tokens.get(opening)), pair_of(tokens.get(closing)));
    let inside = tokens.outermost(opening + 1..closing);
    let is_list = inside.iter().any(|token| [",", "."].contains(&tokens.get(*token)));
    let has_words = inside.iter().any(|token| {
        tokens.is_word(*token)
            && !tokens.is_variable(*token)
            && !tokens.get(*token).trim_matches(char::is_uppercase).eq("d")
    });
    let spans = [tokens.span(opening), tokens.span(closing)];
    if first != last {
        // One of the two may belong to another pair, whose other half is what is missing.
        unclosed_before(patient, opening, closing, 3);
        patient.delete(4, closing);
        patient.replace(2, closing, first.1);
        patient.replace(3, opening, last.0);
    } else if is_anydice && !has_words && (is_list || first.0 == "[") {
        let (new_opening, new_closing) = if is_list { PAIRS[2] } else { PAIRS[0] };
        patient.offer(2, spans.into_iter().zip([new_opening, new_closing]));
    }
}

/// Whether round brackets about some tokens would change what is worked out first.
fn would_matter(tokens: &Tokens, inside: Range<usize>, before: &str, after: &str) -> bool {
    let is_loose = tokens
        .outermost(inside)
        .into_iter()
        .any(|token| ["+", "-", "<", ">", "="].contains(&tokens.get(token)));
    is_loose && (["*", "/", "-", "^", "d"].contains(&before) || ["*", "/", "^", "d"].contains(&after))
}

fn unclosed(patient: &mut Patient, opening: usize) {
    let end = patient.tokens.next_boundary(opening);
    unclosed_before(patient, opening, end, 2);
    if end == opening + 1 || patient.tokens.get(opening + 1) == patient.tokens.get(opening) {
        patient.delete(3, opening);
    }
}

/// Closes a bracket after any term before `end`. A place where it matters is likelier than one where it does not.
fn unclosed_before(patient: &mut Patient, opening: usize, end: usize, cost: u32) {
    let tokens = &patient.tokens;
    let (_, closing) = pair_of(tokens.get(opening));
    // Where a call of AnyDice's ends is for its pattern to say.
    let is_call = closing == "]" && tokens.is_word(opening + 1) && tokens.get(opening + 1).len() > 1;
    let is_end_of_term = |token: &usize| {
        let goes_on = tokens.touches(token + 1) && (tokens.is_word(token + 1) || tokens.is_number(token + 1));
        token + 1 == end || (tokens.ends_term(*token) && !goes_on && !is_call)
    };
    let places = tokens.outermost(opening + 1..end).into_iter().filter(is_end_of_term).map(|last| {
        let matters = closing == ")"
            && would_matter(tokens, opening + 1..last + 1, tokens.previous(opening), tokens.get(last + 1));
        let is_list_over = closing == "}" && tokens.get(last + 1) != "," && tokens.get(last + 1) != ".";
        (
            cost + if matters || is_list_over {
                0
            } else if last + 1 == end {
                1
            } else {
                2
            },
            tokens.after(last),
        )
    });
    for (cost, place) in places.collect::<Vec<_>>() {
        patient.offer(cost, [(place, closing)]);
    }
}

fn unopened(patient: &mut Patient, closing: usize) {
    let tokens = &patient.tokens;
    let start = (0..=closing).rfind(|token| tokens.is_boundary(*token)).unwrap_or(0);
    let matters = |first: &usize| {
        let is_start_of_term = tokens.starts_term(*first)
            && !(tokens.touches(*first) && (tokens.is_word(first - 1) || tokens.is_number(first - 1)));
        is_start_of_term
            && tokens.get(closing) == ")"
            && would_matter(tokens, *first..closing, tokens.previous(*first), tokens.get(closing + 1))
    };
    let places: Vec<_> = tokens
        .outermost(start..closing)
        .into_iter()
        .filter(matters)
        .map(|first| tokens.before(first))
        .collect();
    for place in places {
        patient.offer(2, [(place, "(")]);
    }
    patient.delete(3, closing);
}

/// A block ends where its indented rows do, or else at the end of the text.
fn unclosed_block(patient: &mut Patient) {
    let tokens = &patient.tokens;
    let is_indented = |token: usize| patient.text[..tokens.span(token).start].ends_with([' ', '\t']);
    let mut rows = (tokens.row(patient.at).end..tokens.len()).filter(|token| tokens.starts_row(*token));
    if rows.next().is_some_and(is_indented)
        && let Some(after) = rows.find(|token| !is_indented(*token))
    {
        return patient.offer(2, [(tokens.before(after), "}\n")]);
    }
    patient.offer(2, [(patient.tokens.after(patient.tokens.len() - 1), "\n}")]);
}
