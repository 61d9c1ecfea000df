//! What a visitor has changed about one chart of a page.
//!
//! All of a page's are in one parameter: a row for each chart, with its name and then the fields between tabs.

use super::embed;

/// Every field is empty until it is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChartStyle {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// The name of the size of its files and its embed.
    pub size: String,
    /// The series that are left out.
    pub hidden: Vec<usize>,
}

impl ChartStyle {
    /// The style of the chart that has this label.
    pub fn find(styles: &str, label: &str) -> Self {
        let name = embed::name(label);
        let row = styles.lines().find(|row| row.split('\t').next() == Some(&name));
        let mut fields = row.unwrap_or_default().split('\t').skip(1);
        let [title, x_label, y_label, size, hidden] =
            [(); 5].map(|()| fields.next().unwrap_or_default().to_owned());
        Self {
            title,
            x_label,
            y_label,
            size,
            hidden: hidden.split('-').filter_map(|series| series.parse().ok()).collect(),
        }
    }

    /// The styles of a page, with this one for the chart that has this label.
    pub fn among(&self, styles: &str, label: &str) -> String {
        let (name, hidden) =
            (embed::name(label), self.hidden.iter().map(usize::to_string).collect::<Vec<_>>().join("-"));
        let fields = [&name, &self.title, &self.x_label, &self.y_label, &self.size, &hidden];
        let row = fields.map(|field| field.replace(['\t', '\r', '\n'], " ")).join("\t");
        let others = styles.lines().filter(|row| row.split('\t').next() != Some(&name));
        others
            .chain((*self != Self::default()).then(|| row.trim_end_matches('\t')))
            .collect::<Vec<_>>()
            .join("\n")
    }
}
