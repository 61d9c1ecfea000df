//! What headings, titles and remarks say.

use super::Meaning;
use super::symbols::usual_meaning;

const HIT_WORDS: [&str; 6] = ["hit", "hits", "success", "successes", "successful", "landed"];
const MISS_WORDS: [&str; 7] = ["miss", "missed", "misses", "fail", "failed", "failure", "failures"];
const NEGATIONS: [&str; 5] = ["not", "no", "non", "didn", "didnt"];

/// With one of these, a heading is about something that goes with the results, as "miss chance" and "damage roll" are.
const ASIDES: [&str; 24] = [
    "chance",
    "rate",
    "percent",
    "%",
    "points",
    "streak",
    "bonus",
    "modifier",
    "mod",
    "modified",
    "location",
    "damage",
    "dmg",
    "running",
    "cumulative",
    "expected",
    "needed",
    "id",
    "crit",
    "critical",
    "previous",
    "enemy",
    "type",
    "size",
];

/// Headings that logs commonly have beside their results.
const COMMON: [&str; 16] = [
    "note", "notes", "comment", "comments", "remark", "remarks", "target", "weapon", "name", "player",
    "date", "time", "damage", "hand", "swing", "attack",
];

const TOTALS: [&str; 9] = ["total", "totals", "subtotal", "sum", "average", "avg", "mean", "all", "overall"];
const TOTALLED: [&str; 15] = [
    "grand", "of", "for", "so", "far", "number", "count", "roll", "rolls", "swings", "attacks", "damage",
    "rate", "session", "result",
];

/// What a heading says that a yes, a 1 or a mark under it records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Hit,
    Miss,
    /// It speaks of misses, but not so as to say.
    Unclear,
}

