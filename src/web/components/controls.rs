//! Controls, each bound to the value that it shows and changes.

use std::sync::atomic::{AtomicUsize, Ordering};

use leptos::ev::MouseEvent;
use leptos::html::{Details, Input};
use leptos::prelude::*;
use web_sys::File;

use super::{Alert, Removable};
use crate::report::Keys;

/// A value and the way to change it, as Leptos's `slice!` gives and its `bind:` takes.
pub type TwoWay<T> = (Signal<T>, SignalSetter<T>);

/// Makes a [`TwoWay`] for a value that is not simply a field of some signal.
pub fn two_way<T: PartialEq + Send + Sync + 'static>(
    read: impl Fn() -> T + Send + Sync + 'static,
    write: impl Fn(T) + Send + Sync + 'static,
) -> TwoWay<T> {
    (Memo::new(move |_| read()).into(), SignalSetter::map(write))
}

/// Turns a constant list of values and their names into the options of [`Segments`] or [`Select`].
pub fn named<T: Clone>(options: &[(T, &str)]) -> Vec<(T, String)> {
    options.iter().map(|(value, name)| (value.clone(), (*name).to_owned())).collect()
}

pub(super) fn unique_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("part-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

#[component]
pub fn Toggle(#[prop(into)] label: String, value: TwoWay<bool>) -> impl IntoView {
    view! { <label class="toggle"><input type="checkbox" bind:checked=value />{label}</label> }
}

/// A choice among a few options, which are all in view.
#[component]
pub fn Segments<T>(#[prop(into)] label: String, options: Vec<(T, String)>, value: TwoWay<T>) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let ((chosen, set_chosen), group) = (value, unique_id());
    let segment = |(option, name): (T, String)| {
        let own = option.clone();
        view! {
            <label>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=move || *chosen.read() == own
                    on:change=move |_| set_chosen.set(option.clone())
                />
                {name}
            </label>
        }
    };
    let segments = options.into_iter().map(segment).collect_view();
    view! { <div class="segments" role="radiogroup" aria-label=label>{segments}</div> }
}

/// A choice from a menu.
#[component]
pub fn Select<T>(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Vec<(T, String)>>,
    value: TwoWay<T>,
) -> impl IntoView
where
    T: Clone + PartialEq + Send + Sync + 'static,
{
    let ((chosen, set_chosen), id) = (value, unique_id());
    let choose = move |index: i32| {
        let option = usize::try_from(index).ok().and_then(|index| options.read().get(index).cloned());
        if let Some((option, _)) = option {
            set_chosen.set(option);
        }
    };
    let item = move |(option, name): (T, String)| {
        view! { <option prop:selected=move || *chosen.read() == option>{name}</option> }
    };
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id on:change:target=move |event| choose(event.target().selected_index())>
                {move || options.get().into_iter().map(item).collect_view()}
            </select>
        </div>
    }
}

/// A field for one line. It keeps whatever is typed, and shows what is wrong with it beside it.
#[component]
pub fn TextField(
    #[prop(into)] label: String,
    value: TwoWay<String>,
    #[prop(optional, into)] error: Signal<Option<String>>,
    #[prop(optional, into)] placeholder: Signal<String>,
    /// Whether it takes a whole row among controls.
    #[prop(optional)]
    wide: bool,
    /// A field for a number has this, and gets a phone's number pad.
    #[prop(optional)]
    keys: Option<Keys>,
) -> impl IntoView {
    let mode =
        keys.map(|keys| if matches!(keys, Keys::Digits | Keys::Signed) { "numeric" } else { "decimal" });
    let key = keys.and_then(|keys| missing_key(keys, value));
    view! {
        <Field label error wide key>
            <input type="text" inputmode=mode placeholder=placeholder bind:value=value />
        </Field>
    }
}

/// A button for the sign that a number pad lacks. Only touch screens show it.
fn missing_key(keys: Keys, (text, set_text): TwoWay<String>) -> Option<AnyView> {
    let (symbol, name) = match keys {
        Keys::Signed => ("±", "Change the sign"),
        Keys::Percentage => ("%", "Add a percent sign"),
        Keys::Digits | Keys::Decimal => return None,
    };
    let press = move |_| set_text.set(keys.with_sign(&text.get()));
    let keep_focus = |event: MouseEvent| event.prevent_default();
    Some(view! { <button class="sign" aria-label=name on:mousedown=keep_focus on:click=press>{symbol}</button> }.into_any())
}

/// A field for several lines, which is otherwise like [`TextField`].
#[component]
pub fn TextArea(
    #[prop(into)] label: String,
    value: TwoWay<String>,
    #[prop(into)] error: Signal<Option<String>>,
) -> impl IntoView {
    view! {
        <Field label error wide=true key=None>
            <textarea rows="4" bind:value=value></textarea>
        </Field>
    }
}

/// Gives a text input its label and its error, and keeps the browser from correcting what is typed in it.
#[component]
fn Field(
    label: String,
    error: Signal<Option<String>>,
    wide: bool,
    key: Option<AnyView>,
    children: Children,
) -> impl IntoView {
    let (id, message_id) = (unique_id(), unique_id());
    let attributes = view! {
        <{..}
            id=id.clone()
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            aria-describedby=message_id.clone()
            aria-invalid=move || error.read().is_some().to_string()
        />
    };
    view! {
        <div class="field" class:wide=wide>
            <label for=id>{label}</label>
            {children().add_any_attr(attributes)}
            {key}
            <div id=message_id><Alert error /></div>
        </div>
    }
}

#[component]
pub fn FilePicker(
    label: &'static str,
    /// The kinds of file to offer. Without it, every file is offered.
    #[prop(optional)]
    accept: &'static str,
    on_open: impl Fn(File) + 'static,
) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let open = move |_| {
        let Some(input) = input.get() else { return };
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            on_open(file);
        }
        // Without this, the same file could not be chosen again after it has changed.
        input.set_value("");
    };
    view! {
        <label class="file">{label} <input type="file" accept=accept node_ref=input on:change=open /></label>
    }
}

/// A panel that folds away. Its contents exist, and so compute, only while it is open.
#[component]
pub fn Fold(#[prop(into)] title: Signal<String>, open: TwoWay<bool>, children: ChildrenFn) -> impl IntoView {
    let ((is_open, set_is_open), details) = (open, NodeRef::<Details>::new());
    // The browser also sends this event when the page itself opens the panel, which changes no setting.
    let on_toggle = move |_| {
        if let Some(details) = details.get().filter(|details| details.open() != is_open.get()) {
            set_is_open.set(details.open());
        }
    };
    let children = StoredValue::new(children);
    view! {
        <details class="card fold" node_ref=details prop:open=is_open on:toggle=on_toggle>
            <summary><h2>{title}</h2></summary>
            <Show when=move || is_open.get()>
                <Removable>{children.get_value()()}</Removable>
            </Show>
        </details>
    }
}
