//! The fields and buttons that a report asks for, bound to the page's settings.

use leptos::prelude::*;

use super::LiveReport;
use super::undo::{LatestLoss, Loss};
use crate::chart::SERIES;
use crate::link::Settings;
use crate::prob::parse;
use crate::report::{Action, Control, Input, Keys, Piece, edits};
use crate::web::address::Address;
use crate::web::browser::{fresh_seed, scroll_into_view};
use crate::web::components::{
    Alert, Dial, MarkedText, Segments, Select, Shaped, Slider, TextArea, TextField, Toggle, Travel, TwoWay,
    two_way,
};

/// One parameter of a page, as the text that its link holds.
pub fn parameter(settings: RwSignal<Settings>, name: &str) -> TwoWay<String> {
    let name = StoredValue::new(name.to_owned());
    two_way(
        move || edits::shown(&settings.read(), &name.read_value()).to_owned(),
        move |value: String| edits::edit(&mut settings.write(), &name.read_value(), &value),
    )
}

/// Reads a parameter that is 1 or 0 as on or off.
pub fn flag((text, set_text): TwoWay<String>) -> TwoWay<bool> {
    two_way(move || *text.read() == "1", move |is_on| set_text.set(if is_on { "1" } else { "0" }.to_owned()))
}

#[component]
pub(super) fn ControlView(report: LiveReport, control: Control) -> impl IntoView {
    let Control { name, label, input } = control;
    let value = parameter(report.settings, &name);
    let error = Signal::derive(move || report.error(&name));
    // Only a damaged link can put a bad value in a control that is not typed in.
    let damage = move || view! { <Alert error wide=true /> };
    match input {
        Input::Line(placeholder) => view! { <TextField label value error placeholder /> }.into_any(),
        Input::Number(keys, placeholder) => {
            view! { <TextField label value error placeholder keys /> }.into_any()
        }
        Input::WideLine => view! { <TextField label value error wide=true /> }.into_any(),
        Input::WideLineWith(placeholder) => {
            view! { <TextField label value error placeholder wide=true /> }.into_any()
        }
        Input::Stepper { most, piece, series } => {
            view! { <Stepper label most piece series value error /> }.into_any()
        }
        Input::Lines => view! { <TextArea label value error /> }.into_any(),
        Input::Toggle => view! { <Toggle label value=flag(value) /> {damage()} }.into_any(),
        Input::Segments(options) => view! {
            <div>
                <p class="caption" aria-hidden="true">{label.clone()}</p>
                <Segments label options value />
            </div>
            {damage()}
        }
        .into_any(),
        Input::Menu(options) => view! { <Select label options value /> {damage()} }.into_any(),
        Input::Slider(least, most) => {
            view! { <Slider label travel=Travel::whole(least, most) value /> {damage()} }.into_any()
        }
        Input::Dial { least, most, usual } => {
            view! { <UsualDial label least most usual value error /> }.into_any()
        }
        Input::Button(action) => {
            view! { <ActionButton label action value settings=report.settings /> }.into_any()
        }
    }
}

/// A field with a slider. While its parameter is empty, both show the usual value.
#[component]
fn UsualDial(
    label: String,
    least: i64,
    most: i64,
    usual: i64,
    value: TwoWay<String>,
    error: Signal<Option<String>>,
) -> impl IntoView {
    let (text, set_text) = value;
    let position =
        Signal::derive(move || if text.read().is_empty() { usual.to_string() } else { text.get() });
    // While it is being typed in, the field must be able to be empty.
    let is_typed_in = RwSignal::new(false);
    let value = two_way(
        move || if is_typed_in.get() { text.get() } else { position.get() },
        move |typed| {
            is_typed_in.set(true);
            set_text.set(typed);
        },
    );
    let (travel, keys) = (Travel::whole(least, most), if least < 0 { Keys::Signed } else { Keys::Digits });
    view! {
        <Dial label travel keys text=value position=(position, set_text) error placeholder=usual.to_string() on:focusout=move |_| is_typed_in.set(false) />
    }
}

/// A count of dice. Tapping the die adds one, and the count can be typed too.
#[component]
fn Stepper(
    label: String,
    most: i64,
    piece: Piece,
    series: usize,
    value: TwoWay<String>,
    error: Signal<Option<String>>,
) -> impl IntoView {
    let (text, set_text) = value;
    let step = move |by: i64| {
        move |_| {
            set_text
                .set(parse::whole(&text.read()).unwrap_or(0).saturating_add(by).clamp(0, most).to_string())
        }
    };
    let (more, fewer) = (format!("Add a die: {label}"), format!("Remove a die: {label}"));
    view! {
        <div class=format!("stepper ink-{}", series % SERIES)>
            <button aria-label=more on:click=step(1)><Shaped piece text="+".to_owned() /></button>
            <TextField label value error keys=Keys::Digits />
            <button aria-label=fewer on:click=step(-1)>"−"</button>
        </div>
    }
}

/// A button that sets parameters. `value` is its own parameter, which gets the seed if it reseeds.
#[component]
fn ActionButton(
    label: String,
    action: Action,
    value: TwoWay<String>,
    settings: RwSignal<Settings>,
) -> impl IntoView {
    let (Action { sets, reseeds, series, is_option }, (_, set_seed)) = (action, value);
    let option = sets.first().filter(|_| is_option).cloned();
    let is_pressed =
        move || option.as_ref().map(|(name, own)| (settings.read().named(name) == own).to_string());
    let (address, latest_loss) = (Address::current(), use_context::<LatestLoss>());
    let press = move |_| {
        if !reseeds {
            address.start_entry();
        }
        let before = settings.get();
        let upshot = edits::press(&mut settings.write(), &sets);
        if upshot.refills_inputs {
            scroll_into_view(".workbench");
        }
        if let (Some(message), Some(LatestLoss(latest))) = (upshot.loss, latest_loss) {
            latest.set(Some(Loss { message, before, after: settings.get() }));
        }
        if reseeds {
            set_seed.set(fresh_seed().to_string());
        }
    };
    view! { <button aria-pressed=is_pressed on:click=press><MarkedText series text=label /></button> }
}
