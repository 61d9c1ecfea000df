//! Counts a roll again and again, with explosions followed further each time, until the result is good enough.

use super::Evaluator;
use super::facts::FactStack;
use crate::eval::typed::{Node, Type};
use crate::eval::{Evaluated, Roll};
use crate::notation::{Diagnostic, Span};
use crate::prob::{Interval, Magnitude, Meter, Odds, Unit, format};

/// The most that may be cut off from a result.
const TOLERANCE: f64 = 1e-12;

/// 2⁻⁴⁴ is a seventeenth of the tolerance, so most lines need only one round.
const FIRST_BITS: u32 = 44;
const MOST_BITS: u32 = 64 * FIRST_BITS;

/// A result that is already within the tolerance is only refined while rounds stay this cheap.
const MOST_WORK_TO_REFINE: u64 = 2_000_000;

/// A yes or no should have this many times the weight of what is cut off, so that its digits hold.
const MARGIN: u32 = 1_000_000;

/// The exact odds of a roll, with each outcome at its place on the roll's axis.
pub fn evaluate(roll: &Roll, meter: &Meter) -> Evaluated<Odds> {
    let (functions, main) = (&roll.for_counting.functions, &roll.for_counting.main);
    let surroundings = Surroundings { functions, facts: FactStack::default(), meter };
    if main.ty == Type::Name {
        let (scale, all) = (roll.scale(Unit::Whole), Interval::closed(0, roll.names.len() as i64 - 1));
        let placed = |evaluator: &Evaluator| evaluator.outcomes(main)?.placed(&scale, all, main.span);
        return surroundings.deep_enough(main.span, placed);
    }
    surroundings.count(main).map_err(|error| {
        let Some(known) = error.is_past_limits.then(|| surroundings.moments(main)).flatten() else {
            return error;
        };
        let (mean, variance) = (format::exact(&known.mean), format::exact(&known.variance()));
        error.hint(format!("Its mean is exactly {mean}, and its variance {variance}."))
    })
}

/// All that a node can refer to.
#[derive(Clone)]
pub(in crate::eval) struct Surroundings<'a> {
    pub functions: &'a [Node],
    pub facts: FactStack,
    pub meter: &'a Meter<'a>,
}

impl Surroundings<'_> {
    /// The odds of a node that is not a name.
    pub fn count(&self, node: &Node) -> Evaluated<Odds> {
        self.deep_enough(node.span, |evaluator| match node.ty {
            Type::Whole | Type::Pool => evaluator.number(node),
            Type::Fraction => evaluator.placed_fractions(node, Unit::Fine),
            Type::YesNo | Type::Name => evaluator.converted(node),
        })
    }

    fn deep_enough(&self, span: Span, count: impl Fn(&Evaluator) -> Evaluated<Odds>) -> Evaluated<Odds> {
        let mut bits = FIRST_BITS;
        let mut first_adequate = None;
        loop {
            let (evaluator, work_before) = (Evaluator::new(self.clone(), bits), self.meter.work());
            let result = count(&evaluator);
            let excess = result.as_ref().map_or(0.0, excess_bits);
            if excess > 0.0 && bits >= MOST_BITS {
                return Err(Diagnostic::new(
                    span,
                    "These explosions cannot be followed until less than 1e-12 is cut off.",
                )
                .hint("Limit them with `set depth = 10` on a line above."));
            }
            if excess > 0.0 {
                bits += (excess as u32 + 2).max(bits / 4);
                continue;
            }
            if !evaluator.wants_deeper.get() && !result.as_ref().is_ok_and(has_faint_verdict) {
                return result;
            }
            // If going deeper never settles the question, the shallowest answer is as good and far smaller.
            let first = first_adequate.take().unwrap_or(result);
            if bits >= MOST_BITS || self.meter.work() - work_before > MOST_WORK_TO_REFINE {
                return first;
            }
            first_adequate = Some(first);
            bits *= 2;
        }
    }
}

/// How many times the unresolved chance must be halved to come within the tolerance.
fn excess_bits(odds: &Odds) -> f64 {
    let cut = Magnitude::ratio(odds.distribution.unresolved(), odds.distribution.denominator());
    cut.map_or(0.0, |cut| (cut.log10() - (0.999 * TOLERANCE).log10()) * std::f64::consts::LOG2_10)
}

/// Whether it has two outcomes at most, and what is cut off could change the digits of one of them.
fn has_faint_verdict(odds: &Odds) -> bool {
    let (tally, unresolved) = (odds.distribution.tally(), odds.distribution.unresolved());
    tally.len() <= 2 && tally.iter().any(|(_, ways)| *ways < unresolved * MARGIN)
}
