//! Works out from its first lines how a list or a table is laid out.

use std::collections::HashSet;

use super::fields::Splitter;
use super::symbols::{Alphabet, alphabet, belongs, is_mostly, says_yes_is_miss, tokens};
use super::{Choices, Snag};
use crate::notation::excerpt;

const MOST_LINES: usize = 400;
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
const ALL: &str = "all";

/// Headings that say that their column holds the results.
const TELLING_HEADINGS: [&str; 11] =
    ["hit", "miss", "missed", "result", "outcome", "success", "roll", "rolls", "rolled", "die", "face"];

pub(super) struct Layout {
    /// The lines before the first result, the heading included.
    pub preamble: usize,
    /// The separator and the index of the column to read. Without them, every symbol of every line is read.
    pub column: Option<(u8, usize)>,
    pub alphabet: Alphabet,
    /// Whether unknown symbols are single characters run together, as in `XXOX`.
    pub is_by_character: bool,
    pub yes_is_miss: bool,
    /// The column's heading, in lower case.
    pub heading: String,
    /// The columns that could be chosen, and the one that was.
    pub options: Vec<(String, String)>,
    pub choice: Option<String>,
}

/// A line of the sample with its number from 0.
type Numbered<T> = (usize, T);

pub(super) fn is_remark(line: &str) -> bool {
    let start: String = line
        .trim_start_matches(|c: char| c.is_whitespace() || "\",;|".contains(c))
        .chars()
        .take(8)
        .flat_map(char::to_lowercase)
        .collect();
    let first_word = start.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    start.starts_with("# ")
        || start.starts_with("//")
        || ["total", "totals", "sum", "average"].contains(&first_word)
}

/// The alphabet that most of the texts have. Among numbers, ones and zeros are numbers too.
fn dominant<'a>(texts: impl Iterator<Item = &'a str>) -> Alphabet {
    let mut counts = [0; 4];
    for text in texts {
        let is_long_number =
            tokens(text).any(|token| token == "10" || token == "11") && text.trim().len() == 2;
        if let Some(alphabet) = alphabet(text) {
            counts[if is_long_number { Alphabet::Numbers } else { alphabet } as usize] += 1;
        }
    }
    let [words, binary, numbers, other] = counts;
    let digits = if numbers * 10 > binary {
        (binary + numbers, Alphabet::Numbers)
    } else {
        (binary + numbers, Alphabet::Binary)
    };
    // One line of results under a title or two is still a list of results.
    [(other.max(2) - 2, Alphabet::Other), (words, Alphabet::Words), digits]
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .max_by_key(|(count, _)| *count)
        .map_or(Alphabet::Other, |(_, alphabet)| alphabet)
}

pub(super) fn detect(sample: &[String], choices: &Choices) -> Result<Layout, Snag> {
    let lines = sample
        .iter()
        .map(String::as_str)
        .enumerate()
        .filter(|(_, line)| alphabet(line).is_some() && !is_remark(line));
    let lines: Vec<_> = lines.take(MOST_LINES).collect();
    let list = as_list(&lines, choices);
    let table = Columns::of(&lines)
        .filter(|table| list.as_ref().is_none_or(|list| table.has_columns_apart(list.alphabet)));
    let chosen = choices.column.as_deref().map(str::trim);
    let mut layout = match (table, list) {
        (Some(table), list) => table.choose(chosen, list)?,
        (None, Some(list)) => list,
        (None, None) => return Err(not_recognised(&lines)),
    };
    layout.yes_is_miss |=
        sample[..layout.preamble].iter().any(|line| line.contains('=') && says_yes_is_miss(line));
    Ok(layout)
}

fn not_recognised(lines: &[Numbered<&str>]) -> Snag {
    let start = lines
        .first()
        .map_or(String::new(), |(_, line)| format!(" It starts “{}”.", excerpt(line.trim(), 40)));
    Snag::Unreadable(format!("No hits and misses or rolls of a die were found in this text.{start}"))
}

/// How many different texts there are.
fn kinds(texts: impl IntoIterator<Item = String>) -> usize {
    texts.into_iter().collect::<HashSet<_>>().len()
}

fn symbols(lines: &[Numbered<&str>]) -> Vec<String> {
    lines.iter().flat_map(|(_, line)| tokens(line)).collect()
}

/// Where a list in the user's own symbols starts, and whether they are characters run together.
fn own_symbols(lines: &[Numbered<&str>], choices: &Choices) -> Option<(usize, bool)> {
    let few_kinds = |symbols: Vec<String>| symbols.len() > 4 && (2..=3).contains(&kinds(symbols));
    let is_chosen = |symbol: &str| choices.meaning_of(symbol).is_some();
    // There may be a title and a heading.
    let mut starts = 0..lines.len().min(3);
    for start in starts.clone() {
        if few_kinds(symbols(&lines[start..])) {
            // A heading is a word that never comes again.
            let later = symbols(&lines[start + 1..]);
            let is_heading = !later.is_empty()
                && tokens(lines[start].1).all(|token| !later.contains(&token) && !is_chosen(&token));
            return Some((start + usize::from(is_heading), false));
        }
        if few_kinds(symbols(&lines[start..]).concat().chars().map(String::from).collect()) {
            return Some((start, true));
        }
    }
    // Too short or too varied to tell by its shape, it is still a list if most of it is known.
    let is_known = |symbol: &str| is_chosen(symbol) || belongs(symbol, Alphabet::Words);
    let start = starts.find(|start| tokens(lines[*start].1).any(|token| is_known(&token)))?;
    let words = symbols(&lines[start..]);
    (words.iter().filter(|word| is_known(word)).count() * 2 > words.len()).then_some((start, false))
}

