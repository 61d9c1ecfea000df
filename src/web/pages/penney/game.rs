//! The course of a round: picking, flipping, and the result.

use std::rc::Rc;

use super::record::Record;
use crate::games::penney::{Coin, Pattern, Round};
use crate::job::pages::BestReply;
use crate::link::Settings;
use crate::link::params::penney::*;
use crate::prob::parse;
use crate::prob::random::Generator;
use crate::web::address::Address;
use crate::web::browser::{Timer, fresh_seed, prefers_reduced_motion};
use crate::web::jobs::use_job;
use crate::web::ui::{State, Stored, Value, effect, untracked};

const MS_PER_FLIP: f64 = 520.0;
const MS_PER_FAST_FLIP: f64 = 110.0;

/// Of a longer round, only the end is played out.
const MOST_FLIPS_ANIMATED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Scored,
    Free { length: usize, coin: Coin, computer_first: bool },
    Replay(Round),
}

/// A round that is being shown, or has been.
#[derive(Clone, PartialEq)]
pub struct Play {
    pub round: Round,
    pub flips: Rc<Vec<bool>>,
    pub shown: usize,
}

impl Play {
    pub fn is_over(&self) -> bool {
        self.shown == self.flips.len()
    }

    /// The last few flips that have been shown.
    pub fn latest(&self) -> Pattern {
        self.flips[self.shown.saturating_sub(self.round.player.len())..self.shown]
            .iter()
            .copied()
            .fold(Pattern::default(), Pattern::then)
    }
}

#[derive(Clone, Copy)]
pub struct Game {
    pub settings: State<Settings>,
    pub record: Record,
    pub mode: Value<Mode>,
    pub pick: State<Pattern>,
    /// The computer's pattern, once it may be seen.
    pub computer: Value<Option<Pattern>>,
    pub play: State<Option<Play>>,
    /// The last round that was finished.
    pub latest: State<Option<Round>>,
    /// What the computer has picked when it goes first.
    opening: State<Pattern>,
    address: Address,
    timer: Stored<Option<Timer>>,
}

impl Mode {
    /// Free play is part of the trick, so a link cannot unlock it.
    fn of(settings: &Settings, has_earned_trick: bool) -> Self {
        let number = |param| parse::whole(settings.get(param));
        match Round::try_from(settings.get(ROUND).to_owned()) {
            Ok(round) => Self::Replay(round),
            _ if has_earned_trick && settings.get(FREE) == "1" => Self::Free {
                length: number(LENGTH)
                    .and_then(|length| usize::try_from(length).ok())
                    .filter(|length| Pattern::LENGTHS.contains(length))
                    .unwrap_or(3),
                coin: number(HEADS).and_then(Coin::new).unwrap_or(Coin::FAIR),
                computer_first: settings.get(FIRST) == "computer",
            },
            _ => Self::Scored,
        }
    }

    pub fn length(self) -> usize {
        match self {
            Self::Scored => 3,
            Self::Free { length, .. } => length,
            Self::Replay(round) => round.player.len(),
        }
    }
}

impl Game {
    pub fn new(settings: State<Settings>) -> Self {
        let record = Record::load();
        let mode = Value::memo(move || Mode::of(&settings.read(), record.has_earned_trick()));
        let (pick, opening) = (State::new(Pattern::default()), State::new(Pattern::default()));
        let whole_pick = move || Some(pick.get()).filter(|pick| pick.len() == mode.get().length());
        let searched = use_job(move || match mode.get() {
            Mode::Free { coin, computer_first: false, .. } => Some(BestReply { pick: whole_pick()?, coin }),
            _ => None,
        });
        let computer = Value::memo(move || match mode.get() {
            Mode::Scored => whole_pick().map(Pattern::usual_reply),
            Mode::Free { computer_first: true, .. } => Some(opening.get()),
            Mode::Free { .. } => searched
                .answer()
                .filter(|answer| Some(answer.job.pick) == whole_pick())
                .map(|answer| answer.reply),
            Mode::Replay(round) => Some(round.computer),
        });
        let (play, latest) = (State::new(None), State::new(None));
        let game = Self {
            settings,
            record,
            mode,
            pick,
            computer,
            play,
            latest,
            opening,
            address: Address::current(),
            timer: Stored::new(None),
        };
        effect(move || {
            mode.read();
            untracked(|| game.set_up());
        });
        game
    }

