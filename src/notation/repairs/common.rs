//! Slips that are the same in every dialect, and a few of our own notation.

use super::Patient;
use super::tokens::is_closing;
use crate::notation::{Dialect, Span};

/// Signs from other languages, each with its spelling in AnyDice and in our own notation.
const FOREIGN: [(&str, &str, &str); 9] = [
    ("==", "=", "="),
    ("&&", "&", " and "),
    ("||", "|", " or "),
    ("=>", ">=", ">="),
    ("=<", "<=", "<="),
    ("<>", "!=", "!="),
    ("...", "..", ".."),
    ("**", "^", "^"),
    ("> =", ">=", ">="),
];

/// Letters that are typed for the `d` of dice: its neighbours on the keyboard, and the German one.
const FOR_D: [&str; 6] = ["s", "f", "e", "c", "w", "dd"];

pub(super) fn offer(patient: &mut Patient, dialect: Dialect) {
    hinted(patient);
    let at = patient.at;
    for token in at.saturating_sub(2)..(at + 2).min(patient.tokens.len()) {
        let rest = &patient.text[patient.tokens.span(token).start..];
        for (foreign, anydice, own) in FOREIGN.into_iter().filter(|(foreign, ..)| rest.starts_with(foreign)) {
            let start = patient.tokens.span(token).start;
            let is_spaced = rest[foreign.len()..].starts_with(' ');
            let new = if dialect == Dialect::AnyDice {
                anydice
            } else if is_spaced {
                own.trim()
            } else {
                own
            };
            patient.offer(2, [(Span::new(start, start + foreign.len()), new)]);
        }
    }
    for token in at.saturating_sub(1)..=at {
        dangling(patient, token);
        doubled(patient, token);
    }
    juxtaposed(patient, dialect);
    if dialect == Dialect::Dicewright {
        own(patient);
    }
}

/// What the message itself suggests, for the whole of its stretch or for the word that starts that.
fn hinted(patient: &mut Patient) {
    let hint = patient.error.hint.as_deref().unwrap_or_default();
    let guess = hint.strip_prefix("Did you mean `").and_then(|rest| rest.strip_suffix("`?"));
    let chance = hint.split('`').nth(1).filter(|code| code.starts_with("chance("));
    if let Some(guess) = guess.filter(|guess| !guess.contains(' ')) {
        let (word, next) = (patient.tokens.span(patient.at), patient.at + 1);
        let has_number = guess.ends_with(|c: char| c.is_ascii_digit()) && patient.tokens.is_number(next);
        // One letter is too little to tell what was meant.
        if word.end - word.start > 1 {
            patient.offer(3, [(if has_number { word.to(patient.tokens.span(next)) } else { word }, guess)]);
        }
    }
    if let Some(chance) =
        chance.filter(|code| *code == format!("chance({})", patient.error.span.text(patient.text)))
    {
        patient.offer(2, [(patient.error.span, chance)]);
    }
}

/// An operator or a stop with nothing after it.
fn dangling(patient: &mut Patient, token: usize) {
    let tokens = &patient.tokens;
    let is_last = tokens.is_boundary(token + 1) || is_closing(tokens.get(token + 1));
    let is_sign = ["+", "-", "*", "/", ",", ".", ";", "=", "?", "'", "`", "\\"].contains(&tokens.get(token));
    if is_sign && is_last && token > 0 && !tokens.is_word(token - 1) {
        patient.delete(2, token);
    }
}

fn doubled(patient: &mut Patient, token: usize) {
    let own = patient.tokens.get(token);
    if [",", "*", "/", ":"].contains(&own) && patient.tokens.previous(token) == own {
        patient.delete(3, token);
    }
}

/// Multiplying by `x` or by brackets alone, and a wrong letter for the `d` of dice.
fn juxtaposed(patient: &mut Patient, dialect: Dialect) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let (own, follows_term) =
        (tokens.get(at).to_lowercase(), at > 0 && tokens.ends_term(at - 1) && !tokens.starts_row(at));
    // The brackets of `d20(+5)` hold a bonus.
    let is_bracketed = (own == "(" && !["+", "-"].contains(&tokens.get(at + 1))
        || tokens.previous(at) == ")" && tokens.starts_term(at))
        && tokens.touches(at);
    let is_called = own == "["
        && dialect == Dialect::AnyDice
        && tokens.touches(at)
        && tokens.previous(at) != "]"
        && !tokens.previous(at.saturating_sub(1)).ends_with('d');
    let is_between_numbers =
        tokens.touches(at + 1) && tokens.is_number(at + 1) && (tokens.touches(at) || own == "dd");
    let follows_dice = at > 1 && tokens.previous(at - 1).eq_ignore_ascii_case("d");
    if own == "x" && follows_term && tokens.starts_term(at + 1) {
        patient.replace(2, at, "*");
    } else if own == "xd" && follows_term {
        patient.replace(2, at, "*d");
    } else if follows_term && (is_bracketed || is_called) {
        let place = tokens.before(at);
        // Two of a call's results may be two rolls of it, or one that is doubled.
        patient.offer(3, [(place, "*")]);
        if is_called {
            patient.offer(3, [(place, "d")]);
        }
    } else if FOR_D.contains(&own.as_str()) && is_between_numbers && !follows_dice {
        patient.replace(3, at, "d");
    }
}

fn own(patient: &mut Patient) {
    let (tokens, at) = (&patient.tokens, patient.at);
    let row = tokens.row(at);
    if tokens.get(at) == "," && tokens.has_dice(row.start..at) && tokens.has_dice(at..row.end) {
        patient.replace(2, at, ";");
    } else if patient.error.message.contains("needs its `else`") {
        patient.offer(3, [(tokens.after(tokens.next_boundary(at) - 1), " else 0")]);
    }
}
