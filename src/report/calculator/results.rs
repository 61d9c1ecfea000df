//! The results on screen, which every panel of the calculator draws on.

use std::sync::Arc;

use super::method::ROUNDED;
use super::{Charted, Figures, LineReport, Subject};
use crate::notation::dicewright::is_definition;
use crate::notation::{Dialect, Source, Span, excerpt};
use crate::prob::format::counted;
use crate::report::export::OUT_OF_DATE;
use crate::report::{Heading, prose};

/// No chart or list shows more lines than there are pairs of a colour and a marker.
pub const MOST_LINES: usize = 40;

/// The chart's description for screen readers speaks of this many results at most.
const MOST_DESCRIBED: usize = 5;

/// One result, with its figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub subject: Subject,
    pub figures: Figures,
    /// Whether its line now has a mistake, so that this is the last good result, from an earlier text.
    pub is_stale: bool,
    /// Whether it is one step of a sweep.
    pub is_swept: bool,
}

impl Solved {
    fn to_stale(&self) -> Self {
        Self { is_stale: true, ..self.clone() }
    }

    /// Steps of a sweep and named outcomes have charts of their own. Every other result is numeric.
    fn is_numeric(&self) -> bool {
        !self.is_swept && self.figures.names.is_empty()
    }
}

/// What is known of the latest text that was answered. The default is what is known before any answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Results {
    source: Option<Arc<Source>>,
    /// Each report with its series. A setting or a definition has none.
    pub(super) reports: Vec<(Option<usize>, LineReport)>,
    /// Where the line of each report is in the text, if that is known.
    pub(super) spans: Vec<Span>,
    solved: Vec<Solved>,
    /// The labels of the lines that are still being worked out.
    pending: Vec<String>,
    /// What those lines last came to. The worker is never asked about these.
    awaited: Vec<Solved>,
    /// The numbers of the results that the visitor has hidden.
    pub(super) hidden: Vec<usize>,
}

impl Results {
    /// Takes in the reports on a text. A line with a mistake keeps the result that it had `before`.
    pub fn new(source: Source, reports: Vec<LineReport>, before: Option<&Self>) -> Self {
        Self::so_far(source, reports, &[], before)
    }

    /// The same, while the reports at some positions have no result yet. Their lines keep their colours all the same.
    pub fn so_far(
        source: Source,
        reports: Vec<LineReport>,
        pending: &[usize],
        before: Option<&Self>,
    ) -> Self {
        let source = Arc::new(source);
        // A result of one dialect says nothing about the same text in another.
        let before =
            before.filter(|before| before.source().is_some_and(|earlier| earlier.chosen == source.chosen));
        let mut series = 0..;
        let numbered = |(position, report): (usize, LineReport)| match report.figures {
            Ok(None) if !pending.contains(&position) => (None, report),
            // Otherwise every result below would change its colour while a definition is half typed.
            Err(_) if is_definition(&report.label) => (None, report),
            _ => (series.next(), report),
        };
        let pending_labels: Vec<_> =
            pending.iter().filter_map(|position| Some(reports.get(*position)?.label.clone())).collect();
        let reports = reports.into_iter().enumerate().map(numbered).collect();
        let mut results = Self { source: Some(source), reports, pending: pending_labels, ..Self::default() };
        results.solved = results.merged_with(before.map_or(&[], Self::all));
        let last_result = |(series, report): &(Option<usize>, LineReport)| {
            let is_its = |old: &&Solved| {
                old.subject
                    .label
                    .strip_prefix(&report.label)
                    .is_some_and(|mark| ["", ROUNDED].contains(&mark))
            };
            let old = before?.listed().into_iter().find(is_its)?;
            Some(Solved { subject: Subject { series: (*series)?, ..old.subject.clone() }, ..old.to_stale() })
        };
        results.awaited =
            pending.iter().filter_map(|position| last_result(results.reports.get(*position)?)).collect();
        results
    }

    /// Takes note of where the line of each report is.
    pub fn placed(self, spans: Vec<Span>) -> Self {
        Self { spans, ..self }
    }

    /// The results that each get a sentence, in order. A line that is still being worked out keeps its last one.
    pub fn listed(&self) -> Vec<&Solved> {
        let mut all: Vec<_> =
            self.solved.iter().chain(&self.awaited).filter(|solved| !solved.is_swept).collect();
        all.sort_unstable_by_key(|solved| solved.subject.series);
        all
    }

    /// Whether a line that had a result is being worked out again.
    pub fn is_awaiting(&self) -> bool {
        !self.awaited.is_empty()
    }

