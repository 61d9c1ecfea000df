//! Each result in a sentence. The sentences are also the chart's legend.

use leptos::prelude::*;

use super::results::{Results, Shown};
use crate::job::roll::Figures;
use crate::notation::{Dialect, Source};
use crate::prob::Chance;
use crate::report::prose::literal;
use crate::web::browser::Timer;
use crate::web::components::{Prose, Swatch};

const MS_OF_PAUSE: f64 = 700.0;

/// What follows a result's label.
pub fn sentence(figures: &Figures) -> String {
    let (usual, outcome) = (figures.usual, |value| figures.unit.text(value));
    match figures.yes {
        Some(chance) => format!(" has a chance of **{}**.", chance.in_words()),
        None if !figures.names.is_empty() => {
            let each: Vec<_> = figures
                .names
                .iter()
                .map(|(name, chance)| format!("{} **{}**", literal(name), chance.percent()))
                .collect();
            format!(": {}.", each.join(", "))
        }
        None if figures.rows == 1 && figures.unresolved.is_none() => {
            format!(" is always **{}**.", figures.range)
        }
        None => {
            let mean = &figures.mean;
            let qualifier = match mean.is_exact {
                true if figures.unresolved.is_some() && !mean.is_rounded => "exactly ",
                true => "",
                false => "about ",
            };
            if usual.share == Chance::Always {
                return format!(
                    " averages **{qualifier}{}**, and runs from {}.",
                    mean.decimal, figures.range
                );
            }
            let spread = if usual.low == usual.high {
                format!("are {}", outcome(usual.low))
            } else {
                format!("fall from {} to {}", outcome(usual.low), outcome(usual.high))
            };
            format!(" averages **{qualifier}{}**; {} of rolls {spread}.", mean.decimal, usual.share.percent())
        }
    }
}

#[component]
pub fn Answers(results: Results) -> impl IntoView {
    let answer = |shown: &Shown| {
        view! {
            <li class:stale=shown.is_stale>
                <Swatch series=shown.series />
                <p><span class="label">{shown.label.clone()}</span><Prose text=sentence(&shown.figures) /></p>
            </li>
        }
    };
    let invitation = move || {
        let answer = results.overview.answer.get()?;
        let mut errors = answer.reply.iter().filter_map(|line| line.figures.as_ref().err());
        let text = if errors.clone().any(|error| error.is_past_limits) {
            return None;
        } else if errors.next().is_some() {
            "The odds appear here as soon as a line can be worked out."
        } else if answer.job.source.dialect() == Dialect::AnyDice {
            "An AnyDice program shows only what it outputs. Add a line such as `output 2d6`."
        } else {
            "Type a roll such as `2d6 + 3`, tap the buttons, or pick an example."
        };
        results.shown.with(Vec::is_empty).then(|| view! { <p class="invitation"><Prose text /></p> })
    };
    // A screen reader holds back what is busy, so it reads the results once, when typing pauses.
    let is_typing = RwSignal::new(false);
    let pause = move |_: &Source, _: Option<&Source>, _: Option<Timer>| {
        is_typing.set(true);
        Timer::after(MS_OF_PAUSE, move || is_typing.set(false))
    };
    Effect::watch(move || results.source.get(), pause, false);
    view! {
        <ul aria-live="polite" aria-busy=move || is_typing.get().then_some("true") class="answers" class:many=move || { results.shown.with(Vec::len) > 2 } tabindex="0" aria-label="Results">
            {move || results.shown.with(|shown| shown.iter().filter(|shown| !shown.is_swept).map(|shown| answer(shown)).collect_view())}
        </ul>
        {invitation}
    }
}
