//! The chart of one or more distributions, with its bell curve and its marked target.

use super::pen::Point;
use super::{Axis, Bar, Cell, Figure, HeatMap, Ink, Layer, MOST_FIGURES, Plot, Readout, Scale, Stop};
use crate::prob::normal::Normal;
use crate::prob::{Chance, Curve, Grid, Tail, Unit, format};

/// With more bars than this, side by side, lines are easier to read.
const MOST_GROUPED_BARS: f64 = 44.0;
const MOST_SERIES_IN_A_GROUP: usize = 3;
const BELL_POINTS: usize = 96;

#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    pub label: &'a str,
    pub curve: &'a Curve,
    /// This picks the colour and the marker of the series.
    pub index: usize,
}

#[derive(Clone, Debug, Default)]
pub struct OddsChart<'a> {
    pub series: Vec<Series<'a>>,
    /// Whether the curves give the chance of exactly, at least or at most each outcome.
    pub tail: Tail,
    pub log_scale: bool,
    /// The series to lay a bell curve and its bands over.
    pub bell: Option<Series<'a>>,
    /// Outcomes that miss this target are drawn pale.
    pub target: Option<(Tail, i64)>,
    /// Whether 0 and 1 are "no" and "yes".
    pub is_yes_no: bool,
}

impl<'a> OddsChart<'a> {
    pub fn plot(&self) -> Plot {
        self.plot_within(self)
    }

