//! The board: both patterns, the trail of flips, the buttons and the score.

use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::game::{Game, Mode, Play};
use crate::games::penney::{Coin, LOSSES_TO_REVEAL, Pattern, Score, WINS_TO_REVEAL};
use crate::link::params::penney::{FAST, ROUND};
use crate::link::{PageLink, RollLink, Route, Settings};
use crate::prob::format::grouped;
use crate::web::address::prefix;
use crate::web::browser::{Listener, confirm, is_within};
use crate::web::components::{button, copy_button, note, prose, toggle};
use crate::web::report::{flag, parameter};
use crate::web::ui::{Element, State, Value, View, each, el, hold, live, when};

const MOST_FLIPS_IN_TRAIL: usize = 16;

pub fn board(game: Game) -> Element {
    hold(Listener::new(&window(), "keydown", move |event| on_key(game, &event.unchecked_into())));
    let finished = move || game.play.get().filter(Play::is_over).map(|play| play.round);
    let link_to_round = move || {
        let (mut shared, prefix) = (Settings::opening(Route::Penney), prefix());
        shared.set(ROUND.name, finished().map(String::from).unwrap_or_default());
        format!("{prefix}{}", shared.to_fragment(prefix.len()))
    };
    let reset = move || {
        if confirm("Start again from no wins and no losses?") {
            game.reset();
        }
    };
    let player = live(move || if game.is_replay() { "Player" } else { "You" });
    let seats = el("div.seats")
        .live_class("long", move || game.mode.get().length() > 3)
        .child(seat(game, player, Value::derived(move || Some(game.pick.get()))).class("ink-0"))
        .child(seat(game, "Computer".into(), game.computer).class("ink-1"));
    let controls = el("div.controls")
        .child(toggle("Fast coin", flag(parameter(game.settings, FAST.name))))
        .child(when(move || !game.is_replay(), move || button("Reset score", reset)))
        .child(el("div.share-round").child(when(
            move || finished().is_some(),
            move || copy_button("Share this round", link_to_round),
        )));
    let tosses = RollLink::of("Heads in three tosses: 3d{0,1}").to_fragment(0);
    let help = note("Keys: H, T, Backspace and Enter. The coin takes no notice of anyone’s pick. ")
        .child(el("a").attr("href", &tosses).child("Toss coins in the calculator"));
    el("section.card.board")
        .child(el("p.lead").attr("aria-live", "polite").child(live(move || prose(&commentary(game)))))
        .child(seats)
        .child(trail(*game.play))
        .child(moves(game))
        .child(scoreboard(game))
        .child(controls)
        .child(help)
}

fn on_key(game: Game, event: &KeyboardEvent) {
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    if is_shortcut || event.repeat() || is_within(event, "input[type=text], select, textarea") {
        return;
    }
    match event.key().as_str() {
        "h" | "H" => game.add_flip(true),
        "t" | "T" => game.add_flip(false),
        "Backspace" => game.undo(),
        // Enter on any other control is that control's.
        "Enter" if !is_within(event, "a, button, summary, canvas") => game.advance(),
        _ => return,
    }
    event.prevent_default();
    // The player is at the keys now, so the next Enter must not go to whatever was last clicked.
    if let Some(focused) = document().active_element().filter(|_| !is_within(event, ".moves .primary")) {
        focused.unchecked_into::<HtmlElement>().blur().ok();
    }
}

fn commentary(game: Game) -> String {
    let (mode, pick) = (game.mode.get(), game.pick.get());
    match (game.play.get(), game.computer.get()) {
        (Some(play), _) if play.is_over() => {
            let verdict = match (play.latest() == play.round.player, game.is_replay()) {
                (true, false) => "You win!",
                (true, true) => "The player wins.",
                (false, _) => "The computer wins.",
            };
            let has_just_earned = mode == Mode::Scored && game.record.has_earned_trick();
            format!(
                "**{verdict}** {} came up after {} flips.{}",
                play.latest(),
                grouped(play.flips.len()),
                if has_just_earned { " The secret is below." } else { "" }
            )
        }
        (Some(play), _) => format!(
            "{}**{}** against **{}**…",
            if game.is_replay() { "A shared round: " } else { "" },
            play.round.player,
            play.round.computer
        ),
        (None, Some(computer)) if computer == pick => {
            "That is the computer’s pattern. Undo, and pick another.".to_owned()
        }
        (None, Some(computer)) if game.has_picked() => {
            format!("Your **{pick}** against the computer’s **{computer}**. The first to come up wins.")
        }
        (None, Some(computer)) => format!("The computer has picked **{computer}**. What is your reply?"),
        (None, None) => {
            let coin = match mode {
                Mode::Free { coin, .. } if coin != Coin::FAIR => {
                    format!("A coin that shows H {}% of the time", coin.percent_heads())
                }
                _ => "A fair coin".to_owned(),
            };
            format!(
                "**Pick a run of {} flips.** The computer picks one too. {coin} is tossed until one of them comes up.",
                mode.length()
            )
        }
    }
}

