//! The results of a program that do not fit on the calculator's one chart: sweeps, named outcomes and tuples.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::figures::names;
use super::method::marked;
use super::names::{self, Named};
use super::tuples;
use crate::chart::{Axis, Bar, Cell, Figure, HeatMap, Ink, Layer, Picture, Plot, Readout, Scale, Stop};
use crate::eval::{OutcomeScale, Output, Part, Particulars, Planned, Roll, Solver, step_label};
use crate::notation::{Dialect, Source, excerpt};
use crate::prob::{Chance, Infinite, Meter, Summary, Tail};
use crate::report::export::OUT_OF_DATE;
use crate::report::prose::literal;
use crate::report::{Block, Heading, Reported, Sheet};

/// What is drawn of one result.
struct Datum {
    sweep: Vec<(String, i64)>,
    /// The chance of a yes, or else the mean.
    value: f64,
    text: String,
    is_chance: bool,
    names: Vec<(String, Chance)>,
    is_rounded: bool,
}

/// A line of the text, with one datum for each step of its sweep, or just one if it has no sweep.
struct ChartedLine {
    label: String,
    data: Vec<Datum>,
    is_stale: bool,
    series: usize,
    /// The charts of a line that is one tuple.
    of_tuple: Vec<Block>,
}

/// Results to chart that come from one text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Charted {
    pub text: String,
    /// Their positions among the outputs of the text. Of a sweep, one step stands for all.
    pub outputs: Vec<usize>,
    /// Whether their lines now have mistakes, so that the text is an earlier one.
    pub is_stale: bool,
    /// The series of each of the outputs.
    pub series: Vec<usize>,
    /// The decimal places of the figures in tables, if the visitor has chosen any.
    pub places: Option<usize>,
}

impl Datum {
    fn new(
        sweep: &[(String, i64)],
        roll: &Roll,
        result: &Summary,
        is_chance: bool,
        places: Option<usize>,
    ) -> Self {
        let mean = result.moments.mean.to_f64().value();
        Self {
            sweep: sweep.to_vec(),
            value: if result.infinite == Infinite::Mean { 0.0 } else { mean },
            text: match places {
                _ if is_chance => result.chance(Tail::AtLeast, 1).in_column(places),
                Some(places) if result.infinite != Infinite::Mean => format!("{mean:.places$}"),
                _ => result.decimal_mean(),
            },
            is_chance,
            names: if sweep.is_empty() || !roll.names.is_empty() { names(result, roll) } else { Vec::new() },
            is_rounded: result.is_rounded,
        }
    }

    /// One step of a sweep of tuples gives a datum for each part that has a mean.
    fn of_parts(
        sweep: &[(String, i64)],
        roll: &Roll,
        particulars: &Particulars,
        places: Option<usize>,
    ) -> Vec<(String, Self)> {
        let datum = |part: &Part| {
            let (summary, is_chance) =
                (particulars.summary_of(part), matches!(part.scale, OutcomeScale::YesNo));
            summary
                .labels
                .is_empty()
                .then(|| (part.label.clone(), Self::new(sweep, roll, &summary, is_chance, places)))
        };
        particulars.parts.iter().filter_map(datum).collect()
    }

    fn title(&self) -> String {
        step_label(&self.sweep)
    }

    fn quantity(&self) -> &'static str {
        if self.is_chance { "chance" } else { "mean" }
    }
}

/// The charts and tables of a whole text.
pub(in crate::report) fn blocks(source: &str, solver: &mut Solver, meter: &Meter) -> Reported<Vec<Block>> {
    Ok(arranged(lines(source, None, solver, meter)?, None))
}

/// The charts and tables of the results on screen, which may come from several texts.
pub(in crate::report) fn blocks_of(
    all: &[Charted],
    solver: &mut Solver,
    meter: &Meter,
) -> Reported<Vec<Block>> {
    let lines = all.iter().map(|charted| lines(&charted.text, Some(charted), solver, meter));
    Ok(arranged(
        lines.collect::<Reported<Vec<_>>>()?.into_iter().flatten().collect(),
        all.first().and_then(|first| first.places),
    ))
}

