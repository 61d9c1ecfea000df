//! Where a count is rounded to save time, if that is allowed: long sums of dice, and sums of long results.

use dashu_base::BitTest;

use super::Evaluator;
use super::moments::is_per_die;
use super::values::Values;
use crate::eval::Evaluated;
use crate::eval::bound::BoundDice;
use crate::eval::faults::at;
use crate::eval::typed::{Arithmetic, Node, TypedDice};
use crate::notation::Number;
use crate::prob::limit::{BYTES_OF_PRODUCTS_WORTH_ROUNDING, BYTES_WORTH_ROUNDING, bits, bytes};
use crate::prob::{Distribution, Interval, Odds, Precision, rounding_bits};

/// An operand whose weights are longer than this is rounded, since each step from there could double them.
const MOST_BITS_OF_AN_OPERAND: usize = 1 << 14;

/// A die with more faces than this is not built just to see whether its sum could be rounded.
const MOST_FACES: u64 = 1_000_000;

/// The size from which a sum is rounded, if its shorter side has so many outcomes.
fn worth_rounding(outcomes: f64) -> f64 {
    if outcomes > 100.0 { BYTES_OF_PRODUCTS_WORTH_ROUNDING } else { BYTES_WORTH_ROUNDING }
}

impl Evaluator<'_> {
    pub(super) fn rounding_bits(&self) -> usize {
        rounding_bits(self.bits)
    }

    /// The odds of a whole number that more is going to be done with.
    pub(super) fn operand(&self, node: &Node) -> Evaluated<Odds> {
        self.number(node).map(|odds| self.rounded_if_swollen(odds))
    }

    #[inline(never)]
    fn rounded_if_swollen(&self, odds: Odds) -> Odds {
        let is_swollen = odds.distribution.denominator().bit_len() > MOST_BITS_OF_AN_OPERAND;
        if is_swollen && self.precision == Precision::Rounded { self.rounded(odds) } else { odds }
    }

    /// The operands of a step, rounded if the exact result would be long.
    #[inline(never)]
    pub(super) fn rounded_if_long(&self, left: Odds, right: Odds, operator: Arithmetic) -> (Odds, Odds) {
        if self.precision != Precision::Rounded {
            return (left, right);
        }
        let [(ours, our_bits), (theirs, their_bits)] = [&left, &right]
            .map(|odds| (odds.distribution.tally().len() as f64, bits(odds.distribution.denominator())));
        let outcomes = if operator == Arithmetic::Multiply { ours * theirs } else { ours + theirs };
        let is_long = bytes(outcomes, our_bits + their_bits) > worth_rounding(ours.min(theirs))
            && ours.min(theirs) > 1.0;
        if is_long { (self.rounded(left), self.rounded(right)) } else { (left, right) }
    }

    /// A tuple that is about to be joined with another, rounded if it is long and is cut anyway.
    pub(super) fn rounded_if_cut_and_long(&self, values: Values) -> Values {
        let is_rounded = values.is_cut()
            && values.denominator().bit_len() > 2 * self.rounding_bits()
            && self.is_long_for_a_join(values.bytes());
        self.journal.note_rounding(is_rounded);
        if is_rounded { values.rounded(self.rounding_bits()) } else { values }
    }

    /// Whether tuples of so many bytes may be rounded before they are joined with others.
    pub(super) fn is_long_for_a_join(&self, bytes: f64) -> bool {
        self.precision == Precision::Rounded && 8.0 * bytes > BYTES_OF_PRODUCTS_WORTH_ROUNDING
    }

    pub(super) fn rounded(&self, odds: Odds) -> Odds {
        if bits(odds.distribution.denominator()) < 2.0 * self.rounding_bits() as f64 {
            return odds;
        }
        self.journal.note_rounding(true);
        let closed_form = odds.exact_moments();
        Odds { closed_form, ..Odds::within(odds.distribution.rounded(self.rounding_bits()), odds.reach) }
    }

    /// The rounded total of many dice that do not depend on each other, if the exact one would be long.
    #[inline(never)]
    pub(super) fn rounded_dice(&self, bound: BoundDice, die: Option<&Odds>) -> Evaluated<Option<Odds>> {
        let (dice, count) = (bound.dice, bound.count()?);
        let is_worth_a_look = self.precision == Precision::Rounded
            && count >= if die.is_some() { 2 } else { 50 }
            && dice.modifiers.iter().all(is_per_die);
        if !is_worth_a_look
            || bound.faces()?.iter().any(|(faces, _)| faces.end().abs_diff(*faces.start()) > MOST_FACES)
        {
            return Ok(None);
        }
        let single = TypedDice { count: Number::Literal(1), ..dice.clone() };
        let alone = |evaluator: &Evaluator| evaluator.equal_dice(BoundDice { dice: &single, ..bound }, die);
        let one = alone(self)?;
        // Explosions are followed much less far in a sum than in each of its dice.
        let (outcomes, length) =
            match one.exact_moments().filter(|_| one.distribution.is_cut() && die.is_none()) {
                Some(moments) => (3.0 * moments.standard_deviation() * count as f64, 4.0 * count as f64),
                None => (
                    one.distribution.tally().sums_at_most(count),
                    count as f64 * bits(one.distribution.denominator()),
                ),
            };
        // A die that is itself a roll has uneven faces.
        let uneven_faces = if die.is_some() { one.distribution.tally().len() } else { 0 };
        if bytes(outcomes, length) <= worth_rounding(uneven_faces as f64)
            || length < 2.0 * self.rounding_bits() as f64
        {
            return Ok(None);
        }
        // What is cut off from one die is cut off from each.
        let one = if one.distribution.is_cut() {
            alone(&self.at_depth(self.bits + count.ilog2() + 1))?
        } else {
            one
        };
        let sum = Distribution::rounded_sum_of(&one.distribution, count, self.rounding_bits(), self.meter);
        let Ok(sum) = sum else { return Ok(None) };
        self.journal.note_rounding(true);
        let times = i64::try_from(count).map_err(|_| at(dice.span)(crate::prob::Refusal::Overflow))?;
        let closed_form = one.exact_moments().map(|one| one.sum_of(count));
        Ok(Some(Odds { closed_form, ..Odds::within(sum, one.reach.times(Interval::closed(times, times))) }))
    }
}
