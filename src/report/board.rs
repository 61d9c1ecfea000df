//! What the coin game's board shows and says while a round is picked and played.

use std::sync::Arc;

use crate::games::penney::{Coin, LOSSES_TO_REVEAL, Pattern, Round, Score, WINS_TO_REVEAL};
use crate::link::Settings;
use crate::link::params::penney::{FIRST, FREE, HEADS, LENGTH, ROUND};
use crate::prob::format::grouped;
use crate::prob::parse;

/// The kind of round that the board is set for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Scored,
    Free {
        length: usize,
        coin: Coin,
        computer_first: bool,
    },
    /// A round that came in a link.
    Replay(Round),
}

impl Mode {
    /// Free play is part of the trick, so a link cannot unlock it.
    pub fn of(settings: &Settings, has_earned_trick: bool) -> Self {
        let number = |param| parse::whole(settings.get(param));
        match Round::try_from(settings.get(ROUND).to_owned()) {
            Ok(round) => Self::Replay(round),
            _ if has_earned_trick && settings.get(FREE) == "1" => Self::Free {
                length: number(LENGTH)
                    .and_then(|length| usize::try_from(length).ok())
                    .filter(|length| Pattern::LENGTHS.contains(length))
                    .unwrap_or(3),
                coin: read_coin(settings.get(HEADS)).unwrap_or(Coin::FAIR),
                computer_first: settings.get(FIRST) == "computer",
            },
            _ => Self::Scored,
        }
    }

    /// The number of flips in a pattern.
    pub fn length(self) -> usize {
        match self {
            Self::Scored => 3,
            Self::Free { length, .. } => length,
            Self::Replay(round) => round.player.len(),
        }
    }

    /// The coin for a new round. Only free play can bias it.
    pub fn coin(self) -> Coin {
        if let Self::Free { coin, .. } = self { coin } else { Coin::FAIR }
    }

    pub fn is_replay(self) -> bool {
        matches!(self, Self::Replay(_))
    }

    /// The note under the score.
    pub fn score_note(self, has_earned_trick: bool, is_unsaved: bool) -> String {
        match self {
            Self::Replay(_) => "This is a replay. Your own score stays as it is.".to_owned(),
            Self::Free { .. } => "Free play leaves your score as it is.".to_owned(),
            Self::Scored if is_unsaved => {
                "This browser is not saving the score, so it lasts only as long as this page.".to_owned()
            }
            Self::Scored if has_earned_trick => "You have earned the explanation.".to_owned(),
            Self::Scored => {
                format!(
                    "There is something to find out at your {WINS_TO_REVEAL}th win or {LOSSES_TO_REVEAL}th loss."
                )
            }
        }
    }
}

/// Reads the percentage of heads, with or without its sign.
pub(super) fn read_coin(text: &str) -> Result<Coin, String> {
    let (least, most) = Coin::PERCENTS.into_inner();
    let coin = parse::whole(text.trim().trim_end_matches('%')).and_then(Coin::new);
    coin.ok_or(format!("Enter a whole percentage from {least} to {most}."))
}

/// Says what is wrong with the round in a link, if it has one that cannot be read.
pub fn damaged_round(settings: &Settings) -> Option<String> {
    let round = Some(settings.get(ROUND)).filter(|round| !round.is_empty())?;
    let cause = Round::try_from(round.to_owned()).err()?;
    Some(format!("The round in this link is damaged: {cause}."))
}

/// A round that is being shown, or has been.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub round: Round,
    pub flips: Arc<[bool]>,
    /// The number of flips that have been shown so far.
    pub shown: usize,
}

impl Play {
    /// A round of which nothing has been shown yet.
    pub fn new(round: Round) -> Self {
        Self { round, flips: round.flips().into(), shown: 0 }
    }

    pub fn is_over(&self) -> bool {
        self.shown == self.flips.len()
    }

    /// The last few flips that have been shown, as many as a pattern has.
    fn latest(&self) -> Pattern {
        let flips = &self.flips[self.shown.saturating_sub(self.round.player.len())..self.shown];
        flips.iter().copied().fold(Pattern::default(), Pattern::then)
    }

    /// The number of a pattern's flips that have just come up in order.
    pub fn progress(&self, pattern: Pattern) -> usize {
        pattern.progress(self.latest())
    }

    /// Whether the flip at this place is part of a pattern's progress.
    pub fn counts_for(&self, pattern: Pattern, place: usize) -> bool {
        place + self.progress(pattern) >= self.shown
    }

    /// The sentence over the board during this round and after it.
    pub fn commentary(&self, mode: Mode, has_earned_trick: bool) -> String {
        let Round { player, computer, coin, .. } = self.round;
        let bias = match coin {
            Coin::FAIR => String::new(),
            coin => format!(" The coin is biased: it shows H {}% of the time.", coin.percent_heads()),
        };
        if !self.is_over() {
            let opening = if mode.is_replay() { "A shared round: " } else { "" };
            return format!("{opening}**{player}** against **{computer}**…{bias}");
        }
        let verdict = match (self.latest() == player, mode.is_replay()) {
            (true, false) => "You win!",
            (true, true) => "The player wins.",
            (false, _) => "The computer wins.",
        };
        let pointer = if mode == Mode::Scored && has_earned_trick { " The secret is below." } else { "" };
        format!(
            "**{verdict}** {} came up after {} flips.{bias}{pointer}",
            self.latest(),
            grouped(self.flips.len())
        )
    }
}

/// The words that open the secret, for a player who has earned it with this score.
pub fn herald(score: &Score) -> (String, &'static str) {
    if score.wins >= WINS_TO_REVEAL {
        (format!("{WINS_TO_REVEAL} wins, against the odds."), "Few get this far. You have earned the secret.")
    } else {
        (
            format!("{LOSSES_TO_REVEAL} losses, and it was not just bad luck."),
            "You have paid for the secret. Here it is.",
        )
    }
}

/// The sentence over the board before the coin is flipped. `computer` is its pattern, once that may be seen.
pub fn prompt(mode: Mode, pick: Pattern, computer: Option<Pattern>) -> String {
    match computer {
        Some(computer) if computer == pick => {
            "That is the computer’s pattern. Undo, and pick another.".to_owned()
        }
        Some(computer) if pick.len() == mode.length() => {
            format!("Your **{pick}** against the computer’s **{computer}**. The first to come up wins.")
        }
        Some(computer) => format!("The computer has picked **{computer}**. What is your reply?"),
        None => {
            let coin = match mode.coin() {
                Coin::FAIR => "A fair coin".to_owned(),
                coin => format!("A coin that shows H {}% of the time", coin.percent_heads()),
            };
            format!(
                "**Pick a run of {} flips.** The computer picks one too. {coin} is tossed until one of them comes up.",
                mode.length()
            )
        }
    }
}
