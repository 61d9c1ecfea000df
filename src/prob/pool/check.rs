//! Checks each modifier against the faces of the die as modified so far, and fills in its default.

use super::depth::{Allowance, Depth};
use super::rule::{Change, Die, Explosion, Rule, Test};
use super::script::Step;
use super::single::Single;
use crate::prob::{Distribution, Interval, Meter, Refusal};

/// The most extra rolls that are followed only to get past a number that a later modifier names.
pub const MOST_ROLLS_TO_A_THRESHOLD: u64 = 1000;

/// A modifier as it was asked for.
pub struct Request {
    pub rule: Rule<Option<Test>>,
    /// Whether a count may match every face or none, as it will at the ends of a range of targets.
    pub lenient: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    EveryFaceMeets,
    /// With the bounds of the faces.
    NoFaceMeets(Interval),
    /// The default is the highest or lowest face, and there is none.
    NoExtremeFace,
    /// The modifier changes what a die is worth, and the dice are already being counted.
    AfterCount,
    /// It names a number that a compounding die needs too many extra rolls to reach.
    TooFar,
    Refused(Refusal),
}

/// Modifiers that make sense for their die.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub(super) rules: Vec<Rule>,
    /// With this many extra rolls for each die, an end of the total that has a limit has reached it.
    pub(super) floor: usize,
}

impl Rules {
    /// `reach` bounds the faces of `base`, those that were cut off included. An error comes with the
    /// position of the request at fault.
    pub fn check(
        base: &Distribution,
        mut reach: Interval,
        requests: &[Request],
        depth: Depth,
        meter: &Meter,
    ) -> Result<Self, (usize, Fault)> {
        let mut checked = Self { rules: Vec::new(), floor: 2 };
        if requests.is_empty() {
            return Ok(checked);
        }
        let depth = if let Depth::Unlimited { .. } = depth { Depth::Unlimited { bits: 0 } } else { depth };
        let unmodified = Single::new(base, &[], Allowance { depth, dice: 1, floor: 0 }, meter);
        let mut single = unmodified.map_err(|refusal| (0, Fault::Refused(refusal)))?;
        for (position, request) in requests.iter().enumerate() {
            let later = &requests[position + 1..];
            let mut step = || {
                let rule = checked.admit(request, &single.die, reach)?;
                if depth == (Depth::Unlimited { bits: 0 }) {
                    reach = checked.follow(&rule, &single.die, reach, later)?;
                }
                let before = single.die.clone();
                if later.iter().any(|request| request.rule.as_keep().is_none()) {
                    single
                        .push(&rule, Allowance { depth, dice: 1, floor: checked.floor }, meter)
                        .map_err(Fault::Refused)?;
                }
                checked.push(rule, &before);
                Ok(())
            };
            step().map_err(|fault| (position, fault))?;
        }
        Ok(checked)
    }

    /// The largest number, either side of zero, that the modifiers mention.
    pub fn furthest(requests: &[Request]) -> u64 {
        let numbers = requests.iter().flat_map(|request| match &request.rule {
            Rule::Reroll { test, .. } | Rule::Explode { test, .. } => {
                test.iter().flat_map(Test::thresholds).collect()
            }
            Rule::Change(Change::RaiseTo(number) | Change::LowerTo(number)) => vec![*number],
            Rule::Change(Change::Count { success, failure }) => {
                failure.iter().chain([success]).flat_map(Test::thresholds).collect()
            }
            Rule::Change(Change::Score(steps)) => steps.iter().flat_map(Step::thresholds).collect(),
            Rule::Keep(_) => Vec::new(),
        });
        numbers.map(i64::unsigned_abs).max().unwrap_or(0)
    }

