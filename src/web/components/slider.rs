//! Sliders. One that is dragged waits for the answer to each value, so that the page redraws as it moves.

use leptos::prelude::*;

use super::controls::unique_id;
use super::{TextField, TwoWay};
use crate::report::Keys;
use crate::web::browser::{Timer, now};
use crate::web::worker::{self, Activity};

/// A slider moves on after this long, even if the last value has no answer yet.
const MS_FOR_AN_ANSWER: f64 = 400.0;

/// The ends of a slider, and the size of its steps.
#[derive(Clone, PartialEq)]
pub struct Travel {
    pub least: f64,
    pub most: f64,
    pub step: String,
}

impl Travel {
    pub fn whole(least: i64, most: i64) -> Self {
        Self { least: least as f64, most: most as f64, step: "1".to_owned() }
    }
}

/// The bar of a slider alone, with no label.
#[component]
fn RangeInput(#[prop(into)] travel: Signal<Travel>, value: TwoWay<String>) -> impl IntoView {
    let ((position, set_position), activity) = (value, worker::activity());
    // A new request would take the place of the one that is running, so the latest position is held back until that is done.
    let (held, last_release) = (RwSignal::new(None::<String>), StoredValue::new(0.0));
    let release = move || {
        if let Some(latest) = held.get_untracked() {
            last_release.set_value(now());
            set_position.set(latest);
            held.set(None);
        }
    };
    Effect::new(move |_| {
        held.read().as_ref()?;
        let wait = last_release.get_value() + MS_FOR_AN_ANSWER - now();
        if wait > 0.0 && matches!(activity.get(), Activity::Working | Activity::Slow(_)) {
            return Some(Timer::after(wait, move || untrack(release)));
        }
        untrack(release);
        None
    });
    view! {
        <input
            type="range"
            min=move || travel.read().least
            max=move || travel.read().most
            step=move || travel.read().step.clone()
            prop:value=move || travel.with(|_| held.get().unwrap_or_else(|| position.get()))
            on:input:target=move |event| held.set(Some(event.target().value()))
            on:change=move |_| release()
        />
    }
}

/// A slider whose label gives its value.
#[component]
pub fn Slider(label: String, travel: Travel, value: TwoWay<String>) -> impl IntoView {
    let ((number, _), id) = (value, unique_id());
    view! {
        <div class="field wide">
            <label for=id.clone()>{label} ": " <b>{number}</b></label>
            <RangeInput travel value attr:id=id />
        </div>
    }
}

/// A field for a number, with a slider under it. The field may hold what the slider cannot.
#[component]
pub fn Dial(
    label: String,
    #[prop(into)] travel: Signal<Travel>,
    keys: Keys,
    text: TwoWay<String>,
    position: TwoWay<String>,
    error: Signal<Option<String>>,
    #[prop(optional)] placeholder: String,
) -> impl IntoView {
    let slider_label = format!("{label}, slider");
    view! {
        <div class="dial">
            <TextField label value=text error keys placeholder />
            <RangeInput travel value=position attr:aria-label=slider_label />
        </div>
    }
}
