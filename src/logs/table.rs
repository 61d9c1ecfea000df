//! Reads the rows of a list or a table, giving each cell the part that its column's role says.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::faces::{self, Faces};
use super::fields::Splitter;
use super::grid::{cell, is_filled};
use super::headings::{self, is_remark};
use super::layout::{Blanks, Layout, detect};
use super::roster::Roster;
use super::swings::Scorer;
use super::symbols::{Alphabet, belongs, count, tokens};
use super::{Account, Counts, Format, Guidance, Log, MAX_LOG_BYTES, Meaning, Reading, Record, Role, Snag};
use crate::notation::excerpt;

const NO_SINGLE_DIE: &str = "rows that name no single die";

struct Reader<'a> {
    layout: &'a Layout,
    guidance: &'a Guidance,
    /// The die of each column, where its heading decides that.
    dice_of_columns: Vec<Option<usize>>,
    line: u64,
    /// How many cells of the latest row had something in them.
    filled: usize,
    scorer: Scorer<'a>,
    /// The rolls of each die, by its sides if the table gives them.
    dice: BTreeMap<Option<usize>, Faces>,
    roster: Roster,
    /// Whose the latest row is, if a column says.
    name: Option<String>,
    /// Whether each column of results or of counts is headed by the name of its player.
    has_players_in_headings: bool,
    /// The sum of the counts, if the table is a tally.
    tallied: u64,
    /// The faces that a tally has rows for.
    listed: Vec<u64>,
    skipped: Counts,
}

pub(super) fn read(
    lines: impl Iterator<Item = Result<String, Snag>>,
    sample: &[String],
    guidance: &Guidance,
) -> Reading {
    let (preview, layout) = detect(sample, guidance);
    match layout.and_then(|layout| Reader::new(&layout, guidance).read(lines)) {
        Ok(reading) => Reading { preview, ..reading },
        Err(snag) => Reading { preview, ..Err(snag).into() },
    }
}

/// The number of `nat 20` or `Natural 1`, or any other text as it is.
fn without_natural(text: &str) -> &str {
    let after = |word: &str| {
        text.trim().split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word))
    };
    after("natural")
        .or(after("nat"))
        .map(|(_, rest)| rest)
        .filter(|rest| count(rest).is_some())
        .unwrap_or(text)
}

impl<'a> Reader<'a> {
    fn new(layout: &'a Layout, guidance: &'a Guidance) -> Self {
        let scorer = Scorer::new(layout, &guidance.choices);
        let (dice, listed, skipped) = Default::default();
        let are_named = |role: Role| {
            let headed = layout.roles.iter().zip(&layout.headings).filter(|(own, _)| **own == role);
            headed.filter(|(_, heading)| headings::names_someone(heading)).count() > 1
        };
        let has_players_in_headings = are_named(Role::Results) || are_named(Role::Counts);
        let mut dice_of_columns: Vec<_> =
            layout.headings.iter().map(|heading| headings::die_in(heading)).collect();
        // Columns of single rolls are of different dice only if they are players' and every one names its die.
        let names_die = |column: usize| dice_of_columns.get(column).is_some_and(Option::is_some);
        let mut results = (0..layout.roles.len()).filter(|column| layout.roles[*column] == Role::Results);
        if !(layout.roles.contains(&Role::Counts) || has_players_in_headings && results.all(names_die)) {
            dice_of_columns.clear();
        }
        Self {
            roster: Roster::default(),
            name: None,
            has_players_in_headings,
            layout,
            guidance,
            dice_of_columns,
            line: 0,
            filled: 0,
            scorer,
            dice,
            tallied: 0,
            listed,
            skipped,
        }
    }

    fn read(mut self, lines: impl Iterator<Item = Result<String, Snag>>) -> Result<Reading, Snag> {
        let mut splitter = self.layout.separator.map(|separator| Splitter::new(separator, None));
        for line in lines {
            let line = line?;
            self.line += 1;
            let is_above = self.line <= self.layout.preamble as u64;
            let is_empty = line.chars().all(|c| c.is_whitespace() || ",;|".contains(c));
            let is_row = self.layout.separator.is_none_or(|separator| line.contains(char::from(separator)));
            if is_empty && (is_above || !is_row || !self.layout.has_blank_rows) {
                self.skipped.add("empty lines", 1);
            } else if is_above {
                self.skipped.add("titles and headings", 1);
            } else if is_remark(&line) {
                self.skipped.add("comments and totals", 1);
            } else if let Some(splitter) = &mut splitter {
                splitter.row(&line).map(|row| self.take(&row)).transpose()?;
            } else {
                self.take(&[line])?;
            }
        }
        self.finish()
    }