    /// A plot of each series alone, all on the same axes.
    pub fn plots_apart(&self) -> Vec<Plot> {
        let alone = |series: &Series<'a>| {
            Self { series: vec![*series], bell: None, ..self.clone() }.plot_within(self)
        };
        self.series.iter().map(alone).collect()
    }

    /// Its plot, on axes that have room for all of another chart.
    fn plot_within(&self, whole: &Self) -> Plot {
        let (outcomes, unit) = (whole.outcomes(), self.unit());
        let origin =
            if self.is_yes_no || unit == Unit::Fine { 0 } else { outcomes.first().copied().unwrap_or(0) };
        let place = |outcome: i64| self.length(i128::from(outcome) - i128::from(origin));
        let (left, right) = outcomes
            .first()
            .zip(outcomes.last())
            .map_or((0.0, 0.0), |(first, last)| (place(*first), place(*last)));
        let span = right - left;
        let margin = whole.slot(&outcomes, span).max(span / 100.0) * 0.6;
        let outcomes = self.outcomes();
        let own_span =
            outcomes.first().zip(outcomes.last()).map_or(0.0, |(first, last)| place(*last) - place(*first));
        let slot = self.slot(&outcomes, own_span);
        let x = match unit {
            _ if self.is_yes_no => {
                Axis::new(Scale::Names(vec!["no".to_owned(), "yes".to_owned()]), -0.6, 1.6)
            }
            Unit::Whole => Axis::new(Scale::Whole { origin }, left - margin, right + margin),
            Unit::Fine => Axis::new(Scale::Number, left - margin, right + margin),
        };

        let bell = self.bell.filter(|series| series.curve.normal.sigma > 0.0).map(|series| {
            let Curve { normal, stride, points, .. } = series.curve;
            (Normal { mean: normal.mean + place(points[0].0), ..*normal }, self.length((*stride).into()))
        });
        let bell_line = bell.map_or_else(Vec::new, |(normal, stride)| self.bell_line(normal, stride, &x));
        let y = whole.y_axis(&bell_line);

        let mut layers = bell.map_or_else(Vec::new, |(normal, _)| bands(normal, &y));
        let groups = self.series.len();
        if groups == 1
            || (groups <= MOST_SERIES_IN_A_GROUP && (span / slot + 1.0) * groups as f64 <= MOST_GROUPED_BARS)
        {
            layers.extend((0..groups).flat_map(|position| self.bars(position, &outcomes, slot, &place)));
        } else {
            let ends: Vec<_> = outcomes.first().into_iter().chain(outcomes.last()).copied().collect();
            layers.extend(self.series.iter().flat_map(|series| self.line(series, &ends, &place)));
            layers.extend(self.target.map(|(tail, target)| Layer::Rule {
                x: place(target),
                label: unit.phrase(tail, target),
                ink: Ink::Text,
            }));
        }
        layers.push(Layer::Line {
            points: bell_line.into_iter().filter(|(_, height)| *height >= y.low()).collect(),
            ink: Ink::Text,
        });
        let stops = outcomes.iter().map(|&outcome| Stop {
            x: place(outcome),
            key: outcome,
            readout: self.readout(outcome, slot),
        });
        Plot { x, y, layers, stops: stops.collect() }
    }

    fn unit(&self) -> Unit {
        self.series.first().map_or(Unit::Whole, |series| series.curve.unit)
    }

    /// Converts a difference between two outcomes to a distance along the axis.
    fn length(&self, outcomes: i128) -> f64 {
        outcomes as f64 / self.unit().steps() as f64
    }

    fn outcomes(&self) -> Vec<i64> {
        let points = self.series.iter().flat_map(|series| &series.curve.points);
        let mut outcomes: Vec<_> = points.map(|(outcome, _)| *outcome).collect();
        outcomes.sort_unstable();
        outcomes.dedup();
        outcomes
    }

    /// The room for each outcome along the axis.
    fn slot(&self, outcomes: &[i64], span: f64) -> f64 {
        let thinned = self
            .series
            .iter()
            .filter(|series| series.curve.is_thinned)
            .map(|series| series.curve.points.len())
            .max();
        let nearest = outcomes
            .windows(2)
            .map(|pair| pair[1].abs_diff(pair[0]))
            .min()
            .map_or(1.0, |gap| self.length(gap.into()));
        thinned.map_or(nearest, |points| span / points as f64 * 1.5)
    }

    fn height(&self, chance: Chance) -> Option<f64> {
        if self.log_scale { chance.log10() } else { Some(chance.value()) }
    }

    fn y_axis(&self, bell: &[Point]) -> Axis {
        let heights = self
            .series
            .iter()
            .flat_map(|series| &series.curve.points)
            .filter_map(|(_, chance)| self.height(*chance));
        let with_bell = heights.clone().chain(bell.iter().map(|(_, height)| *height));
        if !self.log_scale {
            return Axis::chances(with_bell);
        }
        let (low, high) = (heights.fold(0.0, f64::min), with_bell.fold(f64::MIN, f64::max).min(0.0).ceil());
        Axis::new(Scale::LogPercent, (low - 0.2 - (high - low) * 0.02).floor(), high + (high - low) * 0.03)
    }

    /// The points of a curve, and any that it implies at some more outcomes: 2d6 is certain to be at least 1.
    fn points_with(&self, curve: &Curve, more: &[i64]) -> Vec<(i64, Chance)> {
        let implied = more.iter().filter_map(|outcome| self.point_for(curve, *outcome, 0.0));
        let mut points: Vec<_> = curve.points.iter().copied().chain(implied).collect();
        points.sort_by_key(|(outcome, _)| *outcome);
        points.dedup_by_key(|(outcome, _)| *outcome);
        points
    }

    fn bars(&self, position: usize, outcomes: &[i64], slot: f64, place: &impl Fn(i64) -> f64) -> Vec<Layer> {
        let (series, groups) = (&self.series[position], self.series.len() as f64);
        let (ink, width) =
            (Ink::Series(series.index), if groups > 1.0 { slot * 0.88 / groups } else { slot });
        let offset = (position as f64 - (groups - 1.0) / 2.0) * width;
        let bar = |&(outcome, chance): &(i64, Chance)| {
            let is_faint = self.target.is_some_and(|(tail, target)| !tail.holds(outcome, target));
            Some(Bar { x: place(outcome) + offset, y: self.height(chance)?, ink, is_faint })
        };
        let bars: Vec<_> = self.points_with(series.curve, outcomes).iter().filter_map(bar).collect();
        let tops = (groups > 1.0).then(|| Layer::Markers {
            points: bars.iter().map(|bar| (bar.x, bar.y)).collect(),
            ink,
            all: true,
        });
        [Layer::Bars { bars, width }].into_iter().chain(tops).collect()
    }

    fn line(&self, series: &Series, ends: &[i64], place: &impl Fn(i64) -> f64) -> [Layer; 2] {
        let (curve, ink) = (series.curve, Ink::Series(series.index));
        let marks: Vec<_> = self
            .points_with(curve, ends)
            .iter()
            .filter_map(|(outcome, chance)| Some((place(*outcome), self.height(*chance)?)))
            .collect();
        let stride = self.length(curve.stride.into());
        let mut points: Vec<Point> = Vec::new();
        for &(x, y) in &marks {
            // Across a gap of outcomes that cannot come up, the line drops to the floor or stays level with the tail.
            if let Some(&(x_before, y_before)) =
                points.last().filter(|(before, _)| !curve.is_thinned && x - before > 1.5 * stride)
            {
                let level = match self.tail {
                    Tail::Exactly => f64::MIN,
                    Tail::AtLeast => y,
                    Tail::AtMost => y_before,
                };
                points.extend([(x_before + stride, level), (x - stride, level)]);
            }
            points.push((x, y));
        }
        [Layer::Line { points, ink }, Layer::Markers { points: marks, ink, all: false }]
    }

    /// Traces the bell curve. Each outcome stands for the strip from half a stride below it to half a stride above.
    fn bell_line(&self, normal: Normal, stride: f64, x: &Axis) -> Vec<Point> {
        let point = |step: usize| {
            let x = x.low() + (x.high() - x.low()) * step as f64 / BELL_POINTS as f64;
            let log = match self.tail {
                Tail::Exactly => (normal.log10_density(x) + stride.log10()).min(0.0),
                Tail::AtLeast => normal.above(x - stride / 2.0).log10(),
                Tail::AtMost => normal.below(x + stride / 2.0).log10(),
            };
            (x, if self.log_scale { log } else { 10f64.powf(log) })
        };
        (0..=BELL_POINTS).map(point).collect()
    }

    /// Finds the chance to read out for an outcome. A thinned curve may lack that outcome, so this also says which it
    /// used.
    fn point_for(&self, curve: &Curve, outcome: i64, slot: f64) -> Option<(i64, Chance)> {
        let after = curve.points.partition_point(|(other, _)| *other < outcome);
        let near = &curve.points[after.saturating_sub(1)..(after + 1).min(curve.points.len())];
        let nearest = *near.iter().min_by_key(|(other, _)| other.abs_diff(outcome))?;
        match (near, self.tail) {
            _ if nearest.0 == outcome => Some(nearest),
            _ if curve.is_thinned => {
                (self.length(nearest.0.abs_diff(outcome).into()) <= slot).then_some(nearest)
            }
            // An outcome that cannot come up has the tail of its neighbour.
            ([_, (_, chance)], Tail::AtLeast) | ([(_, chance), _], Tail::AtMost) => Some((outcome, *chance)),
            ([(_, Chance::Always)], Tail::AtLeast | Tail::AtMost) if self.tail.holds(nearest.0, outcome) => {
                Some((outcome, Chance::Always))
            }
            _ => None,
        }
    }

    fn readout(&self, outcome: i64, slot: f64) -> Readout {
        let line = |series: &Series| {
            let (at, chance) = self.point_for(series.curve, outcome, slot)?;
            let figure = match self.series.len() {
                1 => Figure::of_chance(Some(series.index), chance),
                _ => Figure::new(Some(series.index), series.label, chance.percent()),
            };
            Some(if at == outcome {
                figure
            } else {
                Figure { remark: format!(" at {}", self.unit().text(at)), ..figure }
            })
        };
        let title = match (self.is_yes_no, self.tail) {
            (true, Tail::Exactly) => self.unit().text_or_verdict(outcome, true),
            _ => self.unit().phrase(self.tail, outcome),
        };
        Readout { title, lines: self.series.iter().filter_map(line).take(MOST_FIGURES).collect() }
    }
}

