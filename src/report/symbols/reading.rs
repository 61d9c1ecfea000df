//! Dice with symbols, the symbols that cancel, and a combination, each read from the words of a field.
//!
//! Symbols are told apart without regard to capitals, and are kept in lower case.

use crate::notation::{excerpt, nearest};
use crate::prob::format::listed;
use crate::prob::parse;
use crate::report::prose::literal;
use crate::report::written::plain_name;

pub(super) const MOST_KINDS: usize = 6;
const MOST_FACES: usize = 100;
const MOST_SYMBOLS: usize = 8;
const MOST_ON_A_FACE: usize = 10;
const MOST_CHARACTERS: usize = 5000;

const BLANKS: [&str; 6] = ["", "-", "–", "—", "0", "blank"];

#[derive(Clone)]
pub(super) struct Die {
    pub name: String,
    /// The symbols on each face.
    pub faces: Vec<Vec<String>>,
}

/// One symbol that cancels others, one for one. It only turns to the next of them when the last is gone.
#[derive(Clone)]
pub(super) struct Cancelling {
    pub canceller: String,
    pub victims: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Condition {
    /// These are counted together.
    pub symbols: Vec<String>,
    /// The words for them, as they were typed.
    pub words: String,
    /// `>=`, `<=` or `=`.
    pub comparison: &'static str,
    pub count: i64,
}

fn quoted(text: &str) -> String {
    format!("“{}”", literal(&excerpt(text.trim(), 30)))
}

fn check_length(text: &str) -> Result<(), String> {
    if text.len() > MOST_CHARACTERS {
        Err("This is longer than the limit of 5,000 characters.".to_owned())
    } else {
        Ok(())
    }
}

/// The different symbols of some dice, in the order in which they first appear.
pub(super) fn symbols_of(dice: &[Die]) -> Vec<String> {
    let all: indexmap::IndexSet<_> = dice.iter().flat_map(|die| &die.faces).flatten().cloned().collect();
    all.into_iter().collect()
}

/// Reads a die from each line, such as `Attack: hit, hit+surge, -`. A row of a spreadsheet has its name in its first cell.
pub(super) fn dice(text: &str) -> Result<Vec<Die>, String> {
    check_length(text)?;
    let is_empty =
        |line: &&str| line.chars().all(|character| character.is_whitespace() || ",;".contains(character));
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !is_empty(line));
    let dice = lines.map(die).collect::<Result<Vec<_>, _>>()?;
    match (dice.len(), symbols_of(&dice).len()) {
        (_, 0) => Err("Write a die on each line, like `Attack: hit, hit+surge, -`.".to_owned()),
        (kinds, _) if kinds > MOST_KINDS => Err(format!("There is room for {MOST_KINDS} kinds of die.")),
        (_, symbols) if symbols > MOST_SYMBOLS => {
            Err(format!("There is room for {MOST_SYMBOLS} different symbols."))
        }
        _ => Ok(dice),
    }
}

fn die(line: &str) -> Result<Die, String> {
    let Some((name, faces)) = line.split_once(':').or(line.split_once('\t')) else {
        return Err(format!(
            "{} needs a name and a colon before its faces, like `Attack: hit, hit, -`.",
            quoted(line)
        ));
    };
    let faces = faces.to_lowercase().split('+').map(str::trim).collect::<Vec<_>>().join("+");
    let faces: Vec<_> = match faces.trim().contains([',', ';', '\t']) {
        true => faces.trim().trim_end_matches([',', ';']).split([',', ';', '\t']).collect(),
        false => faces.split_whitespace().collect(),
    };
    if !(1..=MOST_FACES).contains(&faces.len()) {
        return Err(format!("{} must have from 1 to {MOST_FACES} faces.", quoted(name)));
    }
    Ok(Die { name: excerpt(name.trim(), 30), faces: faces.into_iter().map(face).collect::<Result<_, _>>()? })
}

fn face(text: &str) -> Result<Vec<String>, String> {
    if BLANKS.contains(&text.trim()) {
        return Ok(Vec::new());
    }
    let symbol = |symbol: &str| match plain_name(symbol) {
        _ if symbol.contains(char::is_numeric) => Err(format!(
            "{} has a number in it. Write `hit+hit` for two on one face, and `hit, hit` for two faces.",
            quoted(text)
        )),
        name if name != symbol.trim() || !name.starts_with(char::is_alphabetic) => Err(format!(
            "{} is not a face. Name each symbol with a word, join symbols by +, and write - for a blank.",
            quoted(text)
        )),
        name => Ok(name),
    };
    let symbols = text.split('+').map(symbol).collect::<Result<Vec<_>, _>>()?;
    if symbols.len() > MOST_ON_A_FACE {
        Err(format!("A face has room for {MOST_ON_A_FACE} symbols."))
    } else {
        Ok(symbols)
    }
}

