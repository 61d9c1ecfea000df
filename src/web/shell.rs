//! What surrounds every page: the navigation, the link's problems, and the worker's progress.

use leptos::prelude::*;

use super::address::Address;
use super::components::{CopyButton, ShareButton};
use super::pages;
use super::worker::{self, Activity};
use crate::link::Route;

#[component]
pub fn Shell() -> impl IntoView {
    let address = Address::provide();
    let route = Memo::new(move |_| address.arrived.with(|fragment| Route::of(fragment).unwrap_or_default()));
    Effect::new(move || document().set_title(&format!("{} · Dicewright", pages::about(route.get()).title)));
    let activity = worker::activity();
    let is_busy = move || matches!(activity.get(), Activity::Working | Activity::Slow(_)).to_string();
    let problems = move || {
        address
            .problems
            .get()
            .into_iter()
            .map(|problem| view! { <p class="notice" role="alert">{problem}</p> })
            .collect_view()
    };

    Effect::watch(move || route.get(), |_, _, _| super::browser::scroll_to_top(), false);

    view! {
        <header class="masthead">
            <a class="brand" href="#/roll"><img src="./icon.svg" alt="" width="26" height="26" />"Dicewright"</a>
            <h1>{move || pages::about(route.get()).title}</h1>
            <CopyButton label="Copy link" text=move || address.link() />
            <ShareButton link=move || address.link() />
            <Navigation route />
        </header>
        <main aria-busy=is_busy>{problems} {move || pages::view(route.get())}</main>
        <footer>"Everything is counted exactly, on your own device. Anything cut off or estimated says so."</footer>
        <Progress activity />
    }
}

/// Folds behind a button on a narrow screen.
#[component]
fn Navigation(route: Memo<Route>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let link = move |to: Route| {
        let (current, about) = (move || (route.get() == to).then_some("page"), pages::about(to));
        view! { <a href=format!("#/{}", to.name()) title=about.title aria-current=current on:click=move |_| is_open.set(false)>{about.question}</a> }
    };
    view! {
        <button class="menu" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|is_open| *is_open = !*is_open)>"Menu"</button>
        <nav class:open=is_open>{Route::ALL.map(link)}</nav>
    }
}

/// Floats over the page, so that nothing moves when it comes and goes.
#[component]
fn Progress(activity: ReadSignal<Activity>) -> impl IntoView {
    let share = move || {
        if let Activity::Slow(share) = activity.get() {
            Some(share).filter(|share| *share > 0.0)
        } else {
            None
        }
    };
    let stage = Memo::new(move |_| match activity.get() {
        Activity::Slow(_) => Activity::Slow(0.0),
        other => other,
    });
    let again = |label| view! { <button on:click=|_| worker::retry()>{label}</button> };
    move || {
        match stage.get() {
        Activity::Idle | Activity::Working => None,
        Activity::Slow(_) => Some(
            view! {
                <div class="toast">
                    <label>"Counting…" <progress value=share></progress></label>
                    <button on:click=|_| worker::cancel()>"Cancel"</button>
                </div>
            }
            .into_any(),
        ),
        Activity::Cancelled => Some(view! { <div class="toast"><p role="status">"Stopped. What is dimmed is out of date."</p>{again("Resume")}</div> }.into_any()),
        Activity::Failed(message) => Some(view! { <div class="toast failed"><p role="alert">{message}</p>{again("Try again")}</div> }.into_any()),
    }
    }
}
