//! The ways in which the columns of a table could be read, and whether one of them is plainly meant.

use super::faces::is_made;
use super::grid::Grid;
use super::headings::{self, Sense, sense};
use super::symbols::{Alphabet, is_run, kinds, tokens, usual_meaning};
use super::{Meaning, Role};
use crate::notation::excerpt;

/// One way to read a table.
#[derive(Clone)]
pub(super) struct Way {
    /// Its name in [`super::Choices::column`].
    pub choice: String,
    pub about: String,
    pub roles: Vec<Role>,
    claim: Claim,
}

/// How sure it is that a way is the one that is meant.
#[derive(Clone, Debug, PartialEq)]
enum Claim {
    /// It is offered, but never taken unasked.
    Possible,
    /// It is taken if nothing else is offered.
    Lone,
    /// A tally, or else something that looks just like one.
    Doubtful,
    Rolls,
    /// These are the sample's swings, as far as their symbols are known.
    Swings(Vec<Option<Meaning>>),
    Tally,
}

fn name(grid: &Grid, column: usize) -> String {
    match grid.heading(column) {
        "" => format!("Column {}", column + 1),
        heading => excerpt(heading, 24),
    }
}

fn varies(grid: &Grid, column: usize) -> bool {
    kinds(grid.values(column).map(|value| tokens(value).collect::<Vec<_>>())) > 1
}

/// Whether a column holds one mark in some rows and nothing in the others, which then had the other result.
pub(super) fn has_only_marks(grid: &Grid, column: usize) -> bool {
    let mark = grid.values(column).next();
    grid.alphabets[column] != Alphabet::Numbers
        && mark.is_some_and(|mark| tokens(mark).count() == 1)
        && !varies(grid, column)
        && (grid.values(column).count() < grid.body.len() || grid.may_have_blank_results(column))
}

/// What the mark of such a column stands for, if it or its heading says.
pub(super) fn meaning_of_mark(grid: &Grid, column: usize) -> Option<Meaning> {
    let mark = tokens(grid.values(column).next()?).next()?;
    let heading = grid.heading(column);
    let said = sense(heading).filter(|sense| *sense != Sense::Unclear && !headings::is_aside(heading));
    match usual_meaning(&mark, said == Some(Sense::Miss)) {
        // Crits and fumbles are only some of the hits and misses.
        _ if mark.starts_with("crit") || mark == "fumble" => None,
        Some((meaning, false)) => Some(meaning),
        Some((meaning, true)) => said.map(|_| meaning),
        None if ["x", "✓", "✔", "*"].contains(&mark.as_str()) => {
            said.map(|sense| if sense == Sense::Miss { Meaning::Miss } else { Meaning::Hit })
        }
        None => None,
    }
}

/// The column that says which die each row is about.
fn die_column(grid: &Grid, results: usize) -> Option<usize> {
    grid.dice.iter().copied().find(|column| *column != results)
}

/// The column that says who rolled. Without a heading, it is one of a few words that keep coming back.
fn player_column(grid: &Grid, results: usize) -> Option<usize> {
    let others = || (0..grid.width()).filter(|column| *column != results && !grid.dice.contains(column));
    let looks_like_names = |column: &usize| {
        grid.heading(*column).is_empty()
            && grid.alphabets[*column] == Alphabet::Other
            && grid.is_full(*column)
            && grid.values(*column).all(|value| value.starts_with(char::is_alphabetic))
            && (2..=grid.body.len() / 2).contains(&kinds(grid.values(*column)))
    };
    let headed = || others().filter(|column| headings::tells_of_players(grid.heading(*column)));
    let has_repeats = |column: &usize| kinds(grid.values(*column)) * 2 <= grid.body.len();
    headed()
        .find(|column| grid.heading(*column).to_lowercase().contains("player"))
        .or_else(|| headed().find(has_repeats))
        .or_else(|| others().find(looks_like_names))
}

fn roles(grid: &Grid, given: impl IntoIterator<Item = (usize, Role)>) -> Vec<Role> {
    let mut roles = vec![Role::Unused; grid.width()];
    for (column, role) in given {
        roles[column] = role;
    }
    roles
}

