//! Playing lines out once, with every die, state and choice shown.

use serde::{Deserialize, Serialize};

use super::AboutLines;
use super::labelled::{figures_of, label};
use super::throw::abridged;
use crate::eval::{Move, Roller, SharedRolls};
use crate::job::{Engine, Job, LineRef, Served};
use crate::prob::Meter;
use crate::prob::format::grouped;
use crate::prob::random::Generator;
use crate::report::Piece;
use crate::report::calculator::{Beat, Labelled, Story, ThrownLine};
use crate::report::prose::literal;

/// A game needs more room than one throw does.
const MOST_TERMS_SHOWN: usize = 150;
const MOST_BEATS: usize = 400;

/// Asks for the story of several lines, in order, from one seed. It rolls the same dice as [`super::Throw`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Play {
    pub lines: Vec<LineRef>,
    pub seed: u64,
}

impl Play {
    pub fn new(lines: Vec<LineRef>, seed: u64) -> Self {
        Self { lines, seed }
    }
}

impl Job for AboutLines<Play> {
    type Reply = Vec<Labelled<Story>>;

    fn run(self, engine: &mut Engine, meter: &Meter) -> Served<Self::Reply> {
        let (mut generator, mut table) = (Generator::new(self.job.seed), SharedRolls::default());
        let story = |line: &LineRef| {
            let (summary, particulars) = engine.solution(line, meter)?;
            let ((place, tosses), moves) = engine.with_roll(line, meter, |_, roll| {
                let mut roller = Roller::new(roll).following(&particulars);
                Ok((roller.tell(&mut table, &mut generator)?, roller.moves()))
            })?;
            let (terms, most) = (
                tosses.len(),
                if particulars.states > 0 { MOST_TERMS_SHOWN } else { super::throw::MOST_TERMS_SHOWN },
            );
            let thrown = ThrownLine::new(
                abridged(place, tosses, &line.source.text, most),
                &figures_of(line, engine, meter)?,
            );
            let result = match place.filter(|_| !summary.labels.is_empty()) {
                Some(place) => summary
                    .labels
                    .get(place as usize)
                    .map_or("an outcome too rare to be listed", String::as_str)
                    .to_owned(),
                None => thrown.result.clone(),
            };
            let (mut beats, pieces) = beats(&thrown, moves);
            let is_cut_short = particulars.states > 0 && (terms > most || beats.len() > MOST_BEATS);
            beats.truncate(MOST_BEATS);
            let rest = is_cut_short
                .then(|| format!("Only the start is shown. The game took {} rolls.", grouped(terms)));
            Ok(Story { result, beats, pieces, omission: rest.or(thrown.omission) })
        };
        let stories: Vec<_> = self.job.lines.iter().map(story).collect::<Served<_>>()?;
        Ok(label(self.subjects, stories))
    }
}

/// Each move comes with the number of terms before it.
fn beats(thrown: &ThrownLine, moves: Vec<(usize, Move)>) -> (Vec<Beat>, Vec<Piece>) {
    let (mut beats, mut pieces, mut moves) = (Vec::new(), Vec::new(), moves.into_iter().peekable());
    for place in 0..=thrown.tosses.len() {
        let (mut faces, mut piece) = (None, None);
        while let Some((_, next)) = moves.next_if(|(before, _)| *before == place) {
            match next {
                Move::Faces(shown) => faces = Some(shown),
                Move::Sides(sides) => piece = Some(Piece::with_sides(sides)),
                Move::State(state) => beats.push(Beat::State(state)),
                Move::Choice(situation, option) => {
                    beats.push(Beat::Choice(format!(
                        "At {}, best play takes **{}**.",
                        literal(&situation),
                        literal(&option)
                    )));
                }
            }
        }
        beats.extend(thrown.tosses.get(place).cloned().map(|toss| match faces {
            Some(faces) => Beat::Faces(toss.text, faces.into_iter().take(toss.dice.len().max(1)).collect()),
            None => {
                pieces.push(piece.unwrap_or(if toss.text.starts_with("draw") {
                    Piece::Card
                } else {
                    Piece::D6
                }));
                Beat::Toss(toss)
            }
        }));
    }
    (beats, pieces)
}
