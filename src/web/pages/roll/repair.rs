//! The repair that is offered for a mistake.

use leptos::prelude::*;

use super::editor::TextBox;
use super::state::CalculatorState;
use crate::job::roll::Mend;
use crate::web::browser::Timer;
use crate::web::components::Removable;
use crate::web::jobs::use_job;
use crate::web::report::Blocks;

/// A text that is being typed is often half finished, so it must have rested this long.
const MS_OF_REST: f64 = 400.0;

#[component]
pub(super) fn Repair(state: CalculatorState, text_box: TextBox) -> impl IntoView {
    let CalculatorState { source, results, .. } = state;
    let rested = RwSignal::new(source.get_untracked());
    // The effect keeps the timer until its next run, which cancels it by dropping it.
    Effect::watch(
        move || source.track(),
        move |_, _, _| Timer::after(MS_OF_REST, move || rested.set(source.get_untracked())),
        false,
    );
    let task = use_job(move || {
        let source = Some(source.get()).filter(|source| *source == *rested.read())?;
        let mistake = *results.read().mistakes_in(&source).first()?;
        Some(Mend { source, mistake })
    });
    let mending = Memo::new(move |_| {
        task.answer()
            .filter(|answer| answer.job.source == *source.read())
            .map(|answer| answer.reply.clone())
            .unwrap_or_default()
    });
    let blocks = Memo::new(move |_| mending.read().blocks.clone());
    let apply = move |_| {
        if let Some(edit) = mending.with(|mending| mending.edit(&text_box.text.read())) {
            text_box.before_edit(true);
            text_box.apply(&edit);
        }
    };
    let has_repair = move || mending.read().repaired.is_some();
    view! {
        <Show when=move || !blocks.read().is_empty()>
            <Removable>
                <div class:repair=has_repair>
                    <Show when=has_repair>
                        <div class="controls">
                            <p role="status"><strong>"Did you mean this?"</strong> " These are the results of the repair, and not of your text."</p>
                            <button on:click=apply>"Repair it"</button>
                        </div>
                    </Show>
                    <Blocks blocks />
                </div>
            </Removable>
        </Show>
    }
}
