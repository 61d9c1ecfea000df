//! One actual throw under a script, die by die in the order rolled.

use super::Script;
use crate::prob::Refusal;
use crate::prob::pool::step::{Piece, Rolling, Step, Verb};
use crate::prob::pool::{Die, Event, Explosion, Thrown};

/// The dice on the table. Dropped ones stay in `thrown`, to be shown.
#[derive(Default)]
struct Spread {
    thrown: Vec<Thrown>,
    /// The dice that still count, in the order rolled.
    hand: Vec<Piece>,
    /// Where each of those is in `thrown`.
    places: Vec<usize>,
}

type Face<'a, E> = &'a mut dyn FnMut() -> Result<i64, E>;

impl Script {
    /// Throws `count` dice, whose faces come from `face`.
    pub fn throw<E: From<Refusal>>(&self, count: u64, face: Face<E>) -> Result<Vec<Thrown>, E> {
        let mut spread = Spread::default();
        for _ in 0..count {
            spread.add(self.fresh(face)?, None);
        }
        for step in &self.steps {
            match step.rolling() {
                Some(rolling) => self.roll_more(step, rolling, &mut spread, face)?,
                None => spread.apply(step),
            }
        }
        Ok(spread.finish())
    }

    /// Steps that roll nothing, on dice that have been thrown.
    pub fn pick_among(steps: &[Step], dice: Vec<Thrown>) -> Vec<Thrown> {
        let mut spread = Spread::default();
        dice.into_iter().for_each(|thrown| spread.add(thrown, None));
        steps.iter().for_each(|step| spread.apply(step));
        spread.finish()
    }

    fn fresh<E>(&self, face: Face<E>) -> Result<Thrown, E> {
        let (mut shown, mut events) = (face()?, Vec::new());
        while self.steps.iter().any(|step| step.verb == Verb::Avoid && step.picks_face(shown)) {
            events.push(Event::Replaced(std::mem::replace(&mut shown, face()?)));
        }
        Ok(Thrown { die: Die::showing(shown), dropped: false, events })
    }

    fn roll_more<E: From<Refusal>>(
        &self,
        step: &Step,
        rolling: Rolling,
        spread: &mut Spread,
        face: Face<E>,
    ) -> Result<(), E> {
        let (mut spare, first_new) = (rolling.cap.unwrap_or(u64::MAX), spread.hand.len());
        loop {
            let picked = step.picked(&spread.hand);
            let due = (0..picked.len()).filter(|index| picked[*index] && spread.hand[*index].is_fresh);
            let due: Vec<_> = due.take(usize::try_from(spare).unwrap_or(usize::MAX)).collect();
            spare -= due.len() as u64;
            for (done, &index) in due.iter().enumerate() {
                let mut new = self.fresh(face)?;
                match step.verb {
                    Verb::Explode(_, Explosion::Compound) => self.compound(step, spread, index, new, face)?,
                    Verb::Explode(..) => {
                        spread.hand[index].is_fresh = false;
                        spread.thrown[spread.places[index]].events.push(Event::Exploded);
                        new.events.push(Event::Extra);
                        spread.add(new, None);
                    }
                    _ => {
                        let (old, place) =
                            (spread.hand.remove(index - done), spread.places.remove(index - done));
                        new.events =
                            [&spread.thrown[place].events[..], &[Event::Replaced(old.die.face)]].concat();
                        spread.add(new, Some(place));
                    }
                }
            }
            if due.is_empty() || !rolling.again {
                break;
            }
        }
        if let Verb::Explode(_, Explosion::Penetrate) = step.verb {
            for (piece, place) in spread.hand.iter_mut().zip(&spread.places).skip(first_new) {
                spread.thrown[*place].events.push(Event::Adjusted(piece.die.face));
                piece.die = Die::showing(piece.die.face - 1);
            }
        }
        spread.hand.iter_mut().for_each(|piece| piece.is_fresh = true);
        Ok(())
    }

    fn compound<E: From<Refusal>>(
        &self,
        step: &Step,
        spread: &mut Spread,
        index: usize,
        mut new: Thrown,
        face: Face<E>,
    ) -> Result<(), E> {
        let (piece, events) = (&mut spread.hand[index], &mut spread.thrown[spread.places[index]].events);
        events.push(Event::Link(piece.die.face));
        piece.is_fresh = false;
        loop {
            events.push(Event::Link(new.die.face));
            piece.die = piece.die.absorb(new.die, 0)?;
            if !step.picks_face(new.die.face) {
                return Ok(());
            }
            new = self.fresh(face)?;
        }
    }
}

impl Spread {
    /// A new die is shown last, or in the place of the one that it replaces.
    fn add(&mut self, thrown: Thrown, replaces: Option<usize>) {
        self.hand.push(thrown.die.into());
        self.places.push(replaces.unwrap_or(self.thrown.len()));
        match replaces {
            Some(place) => self.thrown[place] = thrown,
            None => self.thrown.push(thrown),
        }
    }

    fn apply(&mut self, step: &Step) {
        let before = self.hand.clone();
        step.apply(&mut self.hand);
        let (mut dice, mut after) = (before.iter().zip(step.picked(&before)), self.hand.iter());
        self.places.retain(|place| {
            let Some((piece, is_picked)) = dice.next() else { return true };
            let thrown = &mut self.thrown[*place];
            thrown.die = piece.die;
            thrown.dropped = step.verb == if is_picked { Verb::Drop } else { Verb::Keep };
            if !thrown.dropped && after.next().is_some_and(|changed| changed.die.face != piece.die.face) {
                thrown.events.push(Event::Adjusted(piece.die.face));
            }
            !thrown.dropped
        });
    }

    fn finish(mut self) -> Vec<Thrown> {
        for (piece, place) in self.hand.into_iter().zip(self.places) {
            self.thrown[place].die = piece.die;
            self.thrown[place]
                .events
                .extend((piece.die.worth != piece.die.face).then_some(Event::Counted(piece.die.worth)));
        }
        self.thrown
    }
}