/// The lines of a text that are `wanted`, or else all. Those with a mistake are left out, since the calculator reports
/// them.
fn lines(
    text: &str,
    wanted: Option<&Charted>,
    solver: &mut Solver,
    meter: &Meter,
) -> Reported<Vec<ChartedLine>> {
    let Planned { program, outputs } =
        &*solver.plan(&Source { chosen: Some(Dialect::Dicewright), ..text.into() }, meter)?;
    let (is_stale, places) = wanted.map_or((false, None), |wanted| (wanted.is_stale, wanted.places));
    let line = |(position, steps): (usize, &[Output])| {
        let is_step = |(place, _): &(&usize, _)| {
            outputs.get(**place).is_some_and(|output| output.line == steps[0].line)
        };
        let series = wanted.map_or(Some(position), |wanted| {
            Some(*wanted.outputs.iter().zip(&wanted.series).find(is_step)?.1)
        })?;
        let label =
            excerpt(&program.lines[steps[0].line].label, 48) + if is_stale { OUT_OF_DATE } else { "" };
        let lines = charted(&label, steps, places, solver, meter)?;
        Some(lines.into_iter().map(move |line| ChartedLine { is_stale, series, ..line }))
    };
    Ok(outputs.chunk_by(|a, b| a.line == b.line).enumerate().filter_map(line).flatten().collect())
}

/// The steps of one line, if it has charts here. A sweep of tuples is drawn as a line for each part.
fn charted(
    label: &str,
    steps: &[Output],
    places: Option<usize>,
    solver: &mut Solver,
    meter: &Meter,
) -> Option<Vec<ChartedLine>> {
    let mut lines: IndexMap<String, ChartedLine> = IndexMap::new();
    for Output { sweep, roll, .. } in steps {
        let roll = roll.as_ref().ok()?;
        let may_be_listed = !roll.names.is_empty() || roll.is_tuple() || roll.may_have_fractions();
        let (summary, particulars) =
            (!sweep.is_empty() || may_be_listed).then(|| solver.solution(roll, meter).ok())??;
        let mut of_tuple = Vec::new();
        let data = match (sweep.is_empty(), roll.is_tuple()) {
            (true, _) if summary.labels.is_empty() => return None,
            (false, true) => Datum::of_parts(sweep, roll, &particulars, places),
            (_, is_tuple) => {
                if is_tuple {
                    of_tuple = tuples::blocks(&marked(label, summary.is_rounded), &summary, &particulars);
                }
                vec![(String::new(), Datum::new(sweep, roll, &summary, roll.is_yes_no, places))]
            }
        };
        for (part, datum) in data {
            let label = if part.is_empty() { label.to_owned() } else { format!("{label}: {part}") };
            let new = || ChartedLine {
                label,
                data: Vec::new(),
                is_stale: false,
                series: 0,
                of_tuple: std::mem::take(&mut of_tuple),
            };
            lines.entry(part).or_insert_with(new).data.push(datum);
        }
    }
    let with_mark = |line: ChartedLine| ChartedLine {
        label: marked(&line.label, line.data.iter().any(|datum| datum.is_rounded)),
        ..line
    };
    Some(lines.into_values().map(with_mark).collect())
}

