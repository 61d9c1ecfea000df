//! What rolling says of a result that is too costly to count. Every sentence, axis and heading here
//! says that it is an estimate, so that no export can pass for an exact answer.

use super::prose::literal;
use super::{Block, Heading, Sheet};
use crate::chart::{Axis, Bar, Figure, Ink, Layer, Plot, Readout, Scale, Stop};
use crate::eval::{Roll, Sample};
use crate::games::audit::clopper_pearson;
use crate::prob::format::{self, counted, outcome};
use crate::prob::normal::Normal;
use crate::prob::{Chance, Cumulative, Distribution, Moments, Tail, Unit};

const CONFIDENCE: f64 = 0.95;
const MOST_BINS: u64 = 40;

pub struct Estimate<'a> {
    pub label: &'a str,
    pub roll: &'a Roll,
    pub sample: &'a Sample,
    /// What the chart shows.
    pub view: Tail,
    pub target: Option<(Tail, i64)>,
}

/// The share of the rolls in a range of results.
struct Share {
    count: u64,
    value: f64,
    band: (f64, f64),
}

impl Share {
    fn of(rolled: &Cumulative, (low, high): (i64, i64)) -> Self {
        let [count, rolls] = [&rolled.ways_in(rolled.rows_within(low, high)), rolled.denominator()]
            .map(|count| u64::try_from(count).unwrap_or_default());
        Self { count, value: count as f64 / rolls as f64, band: clopper_pearson(count, rolls, CONFIDENCE) }
    }

    /// What was never rolled is not known to be impossible, so only its bound is given.
    fn figure(&self) -> String {
        match self.value {
            0.0 => format!("under {}", percent(self.band.1)),
            1.0 => format!("over {}", percent(self.band.0)),
            value => format!("≈ {}", percent(value)),
        }
    }

    fn band(&self) -> String {
        format!("{} to {}", percent(self.band.0), percent(self.band.1))
    }

    fn in_words(&self) -> String {
        format!("{} (95% band {})", self.figure(), self.band())
    }
}

fn percent(share: f64) -> String {
    Chance::from_float(share).percent()
}

impl Estimate<'_> {
    pub fn blocks(&self) -> Vec<Block> {
        let rolled = Cumulative::from(Distribution::from(self.sample.results.clone()));
        let rounding = if self.roll.may_have_fractions() { ", rounded down," } else { "" };
        let title = format!(
            "Estimate of {}{rounding} from {}",
            self.label,
            counted(self.sample.rolls, "roll", "rolls")
        );
        let (bins, is_named) = (self.bins(&rolled), self.is_named());
        let mut blocks = vec![Block::Text(format!("**{}**{}", literal(&title), self.headline(&rolled)))];
        blocks.extend(self.target.filter(|_| !is_named).map(|(tail, target)| {
            let share = Share::of(&rolled, tail.bounds(target));
            Block::Text(format!("Estimated chance of {}: **{}**.", tail.phrase(target), share.in_words()))
        }));
        let row = |bin: &(i64, i64)| {
            let share = Share::of(&rolled, *bin);
            (Heading::from(self.name(*bin)), vec![share.figure(), share.band(), format::grouped(share.count)])
        };
        blocks.extend([
            Block::chart(&title, self.plot(&rolled, &bins), vec![self.label.into()], None),
            Block::Note(
                "These are rolls, not exact odds. Each line shows the 95% confidence band of its bar."
                    .to_owned(),
            ),
            Block::table(
                &format!("{title}, in figures"),
                Sheet::new(["Outcome", "Estimated chance", "95% band", "Rolled"], bins.iter().map(row)),
            ),
        ]);
        blocks
    }

    fn is_named(&self) -> bool {
        self.roll.is_yes_no || !self.roll.names.is_empty()
    }

    fn headline(&self, rolled: &Cumulative) -> String {
        if self.roll.is_yes_no {
            return format!(": a chance of {}.", Share::of(rolled, (1, 1)).in_words());
        }
        if self.is_named() || self.sample.rolls < 2 {
            return ".".to_owned();
        }
        let (moments, rolls) = (Moments::of(rolled), self.sample.rolls as f64);
        let error = moments.standard_deviation() / (rolls - 1.0).sqrt();
        let margin = Normal::STANDARD.exceeded_by((1.0 - CONFIDENCE) / 2.0) * error;
        let mean = moments.mean.to_f64().value();
        let digits = ((mean.abs() / margin).max(1.0).log10() as usize).min(13) + 2;
        format!(
            ": mean ≈ {} ± {} at 95% confidence, standard deviation ≈ {}.",
            format::float(mean, digits),
            format::float(margin, 2),
            format::float(error * rolls.sqrt(), 3)
        )
    }

    /// Ranges of one round width that cover what was rolled.
    fn bins(&self, rolled: &Cumulative) -> Vec<(i64, i64)> {
        let (low, high) = match self.roll.names.len() {
            _ if self.roll.is_yes_no => (0, 1),
            0 => rolled.extremes().unwrap_or_default(),
            names => return (0..names as i64).map(|name| (name, name)).collect(),
        };
        let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|factor| factor * 10i128.pow(power)));
        let width = widths.find(|width| *width > i128::from(high.abs_diff(low) / MOST_BINS)).unwrap_or(1);
        let within = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        (i128::from(low).div_euclid(width)..=i128::from(high).div_euclid(width))
            .map(|bin| (within(bin * width), within((bin + 1) * width - 1)))
            .collect()
    }

    fn name(&self, (low, high): (i64, i64)) -> String {
        match self.roll.names.get(low as usize) {
            Some(name) => name.clone(),
            None if low == high => Unit::Whole.text_or_verdict(low, self.roll.is_yes_no),
            None => format!("{} to {}", outcome(low), outcome(high)),
        }
    }

    fn plot(&self, rolled: &Cumulative, bins: &[(i64, i64)]) -> Plot {
        let (origin, width) = (bins[0].0, bins[0].1.abs_diff(bins[0].0) as f64 + 1.0);
        let (mut bars, mut bands, mut stops, mut tops) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for &(low, high) in bins {
            let (range, title) = match self.view {
                Tail::AtLeast if !self.is_named() => (self.view.bounds(low), self.view.phrase(low)),
                Tail::AtMost if !self.is_named() => (self.view.bounds(high), self.view.phrase(high)),
                _ => ((low, high), self.name((low, high))),
            };
            let (share, x) = (Share::of(rolled, range), low.abs_diff(origin) as f64 + (width - 1.0) / 2.0);
            bars.push(Bar { x, y: share.value, ink: Ink::Muted, is_faint: true });
            bands.push(Layer::Line { points: vec![(x, share.band.0), (x, share.band.1)], ink: Ink::Text });
            let lines = vec![Figure::new(None, "estimated", share.in_words())];
            stops.push(Stop { x, key: low, readout: Readout { title, lines } });
            tops.push(share.band.1);
        }
        let scale = match self.is_named() {
            true => Scale::Names(bins.iter().map(|bin| self.name(*bin)).collect()),
            false => Scale::Whole { origin },
        };
        Plot {
            x: Axis::new(scale, -0.6 * width, (bins.len() as f64 + 0.1) * width - 0.5),
            y: Axis::chances(tops)
                .titled(format!("ESTIMATE from {}", counted(self.sample.rolls, "roll", "rolls"))),
            layers: [Layer::Bars { bars, width }].into_iter().chain(bands).collect(),
            stops,
        }
    }
}
