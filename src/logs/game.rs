//! What the logs of games have in common: lines, of which some are the player's own miss rolls.

use std::collections::{BTreeMap, HashMap};

use super::{Account, Choices, Counts, Format, Log, Record, Snag};
use crate::games::audit::Swings;
use crate::notation::excerpt;

/// Past this many targets, the rest are counted as one.
const MOST_TARGETS: usize = 10_000;
const UNKNOWN_TARGET: &str = "an unknown target";

/// What one line of a game's log comes to. Its text names the kind of line for the log's owner.
pub(super) enum LogLine {
    Swing {
        is_miss: bool,
        kind: &'static str,
        /// The miss chance that the game printed, in hundredths of a percent.
        printed: Option<u16>,
    },
    Skipped(&'static str),
}

/// The rules for reading one game's log.
pub(super) trait GameLog {
    const FORMAT: Format;

    fn read_line(&mut self, line: &str) -> LogLine;

    /// Names whoever the latest swing was at. The name is empty if the log has not said.
    fn target(&self) -> &str;
}

#[derive(Default)]
struct Foe {
    name: String,
    swings: u64,
    /// A chance is printed on few swings, and mostly on misses, so it stands for the target's others too.
    chance: Option<u16>,
    /// The number of swings that were counted before any chance was printed for this target.
    unpriced: u64,
}

pub(super) fn read<G: GameLog>(
    lines: impl Iterator<Item = Result<String, Snag>>,
    mut game: G,
    choices: &Choices,
) -> Result<Log, Snag> {
    let (mut counted, mut skipped, mut swings) = (Counts::default(), Counts::default(), Swings::default());
    let mut targets = HashMap::<String, Foe>::new();
    let mut swings_by_chance = BTreeMap::<u16, u64>::new();
    let wanted = choices.target.as_ref().map(|name| name.trim().to_lowercase());
    for line in lines {
        let read = match line?.trim() {
            "" => LogLine::Skipped("empty lines"),
            line => game.read_line(line),
        };
        let (is_miss, kind, printed) = match read {
            LogLine::Swing { is_miss, kind, printed } => (is_miss, kind, printed),
            LogLine::Skipped(kind) => {
                skipped.add(kind, 1);
                continue;
            }
        };
        let is_known = |name: &&str| {
            !name.is_empty() && (targets.len() < MOST_TARGETS || targets.contains_key(&name.to_lowercase()))
        };
        let name = Some(game.target()).filter(is_known).unwrap_or(UNKNOWN_TARGET);
        let key = name.to_lowercase();
        let is_wanted = wanted.as_ref().is_none_or(|wanted| *wanted == key);
        let target = targets.entry(key).or_insert_with(|| Foe { name: name.to_owned(), ..Foe::default() });
        target.swings += 1;
        if !is_wanted {
            skipped.add("swings at other targets", 1);
            continue;
        }
        counted.add(kind, 1);
        swings.push(is_miss);
        target.unpriced += 1;
        target.chance = printed.or(target.chance);
        if let Some(chance) = target.chance {
            *swings_by_chance.entry(chance).or_default() += std::mem::take(&mut target.unpriced);
        }
    }
    if swings.is_empty() {
        return Err(Snag::Unreadable(match &choices.target {
            Some(name) if !targets.is_empty() => format!("The log has no swings at “{}”.", excerpt(name, 40)),
            _ => format!("This is {}, but it has none of your own melee swings.", G::FORMAT.name()),
        }));
    }
    let targets = Counts(targets.into_values().map(|target| (target.name, target.swings)).collect()).list();
    let printed = swings_by_chance.into_iter().collect();
    let account = Account { targets, ..Account::new(G::FORMAT, counted, skipped) };
    Ok(Log { record: Record::Swings { swings, printed }, account })
}