/// Sweeps over the same name share a chart, and come first. So do results with the same named outcomes, which come next.
fn arranged(lines: Vec<ChartedLine>, places: Option<usize>) -> Vec<Block> {
    let dimmed =
        |is_stale: bool| move |block| if is_stale { Block::Outdated(Box::new(block)) } else { block };
    let mut blocks = Vec::new();
    let mut curves: Vec<Vec<ChartedLine>> = Vec::new();
    let mut named: Vec<Vec<Named>> = Vec::new();
    for line in lines {
        let (first, dim) = (&line.data[0], dimmed(line.is_stale));
        let shares_chart = |group: &&mut Vec<ChartedLine>| {
            (&group[0].data[0].sweep[0].0, group[0].data[0].is_chance) == (&first.sweep[0].0, first.is_chance)
        };
        match (first.sweep.len(), first.names.is_empty()) {
            (0, _) if !line.of_tuple.is_empty() => blocks.extend(line.of_tuple.into_iter().map(dim)),
            (0, _) => {
                let own = Named {
                    chances: first.names.clone(),
                    label: line.label,
                    series: line.series,
                    is_stale: line.is_stale,
                };
                match named
                    .iter_mut()
                    .find(|group| group.iter().all(|other| other.covers(&own) || own.covers(other)))
                {
                    Some(group) => group.push(own),
                    None => named.push(vec![own]),
                }
            }
            (1, true) => match curves.iter_mut().find(shares_chart) {
                Some(group) => group.push(line),
                None => curves.push(vec![line]),
            },
            (1, false) => blocks.extend(stacked_bars(&line, places).map(dim)),
            (2, true) => blocks.extend(heat_map(&line).map(dim)),
            _ => blocks.extend(
                [Block::Text(format!("**{}**", literal(&line.label))), listing(&line, places)].map(dim),
            ),
        }
    }
    let shared =
        |group: &Vec<ChartedLine>| curves_of(group).map(dimmed(group.iter().all(|line| line.is_stale)));
    let of_names = |group: &Vec<Named>| {
        names::blocks(group, places).into_iter().map(dimmed(group.iter().all(|line| line.is_stale)))
    };
    curves.iter().flat_map(shared).chain(named.iter().flat_map(of_names)).chain(blocks).collect()
}

/// The different values of one loop, ascending.
fn values<'a>(data: impl Iterator<Item = &'a Datum>, level: usize) -> Vec<i64> {
    let mut values: Vec<_> = data.map(|datum| datum.sweep[level].1).collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn offset(value: i64, origin: i64) -> f64 {
    value.abs_diff(origin) as f64
}

fn curves_of(lines: &[ChartedLine]) -> [Block; 2] {
    let (all, first) = (|| lines.iter().flat_map(|line| &line.data), &lines[0].data[0]);
    let (xs, name) = (values(all(), 0), &first.sweep[0].0);
    let at = |line: &ChartedLine, x: i64| {
        line.data.iter().find(|datum| datum.sweep[0].1 == x).map(|datum| (datum.value, datum.text.clone()))
    };
    let layers = lines.iter().enumerate().flat_map(|(series, line)| {
        let points: Vec<_> = xs.iter().filter_map(|x| Some((offset(*x, xs[0]), at(line, *x)?.0))).collect();
        // A line that is out of date is drawn as its markers alone.
        let joined =
            (!line.is_stale).then(|| Layer::Line { points: points.clone(), ink: Ink::Series(series) });
        joined.into_iter().chain([Layer::Markers { points, ink: Ink::Series(series), all: line.is_stale }])
    });
    let stop = |x: &i64| {
        let lines = lines
            .iter()
            .enumerate()
            .filter_map(|(series, line)| Some(Figure::new(Some(series), &line.label, at(line, *x)?.1)));
        Stop {
            x: offset(*x, xs[0]),
            key: *x,
            readout: Readout { title: format!("{name} = {x}"), lines: lines.collect() },
        }
    };
    let (low, high) =
        all().fold((0.0f64, 0.0f64), |(low, high), datum| (low.min(datum.value), high.max(datum.value)));
    let span = offset(xs[xs.len() - 1], xs[0]);
    let plot = Plot {
        x: Axis::new(Scale::Whole { origin: xs[0] }, -0.02 * span - 0.2, 1.02 * span + 0.2).titled(name),
        y: Axis::new(if first.is_chance { Scale::Percent } else { Scale::Number }, 1.06 * low, 1.06 * high)
            .titled(first.quantity()),
        layers: layers.collect(),
        stops: xs.iter().map(stop).collect(),
    };
    let legend: Vec<_> =
        lines.iter().enumerate().map(|(series, line)| Heading::of_series(&line.label, series)).collect();
    let rows = xs.iter().map(|x| {
        (
            x.to_string().into(),
            lines.iter().map(|line| at(line, *x).map_or(String::new(), |(_, text)| text)).collect(),
        )
    });
    let (title, sheet) = (
        format!("The {} over {name}", first.quantity()),
        Sheet::new([name.into()].into_iter().chain(legend.clone()), rows),
    );
    [Block::chart(&title, plot, legend, None), Block::table(&format!("{title}, in figures"), sheet)]
}

fn heat_map(line: &ChartedLine) -> [Block; 2] {
    let (rows, columns, first) = (values(line.data.iter(), 0), values(line.data.iter(), 1), &line.data[0]);
    let (low, high) = line
        .data
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), datum| (low.min(datum.value), high.max(datum.value)));
    let cell = |row: i64, column: i64| {
        let datum = line.data.iter().find(|datum| (datum.sweep[0].1, datum.sweep[1].1) == (row, column));
        let heat = datum.filter(|_| high > low).map_or(0.0, |datum| (datum.value - low) / (high - low));
        Cell { key: 0, heat, text: datum.map_or(String::new(), |datum| datum.text.clone()), is_lit: false }
    };
    let labels = |values: &[i64]| values.iter().map(i64::to_string).collect();
    let cells = rows.iter().map(|row| columns.iter().map(|column| cell(*row, *column)).collect()).collect();
    let heat = HeatMap {
        row_title: first.sweep[0].0.clone(),
        column_title: first.sweep[1].0.clone(),
        rows: labels(&rows),
        columns: labels(&columns),
        cells,
    };
    let (title, height) = (
        format!("The {} over {} and {}: {}", first.quantity(), heat.row_title, heat.column_title, line.label),
        (40 + 40 * rows.len()).min(440) as u16,
    );
    [
        Block::Text(format!(
            "**{}**: the {}, deeper where it is higher.",
            literal(&line.label),
            first.quantity()
        )),
        Block::chart(title, Picture::Heat(heat), Vec::new(), Some(height)),
    ]
}

