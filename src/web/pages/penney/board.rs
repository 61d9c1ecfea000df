//! The board: both patterns, the trail of flips, the buttons and the score.

use leptos::ev::{self, KeyboardEvent};
use leptos::html::Button;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::coin::BigCoin;
use super::referee::Referee;
use crate::games::penney::{LOSSES_TO_REVEAL, Pattern, Round, WINS_TO_REVEAL};
use crate::link::params::penney::{FAST, ROUND};
use crate::link::{PageLink, RollLink, Route, Settings};
use crate::report::board::{self, Play};
use crate::web::address::prefix;
use crate::web::browser::{Listener, confirm, hold, is_within};
use crate::web::components::{CopyButton, Prose, Removable, Toggle};
use crate::web::report::{flag, parameter};

const MOST_FLIPS_IN_TRAIL: usize = 16;

#[component]
pub fn Board(referee: Referee) -> impl IntoView {
    let Referee { settings, score, mode, pick, computer, play, .. } = referee;
    hold(Listener::new(&window(), ev::keydown, move |event| on_key(referee, &event)));
    let commentary = Memo::new(move |_| match &*play.read() {
        Some(play) => play.commentary(mode.get(), score.has_earned_trick()),
        None => board::prompt(mode.get(), pick.get(), computer.get()),
    });
    let player = Signal::derive(move || if referee.is_replay() { "Player" } else { "You" });
    let picked = Signal::derive(move || Some(pick.get()));
    let finished = move || play.get().filter(Play::is_over).map(|play| play.round);
    let reset = move |_| {
        if confirm("Start again from no wins and no losses?") {
            referee.reset();
        }
    };
    view! {
        <section class="card board">
            <p class="lead" aria-live="polite">{move || view! { <Prose text=commentary.get() /> }}</p>
            <div class="seats" class:long=move || { mode.get().length() > 3 }>
                <Seat referee name=player class="seat ink-0" pattern=picked />
                <Seat referee name=Signal::stored("Computer") class="seat ink-1" pattern=computer.into() />
            </div>
            <BigCoin referee />
            <Trail play />
            <Moves referee />
            <Scoreboard referee />
            <div class="controls">
                <Toggle label="Fast coin" value=flag(parameter(settings, FAST.name)) />
                <Show when=move || !referee.is_replay()><button on:click=reset>"Reset score"</button></Show>
                <div class="share-round">
                    <Show when=move || finished().is_some()>
                        <Removable>
                            <CopyButton label="Share this round" text=move || link_to(finished()) />
                        </Removable>
                    </Show>
                </div>
            </div>
            <p class="note">
                "Keys: H, T, Backspace and Enter. The coin takes no notice of anyone’s pick. "
                <a href=RollLink::of("Heads in three tosses: 3d{0,1}").to_fragment(0)>
                    "Toss coins in the calculator"
                </a>
            </p>
        </section>
    }
}

/// The whole link to a round, with none of the page's other settings.
fn link_to(round: Option<Round>) -> String {
    let (mut shared, prefix) = (Settings::opening(Route::Penney), prefix());
    shared.set(ROUND.name, round.map(String::from).unwrap_or_default());
    format!("{prefix}{}", shared.to_fragment(prefix.len()))
}

fn on_key(referee: Referee, event: &KeyboardEvent) {
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    if is_shortcut || event.repeat() || is_within(event, "input[type=text], select, textarea") {
        return;
    }
    match event.key().as_str() {
        "h" | "H" => referee.add_flip(true),
        "t" | "T" => referee.add_flip(false),
        "Backspace" => referee.undo(),
        // Enter on any other control is that control's.
        "Enter" if !is_within(event, "a, button, summary, canvas") => referee.advance(),
        _ => return,
    }
    event.prevent_default();
    // The player is at the keys now, so the next Enter must not go to whatever was last clicked.
    if !is_within(event, ".moves .main")
        && let Some(focused) = document().active_element()
        && let Some(focused) = focused.dyn_ref::<HtmlElement>()
    {
        focused.blur().ok();
    }
}

/// One flip of a pattern or a round. It is a question mark until `heads` is known.
#[component]
fn CoinFace(heads: Option<bool>, #[prop(optional)] reached: bool) -> impl IntoView {
    let letter = heads.map_or("?", |heads| if heads { "H" } else { "T" });
    let (is_heads, is_tails) = (heads == Some(true), heads == Some(false));
    view! {
        <span class="coin" class:heads=is_heads class:tails=is_tails class:reached=reached>{letter}</span>
    }
}

