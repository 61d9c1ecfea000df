//! Any script, run on every sorted hand. New dice are added one at a time, so that equal hands merge early.

use dashu_base::BitTest;

use super::Script;
use crate::prob::pool::step::{Piece, Rolling, Step, Verb};
use crate::prob::pool::{Die, Explosion, total};
use crate::prob::{Distribution, Meter, Mixture, Refusal, Tally, Weight, limit};

type Pieces = Vec<Piece>;

/// Copying, sorting and merging a hand takes about this many operations for each of its dice.
const WORK_PER_PIECE: usize = 60;

/// How many times over a hand can be held during a step.
const COPIES: f64 = 4.0;

/// A hand in the middle of a step that rolls. Between steps, only `hand` is used.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Midway {
    hand: Pieces,
    /// New dice that are due, and not yet rolled.
    owed: u64,
    /// How many more may come due.
    spare: u64,
    round: u16,
}

type Midways = Distribution<Midway>;

/// Lists the hands that so many dice can end as under a script.
pub(super) struct Lister<'a> {
    script: &'a Script,
    dice: u64,
    bits: usize,
    /// How many of the first steps treat each die on its own.
    per_die: usize,
    /// Whether dice with one face can differ by when they were rolled.
    is_ordered: bool,
    meter: &'a Meter<'a>,
}

impl<'a> Lister<'a> {
    pub fn new(script: &'a Script, dice: u64, bits: u32, meter: &'a Meter) -> Self {
        let steps = &script.steps;
        let rolls = |steps: &[Step]| steps.iter().any(|step| step.rolling().is_some());
        let caps_rerolls = |step: &Step| matches!(step.verb, Verb::Reroll(Rolling { cap: Some(_), .. }));
        let rolls_after_score =
            steps.iter().position(Step::is_score).is_some_and(|score| rolls(&steps[score..]));
        Self {
            script,
            dice,
            bits: (bits + dice.max(1).ilog2() + 1) as usize,
            per_die: steps.iter().take_while(|step| step.is_per_die()).count(),
            is_ordered: steps.iter().any(caps_rerolls)
                || (rolls_after_score && steps.iter().any(Step::has_rank)),
            meter,
        }
    }

    /// What one die becomes under the steps that treat each on its own.
    pub fn each_die(&self) -> Result<Distribution<Pieces>, Refusal> {
        Ok(self.families()?.map(|midway| midway.hand))
    }

    fn families(&self) -> Result<Midways, Refusal> {
        let die = self
            .script
            .rolled
            .clone()
            .map(|face| Midway { hand: vec![Die::showing(face).into()], ..Midway::default() });
        (0..self.per_die).try_fold(die, |midways, step| self.run(step, midways))
    }

    /// If only the total is wanted, dice may be merged.
    pub fn all_dice(&self, is_for_total: bool) -> Result<Distribution<Pieces>, Refusal> {
        let (family, steps) = (self.families()?, &self.script.steps);
        limit::reserve(self.dice as f64, self.dice as f64 * limit::bits(family.denominator()))?;
        // Dice that the next step will not keep need not be told apart.
        let keep = steps
            .get(self.per_die)
            .filter(|step| step.verb == Verb::Keep && step.picks.len() == 1 && !self.is_ordered);
        let last_roll = match &steps[self.per_die..] {
            [last] if is_for_total && last.rolling().is_some() && !last.has_rank() => Some(last),
            _ => None,
        };
        let mut midways = Midways::certain(Midway::default());
        for done in 0..self.dice as usize {
            midways = self.meter.part(done, self.dice as usize, || {
                self.pairs(&midways, &family, |midway, family| {
                    let mut hand = [&midway.hand[..], &family.hand].concat();
                    keep.iter().for_each(|keep| keep.apply(&mut hand));
                    last_roll.iter().for_each(|step| merge_unpicked(step, &mut hand));
                    Midway { hand, ..*midway }
                })
            })?;
        }
        let midways =
            (self.per_die..steps.len()).try_fold(midways, |midways, step| self.run(step, midways))?;
        Ok(midways.map(|midway| midway.hand))
    }

    fn pairs(
        &self,
        a: &Midways,
        b: &Midways,
        join: impl Fn(&Midway, &Midway) -> Midway,
    ) -> Result<Midways, Refusal> {
        let longest =
            |midways: &Midways| midways.tally().outcomes().map(|midway| midway.hand.len()).max().unwrap_or(0);
        let (pairs, pieces) = (a.tally().len() as f64 * b.tally().len() as f64, longest(a) + longest(b));
        let work = pairs * (pieces * WORK_PER_PIECE) as f64;
        self.meter.afford_so_far(self.meter.work() as f64 + work).and(self.meter.afford(work))?;
        // Most pairs fall together.
        let hands = pairs.min(2.0 * (a.tally().len() + b.tally().len()) as f64);
        limit::reserve(COPIES * hands, 8.0 * bytes(pieces, a.denominator()))?;
        self.meter.tick(work as usize, 0, 1);
        a.combine(b, pairs, self.meter, |a, b| Ok(sorted(join(a, b))))
    }

