//! Reads a list of results, or one column of a table.

use super::fields::Splitter;
use super::layout::{Layout, detect, is_remark};
use super::symbols::{Family, belongs, is_run, tokens, usual_meaning};
use super::text::Lines;
use super::{Account, Choices, Counts, Format, Log, Meaning, Record, Snag};
use crate::games::audit::Swings;
use crate::notation::excerpt;

const MOST_FACES: usize = 100;

struct Reader<'a> {
    layout: Layout,
    choices: &'a Choices,
    line: u64,
    swings: Swings,
    /// By value, from 0.
    faces: Vec<u64>,
    /// Each symbol met so far: its meaning, whether that was assumed, and its count.
    symbols: Vec<(String, Meaning, bool, u64)>,
    skipped: Counts,
}

pub(super) fn read(lines: &mut Lines, sample: &[String], choices: &Choices) -> Result<Log, Snag> {
    let layout = detect(sample, choices)?;
    let mut splitter = layout.column.map(|(separator, column)| (Splitter::new(separator, None), column));
    let mut reader = Reader {
        layout,
        choices,
        line: 0,
        swings: Swings::default(),
        faces: Vec::new(),
        symbols: Vec::new(),
        skipped: Counts::default(),
    };
    lines.for_each(&mut |line| {
        reader.line += 1;
        match &mut splitter {
            _ if line.trim_matches(|c: char| c.is_whitespace() || ",;|".contains(c)).is_empty() => {
                reader.skipped.add("empty lines", 1)
            }
            _ if reader.line <= reader.layout.preamble as u64 => reader.skipped.add("titles and headings", 1),
            _ if is_remark(line) => reader.skipped.add("comments and totals", 1),
            Some((splitter, column)) => {
                return splitter
                    .row(line)
                    .map_or(Ok(()), |row| reader.take(row.get(*column).map_or("", String::as_str)));
            }
            None => return reader.take(line),
        }
        Ok(())
    })?;
    reader.finish()
}

impl Reader<'_> {
    /// Takes the results in a cell or a line.
    fn take(&mut self, text: &str) -> Result<(), Snag> {
        // Files that were joined repeat their heading.
        if !self.layout.heading.is_empty()
            && text.trim().eq_ignore_ascii_case(&self.layout.heading)
            && !belongs(text, self.layout.family)
        {
            self.skipped.add("titles and headings", 1);
            return Ok(());
        }
        let mut is_empty = true;
        for token in tokens(text) {
            is_empty = false;
            if self.layout.family == Family::Numbers
                && self.choices.meanings.iter().all(|(_, meaning)| *meaning == Meaning::Skip)
            {
                self.face(&token)?;
            } else if (self.layout.is_by_character || is_run(&token))
                && self.choices.meaning_of(&token).is_none()
            {
                token.chars().try_for_each(|c| self.swing(c.encode_utf8(&mut [0; 4])))?;
            } else {
                self.swing(&token)?;
            }
        }
        if is_empty {
            self.skipped.add("empty cells", 1);
        }
        Ok(())
    }

    /// The user's choice, or the opposite of their choice for its counterpart, or else the usual meaning.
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
            .filter(|(_, is_assumed)| !is_assumed || self.layout.family == Family::Binary);
        self.choices
            .meaning_of(symbol)
            .map(|meaning| (meaning, usual.is_none_or(|(_, is_assumed)| is_assumed)))
            .or(usual)
    }

    fn swing(&mut self, symbol: &str) -> Result<(), Snag> {
        let index = match self.symbols.iter().position(|(known, ..)| known == symbol) {
            Some(index) => index,
            None => {
                let (meaning, is_assumed) = self
                    .meaning(symbol)
                    .ok_or_else(|| Snag::WhichMeaning { symbol: symbol.to_owned(), line: self.line })?;
                self.symbols.push((symbol.to_owned(), meaning, is_assumed, 0));
                self.symbols.len() - 1
            }
        };
        let (_, meaning, _, count) = &mut self.symbols[index];
        *count += 1;
        if *meaning != Meaning::Skip {
            self.swings.push(*meaning == Meaning::Miss);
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
        for (symbol, meaning, _, count) in &self.symbols {
            match meaning {
                Meaning::Hit => counted.add(&format!("“{}” as a hit", excerpt(symbol, 20)), *count),
                Meaning::Miss => counted.add(&format!("“{}” as a miss", excerpt(symbol, 20)), *count),
                Meaning::Skip => self.skipped.add(&format!("“{}”", excerpt(symbol, 20)), *count),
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
        let assumed = self
            .symbols
            .into_iter()
            .filter(|(_, meaning, is_assumed, _)| *is_assumed && *meaning != Meaning::Skip);
        let format = if self.layout.column.is_some() { Format::Csv } else { Format::Sequence };
        let account = Account {
            columns: self.layout.options,
            column: self.layout.choice,
            assumed: assumed.map(|(symbol, meaning, ..)| (symbol, meaning)).collect(),
            ..Account::new(format, counted, self.skipped)
        };
        Ok(Log { record, account })
    }
}
