//! A keep that more modifiers follow.
//!
//! Suppose that the last die kept shows `t`. The dice that are better are then plain dice with only the faces past `t`,
//! and the other kept dice all show `t`. So what is kept is a pile again.

use super::{Pile, Piles, WORK_PER_PILE, Ways, add, size};
use crate::prob::pool::{Die, Keep};
use crate::prob::power::raise;
use crate::prob::{Refusal, Tally, Weight};

impl Piles<'_> {
    /// Carries out the keeps so far.
    pub fn settle(&mut self) -> Result<(), Refusal> {
        let keeps = std::mem::take(&mut self.keeps);
        if keeps.is_empty() {
            return Ok(());
        }
        self.change(|piles, pile| {
            let window = Keep::window(&keeps, size(&pile));
            let mut kept = Vec::new();
            for (highest, ways) in piles.best(pile, window.end, true)? {
                let lowest = piles.best(highest, window.end - window.start, false)?;
                kept.extend(lowest.into_iter().map(|(pile, more)| (pile, more * &ways)));
            }
            Ok(kept)
        })
    }

    /// The highest or the lowest `count` dice of a pile.
    pub(super) fn best(
        &mut self,
        mut pile: Pile,
        count: u64,
        is_highest: bool,
    ) -> Result<Vec<(Pile, Weight)>, Refusal> {
        if count == 0 || count == size(&pile) {
            let ways = self.take_out(&mut pile, |_| count == 0, u64::MAX)?;
            return Ok(vec![(pile, ways)]);
        }
        let faces: Tally<Die> = pile.iter().flat_map(|(kind, _)| self.kinds[*kind].iter().cloned()).collect();
        let mut kept = Vec::new();
        for last in faces.outcomes() {
            // The better dice so far, and how many more must be better or show the last face.
            let mut so_far = Ways::from_iter([((Pile::new(), count), Weight::ONE)]);
            let mut to_come = size(&pile);
            for (kind, dice) in &pile {
                let (better, others) = self.kinds[*kind]
                    .clone()
                    .partition(|die| if is_highest { die > last } else { die < last });
                let (level, (better, factor)) = (others.weight_of(last), self.kind(better));
                let placings = placings(*dice, count, [&factor, level, &(others.total() - level)])?;
                self.meter.tick(so_far.len() * placings.len() * WORK_PER_PILE / 4, 0, 1);
                self.meter.check_deadline()?;
                to_come -= dice;
                for ((pile, lacking), ways) in std::mem::take(&mut so_far) {
                    for (above, level, more) in &placings {
                        let lacking = lacking.saturating_sub(above + level);
                        if size(&pile) + above < count && lacking <= to_come {
                            let mut pile = pile.clone();
                            add(&mut pile, better, *above);
                            *so_far.entry((pile, lacking)).or_default() += &ways * more;
                        }
                    }
                }
            }
            let (level, _) = self.kind(Tally::single(*last, Weight::ONE));
            kept.extend(so_far.into_iter().map(|((mut pile, _), ways)| {
                let rest = count - size(&pile);
                add(&mut pile, level, rest);
                (pile, ways)
            }));
            self.reserve(kept.len())?;
        }
        Ok(kept)
    }
}

/// The ways for so many of some dice to be better than a face, fewer than `kept`, and for so many to show it, while the
/// others are worse. A die has the given ways to be each of the three. Any more than fill the keep count as just so many.
fn placings(
    dice: u64,
    kept: u64,
    [better, level, worse]: [&Weight; 3],
) -> Result<Vec<(u64, u64, Weight)>, Refusal> {
    let (mut all, mut choices) = (Vec::new(), Weight::ONE);
    for above in 0..kept.min(if better.is_zero() { 1 } else { dice + 1 }) {
        let (rest, filling) = (dice - above, kept - above);
        let (mut unlisted, mut orders) = (raise(&(level + worse), rest)?, Weight::ONE);
        for showing in 0..filling.min(if level.is_zero() { 1 } else { rest + 1 }) {
            let ways = &orders * raise(worse, rest - showing)?;
            unlisted -= &ways;
            all.push((above, showing, ways * &choices));
            orders = orders * level * (rest - showing) / (showing + 1);
        }
        all.push((above, filling, unlisted * &choices));
        choices = choices * better * rest / (above + 1);
    }
    all.retain(|(_, _, ways)| !ways.is_zero());
    Ok(all)
}