/// The roles for reading one column as the results.
pub(super) fn roles_for(grid: &Grid, column: usize) -> Vec<Role> {
    let others = [(die_column(grid, column), Role::Die), (player_column(grid, column), Role::Player)];
    let others = others.into_iter().filter_map(|(other, role)| Some((other?, role)));
    let is_of_a_die = grid.alphabets[column] == Alphabet::Numbers;
    roles(grid, [(column, Role::Results)].into_iter().chain(others.filter(|_| is_of_a_die)))
}

fn claim_of_results(grid: &Grid, column: usize) -> Option<Claim> {
    let heading = grid.heading(column);
    if grid.values(column).next().is_none()
        || grid.counts_rows(column)
        || grid.dice.contains(&column)
        || (headings::tells_of_players(heading) && grid.alphabets[column] == Alphabet::Other)
    {
        return None;
    }
    if let Some(marked) = has_only_marks(grid, column).then(|| meaning_of_mark(grid, column)).flatten() {
        let meaning = |cell: &str| Some(if cell.is_empty() { marked.opposite() } else { marked });
        let is_plain = headings::tells_of_swings(heading);
        return Some(if is_plain {
            Claim::Swings(grid.cells(column).map(meaning).collect())
        } else {
            Claim::Lone
        });
    }
    let yes_is_miss = sense(heading) == Some(Sense::Miss);
    let meaning = |cell| usual_meaning(&tokens(cell).next()?, yes_is_miss).map(|(meaning, _)| meaning);
    let swings: Vec<_> = grid.cells(column).map(meaning).collect();
    let has_both = [Meaning::Hit, Meaning::Miss].iter().all(|meaning| swings.contains(&Some(*meaning)));
    let is_telling = headings::tells_of_swings(heading);
    let different = kinds(grid.values(column).map(str::to_lowercase));
    let claim = match grid.alphabets[column] {
        Alphabet::Other if different > 8 || different == grid.body.len() => return None,
        Alphabet::Numbers if headings::tells_of_rolls(heading) => Claim::Rolls,
        Alphabet::Words | Alphabet::Binary | Alphabet::Other if is_telling => Claim::Swings(swings),
        Alphabet::Words if has_both && !headings::is_aside(heading) => Claim::Swings(swings),
        Alphabet::Words if grid.values(column).flat_map(tokens).all(|token| is_run(&token)) => Claim::Lone,
        Alphabet::Other if different > 4 => return None,
        // Numbers under a heading such as "damage" may be no results at all.
        _ if heading.is_empty() => Claim::Lone,
        _ => Claim::Possible,
    };
    match (varies(grid, column), claim) {
        (false, Claim::Possible | Claim::Lone) if grid.alphabets[column] != Alphabet::Words => None,
        (true, claim) if grid.is_full(column) => Some(claim),
        _ => Some(Claim::Possible),
    }
}

fn results(grid: &Grid, column: usize) -> Option<Way> {
    let claim = claim_of_results(grid, column)?;
    let values: Vec<_> = grid.values(column).take(3).map(|value| excerpt(value, 10)).collect();
    let about = format!("{}: {}…", name(grid, column), values.join(", "));
    Some(Way { choice: (column + 1).to_string(), about, roles: roles_for(grid, column), claim })
}

/// The number of faces, if a column lists all the faces of a die in order.
fn listed_faces(grid: &Grid, column: usize) -> Option<usize> {
    let numbers = grid.numbers(column)?;
    let is_run = numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
    (is_run && (2..=super::faces::MOST_FACES).contains(&numbers.len())).then_some(numbers.len())
}

/// Whether a column lists the same few things again and again in the same order, as a tally for each day would.
fn goes_round(grid: &Grid, column: usize) -> bool {
    let values: Vec<_> = grid.cells(column).map(str::to_lowercase).collect();
    let period = kinds(&values);
    period > 1 && values.chunks(period).all(|round| round == &values[..period])
}

