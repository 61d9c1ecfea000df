//! Counts the faces of a die, works out its sides, and leaves out stray values.

use std::ops::Range;

use super::{Counts, Snag};
use crate::games::audit::Law;
use crate::notation::excerpt;

pub(super) const MOST_FACES: usize = 100;

const USUAL_DICE: [usize; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];
const RARER_DICE: [usize; 7] = [7, 14, 16, 24, 30, 50, 60];

/// A die is ruled out if it would give such rolls less often than this.
const UNLIKELY: f64 = 0.005;

/// Past this many, stray values are only counted.
const MOST_STRAYS_NAMED: usize = 10;

/// Whether dice with so many sides are to be had.
pub fn is_made(sides: usize) -> bool {
    USUAL_DICE.contains(&sides) || RARER_DICE.contains(&sides)
}

/// The smallest die in common use that has so many faces.
pub fn usual_sides(faces: usize) -> usize {
    USUAL_DICE.into_iter().find(|sides| *sides >= faces).unwrap_or(faces)
}

/// The die that most likely gave so many rolls, of which `highest` was the highest.
fn likeliest_sides(highest: usize, rolls: u64) -> usize {
    let could_be =
        |sides: &usize| *sides >= highest && (highest as f64 / *sides as f64).powf(rolls as f64) > UNLIKELY;
    // A usual die whose top faces never come is what people test for, and is likelier than a d18 or a d19.
    let lacks_top = Some(usual_sides(highest)).filter(|sides| *sides <= highest + (sides / 10).max(1));
    USUAL_DICE.into_iter().chain(RARER_DICE).find(could_be).or(lacks_top).unwrap_or(highest)
}

/// A number that some die could show.
pub(super) fn number(text: &str) -> Option<usize> {
    text.parse().ok().filter(|face| *face <= MOST_FACES)
}

/// The rolls of one die.
#[derive(Default)]
pub(super) struct Faces {
    /// How often each face has come up, from 0, and the first line that had it.
    seen: Vec<(u64, u64)>,
    /// The first few values that are no face of any die, with their lines.
    odd: Vec<(String, u64)>,
    odd_count: u64,
}

impl Faces {
    pub fn add(&mut self, text: &str, times: u64, line: u64) {
        match number(text) {
            Some(face) => {
                self.seen.resize(self.seen.len().max(face + 1), (0, 0));
                let (count, first_line) = &mut self.seen[face];
                *first_line = if *count == 0 { line } else { *first_line };
                *count += times;
            }
            None if times > 0 => {
                self.odd_count += times;
                if self.odd.len() < MOST_STRAYS_NAMED {
                    self.odd.push((excerpt(text, 30), line));
                }
            }
            None => {}
        }
    }

    pub fn rolls(&self) -> u64 {
        self.above(0) + self.count(0)
    }

    /// The numbers on a die of so many sides, which start from 0 if it has shown that and never its highest.
    pub fn numbers_on(&self, sides: usize) -> Range<usize> {
        if self.count(0) > 0 && self.count(sides) == 0 { 0..sides } else { 1..sides + 1 }
    }

    fn count(&self, face: usize) -> u64 {
        self.seen.get(face).map_or(0, |(count, _)| *count)
    }

    fn above(&self, face: usize) -> u64 {
        self.seen.iter().skip(face + 1).map(|(count, _)| count).sum()
    }

    /// The highest face that came up, out of those up to `limit`.
    fn highest(&self, limit: usize) -> usize {
        (0..=limit).rfind(|face| self.count(*face) > 0).unwrap_or(0)
    }

    /// Whether so many values are few enough to be slips.
    fn are_few(&self, values: u64) -> bool {
        values <= 1 + self.rolls() / 50
    }

