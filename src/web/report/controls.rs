//! The fields and buttons that a report asks for, bound to the page's settings.

use leptos::prelude::*;

use super::Live;
use crate::report::{Action, Control, Input};
use crate::web::address::Setting;
use crate::web::browser::fresh_seed;
use crate::web::components::{Field, Prose, Segments, Select, Slider, Swatch, Toggle};

pub(super) fn control(live: Live, Control { name, label, input }: Control) -> AnyView {
    let (settings, name) = (live.settings, StoredValue::new(name));
    let setting = Setting::new(
        move || settings.with(|settings| settings.named(&name.get_value()).to_owned()),
        move |value: String| settings.update(|settings| settings.set(&name.get_value(), value)),
    );
    let error = Signal::derive(move || live.error(&name.get_value()));
    // Only a damaged link can put a bad value in a control that is not typed in.
    let with_error = |control: AnyView| {
        (control, move || {
            error.get().map(|text| view! { <p class="error wide" role="alert"><Prose text /></p> })
        })
            .into_any()
    };
    match input {
        Input::Line(placeholder) => view! { <Field label setting error placeholder /> }.into_any(),
        Input::WideLine => view! { <Field label setting error class:wide=true /> }.into_any(),
        Input::Lines => view! { <Field label setting error is_tall=true /> }.into_any(),
        Input::Toggle => {
            let setting = Setting::new(
                move || setting.get() == "1",
                move |is_on| setting.set(u8::from(is_on).to_string()),
            );
            with_error(view! { <Toggle label setting /> }.into_any())
        }
        Input::Segments(options) => {
            let caption = label.clone();
            with_error(view! { <div><p class="caption" aria-hidden="true">{caption}</p><Segments label options setting /></div> }.into_any())
        }
        Input::Menu(options) => with_error(view! { <Select label options setting /> }.into_any()),
        Input::Slider(least, most) => with_error(view! { <Slider label least most setting /> }.into_any()),
        Input::Dial { least, most, usual } => {
            let shown =
                move || Some(setting.get()).filter(|value| !value.is_empty()).unwrap_or(usual.to_string());
            let name = format!("{label}, slider");
            view! {
                <div class="dial">
                    <Field label setting error placeholder=usual.to_string() />
                    <input type="range" aria-label=name min=least max=most prop:value=shown on:input=move |event| setting.set(event_target_value(&event)) />
                </div>
            }
            .into_any()
        }
        Input::Button(Action { sets, reseeds, series }) => {
            let press = move |_| {
                settings.update(|settings| sets.iter().for_each(|(name, value)| settings.set(name, value)));
                if reseeds {
                    setting.set(fresh_seed().to_string());
                }
            };
            view! { <button on:click=press>{series.map(|series| view! { <Swatch series /> })}{label}</button> }.into_any()
        }
    }
}