    fn admit(&self, request: &Request, die: &Distribution<Die>, reach: Interval) -> Result<Rule, Fault> {
        let dice = die.tally().outcomes();
        let (Some(lowest), Some(highest)) = (dice.clone().next(), dice.clone().next_back()) else {
            return Err(Fault::Refused(Refusal::Endless));
        };
        let vet = |test: Test| match dice.clone().filter(|die| test.passes(**die)).count() {
            0 => Err(Fault::NoFaceMeets(Interval::new(
                reach.low().and(Some(lowest.face)),
                reach.high().and(Some(highest.face)),
            ))),
            met if met == die.tally().len() => Err(Fault::EveryFaceMeets),
            _ => Ok(test),
        };
        let or_default = |test: &Option<Test>, end: Option<i64>, extreme: &Die| {
            vet(test.clone().or(end.map(|_| Test::face(extreme.face))).ok_or(Fault::NoExtremeFace)?)
        };
        let is_counted = self.rules.iter().any(|rule| matches!(rule, Rule::Change(Change::Count { .. })));
        Ok(match &request.rule {
            Rule::Change(_) | Rule::Explode { explosion: Explosion::Penetrate, .. } if is_counted => {
                return Err(Fault::AfterCount);
            }
            Rule::Reroll { test, once } => {
                Rule::Reroll { test: or_default(test, reach.low(), lowest)?, once: *once }
            }
            Rule::Explode { test, explosion } => {
                Rule::Explode { test: or_default(test, reach.high(), highest)?, explosion: *explosion }
            }
            Rule::Change(Change::Count { success, failure }) if !request.lenient => {
                Rule::Change(Change::Count {
                    success: vet(success.clone())?,
                    failure: failure.clone().map(vet).transpose()?,
                })
            }
            Rule::Change(change) => Rule::Change(change.clone()),
            Rule::Keep(keep) => Rule::Keep(*keep),
        })
    }

    /// Raises the floor as far as a rule calls for, and says which ends of the faces then have no limit.
    fn follow(
        &mut self,
        rule: &Rule,
        die: &Distribution<Die>,
        reach: Interval,
        later: &[Request],
    ) -> Result<Interval, Fault> {
        match rule {
            Rule::Explode { test, explosion } if !rule.adds_dice() => {
                let going = die.tally().outcomes().filter(|die| test.passes(**die));
                let steps = going.map(|die| die.face.saturating_sub(explosion.penalty()));
                let (down, up) = steps.fold((0, 0), |(down, up), step| (step.min(down), step.max(up)));
                let rolls = Self::furthest(later)
                    .checked_div(down.unsigned_abs().max(up.unsigned_abs()))
                    .unwrap_or(0);
                if rolls > MOST_ROLLS_TO_A_THRESHOLD {
                    return Err(Fault::TooFar);
                }
                self.floor = self.floor.max(rolls as usize + 2);
                Ok(reach.opened(down < 0, up > 0))
            }
            Rule::Keep(keep) if self.rules.iter().any(Rule::adds_dice) => {
                // Enough extra dice to fill a keep, or to outnumber a drop.
                self.floor += keep.count.min(MOST_ROLLS_TO_A_THRESHOLD) as usize;
                Ok(reach)
            }
            Rule::Change(Change::RaiseTo(least)) => Ok(reach.highest_with(Interval::closed(*least, *least))),
            Rule::Change(Change::LowerTo(most)) => Ok(reach.lowest_with(Interval::closed(*most, *most))),
            _ => Ok(reach),
        }
    }

    /// Adds a rule. A reroll of faces that do not explode gives the same dice if it goes before the
    /// explosion, where far cheaper methods apply.
    fn push(&mut self, rule: Rule, die: &Distribution<Die>) {
        let commutes = match (self.rules.last(), &rule) {
            (
                Some(Rule::Explode { test: going, explosion: Explosion::Separate }),
                Rule::Reroll { test, once: false },
            ) => !die.tally().outcomes().any(|die| going.passes(*die) && test.passes(*die)),
            _ => false,
        };
        self.rules.insert(self.rules.len() - usize::from(commutes), rule);
    }
}