    /// Whether the rolls lack a 1, and either crowd the middle as sums do or span a die that has been moved up. `named`
    /// is the die that the log speaks of.
    pub fn look_like_totals(&self, named: Option<usize>) -> bool {
        let (rolls, highest) = (self.rolls(), self.highest(MOST_FACES));
        let Some(lowest) = (0..=highest).find(|face| self.count(*face) > 0).filter(|lowest| *lowest > 1)
        else {
            return false;
        };
        if named.is_some_and(|sides| highest <= sides) {
            return false;
        }
        let (faces, quarter) = (highest - lowest + 1, (highest - lowest + 1) / 4);
        let middle = self.above(lowest + quarter - 1) - self.above(highest - quarter);
        let even = Law::of_independent(&[((faces - 2 * quarter) as f64 / highest as f64, rolls)]);
        let is_crowded = even.at_least(middle).value() < UNLIKELY;
        let lacks_lowest = (faces as f64 / highest as f64).powf(rolls as f64) < UNLIKELY;
        faces >= 4 && (is_crowded || (lacks_lowest && (lowest > 2 || USUAL_DICE.contains(&faces))))
    }

    /// The smallest die that explains all the rolls but a few, which a larger die would have given many more of.
    fn sides_without_strays(&self) -> usize {
        let (rolls, highest) = (self.rolls(), self.highest(MOST_FACES));
        let whole = likeliest_sides(highest, rolls);
        let explains = |sides: &usize| {
            let strays = self.above(*sides);
            let is_rare = || {
                let law = Law::of_independent(&[(1.0 - *sides as f64 / whole as f64, rolls)]);
                law.at_least(strays + 1).complement().value() < UNLIKELY
            };
            self.are_few(strays)
                && likeliest_sides(self.highest(*sides), rolls - strays) == *sides
                && ((strays == 1
                    && rolls >= 10
                    && USUAL_DICE.contains(sides)
                    && !USUAL_DICE.contains(&whole))
                    || is_rare())
        };
        (4..highest).find(explains).unwrap_or(whole)
    }

    /// Gives the counts from the lowest face to the highest that came up, and the numbers on the die. `asked` is what its owner
    /// says that those are, and `named` what the log says.
    pub fn finish(
        self,
        asked: Option<usize>,
        named: Option<usize>,
        (counted, skipped): (&mut Counts, &mut Counts),
    ) -> Result<(Vec<u64>, Range<usize>), Snag> {
        let no_face = |text: &str, line: u64, die: String| {
            Snag::Unreadable(format!("Line {line} has “{text}”, which is not a face of {die}."))
        };
        if let Some((text, line)) =
            self.odd.first().filter(|_| !self.are_few(self.odd_count) || self.rolls() < 5)
        {
            return Err(no_face(text, *line, format!("a die with up to {MOST_FACES} sides")));
        }
        if self.rolls() == 0 {
            return Err(Snag::Unreadable("Every result in this text was skipped.".to_owned()));
        }
        if let Some(sides) = asked.filter(|sides| !self.are_few(self.above(*sides))) {
            let face = self.highest(MOST_FACES);
            return Err(no_face(&face.to_string(), self.seen[face].1, format!("a d{sides}")));
        }
        let stated = asked.or(named.filter(|sides| self.are_few(self.above(*sides))));
        let sides = stated.unwrap_or_else(|| self.sides_without_strays());
        let (zeros, highest) = (self.count(0), self.highest(sides));
        let has_top = highest == sides && (stated.is_some() || !USUAL_DICE.contains(&(sides + 1)));
        let is_from_zero =
            zeros > 0 && !(has_top && self.are_few(zeros) && (stated.is_some() || is_made(sides)));
        let faces = usize::from(!is_from_zero)..=highest;
        if faces.clone().count() > MOST_FACES {
            return Err(no_face("0", self.seen[0].1, format!("a die that also has {MOST_FACES}")));
        }

        for (face, (times, line)) in
            self.seen.iter().enumerate().filter(|(face, seen)| seen.0 > 0 && !faces.contains(face))
        {
            let place = if *times > 1 { "first on" } else { "on" };
            skipped.add(&format!("“{face}” {place} line {line}, which is no face of a d{sides}"), *times);
        }
        for (text, line) in &self.odd {
            skipped.add(&format!("“{text}” on line {line}, which is no face of a d{sides}"), 1);
        }
        skipped.add("other stray values", self.odd_count - self.odd.len() as u64);
        let counts: Vec<_> = faces.map(|face| self.count(face)).collect();
        counted.add(
            if is_from_zero { "rolls of a die numbered from 0" } else { "rolls of a die" },
            counts.iter().sum(),
        );
        let (lowest, sides) = (usize::from(!is_from_zero), sides.max(counts.len()).max(2));
        Ok((counts, lowest..lowest + sides))
    }
}
