//! The fields and buttons that a report asks for, bound to the page's settings.

use super::Live;
use crate::link::Settings;
use crate::report::{Action, Control, Input};
use crate::web::browser::fresh_seed;
use crate::web::components::{
    alert, button, marked_text, prose, range, segments, select, slider, text_area, text_field, toggle,
};
use crate::web::ui::{State, Value, View, el, live};

/// One parameter of a page.
pub fn parameter(settings: State<Settings>, name: &str) -> State<String> {
    let name = Value::constant(name.to_owned());
    State::lens(
        move || settings.read().named(&name.read()).to_owned(),
        move |value| settings.update(|settings| settings.set(&name.read(), value)),
    )
}

/// A parameter that is 1 or 0.
pub fn flag(value: State<String>) -> State<bool> {
    State::lens(
        move || *value.read() == "1",
        move |is_on| value.set(if is_on { "1" } else { "0" }.to_owned()),
    )
}

pub(super) fn control(report: Live, Control { name, label, input }: Control) -> View {
    let (settings, label) = (report.settings, label.as_str());
    let value = parameter(settings, &name);
    let error = Value::derived(move || report.error(&name));
    // Only a damaged link can put a bad value in a control that is not typed in.
    let damage = live(move || error.read().as_deref().map(|text| alert(prose(text)).class("wide")));
    match input {
        Input::Line(placeholder) => text_field(label, &placeholder, value, error).into(),
        Input::WideLine => text_field(label, "", value, error).class("wide").into(),
        Input::Lines => text_area(label, value, error).into(),
        Input::Toggle => toggle(label, flag(value)).then(damage),
        Input::Segments(options) => el("div")
            .child(el("p.caption").attr("aria-hidden", "true").child(label))
            .child(segments(label, value.among(Value::constant(options))))
            .then(damage),
        Input::Menu(options) => select(label, value.among(Value::constant(options))).then(damage),
        Input::Slider(least, most) => slider(label, least, most, value).then(damage),
        Input::Dial { least, most, usual } => {
            let shown =
                move || Some(value.get()).filter(|value| !value.is_empty()).unwrap_or(usual.to_string());
            let bar = range(least, most, State::lens(shown, move |number| value.set(number)));
            el("div.dial")
                .child(text_field(label, &usual.to_string(), value, error))
                .child(bar.attr("aria-label", &format!("{label}, slider")))
                .into()
        }
        Input::Button(Action { sets, reseeds, series, is_option }) => {
            let option = sets.first().filter(|_| is_option).cloned();
            let press = move || {
                settings.update(|settings| sets.iter().for_each(|(name, value)| settings.set(name, value)));
                if reseeds {
                    value.set(fresh_seed().to_string());
                }
            };
            let button = button(marked_text(series, label), press);
            match option {
                Some((name, own)) => {
                    button.live_aria("aria-pressed", move || settings.read().named(&name) == own)
                }
                None => button,
            }
            .into()
        }
    }
}
