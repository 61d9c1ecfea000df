//! The results on screen, which every panel of the calculator draws on.

use std::sync::Arc;

use leptos::prelude::*;

use crate::job::LineRef;
use crate::job::roll::{Figures, LineReport, Overview};
use crate::link::RollLink;
use crate::notation::Source;
use crate::report::Heading;
use crate::web::address::{Address, Setting, setting};
use crate::web::components::Select;
use crate::web::jobs::{Answer, Task, use_job};

/// One line's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub label: String,
    pub figures: Figures,
    /// Where it came from, which is an earlier text if it is stale.
    source: Arc<Source>,
    pub line: usize,
    /// Its place among the results, which picks its colour.
    pub series: usize,
    /// Whether its line now has a mistake, so that this is the last good result.
    pub is_stale: bool,
    pub is_swept: bool,
}

impl Shown {
    fn to_stale(&self) -> Self {
        Self { is_stale: true, ..self.clone() }
    }

    pub fn line_ref(&self) -> LineRef {
        LineRef { source: Source::clone(&self.source), line: self.line }
    }

    pub fn heading(&self) -> Heading {
        // Tables and files cannot be dimmed line by line.
        Heading::of_series(
            format!("{}{}", self.label, if self.is_stale { " (out of date)" } else { "" }),
            self.series,
        )
    }
}

#[derive(Clone, Copy)]
pub struct Results {
    pub source: Memo<Source>,
    pub overview: Task<Overview>,
    pub shown: Memo<Vec<Arc<Shown>>>,
    /// The one that the table, the bell curve, the grid and the trials are about.
    pub selected: Memo<Option<Arc<Shown>>>,
    line: Setting<usize>,
}

impl Results {
    pub fn new(link: RwSignal<RollLink>) -> Self {
        let (source, line) = (Memo::new(move |_| link.with(RollLink::to_source)), setting!(link.line));
        let overview = use_job(move || Some(Overview { source: source.get() }));
        // A last good result survives typing, but has nothing to do with a link that is opened later.
        let (arrived, has_arrived) = (expect_context::<Address>().arrived, StoredValue::new(false));
        Effect::watch(move || arrived.track(), move |(), _, _| has_arrived.set_value(true), false);
        let shown = Memo::new(move |before: Option<&Vec<_>>| {
            let before = before.filter(|_| has_arrived.try_update_value(std::mem::take) != Some(true));
            overview
                .answer
                .get()
                .map_or_else(Vec::new, |answer| merge(&answer, before.map_or(&[], Vec::as_slice)))
        });
        let selected = Memo::new(move |_| {
            shown.with(|shown| {
                shown.iter().find(|shown| shown.series + 1 == line.get()).or(shown.first()).cloned()
            })
        });
        Self { source, overview, shown, selected, line }
    }

    /// Whether nothing on screen is the answer to the present text.
    pub fn is_stale(self) -> bool {
        self.overview.is_stale.get()
            || self.shown.with(|shown| !shown.is_empty() && shown.iter().all(|shown| shown.is_stale))
    }

    /// The first few results.
    pub fn first(self, most: usize) -> Vec<Arc<Shown>> {
        self.shown.with(|shown| shown.iter().take(most).cloned().collect())
    }

    /// The results that are neither steps of a sweep nor named outcomes, which have charts of their own.
    pub fn numeric(self) -> Vec<Arc<Shown>> {
        self.first(usize::MAX)
            .into_iter()
            .filter(|shown| !shown.is_swept && shown.figures.names.is_empty())
            .collect()
    }

    /// The text that the sweeps and named outcomes on screen came from, if there are any.
    pub fn source_of_others(self) -> Option<String> {
        self.shown.with(|shown| {
            shown
                .iter()
                .find(|shown| shown.is_swept || !shown.figures.names.is_empty())
                .map(|shown| shown.source.text.clone())
        })
    }

    /// The first few results that belong on one scale: a yes or no is left out from among numbers.
    pub fn comparable(self, most: usize) -> Vec<Arc<Shown>> {
        let all = self.numeric();
        let has_numbers = all.iter().any(|shown| shown.figures.yes.is_none());
        all.into_iter().filter(|shown| shown.figures.yes.is_none() == has_numbers).take(most).collect()
    }

    /// Says so if a view leaves results out.
    pub fn omissions(self, most: usize) -> impl IntoView {
        move || {
            let comparable = self.comparable(usize::MAX).len();
            let too_many =
                (comparable > most).then(|| format!("Only the first {most} lines are shown here. "));
            let questions = (comparable < self.numeric().len())
                .then_some("Lines that are a yes or no are left out here.");
            (too_many.is_some() || questions.is_some())
                .then(|| view! { <p class="note">{too_many}{questions}</p> })
        }
    }
}

/// Results as a request names them; `None` if there are none.
pub fn line_refs(results: &[Arc<Shown>]) -> Option<Vec<LineRef>> {
    (!results.is_empty()).then(|| results.iter().map(|shown| shown.line_ref()).collect())
}

/// The lines that are rolls or mistakes, each with its place among them.
pub fn numbered(reports: &[LineReport]) -> impl Iterator<Item = (usize, (usize, &LineReport))> {
    reports.iter().enumerate().filter(|(_, report)| !matches!(report.figures, Ok(None))).enumerate()
}

/// A line with a mistake keeps the result that it had before, unless that has only moved down.
fn merge(answer: &Answer<Overview>, before: &[Arc<Shown>]) -> Vec<Arc<Shown>> {
    let source = Arc::new(answer.job.source.clone());
    let before = if before.iter().all(|old| old.source.chosen == source.chosen) { before } else { &[] };
    // A mistake that stops the whole text leaves every result as it was.
    if let [LineReport { label, figures: Err(_), .. }] = &answer.reply[..]
        && label.is_empty()
    {
        return before.iter().map(|old| Arc::new(old.to_stale())).collect();
    }
    let is_still_there =
        |old: &Shown| answer.reply.iter().any(|report| report.label == old.label && report.figures.is_ok());
    let shown = numbered(&answer.reply).filter_map(|(series, (_, report))| match &report.figures {
        Ok(figures) => Some(Shown {
            label: report.label.clone(),
            figures: figures.clone()?,
            source: source.clone(),
            line: report.output,
            is_swept: report.is_swept,
            series,
            is_stale: false,
        }),
        Err(error) if error.is_past_limits => None,
        Err(_) => {
            before.iter().find(|old| old.series == series && !is_still_there(old)).map(|old| old.to_stale())
        }
    });
    shown.map(Arc::new).collect()
}

/// Chooses the selected result, if there is a choice.
#[component]
pub fn LinePicker(results: Results) -> impl IntoView {
    let options = Memo::new(move |_| {
        results.shown.with(|shown| {
            shown.iter().map(|shown| (shown.series + 1, shown.label.clone())).collect::<Vec<_>>()
        })
    });
    view! {
        <Show when=move || { options.with(Vec::len) > 1 }>
            <Select label="Line" options setting=results.line />
        </Show>
    }
}