/// Gives the layout of a plain list, if most lines are nothing but results.
fn as_list(lines: &[Numbered<&str>], choices: &Choices) -> Option<Layout> {
    let alphabet = dominant(lines.iter().map(|(_, line)| *line));
    let (start, is_by_character) = match alphabet {
        Alphabet::Other => own_symbols(lines, choices)?,
        _ => (lines.iter().position(|(_, line)| is_mostly(line, alphabet))?, false),
    };
    let fitting = lines[start..]
        .iter()
        .filter(|(_, line)| alphabet == Alphabet::Other || is_mostly(line, alphabet))
        .count();
    let heading = start
        .checked_sub(1)
        .map_or("", |above| lines[above].1)
        .trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
    let numbers: Option<Vec<u64>> =
        symbols(&lines[start..]).iter().map(|symbol| symbol.parse().ok()).collect();
    let is_row_numbers =
        numbers.is_some_and(|numbers| numbers.len() > 6 && numbers.is_sorted_by(|a, b| a < b));
    (!is_row_numbers && fitting * 10 >= (lines.len() - start) * 6 && start <= 20).then(|| Layout {
        preamble: lines[start].0,
        column: None,
        alphabet,
        is_by_character,
        yes_is_miss: says_yes_is_miss(heading),
        heading: heading.to_lowercase(),
        options: Vec::new(),
        choice: None,
    })
}

/// The sample split into columns, of which one will be chosen.
struct Columns {
    separator: u8,
    headings: Vec<String>,
    alphabets: Vec<Alphabet>,
    body: Vec<Numbered<Vec<String>>>,
}

