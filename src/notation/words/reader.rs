//! Goes through a phrase from left to right: its rolls, and the terms and operators of each.

use super::Translation;
use super::clauses::Clause;
use super::lexer::Lexeme;
use super::roll::{DiceTerm, Piece, Roll, Stage};
use super::vocabulary::{self, *};
use crate::notation::{Diagnostic, Span, excerpt};

pub(super) type Read<T = ()> = Result<T, Diagnostic>;

const HINT: &str = "Plain words are like `4d6 drop the lowest` or `d20 + 5 with advantage vs 15`.";

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    source: &'a str,
    whole: Span,
    /// What has yet to be read.
    rest: &'a [(Span, Lexeme)],
    /// The end of what has been.
    position: usize,
    is_name: &'a dyn Fn(&str) -> bool,
}

impl<'a> Reader<'a> {
    pub fn new(
        source: &'a str,
        whole: Span,
        mut rest: &'a [(Span, Lexeme)],
        is_name: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        if let [before @ .., (_, Lexeme::Symbol("." | "?"))] = rest {
            rest = before;
        }
        Self { source, whole, rest, position: whole.start, is_name }
    }

    pub fn peek(&self) -> Option<&'a Lexeme> {
        self.rest.first().map(|(_, lexeme)| lexeme)
    }

    fn advance(&mut self) -> Option<&'a Lexeme> {
        let ((span, lexeme), rest) = self.rest.split_first()?;
        (self.position, self.rest) = (span.end, rest);
        Some(lexeme)
    }

    /// Reads something, or else stays where it is.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn take<T>(&mut self, pick: impl FnOnce(&'a Lexeme) -> Option<T>) -> Option<T> {
        self.attempt(|next| pick(next.advance()?))
    }

    /// Reads these words or symbols, which have spaces between them.
    pub fn eat(&mut self, words: &str) -> bool {
        let is = |lexeme: &Lexeme, wanted: &str| match lexeme {
            Lexeme::Word(word) => word == wanted,
            Lexeme::Symbol(symbol) => *symbol == wanted,
            _ => false,
        };
        self.attempt(|next| words.split(' ').try_for_each(|word| is(next.advance()?, word).then_some(())))
            .is_some()
    }

    pub fn eat_any(&mut self, list: &[&str]) -> bool {
        list.iter().any(|words| self.eat(words))
    }

    /// Reads one of some entries, and gives its meaning.
    pub fn meaning(&mut self, list: &[(&str, &'static str)]) -> Option<&'static str> {
        list.iter().find(|(words, _)| self.eat(words)).map(|(_, meaning)| *meaning)
    }

    /// A number that does not count dice.
    pub fn number(&mut self) -> Option<i64> {
        let is_count = { *self }.dice().is_some();
        self.take(
            |lexeme| {
                if let (Lexeme::Number(number), false) = (lexeme, is_count) { Some(*number) } else { None }
            },
        )
    }

    /// Reads a `+` that touches the number before it and has no term after it, as in `8+`.
    pub fn or_more(&mut self) -> bool {
        let touches = self.rest.first().is_some_and(|(span, _)| span.start == self.position);
        self.attempt(|next| (touches && next.eat("+") && !next.is_at_term()).then_some(())).is_some()
    }

    /// Whether a dash and a number follow with no spaces, as in `1-2`.
    pub fn is_touched_by_dash(&self) -> bool {
        matches!(self.rest, [(dash, Lexeme::Symbol("-")), (next, Lexeme::Number(_)), ..] if dash.start == self.position && next.start == dash.end)
    }

    pub fn is_at_term(&self) -> bool {
        let mut ahead = *self;
        ahead.dice().is_some()
            || ahead.name().is_some()
            || matches!(self.peek(), Some(Lexeme::Number(_) | Lexeme::Symbol("(")))
    }

    /// An error about all that has been read since `start`.
    pub fn fault(&self, start: &Self, message: impl Into<String>) -> Diagnostic {
        let from = start.rest.first().map_or(self.whole.start, |(span, _)| span.start);
        Diagnostic::new(Span::new(from.min(self.position), self.position), message)
    }

    /// The error for whatever comes next, where `wanted` should.
    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let Some((span, lexeme)) = self.rest.first() else {
            return Diagnostic::new(self.whole, format!("This phrase ends where it needs {wanted}."))
                .hint(HINT);
        };
        let error = Diagnostic::new(
            *span,
            format!("`{}` is not understood here.", excerpt(span.text(self.source), 40)),
        );
        match if let Lexeme::Word(word) = lexeme { vocabulary::likeliest(word) } else { None } {
            Some(word) => error.hint(format!("Did you mean `{word}`?")),
            None => error.hint(HINT),
        }
    }

    fn name(&mut self) -> Option<String> {
        let is_name = self.is_name;
        self.take(
            |lexeme| if let Lexeme::Word(word) = lexeme { is_name(word).then(|| word.clone()) } else { None },
        )
    }

    /// `3d6`, `three d6`, `three six-sided dice`, `four Fudge dice` or `two dice`, which have six sides.
    pub fn dice(&mut self) -> Option<DiceTerm> {
        let number = |next: &mut Self| {
            next.take(|lexeme| if let Lexeme::Number(number) = lexeme { Some(*number) } else { None })
        };
        let kind = |next: &mut Self, count: Option<i64>| {
            if let Some(Lexeme::Dice(own, sides, modifiers)) = next.peek() {
                next.advance();
                next.eat_any(DICE);
                return (own.is_none() || count.is_none())
                    .then(|| (own.or(count), sides.clone(), modifiers.clone()));
            }
            let sided = next.attempt(|next| number(next).filter(|_| next.eat_any(&["- sided", "sided"])));
            let named = next.meaning(&[("fudge", "F"), ("fate", "F"), ("percentile", "100")]);
            let has_noun = next.eat_any(DICE);
            let sides = sided.map(|sides| sides.to_string()).or(named.map(str::to_owned));
            Some((count, sides.or((has_noun && count.is_some()).then(|| "6".to_owned()))?, String::new()))
        };
        let counted = self.attempt(|next| {
            let count = number(next).or(next.eat("a").then_some(1))?;
            kind(next, Some(count))
        });
        let (count, sides, modifiers) = counted.or_else(|| self.attempt(|next| kind(next, None)))?;
        Some(DiceTerm {
            count: count.unwrap_or(1),
            sides,
            modifiers: vec![(Stage::Written, modifiers)],
            advantage: None,
        })
    }

    /// Passes over the average that a rule book puts before a roll in brackets, as in `14 (2d8 + 5)`.
    fn stat_block(&mut self) -> Option<Vec<Piece>> {
        self.attempt(|next| {
            let average = next.number()?;
            let is_apart = next.rest.first()?.0.start > next.position;
            let dice = (is_apart && next.eat("(")).then(|| next.dice())??;
            let sign = next.meaning(&[("+", " + "), ("-", " - ")]);
            let bonus = if sign.is_some() { next.number()? } else { 0 };
            let mean = dice.count as f64 * (dice.sides.parse::<f64>().ok()? + 1.0) / 2.0
                + if sign == Some(" - ") { -bonus } else { bonus } as f64;
            let bonus = sign.map(|sign| Piece::Text(format!("{sign}{bonus}")));
            (next.eat(")") && (average as f64 - mean.max(1.0)).abs() < 1.0)
                .then(|| [Piece::Dice(dice)].into_iter().chain(bonus).collect())
        })
    }

    pub fn phrase(mut self) -> Read<Vec<Translation>> {
        let mut rolls = Vec::new();
        loop {
            let start = self.rest.first().map_or(self.position, |(span, _)| span.start);
            let notation = self.roll()?;
            rolls.push(Translation { span: Span::new(start, self.position), notation });
            if self.rest.is_empty() {
                return Ok(rolls);
            }
            if !self.eat_any(VERSUS) && !self.eat("or") {
                return Err(self.unexpected("another roll"));
            }
        }
    }

    fn roll(&mut self) -> Read<String> {
        let (start, mut roll) = (*self, Roll::default());
        // What was said before the dice, or is about the whole roll, is applied once all the terms are known.
        // Each has the numbers of terms and of terms of dice before it.
        let (mut waiting, mut terms) = (Vec::<(Clause, Diagnostic, [usize; 2])>::new(), 0);
        let mut has_paused = false;
        let (mut wants_term, mut open_brackets, mut may_add) = (true, 0, false);
        while !self.rest.is_empty() {
            let before = *self;
            if wants_term && let Some(pieces) = self.term(roll.pieces.is_empty()) {
                roll.pieces.extend(pieces);
                (wants_term, has_paused, terms) = (false, false, terms + 1);
            } else if let Some(clauses) = self.clauses(roll.pieces.is_empty()) {
                for clause in clauses? {
                    let place = self.fault(&before, "");
                    match clause {
                        Clause::Modifier(..) if !wants_term => clause.apply(&mut roll, place)?,
                        _ => waiting.push((clause, place, [terms, roll.dice().len()])),
                    }
                }
            } else if wants_term && self.eat("(") {
                roll.pieces.push(Piece::Text("(".to_owned()));
                open_brackets += 1;
            } else if !wants_term && open_brackets > 0 && self.eat(")") {
                roll.pieces.push(Piece::Text(")".to_owned()));
                open_brackets -= 1;
            } else if !wants_term && let Some(operator) = self.operator(may_add) {
                // "Add 3, then multiply by 2" multiplies all that has been said.
                if has_paused && open_brackets == 0 && ["*", "/"].contains(&operator) {
                    roll.enclose();
                }
                roll.pieces.push(Piece::Text(format!(" {operator} ")));
                (wants_term, may_add) = (true, false);
            } else if self.eat_any(KINDS_OF_DAMAGE) {
                may_add = true;
            } else if self.eat("then") {
                (roll.is_in_order, has_paused) = (true, true);
            } else if self.eat(",") {
                has_paused = true;
            } else if !self.eat_any(FILLER) {
                break;
            }
        }
        if wants_term || open_brackets > 0 {
            return Err(self.unexpected(if wants_term { "dice or a number" } else { "`)`" }));
        }
        if roll
            .pieces
            .iter()
            .all(|piece| matches!(piece, Piece::Text(text) if !text.starts_with(char::is_alphabetic)))
        {
            return Err(if self.rest.is_empty() {
                self.fault(&start, "This phrase names no dice.").hint(HINT)
            } else {
                self.unexpected("dice")
            });
        }
        // Rounding needs to know of any halving.
        waiting.sort_by_key(|(clause, ..)| matches!(clause, Clause::Round { .. }));
        for (clause, place, [before, dice_before]) in waiting {
            if !clause.is_plain_between(before, terms - before, roll.dice().len() - dice_before) {
                return Err(Diagnostic::new(
                    place.span,
                    "It is not clear how much of the roll this is about.",
                )
                .hint("Use notation, such as `2d20kh1 + d4` or `2d6 + d8 / 2`."));
            }
            clause.apply(&mut roll, place)?;
        }
        Ok(roll.notation())
    }

    /// At the start, a number may belong to an opening such as "2 or more sixes in".
    fn term(&mut self, is_first: bool) -> Option<Vec<Piece>> {
        let simple = |next: &mut Self| next.dice().map(Piece::Dice).or_else(|| next.name().map(Piece::Text));
        let number = |next: &mut Self| {
            let is_opening = is_first && { *next }.clauses(true).is_some();
            next.attempt(|next| next.number().filter(|_| !is_opening))
                .map(|number| Piece::Text(number.to_string()))
        };
        self.stat_block().or_else(|| simple(self).or_else(|| number(self)).map(|piece| vec![piece]))
    }

    /// After a kind of damage, "and" adds the next.
    fn operator(&mut self, may_add: bool) -> Option<&'static str> {
        self.meaning(OPERATORS)
            .or_else(|| self.attempt(|next| (may_add && next.eat("and") && next.is_at_term()).then_some("+")))
    }
}
