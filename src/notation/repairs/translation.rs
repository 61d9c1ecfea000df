//! Our own notation, or plain words, after AnyDice's `output`.

use super::{Candidate, Patient};
use crate::notation::dicewright::parse;
use crate::notation::{Action, Dice, Faces, Kind, Number, Span, Statement};
use crate::prob::pool::{Explosion, Selection};

pub(super) fn offer(patient: &mut Patient, may_translate: bool) {
    if let Some(text) = may_translate.then(|| as_our_own(patient.text)).flatten() {
        patient.candidates.push(Candidate { text, cost: 4, is_translated: true });
    }
    let (tokens, at) = (&patient.tokens, patient.at);
    let Some(keyword) = (tokens.row(at).start..=at).rfind(|token| tokens.get(*token) == "output") else {
        return;
    };
    let end = tokens.next_boundary(keyword);
    if let Some(span) = (end > keyword + 1).then(|| tokens.over(keyword + 1..end)) {
        let new = notation(span.text(patient.text)).and_then(|roll| in_anydice(&roll));
        patient.offer(5, new.map(|new| (span, new)));
    }
}

/// A roll that means in our notation what its writer meant, with any plain words put into notation. Square brackets, `#`
/// and `and` would be taken for other things, and advice is a sign of some other such difference.
fn notation(roll: &str) -> Option<String> {
    // Plain words may stand in the brackets of a call, as in `[drop lowest 4d6]`, if those do not hold a sum together.
    if let Some((before, (inside, after))) =
        roll.split_once('[').and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
    {
        let words = format!("{before} {inside} {after}");
        let is_plain = !inside.contains(['+', '-', '*', '/'])
            && !words.contains('[')
            && (before.trim().is_empty() || after.trim().is_empty());
        return is_plain.then(|| notation(words.trim()).filter(|notation| notation != words.trim()))?;
    }
    let lines = (!roll.contains(['[', '#', '\\', ':', ';', '"'])).then(|| parse(roll).lines)?;
    let [line] = &lines[..] else { return None };
    let Ok(Statement::Roll(tree)) = &line.statement else { return None };
    let is_doubtful =
        |advice: &crate::notation::Diagnostic| !advice.message.starts_with("This tests the total");
    // After dice, a `d` starts more dice in AnyDice, and drops some here.
    let drops_by_d = |dice: &Dice| {
        dice.modifiers.iter().any(|modifier| {
            modifier.span.text(roll).trim_end_matches(char::is_numeric).trim().eq_ignore_ascii_case("d")
        })
    };
    let differs = || {
        line.advice.iter().any(is_doubtful)
            || tree
                .walk()
                .any(|part| part.is_logic() || matches!(&part.kind, Kind::Dice(dice) if drops_by_d(dice)))
    };
    line.translation().or_else(|| (!differs()).then_some(roll)).map(str::to_owned)
}

/// A program that is nothing but outputs, one on each row, as lines of our own.
fn as_our_own(text: &str) -> Option<String> {
    let line = |row: &str| {
        let (keyword, rest) = row.trim().split_at_checked("output".len())?;
        let (roll, name) = rest.split_once(" named ").unzip();
        let name = name.map(|name| name.trim().trim_matches(['"', '“', '”']).replace([':', ';', '#'], " "));
        let is_sound =
            keyword.eq_ignore_ascii_case("output") && name.as_ref().is_none_or(|name| !name.contains('"'));
        let roll = notation(roll.unwrap_or(rest).trim()).filter(|_| is_sound)?;
        Some(name.map_or(roll.clone(), |name| format!("{name}: {roll}")))
    };
    let rows = text.trim_start_matches('\u{feff}').lines().filter(|row| !row.trim().is_empty());
    Some(rows.map(line).collect::<Option<Vec<_>>>()?.join("\n"))
}

/// A roll of ours with each term of dice as AnyDice would have it, if it has only such modifiers as AnyDice has functions for.
fn in_anydice(roll: &str) -> Option<String> {
    let mut text = roll.replace("adv(d20)", "2d20kh1").replace("dis(d20)", "2d20kl1");
    let lines = parse(&text).lines;
    let terms = lines
        .first()?
        .statement
        .as_ref()
        .ok()?
        .body()?
        .walk()
        .filter_map(|part| if let Kind::Dice(dice) = &part.kind { Some(dice) } else { None });
    let mut terms: Vec<(Span, String)> =
        terms.map(|dice| Some((dice.span, term(dice)?))).collect::<Option<_>>()?;
    terms.sort();
    terms.iter().rev().for_each(|(span, new)| text.replace_range(span.start..span.end, new));
    Some(text)
}

fn term(dice: &Dice) -> Option<String> {
    let Number::Literal(count) = dice.count else { return None };
    let mut die = match dice.faces {
        Faces::Sides(Number::Literal(sides)) => format!("d{sides}"),
        Faces::Fudge => "d{-1..1}".to_owned(),
        _ => return None,
    };
    let mut modifiers = dice.modifiers.iter().map(|modifier| &modifier.action).peekable();
    let is_explosion = |action: &&Action| matches!(action, Action::Explode { condition: None, explosion } if *explosion == Explosion::Compound || (*explosion == Explosion::Separate && dice.modifiers.len() == 1));
    if modifiers.next_if(is_explosion).is_some() {
        die = format!("d[explode {die}]");
    }
    let (end, kept) = match (modifiers.next(), modifiers.next()) {
        (None, _) => return Some(format!("{count}{die}")),
        (Some(Action::Keep(selection, Number::Literal(number))), None) => match selection {
            Selection::KeepHighest => ("highest", *number),
            Selection::KeepLowest => ("lowest", *number),
            Selection::DropLowest => ("highest", count - number),
            Selection::DropHighest => ("lowest", count - number),
            _ => return None,
        },
        _ => return None,
    };
    Some(format!("[{end} {kept} of {count}{die}]"))
}
