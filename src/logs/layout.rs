//! Works out from its first lines how a list or a table is laid out.

use super::columns::{self, Way};
use super::grid::{Grid, cell};
use super::headings::{self, Sense, is_remark};
use super::list::{List, Numbered};
use super::symbols::{Alphabet, alphabet, tokens};
use super::{Guidance, Meaning, Preview, Role, Snag};
use crate::notation::excerpt;

const MOST_LINES: usize = 400;
const ALL: &str = "all";

/// A list that is wrapped into wider rows than this is not shown as columns.
const MOST_COLUMNS_OF_A_LIST: usize = 12;

pub(super) struct Layout {
    /// The lines before the first result, the heading included.
    pub preamble: usize,
    /// Without a separator, each line is one cell.
    pub separator: Option<u8>,
    pub headings: Vec<String>,
    pub roles: Vec<Role>,
    pub alphabet: Alphabet,
    /// Whether unknown symbols are single characters run together, as in `XXOX`.
    pub is_by_character: bool,
    /// Whether nearly every cell holds a single result.
    pub has_single_results: bool,
    /// What a yes records.
    pub sense: Sense,
    pub blanks: Blanks,
    /// Whether a row with nothing in any cell is a result too.
    pub has_blank_rows: bool,
    /// The sides of the die that a heading or a title names.
    pub sides: Option<usize>,
    /// Whether the heading says that something was added to the die.
    pub has_modifier: bool,
    /// Whether most rows have no name, and so belong to the nearest name above them.
    pub has_names_above: bool,
    /// The ways of reading that could be chosen, and the one that was.
    pub options: Vec<(String, String)>,
    pub choice: Option<String>,
}

/// What an empty cell among the results is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blanks {
    Nothing,
    /// The other cells hold one mark, with this meaning if it is known, and an empty one is the other result.
    Unmarked(Option<Meaning>),
}

/// Gives the first rows, and how to read them all. The rows are there even if that is still a question.
pub(super) fn detect(sample: &[String], guidance: &Guidance) -> (Option<Preview>, Result<Layout, Snag>) {
    let lines = sample.iter().map(String::as_str).enumerate();
    let lines = lines.filter(|(_, line)| alphabet(line).is_some() && !is_remark(line));
    let lines: Vec<_> = lines.take(MOST_LINES).collect();
    let (list, grid) = (List::of(&lines, &guidance.choices), Grid::of(&lines));
    let is_table = |grid: &Grid| list.as_ref().is_none_or(|list| grid.has_columns_apart(list.alphabet));
    let is_shown =
        |grid: &Grid| is_table(grid) || (grid.separator != b' ' && grid.width() <= MOST_COLUMNS_OF_A_LIST);
    let (preview, layout) = match (grid.filter(is_shown), &list) {
        (Some(grid), Some(list)) if !is_table(&grid) && guidance.roles.len() != grid.width() => {
            (preview(&grid, vec![Role::Results; grid.width()]), Ok(of_list(list)))
        }
        (Some(grid), list) => {
            let (roles, layout) = choose(&grid, list.as_ref(), guidance);
            (preview(&grid, roles), layout)
        }
        (None, Some(list)) => {
            let rows = list
                .body
                .iter()
                .take(Preview::ROWS)
                .map(|(_, line)| vec![excerpt(line.trim(), 40)])
                .collect();
            (
                Preview { headings: vec![excerpt(list.heading, 40)], roles: vec![Role::Results], rows },
                Ok(of_list(list)),
            )
        }
        (None, None) => return (None, Err(not_recognised(&lines))),
    };
    let with_titles = |layout: Layout| {
        let titles = &sample[..layout.preamble];
        let is_prose = |line: &&String| {
            layout.separator.is_none()
                || !layout.headings.iter().any(|heading| !heading.is_empty() && line.contains(heading))
        };
        let titles = || titles.iter().filter(is_prose);
        let sense = titles().find_map(|line| headings::legend(line)).unwrap_or(layout.sense);
        Layout {
            sense,
            sides: layout.sides.or_else(|| titles().find_map(|line| headings::die_in(line))),
            ..layout
        }
    };
    (Some(preview), layout.map(with_titles))
}

fn not_recognised(lines: &[Numbered<&str>]) -> Snag {
    let start = lines
        .first()
        .map_or(String::new(), |(_, line)| format!(" It starts “{}”.", excerpt(line.trim(), 40)));
    Snag::Unreadable(format!("No hits and misses or rolls of a die were found in this text.{start}"))
}

fn preview(grid: &Grid, roles: Vec<Role>) -> Preview {
    let shown = |row: &[String]| (0..grid.width()).map(|column| excerpt(cell(row, column), 24)).collect();
    let rows = grid.body.iter().take(Preview::ROWS).map(|(_, row)| shown(row)).collect();
    Preview { headings: shown(&grid.headings), roles, rows }
}

fn are_mostly_single<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    texts.clone().filter(|text| tokens(text).count() == 1).count() * 3 >= texts.count() * 2
}

