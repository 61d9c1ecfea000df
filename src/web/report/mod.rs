//! The one view of a [`Report`].

mod blocks;
mod controls;

use std::sync::Arc;

use leptos::prelude::*;

use self::blocks::Blocks;
pub use self::blocks::{Aside, Readonly};
use super::address::{Setting, use_link};
use super::components::Fold;
use super::jobs::{Answer, Task, use_job};
use crate::link::{Settings, TOGGLED};
use crate::report::{Block, Report, Topic};

/// A report that follows its topic, with the settings that its controls change.
#[derive(Clone, Copy)]
pub struct Live {
    settings: RwSignal<Settings>,
    task: Task<Topic>,
    /// The latest report without errors, for as long as it has the same fields as the latest of all.
    shown: Memo<Option<Arc<Answer<Topic>>>>,
}

impl Live {
    pub fn new(
        settings: RwSignal<Settings>,
        topic: impl Fn() -> Option<Topic> + Send + Sync + 'static,
    ) -> Self {
        let task = use_job(topic);
        let keep_good = move |before: Option<&Option<Arc<Answer<Topic>>>>| {
            let latest = task.answer.get()?;
            let still_fits = |good: &&Arc<Answer<Topic>>| {
                good.reply.errors.is_empty() && good.reply.fields().eq(latest.reply.fields())
            };
            Some(
                before
                    .and_then(Option::as_ref)
                    .filter(|good| !latest.reply.errors.is_empty() && still_fits(good))
                    .unwrap_or(&latest)
                    .clone(),
            )
        };
        Self { settings, task, shown: Memo::new_with_compare(keep_good, |_, _| true) }
    }

    fn with<T: Default>(self, read: impl FnOnce(&Report) -> T) -> T {
        self.shown.with(|shown| shown.as_ref().map(|shown| read(&shown.reply)).unwrap_or_default())
    }

    fn part(self, pick: impl Fn(&Report) -> Option<&Vec<Block>> + Send + Sync + 'static) -> Memo<Vec<Block>> {
        Memo::new(move |_| self.with(|report| pick(report).cloned().unwrap_or_default()))
    }

    fn error(self, name: &str) -> Option<String> {
        self.task
            .answer
            .get()?
            .reply
            .errors
            .iter()
            .find(|(field, _)| field == name)
            .map(|(_, message)| message.clone())
    }

    fn is_outdated(self) -> bool {
        self.task.is_stale.get()
            || self.task.answer.get().is_some_and(|latest| !latest.reply.errors.is_empty())
    }

    /// The errors of parameters that have no field in view, and any failure of the whole.
    fn stray_errors(self) -> Vec<String> {
        let Some(latest) = self.task.answer.get() else { return self.task.error.get().into_iter().collect() };
        let is_in_view = |name: &str| {
            let is_hidden = |panel: &crate::report::Panel| {
                !self.is_open(&panel.id, panel.starts_open) && panel.fields().any(|field| field == name)
            };
            latest.reply.fields().any(|field| field == name) && !latest.reply.panels.iter().any(is_hidden)
        };
        let stray = latest.reply.errors.iter().filter(|(name, _)| !is_in_view(name));
        stray
            .map(|(name, message)| format!("The setting “{name}” is not valid. {message}"))
            .chain(self.task.error.get())
            .collect()
    }

    fn is_open(self, panel: &str, starts_open: bool) -> bool {
        starts_open
            != self.settings.with(|settings| settings.get(TOGGLED).split('-').any(|toggled| toggled == panel))
    }

    fn set_open(self, panel: &str, starts_open: bool, is_open: bool) {
        self.settings.update(|settings| {
            let others = settings.get(TOGGLED).split_terminator('-').filter(|toggled| *toggled != panel);
            let toggled =
                others.chain((is_open != starts_open).then_some(panel)).collect::<Vec<_>>().join("-");
            settings.set(TOGGLED.name, toggled);
        });
    }
}

#[component]
pub fn ReportPage() -> impl IntoView {
    let settings = use_link::<Settings>();
    view! { <ReportView live=Live::new(settings, move || Some(Topic::Page(settings.get()))) /> }
}

#[component]
pub fn ReportView(
    live: Live,
    /// Goes below the report's own fields.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (inputs, answer) =
        (live.part(|report| Some(&report.inputs)), live.part(|report| Some(&report.answer)));
    let has_inputs = Memo::new(move |_| inputs.with(|inputs| !inputs.is_empty()));
    let panel = move |(place, id, title, starts_open): (usize, String, String, bool)| {
        let id = StoredValue::new(id);
        let blocks = live.part(move |report| {
            report.panels.iter().find(|panel| id.with_value(|id| panel.id == *id)).map(|panel| &panel.blocks)
        });
        let open = Setting::new(
            move || live.is_open(&id.get_value(), starts_open),
            move |is_open| live.set_open(&id.get_value(), starts_open, is_open),
        );
        view! { <div style:order=place.to_string()><Fold title open><Blocks live blocks /></Fold></div> }
    };
    let column = move |side: usize| {
        let panels = move || {
            live.with(|report| {
                let panels = report.panels.iter().enumerate().skip(side).step_by(2);
                panels
                    .map(|(place, panel)| (place, panel.id.clone(), panel.title.clone(), panel.starts_open))
                    .collect::<Vec<_>>()
            })
        };
        view! { <div><For each=panels key=Clone::clone children=panel /></div> }
    };
    let errors = move || {
        live.stray_errors()
            .into_iter()
            .map(|text| view! { <p class="notice" role="alert"><super::components::Prose text /></p> })
            .collect_view()
    };
    view! {
        {errors}
        <div class="report" class:outdated=move || live.is_outdated() class:unfounded=move || live.with(|report| !report.errors.is_empty()) hidden=move || live.shown.with(Option::is_none)>
            <div class:workbench=has_inputs>
                <section class="card" hidden=move || !has_inputs.get()><Blocks live blocks=inputs />{children.map(|children| children())}</section>
                <section class="card"><Blocks live blocks=answer /></section>
            </div>
            <div class="panels">{column(0)}{column(1)}</div>
        </div>
    }
}