fn claim_of_tally(grid: &Grid, results: usize, counts: usize) -> Option<Claim> {
    let (over_results, over_counts) = (grid.heading(results), grid.heading(counts));
    let is_counted = headings::tells_of_counts(over_counts);
    let is_row_numbers =
        grid.counts_rows(counts) && (counts < results || listed_faces(grid, counts) > Some(3));
    let whole = grid.values(counts).filter_map(super::symbols::count).count();
    // In a tally of a few rows, one spoilt count is a large share. It is named when its row is read.
    let are_shares = grid.values(counts).all(|value| value.ends_with('%'));
    let may_be_counts =
        whole * 2 > grid.values(counts).count() || ((is_counted || are_shares) && grid.body.len() <= 4);
    if !may_be_counts || is_row_numbers || headings::is_aside(over_counts) {
        return None;
    }
    let die = die_column(grid, results).unwrap_or(results);
    let keys = grid.cells(results).zip(grid.cells(die)).map(|(result, die)| (result.to_lowercase(), die));
    let has_repeats = kinds(keys) < grid.body.len();
    let is_swings = grid.alphabets[results] == Alphabet::Words || headings::tells_of_swings(over_results);
    let is_rolls = headings::tells_of_rolls(over_results) || headings::tells_of_faces(over_results);
    let is_numbered = headings::tells_of_rolls(over_counts) && !over_counts.to_lowercase().contains("rolls");
    match listed_faces(grid, results) {
        // Row numbers beside rolls look the same.
        Some(_) if is_counted && counts > results => Some(Claim::Tally),
        Some(_) if headings::tells_of_faces(over_results) => {
            let is_plain = is_counted || !is_numbered || headings::die(over_counts).is_some();
            Some(if is_plain { Claim::Tally } else { Claim::Doubtful })
        }
        Some(sides) => {
            let could_count = !is_numbered || headings::die_in(over_counts) == Some(sides);
            let is_numbers = grid.alphabets[counts] == Alphabet::Numbers && counts > results;
            (sides > 3 && is_made(sides) && could_count && is_numbers).then_some(Claim::Doubtful)
        }
        None if !is_swings && !is_rolls => None,
        None if has_repeats => {
            (is_counted || (is_swings && goes_round(grid, results))).then_some(Claim::Doubtful)
        }
        None if is_counted => Some(Claim::Tally),
        None if grid.alphabets[results] == Alphabet::Numbers
            || grid.values(counts).count() < grid.body.len() =>
        {
            None
        }
        None if over_counts.is_empty() || headings::tells_of_tries(over_counts) => Some(Claim::Tally),
        None => Some(Claim::Doubtful),
    }
}

/// Columns that say how often the result in another column came up.
fn tallies(grid: &Grid) -> Vec<Way> {
    let pairs = |results: usize| {
        let others = (0..grid.width()).filter(|counts| *counts != results && !grid.dice.contains(counts));
        let claims = others.filter_map(|counts| Some((counts, claim_of_tally(grid, results, counts)?)));
        Some((results, claims.collect::<Vec<_>>())).filter(|(_, claims)| !claims.is_empty())
    };
    let labels = (0..grid.width().min(4)).filter(|column| !grid.dice.contains(column));
    let Some((results, mut claims)) = labels.filter_map(pairs).next() else { return Vec::new() };
    let way = |counts: &[usize], claim: Claim| {
        let names: Vec<_> = counts.iter().map(|column| name(grid, *column)).collect();
        let mut roles = roles_for(grid, results);
        counts.iter().for_each(|column| roles[*column] = Role::Counts);
        let about = format!("A tally: {} says how often each came up", names.join(" or "));
        Way { choice: format!("tally-{}", counts[0] + 1), about, roles, claim }
    };
    let dice: Vec<_> = claims
        .iter()
        .map(|(column, _)| *column)
        .filter(|column| headings::die(grid.heading(*column)).is_some())
        .collect();
    if !dice.is_empty() {
        let is_plain = claims.iter().any(|(_, claim)| *claim == Claim::Tally);
        return vec![way(&dice, if is_plain { Claim::Tally } else { Claim::Doubtful })];
    }
    if claims.iter().any(|(column, _)| headings::tells_of_counts(grid.heading(*column))) {
        claims.retain(|(column, _)| headings::tells_of_counts(grid.heading(*column)));
    }
    claims.into_iter().map(|(column, claim)| way(&[column], claim)).collect()
}

