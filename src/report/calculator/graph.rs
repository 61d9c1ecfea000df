//! The chart of all the lines, and what it leaves out.

use serde::{Deserialize, Serialize};

use super::{Labelled, Results, Subject};
use crate::chart::means::{self, Mean};
use crate::chart::odds::{OddsChart, Series};
use crate::chart::{Figure, Picture, Plot, Scale};
use crate::notation::excerpt;
use crate::prob::format::listed;
use crate::prob::{Curve, Tail, Unit};
use crate::report::Heading;

const MOST_NAMED_IN_A_TITLE: usize = 3;

/// The choices of what a chart shows, with their names.
pub const VIEWS: [(Tail, &str); 3] =
    [(Tail::Exactly, "Exactly"), (Tail::AtLeast, "At least"), (Tail::AtMost, "At most")];

/// The curves of several results, all in one unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub curves: Vec<Labelled<Curve>>,
    /// What the chances of the curves are chances of.
    pub tail: Tail,
    pub log_scale: bool,
    /// Whether every line is a question, so that 0 and 1 stand for no and yes.
    pub is_yes_no: bool,
}

impl Graph {
    /// The chart, with a bell curve over the series `bell`. Outcomes that miss the typed target are pale.
    pub fn picture(&self, bell: Option<usize>, ask: Tail, target: &str) -> Picture {
        let y_title = match self.tail {
            Tail::Exactly => "chance",
            Tail::AtLeast => "chance of at least",
            Tail::AtMost => "chance of at most",
        };
        Picture::from(self.chart(bell, ask, target).plot()).retitled(["", y_title]).with_usual_titles()
    }

    /// A small chart of each result, all on one scale.
    pub fn pictures_apart(&self, ask: Tail, target: &str) -> Vec<Labelled<Picture>> {
        let plots = self.chart(None, ask, target).plots_apart();
        let labelled = |(curve, plot): (&Labelled<Curve>, Plot)| Labelled {
            subject: curve.subject.clone(),
            value: plot.into(),
        };
        self.curves.iter().zip(plots).map(labelled).collect()
    }

    /// The chart of the means. Those that are infinite are left out.
    pub fn picture_of_means(&self, results: &Results) -> Picture {
        let all: Vec<_> = self.curves.iter().filter_map(|curve| self.mean(curve, results)).collect();
        let (scale, title) = if self.is_yes_no {
            (Scale::Percent, "chance of a yes")
        } else {
            (Scale::Number, "mean ± standard deviation")
        };
        means::plot(all, scale, title).into()
    }

    fn mean<'a>(
        &self,
        Labelled { subject, value: curve }: &'a Labelled<Curve>,
        results: &Results,
    ) -> Option<Mean<'a>> {
        let own = &results.all().iter().find(|solved| solved.subject.series == subject.series)?.figures;
        let figure = |name: &str, value: String| Figure::new(Some(subject.series), name, value);
        let (spread, figures) = match own.yes {
            Some(chance) => (0.0, vec![figure("chance", chance.percent())]),
            None => (
                if own.variance.is_infinite() { 0.0 } else { curve.normal.sigma },
                vec![
                    figure("mean", own.mean.short()),
                    figure("standard deviation", own.standard_deviation.clone()),
                ],
            ),
        };
        let mean = curve.points.first()?.0 as f64 / curve.unit.steps() as f64 + curve.normal.mean;
        (!own.mean.is_infinite()).then_some(Mean {
            label: &subject.label,
            series: subject.series,
            mean,
            spread,
            figures,
        })
    }

    fn chart(&self, bell: Option<usize>, ask: Tail, target: &str) -> OddsChart<'_> {
        let series: Vec<_> = self
            .curves
            .iter()
            .map(|Labelled { subject, value }| Series {
                label: &subject.label,
                curve: value,
                index: subject.series,
            })
            .collect();
        OddsChart {
            bell: series.iter().find(|series| Some(series.index) == bell).copied(),
            series,
            tail: self.tail,
            log_scale: self.log_scale,
            target: self.unit().read(target).map(|target| (ask, target)),
            is_yes_no: self.is_yes_no,
        }
    }

    /// Whether it is of just these results.
    pub fn is_of(&self, subjects: &[Subject]) -> bool {
        self.curves.iter().map(|curve| &curve.subject).eq(subjects)
    }

    /// A title that is true of it, such as "Odds of Greatsword and Greataxe" for the `measure` "Odds".
    pub fn title(&self, measure: &str) -> String {
        let labels: Vec<_> = self.curves.iter().map(|curve| excerpt(&curve.subject.label, 40)).collect();
        match labels.len() {
            ..=MOST_NAMED_IN_A_TITLE => format!("{measure} of {}", listed(&labels, "and")),
            count => format!("{measure} of {count} results"),
        }
    }

    /// The target to type for an outcome that was picked on the chart.
    pub fn target_at(&self, outcome: i64) -> String {
        self.unit().typed(outcome)
    }

    fn unit(&self) -> Unit {
        self.curves.first().map(|curve| curve.value.unit).unwrap_or_default()
    }

    /// The legend of the chart as a file or an embed, where the page's own words are missing.
    pub fn legend(&self, results: &Results) -> Vec<Heading> {
        self.curves.iter().map(|curve| results.heading(&curve.subject)).collect()
    }

    /// Says what the chart leaves out. It is empty if the chart has everything.
    pub fn caveats(&self, results: &Results) -> String {
        let mut caveats = Vec::new();
        if self.curves.iter().any(|curve| curve.value.is_zoomed) {
            caveats.push("Zoomed to where the probability is; the table has every outcome.");
        }
        if self.curves.iter().any(|curve| curve.value.is_thinned) {
            caveats.push("There are more outcomes than fit, so a sample of them is drawn.");
        }
        if results
            .all()
            .iter()
            .any(|solved| solved.figures.unresolved.is_some() && solved.figures.range.contains("no limit"))
        {
            caveats.push("A roll with no limit is followed until less than 1e-12 is cut off.");
        }
        caveats.join(" ")
    }
}
