//! Roll20's modifiers, which act in a fixed order however they are written.

use crate::notation::tabletop::{Read, Reader, Sort};
use crate::notation::{Expr, Number};
use crate::prob::Comparison::{AtLeast, AtMost, Equal};
use crate::prob::pool::Explosion;
use crate::prob::pool::{By, Rolling, Score, Step, Verb};

type Pick = (By, Number);

/// Roll20 applies modifiers in this order, however they are written.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Reroll,
    RerollOnce,
    Explode,
    Keep,
    Drop,
    Count,
    Failures,
}

#[derive(Default)]
pub(super) struct Roll20Modifiers([Option<Step<Number>>; 7]);

impl Roll20Modifiers {
    pub fn of_dice(reader: &mut Reader, arguments: &mut Vec<Expr>, is_fate: bool) -> Read<Self> {
        let (start, mut modifiers) = (reader.at, Self::default());
        while modifiers.read_for_dice(reader, arguments)? || modifiers.read_for_any(reader, arguments)? {}
        let explosion = modifiers.0[Phase::Explode as usize].as_ref().map(|step| step.verb);
        let (rerolls, rerolls_once) = (modifiers.has(Phase::Reroll), modifiers.has(Phase::RerollOnce));
        let is_plain = explosion.is_none_or(|verb| matches!(verb, Verb::Explode(_, Explosion::Separate)));
        if is_fate && (explosion.is_some() || rerolls || rerolls_once) {
            return Err(reader.unconfirmed(
                start,
                "rerolls or explosions of Fate dice",
                "Use `d3` and subtract 2 for each die.",
            ));
        }
        if (rerolls_once && (rerolls || explosion.is_some())) || (rerolls && !is_plain) {
            return Err(reader.unconfirmed(
                start,
                "these rerolls and explosions together",
                "Only `r` with `!` is confirmed.",
            ));
        }
        modifiers.ended(reader)
    }

    pub fn of_group(reader: &mut Reader, arguments: &mut Vec<Expr>) -> Read<Self> {
        let mut modifiers = Self::default();
        while modifiers.read_for_any(reader, arguments)? {}
        modifiers.ended(reader)
    }

    pub fn steps(self) -> Vec<Step<Number>> {
        self.0.into_iter().flatten().collect()
    }

    pub fn sort(&self) -> Sort {
        if self.has(Phase::Count) { Sort::Successes } else { Sort::Dice }
    }

    fn has(&self, stage: Phase) -> bool {
        self.0[stage as usize].is_some()
    }

    /// Roll20 is known to read a term with an unknown modifier as its bare count, which nobody means.
    fn ended(self, reader: &mut Reader) -> Read<Self> {
        if reader.is_at_end() || " +-*/%,)}[]".contains(reader.peek()) {
            return Ok(self);
        }
        Err(reader.unexpected("a modifier or an operator"))
    }

    fn set(&mut self, reader: &Reader, start: usize, stage: Phase, step: Step<Number>) -> Read<bool> {
        match &mut self.0[stage as usize] {
            Some(earlier) if stage == Phase::Reroll => earlier.picks.extend(step.picks),
            Some(_) => {
                return Err(reader.unconfirmed(
                    start,
                    "a second modifier of this kind",
                    "Only `r`, `cs` and `cf` may repeat.",
                ));
            }
            empty => *empty = Some(step),
        }
        Ok(true)
    }

    /// Says whether there was one.
    fn read_for_dice(&mut self, reader: &mut Reader, arguments: &mut Vec<Expr>) -> Read<bool> {
        let start = reader.at;
        let explosions =
            [("!!", Explosion::Compound), ("!p", Explosion::Penetrate), ("!", Explosion::Separate)];
        let rerolls =
            [("ro", (Phase::RerollOnce, Verb::Reroll(Rolling::ONCE))), ("r", (Phase::Reroll, Verb::Avoid))];
        if let Some(explosion) = reader.one_of(&explosions) {
            let pick = test(reader, arguments)?.unwrap_or((By::TopFace, Number::Literal(0)));
            self.set(
                reader,
                start,
                Phase::Explode,
                Step::new(Verb::Explode(Rolling::AGAIN, explosion), [pick]),
            )
        } else if let Some((stage, verb)) = reader.one_of(&rerolls) {
            let pick = test(reader, arguments)?.unwrap_or((By::Face(Equal), Number::Literal(1)));
            self.set(reader, start, stage, Step::new(verb, [pick]))
        } else if reader.eat("mt") {
            let least = reader.integer()?.unwrap_or(2).max(1).unsigned_abs();
            let pick = test(reader, arguments)?;
            self.set(reader, start, Phase::Count, Step::new(Verb::Sets(least), pick))
        } else if reader.eat("cs") || reader.eat("cf") || (reader.eat("m") && reader.integer().is_ok()) {
            test(reader, &mut Vec::new())?;
            let note =
                reader.error(start, format!("In Roll20, `{}` only highlights dice.", reader.quote(start)));
            let note = note.hint("To count them, write the test straight after the dice, as in `5d10>8`.");
            reader.advice.extend(reader.advice.is_empty().then_some(note));
            Ok(true)
        } else {
            Ok(reader.eat("sa") || reader.eat("sd") || reader.eat("s"))
        }
    }

    fn read_for_any(&mut self, reader: &mut Reader, arguments: &mut Vec<Expr>) -> Read<bool> {
        let (start, keep, drop) = (reader.at, (Phase::Keep, Verb::Keep), (Phase::Drop, Verb::Drop));
        let keeps = [
            ("kh", (keep, By::Highest)),
            ("kl", (keep, By::Lowest)),
            ("k", (keep, By::Highest)),
            ("dh", (drop, By::Highest)),
            ("dl", (drop, By::Lowest)),
            ("d", (drop, By::Lowest)),
        ];
        if let Some(((stage, verb), by)) = reader.one_of(&keeps) {
            let count = required(reader, arguments)?;
            return self.set(reader, start, stage, Step::new(verb, [(by, count)]));
        }
        let Some(success) = (if "<>=".contains(reader.peek()) { test(reader, arguments)? } else { None })
        else {
            return Ok(false);
        };
        self.set(reader, start, Phase::Count, Step::new(Verb::Score(Score::Successes), [success]))?;
        if reader.eat("f") {
            let failure = test(reader, arguments)?.ok_or_else(|| reader.unexpected("a test, as in `f1`,"))?;
            self.set(reader, start, Phase::Failures, Step::new(Verb::Score(Score::TakeOne), [failure]))?;
        }
        Ok(true)
    }
}

/// `>` and `<` include their number.
fn test(reader: &mut Reader, arguments: &mut Vec<Expr>) -> Read<Option<Pick>> {
    let (start, sign) = (reader.at, reader.one_of(&[(">", AtLeast), ("<", AtMost), ("=", Equal)]));
    if sign.is_some() && reader.eat("=") {
        return Err(reader.unconfirmed(
            start,
            &format!("`{}`", reader.quote(start)),
            "In Roll20, `>3` already means 3 or more, and `<3` 3 or less.",
        ));
    }
    if sign.is_none() && !reader.peek().is_ascii_digit() && !reader.sees("[[") {
        return Ok(None);
    }
    Ok(Some((By::Face(sign.unwrap_or(Equal)), required(reader, arguments)?)))
}

fn required(reader: &mut Reader, arguments: &mut Vec<Expr>) -> Read<Number> {
    if reader.sees("[[") {
        return super::number(reader)?.into_number(arguments);
    }
    reader.integer()?.map(Number::Literal).ok_or_else(|| reader.unexpected("a number"))
}
