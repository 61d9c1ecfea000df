//! The table of means, spreads and percentiles.

use super::{Figures, PERCENTILES, Results, Statistic};
use crate::report::Sheet;

/// With more results than this, the summary gives each a row, and leaves out the fractions.
const MOST_COLUMNS: usize = 4;

/// A longer fraction would push the other figures out of view.
pub(super) const LONGEST_FRACTION: usize = 24;

impl Results {
    /// The figures of the results that are numbers, side by side.
    pub fn summary(&self) -> Sheet {
        let numeric: Vec<_> = self.numbers().collect();
        let is_long_list = numeric.len() > MOST_COLUMNS;
        let row = |title: &str, cell: &dyn Fn(&Figures) -> String| {
            (title.into(), numeric.iter().map(|solved| cell(&solved.figures)).collect())
        };
        let written = |statistic: &Statistic| match &statistic.fraction {
            _ if is_long_list => statistic.short(),
            Some(fraction) if fraction.len() > LONGEST_FRACTION => {
                Statistic { fraction: None, ..statistic.clone() }.long()
            }
            _ => statistic.long(),
        };
        let mut rows = vec![
            row("Mean", &|figures| written(&figures.mean)),
            row("Standard deviation", &|figures| figures.standard_deviation.clone()),
            row("Variance", &|figures| written(&figures.variance)),
            row("Median", &|figures| figures.median.clone()),
            row("Mode", &|figures| figures.mode.clone()),
            row("Range", &|figures| figures.range.clone()),
        ];
        for (index, percent) in PERCENTILES.iter().enumerate() {
            let title = format!("{percent}th {}", if is_long_list { "pct." } else { "percentile" });
            rows.push(row(&title, &|figures| figures.unit.text(figures.percentiles[index])));
        }
        if numeric.iter().any(|solved| solved.figures.unresolved.is_some()) {
            rows.push(row("Chance cut off", &|figures| {
                figures.unresolved.as_deref().unwrap_or("none").to_owned()
            }));
        }
        let corner = if is_long_list { "Roll" } else { "Figure" };
        let labels = numeric.iter().map(|solved| self.heading(&solved.subject));
        let sheet = Sheet::new([corner.into()].into_iter().chain(labels), rows);
        if is_long_list { sheet.transposed() } else { sheet }
    }

    /// Explains the sign ≈, if any result has figures that are not exact.
    pub fn summary_note(&self) -> Option<&'static str> {
        let is_rough = self.all().iter().any(|solved| !solved.figures.mean.is_exact);
        is_rough.then_some("≈ marks a figure that leaves out the rolls that were cut off.")
    }
}
