//! Reads a list of results, or one column of a table.

use super::fields::Splitter;
use super::layout::{Layout, detect, is_remark};
use super::symbols::{Alphabet, belongs, is_run, tokens, usual_meaning};
use super::{Account, Choices, Counts, Format, Log, Meaning, Record, Snag};
use crate::games::audit::Swings;
use crate::notation::excerpt;

const MOST_FACES: usize = 100;

/// Keeps count of the results as they are read.
struct Scorer<'a> {
    layout: Layout,
    choices: &'a Choices,
    line: u64,
    swings: Swings,
    /// How often each face has come up, from 0.
    faces: Vec<u64>,
    symbols: Vec<SeenSymbol>,
    skipped: Counts,
}

struct SeenSymbol {
    text: String,
    meaning: Meaning,
    /// Whether it could as well mean the opposite, as 1 and 0 could.
    is_assumed: bool,
    count: u64,
}

pub(super) fn read(
    lines: impl Iterator<Item = Result<String, Snag>>,
    sample: &[String],
    choices: &Choices,
) -> Result<Log, Snag> {
    let layout = detect(sample, choices)?;
    let mut splitter = layout.column.map(|(separator, column)| (Splitter::new(separator, None), column));
    let mut scorer = Scorer {
        layout,
        choices,
        line: 0,
        swings: Swings::default(),
        faces: Vec::new(),
        symbols: Vec::new(),
        skipped: Counts::default(),
    };
    for line in lines {
        let line = line?;
        scorer.line += 1;
        if line.chars().all(|c| c.is_whitespace() || ",;|".contains(c)) {
            scorer.skipped.add("empty lines", 1);
        } else if scorer.line <= scorer.layout.preamble as u64 {
            scorer.skipped.add("titles and headings", 1);
        } else if is_remark(&line) {
            scorer.skipped.add("comments and totals", 1);
        } else if let Some((splitter, column)) = &mut splitter {
            if let Some(row) = splitter.row(&line) {
                scorer.take(row.get(*column).map_or("", String::as_str))?;
            }
        } else {
            scorer.take(&line)?;
        }
    }
    scorer.finish()
}

impl Scorer<'_> {
    /// Takes the results in a cell or a line.
    fn take(&mut self, text: &str) -> Result<(), Snag> {
        // Files that were joined repeat their heading.
        if !self.layout.heading.is_empty()
            && text.trim().eq_ignore_ascii_case(&self.layout.heading)
            && !belongs(text, self.layout.alphabet)
        {
            self.skipped.add("titles and headings", 1);
            return Ok(());
        }
        let mut is_empty = true;
        for token in tokens(text) {
            is_empty = false;
            if self.layout.alphabet == Alphabet::Numbers
                && self.choices.meanings.iter().all(|(_, meaning)| *meaning == Meaning::Skip)
            {
                self.face(&token)?;
            } else if (self.layout.is_by_character || is_run(&token))
                && self.choices.meaning_of(&token).is_none()
            {
                for symbol in token.chars() {
                    self.swing(symbol.encode_utf8(&mut [0; 4]))?;
                }
            } else {
                self.swing(&token)?;
            }
        }
        if is_empty {
            self.skipped.add("empty cells", 1);
        }
        Ok(())
    }

    /// Says what a symbol means, and whether that is assumed. The user's choice comes first, then the opposite of
    /// their choice for its counterpart, and then the usual meaning.
    fn meaning(&self, symbol: &str) -> Option<(Meaning, bool)> {
        let turns_round = |(known, meaning): &(String, Meaning)| {
            usual_meaning(&known.trim().to_lowercase(), false)
                .filter(|(_, is_assumed)| *is_assumed && *meaning != Meaning::Skip)
                .map(|(usual, _)| usual != *meaning)
        };
        let yes_is_miss =
            self.choices.meanings.iter().rev().find_map(turns_round).unwrap_or(self.layout.yes_is_miss);
        // A 1 among hits and misses is more likely a row number than a hit.
        let usual = usual_meaning(symbol, yes_is_miss)
            .filter(|(_, is_assumed)| !is_assumed || self.layout.alphabet == Alphabet::Binary);
        self.choices
            .meaning_of(symbol)
            .map(|meaning| (meaning, usual.is_none_or(|(_, is_assumed)| is_assumed)))
            .or(usual)
    }

    fn swing(&mut self, symbol: &str) -> Result<(), Snag> {
        let index = match self.symbols.iter().position(|seen| seen.text == symbol) {
            Some(index) => index,
            None => {
                let (meaning, is_assumed) = self
                    .meaning(symbol)
                    .ok_or_else(|| Snag::WhichMeaning { symbol: symbol.to_owned(), line: self.line })?;
                self.symbols.push(SeenSymbol { text: symbol.to_owned(), meaning, is_assumed, count: 0 });
                self.symbols.len() - 1
            }
        };
        let seen = &mut self.symbols[index];
        seen.count += 1;
        if seen.meaning != Meaning::Skip {
            self.swings.push(seen.meaning == Meaning::Miss);
        }
        Ok(())
    }

    fn face(&mut self, token: &str) -> Result<(), Snag> {
        if self.choices.meaning_of(token).is_some() {
            return self.swing(token);
        }
        let Some(face) = token.parse::<usize>().ok().filter(|face| *face <= MOST_FACES) else {
            return Err(Snag::Unreadable(format!(
                "Line {} has “{}”, which is not a face of a die with up to {MOST_FACES} sides.",
                self.line,
                excerpt(token, 30)
            )));
        };
        self.faces.resize(self.faces.len().max(face + 1), 0);
        self.faces[face] += 1;
        Ok(())
    }

    fn finish(mut self) -> Result<Log, Snag> {
        let mut counted = Counts::default();
        for seen in &self.symbols {
            let symbol = excerpt(&seen.text, 20);
            match seen.meaning {
                Meaning::Hit => counted.add(&format!("“{symbol}” as a hit"), seen.count),
                Meaning::Miss => counted.add(&format!("“{symbol}” as a miss"), seen.count),
                Meaning::Skip => self.skipped.add(&format!("“{symbol}”"), seen.count),
            }
        }
        let record = match self.faces.first() {
            None if self.swings.is_empty() => {
                return Err(Snag::Unreadable("Every result in this text was skipped.".to_owned()));
            }
            None => Record::Swings { swings: self.swings, printed: Vec::new() },
            Some(&zeros) => {
                counted.add(
                    if zeros > 0 { "rolls of a die numbered from 0" } else { "rolls of a die" },
                    self.faces.iter().sum(),
                );
                Record::Faces(self.faces.split_off(usize::from(zeros == 0)))
            }
        };
        let assumed =
            self.symbols.into_iter().filter(|seen| seen.is_assumed && seen.meaning != Meaning::Skip);
        let format = if self.layout.column.is_some() { Format::Csv } else { Format::Sequence };
        let account = Account {
            columns: self.layout.options,
            column: self.layout.choice,
            assumed: assumed.map(|seen| (seen.text, seen.meaning)).collect(),
            ..Account::new(format, counted, self.skipped)
        };
        Ok(Log { record, account })
    }
}
