//! The strategy of a line that makes choices: in brief, in a situation that is typed, and in full.

use leptos::prelude::*;
use leptos::slice;

use super::download::use_csv_download;
use super::state::CalculatorState;
use crate::job::roll::{Advise, Explain, Situations, StrategyFile};
use crate::link::{RollLink, RollSetting};
use crate::prob::format::counted;
use crate::report::calculator::Subject;
use crate::web::components::{Alert, Removable, Scrolling, Select, Table, TextField, TwoWay, two_way};
use crate::web::jobs::use_job;
use crate::web::report::Blocks;

/// It parts the values of a situation in a link.
const SEPARATOR: &str = "|";

/// The results that have a strategy.
pub fn use_strategies(state: CalculatorState) -> Memo<Vec<Subject>> {
    Memo::new(move |_| {
        state.method.answer().map_or(Vec::new(), |answer| {
            state.results.read().subjects_at(&answer.job.0, &answer.reply.with_strategy)
        })
    })
}

fn setting(link: RwSignal<RollLink>, setting: RollSetting) -> TwoWay<String> {
    two_way(move || link.read().setting(setting).to_owned(), move |value| link.write().set(setting, &value))
}

#[component]
pub fn StrategyView(state: CalculatorState, subjects: Memo<Vec<Subject>>) -> impl IntoView {
    let link = state.link;
    let (line, set_line) = slice!(link.line);
    let choice = two_way(
        move || link.read().setting(RollSetting::Choice).parse().unwrap_or(1usize),
        move |number: usize| {
            link.update(|link| {
                link.set(RollSetting::Choice, &number.to_string());
                link.set(RollSetting::Situation, "");
            });
        },
    );
    let asked = Memo::new(move |_| {
        let subjects = subjects.read();
        let subject = subjects.iter().find(|subject| subject.number() == line.get()).or(subjects.first())?;
        Some(Explain(subject.clone(), choice.0.get().saturating_sub(1)))
    });
    let plan = use_job(move || asked.get());
    let lines = Memo::new(move |_| {
        subjects.read().iter().map(|subject| (subject.number(), subject.label.clone())).collect::<Vec<_>>()
    });
    let choices = Memo::new(move |_| {
        (1..).zip(plan.with_reply(|plan| plan.choices.clone()).unwrap_or_default()).collect::<Vec<_>>()
    });
    let blocks = Memo::new(move |_| plan.with_reply(|plan| plan.blocks.clone()).unwrap_or_default());
    let fields = Memo::new(move |_| plan.with_reply(|plan| plan.fields.clone()).unwrap_or_default());
    view! {
        <div class="strategy" class:stale=plan.is_stale>
            <div class="controls">
                <Show when=move || { lines.read().len() > 1 }>
                    <Removable><Select label="Line" options=lines value=(line, set_line) /></Removable>
                </Show>
                <Show when=move || { choices.read().len() > 1 }>
                    <Removable><Select label="Choice" options=choices value=choice /></Removable>
                </Show>
            </div>
            <Alert error=plan.error />
            <Blocks blocks />
            <Advice link asked fields />
            <Show when=move || !fields.read().is_empty()>
                <Removable><SituationTable state asked /></Removable>
            </Show>
        </div>
    }
}

/// A field for each name of a situation, and the options in it.
#[component]
fn Advice(
    link: RwSignal<RollLink>,
    asked: Memo<Option<Explain>>,
    fields: Memo<Vec<(String, String)>>,
) -> impl IntoView {
    let (situation, set_situation) = setting(link, RollSetting::Situation);
    let typed = move || situation.read().split(SEPARATOR).map(str::to_owned).collect::<Vec<_>>();
    let ranking = use_job(move || Some(Advise(asked.get()?, typed())));
    let field = move |(place, (label, example)): (usize, (String, String))| {
        let write = move |text: String| {
            let mut values = typed();
            values.resize(values.len().max(place + 1), String::new());
            values[place] = text.replace(SEPARATOR, " ");
            set_situation.set(values.join(SEPARATOR).trim_end_matches(SEPARATOR).to_owned());
        };
        let value = two_way(move || typed().get(place).cloned().unwrap_or_default(), write);
        let error = Signal::derive(move || {
            ranking.with_reply(|ranking| ranking.errors.get(place).cloned()).flatten().flatten()
        });
        view! { <TextField label value error placeholder=example /> }
    };
    let blocks = Memo::new(move |_| ranking.with_reply(|ranking| ranking.blocks.clone()).unwrap_or_default());
    view! {
        <h3 hidden=move || fields.read().is_empty()>"Try a situation"</h3>
        <div class="controls">
            <For each=move || fields.get().into_iter().enumerate() key=Clone::clone let:each>
                <Removable>{field(each)}</Removable>
            </For>
        </div>
        <Alert error=ranking.error />
        <div class:stale=ranking.is_stale aria-live="polite"><Blocks blocks /></div>
    }
}

#[component]
fn SituationTable(state: CalculatorState, asked: Memo<Option<Explain>>) -> impl IntoView {
    let (search, set_search) = setting(state.link, RollSetting::Find);
    let (scrolling, found) = (Scrolling::default(), RwSignal::new(0));
    // The first reply tells how many rows there are, and then the window can be asked for.
    let table =
        use_job(move || Some(Situations(asked.get()?, search.get(), scrolling.window(found.get().max(1)))));
    let sheet = Memo::new(move |_| table.with_reply(Clone::clone).unwrap_or_default());
    let total = Memo::new(move |_| sheet.read().window.map_or(0, |(_, total)| total));
    Effect::new(move || {
        found.set(total.get());
        scrolling.go_to(0);
    });

    let (on_csv, csv_error) = use_csv_download(
        state,
        |label| format!("Strategy of {label}"),
        move || Some(StrategyFile(asked.get()?, search.get())),
    );
    let count = move || {
        let ending = if search.read().trim().is_empty() { "that best play can reach" } else { "found" };
        format!("{} {ending}.", counted(total.get() as u64, "situation", "situations"))
    };
    view! {
        <h3>"Every situation"</h3>
        <div class="controls">
            <TextField label="Search" value=(search, set_search) placeholder="a value, an option, or name=value" wide=true />
        </div>
        <div class:stale=table.is_stale><Table label="Strategy" sheet scrolling on_csv /></div>
        <Alert error=csv_error />
        <p class="note">{count}</p>
    }
}