/// Makes shading that deepens toward the mean, with a rule at each standard deviation.
pub fn bands(normal: Normal, y: &Axis) -> Vec<Layer> {
    let rule = |sigmas: f64, label: String| Layer::Rule {
        x: normal.mean + sigmas * normal.sigma,
        label,
        ink: Ink::Muted,
    };
    let mut layers = vec![rule(0.0, "mean".to_owned())];
    for sigmas in [1.0, 2.0, 3.0] {
        let (left, right) = (normal.mean - sigmas * normal.sigma, normal.mean + sigmas * normal.sigma);
        let outline = vec![(left, y.low()), (left, y.high()), (right, y.high()), (right, y.low())];
        layers.extend([
            Layer::Shade { outline, ink: Ink::Muted },
            rule(-sigmas, format!("−{sigmas}σ")),
            rule(sigmas, format!("+{sigmas}σ")),
        ]);
    }
    layers
}

/// Shows every combination of two dice, shaded by its result, and picks out those that pass `is_lit`.
pub fn combinations(grid: &Grid, is_yes_no: bool, is_lit: impl Fn(i64) -> bool) -> HeatMap {
    let results = || grid.results.iter().flatten().copied();
    let (low, high) = (results().min().unwrap_or(0), results().max().unwrap_or(0));
    let cell = |result: &i64| Cell {
        key: *result,
        heat: result.abs_diff(low) as f64 / high.abs_diff(low).max(1) as f64,
        text: grid.unit.text_or_verdict(*result, is_yes_no),
        is_lit: is_lit(*result),
    };
    let labels = |faces: &[i64]| faces.iter().map(|face| format::outcome(*face)).collect();
    HeatMap {
        row_title: "first die".to_owned(),
        column_title: "second die".to_owned(),
        rows: labels(&grid.first),
        columns: labels(&grid.second),
        cells: grid.results.iter().map(|row| row.iter().map(cell).collect()).collect(),
    }
}
