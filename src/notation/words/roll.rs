//! What has been understood of one roll, and its notation.

/// The kinds of modifier, in the order in which they are applied unless the phrase says "then".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Written,
    Reroll,
    Explode,
    Keep,
    Count,
}

pub(super) struct DiceTerm {
    pub count: i64,
    pub sides: String,
    pub modifiers: Vec<(Stage, String)>,
    /// `adv` or `dis`.
    pub advantage: Option<&'static str>,
}

pub(super) enum Piece {
    Dice(DiceTerm),
    /// A number, a name, a bracket or an operator with its spaces.
    Text(String),
}

#[derive(Default)]
pub(super) struct Roll {
    pub pieces: Vec<Piece>,
    pub is_halved: bool,
    pub rounds_up: bool,
    pub target: Option<(&'static str, i64)>,
    /// Whether the modifiers are applied in the order of the words.
    pub is_in_order: bool,
}

impl Roll {
    pub fn dice(&mut self) -> Vec<&mut DiceTerm> {
        self.pieces
            .iter_mut()
            .filter_map(|piece| if let Piece::Dice(dice) = piece { Some(dice) } else { None })
            .collect()
    }

    /// Puts brackets around all the terms so far, if there are several.
    pub fn enclose(&mut self) {
        if self.pieces.len() > 1 {
            self.pieces.insert(0, Piece::Text("(".to_owned()));
            self.pieces.push(Piece::Text(")".to_owned()));
        }
    }

    /// Whether it is only several dice, none dropped or counted, that have this face.
    pub fn is_a_pool_with_face(&self, face: i64) -> bool {
        let [Piece::Dice(dice)] = &self.pieces[..] else { return false };
        dice.count > 2
            && dice.sides.parse().is_ok_and(|sides: i64| face <= sides)
            && dice
                .modifiers
                .iter()
                .all(|(stage, text)| text.is_empty() || [Stage::Reroll, Stage::Explode].contains(stage))
    }

    pub fn divisions(&self) -> usize {
        usize::from(self.is_halved)
            + self
                .pieces
                .iter()
                .filter(|piece| matches!(piece, Piece::Text(text) if text.trim() == "/"))
                .count()
    }

    pub fn notation(self) -> String {
        let is_one_term = self.pieces.len() == 1;
        let piece = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Dice(DiceTerm { count, sides, mut modifiers, advantage }) => {
                modifiers.sort_by_key(|(stage, _)| (!self.is_in_order).then_some(*stage));
                let count = if count == 1 { String::new() } else { count.to_string() };
                let dice = modifiers
                    .into_iter()
                    .fold(format!("{count}d{sides}"), |dice, (_, modifier)| dice + &modifier);
                advantage.map_or(dice.clone(), |function| format!("{function}({dice})"))
            }
        };
        let mut text: String = self.pieces.into_iter().map(piece).collect();
        if self.is_halved {
            text = if is_one_term { format!("{text} / 2") } else { format!("({text}) / 2") };
        }
        if self.rounds_up {
            text = format!("ceil({text})");
        }
        self.target.map_or(text.clone(), |(comparison, number)| format!("{text} {comparison} {number}"))
    }
}
