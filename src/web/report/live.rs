//! A report that follows its page's settings.

use std::sync::Arc;

use leptos::prelude::*;

use crate::link::{PageLink, Route, Settings};
use crate::report::{Block, Report, Topic};
use crate::web::components::{TwoWay, two_way};
use crate::web::jobs::{Answered, Task, use_job};

/// A report that the worker makes again whenever its topic changes, with the settings that its controls change.
#[derive(Clone, Copy)]
pub struct LiveReport {
    pub(super) settings: RwSignal<Settings>,
    pub(super) task: Task<Topic>,
    /// The report on screen. That is the latest, but for the parts that a bad value stops.
    shown: Memo<Option<Arc<Answered<Topic>>>>,
}

impl LiveReport {
    pub fn new(
        settings: RwSignal<Settings>,
        topic: impl Fn() -> Option<Topic> + Send + Sync + 'static,
    ) -> Self {
        let task = use_job(topic);
        let shown = Memo::new_with_compare(
            move |before: Option<&Option<Arc<Answered<Topic>>>>| {
                let latest = task.answer()?;
                if latest.reply.errors.is_empty() {
                    return Some(latest);
                }
                let (route, none) = (settings.read_untracked().route(), Report::default());
                let earlier = before.and_then(Option::as_ref).map_or(&none, |before| &before.reply);
                Some(Arc::new(Answered {
                    job: latest.job.clone(),
                    reply: latest.reply.without_stand_ins(route, earlier),
                }))
            },
            |before, after| address_of(before) != address_of(after),
        );
        Self { settings, task, shown }
    }

    /// The report of a page that is nothing else. One that is only the best so far is followed by its sequel.
    pub fn of_page(settings: RwSignal<Settings>) -> Self {
        let sequel = RwSignal::new(None::<Topic>);
        let report = Self::new(settings, move || {
            let settings = settings.get();
            sequel.get().filter(|sequel| sequel.is_of(&settings)).or(Some(Topic::Page(settings)))
        });
        Effect::new(move || {
            if let Some(Some(topic)) = report.task.with_reply(|reply| reply.sequel().cloned()) {
                sequel.set(Some(topic));
            }
        });
        report
    }

    /// A report that has no controls, and so needs no settings.
    pub fn without_controls(topic: impl Fn() -> Option<Topic> + Send + Sync + 'static) -> Self {
        Self::new(RwSignal::new(Settings::opening(Route::Roll)), topic)
    }

    /// Whether the answer on screen has a table.
    pub fn has_table(self) -> bool {
        let is_table = |block: &Block| matches!(block.inner(), Block::Table { .. });
        self.shown.read().as_ref().is_some_and(|shown| shown.reply.answer.iter().any(is_table))
    }

    pub(super) fn has_arrived(self) -> bool {
        self.shown.read().is_some()
    }

    /// Follows one part of the report on screen. Until a report arrives, the part has its default.
    pub(super) fn part<T>(self, pick: impl Fn(&Report) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.shown.read().as_ref().map(|shown| pick(&shown.reply)).unwrap_or_default())
    }

    /// Whether a panel or a group is open.
    pub(super) fn openness(self, id: String, starts_open: bool) -> TwoWay<bool> {
        let (settings, id) = (self.settings, StoredValue::new(id));
        two_way(
            move || settings.read().is_open(&id.read_value(), starts_open),
            move |is_open| settings.write().set_open(&id.read_value(), starts_open, is_open),
        )
    }

    /// What is wrong with the value of a parameter, if anything is.
    pub(super) fn error(self, name: &str) -> Option<String> {
        let latest = self.task.answer()?;
        latest.reply.errors.iter().find(|(field, _)| field == name).map(|(_, message)| message.clone())
    }

    /// Whether a part of the report on screen is not the answer to the present settings.
    pub(super) fn is_outdated(self, part: &str) -> bool {
        let is_stopped = |latest: &Report| latest.is_stopped(self.settings.read_untracked().route(), part);
        let is_best_so_far =
            |latest: &Report| latest.sequel().is_some_and(|sequel| sequel.is_of(&self.settings.read()));
        (self.task.is_stale.get() && self.task.with_reply(is_best_so_far) != Some(true))
            || self.task.with_reply(is_stopped) == Some(true)
    }

    /// The errors of parameters that have no field in view, and any failure of the whole report.
    pub(super) fn stray_errors(self) -> Vec<String> {
        let of_fields = self.task.with_reply(|report| report.stray_errors(&self.settings.read()));
        of_fields.into_iter().flatten().chain(self.task.error.get()).collect()
    }
}

/// Answers are told apart by where they are, since comparing whole reports would be slow.
fn address_of(answer: Option<&Option<Arc<Answered<Topic>>>>) -> Option<*const Answered<Topic>> {
    answer?.as_ref().map(Arc::as_ptr)
}
