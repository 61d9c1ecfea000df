//! The one view of a [`Report`].

mod blocks;
mod controls;

use std::rc::Rc;

use self::blocks::blocks;
pub use self::blocks::{aside, no_settings, readonly};
pub use self::controls::{flag, parameter};
use super::components::{fold, prose};
use super::jobs::{Answer, Task, use_job};
use super::ui::{Element, State, Value, View, each, el, live, when};
use crate::link::{Settings, TOGGLED};
use crate::report::{Block, Panel, Report, Topic};

/// A report that follows its topic, with the settings that its controls change.
#[derive(Clone, Copy)]
pub struct Live {
    settings: State<Settings>,
    task: Task<Topic>,
    /// The latest report without errors, for as long as it has the same fields as the latest of all.
    shown: Value<Option<Shown>>,
}

#[derive(Clone)]
struct Shown(Rc<Answer<Topic>>);

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Live {
    pub fn new(settings: State<Settings>, topic: impl Fn() -> Option<Topic> + 'static) -> Self {
        Self::following(settings, Box::new(topic))
    }

    /// The report of a page that is nothing else.
    pub fn page(settings: State<Settings>) -> Self {
        Self::new(settings, move || Some(Topic::Page(settings.get())))
    }

    fn following(settings: State<Settings>, topic: Box<dyn Fn() -> Option<Topic>>) -> Self {
        let task = use_job(topic);
        let keep_good = move |before: Option<&Option<Shown>>| {
            let latest = task.answer()?;
            let still_fits = |Shown(good): &Shown| {
                good.reply.errors.is_empty() && good.reply.fields() == latest.reply.fields()
            };
            let good =
                before.cloned().flatten().filter(|good| !latest.reply.errors.is_empty() && still_fits(good));
            Some(good.unwrap_or(Shown(latest)))
        };
        Self { settings, task, shown: Value::folded(keep_good) }
    }

    fn with<T: Default>(self, read: impl FnOnce(&Report) -> T) -> T {
        self.shown.get().map(|Shown(shown)| read(&shown.reply)).unwrap_or_default()
    }

    fn part(self, pick: impl Fn(&Report) -> Option<&Vec<Block>> + 'static) -> Value<Vec<Block>> {
        Value::memo(move || self.with(|report| pick(report).cloned().unwrap_or_default()))
    }

    fn error(self, name: &str) -> Option<String> {
        let latest = self.task.answer()?;
        latest.reply.errors.iter().find(|(field, _)| field == name).map(|(_, message)| message.clone())
    }

    fn is_outdated(self) -> bool {
        self.task.is_stale.get() || self.task.answer().is_some_and(|latest| !latest.reply.errors.is_empty())
    }

    /// The errors of parameters that have no field in view, and any failure of the whole.
    fn stray_errors(self) -> Vec<String> {
        let Some(latest) = self.task.answer() else { return self.task.error.get().into_iter().collect() };
        let is_in_view = |name: &str| {
            let is_hidden =
                |panel: &Panel| !self.is_open(&panel.id, panel.starts_open) && panel.fields().contains(&name);
            latest.reply.fields().contains(&name) && !latest.reply.panels.iter().any(is_hidden)
        };
        let stray = latest.reply.errors.iter().filter(|(name, _)| !is_in_view(name));
        stray
            .map(|(name, message)| format!("The setting “{name}” is not valid. {message}"))
            .chain(self.task.error.get())
            .collect()
    }

    fn is_open(self, panel: &str, starts_open: bool) -> bool {
        starts_open != self.settings.read().get(TOGGLED).split('-').any(|toggled| toggled == panel)
    }

    fn set_open(self, panel: &str, starts_open: bool, is_open: bool) {
        self.settings.update(|settings| {
            let others = settings.get(TOGGLED).split_terminator('-').filter(|toggled| *toggled != panel);
            let toggled =
                others.chain((is_open != starts_open).then_some(panel)).collect::<Vec<_>>().join("-");
            settings.set(TOGGLED.name, toggled);
        });
    }

    /// `extra` goes below the report's own fields.
    pub fn view(self, extra: View) -> View {
        let (inputs, answer) =
            (self.part(|report| Some(&report.inputs)), self.part(|report| Some(&report.answer)));
        let has_inputs = Value::memo(move || !inputs.read().is_empty());
        let notice = |text: &String| el("p.notice").attr("role", "alert").child(prose(text));
        let fields =
            el("section.card").live_flag("hidden", move || !has_inputs.get()).child(blocks(self, inputs));
        let is_unfounded = move || self.with(|report| !report.errors.is_empty());
        let waiting = when(is_unfounded, || {
            el("p.invitation").child("The answer appears once the marked field is put right.")
        });
        let top = el("div")
            .live_class("workbench", move || has_inputs.get())
            .child(fields.child(extra))
            .child(el("section.card").child(waiting).child(blocks(self, answer)));
        let report = el("div.report")
            .live_class("outdated", move || self.is_outdated())
            .live_class("unfounded", is_unfounded)
            .live_flag("hidden", move || self.shown.read().is_none())
            .child(top)
            .child(el("div.panels").child(self.column(0)).child(self.column(1)));
        live(move || self.stray_errors().iter().map(notice).collect::<View>()).then(report)
    }

    fn column(self, side: usize) -> Element {
        let panels = move || {
            self.with(|report| {
                let panels = report.panels.iter().enumerate().filter(|(place, _)| place % 2 == side);
                panels
                    .map(|(place, panel)| (place, panel.id.clone(), panel.title.clone(), panel.starts_open))
                    .collect()
            })
        };
        let panel = move |(place, id, title, starts_open): (usize, String, String, bool)| {
            let id = Value::constant(id);
            let contents = self.part(move |report| {
                report.panels.iter().find(|panel| panel.id == *id.read()).map(|panel| &panel.blocks)
            });
            let is_open = State::lens(
                move || self.is_open(&id.read(), starts_open),
                move |is_open| self.set_open(&id.read(), starts_open, is_open),
            );
            let panel = fold(&title, is_open, move || blocks(self, contents));
            el("div").attr("style", &format!("order: {place}")).child(panel)
        };
        el("div").child(each(panels, panel))
    }
}
