//! What the log tester says of how a log was read, and the choices that it offers about that.

use super::Sheet;
use crate::logs::{Account, Choices, Guidance, Meaning, Preview, Role, Snag};
use crate::prob::format::grouped;

const MOST_TARGETS_LISTED: usize = 200;

/// Says what kind of log a file or a text was taken for.
pub fn heading(name: &str, account: &Account) -> String {
    format!("Read {name} as {}.", account.format.name())
}

/// How many things of each kind were counted, and how many were skipped.
pub fn counts(account: &Account) -> Sheet {
    let row = |verb: &str, (kind, count): &(String, u64)| (verb.into(), vec![kind.clone(), grouped(count)]);
    let counted = account.counted.iter().map(|count| row("Counted", count));
    let skipped = account.skipped.iter().map(|count| row("Skipped", count));
    Sheet { rows: counted.chain(skipped).collect(), ..Sheet::default() }
}

/// The choices of whom to count swings at, each with its name in the menu.
pub fn targets(account: &Account) -> Vec<(Option<String>, String)> {
    let option =
        |(name, swings): &(String, u64)| (Some(name.clone()), format!("{name} ({})", grouped(swings)));
    let named = account.targets.iter().take(MOST_TARGETS_LISTED).map(option);
    [(None, "All".to_owned())].into_iter().chain(named).collect()
}

/// The choices of a column to read, each with its name in the menu.
pub fn columns(account: &Account) -> Vec<(Option<String>, String)> {
    account.columns.iter().map(|(column, about)| (Some(column.clone()), about.clone())).collect()
}

/// The choices of a die to count, out of those that a table has rolls of.
pub fn dice(dice: &[(usize, u64)]) -> Vec<(Option<usize>, String)> {
    let mut dice = dice.to_vec();
    dice.sort_unstable();
    dice.into_iter().map(|(sides, rolls)| (Some(sides), format!("d{sides} ({})", grouped(rolls)))).collect()
}

/// The roles that a column can be given, each with its name in the menu.
pub fn roles(preview: &Preview) -> Vec<(Role, String)> {
    let roles = [
        (Role::Results, "Results"),
        (Role::Unused, "Not used"),
        (Role::Counts, "How often"),
        (Role::Die, "Which die"),
        (Role::Player, "Who rolled"),
        (Role::Hits, "Number of hits"),
        (Role::Misses, "Number of misses"),
        (Role::Swings, "Number of swings"),
    ];
    // The one column of a list can be nothing else.
    let offered = if preview.roles.len() > 1 { &roles[..] } else { &roles[..1] };
    offered.iter().map(|(role, name)| (*role, (*name).to_owned())).collect()
}

/// Whether an edit leaves so little of a text that it is another log, for which old choices mean nothing.
pub fn is_another_log(before: &str, after: &str) -> bool {
    let head = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    let tail = before.bytes().rev().zip(after.bytes().rev()).take_while(|(a, b)| a == b).count();
    (head + tail).min(after.len()) * 2 <= before.len()
}

/// The opposite of each meaning that the reader had to assume.
pub fn swapped_meanings(account: &Account) -> Vec<(String, Meaning)> {
    account.assumed.iter().map(|(symbol, meaning)| (symbol.clone(), meaning.opposite())).collect()
}

/// The answers to a snag that was met with the guidance `so_far`: each is a button's label and new guidance.
pub fn answers(snag: &Snag, so_far: &Guidance) -> Vec<(String, Guidance)> {
    let counting = |counts| Guidance { counts_last_rows: Some(counts), ..so_far.clone() };
    match snag {
        Snag::WhetherFaces { sides } => {
            vec![(
                format!("They are faces of one d{sides}"),
                Guidance { sides: Some(*sides), ..so_far.clone() },
            )]
        }
        Snag::WhetherUsed { .. } => {
            vec![
                ("Not used: skip them".to_owned(), counting(false)),
                ("Swings: count them".to_owned(), counting(true)),
            ]
        }
        Snag::Unreadable(_) if *so_far != Guidance::default() => {
            vec![("Undo my choices".to_owned(), Guidance::default())]
        }
        _ => ways_out(snag, &so_far.choices)
            .into_iter()
            .map(|(label, choices)| (label, Guidance { choices, ..so_far.clone() }))
            .collect(),
    }
}

/// The ways out of a snag that was met with the choices `so_far`: each is a button's label and new choices.
pub fn ways_out(snag: &Snag, so_far: &Choices) -> Vec<(String, Choices)> {
    match snag {
        Snag::WhetherFaces { .. } | Snag::WhetherUsed { .. } => Vec::new(),
        Snag::Unreadable(_) if *so_far == Choices::default() => Vec::new(),
        Snag::Unreadable(_) => vec![("Undo my choices".to_owned(), Choices::default())],
        Snag::WhichColumn(columns) => columns
            .iter()
            .map(|(column, about)| {
                (about.clone(), Choices { column: Some(column.clone()), ..so_far.clone() })
            })
            .collect(),
        Snag::WhichMeaning { symbol, .. } => {
            [("A hit", Meaning::Hit), ("A miss", Meaning::Miss), ("Neither: skip it", Meaning::Skip)]
                .into_iter()
                .map(|(label, meaning)| {
                    (label.to_owned(), so_far.clone().meaning([(symbol.clone(), meaning)]))
                })
                .collect()
        }
    }
}
