//! What a phrase can say about its dice and its total.

use super::lexer::Lexeme;
use super::reader::{Read, Reader};
use super::roll::{Piece, Roll, Stage};
use super::vocabulary::*;
use crate::notation::Diagnostic;

pub(super) enum Clause {
    /// A modifier in the notation, with the fewest dice that it makes sense for.
    Modifier(Stage, String, i64),
    Advantage(&'static str),
    Half,
    Round {
        is_up: bool,
    },
    Target(&'static str, i64),
}

/// The faces that a modifier is about.
#[derive(PartialEq)]
enum Faces {
    Listed(Vec<i64>),
    Compared(&'static str, i64),
}

impl Faces {
    fn condition(&self) -> String {
        match self {
            Self::Listed(faces) if faces.len() == 1 => faces[0].to_string(),
            Self::Listed(faces) => {
                format!("{{{}}}", faces.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
            }
            Self::Compared("=", face) => face.to_string(),
            Self::Compared(comparison, face) => format!("{comparison}{face}"),
        }
    }

    fn counted(&self) -> Clause {
        Clause::Modifier(Stage::Count, format!("cs{}", self.condition()), 1)
    }
}

impl Clause {
    /// Whether it can only mean what [`Self::apply`] does, with so many terms before it and after it, and so many terms of
    /// dice after it.
    pub fn is_plain_between(&self, before: usize, after: usize, dice_after: usize) -> bool {
        match self {
            Self::Modifier(..) => dice_after <= 1,
            Self::Half | Self::Round { .. } => before == 0 || after == 0,
            Self::Advantage(_) | Self::Target(..) => true,
        }
    }

    /// `place` is where it was said, and gets the message if it does not fit the roll.
    pub fn apply(self, roll: &mut Roll, place: Diagnostic) -> Read {
        let fault = |message: &str| Err(Diagnostic::new(place.span, message));
        let follows_dice = matches!(roll.pieces.last(), Some(Piece::Dice(_)));
        match self {
            Self::Modifier(stage, modifier, fewest) => match &mut roll.dice()[..] {
                [] => return fault("There are no dice for this to act on."),
                [_, _, ..] if stage != Stage::Keep || !follows_dice => {
                    return fault(
                        "It is not clear which dice this is about. Put it straight after the first dice, or use notation.",
                    );
                }
                [.., dice] if dice.count < fewest => {
                    return fault(
                        "This needs more dice of one kind than there are. The higher of two rolls is like `max(d8, d6)`.",
                    );
                }
                [.., dice]
                    if dice
                        .modifiers
                        .iter()
                        .any(|(own, text)| *own == stage && (stage != Stage::Keep || *text == modifier)) =>
                {
                    return fault("This has been said of these dice already.");
                }
                [.., dice] => dice.modifiers.push((stage, modifier)),
            },
            Self::Advantage(function) => {
                let mut dice = roll.dice();
                let is_alone = dice.len() == 1;
                dice.retain(|dice| is_alone || dice.sides == "20");
                match &mut dice[..] {
                    [only] if only.advantage.is_some() => {
                        return fault("Advantage or disadvantage has been said already.");
                    }
                    [only] if only.count == 1 => only.advantage = Some(function),
                    _ => return fault("This needs one d20, which it rolls twice."),
                }
            }
            Self::Half if roll.is_halved => return fault("The roll has been halved already."),
            Self::Half => roll.is_halved = true,
            Self::Round { .. } if roll.divisions() != 1 => {
                return fault("Rounding needs exactly one division.");
            }
            Self::Round { is_up } => roll.rounds_up = is_up,
            Self::Target(..) if roll.target.is_some() => return fault("The roll has a target already."),
            Self::Target(">=" | ">", number) if roll.is_a_pool_with_face(number) => {
                return Err(Diagnostic::new(place.span, "Is this a target for each die, or for their total?")
.hint(format!("For each die, write `count {number}+` after the dice. For the total, write `>= {number}`.")));
            }
            Self::Target(comparison, number) => roll.target = Some((comparison, number)),
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// Reads what one run of words says, if it begins here. An opening comes before any term, and can lead on to the dice.
    pub(super) fn clauses(&mut self, is_opening: bool) -> Option<Read<Vec<Clause>>> {
        let one = |clause: Read<Clause>| Some(clause.map(|clause| vec![clause]));
        let clauses = if let Some(function) = self.meaning(ADVANTAGES) {
            one(Ok(Clause::Advantage(function)))
        } else if self.eat_any(HALF) {
            one(Ok(Clause::Half))
        } else if self.eat_any(ROUND_UP) {
            one(Ok(Clause::Round { is_up: true }))
        } else if self.eat_any(ROUND_DOWN) {
            one(Ok(Clause::Round { is_up: false }))
        } else if self.eat_any(REROLL) {
            one(self.reroll())
        } else if let Some(explosion) = self.meaning(EXPLOSIONS) {
            one(self.explosion(explosion))
        } else if self.eat_any(COUNT) {
            self.eat("successes");
            self.eat_any(&["on", "of", "at"]);
            one(self.needed_faces().map(|faces| faces.counted()))
        } else {
            self.attempt(|next| next.question(is_opening)).map(Ok).or_else(|| self.selection())
        }?;
        if is_opening && clauses.is_ok() {
            self.eat_any(AMONG);
        }
        Some(clauses)
    }

    /// A number with how it is compared: "at least 8", "8 or more" or "8+".
    fn compared(&mut self) -> Option<(&'static str, i64)> {
        let before = self.attempt(|next| Some((next.meaning(COMPARISONS)?, next.article().number()?)));
        before.or_else(|| {
            self.attempt(|next| {
                let number = next.number().or_else(|| next.plural())?;
                Some((next.meaning(OR_BEYOND).or_else(|| next.or_more().then_some(">="))?, number))
            })
        })
    }

    fn article(&mut self) -> &mut Self {
        self.eat_any(&["a", "an", "the"]);
        self
    }

    fn plural(&mut self) -> Option<i64> {
        self.take(|lexeme| if let Lexeme::Plural(face) = lexeme { Some(*face) } else { None })
    }

    fn faces(&mut self) -> Option<Faces> {
        self.attempt(|next| {
            next.eat_any(&["all", "any"]);
            let face =
                |next: &mut Self| next.attempt(|next| next.article().plural().or_else(|| next.number()));
            if let Some((comparison, face)) = next.article().compared() {
                return Some(Faces::Compared(comparison, face));
            }
            let mut faces = vec![face(next)?];
            let last = next.attempt(|next| next.eat_any(&["to", "through"]).then(|| face(next))?);
            faces.extend(
                last.filter(|last| (faces[0]..faces[0].saturating_add(100)).contains(last))
                    .map(|last| faces[0] + 1..=last)
                    .into_iter()
                    .flatten(),
            );
            let another = |next: &mut Self| {
                let is_joined = next.eat_any(&[", and", ", or", ",", "and", "or"]);
                (is_joined && { *next }.compared().is_none()).then(|| face(next))?
            };
            faces.extend(std::iter::from_fn(|| next.attempt(another)));
            // "Reroll 1-2" may mean two faces or a subtraction.
            let is_dashed = next.is_touched_by_dash();
            (!is_dashed && (last.is_none() || faces.len() > 1)).then_some(Faces::Listed(faces))
        })
    }

    fn needed_faces(&mut self) -> Read<Faces> {
        self.faces().ok_or_else(|| self.unexpected("the faces, like `1s and 2s` or `8+`"))
    }

    fn reroll(&mut self) -> Read<Clause> {
        let reroll = |modifier: String| Ok(Clause::Modifier(Stage::Reroll, modifier, 1));
        if self.eat("until") {
            self.eat_any(&["it is", "it's", "you get", "you roll"]);
            let (start, is_negated) = (*self, self.eat_any(&["not", "no"]));
            return match self.needed_faces()? {
                faces if is_negated => reroll(format!("r{}", faces.condition())),
                Faces::Compared(comparison, face) if comparison != "=" => {
                    let opposites = [(">=", "<"), (">", "<="), ("<=", ">"), ("<", ">=")];
                    reroll(
                        opposites
                            .iter()
                            .filter(|(own, _)| *own == comparison)
                            .map(|(_, other)| format!("r{other}{face}"))
                            .collect(),
                    )
                }
                _ => Err(self
                    .fault(&start, "Say which faces are rerolled, like `reroll 1s until there are none`.")),
            };
        }
        self.eat("once");
        self.eat("on");
        let faces = self.needed_faces()?;
        let is_repeated = self.eat_any(FOR_EVER)
            || self.eat("until") && {
                while self.eat_any(UNTIL_GONE)
                    || self.attempt(|next| next.faces().filter(|again| *again == faces)).is_some()
                {
                }
                true
            };
        if !is_repeated {
            self.eat("once");
        }
        reroll(format!("{}{}", if is_repeated { "r" } else { "ro" }, faces.condition()))
    }

    fn explosion(&mut self, explosion: &str) -> Read<Clause> {
        self.eat_any(DICE);
        let is_plural = matches!(self.peek(), Some(Lexeme::Plural(_)));
        let faces =
            if self.eat("on") || is_plural { self.needed_faces()?.condition() } else { String::new() };
        Ok(Clause::Modifier(Stage::Explode, format!("{explosion}{faces}"), 1))
    }

    /// A target, which is for the number of some faces if those follow it.
    fn question(&mut self, is_opening: bool) -> Option<Vec<Clause>> {
        let is_versus = self.eat_any(VERSUS);
        let is_named = self.article().eat_any(TARGETS);
        if is_versus || is_named {
            self.eat("of");
            let number = self.number()?;
            // In "vs 3 + d6", what follows is another roll, and in "vs 15 + 2" the sum is not the roll's.
            let _ = self.or_more()
                || self.eat_any(TARGETS)
                || self.eat_any(&["or more", "or higher", "or better"]);
            return { *self }.meaning(OPERATORS).is_none().then(|| vec![Clause::Target(">=", number)]);
        }
        let is_compared = { *self }.compared().is_some();
        if let Some(faces) = self.attempt(|next| (!is_compared && next.eat("no")).then(|| next.faces())?) {
            return Some(vec![faces.counted(), Clause::Target("=", 0)]);
        }
        let (comparison, number) = self.compared()?;
        let faces = self.attempt(|next| next.faces().filter(|_| is_opening || !next.is_at_term()));
        let target = Clause::Target(comparison, number);
        { *self }
            .meaning(OPERATORS)
            .is_none()
            .then(|| faces.map(|faces| faces.counted()).into_iter().chain([target]).collect())
    }

    /// Keeping or dropping. With no verb it is keeping, and with no end it is the usual one.
    fn selection(&mut self) -> Option<Read<Vec<Clause>>> {
        let start = *self;
        // "Minus the lowest" drops a die only at the end, where it cannot start a term such as "the lowest of 2d6".
        let ends_with_a_die =
            |next: &mut Self| next.article().meaning(ENDS).is_some() && next.peek().is_none();
        let is_minus = self.attempt(|next| {
            (next.eat_any(&["minus", "-", "without"]) && ends_with_a_die(&mut { *next })).then_some(())
        });
        let verb = if is_minus.is_some() || self.eat_any(DROP) {
            Some("d")
        } else {
            self.eat_any(KEEP).then_some("k")
        };
        let mut clauses = Vec::new();
        while let Some((end, count)) = self.attempt(|next| next.end(verb, !clauses.is_empty())) {
            let (verb, count) = (verb.unwrap_or("k"), count.unwrap_or(1));
            if (verb, end) == ("d", "m") || (verb == "k" && !clauses.is_empty()) {
                return Some(Err(
                    self.fault(&start, "Dice can be dropped from either end, or kept from one place.")
                ));
            }
            clauses.push(Clause::Modifier(
                Stage::Keep,
                format!("{verb}{end}{count}"),
                count.saturating_add(1),
            ));
        }
        match (clauses.is_empty(), verb) {
            (false, _) => Some(Ok(clauses)),
            (true, Some(_)) => Some(Err(self.article().unexpected("which dice, like `the lowest`"))),
            (true, None) => None,
        }
    }

    /// Which dice, and how many of them. One that follows another, as in "highest and lowest", must name its end.
    fn end(&mut self, verb: Option<&str>, follows: bool) -> Option<(&'static str, Option<i64>)> {
        if follows && !self.eat("and") {
            return None;
        }
        self.eat("only");
        let count = |next: &mut Self| {
            let is_target = { *next }.compared().is_some();
            next.take(|lexeme| {
                if let (Lexeme::Number(count), false) = (lexeme, is_target) { Some(*count) } else { None }
            })
        };
        let before = count(self.article());
        let named = self.meaning(ENDS);
        let usual =
            verb.filter(|_| before.is_some() && !follows).map(|verb| if verb == "k" { "h" } else { "l" });
        let count = before.or_else(|| {
            self.attempt(|next| count(next).filter(|_| !matches!(next.peek(), Some(Lexeme::Dice(None, ..)))))
        });
        self.eat_any(&["die", "dice", "roll", "rolls", "result", "results"]);
        Some((named.or(usual)?, count))
    }
}
