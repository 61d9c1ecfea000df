//! What the logs of games have in common: lines, of which some are the player's own miss rolls.

use std::collections::HashMap;

use super::text::Lines;
use super::{Account, Choices, Counts, Format, Log, Record, Snag};
use crate::games::audit::Swings;
use crate::notation::excerpt;

/// Past this many targets, the rest are counted as one.
const MOST_TARGETS: usize = 10_000;
const UNKNOWN_TARGET: &str = "an unknown target";

pub(super) enum Entry {
    Swing {
        is_miss: bool,
        kind: &'static str,
        /// The miss chance that the game printed, in hundredths of a percent.
        printed: Option<u16>,
    },
    Skipped(&'static str),
}

pub(super) trait Game {
    fn entry(&mut self, line: &str) -> Entry;

    /// Who the latest swing was at; empty if the log has not said.
    fn target(&self) -> &str;
}

#[derive(Default)]
struct Target {
    name: String,
    swings: u64,
    /// A chance is printed on few swings, and mostly on misses, so it stands for the target's others too.
    chance: Option<u16>,
    /// Counted swings from before any chance was printed for this target.
    unpriced: u64,
}

pub(super) fn read(
    lines: &mut Lines,
    format: Format,
    choices: &Choices,
    game: &mut dyn Game,
) -> Result<Log, Snag> {
    let (mut counted, mut skipped, mut swings) = (Counts::default(), Counts::default(), Swings::default());
    let (mut targets, mut chances) = (HashMap::<String, Target>::new(), vec![0; 10_000]);
    let wanted = choices.target.as_ref().map(|name| name.trim().to_lowercase());
    lines.for_each(&mut |line| {
        let (is_miss, kind, printed) = match if line.trim().is_empty() {
            Entry::Skipped("empty lines")
        } else {
            game.entry(line.trim())
        } {
            Entry::Swing { is_miss, kind, printed } => (is_miss, kind, printed),
            Entry::Skipped(kind) => {
                skipped.add(kind, 1);
                return Ok(());
            }
        };
        let is_known = |name: &&str| {
            !name.is_empty() && (targets.len() < MOST_TARGETS || targets.contains_key(&name.to_lowercase()))
        };
        let name = Some(game.target()).filter(is_known).unwrap_or(UNKNOWN_TARGET);
        let key = name.to_lowercase();
        let is_wanted = wanted.as_ref().is_none_or(|wanted| *wanted == key);
        let target =
            targets.entry(key).or_insert_with(|| Target { name: name.to_owned(), ..Target::default() });
        target.swings += 1;
        if !is_wanted {
            skipped.add("swings at other targets", 1);
            return Ok(());
        }
        counted.add(kind, 1);
        swings.push(is_miss);
        target.unpriced += 1;
        target.chance = printed.or(target.chance);
        if let Some(chance) = target.chance {
            chances[usize::from(chance)] += std::mem::take(&mut target.unpriced);
        }
        Ok(())
    })?;
    if swings.is_empty() {
        return Err(Snag::Unreadable(match &choices.target {
            Some(name) if !targets.is_empty() => format!("The log has no swings at “{}”.", excerpt(name, 40)),
            _ => format!("This is {}, but it has none of your own melee swings.", format.name()),
        }));
    }
    let targets = Counts(targets.into_values().map(|target| (target.name, target.swings)).collect()).list();
    let printed = (0..).zip(chances).filter(|(_, swings)| *swings > 0).collect();
    let account = Account { targets, ..Account::new(format, counted, skipped) };
    Ok(Log { record: Record::Swings { swings, printed }, account })
}
