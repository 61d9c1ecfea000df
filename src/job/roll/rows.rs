//! A window of a result's table. Only these rows are turned into digits.

use dashu_base::UnsignedAbs;
use serde::{Deserialize, Serialize};

use super::AboutLine;
use super::labelled::figures_of;
use crate::job::{Engine, Job, LineRef, Served};
use crate::prob::{Chance, Fraction, Magnitude, Meter, Summary, Tail, format};
use crate::report::calculator::{MOST_NAMES, OutcomeTable, Row};

/// It stands where rounding has left nothing true to say.
const NO_FIGURE: &str = "–";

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
        let ways = (!summary.is_rounded).then(|| format::ways(summary.rows.denominator(), self.in_full));
        Ok((ways.unwrap_or_default(), rows.collect()))
    }
}

impl Job for AboutLine<Rows> {
    type Reply = OutcomeTable;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<OutcomeTable> {
        let Rows { start, fractions, .. } = self.job;
        let (mut figures, summary) =
            (figures_of(&self.job.line, engine, meter)?, engine.summary(&self.job.line, meter)?);
        let (ways, mut rows) = self.job.run(engine, meter)?;
        // The figures cannot hold every name, so they get those of these rows, which are numbered to match.
        if summary.labels.len() > MOST_NAMES {
            let named = |row: &Row| {
                (summary.labels[row.outcome as usize].clone(), summary.chance(Tail::Exactly, row.outcome))
            };
            figures.names = rows.iter().map(named).collect();
            rows.iter_mut().zip(0..).for_each(|(row, place)| row.outcome = place);
        }
        Ok(OutcomeTable { subject: self.subject, figures, ways, start, rows, fractions })
    }
}

/// Asks for rows whose percentages all have so many decimal places, if any are given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowsToPlaces(pub AboutLine<Rows>, pub Option<usize>);

impl Job for RowsToPlaces {
    type Reply = OutcomeTable;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<OutcomeTable> {
        let Self(rows, places) = self;
        let summary = engine.summary(&rows.job.line, meter)?;
        let mut table = rows.run(engine, meter)?;
        if places.is_some() && (summary.is_rounded || !table.fractions) {
            for (row, outcome) in table.rows.iter_mut().zip(summary.rows.tally().outcomes().skip(table.start))
            {
                let chance = |tail| summary.chance(tail, *outcome).in_column(places);
                [row.exactly, row.at_least, row.at_most] =
                    [Tail::Exactly, Tail::AtLeast, Tail::AtMost].map(chance);
            }
        }
        Ok(table)
    }
}

impl Rows {
    pub fn row(&self, summary: &Summary, row: usize) -> Row {
        let (outcome, ways) = &summary.rows.tally()[row];
        let (total, fractions) = (summary.rows.denominator(), self.fractions && !summary.is_rounded);
        let chance = |tail: Tail| {
            let (low, high) = tail.bounds(*outcome);
            match summary.ways_within(low, high) {
                (ways, in_doubt) if fractions && in_doubt.is_zero() => {
                    self.fraction(summary.rows.share(&ways))
                }
                _ => summary.chance(tail, *outcome).percent_to(4),
            }
        };
        let (size, whole) = summary.unit.value(*outcome).into_parts();
        let (part, whole) = (size * ways, whole * total);
        let weighted = match Magnitude::ratio(&(&part).unsigned_abs(), &whole) {
            _ if summary.is_rounded
                && matches!(summary.chance(Tail::Exactly, *outcome), Chance::Under(_)) =>
            {
                NO_FIGURE.to_owned()
            }
            _ if fractions => self.fraction(Fraction::from_parts(part, whole)),
            Some(size) => format!("{}{}", if *outcome < 0 { "-" } else { "" }, format::significant(size, 4)),
            None => "0".to_owned(),
        };
        Row {
            outcome: *outcome,
            ways: if summary.is_rounded { NO_FIGURE.to_owned() } else { format::ways(ways, self.in_full) },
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
