//! The results on screen, which every panel of the calculator draws on.

use std::rc::Rc;

use crate::job::LineRef;
use crate::job::roll::{Figures, LineReport, Overview};
use crate::link::RollLink;
use crate::notation::{Dialect, Source};
use crate::prob::Tail;
use crate::report::Heading;
use crate::web::address::Address;
use crate::web::components::{note, select};
use crate::web::jobs::{Answer, Task, use_job};
use crate::web::ui::{State, Stored, Value, View, field, live, on_change, untracked, when};

/// One line's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    pub label: String,
    pub figures: Figures,
    /// Where it came from, which is an earlier text if it is stale.
    source: Rc<Source>,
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

    /// Steps of a sweep and named outcomes are not, and have charts of their own.
    fn is_numeric(&self) -> bool {
        !self.is_swept && self.figures.names.is_empty()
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
    pub link: State<RollLink>,
    pub source: Value<Source>,
    /// The one that is chosen, or else recognised.
    pub dialect: Value<Dialect>,
    pub overview: Task<Overview>,
    pub shown: Value<Vec<Rc<Shown>>>,
    /// The one that the table, the bell curve, the grid and the trials are about.
    pub selected: Value<Option<Rc<Shown>>>,
    /// These are the settings that several panels share.
    pub line: State<usize>,
    pub view: State<Tail>,
    pub ask: State<Tail>,
    pub target: State<String>,
}

impl Results {
    pub fn new(link: State<RollLink>) -> Self {
        let (source, line) = (Value::memo(move || link.read().to_source()), field!(link.line));
        let overview = use_job(move || Some(Overview { source: source.get() }));
        // A last good result survives typing, but has nothing to do with a link that is opened later.
        let has_arrived = Stored::new(false);
        on_change(*Address::current().arrived, move || _ = has_arrived.replace(true));
        let shown = Value::folded(move |before: Option<&Vec<_>>| {
            let before = before.filter(|_| !has_arrived.replace(false)).map_or(&[][..], Vec::as_slice);
            overview.answer().map_or_else(Vec::new, |answer| merge(&answer, before))
        });
        let selected = Value::memo(move || {
            let shown = shown.read();
            shown.iter().find(|shown| shown.series + 1 == line.get()).or(shown.first()).cloned()
        });
        let dialect = Value::memo(move || link.read().to_source().dialect());
        let (view, ask, target) = (field!(link.view), field!(link.ask), field!(link.target));
        Self { link, source, dialect, overview, shown, selected, line, view, ask, target }
    }

    /// Whether nothing on screen is the answer to the present text.
    pub fn is_stale(self) -> bool {
        let shown = self.shown.read();
        self.overview.is_stale.get() || !shown.is_empty() && shown.iter().all(|shown| shown.is_stale)
    }

    /// The first few results.
    pub fn first(self, most: usize) -> Vec<Rc<Shown>> {
        let mut first = self.shown.get();
        first.truncate(most);
        first
    }

    pub fn numeric(self) -> Vec<Rc<Shown>> {
        self.shown.read().iter().filter(|shown| shown.is_numeric()).cloned().collect()
    }

    /// The text that the sweeps and named outcomes on screen came from, if there are any.
    pub fn source_of_others(self) -> Option<String> {
        self.shown.read().iter().find(|shown| !shown.is_numeric()).map(|shown| shown.source.text.clone())
    }

    /// The first few results that belong on one scale: a yes or no is left out from among numbers.
    pub fn comparable(self, most: usize) -> Vec<Rc<Shown>> {
        let all = self.numeric();
        let has_numbers = all.iter().any(|shown| shown.figures.yes.is_none());
        all.into_iter().filter(|shown| shown.figures.yes.is_none() == has_numbers).take(most).collect()
    }

    /// [`Self::comparable`] as it is now. Labels that are read so change only with the reply that they belong to.
    pub fn compared(self, most: usize) -> Vec<Rc<Shown>> {
        untracked(|| self.comparable(most))
    }

    /// The selected result as it is now.
    pub fn chosen(self) -> Option<Rc<Shown>> {
        untracked(|| self.selected.get())
    }

    /// Says so if a view leaves results out.
    pub fn omissions(self, most: usize) -> View {
        live(move || {
            let comparable = self.comparable(usize::MAX).len();
            let too_many =
                (comparable > most).then(|| format!("Only the first {most} lines are shown here. "));
            let questions = (comparable < self.numeric().len())
                .then_some("Lines that are a yes or no are left out here.");
            (too_many.is_some() || questions.is_some()).then(|| note(too_many).child(questions))
        })
    }

    /// Chooses the selected result, if there is a choice.
    pub fn picker(self) -> View {
        let (shown, line) = (self.shown, self.line);
        let options = Value::memo(move || {
            shown.read().iter().map(|shown| (shown.series + 1, shown.label.clone())).collect::<Vec<_>>()
        });
        when(move || options.read().len() > 1, move || select("Line", line.among(options)))
    }
}

/// Results as a request names them; `None` if there are none.
pub fn line_refs(results: &[Rc<Shown>]) -> Option<Vec<LineRef>> {
    (!results.is_empty()).then(|| results.iter().map(|shown| shown.line_ref()).collect())
}

/// The lines that are rolls or mistakes, each with its place among them.
pub fn numbered(reports: &[LineReport]) -> impl Iterator<Item = (usize, (usize, &LineReport))> {
    reports.iter().enumerate().filter(|(_, report)| !matches!(report.figures, Ok(None))).enumerate()
}

/// A line with a mistake keeps the result that it had before, unless that has only moved down.
fn merge(answer: &Answer<Overview>, before: &[Rc<Shown>]) -> Vec<Rc<Shown>> {
    let source = Rc::new(answer.job.source.clone());
    let before = if before.iter().all(|old| old.source.chosen == source.chosen) { before } else { &[] };
    // A mistake that stops the whole text leaves every result as it was.
    if let [LineReport { label, figures: Err(_), .. }] = &answer.reply[..]
        && label.is_empty()
    {
        return before.iter().map(|old| Rc::new(old.to_stale())).collect();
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
    shown.map(Rc::new).collect()
}