    fn merged_with(&self, before: &[Solved]) -> Vec<Solved> {
        // A mistake that stops the whole text leaves every result as it was.
        if let [(_, LineReport { label, figures: Err(_), .. })] = &self.reports[..]
            && label.is_empty()
        {
            return before.iter().map(Solved::to_stale).collect();
        }
        // A result that a new line has only pushed down is not the last good result of that new line.
        let has_moved = |old: &Solved| {
            self.reports.iter().any(|(_, report)| report.label == old.subject.label && report.figures.is_ok())
        };
        let solved = |(subject, report): (Subject, &LineReport)| match &report.figures {
            Ok(figures) => Some(Solved {
                subject,
                figures: figures.clone()?,
                is_stale: false,
                is_swept: report.is_swept,
            }),
            Err(error) if error.is_past_limits => None,
            Err(_) => before
                .iter()
                .find(|old| old.subject.series == subject.series && !has_moved(old))
                .map(Solved::to_stale),
        };
        self.subjects().filter_map(solved).collect()
    }

    /// The subject of each line that is a roll or a mistake, with its report.
    fn subjects(&self) -> impl Iterator<Item = (Subject, &LineReport)> {
        self.reports.iter().filter_map(|(series, report)| {
            let (series, source) = ((*series)?, self.source.clone()?);
            Some((Subject { label: report.label.clone(), series, source, output: report.output }, report))
        })
    }

