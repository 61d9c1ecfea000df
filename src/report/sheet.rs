//! What a table says.

use serde::{Deserialize, Serialize};

use crate::chart::{HeatMap, Picture, Stop};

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
    /// For a long table: where `rows` start, and how many there are in all.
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

    /// With its rows as columns.
    pub fn transposed(self) -> Self {
        let mut head = self.head.into_iter();
        let titles: Vec<_> =
            head.next().into_iter().chain(self.rows.iter().map(|(title, _)| title.clone())).collect();
        let column = |index: usize| self.rows.iter().map(|(_, cells)| cells[index].clone()).collect();
        Self::new(titles, head.enumerate().map(|(index, title)| (title, column(index))))
    }

    pub fn marking(self, marked: Option<usize>) -> Self {
        Self { marked, ..self }
    }

    /// The same figures as a chart, for those who cannot or would rather not read the picture.
    pub fn twin(picture: &Picture) -> Self {
        match picture {
            Picture::Plot(plot) => {
                let lines = |stop: &Stop| stop.readout.lines.iter().map(|(_, text)| text.clone()).collect();
                Self::new::<Heading>(
                    [],
                    plot.stops.iter().map(|stop| (stop.readout.title.as_str().into(), lines(stop))),
                )
            }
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
