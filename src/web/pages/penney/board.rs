//! The board: both patterns, the trail of flips, the buttons and the score.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::game::{Game, Mode, Play};
use crate::games::penney::{Coin, LOSSES_TO_REVEAL, Pattern, WINS_TO_REVEAL};
use crate::link::params::penney::{FAST, ROUND};
use crate::link::{PageLink, RollLink, Route, Settings};
use crate::prob::format::grouped;
use crate::web::address::{Setting, prefix};
use crate::web::browser::{Listener, hold};
use crate::web::components::{CopyButton, Prose, Toggle};

const MOST_FLIPS_IN_TRAIL: usize = 16;

#[component]
pub fn Board(game: Game) -> impl IntoView {
    hold(Listener::new(&window(), "keydown", move |event| on_key(game, &event.unchecked_into())));
    let settings = game.settings;
    let fast = Setting::new(
        move || settings.with(|settings| settings.get(FAST) == "1"),
        move |is_fast| settings.update(|settings| settings.set(FAST.name, u8::from(is_fast).to_string())),
    );
    let finished = Memo::new(move |_| {
        game.play.with(|play| play.as_ref().filter(|play| play.is_over()).map(|play| play.round))
    });
    let link_to_round = move || {
        let (mut shared, prefix) = (Settings::opening(Route::Penney), prefix());
        shared.set(ROUND.name, finished.get().map(String::from).unwrap_or_default());
        format!("{prefix}{}", shared.to_fragment(prefix.len()))
    };
    let reset = move |_| {
        if window().confirm_with_message("Start again from no wins and no losses?").unwrap_or(false) {
            game.reset();
        }
    };
    let pick = Signal::derive(move || Some(game.pick.get()));
    view! {
        <section class="card board">
            <p class="lead" aria-live="polite">{move || view! { <Prose text=commentary(game) /> }}</p>
            <div class="seats" class:long=move || { game.mode.get().length() > 3 }>
                <Seat game name=Signal::derive(move || if game.is_replay() { "Player" } else { "You" }) series=0 pattern=pick />
                <Seat game name="Computer" series=1 pattern=game.computer />
            </div>
            <Trail play=game.play />
            <Moves game />
            <Scoreboard game />
            <div class="controls">
                <Toggle label="Fast coin" setting=fast />
                {move || finished.get().map(|_| view! { <CopyButton text=link_to_round label="Share this round" /> })}
                {move || (!game.is_replay()).then(|| view! { <button on:click=reset>"Reset score"</button> })}
            </div>
            <p class="note">
                "Keys: H, T, Backspace and Enter. The coin takes no notice of anyone’s pick. "
                <a href=RollLink::of("Heads in three tosses: 3d{0,1}").to_fragment(0)>"Toss coins in the calculator"</a>
            </p>
        </section>
    }
}

