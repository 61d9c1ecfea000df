//! The state that every panel of the calculator shares.

use leptos::prelude::*;
use leptos::slice;

use crate::job::roll::{ChartView, Glance, GlanceAndChart, Glanced, Methods, WorkOut};
use crate::link::{RollLink, RollSetting};
use crate::notation::dicewright::Outline;
use crate::notation::{Dialect, MAX_RESULTS, Source};
use crate::report::calculator::{Graph, Results, Solved, Subject};
use crate::web::address::Address;
use crate::web::components::{TwoWay, two_way};
use crate::web::jobs::{Task, use_job};

/// The page's settings, and what follows from them.
#[derive(Clone, Copy)]
pub struct CalculatorState {
    pub link: RwSignal<RollLink>,
    /// The text in the box, with its dialect and the values of its references.
    pub source: Memo<Source>,
    /// The dialect that is chosen, or else recognised.
    pub dialect: Memo<Dialect>,
    /// The headings and the controls of the text.
    pub outline: Memo<Outline>,
    /// Those of the text that the results answer, which may be an earlier one.
    pub answered_outline: Memo<Outline>,
    /// How many controls hold something that cannot be written into the text.
    pub bad_fields: RwSignal<usize>,
    /// What is known of the latest text that the worker has answered.
    pub results: Memo<Results>,
    /// The result that the table, the bell curve, the grid and the trials are about.
    pub chosen: Memo<Option<Solved>>,
    /// How the results were worked out.
    pub method: Task<Methods>,
    overview: Task<GlanceAndChart>,
}

impl CalculatorState {
    pub fn new(link: RwSignal<RollLink>) -> Self {
        let source = Memo::new(move |_| link.read().to_source());
        let dialect = Memo::new(move |_| source.read().dialect());
        let outline = Memo::new(move |_| source.read().outline());
        let overview = use_glances(link, source);

        // A last good result survives typing, but has nothing to do with a link that is opened later.
        let (arrived, is_new_link) = (Address::current().arrived, StoredValue::new(false));
        Effect::watch(move || arrived.track(), move |_, _, _| is_new_link.set_value(true), false);
        // It also tells whether the results follow from an edit.
        let answered = Memo::new(move |before: Option<&(Results, bool)>| {
            let Some(answer) = overview.answer() else { return Default::default() };
            let before = before
                .map(|(results, _)| results)
                .filter(|results| results.source().is_some() && !is_new_link.get_value());
            is_new_link.set_value(false);
            (answer.reply.0.results(before), before.is_some())
        });
        let hidden = Memo::new(move |_| link.read().hidden());
        let results = Memo::new(move |_| answered.read().0.clone().hiding(hidden.get()));
        Effect::watch(
            move || answered.get(),
            move |(now, is_edited), before, _| {
                let numbers = hidden.get_untracked();
                if let Some((before, _)) = before.filter(|_| *is_edited && !numbers.is_empty()) {
                    link.write().set_hidden(&now.renumbered(before, &numbers));
                }
            },
            false,
        );
        let answered_outline =
            Memo::new(move |_| answered.read().0.source().map(Source::outline).unwrap_or_default());

        let (line, _) = slice!(link.line);
        let chosen = Memo::new(move |_| results.read().chosen(line.get()).cloned());
        let method =
            use_job(move || results.read().outputs().map(|(source, outputs)| Methods(source, outputs)));
        Self {
            link,
            source,
            dialect,
            outline,
            answered_outline,
            bad_fields: RwSignal::new(0),
            results,
            chosen,
            method,
            overview,
        }
    }

    pub fn setting(self, setting: RollSetting) -> TwoWay<String> {
        two_way(
            move || self.link.read().setting(setting).to_owned(),
            move |value: String| self.link.write().set(setting, &value),
        )
    }

    /// A setting that has this value, or else none.
    pub fn flag(self, setting: RollSetting, value: &'static str) -> TwoWay<bool> {
        two_way(
            move || self.link.read().has(setting),
            move |is_on| self.link.write().set(setting, if is_on { value } else { "" }),
        )
    }

    /// Whether something is true of the results. It stays so while lines are worked out again, so that the page keeps its shape.
    pub fn holds(self, test: fn(&Results) -> bool) -> Memo<bool> {
        Memo::new(move |before| {
            self.results.with(|results| test(results) || (results.is_awaiting() && before == Some(&true)))
        })
    }

    /// The chart that came with the latest results, which may not be the one that is wanted now.
    pub fn early_chart(self) -> Option<Graph> {
        self.overview.with_reply(|(_, graph)| graph.clone())?
    }

    /// Whether nothing on screen is the answer to the present text.
    pub fn is_stale(self) -> bool {
        self.overview.is_stale.get() || self.results.read().are_all_stale() || self.bad_fields.get() > 0
    }

    /// Whether the worker has been a while over the present text, so that the readings are of an earlier one.
    pub fn is_behind(self) -> bool {
        self.overview.is_stale.get()
    }

    /// Whether a reply is about the last good result of a line that now has a mistake.
    pub fn is_left_over(self, subject: &Subject) -> bool {
        self.results.read().is_stale(subject)
    }

    pub fn chosen_subject(self) -> Option<Subject> {
        self.chosen.read().as_ref().map(|chosen| chosen.subject.clone())
    }
}

pub fn chart_view(link: &RollLink) -> ChartView {
    // These are the most device pixels that the style sheet can leave across the chart's plot, in a window of this width.
    let width = window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default();
    let plot = if width < 900.0 { width - 100.0 } else { width - 520.0 };
    ChartView {
        tail: link.view,
        log_scale: link.log_scale,
        pixels: (plot * window().device_pixel_ratio()).min(700.0) as usize,
    }
}

/// Glances at a text, and again whenever one of its slow lines has been worked out.
fn use_glances(link: RwSignal<RollLink>, source: Memo<Source>) -> Task<GlanceAndChart> {
    let (finished, under_way) = (RwSignal::new(Vec::new()), StoredValue::new(None));
    let glance = use_job(move || {
        // While one slow line runs, a spare worker answers, and it must not wait to count the others again.
        let finished = Some(finished.get())
            .filter(|finished| under_way.get_value().is_none_or(|key| finished.last() == Some(&key)));
        let glance = Glance { source: source.get(), finished: finished.unwrap_or_default() };
        // A change to the chart alone is no reason to glance again.
        Some(link.with_untracked(|link| GlanceAndChart {
            glance,
            view: chart_view(link),
            hidden: link.hidden(),
        }))
    });
    // An edit in another line leaves the request as it was, so that its work is not lost.
    let next = Memo::new(move |before: Option<&Option<WorkOut>>| {
        let still_wanted =
            |glanced: &Glanced| before?.clone().filter(|before| glanced.slow.contains(&before.line.key));
        glance.with_reply(|(glanced, _)| still_wanted(glanced).or(glanced.next.clone()))?
    });
    let work = use_job(move || next.get());
    Effect::new(move || under_way.set_value(next.read().as_ref().map(|next| next.line.key)));
    Effect::new(move || {
        if let Some(answer) = work.answer() {
            let mut finished = finished.write();
            let forgotten = finished.len().saturating_sub(MAX_RESULTS);
            finished.drain(..forgotten);
            finished.push(answer.job.line.key);
        }
    });
    glance
}