/// The words of a heading, in lower case. `#` and `%` are words too.
fn words(heading: &str) -> Vec<String> {
    let spaced = heading.to_lowercase().replace('#', " # ").replace('%', " % ");
    let words = spaced.split(|c: char| !c.is_alphanumeric() && !"#%".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn has_any(heading: &str, wanted: &[&str]) -> bool {
    words(heading).iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether a word names misses (true) or hits (false). Words may be run together, as in `isMiss` and `unsuccessful`.
fn names_miss(word: &str) -> Option<bool> {
    let word = word.strip_suffix("flag").unwrap_or(word);
    let prefix = |list: &[&str]| list.iter().find_map(|name| word.strip_suffix(name));
    let is_negation = |prefix: &str| prefix == "un" || NEGATIONS.contains(&prefix);
    prefix(&MISS_WORDS).map(|prefix| !is_negation(prefix)).or(prefix(&HIT_WORDS).map(is_negation))
}

/// Reads a legend such as `1 = miss`, `(1: miss)` or `hit (0)`.
pub(super) fn legend(text: &str) -> Option<Sense> {
    let mut text = text.to_lowercase();
    for equals in [" means ", " is a ", " for ", " if "] {
        text = text.replace(equals, "=");
    }
    for digit in ['0', '1'] {
        text = text.replace(&format!("({digit})"), &format!("={digit}="));
        text = text.replace(&format!("({digit}:"), &format!("{digit}="));
    }
    let sides: Vec<_> = text.split('=').map(words).collect();
    let pair = |symbol: &str, name: &str| {
        let (usual, _) = usual_meaning(symbol, false).filter(|(_, is_assumed)| *is_assumed)?;
        Some(if names_miss(name)? == (usual == Meaning::Hit) { Sense::Miss } else { Sense::Hit })
    };
    sides.windows(2).find_map(|sides| {
        let (left, right) = (sides[0].last()?, sides[1].first()?);
        pair(left, right).or_else(|| pair(right, left))
    })
}

/// Gives `None` if the heading does not speak of hits or misses.
pub(super) fn sense(heading: &str) -> Option<Sense> {
    if let Some(sense) = legend(heading) {
        return Some(sense);
    }
    // What is in brackets, as in `Miss (yes/no)`, only lists the symbols.
    let named = heading.split(['(', '[']).find(|part| !part.trim().is_empty()).unwrap_or_default();
    let named = words(named);
    let Some(first) = named.iter().position(|word| names_miss(word).is_some()) else {
        let has_legend = has_any(heading, &["0", "1"]) && has_any(heading, &MISS_WORDS);
        return has_legend.then_some(Sense::Unclear);
    };
    let is_miss = names_miss(&named[first])?;
    let names_both = named.iter().any(|word| names_miss(word) == Some(!is_miss));
    let is_negated = named[..first].iter().any(|word| NEGATIONS.contains(&word.as_str()));
    let is_title = named.len() > 4 && !heading.contains('?');
    Some(match is_miss != is_negated {
        false => Sense::Hit,
        true if names_both || is_title => Sense::Unclear,
        true => Sense::Miss,
    })
}

/// The sides of a single die that is written as `d20` or `1d20`.
pub(super) fn die(word: &str) -> Option<usize> {
    let word = word.trim();
    let sides = word.strip_prefix('1').unwrap_or(word).strip_prefix(['d', 'D'])?;
    sides.parse().ok().filter(|sides| (2..=super::faces::MOST_FACES).contains(sides))
}

/// The sides of the die that a heading or a title names, if it names just one.
pub(super) fn die_in(heading: &str) -> Option<usize> {
    let dice: Vec<_> = words(heading).iter().filter_map(|word| die(word)).collect();
    dice.first().copied().filter(|first| dice.iter().all(|sides| sides == first))
}

/// Whether a heading or a title names a roll whose result is no face: one with a modifier, as in `d20+5`.
pub(super) fn has_modifier(heading: &str) -> bool {
    let parts: Vec<_> = heading.split('+').map(words).collect();
    parts
        .windows(2)
        .any(|sides| sides[0].last().is_some_and(|word| die(word).is_some()) && !sides[1].is_empty())
}

/// Whether a line can only be a heading, even if it comes again among the results, as it does in joined files.
pub(super) fn is_only_a_heading(line: &str) -> bool {
    tells_of_rolls(line) || is_common(line.trim()) || line.contains(['?', '/', '(']) || has_any(line, &["or"])
}

/// What a yes under a heading records. `Dodged` and `Whiffed?` name an event, but not whether it is a hit or a miss.
pub(super) fn sense_of_yes(heading: &str) -> Sense {
    let is_event = |word: &String| {
        word.ends_with("ed")
            || ["dodge", "whiff", "parry", "block", "save", "evade", "fumble"].contains(&word.as_str())
    };
    let names_event =
        heading.trim_end().ends_with('?') || matches!(&words(heading)[..], [only] if is_event(only));
    sense(heading).unwrap_or(if names_event && !tells_of_swings(heading) {
        Sense::Unclear
    } else {
        Sense::Hit
    })
}

/// Whether a heading says that its column holds hits and misses.
pub(super) fn tells_of_swings(heading: &str) -> bool {
    (sense(heading).is_some() || has_any(heading, &["result", "results", "outcome"]))
        && !has_any(heading, &ASIDES)
}

/// Whether a heading says that its column holds the faces of a die.
pub(super) fn tells_of_rolls(heading: &str) -> bool {
    let names = ["roll", "rolls", "rolled", "die", "face", "result", "results", "outcome", "natural", "nat"];
    (has_any(heading, &names) || die_in(heading).is_some())
        && !has_any(heading, &ASIDES)
        && !has_any(heading, &["total", "sum", "#"])
}

/// Whether a heading says that its column lists each face of a die, which row numbers would look the same as.
pub(super) fn tells_of_faces(heading: &str) -> bool {
    has_any(heading, &["face", "faces", "side", "value", "pips", "die", "dice"])
        && !has_any(heading, &["#", "no", "id"])
}

/// Whether a column of numbers under a heading would count swings that ended in some way.
pub(super) fn names_a_kind_of_swing(heading: &str) -> bool {
    let others = [
        "crits",
        "criticals",
        "fumbles",
        "dodges",
        "dodged",
        "parries",
        "parried",
        "blocks",
        "blocked",
        "glancing",
    ];
    (sense(heading).is_some() || has_any(heading, &others)) && !is_aside(heading)
}

/// Whether a heading can only be over a number of times.
pub(super) fn tells_of_counts(heading: &str) -> bool {
    let names = [
        "count",
        "counts",
        "frequency",
        "freq",
        "times",
        "occurrences",
        "tally",
        "observed",
        "quantity",
        "qty",
    ];
    has_any(heading, &names) && !has_any(heading, &ASIDES)
}

/// Whether a heading is over a number of swings.
pub(super) fn tells_of_tries(heading: &str) -> bool {
    has_any(heading, &["swings", "attacks", "attempts", "tries", "rolls", "shots", "total", "n"])
        && !has_any(heading, &ASIDES)
        && sense(heading).is_none()
}

pub(super) fn tells_of_dice(heading: &str) -> bool {
    has_any(heading, &["die", "dice", "sides"])
}

/// Whether a heading says nothing but that its column holds the names of those who rolled.
pub(super) fn tells_of_players(heading: &str) -> bool {
    let names = [
        "player",
        "players",
        "playername",
        "name",
        "who",
        "character",
        "pc",
        "roller",
        "user",
        "username",
        "person",
        "speaker",
        "actor",
        "by",
    ];
    let is_idle = |word: &str| ["rolled", "s", "id", "#"].contains(&word);
    has_any(heading, &names)
        && words(heading).iter().all(|word| names.contains(&word.as_str()) || is_idle(word))
}

/// Whether a heading over numbers could be a player's name, as `Ann` and `Bo's rolls` could.
pub(super) fn names_someone(heading: &str) -> bool {
    let is_name =
        |word: &String| word.contains(char::is_alphabetic) && !tells_of_rolls(word) && !tells_of_tries(word);
    words(heading).iter().any(is_name)
        && !is_aside(heading)
        && !is_common(heading)
        && !tells_of_counts(heading)
        && sense(heading).is_none()
}

pub(super) fn is_aside(heading: &str) -> bool {
    has_any(heading, &ASIDES)
}

pub(super) fn is_common(heading: &str) -> bool {
    COMMON.iter().any(|common| common.eq_ignore_ascii_case(heading))
}

/// Whether a line is a comment or a total. A name such as "Total War" does not make it one.
pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "\",;|".contains(c));
    if ["# ", "//", "```"].iter().any(|mark| line.starts_with(mark)) {
        return true;
    }
    let starts_with =
        |word: &&str| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if !TOTALS.iter().chain(&["grand total"]).any(starts_with) {
        return false;
    }
    let (label, rest) = line.split_at(line.find([',', ';', '|', '\t', ':']).unwrap_or(line.len()));
    let is_about_totals = |word: &String| {
        [&TOTALS[..], &TOTALLED, &HIT_WORDS, &MISS_WORDS].iter().any(|list| list.contains(&word.as_str()))
            || !word.contains(char::is_alphabetic)
    };
    // A row of headings can start with "Total" too.
    let is_heading = rest.contains(char::is_alphabetic) && !line.contains(|c: char| c.is_ascii_digit());
    words(label).iter().all(is_about_totals) && !is_heading
}
