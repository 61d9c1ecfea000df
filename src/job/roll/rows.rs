//! A window of a result's table. Only these rows are turned into digits.

use dashu_base::UnsignedAbs;
use serde::{Deserialize, Serialize};

use super::AboutLine;
use super::labelled::figures_of;
use crate::job::{Engine, Job, LineRef, Served};
use crate::prob::{Fraction, Magnitude, Meter, Summary, Tail, format};
use crate::report::calculator::{OutcomeTable, Row};

/// Asks for `count` rows of the table of outcomes, from the row at `start`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    pub line: LineRef,
    pub start: usize,
    pub count: usize,
    /// Whether chances are written as fractions, not percentages.
    pub fractions: bool,
    /// Whether every digit is written, however many there are.
    pub in_full: bool,
}

impl Job for Rows {
    /// The reply has the total number of ways, and the rows.
    type Reply = (String, Vec<Row>);

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let summary = engine.summary(&self.line, meter)?;
        let rows = (self.start..summary.rows.rows()).take(self.count).map(|row| self.row(&summary, row));
        Ok((format::ways(summary.rows.denominator(), self.in_full), rows.collect()))
    }
}

impl Job for AboutLine<Rows> {
    type Reply = OutcomeTable;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<OutcomeTable> {
        let Rows { start, fractions, .. } = self.job;
        let figures = figures_of(&self.job.line, engine, meter)?;
        let (ways, rows) = self.job.run(engine, meter)?;
        Ok(OutcomeTable { subject: self.subject, figures, ways, start, rows, fractions })
    }
}

impl Rows {
    pub fn row(&self, summary: &Summary, row: usize) -> Row {
        let (outcome, ways) = &summary.rows.tally()[row];
        let total = summary.rows.denominator();
        let chance = |tail: Tail| {
            let (low, high) = tail.bounds(*outcome);
            match summary.ways_within(low, high) {
                (ways, in_doubt) if self.fractions && in_doubt.is_zero() => {
                    self.fraction(summary.rows.share(&ways))
                }
                _ => summary.chance(tail, *outcome).percent_to(4),
            }
        };
        let (size, whole) = summary.unit.value(*outcome).into_parts();
        let (part, whole) = (size * ways, whole * total);
        let weighted = match Magnitude::ratio(&(&part).unsigned_abs(), &whole) {
            _ if self.fractions => self.fraction(Fraction::from_parts(part, whole)),
            Some(size) => format!("{}{}", if *outcome < 0 { "-" } else { "" }, format::significant(size, 4)),
            None => "0".to_owned(),
        };
        Row {
            outcome: *outcome,
            ways: format::ways(ways, self.in_full),
            exactly: chance(Tail::Exactly),
            at_least: chance(Tail::AtLeast),
            at_most: chance(Tail::AtMost),
            one_in: summary.chance(Tail::Exactly, *outcome).one_in(4).unwrap_or_default(),
            weighted,
        }
    }

    fn fraction(&self, fraction: Fraction) -> String {
        format::fraction(&fraction, self.in_full).unwrap_or_else(|| {
            let (numerator, denominator) = fraction.into_parts();
            let sign = if numerator < 0.into() { "-" } else { "" };
            format!(
                "{sign}{} / {}",
                format::ways(&numerator.into_parts().1, false),
                format::ways(&denominator, false)
            )
        })
    }
}