    fn run(&self, position: usize, midways: Midways) -> Result<Midways, Refusal> {
        let step = &self.script.steps[position];
        let Some(mut rolling) = step.rolling() else {
            return Ok(midways.map(|mut midway| {
                step.apply(&mut midway.hand);
                sorted(midway)
            }));
        };
        let mut die = self.script.rolled.clone();
        let penalty = match step.verb {
            // One die that large would have to be followed further than any hand can be.
            Verb::Explode(_, Explosion::Compound) => return Err(Refusal::TooSlow { work: f64::MAX }),
            Verb::Explode(_, explosion) => explosion.penalty(),
            _ if rolling == Rolling::AGAIN => {
                (die, rolling) = (die.without(|face| step.picks_face(*face))?, Rolling::ONCE);
                0
            }
            _ => 0,
        };
        let new =
            |face| Midway { hand: vec![Die { face, worth: face - penalty }.into()], ..Midway::default() };
        let (die, mut finished, mut held) = (die.map(new), Mixture::default(), 0.0);
        let mut going = midways.map(|midway| Midway { spare: rolling.cap.unwrap_or(u64::MAX), ..midway });
        loop {
            going = going.then(|midway| self.pick(step, rolling, midway))?;
            let (done, owing) = going.tally().clone().partition(|midway| midway.owed == 0);
            let done = done.map(|midway| rested(midway, penalty));
            held += done.outcomes().map(|midway| bytes(midway.hand.len(), going.denominator())).sum::<f64>();
            limit::reserve(COPIES, 8.0 * held)?;
            finished.add(&Weight::ONE, &Distribution::new(done, going.denominator().clone()))?;
            let is_faint = owing.total().bit_len() + self.bits < going.denominator().bit_len();
            if owing.is_empty() || (is_faint && rolling == Rolling::AGAIN && !step.has_rank()) {
                return Ok(finished.out_of(&Weight::ONE));
            }
            going =
                self.pairs(&Distribution::new(owing, going.denominator().clone()), &die, |midway, new| {
                    let batch = if self.is_ordered { (position as u16 + 1, midway.round) } else { (0, 0) };
                    let hand = [&midway.hand[..], &[Piece { batch, ..new.hand[0] }]].concat();
                    Midway { hand, owed: midway.owed - 1, ..*midway }
                })?;
        }
    }

    /// Once no die is owed, picks the dice that earn new ones.
    fn pick(&self, step: &Step, rolling: Rolling, midway: &Midway) -> Result<Midways, Refusal> {
        if midway.owed > 0 || midway.spare == 0 {
            return Ok(Midways::certain(midway.clone()));
        }
        let picked = step.picked(&midway.hand);
        let due = midway
            .hand
            .iter()
            .zip(&picked)
            .filter(|(piece, is_picked)| piece.is_fresh && **is_picked)
            .count();
        let owed = midway.spare.min(due as u64);
        let spare = match rolling {
            Rolling { again: false, .. } => 0,
            Rolling { cap: None, .. } => midway.spare,
            _ => midway.spare - owed,
        };
        let mut next = Midway {
            owed,
            spare,
            round: midway.round.saturating_add(self.is_ordered.into()),
            ..midway.clone()
        };
        let mut picked = picked.into_iter();
        match step.verb {
            Verb::Explode(..) => {
                next.hand.iter_mut().zip(picked).for_each(|(piece, is_picked)| piece.is_fresh &= !is_picked)
            }
            _ if owed == due as u64 => next.hand.retain(|_| picked.next() == Some(false)),
            _ => {
                return (0..owed).try_fold(Midways::certain(next), |midways, _| {
                    midways.then(|midway| Ok(without_earliest(step, midway)))
                });
            }
        }
        Ok(Midways::certain(sorted(next)))
    }
}

/// Any picked die of the first batch that has one is as likely as any other to have been rolled first.
fn without_earliest(step: &Step, midway: &Midway) -> Midways {
    let picked: Vec<_> =
        (0..midway.hand.len()).filter(|index| step.picks_face(midway.hand[*index].die.face)).collect();
    let earliest = picked.iter().filter(|index| midway.hand[**index].batch == midway.hand[picked[0]].batch);
    let without = |index: &usize| {
        let mut midway = midway.clone();
        midway.hand.remove(*index);
        (midway, Weight::ONE)
    };
    earliest.map(without).collect::<Tally<_>>().into()
}

/// Makes one die, with the lowest of their faces, of all that a step will leave alone.
fn merge_unpicked(step: &Step, hand: &mut Pieces) {
    let unpicked = || hand.iter().map(|piece| piece.die).filter(|die| !step.picks_face(die.face));
    if let (Some(lowest), Ok(worth)) = (unpicked().min(), total(unpicked())) {
        hand.retain(|piece| step.picks_face(piece.die.face));
        hand.push(Die { worth, ..lowest }.into());
    }
}

fn bytes(pieces: usize, denominator: &Weight) -> f64 {
    (size_of::<(Midway, Weight)>() + pieces * size_of::<Piece>() + denominator.bit_len() / 8) as f64
}

fn sorted(mut midway: Midway) -> Midway {
    midway.hand.sort();
    midway
}

/// Makes a hand ready for the next step. Later steps see a penetrating die as what it is worth.
fn rested(mut midway: Midway, penalty: i64) -> Midway {
    for piece in &mut midway.hand {
        piece.is_fresh = true;
        piece.die.face = if penalty > 0 { piece.die.worth } else { piece.die.face };
    }
    sorted(Midway { hand: midway.hand, ..Midway::default() })
}