    fn columns(&self, role: Role) -> impl Iterator<Item = usize> + use<'a> {
        let roles = &self.layout.roles;
        (0..roles.len()).filter(move |column| roles[*column] == role)
    }

    /// Files that were joined repeat their headings.
    fn is_heading(&self, row: &[String]) -> bool {
        let headings = &self.layout.headings;
        let repeats =
            |(column, heading): (usize, &String)| cell(row, column).trim().eq_ignore_ascii_case(heading);
        headings.iter().enumerate().all(repeats)
            && headings.iter().any(|heading| !heading.is_empty() && !belongs(heading, self.layout.alphabet))
    }

    fn take(&mut self, row: &[String]) -> Result<(), Snag> {
        if self.is_heading(row) {
            self.skipped.add("titles and headings", 1);
            return Ok(());
        }
        if self.columns(Role::Results).next().is_none() {
            return self.take_totals(row);
        }
        // Rows that are used fill more cells than the unused ones after them.
        let filled = row.iter().filter(|cell| !cell.is_empty()).count();
        if std::mem::replace(&mut self.filled, filled) > filled {
            self.scorer.end_run();
        }
        if let Some(name) = self.columns(Role::Player).next().map(|column| cell(row, column))
            && (is_filled(name) || !self.layout.has_names_above || self.name.is_none())
        {
            self.name = Some(name.to_owned());
        }
        let die = match self.columns(Role::Die).next().map(|column| cell(row, column)) {
            None => None,
            Some(text) => {
                // The result of `d20+5` is no face.
                let named = headings::die_in(text).filter(|_| !text.contains('+'));
                let Some(sides) = named.or_else(|| headings::die(&format!("d{text}"))) else {
                    self.skipped.add(NO_SINGLE_DIE, 1);
                    return Ok(());
                };
                Some(sides)
            }
        };
        for column in self.columns(Role::Results) {
            let text = cell(row, column);
            // A line with words and no separator is a subtitle rather than a row with no mark.
            let is_row =
                row.len() > 1 || self.layout.separator.is_none() || belongs(&row[0], Alphabet::Numbers);
            if tokens(text).next().is_some() {
                self.take_result(column, row, die)?;
            } else if self.has_stray_count(row) {
                return Err(Snag::Unreadable(format!(
                    "Line {} has a count, but not what it is a count of.",
                    self.line
                )));
            } else if self.layout.blanks != Blanks::Nothing && is_row {
                self.scorer.swing("", self.line)?;
            } else {
                self.skipped.add("empty cells", 1);
            }
        }
        Ok(())
    }

    /// Whether a row of a tally has counts that are not just the sum of those above.
    fn has_stray_count(&self, row: &[String]) -> bool {
        let counts = self.columns(Role::Counts).filter_map(|column| count(cell(row, column)));
        ![0, self.tallied].contains(&counts.fold(0, u64::saturating_add))
    }

    fn is_of_a_die(&self) -> bool {
        self.layout.alphabet == Alphabet::Numbers
            && self.guidance.choices.meanings.iter().all(|(_, meaning)| *meaning == Meaning::Skip)
    }

    fn take_result(&mut self, column: usize, row: &[String], die: Option<usize>) -> Result<(), Snag> {
        let text = cell(row, column);
        if self.columns(Role::Counts).next().is_none() {
            return if self.is_of_a_die() {
                self.take_faces(text, 1, die, column)
            } else {
                self.scorer.take(text, self.line)
            };
        }
        self.listed.extend(count(text).filter(|_| self.listed.len() <= faces::MOST_FACES));
        for column in self.columns(Role::Counts) {
            let times = self.times(cell(row, column))?;
            if self.is_of_a_die() {
                self.take_faces(text, times, die, column)?;
            } else {
                self.scorer.take_counted(text, times, self.line)?;
            }
        }
        Ok(())
    }

    fn take_faces(&mut self, text: &str, times: u64, die: Option<usize>, column: usize) -> Result<(), Snag> {
        let player = self
            .name
            .as_deref()
            .or(self.has_players_in_headings.then(|| cell(&self.layout.headings, column)));
        let die = die.or(self.dice_of_columns.get(column).copied().flatten());
        let faces = self.dice.entry(die).or_default();
        let text = without_natural(text);
        // A cell such as "15 + 4" among single rolls is not two of them.
        if self.layout.has_single_results && self.layout.separator.is_some() && tokens(text).nth(1).is_some()
        {
            faces.add(text, times, self.line);
            return Ok(());
        }
        for token in tokens(text) {
            match self.guidance.choices.meaning_of(&token) {
                Some(_) => self.skipped.add(&format!("“{}”", excerpt(&token, 20)), times),
                None => {
                    faces.add(&token, times, self.line);
                    if let Some((player, number)) = player.zip(faces::number(&token)) {
                        self.roster.add(player, die, number, times);
                    }
                }
            }
        }
        Ok(())
    }

    /// Reads a cell that says how often something happened. An empty one says that it never did.
    fn times(&mut self, text: &str) -> Result<u64, Snag> {
        let times = if is_filled(text) { count(text) } else { Some(0) };
        let times = times.ok_or_else(|| {
            Snag::Unreadable(format!("Line {} has “{}” where a count belongs.", self.line, excerpt(text, 30)))
        })?;
        self.tallied = self.tallied.saturating_add(times);
        if self.tallied > MAX_LOG_BYTES {
            return Err(Snag::Unreadable(
                "The counts come to more than the limit of 1,000,000,000.".to_owned(),
            ));
        }
        Ok(times)
    }

    /// Takes a row that has two out of the numbers of hits, of misses and of swings.
    fn take_totals(&mut self, row: &[String]) -> Result<(), Snag> {
        let mut sum = |role| -> Result<Option<u64>, Snag> {
            let columns: Vec<_> = self.columns(role).collect();
            let sum = columns.iter().map(|column| self.times(cell(row, *column))).sum::<Result<_, _>>()?;
            Ok((!columns.is_empty()).then_some(sum))
        };
        let (hits, misses, swings) = (sum(Role::Hits)?, sum(Role::Misses)?, sum(Role::Swings)?);
        let rest = |part: Option<u64>| swings?.checked_sub(part?);
        let (Some(hits), Some(misses)) = (hits.or(rest(misses)), misses.or(rest(hits))) else {
            return Err(Snag::Unreadable(format!("Line {} has more hits or misses than swings.", self.line)));
        };
        self.scorer.take_counted("hit", hits, self.line)?;
        self.scorer.take_counted("miss", misses, self.line)
    }

    fn finish(mut self) -> Result<Reading, Snag> {
        let (mut counted, asked) = (Counts::default(), self.guidance.sides);
        self.scorer.end_table(self.guidance.counts_last_rows, &mut self.skipped)?;
        let (swings, assumed) = self.scorer.finish((&mut counted, &mut self.skipped));
        let mut dice: Vec<_> = self.dice.into_iter().collect();
        dice.sort_by_key(|(sides, faces)| (asked.is_none() || *sides != asked, Reverse(faces.rolls())));
        let (mut dice, mut players) = (dice.into_iter(), Vec::new());
        let (record, rolled) = match dice.next() {
            None if swings.is_empty() && self.skipped.0.contains_key(NO_SINGLE_DIE) => {
                let cause = "No row is a roll of one die with no modifier, and only the faces of one die can be tested.";
                return Err(Snag::Unreadable(cause.to_owned()));
            }
            None if swings.is_empty() => {
                return Err(Snag::Unreadable("Every result in this text was skipped.".to_owned()));
            }
            None => (Record::Swings { swings, printed: Vec::new() }, Vec::new()),
            Some((die, faces)) => {
                let is_whole_list = self.listed.iter().copied().eq(1..=self.listed.len() as u64);
                let listed = Some(self.listed.len()).filter(|sides| is_whole_list && *sides > 1);
                let named = die.or(self.layout.sides).or(listed);
                let are_totals = self.layout.has_modifier || faces.look_like_totals(named);
                let (counts, numbers) = faces.finish(asked, named, (&mut counted, &mut self.skipped))?;
                let sides = numbers.len();
                if are_totals && asked.is_none() {
                    return Err(Snag::WhetherFaces { sides });
                }
                let mut rolled = vec![(sides, counts.iter().sum())];
                players = self.roster.rolls_of(die, numbers);
                for (sides, faces) in dice
                    .filter_map(|(sides, faces)| Some((sides?, faces)))
                    .filter(|(_, faces)| faces.rolls() > 0)
                {
                    self.skipped.add(&format!("rolls of a d{sides}"), faces.rolls());
                    rolled.push((sides, faces.rolls()));
                    players.extend(self.roster.rolls_of(Some(sides), faces.numbers_on(sides)));
                }
                (Record::Faces(counts), rolled)
            }
        };
        let format = if self.layout.separator.is_some() { Format::Csv } else { Format::Sequence };
        let account = Account {
            columns: self.layout.options.clone(),
            column: self.layout.choice.clone(),
            assumed,
            ..Account::new(format, counted, self.skipped)
        };
        Ok(Reading { preview: None, log: Ok(Log { record, account }), dice: rolled, players })
    }
}
