//! One actual throw under a script, die by die in the order rolled.

use super::step::Piece;
use super::{Rolling, Script, Step, Verb};
use crate::prob::Refusal;
use crate::prob::pool::{Die, Event, Explosion, Thrown};

/// The dice on the table. Dropped ones stay in `thrown`, to be shown.
#[derive(Default)]
struct Table {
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
        let mut table = Table::default();
        for _ in 0..count {
            table.add(self.fresh(face)?, None);
        }
        for step in &self.steps {
            match step.rolling() {
                Some(rolling) => self.roll_more(step, rolling, &mut table, face)?,
                None => table.apply(step),
            }
        }
        Ok(table.finish())
    }

    /// Steps that roll nothing, on dice that have been thrown.
    pub fn pick_among(steps: &[Step], dice: Vec<Thrown>) -> Vec<Thrown> {
        let mut table = Table::default();
        dice.into_iter().for_each(|thrown| table.add(thrown, None));
        steps.iter().for_each(|step| table.apply(step));
        table.finish()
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
        table: &mut Table,
        face: Face<E>,
    ) -> Result<(), E> {
        let (mut spare, first_new) = (rolling.cap.unwrap_or(u64::MAX), table.hand.len());
        loop {
            let picked = step.picked(&table.hand);
            let due = (0..picked.len()).filter(|index| picked[*index] && table.hand[*index].is_fresh);
            let due: Vec<_> = due.take(usize::try_from(spare).unwrap_or(usize::MAX)).collect();
            spare -= due.len() as u64;
            for (done, &index) in due.iter().enumerate() {
                let mut new = self.fresh(face)?;
                match step.verb {
                    Verb::Explode(_, Explosion::Compound) => self.compound(step, table, index, new, face)?,
                    Verb::Explode(..) => {
                        table.hand[index].is_fresh = false;
                        table.thrown[table.places[index]].events.push(Event::Exploded);
                        new.events.push(Event::Extra);
                        table.add(new, None);
                    }
                    _ => {
                        let (old, place) =
                            (table.hand.remove(index - done), table.places.remove(index - done));
                        new.events =
                            [&table.thrown[place].events[..], &[Event::Replaced(old.die.face)]].concat();
                        table.add(new, Some(place));
                    }
                }
            }
            if due.is_empty() || !rolling.again {
                break;
            }
        }
        if let Verb::Explode(_, Explosion::Penetrate) = step.verb {
            for (piece, place) in table.hand.iter_mut().zip(&table.places).skip(first_new) {
                table.thrown[*place].events.push(Event::Adjusted(piece.die.face));
                piece.die = Die::showing(piece.die.face - 1);
            }
        }
        table.hand.iter_mut().for_each(|piece| piece.is_fresh = true);
        Ok(())
    }

    fn compound<E: From<Refusal>>(
        &self,
        step: &Step,
        table: &mut Table,
        index: usize,
        mut new: Thrown,
        face: Face<E>,
    ) -> Result<(), E> {
        let (piece, events) = (&mut table.hand[index], &mut table.thrown[table.places[index]].events);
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

impl Table {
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
        let mut dice = before.iter().zip(step.picked(&before));
        self.places.retain(|place| {
            let Some((piece, is_picked)) = dice.next() else { return true };
            let thrown = &mut self.thrown[*place];
            thrown.die = piece.die;
            thrown.dropped = step.verb == if is_picked { Verb::Drop } else { Verb::Keep };
            let is_changed = match step.verb {
                Verb::RaiseTo(least) => piece.die.face < least,
                Verb::LowerTo(most) => piece.die.face > most,
                _ => false,
            };
            thrown.events.extend(is_changed.then_some(Event::Adjusted(piece.die.face)));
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