/// The first name is at the bottom. Each bar is drawn from the ground, behind those below it.
fn stacked_bars(line: &ChartedLine, places: Option<usize>) -> [Block; 3] {
    let first = &line.data[0];
    let stack = |(x, datum): (usize, &Datum)| {
        let top = |series: usize| datum.names[..=series].iter().map(|(_, chance)| chance.value()).sum();
        (0..datum.names.len())
            .rev()
            .map(|series| Bar { x: x as f64, y: top(series), ink: Ink::Series(series), is_faint: false })
            .collect::<Vec<_>>()
    };
    let stop = |(x, datum): (usize, &Datum)| {
        let lines = datum
            .names
            .iter()
            .enumerate()
            .map(|(series, (name, chance))| Figure::new(Some(series), name, chance.percent()));
        Stop {
            x: x as f64,
            key: datum.sweep[0].1,
            readout: Readout { title: datum.title(), lines: lines.collect() },
        }
    };
    let plot = Plot {
        x: Axis::new(
            Scale::Names(line.data.iter().map(|datum| datum.sweep[0].1.to_string()).collect()),
            -0.6,
            line.data.len() as f64 - 0.4,
        )
        .titled(&first.sweep[0].0),
        y: Axis::new(Scale::Percent, 0.0, 1.0),
        layers: vec![Layer::Bars {
            bars: line.data.iter().enumerate().flat_map(stack).collect(),
            width: 1.0,
        }],
        stops: line.data.iter().enumerate().map(stop).collect(),
    };
    let legend =
        first.names.iter().enumerate().map(|(series, (name, _))| Heading::of_series(name, series)).collect();
    [
        Block::Text(format!("**{}**, stacked from the first outcome up.", literal(&line.label))),
        Block::chart(format!("Outcomes over {}: {}", first.sweep[0].0, line.label), plot, legend, None),
        listing(line, places),
    ]
}

fn listing(line: &ChartedLine, places: Option<usize>) -> Block {
    let first = &line.data[0];
    let cells = |datum: &Datum| {
        if datum.names.is_empty() {
            vec![datum.text.clone()]
        } else {
            datum.names.iter().map(|(_, chance)| chance.in_column(places)).collect()
        }
    };
    let columns = first
        .names
        .iter()
        .map(|(name, _)| name.as_str())
        .chain(first.names.is_empty().then_some(first.quantity()));
    let step = format!("Step{}", if line.is_stale { OUT_OF_DATE } else { "" });
    Block::table(
        "Every step of the sweep",
        Sheet::new(
            [step.as_str()].into_iter().chain(columns),
            line.data.iter().map(|datum| (datum.title().into(), cells(datum))),
        ),
    )
}
