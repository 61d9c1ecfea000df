//! What a table says.

use serde::{Deserialize, Serialize};

use crate::chart::lines::Trace;
use crate::chart::{Figure, HeatMap, Picture, Plot, Stop};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub text: String,
    pub series: Option<usize>,
}

impl Heading {
    pub fn of_series(text: impl Into<String>, series: usize) -> Self {
        Self { text: text.into(), series: Some(series) }
    }
}

impl<T: Into<String>> From<T> for Heading {
    fn from(text: T) -> Self {
        Self { text: text.into(), series: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub head: Vec<Heading>,
    pub rows: Vec<(Heading, Vec<String>)>,
    pub foot: Option<(Heading, Vec<String>)>,
    /// A row to pick out, as a position in `rows`.
    pub marked: Option<usize>,
    /// A long table is sent in part. This says where `rows` start in it, and how many rows it has in all.
    pub window: Option<(usize, usize)>,
}

impl Sheet {
    pub fn new<H: Into<Heading>>(
        head: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = (Heading, Vec<String>)>,
    ) -> Self {
        Self {
            head: head.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }

    /// A column for each trace. They must all have the same numbers.
    pub(super) fn of_traces(numbers: &str, traces: &[Trace]) -> Self {
        let head = traces.iter().map(|trace| Heading::of_series(&trace.label, trace.series));
        let row = |row: usize| {
            (
                traces[0].points[row].at.to_string().into(),
                traces.iter().map(|trace| trace.points[row].text.clone()).collect(),
            )
        };
        Self::new([numbers.into()].into_iter().chain(head), (0..traces[0].points.len()).map(row))
    }

    /// Turns the rows into columns.
    pub fn transposed(self) -> Self {
        let mut head = self.head.into_iter();
        let titles: Vec<_> =
            head.next().into_iter().chain(self.rows.iter().map(|(title, _)| title.clone())).collect();
        let column = |index: usize| self.rows.iter().map(|(_, cells)| cells[index].clone()).collect();
        Self::new(titles, head.enumerate().map(|(index, title)| (title, column(index))))
    }

    /// The number in a cell such as `12.5%` or `<0.01%`.
    pub fn percentage(cell: &str) -> Option<f64> {
        cell.trim_start_matches(['<', '>']).strip_suffix('%')?.parse().ok()
    }

    /// The greatest percentage in its rows, if any is above 0.
    pub fn greatest_percentage(&self) -> Option<f64> {
        let all = self.rows.iter().flat_map(|(_, cells)| cells).filter_map(|cell| Self::percentage(cell));
        all.reduce(f64::max).filter(|greatest| *greatest > 0.0)
    }

    pub fn marking(self, marked: Option<usize>) -> Self {
        Self { marked, ..self }
    }

    /// Tabulates a plot, with a column for each kind of figure that any of its stops has.
    fn of_stops(plot: &Plot) -> Self {
        let is_alike = |a: &Figure, b: &Figure| (a.series, &a.name) == (b.series, &b.name);
        let mut columns: Vec<&Figure> = Vec::new();
        for figure in plot.stops.iter().flat_map(|stop| &stop.readout.lines) {
            if !columns.iter().any(|column| is_alike(column, figure)) {
                columns.push(figure);
            }
        }
        let heading = |text: &str, otherwise: &str, series| Heading {
            text: if text.is_empty() { otherwise } else { text }.to_owned(),
            series,
        };
        let mut head = vec![heading(&plot.x.title, "outcome", None)];
        head.extend(columns.iter().map(|column| heading(&column.name, "chance", column.series)));
        let row = |Stop { readout, .. }: &Stop| {
            let cell = |column: &&Figure| {
                let figure = readout.lines.iter().find(|figure| is_alike(column, figure));
                figure.map_or("–", |figure| &figure.value).to_owned()
            };
            (readout.title.as_str().into(), columns.iter().map(cell).collect())
        };
        Self::new(head, plot.stops.iter().map(row))
    }

    /// Tabulates the figures of a chart, for those who cannot or would rather not read the picture.
    pub fn twin(picture: &Picture) -> Self {
        match picture {
            Picture::Plot(plot) => Self::of_stops(plot),
            Picture::Heat(HeatMap { row_title, column_title, rows, columns, cells }) => {
                let rows = rows.iter().zip(cells).map(|(label, cells)| {
                    (label.into(), cells.iter().map(|cell| cell.text.clone()).collect())
                });
                Self::new([&format!("{row_title} \\ {column_title}")].into_iter().chain(columns), rows)
            }
            Picture::Ring(ring) => {
                let rows = ring.arrows.iter().map(|arrow| {
                    (
                        ring.nodes[arrow.from].0.as_str().into(),
                        vec![ring.nodes[arrow.to].0.clone(), arrow.label.clone()],
                    )
                });
                Self::new(["This", "beats this", "Chance"], rows)
            }
        }
    }
}
