//! The lines that are still to come, the size of a game, any rounding, and the way to forbid it.

use leptos::prelude::*;

use super::state::CalculatorState;
use crate::link::RollSetting;

#[component]
pub fn MethodNote(state: CalculatorState) -> impl IntoView {
    let CalculatorState { link, method, results, .. } = state;
    let sentence = Memo::new(move |_| {
        let sentences = [results.read().still_to_come(), method.with_reply(|method| method.sentence())];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ").trim_end().to_owned()
    });
    let is_exact = Memo::new(move |_| link.read().has(RollSetting::Exact));
    let has_button =
        move || is_exact.get() || method.with_reply(|method| method.rounding.is_some()) == Some(true);
    let switch = move |_| {
        let value = if is_exact.get() { "" } else { "1" };
        link.write().set(RollSetting::Exact, value);
    };
    view! {
        <div class="controls method" hidden=move || sentence.read().is_empty() && !has_button()>
            <p class="note">{sentence}</p>
            <button hidden=move || !has_button() on:click=switch>
                {move || if is_exact.get() { "Allow rounding" } else { "Count exactly" }}
            </button>
        </div>
    }
}
