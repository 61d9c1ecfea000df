//! What the form says of a pool of dice with symbols.

use super::reading::{self, Cancelling, Condition, Die, MOST_KINDS};
use crate::link::Param;
use crate::link::params::symbols::*;
use crate::report::{Block, Control, Form, Input, Piece, Reported};

const MOST_OF_A_KIND: i64 = 20;

const SETS: [(&str, &str, bool); 2] = [("genesys", "Genesys", true), ("own", "Your own faces", false)];

const GENESYS: &str = "Ability: -, success, success, success+success, advantage, advantage, success+advantage, advantage+advantage
Proficiency: -, success, success, success+success, success+success, advantage, success+advantage, success+advantage, \
    success+advantage, advantage+advantage, advantage+advantage, triumph+success
Boost: -, -, success, success+advantage, advantage+advantage, advantage
Difficulty: -, failure, failure+failure, threat, threat, threat, threat+threat, failure+threat
Challenge: -, failure, failure, failure+failure, failure+failure, threat, threat, failure+threat, failure+threat, threat+threat, \
    threat+threat, despair+failure
Setback: -, -, failure, failure, threat, threat";

const GENESYS_CANCELS: &str = "failure cancels success, threat cancels advantage";
const GENESYS_COUNTS: [Param; MOST_KINDS] = [ABILITY, PROFICIENCY, BOOST, DIFFICULTY, CHALLENGE, SETBACK];

/// The series whose colour is nearest that of each Genesys die.
const GENESYS_COLOURS: [usize; MOST_KINDS] = [2, 6, 5, 4, 3, 7];

/// Other games to start from, each with its faces, what cancels, and a question.
const EXAMPLES: [(&str, [&str; 3]); 2] = [
    (
        "X-Wing",
        [
            "Attack: hit, hit, hit, crit, focus, focus, -, -\nDefence: evade, evade, evade, eye, eye, -, -, -",
            "evade cancels hit then crit",
            "1 hit or crit",
        ],
    ),
    (
        "HeroQuest",
        [
            "Hero attack: skull, skull, skull, -, -, -\nMonster defence: shield, -, -, -, -, -",
            "shield cancels skull",
            "1 skull",
        ],
    ),
];

/// The parameters that an example overwrites.
pub(in crate::report) const TYPED: [Param; 3] = [FACES, CANCELS, OWN_WANT];

pub(super) struct Pool {
    pub is_genesys: bool,
    /// Each kind of die, with how many of it are thrown.
    pub dice: Vec<(Die, i64)>,
    pub symbols: Vec<String>,
    pub cancellings: Vec<Cancelling>,
    pub wanted: Vec<Condition>,
}

impl Pool {
    pub fn read(form: &Form) -> Reported<Self> {
        let is_genesys = *form.choice(SET, &SETS);
        let dice = if is_genesys { reading::dice(GENESYS)? } else { form.read(FACES, reading::dice)? };
        let symbols = reading::symbols_of(&dice);
        // Symbols cannot be checked against faces that could not be read.
        let reject = |param, message| {
            if !form.has_error(FACES) {
                form.reject(param, message);
            }
        };
        let cancels = match is_genesys {
            true => GENESYS_CANCELS,
            false if form.is_empty(CANCELS) => "",
            false => form.text(CANCELS),
        };
        let cancellings = reading::cancellings(cancels, &symbols).unwrap_or_else(|message| {
            reject(CANCELS, message);
            Vec::new()
        });
        let want = if is_genesys { WANT } else { OWN_WANT };
        let wanted = reading::conditions(form.text(want), &symbols).unwrap_or_else(|message| {
            reject(want, message);
            vec![Condition {
                symbols: symbols[..1].to_vec(),
                words: symbols[0].clone(),
                comparison: ">=",
                count: 1,
            }]
        });
        let counts = counts(is_genesys)
            .into_iter()
            .map(|count| form.optional_whole(count, 0..=MOST_OF_A_KIND).unwrap_or(0));
        Ok(Self { is_genesys, dice: dice.into_iter().zip(counts).collect(), symbols, cancellings, wanted })
    }

    pub fn fields(&self, form: &Form) -> Vec<Block> {
        let stepper = |(place, (die, _)): (usize, &(Die, i64))| {
            let series = if self.is_genesys { GENESYS_COLOURS[place] } else { place };
            let input = Input::Stepper {
                most: MOST_OF_A_KIND,
                piece: Piece::with_sides(die.faces.len() as i64),
                series,
            };
            Control::new(counts(self.is_genesys)[place], &die.name, input)
        };
        // While the faces cannot be read, the dice here are only stand-ins.
        let shown = if form.has_error(FACES) { 0 } else { MOST_KINDS };
        let mut blocks = vec![
            Block::Controls(self.dice.iter().enumerate().take(shown).map(stepper).collect()),
            Block::Controls(vec![Control::new(
                if self.is_genesys { WANT } else { OWN_WANT },
                "What you want left after cancelling",
                Input::WideLine,
            )]),
            Block::Note(format!(
                "Write `2 {}` for at least two. You can also write `no`, `exactly` or `at most`, and `or` counts two symbols together.{}",
                self.symbols[0],
                if self.is_genesys {
                    " A failed check is `no success`, since `failure` asks for a failure left over."
                } else {
                    ""
                }
            )),
            Block::Controls(vec![Control::segments(SET, "Dice", &SETS)]),
        ];
        if !self.is_genesys {
            let example = |(game, values): &(&str, [&str; 3])| {
                Control::button(*game, &TYPED.into_iter().zip(*values).collect::<Vec<_>>())
            };
            let own = vec![
                Block::Controls(vec![
                    Control::new(
                        FACES,
                        "A die on each line, with + between the symbols of a face and - for a blank",
                        Input::Lines,
                    ),
                    Control::new(CANCELS, "What cancels what", Input::WideLine),
                ]),
                Block::Controls(EXAMPLES.iter().map(example).collect()),
            ];
            blocks.push(Block::group("faces", "Faces", own));
        }
        blocks
    }
}

fn counts(is_genesys: bool) -> [Param; MOST_KINDS] {
    if is_genesys { GENESYS_COUNTS } else { COUNT }
}