fn coin(flip: Option<bool>) -> Element {
    match flip {
        Some(true) => el("span.coin.heads").child("H"),
        Some(false) => el("span.coin.tails").child("T"),
        None => el("span.coin").child("?"),
    }
}

fn seat(game: Game, name: View, pattern: Value<Option<Pattern>>) -> Element {
    let progress = Value::memo(move || {
        let (play, pattern) = (game.play.get(), pattern.get());
        Some(pattern?.progress(play?.latest()))
    });
    let length = move || game.mode.get().length();
    let coins = move || {
        let mut flips = pattern.get().unwrap_or_default().flips();
        let coin = |place| coin(flips.next()).class_if("reached", Some(place) < progress.get());
        (0..length()).map(coin).collect::<View>()
    };
    let so_far = move || progress.get().map(|progress| format!(" {progress} of {}", length()));
    el("div.seat")
        .live_class("winner", move || progress.get() == Some(length()))
        .child(el("b").child(name))
        .child(el("span.note").child(live(so_far)))
        .child(el("div.coins").child(live(coins)))
}

/// A line above the flips that the player's pattern has got so far, and one below for the computer's.
fn trail(play: Value<Option<Play>>) -> Element {
    let places = move || {
        let shown = play.get().map_or(0, |play| play.shown);
        (shown.saturating_sub(MOST_FLIPS_IN_TRAIL)..shown).collect()
    };
    let flip = move |place: usize| {
        let counts_for = move |pattern: fn(&Play) -> Pattern| {
            move || {
                play.get().is_some_and(|play| place + pattern(&play).progress(play.latest()) >= play.shown)
            }
        };
        el("span.flip")
            .live_class("player", counts_for(|play| play.round.player))
            .live_class("computer", counts_for(|play| play.round.computer))
            .child(live(move || coin(play.get().and_then(|play| play.flips.get(place).copied()))))
    };
    el("div.trail").child(each(places, flip))
}

/// The first button changes its job rather than being replaced, so that the focus is never lost.
fn moves(game: Game) -> Element {
    let (main, is_picking) = (State::new(None::<HtmlElement>), move || !game.has_picked());
    let label = move || match game.play.get().map(|play| play.is_over()) {
        _ if is_picking() => "Heads",
        None => "Flip",
        Some(false) => "Hurry",
        Some(true) if game.is_replay() => "Play your own game",
        Some(true) => "Play again",
    };
    let first = button(live(label), move || if is_picking() { game.add_flip(true) } else { game.advance() })
        .node(main)
        .live_class("primary", move || !is_picking())
        .live_aria("aria-disabled", move || !is_picking() && !game.is_ready());
    let tails = move || {
        game.add_flip(false);
        main.get().filter(|_| game.has_picked()).iter().for_each(|main| drop(main.focus()));
    };
    let undo = button("Undo", move || game.undo())
        .class("minor")
        .live_flag("hidden", move || game.play.read().is_some())
        .live_aria("aria-disabled", move || game.pick.get().is_empty());
    el("div.moves")
        .child(first)
        .child(button("Tails", tails).live_flag("hidden", move || !is_picking()))
        .child(undo)
}

fn scoreboard(game: Game) -> Element {
    let record = game.record;
    let count = move |pick: fn(&Score) -> u32| Value::derived(move || pick(&record.shown.read()).to_string());
    let (wins, losses) = (count(|score| score.wins), count(|score| score.losses));
    let tally = move |title: &str, count: Value<String>, goal: u32| {
        el("label")
            .child(title)
            .child(el("b").child(count))
            .child(live(move || (!record.has_earned_trick()).then(|| format!(" of {goal}"))))
            .child(
                el("progress").attr("max", &goal.to_string()).live_attr("value", move || Some(count.get())),
            )
    };
    let remark = move || match game.mode.get() {
        Mode::Replay(_) => "This is a replay. Your own score stays as it is.".to_owned(),
        Mode::Free { .. } => "Free play leaves your score as it is.".to_owned(),
        Mode::Scored if record.is_unsaved.get() => {
            "This browser is not saving the score, so it lasts only as long as this page.".to_owned()
        }
        Mode::Scored if record.has_earned_trick() => "You have earned the explanation.".to_owned(),
        Mode::Scored => format!(
            "There is something to find out at your {WINS_TO_REVEAL}th win or {LOSSES_TO_REVEAL}th loss."
        ),
    };
    el("div.score")
        .live_attr("data-wins", move || Some(wins.get()))
        .live_attr("data-losses", move || Some(losses.get()))
        .child(tally("Won ", wins, WINS_TO_REVEAL).class("ink-0"))
        .child(tally("Lost ", losses, LOSSES_TO_REVEAL).class("ink-1"))
        .child(note(live(remark)))
}