fn of_list(list: &List) -> Layout {
    Layout {
        preamble: list.body[0].0,
        separator: None,
        headings: vec![list.heading.to_owned()],
        roles: vec![Role::Results],
        alphabet: list.alphabet,
        is_by_character: list.is_by_character,
        has_single_results: are_mostly_single(list.body.iter().map(|(_, line)| *line)),
        sense: headings::sense_of_yes(list.heading),
        blanks: if list.has_telling_gaps() { Blanks::Unmarked(None) } else { Blanks::Nothing },
        has_blank_rows: list.has_telling_gaps(),
        sides: None,
        has_modifier: headings::has_modifier(list.heading),
        has_names_above: false,
        options: Vec::new(),
        choice: None,
    }
}

fn of_grid(grid: &Grid, roles: &[Role]) -> Result<Layout, Snag> {
    let having = |role: Role| roles.iter().filter(|other| **other == role).count();
    let totals =
        [Role::Hits, Role::Misses, Role::Swings].into_iter().filter(|role| having(*role) > 0).count();
    let fault = match (having(Role::Results), totals) {
        (0, 0) => Some("No column is marked as holding the results."),
        (0, 1) => Some("Mark two columns out of the numbers of hits, of misses and of swings."),
        (1.., 1..) => Some("Mark either the results or the numbers of hits and misses, not both."),
        (2.., _) if having(Role::Counts) > 0 => Some("A tally can have only one column of results."),
        _ => None,
    };
    if let Some(fault) = fault {
        return Err(Snag::Unreadable(fault.to_owned()));
    }
    let results: Vec<_> = (0..grid.width()).filter(|column| roles[*column] == Role::Results).collect();
    let first = results.first().copied().unwrap_or(0);
    let sense_of = |column: &usize| headings::sense_of_yes(grid.heading(*column));
    let is_marks = results.len() == 1 && having(Role::Counts) == 0 && columns::has_only_marks(grid, first);
    Ok(Layout {
        preamble: grid.body[0].0,
        separator: Some(grid.separator),
        headings: grid.headings.clone(),
        roles: roles.to_vec(),
        alphabet: if totals > 0 { Alphabet::Words } else { grid.alphabets[first] },
        is_by_character: false,
        has_single_results: are_mostly_single(grid.values(first)),
        sense: results
            .iter()
            .map(sense_of)
            .reduce(|a, b| if a == b { a } else { Sense::Unclear })
            .unwrap_or(Sense::Hit),
        blanks: if is_marks {
            Blanks::Unmarked(columns::meaning_of_mark(grid, first))
        } else {
            Blanks::Nothing
        },
        has_blank_rows: is_marks && grid.may_have_blank_results(first),
        sides: headings::die_in(grid.heading(first)),
        has_modifier: headings::has_modifier(grid.heading(first)),
        has_names_above: roles
            .iter()
            .position(|role| *role == Role::Player)
            .is_some_and(|names| grid.values(names).count() * 2 <= grid.body.len()),
        options: Vec::new(),
        choice: None,
    })
}

/// Finds the roles that a choice of column stands for. It is a way's name, or else a column's number or heading.
fn named(grid: &Grid, ways: &[Way], name: &str) -> Result<Vec<Role>, Snag> {
    let by_number = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let by_heading =
        || grid.headings.iter().position(|heading| heading.to_lowercase() == name.to_lowercase());
    let column = || by_number.filter(|column| *column < grid.width()).or_else(by_heading);
    let way = ways.iter().find(|way| way.choice.eq_ignore_ascii_case(name));
    way.map(|way| way.roles.clone())
        .or_else(|| Some(columns::roles_for(grid, column()?)))
        .ok_or_else(|| Snag::Unreadable(format!("There is no column “{}”.", excerpt(name, 40))))
}

/// Gives the role of each column of a table, and the layout that follows from them.
fn choose(grid: &Grid, list: Option<&List>, guidance: &Guidance) -> (Vec<Role>, Result<Layout, Snag>) {
    let ways = columns::ways(grid);
    let list = list.filter(|_| !grid.counts_rows(0));
    let mut options: Vec<_> = ways.iter().map(|way| (way.choice.clone(), way.about.clone())).collect();
    options.extend(list.map(|_| (ALL.to_owned(), "All of them, row by row".to_owned())));
    let roles = match (guidance.choices.column.as_deref().map(str::trim), list) {
        _ if guidance.roles.len() == grid.width() => Ok(guidance.roles.clone()),
        (Some(name), Some(list)) if name.eq_ignore_ascii_case(ALL) => {
            let layout = Layout { options, choice: Some(ALL.to_owned()), ..of_list(list) };
            return (vec![Role::Results; grid.width()], Ok(layout));
        }
        (Some(name), _) => named(grid, &ways, name),
        (None, _) if options.is_empty() => Err(Snag::Unreadable(
            "No column of this table holds hits and misses or rolls of a die.".to_owned(),
        )),
        (None, _) => columns::plain_way(&ways, guidance.prefers_swings)
            .map(|way| way.roles.clone())
            .ok_or_else(|| Snag::WhichColumn(options.clone())),
    };
    match roles {
        Ok(roles) => {
            let choice = ways.iter().find(|way| way.roles == roles).map(|way| way.choice.clone());
            let layout = of_grid(grid, &roles).map(|layout| Layout { options, choice, ..layout });
            (roles, layout)
        }
        Err(snag) => (vec![Role::Unused; grid.width()], Err(snag)),
    }
}