/// One side's pattern, and how much of it has just come up.
#[component]
fn Seat(
    referee: Referee,
    name: Signal<&'static str>,
    class: &'static str,
    pattern: Signal<Option<Pattern>>,
) -> impl IntoView {
    let length = move || referee.mode.get().length();
    let progress = move || Some(referee.play.read().as_ref()?.progress(pattern.get()?));
    let so_far = Memo::new(move |_| progress().map(|progress| format!(" {progress} of {}", length())));
    let has_won = Memo::new(move |_| progress() == Some(length()));
    let coins = Memo::new(move |_| {
        let (mut flips, reached) = (pattern.get().unwrap_or_default().flips(), progress().unwrap_or(0));
        (0..length()).map(|place| (flips.next(), place < reached)).collect::<Vec<_>>()
    });
    let coin = |(heads, reached)| view! { <CoinFace heads reached /> };
    view! {
        <div class=class class:winner=has_won>
            <b>{name}</b>
            <span class="note">{so_far}</span>
            <div class="coins">{move || coins.get().into_iter().map(coin).collect_view()}</div>
        </div>
    }
}

/// The latest flips. A line above marks those that count for the player, and one below those for the computer.
#[component]
fn Trail(play: RwSignal<Option<Play>>) -> impl IntoView {
    let places = move || {
        let shown = play.read().as_ref().map_or(0, |play| play.shown);
        shown.saturating_sub(MOST_FLIPS_IN_TRAIL)..shown
    };
    let counts_for = move |place: usize, pattern: fn(Round) -> Pattern| {
        play.read().as_ref().is_some_and(|play| play.counts_for(pattern(play.round), place))
    };
    let flip = move |place: usize| play.read().as_ref()?.flips.get(place).copied();
    view! {
        <div class="trail">
            <For each=places key=|place| *place let:place>
                <span
                    class="flip"
                    class:player=move || counts_for(place, |round| round.player)
                    class:computer=move || counts_for(place, |round| round.computer)
                >
                    {move || view! { <CoinFace heads=flip(place) /> }}
                </span>
            </For>
        </div>
    }
}

/// The buttons that play. None moves or is replaced, so that a double tap cannot start a round and the focus is never
/// lost.
#[component]
fn Moves(referee: Referee) -> impl IntoView {
    let main = NodeRef::<Button>::new();
    let label = move || match referee.play.read().as_ref().map(Play::is_over) {
        None => "Flip",
        Some(false) => "Hurry",
        Some(true) if referee.is_replay() => "Play your own game",
        Some(true) => "Play again",
    };
    let side = move |name: &'static str, heads: bool| {
        let pick = move |_| {
            referee.add_flip(heads);
            if let Some(main) = main.get().filter(|_| referee.has_picked()) {
                main.focus().ok();
            }
        };
        view! { <button aria-disabled=move || referee.has_picked().to_string() on:click=pick>{name}</button> }
    };
    let cannot_undo = move || referee.pick.get().is_empty() || referee.play.read().is_some();
    view! {
        <div class="moves">
            {side("Heads", true)}
            {side("Tails", false)}
            <button class="minor" aria-disabled=move || cannot_undo().to_string() on:click=move |_| referee.undo()>
                "Undo"
            </button>
            <button
                class="main"
                node_ref=main
                class:primary=move || referee.is_ready()
                aria-disabled=move || (!referee.is_ready()).to_string()
                on:click=move |_| referee.advance()
            >
                {label}
            </button>
        </div>
    }
}

#[component]
fn Scoreboard(referee: Referee) -> impl IntoView {
    let Referee { score, mode, .. } = referee;
    let (wins, losses) = (move || score.shown.read().wins, move || score.shown.read().losses);
    let out_of = move |goal: u32| move || (!score.has_earned_trick()).then(|| format!(" of {goal}"));
    let note = move || mode.get().score_note(score.has_earned_trick(), score.is_unsaved.get());
    view! {
        <div class="score" data-wins=wins data-losses=losses>
            <label class="ink-0">
                "Won " <b>{wins}</b> {out_of(WINS_TO_REVEAL)}
                <progress style=format!("--pips: {WINS_TO_REVEAL}") max=WINS_TO_REVEAL value=wins></progress>
            </label>
            <label class="ink-1">
                "Lost " <b>{losses}</b> {out_of(LOSSES_TO_REVEAL)}
                <progress style=format!("--pips: {LOSSES_TO_REVEAL}") max=LOSSES_TO_REVEAL value=losses></progress>
            </label>
            <p class="note">{note}</p>
        </div>
    }
}
