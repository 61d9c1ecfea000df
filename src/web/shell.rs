//! What surrounds every page: the navigation, the link's problems, and the worker's progress.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::address::Address;
use super::browser::{Timer, scroll_to_top};
use super::components::{CopyButton, Removable, Shaped, ShareButton};
use super::pages::{Intake, OwnTitle, Page};
use super::worker::{self, Activity, Memory};
use crate::link::{Route, embed};
use crate::prob::memory::MODEST_MEGABYTES;
use crate::report::Piece;
use crate::report::about::{FORM_PAGES, MAIN_PAGES, SUBJECT_PAGES, about};

/// A chart can take this long to appear once the worker has nothing more to do.
const MS_FOR_A_CHART: f64 = 800.0;

#[component]
pub fn Shell() -> impl IntoView {
    let (address, activity) = (Address::provide(), worker::activity());
    Intake::provide();
    let route = Memo::new(move |_| Route::of(&address.arrived.read()).unwrap_or_default());
    let OwnTitle(own_title) = OwnTitle::default();
    provide_context(OwnTitle(own_title));
    let title = move || own_title.get().unwrap_or_else(|| about(route.get()).title.to_owned());
    Effect::new(move || document().set_title(&format!("{} · Dicewright", title())));
    Effect::watch(move || route.get(), |_, _, _| scroll_to_top(), false);
    // With this class, the style sheet hides everything but the embedded chart.
    Effect::new(move || {
        if let Some(root) = document().document_element() {
            root.class_list().toggle_with_force("embedding", address.embedded_charts.get() > 0).ok();
        }
    });

    let is_busy = move || matches!(activity.get(), Activity::Working | Activity::Slow(_));
    let problem = |problem: String| view! { <p class="notice" role="alert">{problem}</p> };
    view! {
        <header class="masthead">
            <a class="brand" href=move || address.of_page(Route::Roll) on:click=stay_if_open(route, Route::Roll)>
                <img src="./icon.svg" alt="" width="26" height="26" />"Dicewright"
            </a>
            <Navigation route />
            <CopyButton label="Copy link" text=move || address.link() />
            <ShareButton />
        </header>
        <main class=move || format!("page-{}", route.get().name()) aria-busy=move || is_busy().to_string()>
            <h1 class:unseen=move || route.get() == Route::Roll && own_title.read().is_none()>{title}</h1>
            {move || address.problems.get().into_iter().map(problem).collect_view()}
            <MissingChart route is_busy=Signal::derive(is_busy) />
            // With a key, a page never takes over the elements of the one before it.
            <For each=move || [route.get()] key=|route| route.name() let:route>
                <Removable><Page route /></Removable>
            </For>
        </main>
        <footer>
            "Everything is counted exactly, on your own device. Anything cut off or estimated says so."
        </footer>
        <Progress activity />
    }
}

/// Keeps a link to the page that is open from undoing what has just been typed there.
fn stay_if_open(route: Memo<Route>, to: Route) -> impl Fn(MouseEvent) {
    move |event| {
        if route.get() == to && !event.ctrl_key() && !event.meta_key() {
            event.prevent_default();
        }
    }
}

/// Says so if the link asks for one chart alone, and the page turns out not to have it.
#[component]
fn MissingChart(route: Memo<Route>, is_busy: Signal<bool>) -> impl IntoView {
    let (address, is_missing) = (Address::current(), RwSignal::new(false));
    Effect::new(move |_| {
        if !embed::is_asked(&address.arrived.read()) || address.embedded_charts.get() > 0 {
            is_missing.set(false);
            return None;
        }
        (!is_busy.get()).then(|| Timer::after(MS_FOR_A_CHART, move || is_missing.set(true)))
    });
    let cause = move || match route.get() {
        Route::Penney => {
            "is part of this game’s secret, so it shows only to those who have played their way to it"
        }
        _ => "this page does not have, so the whole page is shown",
    };
    move || {
        is_missing
            .get()
            .then(|| view! { <p class="notice" role="alert">"This link is to a chart that " {cause} "."</p> })
    }
}

/// The links to the pages. On a narrow screen they fold behind a button, and a coin beside that leads to the coin game.
#[component]
fn Navigation(route: Memo<Route>) -> impl IntoView {
    let (address, is_open) = (Address::current(), RwSignal::new(false));
    let link = move |to: Route| {
        view! {
            <a
                href=move || address.of_page(to)
                title=about(to).title
                aria-current=move || (route.get() == to).then_some("page")
                on:click=move |event| {
                    is_open.set(false);
                    stay_if_open(route, to)(event);
                }
            >
                {about(to).name}
            </a>
        }
    };
    view! {
        <a class="coin-link" href=move || address.of_page(Route::Penney) aria-label=about(Route::Penney).title on:click=stay_if_open(route, Route::Penney)>
            <Shaped piece=Piece::Coin text="H".to_owned() />
        </a>
        <button
            class="menu"
            aria-expanded=move || is_open.get().to_string()
            on:click=move |_| is_open.set(!is_open.get())
        >
            "Menu"
        </button>
        <nav class:open=is_open>
            <div class="main-pages">{MAIN_PAGES.map(link)}</div>
            <div>{FORM_PAGES.iter().copied().map(link).collect_view()}</div>
            <div>{SUBJECT_PAGES.iter().copied().map(link).collect_view()}</div>
        </nav>
    }
}

/// What the worker is doing. It floats over the page, so that nothing moves when it comes and goes.
#[component]
fn Progress(activity: ReadSignal<Activity>) -> impl IntoView {
    let share = move || match activity.get() {
        Activity::Slow(share) if share > 0.0 => Some(share),
        _ => None,
    };
    let failure = move || match activity.get() {
        Activity::Failed(message) => Some(message),
        _ => None,
    };
    let (memory, is_declined) = (worker::memory(), RwSignal::new(false));
    Effect::watch(move || memory.get(), move |_, _, _| is_declined.set(false), false);
    let allow_memory = || view! { <button on:click=|_| worker::allow_memory()>"Allow more memory"</button> };
    let shortage =
        format!("This needs more than {MODEST_MEGABYTES} MB of memory. On a phone, more can end the tab.");
    view! {
        <Show when=move || activity.get() == Activity::Idle && memory.get() == Memory::Short && !is_declined.get()>
            <div class="toast asking">
                <p role="status">{shortage.clone()}</p>
                {allow_memory}
                <button on:click=move |_| is_declined.set(true)>"Not now"</button>
            </div>
        </Show>
        <Show when=move || matches!(activity.get(), Activity::Slow(_))>
            <div class="toast">
                <label>"Counting…" <progress value=share></progress></label>
                <button on:click=|_| worker::cancel()>"Cancel"</button>
            </div>
        </Show>
        <Show when=move || activity.get() == Activity::Cancelled>
            <div class="toast">
                <p role="status">"Stopped. What is dimmed is out of date."</p>
                <button on:click=|_| worker::retry()>"Resume"</button>
            </div>
        </Show>
        <Show when=move || failure().is_some()>
            <div class="toast failed">
                <p role="alert">{failure}</p>
                <button on:click=|_| worker::retry()>"Try again"</button>
                {move || (failure() == Some(worker::DIED) && memory.get() != Memory::Allowed).then(allow_memory)}
            </div>
        </Show>
    }
}