    pub fn is_replay(self) -> bool {
        matches!(self.mode.get(), Mode::Replay(_))
    }

    /// Whether the player has made all their flips.
    pub fn has_picked(self) -> bool {
        self.pick.get().len() == self.mode.get().length()
    }

    pub fn is_ready(self) -> bool {
        self.has_picked() && self.computer.get().is_some_and(|computer| computer != self.pick.get())
    }

    pub fn add_flip(self, heads: bool) {
        if !self.has_picked() {
            self.pick.update(|pick| *pick = pick.then(heads));
        }
    }

    pub fn undo(self) {
        if self.play.read().is_none() {
            self.pick.update(|pick| *pick = pick.first(pick.len().saturating_sub(1)));
        }
    }

    /// Whatever comes next: flip, hurry to the end, or play again.
    pub fn advance(self) {
        match self.play.get() {
            Some(play) if !play.is_over() => self.show(play.flips.len()),
            Some(_) if self.is_replay() => self.settings.update(|settings| settings.set(ROUND.name, "")),
            Some(_) => self.clear(),
            None => self.flip(),
        }
    }

    pub fn reset(self) {
        self.record.reset();
        self.latest.set(None);
        self.clear();
    }

    fn set_up(self) {
        self.clear();
        let round = self.settings.read().get(ROUND).to_owned();
        match (self.mode.get(), Round::try_from(round.clone())) {
            (Mode::Replay(round), _) => self.begin(round, false),
            (_, Err(cause)) if !round.is_empty() => {
                self.address
                    .problems
                    .update(|problems| problems.push(format!("The round in this link is damaged: {cause}.")));
            }
            _ => {}
        }
        if self.mode.get() == Mode::Scored && self.settings.read().get(FREE) == "1" {
            // Otherwise the round that earns the trick would be swept off the board by free play.
            self.settings.update(|settings| settings.set(FREE.name, FREE.default));
        }
        // A round that was left in the middle is shown as it ended.
        let score = self.record.shown.read();
        if let (Mode::Scored, Some(round), true) = (self.mode.get(), score.last, score.unseen) {
            self.begin(round, true);
        }
    }

    fn clear(self) {
        self.timer.replace(None);
        self.play.set(None);
        self.pick.set(Pattern::default());
        self.opening.set(Pattern::random(self.mode.get().length(), &mut Generator::new(fresh_seed())));
    }

    fn flip(self) {
        let Some(computer) = self.computer.get().filter(|_| self.is_ready()) else { return };
        let coin = if let Mode::Free { coin, .. } = self.mode.get() { coin } else { Coin::FAIR };
        let round = Round { player: self.pick.get(), computer, coin, seed: fresh_seed() };
        if self.mode.get() == Mode::Scored {
            self.record.commit(round);
        }
        self.begin(round, false);
    }

    fn begin(self, round: Round, at_once: bool) {
        let flips = Rc::new(round.flips());
        let first = if at_once || prefers_reduced_motion() {
            flips.len()
        } else {
            flips.len().saturating_sub(MOST_FLIPS_ANIMATED) + 1
        };
        self.pick.set(round.player);
        self.play.set(Some(Play { round, flips, shown: 0 }));
        self.show(first);
    }

    fn show(self, flips: usize) {
        let Some(play) = self.play.get().map(|play| Play { shown: flips, ..play }) else { return };
        let pace = if self.settings.read().get(FAST) == "1" { MS_PER_FAST_FLIP } else { MS_PER_FLIP };
        self.timer.replace((!play.is_over()).then(|| Timer::after(pace, move || self.show(flips + 1))));
        if play.is_over() && !self.is_replay() {
            self.latest.set(Some(play.round));
            self.record.reveal();
        }
        self.play.set(Some(play));
    }
}