/// Columns with the numbers of hits and of misses, or with one of these and the number of swings.
fn totals(grid: &Grid) -> Option<Way> {
    let counting = |is_wanted: &dyn Fn(&str) -> bool| {
        (0..grid.width()).find(|column| {
            let heading = grid.heading(*column);
            is_wanted(heading) && !headings::is_aside(heading) && grid.numbers(*column).is_some()
        })
    };
    let found = [
        (counting(&|heading| sense(heading) == Some(Sense::Hit)), Role::Hits),
        (counting(&|heading| sense(heading) == Some(Sense::Miss)), Role::Misses),
        (
            counting(&headings::tells_of_tries).filter(|column| listed_faces(grid, *column).is_none()),
            Role::Swings,
        ),
    ];
    let mut found: Vec<_> = found.into_iter().filter_map(|(column, role)| Some((column?, role))).collect();
    let [(first, _), (second, _), ..] = found[..] else { return None };
    let numbers = [grid.numbers(first)?, grid.numbers(second)?];
    // Ones and zeros are single swings, whose order is worth having.
    if numbers[0].iter().all(|number| *number <= 1) && grid.body.len() > 1 {
        return None;
    }
    let may_be_running = grid.body.len() > 3 && numbers.iter().all(|numbers| numbers.is_sorted());
    let sums = numbers[0].iter().zip(&numbers[1]).map(|(hits, misses)| hits.saturating_add(*misses));
    let adds_up = |(column, _): &(usize, Role)| grid.numbers(*column).is_some_and(|swings| sums.eq(swings));
    let has_more_kinds = (0..grid.width()).any(|column| {
        ![first, second].contains(&column)
            && headings::names_a_kind_of_swing(grid.heading(column))
            && grid.numbers(column).is_some()
    });
    let leaves_swings_out = has_more_kinds || !found.get(2).is_none_or(adds_up);
    found.truncate(2);
    Some(Way {
        choice: "totals".to_owned(),
        about: format!("A tally: add up {} and {}", name(grid, first), name(grid, second)),
        roles: roles(grid, found),
        claim: if may_be_running || leaves_swings_out { Claim::Possible } else { Claim::Tally },
    })
}

/// Columns of numbers, each under a name. They could as well be a character's scores, so this is only offered.
fn column_for_each_player(grid: &Grid) -> Option<Way> {
    let is_a_players = |column: &usize| {
        grid.alphabets[*column] == Alphabet::Numbers
            && headings::names_someone(grid.heading(*column))
            && !grid.counts_rows(*column)
            && !grid.dice.contains(column)
    };
    let columns: Vec<_> = (0..grid.width()).filter(is_a_players).collect();
    let names: Vec<_> = columns.iter().take(3).map(|column| name(grid, *column)).collect();
    let faces = (0..grid.width()).find(|column| {
        !columns.contains(column)
            && headings::tells_of_faces(grid.heading(*column))
            && listed_faces(grid, *column).is_some()
    });
    let role = if faces.is_some() { Role::Counts } else { Role::Results };
    let die = grid.dice.first().map(|die| (*die, Role::Die));
    (columns.len() > 1).then(|| Way {
        choice: "players".to_owned(),
        about: format!("A column for each player: {}…", names.join(", ")),
        roles: roles(
            grid,
            columns
                .iter()
                .map(|column| (*column, role))
                .chain(faces.map(|faces| (faces, Role::Results)))
                .chain(die),
        ),
        claim: Claim::Possible,
    })
}

/// Every way in which a table could be read.
pub(super) fn ways(grid: &Grid) -> Vec<Way> {
    let tallies = totals(grid).map_or_else(|| tallies(grid), |way| vec![way]);
    let columns = (0..grid.width()).filter_map(|column| results(grid, column));
    column_for_each_player(grid).into_iter().chain(columns).chain(tallies).collect()
}

/// The way that is plainly meant, if there is one.
pub(super) fn plain_way(ways: &[Way], prefers_swings: bool) -> Option<&Way> {
    let with =
        |is_wanted: fn(&Claim) -> bool| ways.iter().filter(|way| is_wanted(&way.claim)).collect::<Vec<_>>();
    let tallies = with(|claim| matches!(claim, Claim::Tally | Claim::Doubtful));
    let (swings, rolls) =
        (with(|claim| matches!(claim, Claim::Swings(_))), with(|claim| *claim == Claim::Rolls));
    match (&tallies[..], &swings[..], &rolls[..], ways) {
        ([tally], ..) if tally.claim == Claim::Tally => Some(tally),
        ([], [first, others @ ..], ..) if rolls.is_empty() || prefers_swings => {
            // Columns that say the same, as "Hit" and "Miss" do, leave nothing to ask.
            let is_known =
                matches!(&first.claim, Claim::Swings(swings) if swings.iter().any(Option::is_some));
            others.iter().all(|other| is_known && other.claim == first.claim).then_some(first)
        }
        ([], [], [only], _) => Some(only),
        (_, _, _, [only]) if only.claim == Claim::Lone => Some(only),
        _ => None,
    }
}
