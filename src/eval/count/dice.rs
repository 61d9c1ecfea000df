//! The exact total of a term of dice, over every value that its bracketed numbers can take.

use super::Evaluator;
use super::arithmetic::{add, certain};
use crate::eval::Evaluated;
use crate::eval::bound::BoundDice;
use crate::eval::faults::{at, negative_count};
use crate::eval::typed::{Node, TypedDice, TypedFaces};
use crate::notation::{Number, Span};
use crate::prob::pool::Question;
use crate::prob::{Distribution, Interval, Mixture, Moments, Odds, Precision, Weight, reserve};

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn dice(&self, dice: &TypedDice) -> Evaluated<Odds> {
        if dice.is_deck_or_mixed() {
            return self.deck_or_mixed(dice);
        }
        let arguments = self.numbers(&dice.arguments)?;
        let die = if let TypedFaces::Roll(roll) = &dice.faces { Some(self.operand(roll)?) } else { None };
        self.total_of(dice, arguments, die)
    }

    /// The total of equal dice, given the odds of their arguments, and of their die if that is a roll.
    #[inline(never)]
    fn total_of(&self, dice: &TypedDice, arguments: Vec<Odds>, die: Option<Odds>) -> Evaluated<Odds> {
        let cases = self.combinations(&arguments, dice.span)?;
        // While a game is counted in a table, nothing is known of the results that it has yet to find.
        let lowest = |count: &Odds| match self.open_games.are_any() {
            true => count.distribution.tally().outcomes().next().copied().or(Some(0)),
            false => count.reach.low(),
        };
        if let Number::Computed(index) = dice.count
            && lowest(&arguments[index]) < Some(0)
        {
            return Err(negative_count(dice.arguments[index].span));
        }
        if arguments.is_empty() {
            return self.equal_dice(BoundDice::new(dice, &[]), die.as_ref());
        }
        if let ([count], Number::Computed(_), []) = (&arguments[..], dice.count, &dice.modifiers[..]) {
            let die = die.clone().map_or_else(|| BoundDice::new(dice, &[]).die(), Ok)?;
            // A count that is fixed goes the way of one that is written out, which may round.
            if count.reach.only().is_none() && !count.distribution.is_cut() && !die.distribution.is_cut() {
                let sum = die.distribution.sum_of_rolled(&count.distribution, self.meter);
                return sum.map(Odds::from).map_err(at(dice.span));
            }
        }
        self.over_arguments(dice, &arguments, &cases, die.as_ref())
    }

    pub(super) fn numbers(&self, nodes: &[Node]) -> Evaluated<Vec<Odds>> {
        let mut each = Vec::new();
        for node in nodes {
            each.push(self.number(node)?);
        }
        Ok(each)
    }

    /// The odds of every combination of the values of some arguments.
    #[inline(never)]
    pub(super) fn combinations(&self, arguments: &[Odds], span: Span) -> Evaluated<Distribution<Vec<i64>>> {
        let mut cases = Distribution::certain(Vec::new());
        for argument in arguments {
            let extend = |values: &Vec<i64>, value: &i64| Ok([values, &[*value][..]].concat());
            cases =
                cases.combine(&argument.distribution, f64::INFINITY, self.meter, extend).map_err(at(span))?;
        }
        Ok(cases)
    }

    /// The total of cards, or of a mixed pool.
    #[inline(never)]
    fn deck_or_mixed(&self, dice: &TypedDice) -> Evaluated<Odds> {
        if let (TypedFaces::Members(members), []) = (&dice.faces, &dice.modifiers[..]) {
            return members.iter().try_fold(certain(0), |sum, member| {
                add(&sum, &self.number(member)?, self.meter).map_err(at(dice.span))
            });
        }
        self.answer(&[Node::dice(dice.clone(), dice.span)], Question::Sum, dice.span)
    }

    /// Counts the dice once for each combination of the values of their arguments.
    fn over_arguments(
        &self,
        dice: &TypedDice,
        arguments: &[Odds],
        cases: &Distribution<Vec<i64>>,
        die: Option<&Odds>,
    ) -> Evaluated<Odds> {
        let refused = at(dice.span);
        let (mut mixture, work_before) = (Mixture::default(), self.meter.work());
        let (mut reach, mut inner_reach) = (None, None);
        let may_be_cut = !dice.modifiers.is_empty() || die.is_some_and(|die| die.distribution.is_cut());
        let mut moments: Option<Vec<(&Weight, Moments)>> = (may_be_cut && !cases.is_cut()).then(Vec::new);
        // The largest count comes first, so that one that is too large is refused at once.
        for (done, (values, ways)) in cases.tally().iter().rev().enumerate() {
            let pool = self
                .meter
                .part(done, cases.tally().len(), || self.equal_dice(BoundDice::new(dice, values), die))?;
            self.meter.keep_pace(work_before, done + 1, cases.tally().len()).map_err(&refused)?;
            mixture.add(ways, &pool.distribution).map_err(&refused)?;
            let widen = |hull: Option<Interval>| Some(hull.map_or(pool.reach, |hull| hull.hull(pool.reach)));
            reach = widen(reach);
            if !arguments.iter().zip(values).any(|(argument, value)| argument.is_at_open_end(*value)) {
                inner_reach = widen(inner_reach);
            }
            moments = moments.and_then(|mut moments| {
                moments.push((ways, pool.exact_moments()?));
                Some(moments)
            });
            self.meter.tick(pool.distribution.bytes() as usize, done, cases.tally().len());
        }

        // Leaving out the furthest value of an argument with no limit does here what a probe's shallow count does.
        let reach = reach.unwrap_or(Interval::ANY);
        let reach = reach.opened_past(inner_reach.unwrap_or(reach));
        let distribution = mixture.out_of(cases.denominator());
        let closed_form = moments.map(|moments| Moments::of_choice(moments, cases.denominator()));
        Ok(Odds { closed_form, ..Odds::within(distribution, reach) })
    }

    /// The total of a fixed number of equal dice. `die` is given if it is a roll, which is the same in every case.
    pub(super) fn equal_dice(&self, bound: BoundDice, die: Option<&Odds>) -> Evaluated<Odds> {
        let (count, refused) = (bound.count()?, at(bound.dice.span));
        self.journal.note_rounding(matches!(&bound.dice.faces, TypedFaces::Known(die) if die.is_cut()));
        if let Some(total) = self.rounded_dice(bound, die)? {
            return Ok(total);
        }
        if let ([(faces, _)], []) = (&bound.faces()?[..], &bound.dice.modifiers[..]) {
            // Sized before the die is built, since that alone can take most of the limit.
            let (count, steps) = (count as f64, faces.end().abs_diff(*faces.start()) as f64);
            reserve(count * steps + 1.0, count * (steps + 1.0).log2()).map_err(&refused)?;
        }
        let listed;
        let die = match die {
            Some(die) => die,
            None => {
                listed = bound.die()?;
                &listed
            }
        };
        // A modifier may name a face that lies in the part of the die that was cut off.
        if let Some((low, high)) = die.distribution.extremes().filter(|_| die.distribution.is_cut()) {
            let furthest = bound.modifiers()?.furthest();
            let falls_short = |end: i64| die.is_at_open_end(end) && end.unsigned_abs() <= furthest;
            self.look_deeper_if(falls_short(low) || falls_short(high));
        }
        let fitted = bound.fitted(die, self.meter)?;
        if self.precision == Precision::Rounded
            && let Some(total) = fitted.rounded_total(die, count, self.bits, self.meter).map_err(&refused)?
        {
            self.journal.note_rounding(true);
            return Ok(total);
        }
        fitted.total(die, count, self.bits, self.meter).map_err(refused)
    }
}