fn on_key(game: Game, event: &web_sys::KeyboardEvent) {
    let is_in = |selector| {
        event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?)
            .is_some()
    };
    if event.ctrl_key()
        || event.meta_key()
        || event.alt_key()
        || event.repeat()
        || is_in("input[type=text], select, textarea")
    {
        return;
    }
    match event.key().to_lowercase().as_str() {
        "h" => game.add_flip(true),
        "t" => game.add_flip(false),
        "backspace" => game.undo(),
        // Enter on any other control is that control's.
        "enter" if !is_in("a, button, summary, canvas") => game.advance(),
        _ => return,
    }
    event.prevent_default();
    // The player is at the keys now, so the next Enter must not go to whatever was last clicked.
    if let Some(focused) = document().active_element().filter(|_| !is_in(".moves .primary")) {
        focused.unchecked_into::<web_sys::HtmlElement>().blur().ok();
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
            let has_just_earned =
                mode == Mode::Scored && game.record.shown.with(|score| score.has_earned_trick());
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

fn coin(flip: Option<bool>, is_reached: bool) -> impl IntoView {
    let (class, text) =
        flip.map_or(("coin", "?"), |heads| if heads { ("coin heads", "H") } else { ("coin tails", "T") });
    view! { <span class=format!("{class}{}", if is_reached { " reached" } else { "" })>{text}</span> }
}

#[component]
fn Seat(
    game: Game,
    #[prop(into)] name: Signal<&'static str>,
    series: usize,
    #[prop(into)] pattern: Signal<Option<Pattern>>,
) -> impl IntoView {
    let progress =
        Memo::new(move |_| game.play.with(|play| Some(pattern.get()?.progress(play.as_ref()?.latest()))));
    let length = move || game.mode.get().length();
    let coins = move || {
        let mut flips = pattern.get().unwrap_or_default().flips();
        (0..length()).map(|place| coin(flips.next(), Some(place) < progress.get())).collect_view()
    };
    view! {
        <div class=format!("seat ink-{series}") class:winner=move || progress.get() == Some(length())>
            <b>{name}</b>
            <span class="note">{move || progress.get().map(|progress| format!(" {progress} of {}", length()))}</span>
            <div class="coins">{coins}</div>
        </div>
    }
}

/// A line above the flips that the player's pattern has got so far, and one below for the computer's.
#[component]
fn Trail(play: RwSignal<Option<Play>>) -> impl IntoView {
    let places = move || {
        play.with(|play| {
            play.as_ref().map_or(0..0, |play| play.shown.saturating_sub(MOST_FLIPS_IN_TRAIL)..play.shown)
        })
    };
    let flip = move |place: usize| {
        let counts_for = move |pattern: fn(&Play) -> Pattern| {
            play.with(|play| {
                play.as_ref().is_some_and(|play| place + pattern(play).progress(play.latest()) >= play.shown)
            })
        };
        view! {
            <span class="flip" class:player=move || counts_for(|play| play.round.player) class:computer=move || counts_for(|play| play.round.computer)>
                {move || coin(play.with(|play| play.as_ref()?.flips.get(place).copied()), false)}
            </span>
        }
    };
    view! { <div class="trail"><For each=places key=|place| *place children=flip /></div> }
}

/// The first button changes its job rather than being replaced, so that the focus is never lost.
#[component]
fn Moves(game: Game) -> impl IntoView {
    let main = NodeRef::<leptos::html::Button>::new();
    let is_picking = Memo::new(move |_| !game.has_picked());
    let label = move || match game.play.with(|play| play.as_ref().map(Play::is_over)) {
        _ if is_picking.get() => "Heads",
        None => "Flip",
        Some(false) => "Hurry",
        Some(true) if game.is_replay() => "Play your own game",
        Some(true) => "Play again",
    };
    let tails = move |_| {
        game.add_flip(false);
        main.get().filter(|_| game.has_picked()).iter().for_each(|main| drop(main.focus()));
    };
    let is_blocked = move || (!is_picking.get() && !game.is_ready()).to_string();
    view! {
        <div class="moves">
            <button node_ref=main class:primary=move || !is_picking.get() aria-disabled=is_blocked on:click=move |_| if is_picking.get() { game.add_flip(true) } else { game.advance() }>{label}</button>
            <button hidden=move || !is_picking.get() on:click=tails>"Tails"</button>
            <button class="minor" hidden=move || game.play.with(Option::is_some) aria-disabled=move || game.pick.get().is_empty().to_string() on:click=move |_| game.undo()>"Undo"</button>
        </div>
    }
}

#[component]
fn Scoreboard(game: Game) -> impl IntoView {
    let score = game.record.shown;
    let (wins, losses) = (move || score.with(|score| score.wins), move || score.with(|score| score.losses));
    let is_earned = move || score.with(|score| score.has_earned_trick());
    let goal = move |goal: u32| move || (!is_earned()).then(|| format!(" of {goal}"));
    let note = move || match game.mode.get() {
        Mode::Replay(_) => "This is a replay. Your own score stays as it is.".to_owned(),
        Mode::Free { .. } => "Free play leaves your score as it is.".to_owned(),
        Mode::Scored if game.record.is_unsaved.get() => {
            "This browser is not saving the score, so it lasts only as long as this page.".to_owned()
        }
        Mode::Scored if is_earned() => "You have earned the explanation.".to_owned(),
        Mode::Scored => format!(
            "There is something to find out at your {WINS_TO_REVEAL}th win or {LOSSES_TO_REVEAL}th loss."
        ),
    };
    view! {
        <div class="score" data-wins=wins data-losses=losses>
            <label class="ink-0">"Won "<b>{wins}</b>{goal(WINS_TO_REVEAL)}<progress max=WINS_TO_REVEAL value=wins></progress></label>
            <label class="ink-1">"Lost "<b>{losses}</b>{goal(LOSSES_TO_REVEAL)}<progress max=LOSSES_TO_REVEAL value=losses></progress></label>
            <p class="note">{note}</p>
        </div>
    }
}
