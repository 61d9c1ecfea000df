//! The odds of a yes or a no.

use super::Evaluator;
use super::arithmetic::{self, certain};
use super::flow::either;
use super::outcomes::{Bounds, OutcomeOdds};
use crate::eval::typed::{Junction, Node, YesNoOp};
use crate::eval::{Evaluated, Outcome};
use crate::notation::Span;
use crate::prob::Comparison;

impl Evaluator<'_> {
    pub(super) fn yes_no(&self, op: &YesNoOp, span: Span) -> Evaluated<OutcomeOdds> {
        match op {
            YesNoOp::From(number) => {
                Ok(arithmetic::compare(&self.number(number)?, Comparison::NotEqual, &certain(0), self.meter))
            }
            YesNoOp::Compare(left, comparison, right) => {
                let verdict =
                    arithmetic::compare(&self.number(left)?, *comparison, &self.number(right)?, self.meter);
                Ok(self.scrutinised(verdict))
            }
            YesNoOp::SameName(left, right) => {
                Ok(self.scrutinised(self.same_name(&self.outcomes(left)?, &self.outcomes(right)?)))
            }
            YesNoOp::Not(inner) => self.condition(inner).map(opposite),
            YesNoOp::Logic(junction, first, rest) => {
                let join = |left: OutcomeOdds, right| {
                    let (settled, next) =
                        (|is_yes: bool| Ok(OutcomeOdds::certain(is_yes.into())), || self.condition(right));
                    match junction {
                        Junction::And => either(&self.scrutinised(left), next, || settled(false), span),
                        Junction::Or => either(&self.scrutinised(left), || settled(true), next, span),
                    }
                };
                rest.iter().try_fold(self.outcomes(first)?, join)
            }
        }
    }

    /// The odds of a yes or no that something else depends on.
    pub(super) fn condition(&self, node: &Node) -> Evaluated<OutcomeOdds> {
        self.outcomes(node).map(|verdict| self.scrutinised(verdict))
    }

    /// Asks for a deeper count if one of the two answers lies wholly in the part that was cut off.
    fn scrutinised(&self, verdict: OutcomeOdds) -> OutcomeOdds {
        let verdict = OutcomeOdds::new(verdict.distribution, verdict.cut);
        self.look_deeper_if(verdict.distribution.is_cut() && verdict.distribution.tally().len() < 2);
        verdict
    }

    fn same_name(&self, a: &OutcomeOdds, b: &OutcomeOdds) -> OutcomeOdds {
        let verdicts = |cut: &Bounds, other: &OutcomeOdds| match (cut, other.reach()) {
            (cut, _) if cut.is_nothing() => Bounds::NOTHING,
            (Bounds::Among(ours), Bounds::Among(theirs)) => {
                Bounds::of_verdicts((!ours.is_disjoint(&theirs), ours.union(&theirs).count() > 1))
            }
            _ => Bounds::Anything,
        };
        let same = a.distribution.against(&b.distribution, self.meter).verdicts(Comparison::Equal);
        OutcomeOdds::new(same.map(Outcome::YesNo), Bounds::around([verdicts(&a.cut, b), verdicts(&b.cut, a)]))
    }
}

fn opposite(verdict: OutcomeOdds) -> OutcomeOdds {
    let (yes, no) = (Outcome::YesNo(true), Outcome::YesNo(false));
    let cut = Bounds::of_verdicts((verdict.cut.contains(&no), verdict.cut.contains(&yes)));
    OutcomeOdds::new(verdict.distribution.map(|answer| (answer == no).into()), cut)
}
