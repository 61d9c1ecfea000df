//! Each result in a sentence. The sentences are also the chart's legend.

use super::results::{Results, Shown};
use crate::job::roll::Figures;
use crate::notation::Dialect;
use crate::prob::Chance;
use crate::report::prose::literal;
use crate::web::browser::Timer;
use crate::web::components::{label, prose, swatch};
use crate::web::ui::{Element, State, View, el, hold, live, on_change};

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

pub fn answers(results: Results) -> View {
    // A screen reader holds back what is busy, so it reads the results once, when typing pauses.
    let is_typing = State::new(false);
    on_change(results.source, move || {
        is_typing.set(true);
        hold(Timer::after(MS_OF_PAUSE, move || is_typing.set(false)));
    });
    let items = move || {
        results
            .shown
            .read()
            .iter()
            .filter(|shown| !shown.is_swept)
            .map(|shown| answer(shown))
            .collect::<View>()
    };
    el("ul.answers")
        .attr("aria-label", "Results")
        .attr("aria-live", "polite")
        .attr("tabindex", "0")
        .live_attr("aria-busy", move || is_typing.get().then(|| "true".to_owned()))
        .live_class("many", move || results.shown.read().len() > 2)
        .child(live(items))
        .then(live(move || invitation(results)))
}

fn answer(shown: &Shown) -> Element {
    let words = el("p").child(label(&shown.label)).child(prose(&sentence(&shown.figures)));
    el("li").class_if("stale", shown.is_stale).child(swatch(shown.series)).child(words)
}

fn invitation(results: Results) -> Option<Element> {
    let answer = results.overview.answer().filter(|_| results.shown.read().is_empty())?;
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
    Some(el("p.invitation").child(prose(text)))
}
