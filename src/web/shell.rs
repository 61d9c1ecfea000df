//! What surrounds every page: the navigation, the link's problems, and the worker's progress.

use leptos::prelude::document;

use super::address::Address;
use super::browser::scroll_to_top;
use super::components::{button, copy_button, share_button};
use super::pages;
use super::ui::{Element, State, Value, View, effect, el, live, on_change, switch};
use super::worker::{self, Activity};
use crate::link::Route;

pub fn shell() -> View {
    let (address, activity) = (Address::provide(), worker::activity());
    let route = Value::memo(move || Route::of(&address.arrived.read()).unwrap_or_default());
    let title = move || pages::about(route.get()).title;
    effect(move || document().set_title(&format!("{} · Dicewright", title())));
    on_change(route, scroll_to_top);

    let logo = el("img").attr("src", "./icon.svg").attr("alt", "").attr("width", "26").attr("height", "26");
    let header = el("header.masthead")
        .child(el("a.brand").attr("href", "#/roll").child(logo).child("Dicewright"))
        .child(el("h1").child(live(title)))
        .child(copy_button("Copy link", move || address.link()))
        .child(share_button(address))
        .child(navigation(route));
    let problem = |problem: &String| el("p.notice").attr("role", "alert").child(problem);
    let main = el("main")
        .live_aria("aria-busy", move || matches!(activity.get(), Activity::Working | Activity::Slow(_)))
        .child(live(move || address.problems.read().iter().map(problem).collect::<View>()))
        .child(switch(route, |route| pages::view(*route)));
    let promise = "Everything is counted exactly, on your own device. Anything cut off or estimated says so.";
    header.then(main).then(el("footer").child(promise)).then(progress(activity))
}

/// Folds behind a button on a narrow screen.
fn navigation(route: Value<Route>) -> View {
    let is_open = State::new(false);
    let link = move |to: Route| {
        let about = pages::about(to);
        el("a")
            .attr("href", &format!("#/{}", to.name()))
            .attr("title", about.title)
            .live_attr("aria-current", move || (route.get() == to).then(|| "page".to_owned()))
            .on_click(move || is_open.set(false))
            .child(about.question)
    };
    button("Menu", move || is_open.set(!is_open.get()))
        .class("menu")
        .live_aria("aria-expanded", move || is_open.get())
        .then(el("nav").live_class("open", move || is_open.get()).children(Route::ALL.into_iter().map(link)))
}

/// Floats over the page, so that nothing moves when it comes and goes.
fn progress(activity: Value<Activity>) -> View {
    let share = move || match activity.get() {
        Activity::Slow(share) if share > 0.0 => Some(share.to_string()),
        _ => None,
    };
    let stage = Value::memo(move || match activity.get() {
        Activity::Slow(_) => Activity::Slow(0.0),
        other => other,
    });
    let toast =
        |message: Element, label: &str, act: fn()| el("div.toast").child(message).child(button(label, act));
    switch(stage, move |stage| match *stage {
        Activity::Idle | Activity::Working => None,
        Activity::Slow(_) => {
            let bar = el("progress").live_attr("value", share);
            Some(toast(el("label").child("Counting…").child(bar), "Cancel", worker::cancel))
        }
        Activity::Cancelled => {
            let message = el("p").attr("role", "status").child("Stopped. What is dimmed is out of date.");
            Some(toast(message, "Resume", worker::retry))
        }
        Activity::Failed(message) => Some(
            toast(el("p").attr("role", "alert").child(message), "Try again", worker::retry).class("failed"),
        ),
    })
}
