//! Controls that are bound to a setting.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::prelude::*;

use super::Prose;
use crate::web::address::Setting;

pub(super) fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("part-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

#[component]
pub fn Toggle(#[prop(into)] label: String, setting: Setting<bool>) -> impl IntoView {
    view! {
        <label class="toggle">
            <input type="checkbox" prop:checked=move || setting.get() on:change=move |event| setting.set(event_target_checked(&event)) />
            {label}
        </label>
    }
}

/// A few choices, all in view.
#[component]
pub fn Segments<T>(
    #[prop(into)] label: String,
    options: Vec<(T, String)>,
    setting: Setting<T>,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let name = unique_id();
    let option = |(value, text): (T, String)| {
        let chosen = value.clone();
        view! {
            <label>
                <input type="radio" name=name.clone() prop:checked=move || setting.get() == value on:change=move |_| setting.set(chosen.clone()) />
                {text}
            </label>
        }
    };
    view! { <div class="segments" role="radiogroup" aria-label=label>{options.into_iter().map(option).collect_view()}</div> }
}

#[component]
pub fn Slider(#[prop(into)] label: String, least: i64, most: i64, setting: Setting<String>) -> impl IntoView {
    let id = unique_id();
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}": "<b>{move || setting.get()}</b></label>
            <input id=id type="range" min=least max=most prop:value=move || setting.get() on:input=move |event| setting.set(event_target_value(&event)) />
        </div>
    }
}

#[component]
pub fn Select<T>(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    setting: Setting<T>,
    #[prop(optional)] is_label_unseen: bool,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let id = unique_id();
    let choose = move |event| {
        let index = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
        options
            .with(|options| options.get(index as usize).map(|(value, _)| value.clone()))
            .into_iter()
            .for_each(|value| setting.set(value));
    };
    let option = move |(value, text): (T, String)| view! { <option prop:selected=move || setting.get() == value>{text}</option> };
    view! {
        <div class="field">
            <label for=id.clone() class:unseen=is_label_unseen>{label}</label>
            <select id=id on:change=choose>{move || options.get().into_iter().map(option).collect_view()}</select>
        </div>
    }
}

/// A text field. It keeps whatever is typed, and shows what is wrong with it beside it.
#[component]
pub fn Field(
    #[prop(into)] label: String,
    setting: Setting<String>,
    #[prop(into)] error: Signal<Option<String>>,
    #[prop(optional, into)] placeholder: String,
    /// Whether it takes several lines.
    #[prop(optional)]
    is_tall: bool,
) -> impl IntoView {
    let (id, message_id) = (unique_id(), unique_id());
    let input = match is_tall {
        true => view! { <textarea rows="4"></textarea> }.into_any(),
        false => view! { <input type="text" /> }.into_any(),
    };
    let attributes = view! {
        <{..}
            id=id.clone()
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            placeholder=placeholder
            aria-invalid=move || error.with(Option::is_some).to_string()
            aria-describedby=message_id.clone()
            prop:value=move || setting.get()
            on:input=move |event| setting.set(event_target_value(&event))
        />
    };
    view! {
        <div class="field" class:wide=is_tall>
            <label for=id>{label}</label>
            {input.add_any_attr(attributes)}
            <div id=message_id>{move || error.get().map(|text| view! { <p class="error" role="alert"><Prose text /></p> })}</div>
        </div>
    }
}

/// A panel that folds away. Its contents exist, and so compute, only while it is open.
#[component]
pub fn Fold(#[prop(into)] title: String, open: Setting<bool>, children: ChildrenFn) -> impl IntoView {
    let on_toggle = move |event: web_sys::Event| {
        let is_open = event_target::<web_sys::HtmlDetailsElement>(&event).open();
        if is_open != untrack(|| open.get()) {
            open.set(is_open);
        }
    };
    view! {
        <details class="card fold" prop:open=move || open.get() on:toggle=on_toggle>
            <summary><h2>{title}</h2></summary>
            {move || open.get().then(|| untrack(|| children()))}
        </details>
    }
}
