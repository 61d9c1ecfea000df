//! World of Warcraft's `WoWCombatLog.txt`.

use super::Format;
use super::fields::Splitter;
use super::game::{GameLog, LogLine};

/// "Mine" alone covers pets and guardians too, so the player bit must be set as well.
const MINE_AND_PLAYER: u32 = 0x1 | 0x400;

const NOT_MISSES: [&str; 7] = ["DODGE", "PARRY", "BLOCK", "DEFLECT", "ABSORB", "RESIST", "REFLECT"];

pub(super) struct Wow {
    splitter: Splitter,
    target: String,
}

impl Default for Wow {
    fn default() -> Self {
        Self { splitter: Splitter::new(b',', Some(b'\\')), target: String::new() }
    }
}

/// The event's name, and the line from there. The timestamp's format varies, so it is passed over unread.
fn event(line: &str) -> Option<(&str, &str)> {
    let is_stamp = |c: char| c.is_ascii_digit() || c.is_whitespace() || "/:.-+".contains(c);
    let body = line.trim_start_matches(is_stamp);
    Some((body.split_once(',')?.0, body)).filter(|_| line[..line.len() - body.len()].contains(':'))
}

pub(super) fn recognises(line: &str) -> bool {
    let starts = ["COMBAT_LOG_VERSION", "SWING_", "SPELL_", "RANGE_"];
    event(line)
        .is_some_and(|(name, _)| starts.iter().any(|start| name.to_ascii_uppercase().starts_with(start)))
}

impl GameLog for Wow {
    const FORMAT: Format = Format::Wow;

    fn read_line(&mut self, line: &str) -> LogLine {
        let is = |name: &str, known: &str| name.eq_ignore_ascii_case(known);
        let (name, body) = event(line).unwrap_or_default();
        if !is(name, "SWING_DAMAGE") && !is(name, "SWING_MISSED") {
            return LogLine::Skipped(if is(name, "SWING_DAMAGE_LANDED") {
                "repeats of swings"
            } else {
                "spells, shots and other events"
            });
        }
        let fields = self.splitter.single_row(body);
        let field = |index: usize| fields.get(index).map_or("", String::as_str);
        let flags = field(3).get(2..).and_then(|digits| u32::from_str_radix(digits, 16).ok()).unwrap_or(0);
        if flags & MINE_AND_PLAYER != MINE_AND_PLAYER {
            return LogLine::Skipped(if flags & 1 == 1 { "swings of your pets" } else { "swings of others" });
        }
        // Old logs have no raid flags, so field 4 is the target's GUID, which is longer than any flags.
        let (target, outcome) = if field(4).len() > "0x80000000".len() { (5, 7) } else { (6, 9) };
        field(target).clone_into(&mut self.target);
        let swing = |is_miss, kind| LogLine::Swing { is_miss, kind, printed: None };
        match field(outcome) {
            _ if is(name, "SWING_DAMAGE") => swing(false, "hits"),
            outcome if is(outcome, "MISS") => swing(true, "misses"),
            outcome if NOT_MISSES.iter().any(|known| is(outcome, known)) => {
                swing(false, "dodges, parries, blocks and the like, which are not misses")
            }
            _ => LogLine::Skipped("swings at evading or immune targets, which make no roll"),
        }
    }

    fn target(&self) -> &str {
        &self.target
    }
}
