//! What the log tester says of how a log was read, and the choices that it offers about that.

use super::Sheet;
use crate::logs::{Account, Choices, Meaning, Snag};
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

/// The opposite of each meaning that the reader had to assume.
pub fn swapped_meanings(account: &Account) -> Vec<(String, Meaning)> {
    let opposite = |meaning| if meaning == Meaning::Hit { Meaning::Miss } else { Meaning::Hit };
    account.assumed.iter().map(|(symbol, meaning)| (symbol.clone(), opposite(*meaning))).collect()
}

/// The ways out of a snag that was met with the choices `so_far`: each is a button's label and new choices.
pub fn ways_out(snag: &Snag, so_far: &Choices) -> Vec<(String, Choices)> {
    match snag {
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