fn is_telling(heading: &str) -> bool {
    let is_die = |word: &str| word.strip_prefix('d').is_some_and(|sides| sides.parse::<u8>().is_ok());
    tokens(heading).any(|word| TELLING_HEADINGS.contains(&word.trim_end_matches('?')) || is_die(&word))
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

impl Columns {
    /// Takes the first separator that splits most lines, which a decimal comma or a name with a space would not.
    fn of(lines: &[Numbered<&str>]) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut splitter = Splitter::new(separator, None);
            // A row that runs over several lines has the number of its first.
            let mut first = None;
            let mut row = |(number, line): &Numbered<&str>| {
                first.get_or_insert(*number);
                splitter.row(line).and_then(|row| Some((first.take()?, row)))
            };
            let rows: Vec<_> = lines.iter().filter_map(&mut row).filter(|(_, row)| row.len() > 1).collect();
            (rows.len() > 1 && rows.len() * 2 >= lines.len()).then(|| Self::with_rows(separator, rows))?
        })
    }

    fn with_rows(separator: u8, mut rows: Vec<Numbered<Vec<String>>>) -> Option<Self> {
        let width = rows.iter().map(|(_, row)| row.len()).max()?.min(100);
        let alphabets: Vec<_> =
            (0..width).map(|column| dominant(rows.iter().map(|(_, row)| cell(row, column)))).collect();
        // This says, for each column of a known alphabet that has something in the row, whether that is of the
        // alphabet.
        let fits = |row: &[String]| {
            let typed = alphabets.iter().enumerate().filter(|(column, wanted)| {
                **wanted != Alphabet::Other && alphabet(cell(row, *column)).is_some()
            });
            typed.map(|(column, wanted)| belongs(cell(row, column), *wanted)).collect::<Vec<_>>()
        };
        let first_clean = rows
            .iter()
            .position(|(_, row)| !fits(row).is_empty() && !fits(row).contains(&false))
            .unwrap_or(1);

        // Above the first clean row are titles, the heading, and perhaps rows with a flaw, which must be asked about.
        let usual_width = rows[first_clean..].iter().map(|(_, row)| row.len()).min()?;
        let is_numbered =
            |row: &[String]| alphabets[0] == Alphabet::Numbers && belongs(&row[0], Alphabet::Numbers);
        let candidates = (0..first_clean)
            .filter(|place| rows[*place].1.len() >= usual_width && !is_numbered(&rows[*place].1));
        let heading = candidates.max_by_key(|place| {
            let row = &rows[*place].1;
            // "hit" is a heading only if the rest of its row is not made of results too.
            let is_named = !fits(row).contains(&true)
                || alphabets
                    .iter()
                    .zip(row)
                    .any(|(alphabet, cell)| *alphabet == Alphabet::Numbers && !belongs(cell, *alphabet));
            (
                is_named && row.iter().any(|cell| is_telling(cell)),
                fits(row).iter().filter(|fits| !**fits).count(),
            )
        });
        let start = heading.map_or_else(
            || (0..first_clean).find(|place| is_numbered(&rows[*place].1)).unwrap_or(first_clean),
            |place| place + 1,
        );
        let body = rows.split_off(start);
        let headings = heading.map(|place| rows.swap_remove(place).1).unwrap_or_default();
        Some(Self { separator, headings, alphabets, body })
    }

    /// Whether rows that are all results are separate columns, rather than one list wrapped into rows.
    fn has_columns_apart(&self, alphabet: Alphabet) -> bool {
        let [(_, first), _, ..] = &self.body[..] else { return false };
        let width = first.len();
        let is_even = self.body.iter().all(|(_, row)| row.len() == width);
        let is_headed = self.headings.len() == width && (self.separator != b' ' || width <= 3) && is_even;
        let is_mixed =
            self.alphabets.iter().any(|other| *other != self.alphabets[0] && alphabet != Alphabet::Numbers);
        is_headed
            || self.counts_rows(0)
            || (is_even && (is_mixed || (alphabet != Alphabet::Words && width <= 4 && self.body.len() > 4)))
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.body.iter().map(move |(_, row)| cell(row, column)).filter(|cell| alphabet(cell).is_some())
    }

    /// Whether a column only ever goes up, as row numbers and times do.
    fn counts_rows(&self, column: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.values(column).map(|cell| cell.parse().ok()).collect();
        numbers.is_some_and(|numbers| {
            numbers.len() > 1
                && numbers.is_sorted_by(|a, b| a < b)
                && (numbers.len() > 4 || numbers[1] == numbers[0] + 1)
        })
    }

    /// Rates how likely a column is to hold the results, or gives `None` if it cannot hold them.
    fn rank(&self, column: usize) -> Option<u8> {
        let kinds = kinds(self.values(column).map(str::to_lowercase));
        let is_telling = is_telling(cell(&self.headings, column));
        match self.alphabets[column] {
            _ if kinds == 0 || self.counts_rows(column) => None,
            Alphabet::Words => Some(4),
            Alphabet::Binary => Some(if is_telling { 3 } else { 1 }),
            Alphabet::Numbers => Some(if is_telling { 2 } else { 1 }),
            Alphabet::Other => {
                (kinds <= 4 && kinds < self.body.len()).then_some(if is_telling { 2 } else { 0 })
            }
        }
    }

    fn choose(&self, chosen: Option<&str>, list: Option<Layout>) -> Result<Layout, Snag> {
        let candidates: Vec<_> =
            (0..self.alphabets.len()).filter(|column| self.rank(*column).is_some()).collect();
        let describe = |column: &usize| {
            let name = Some(cell(&self.headings, *column))
                .filter(|name| !name.is_empty())
                .map_or(format!("Column {}", column + 1), |name| excerpt(name, 24));
            (
                (column + 1).to_string(),
                format!(
                    "{name}: {}…",
                    self.values(*column)
                        .take(3)
                        .map(|value| excerpt(value, 10))
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            )
        };
        let mut options: Vec<_> = candidates.iter().map(describe).collect();
        options.extend(
            (list.is_some() && !self.counts_rows(0))
                .then(|| (ALL.to_owned(), "All of them, row by row".to_owned())),
        );

        let best = candidates.iter().filter_map(|column| self.rank(*column)).max();
        let best: Vec<_> = candidates.iter().copied().filter(|column| self.rank(*column) == best).collect();
        let column = match (chosen, list, &best[..]) {
            (Some(all), Some(list), _) if all.eq_ignore_ascii_case(ALL) => {
                return Ok(Layout { options, choice: Some(ALL.to_owned()), ..list });
            }
            (Some(name), ..) => {
                let by_number = name
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1))
                    .filter(|column| *column < self.alphabets.len());
                let by_heading =
                    || self.headings.iter().position(|heading| heading.to_lowercase() == name.to_lowercase());
                by_number
                    .or_else(by_heading)
                    .ok_or_else(|| Snag::Unreadable(format!("There is no column “{}”.", excerpt(name, 40))))?
            }
            // Numbers under a heading such as "damage" may be no die at all.
            (None, _, [only])
                if self.rank(*only) > Some(1)
                    || self.alphabets[*only] != Alphabet::Numbers
                    || self.headings.is_empty() =>
            {
                *only
            }
            (None, _, []) => {
                return Err(Snag::Unreadable(
                    "No column of this table holds hits and misses or rolls of a die.".to_owned(),
                ));
            }
            (None, ..) => return Err(Snag::WhichColumn(options)),
        };
        let heading = cell(&self.headings, column);
        Ok(Layout {
            preamble: self.body[0].0,
            column: Some((self.separator, column)),
            alphabet: self.alphabets[column],
            is_by_character: false,
            yes_is_miss: says_yes_is_miss(heading),
            heading: heading.to_lowercase(),
            options,
            choice: Some((column + 1).to_string()),
        })
    }
}
