//! The menus and the note that several panels of the calculator have.

use leptos::prelude::*;
use leptos::slice;

use super::state::CalculatorState;
use crate::link::RollSetting;
use crate::report::calculator::Solved;
use crate::web::components::{Removable, Select};

/// A menu that chooses among the results, if there is more than one.
#[component]
pub fn LinePicker(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, results, .. } = state;
    let option = |Solved { subject, .. }: &Solved| (subject.number(), subject.label.clone());
    let options = Memo::new(move |_| results.read().all().iter().map(option).collect::<Vec<_>>());
    view! {
        <Show when=move || { options.read().len() > 1 }>
            <Removable><Select label="Line" options value=slice!(link.line) /></Removable>
        </Show>
    }
}

/// Says so if a panel that shows at most `most` results leaves some out.
#[component]
pub fn Omissions(state: CalculatorState, most: usize) -> impl IntoView {
    move || state.results.read().omissions(most).map(|text| view! { <p class="note">{text}</p> })
}

/// A menu of the decimal places that tables give their chances.
#[component]
pub fn PlacesPicker(state: CalculatorState) -> impl IntoView {
    let places = (0..=RollSetting::MOST_PLACES).map(|places| (places.to_string(), places.to_string()));
    let options: Vec<_> = [(String::new(), "auto".to_owned())].into_iter().chain(places).collect();
    view! { <Select label="Decimals" options value=state.setting(RollSetting::Places) /> }
}