/// The symbol that a word names, in the singular or the plural.
fn symbol(word: &str, symbols: &[String]) -> Result<String, String> {
    let word = word.trim();
    let spellings = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    let known =
        spellings.into_iter().flatten().find_map(|spelling| symbols.iter().find(|own| *own == spelling));
    known.cloned().ok_or_else(|| match nearest(word, symbols.iter().map(String::as_str)) {
        Some(near) => format!("No face shows {}. Did you mean “{near}”?", quoted(word)),
        None => format!("No face shows {}. The symbols are {}.", quoted(word), listed(symbols, "and")),
    })
}

/// The parts of a list, between commas, semicolons, line breaks and the word "and".
fn clauses(text: &str) -> Result<Vec<String>, String> {
    check_length(text)?;
    let text = text.to_lowercase();
    let parts = text
        .split([',', ';', '\n', '.'])
        .map(|part| format!(" {} ", part.split_whitespace().collect::<Vec<_>>().join(" ")));
    let parts =
        parts.flat_map(|part| part.split(" and ").map(|clause| clause.trim().to_owned()).collect::<Vec<_>>());
    Ok(parts.filter(|clause| !clause.is_empty()).collect())
}

/// Reads rules such as `evade cancels hit then crit`.
pub(super) fn cancellings(text: &str, symbols: &[String]) -> Result<Vec<Cancelling>, String> {
    let (mut rules, mut used) = (Vec::new(), Vec::new());
    for clause in clauses(&text.replace(", then ", " then "))? {
        let Some((canceller, victims)) = clause.split_once(" cancels ").or(clause.split_once(" cancel "))
        else {
            return Err(format!(
                "{} is not a rule. Write `block cancels hit`, or `block cancels hit then crit`.",
                quoted(&clause)
            ));
        };
        let victims =
            victims.split(" then ").map(|victim| symbol(victim, symbols)).collect::<Result<_, _>>()?;
        let rule = Cancelling { canceller: symbol(canceller, symbols)?, victims };
        for symbol in [&rule.canceller].into_iter().chain(&rule.victims) {
            if used.contains(symbol) {
                return Err(format!(
                    "“{symbol}” is named twice. To cancel two symbols with one, write `block cancels hit then crit`."
                ));
            }
            used.push(symbol.clone());
        }
        rules.push(rule);
    }
    Ok(rules)
}

/// Reads a combination such as `2 hits, no block, at most 1 surge`. A bare number means at least so many, and `2 hits or crits`
/// counts both.
pub(super) fn conditions(text: &str, symbols: &[String]) -> Result<Vec<Condition>, String> {
    const OPENINGS: [(&str, &str); 3] = [("at least ", ">="), ("at most ", "<="), ("exactly ", "=")];
    let condition = |clause: &String| {
        let opened =
            OPENINGS.iter().find_map(|(words, comparison)| Some((clause.strip_prefix(words)?, *comparison)));
        let (rest, comparison) = opened.unwrap_or((clause, ">="));
        let (comparison, count, word) = match rest.split_once(' ') {
            _ if symbol(rest.split(" or ").next().unwrap_or(rest), symbols).is_ok() => (comparison, 1, rest),
            Some(("no", word)) => ("=", 0, word),
            Some(("0", word)) if opened.is_none() => ("=", 0, word),
            Some(("a" | "an", word)) => (comparison, 1, word),
            Some((count, word)) => {
                match parse::whole(count.trim_end_matches('+')).filter(|count| (0..1000).contains(count)) {
                    Some(count) => (comparison, count, word.strip_prefix("or more ").unwrap_or(word)),
                    None => {
                        return Err(format!(
                            "{} is not a condition. Write a number and a symbol, like `2 {}`.",
                            quoted(clause),
                            symbols[0]
                        ));
                    }
                }
            }
            None => (comparison, 1, rest),
        };
        let counted = word
            .split(" or ")
            .flat_map(|word| word.split(['+', '/']))
            .map(|word| symbol(word.trim().trim_start_matches("1 "), symbols));
        let counted: indexmap::IndexSet<_> = counted.collect::<Result<_, _>>()?;
        Ok(Condition { symbols: counted.into_iter().collect(), words: excerpt(word, 60), comparison, count })
    };
    let conditions = clauses(text)?.iter().map(condition).collect::<Result<Vec<_>, _>>()?;
    match conditions.len() {
        0 => Err(format!("Say what you want from the roll, like `1 {}`.", symbols[0])),
        1..=MOST_SYMBOLS => Ok(conditions),
        _ => Err(format!("There is room for {MOST_SYMBOLS} conditions.")),
    }
}

impl Condition {
    pub fn phrase(&self) -> String {
        let Self { words: symbol, count, .. } = self;
        match (self.comparison, count) {
            ("=" | "<=", 0) => format!("no {symbol}"),
            ("=", _) => format!("exactly {count} {symbol}"),
            ("<=", _) => format!("at most {count} {symbol}"),
            _ => format!("at least {count} {symbol}"),
        }
    }
}
