//! Is a die fair?

use super::{confidence_menu, percent, players};
use crate::chart::odds::{OddsChart, Series};
use crate::chart::{Figure, Ink, Layer, Plot};
use crate::games::audit::{ChiSquare, LEAST_EXPECTED, oddest_face};
use crate::link::params::audit::{FACES, PLAYERS, SIDES};
use crate::logs::{MAX_LOG_BYTES, is_made, usual_sides};
use crate::prob::format::{self, counted, grouped};
use crate::prob::{Chance, Curve, parse};
use crate::report::{Block, Control, Form, Input, Keys, Panel, Report, Sheet};

pub(super) fn read_counts(text: &str) -> Option<Vec<u64>> {
    let words = text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty());
    let counts: Vec<_> = words
        .take(101)
        .map(|word| u64::try_from(parse::whole(word)?).ok().filter(|count| *count <= MAX_LOG_BYTES))
        .collect::<Option<_>>()?;
    (counts.len() <= 100 && counts.iter().any(|count| *count > 0)).then_some(counts)
}

pub(super) fn write_counts(counts: &[u64]) -> String {
    counts.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

/// The share of the rolls that each face had.
pub(super) fn share_curve(counts: &[u64]) -> Curve {
    let rolls = counts.iter().sum::<u64>();
    let points: Vec<_> =
        (1..).zip(counts).map(|(face, count)| (face, Chance::of(&(*count).into(), &rolls.into()))).collect();
    Curve::of_chances(&points, points.len())
}

/// Gives a plot of those shares a line at a fair die's, and the counts to show where it is pointed at.
pub(super) fn with_fair_line(mut plot: Plot, counts: &[u64], series: usize) -> Plot {
    let fair = 1.0 / counts.len() as f64;
    plot.layers.push(Layer::Line {
        points: [plot.x.low(), plot.x.high()].map(|x| (x, fair)).into(),
        ink: Ink::Text,
    });
    for (stop, count) in plot.stops.iter_mut().zip(counts) {
        stop.readout.lines = vec![Figure::new(Some(series), "times rolled", grouped(count))];
    }
    plot
}

/// Pads the counts with zeros, since the highest faces of the die may not have come up.
pub fn padded(mut counts: Vec<u64>, sides: Option<usize>) -> Vec<u64> {
    counts.resize(sides.unwrap_or_else(|| usual_sides(counts.len())), 0);
    counts
}

/// What the page's field for the sides must hold for these counts to be taken for a die of so many sides.
pub fn stated_sides(faces: &str, sides: usize) -> String {
    let inferred = read_counts(faces).map(|counts| padded(counts, None).len());
    if inferred == Some(sides) { String::new() } else { sides.to_string() }
}

pub(super) fn report(form: &Form, confidence: f64) -> Report {
    let counts = read_counts(form.text(FACES)).unwrap_or_else(|| {
        form.reject(FACES, "List how often each face came up, from the lowest, like 9 12 8 11 10 10. A die can have up to 100 faces.");
        vec![1, 1]
    });
    let sides = form.optional_whole(SIDES, (counts.len() as i64).max(2)..=100);
    let is_inferred = sides.is_none();
    let counts = padded(counts, sides.map(|sides| sides as usize));
    let (rolls, sides, test) =
        (counts.iter().sum::<u64>(), counts.len() as u64, ChiSquare::of_faces(&counts));
    let (p, seen) = (test.upper_tail(), format!("{} of a d{sides}", counted(rolls, "roll", "rolls")));
    let evidence = format!(
        "That is evidence against the die at {} confidence, though not proof. Check its number of sides, and that no modifier or other die was added.",
        percent(confidence)
    );
    let (face, face_chance) = oddest_face(&counts);
    let (lead, caution) = if rolls < LEAST_EXPECTED * sides {
        (
            format!("{seen} are **too few to judge**: the test needs at least {}.", LEAST_EXPECTED * sides),
            "Until then, its figures are only rough.".to_owned(),
        )
    } else if p.value() < 1.0 - confidence {
        (
            format!(
                "{seen} are **too uneven** for a fair die, which gives counts this uneven with a chance of {}.",
                p.percent()
            ),
            evidence,
        )
    } else if face_chance.value() * (sides as f64) < (1.0 - confidence) / 4.0 {
        let times = match counts[face] {
            0 => "never came up".to_owned(),
            count => format!("came up {}", counted(count, "time", "times")),
        };
        let lead = format!(
            "In {seen}, **{} {times}**, where about {} are expected. A fair die has a face so far out with a chance of at most {}.",
            face + 1,
            format::float(rolls as f64 / sides as f64, 2),
            percent(face_chance.value() * sides as f64)
        );
        (lead, evidence)
    } else {
        let caution = if is_made(sides as usize) || sides < 6 {
            "That is no evidence of bias, and no proof of fairness either: a slight lean takes thousands of rolls to show.".to_owned()
        } else {
            format!(
                "**A d{sides} is an unusual die.** If yours has another number of sides, set it, since the verdict depends on that."
            )
        };
        (
            format!(
                "{seen} are **unremarkable**: a fair die gives counts this uneven {} of the time.",
                p.percent()
            ),
            caution,
        )
    };

    let curve = share_curve(&counts);
    let chart =
        OddsChart { series: vec![Series { label: "", curve: &curve, index: 0 }], ..OddsChart::default() };
    let plot = with_fair_line(chart.plot(), &counts, 0);
    let expected = format::float(rolls as f64 / sides as f64, 4);
    let rows = (1..)
        .zip(&counts)
        .map(|(face, count): (u64, _)| (face.to_string().into(), vec![grouped(count), expected.clone()]));
    let method = format!(
        "Pearson’s χ² is {} with {} degrees of freedom. Its p-value comes from the χ² curve, which is an approximation. One face counts on its own if its exact chance, times the number of faces, is under {}.",
        format::float(test.statistic, 4),
        test.freedom,
        percent((1.0 - confidence) / 4.0)
    );
    let guess = if is_inferred {
        " The die was worked out from its highest face; set the sides if it is another."
    } else {
        ""
    };
    Report {
        inputs: vec![
            Block::Controls(vec![
                Control::new(FACES, "How often each face came up", Input::WideLine),
                Control::new(SIDES, "Sides", Input::Number(Keys::Digits, "automatic".to_owned())),
                confidence_menu(),
            ]),
            Block::Controls(vec![Control::button(
                "See an example with several players",
                &[(PLAYERS, players::EXAMPLE)],
            )]),
        ],
        answer: vec![
            Block::Lead(lead),
            Block::Text(caution),
            Block::chart("The share of each face", plot, Vec::new(), Some(240)),
            Block::Note(format!("The line is a fair die’s share.{guess}")),
            Block::calculator("Open a fair die in the calculator", format!("d{sides}")),
        ],
        panels: vec![Panel::open(
            "counts",
            "The counts",
            vec![
                Block::table("Counts of each face", Sheet::new(["Face", "Seen", "Expected"], rows)),
                Block::Note(method),
            ],
        )],
        errors: Vec::new(),
    }
}