    /// The text that these results answer.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    pub fn all(&self) -> &[Solved] {
        &self.solved
    }

    /// The result that a link chooses by its number, or else the first.
    pub fn chosen(&self, number: usize) -> Option<&Solved> {
        self.solved.iter().find(|solved| solved.subject.number() == number).or(self.solved.first())
    }

    /// The results that are neither steps of a sweep nor named outcomes.
    pub fn numeric(&self) -> impl Iterator<Item = &Solved> {
        self.solved.iter().filter(|solved| solved.is_numeric())
    }

    /// The numeric results that are not a yes or no.
    pub fn numbers(&self) -> impl Iterator<Item = &Solved> {
        self.numeric().filter(|solved| solved.figures.yes.is_none())
    }

    fn in_view(&self) -> impl Iterator<Item = &Solved> {
        self.numeric().filter(|solved| !self.is_hidden(&solved.subject))
    }

    /// Whether any result that is not hidden is a number.
    pub fn has_numbers_in_view(&self) -> bool {
        self.in_view().any(|solved| solved.figures.yes.is_none())
    }

    /// The first few results that belong on one scale, and are not hidden. A yes or no is left out from among numbers.
    pub fn comparable(&self, most: usize) -> Vec<Subject> {
        let has_numbers = self.has_numbers_in_view();
        let alike = self.in_view().filter(|solved| solved.figures.yes.is_none() == has_numbers);
        alike.take(most).map(|solved| solved.subject.clone()).collect()
    }

    /// The results that one throw of the dice rolls.
    pub fn to_throw(&self) -> Vec<Subject> {
        self.solved.iter().take(MOST_LINES).map(|solved| solved.subject.clone()).collect()
    }

    /// The results that might have a grid of combinations, with the chosen one first.
    pub fn grid_candidates(&self, number: usize) -> Vec<Subject> {
        let candidates = self.chosen(number).into_iter().chain(self.solved.iter().take(MOST_LINES));
        candidates
            .filter(|solved| solved.figures.names.is_empty())
            .map(|solved| solved.subject.clone())
            .collect()
    }

    /// The present text, and the positions among its outputs of those that have a result.
    pub fn outputs(&self) -> Option<(Source, Vec<usize>)> {
        let outputs =
            self.solved.iter().filter(|solved| !solved.is_stale).map(|solved| solved.subject.output);
        Some((self.source()?.clone(), outputs.collect()))
            .filter(|(_, outputs): &(_, Vec<_>)| !outputs.is_empty())
    }

    /// The subjects of some outputs of a text, which may be an earlier one.
    pub fn subjects_at(&self, source: &Source, outputs: &[usize]) -> Vec<Subject> {
        let source = Arc::new(source.clone());
        let subjects = self
            .solved
            .iter()
            .map(|solved| &solved.subject)
            .filter(|subject| outputs.contains(&subject.output));
        subjects
            .take(MOST_LINES)
            .map(|subject| Subject { source: source.clone(), ..subject.clone() })
            .collect()
    }

    /// The lines that are too costly to count, and can only be estimated.
    pub fn past_limits(&self) -> Vec<Subject> {
        self.subjects().filter(|(_, report)| report.is_past_limits()).map(|(subject, _)| subject).collect()
    }

    /// The sweeps and named outcomes, each with the text that it came from.
    pub fn charted(&self) -> Vec<Charted> {
        let is_charted =
            |solved: &&Solved| solved.is_swept || !(solved.is_numeric() || self.is_hidden(&solved.subject));
        let results: Vec<_> = self.solved.iter().filter(is_charted).collect();
        let of_one_text = |run: &[&Solved]| Charted {
            text: run[0].subject.source.text.clone(),
            outputs: run.iter().map(|solved| solved.subject.output).collect(),
            series: run.iter().map(|solved| solved.subject.series).collect(),
            is_stale: run[0].is_stale,
            places: None,
        };
        results
            .chunk_by(|a, b| (&a.subject.source, a.is_stale) == (&b.subject.source, b.is_stale))
            .map(of_one_text)
            .collect()
    }

    /// The text that the first sweep or named outcome on screen came from, if there is one.
    #[doc(hidden)]
    #[deprecated(note = "each such line has a source of its own")]
    pub fn source_of_sweeps(&self) -> Option<&Source> {
        self.solved.iter().find(|solved| !solved.is_numeric()).map(|solved| &*solved.subject.source)
    }

    /// Whether there are results, and every one is left over from an earlier text.
    pub fn are_all_stale(&self) -> bool {
        (!self.solved.is_empty() || self.is_awaiting()) && self.solved.iter().all(|solved| solved.is_stale)
    }

    /// Whether a reply's subject is the last good result of a line that now has a mistake.
    pub fn is_stale(&self, subject: &Subject) -> bool {
        self.solved.iter().any(|solved| solved.is_stale && solved.subject == *subject)
    }

    /// A result's name in a table, a legend or a file. Those cannot be dimmed, so it says if it is stale.
    pub fn heading(&self, subject: &Subject) -> Heading {
        let mark = if self.is_stale(subject) { OUT_OF_DATE } else { "" };
        Heading::of_series(format!("{}{mark}", subject.label), subject.series)
    }

    /// The reports that have a reading or a mistake to show, each with the series whose mark it bears.
    pub fn readings(&self) -> impl Iterator<Item = (Option<usize>, &LineReport)> {
        self.reports
            .iter()
            .filter(|(_, report)| report.reading.is_some() || report.error().is_some())
            .map(|(series, report)| (series.filter(|_| !report.is_swept), report))
    }

    /// Where the mistakes are in a text. Nothing is known of any text but the one that was answered.
    pub fn mistakes_in(&self, source: &Source) -> Vec<Span> {
        // Rounded results stand in for exact ones that are on their way.
        if !self.source().is_some_and(|own| own.says_the_same(source)) {
            return Vec::new();
        }
        self.reports.iter().filter_map(|(_, report)| Some(report.error()?.span)).collect()
    }

    /// What to say in place of results when there are none, and no estimate to offer.
    pub fn invitation(&self) -> Option<&'static str> {
        let source = self.source()?;
        let reports = || self.reports.iter().map(|(_, report)| report);
        if !self.solved.is_empty() || !self.pending.is_empty() || reports().any(LineReport::is_past_limits) {
            None
        } else if reports().any(|report| report.error().is_some()) {
            Some("The odds appear here as soon as a line can be worked out.")
        } else if source.dialect() == Dialect::AnyDice {
            Some("An AnyDice program shows only what it outputs. Add a line such as `output 2d6`.")
        } else {
            Some(
                "Type a roll such as `2d6 + 3` or `4d6 drop the lowest`, tap the buttons, or pick an example.",
            )
        }
    }

    /// Says which lines have no result yet, if there are any.
    pub fn still_to_come(&self) -> Option<String> {
        let first = excerpt(self.pending.first()?, 40);
        let more = Some(self.pending.len() as u64 - 1).filter(|more| *more > 0);
        let more =
            more.map_or(String::new(), |more| format!(" and {}", counted(more, "more line", "more lines")));
        Some(format!("Still working on “{first}”{more}."))
    }

    /// The first few results in plain words, for those who cannot see the chart.
    pub fn description(&self) -> String {
        let sentence = |solved: &Solved| {
            format!("{}{} ", solved.subject.label, prose::plain(&solved.figures.predicate()))
        };
        self.solved.iter().take(MOST_DESCRIBED).map(sentence).collect()
    }

    /// Says what a panel leaves out when it shows at most `most` of the [comparable](Self::comparable) results.
    pub fn omissions(&self, most: usize) -> Option<String> {
        let comparable = self.comparable(usize::MAX).len();
        let mut sentences = Vec::new();
        if comparable > most {
            sentences.push(format!("Only the first {most} lines are shown here."));
        }
        if comparable < self.in_view().count() {
            sentences.push("Lines that are a yes or no are left out here.".to_owned());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
