//! A grid of cells, each shaded by its value.

use plotters::style::text_anchor::HPos;
use serde::{Deserialize, Serialize};

use super::axis::round_step;
use super::pen::{FONT_SIZE, Pen, text_width};
use super::{Figure, Frame, Ink, Readout, Spot};

const ROW: f64 = FONT_SIZE + 8.0;
const LARGEST_CELL: f64 = 56.0;
const SMALLEST_FONT: f64 = 8.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    pub row_title: String,
    pub column_title: String,
    /// The label of each row, from the top.
    pub rows: Vec<String>,
    pub columns: Vec<String>,
    /// The cells of each row, from the top left.
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The number that the page is given when this cell is picked.
    pub key: i64,
    /// How deeply the cell is shaded, from 0 to 1.
    pub heat: f64,
    /// This is written in the cell if it fits, and always in the read-out.
    pub text: String,
    /// A lit cell is drawn in a second colour and outlined.
    pub is_lit: bool,
}

impl HeatMap {
    pub(super) fn draw(&self, pen: &Pen) -> Frame {
        let (width, height) = pen.size();
        let widest = |labels: &[String]| labels.iter().map(|label| text_width(label)).fold(0.0, f64::max);
        let (columns, rows) = (self.columns.len().max(1) as f64, self.rows.len().max(1) as f64);
        let (labels, top) = (widest(&self.rows) + 8.0, 2.0 * ROW);
        let cell_width = ((width - labels) / columns).clamp(0.1, LARGEST_CELL);
        let cell_height = ((height - top) / rows).clamp(0.1, LARGEST_CELL);
        let left = labels + (width - labels - cell_width * columns) / 2.0;
        let frame = Frame { left, top, width: cell_width * columns, height: cell_height * rows };

        pen.label(
            &format!("↓ {}   → {}", self.row_title, self.column_title),
            (width / 2.0, ROW / 2.0),
            HPos::Center,
        );
        for (index, label) in spaced(
            &self.columns,
            widest(&self.columns) * if columns > 20.0 { 1.6 } else { 1.15 } / cell_width,
        ) {
            pen.label(
                label,
                ((left + (index + 0.5) * cell_width).min(width - text_width(label) / 2.0), top - ROW / 2.0),
                HPos::Center,
            );
        }
        for (index, label) in spaced(&self.rows, FONT_SIZE / cell_height) {
            pen.label(label, (left - 6.0, top + (index + 0.5) * cell_height), HPos::Right);
        }

        let longest = self.cells.iter().flatten().map(|cell| text_width(&cell.text)).fold(1.0, f64::max);
        let font = ((cell_width - 3.0) / longest * FONT_SIZE).min(cell_height - 4.0).min(FONT_SIZE + 2.0);
        let gap = if cell_width.min(cell_height) >= 8.0 { 0.5 } else { 0.0 };
        // Rows of thin cells are set apart as strips.
        let row_gap = if gap == 0.0 && cell_height >= 20.0 { 3.0 } else { 0.0 };
        for (row, cells) in self.cells.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let whole = self.cell_frame(frame, Spot { column, row });
                // The shades stop short of the full colour, so that the text can be read on all of them.
                if cell.is_lit && gap == 0.0 {
                    pen.block(
                        Frame { height: whole.height - 2.0 * row_gap, ..whole },
                        pen.theme.colour(Ink::Series(3)),
                    );
                } else if cell.is_lit {
                    pen.block(whole, pen.theme.text);
                    pen.block(inset(whole, 2.0 * gap), pen.theme.tint(Ink::Series(1), 0.55));
                } else {
                    pen.block(
                        inset(Frame { height: whole.height - 2.0 * row_gap, ..whole }, gap),
                        pen.theme.tint(Ink::Series(0), 0.06 + 0.56 * cell.heat),
                    );
                }
                if font >= SMALLEST_FONT {
                    let centre = (whole.left + cell_width / 2.0, whole.top + cell_height / 2.0 + 0.5);
                    pen.text(&cell.text, centre, HPos::Center, font, pen.theme.text);
                }
            }
        }
        frame
    }

    pub(super) fn cell_frame(&self, frame: Frame, spot: Spot) -> Frame {
        let (width, height) =
            (frame.width / self.columns.len() as f64, frame.height / self.rows.len() as f64);
        Frame {
            left: frame.left + spot.column as f64 * width,
            top: frame.top + spot.row as f64 * height,
            width,
            height,
        }
    }

    pub(super) fn readout(&self, spot: Spot) -> Option<Readout> {
        let lines = [
            (&self.row_title, self.rows.get(spot.row)?),
            (&self.column_title, self.columns.get(spot.column)?),
        ];
        Some(Readout {
            title: self.cells.get(spot.row)?.get(spot.column)?.text.clone(),
            lines: lines.iter().map(|(title, label)| Figure::new(None, title, (*label).clone())).collect(),
        })
    }
}

fn inset(frame: Frame, by: f64) -> Frame {
    Frame {
        left: frame.left + by,
        top: frame.top + by,
        width: frame.width - 2.0 * by,
        height: frame.height - 2.0 * by,
    }
}

/// Picks every label or, if each needs the room of several cells, every second or fifth and so on.
fn spaced(labels: &[String], cells_needed: f64) -> impl Iterator<Item = (f64, &String)> {
    let every = round_step(cells_needed.max(1.0)) as usize;
    labels.iter().enumerate().skip(every - 1).step_by(every).map(|(index, label)| (index as f64, label))
}
